package imagepix

import (
	"math"
	"sync"
)

// A Curve converts stored values to 16-bit linear light, in which pixels are
// averaged, and back. The way back has 14 bits, enough to return every 8-bit
// sRGB value unchanged. A Curve is immutable.
type Curve struct {
	toLinear   [256]uint32
	fromLinear [1 << 14]uint8
}

// SRGB returns the sRGB curve, and Identity that of values that are linear already.
var (
	SRGB = sync.OnceValue(func() *Curve {
		return newCurve(func(v float64) float64 {
			if v <= 0.04045 {
				return v / 12.92
			}
			return math.Pow((v+0.055)/1.055, 2.4)
		})
	})
	Identity = sync.OnceValue(func() *Curve { return newCurve(func(v float64) float64 { return v }) })
)

func newCurve(linearize func(float64) float64) *Curve {
	c, i := new(Curve), 0
	for v := range 256 {
		c.toLinear[v] = uint32(math.Round(0xffff * linearize(float64(v)/255)))
		for end := 0xffff * linearize((float64(v)+0.5)/255); i < len(c.fromLinear) && float64(4*i+2) < end; i++ {
			c.fromLinear[i] = uint8(v)
		}
	}
	return c
}

// reciprocal[a] is 255/a with 16 bits of fraction.
var reciprocal = func() (t [256]uint32) {
	for a := uint32(1); a < 256; a++ {
		t[a] = (255<<16 + a/2) / a
	}
	return t
}()

// premultipliedLinear returns the light of a premultiplied pixel times its alpha, and the alpha.
func (c *Curve) premultipliedLinear(p uint32) (r, g, b, a uint32) {
	a = p >> 24
	k := reciprocal[a]
	r = c.toLinear[min((p&0xff*k+1<<15)>>16, 255)] * a
	g = c.toLinear[min((p>>8&0xff*k+1<<15)>>16, 255)] * a
	b = c.toLinear[min((p>>16&0xff*k+1<<15)>>16, 255)] * a
	return r, g, b, a
}

// encodeOpaque returns the opaque pixel of three 14-bit amounts of light.
func (c *Curve) encodeOpaque(r, g, b uint32) uint32 {
	const mask = 1<<14 - 1
	return uint32(c.fromLinear[r&mask]) | uint32(c.fromLinear[g&mask])<<8 | uint32(c.fromLinear[b&mask])<<16 | 0xff<<24
}
