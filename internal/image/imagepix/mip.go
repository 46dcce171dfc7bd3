package imagepix

import (
	"image"
	"math/bits"
)

// LevelCount returns the length of the mip chain from size down to 1×1.
func LevelCount(size image.Point) int {
	return 1 + bits.Len(uint(max(size.X, size.Y, 1)-1))
}

// AtLevel returns the pixels of a mip level that the part r of level 0 touches.
func AtLevel(r image.Rectangle, level int) image.Rectangle {
	if r.Empty() {
		return image.Rectangle{}
	}
	return image.Rect(r.Min.X>>level, r.Min.Y>>level, (r.Max.X-1)>>level+1, (r.Max.Y-1)>>level+1)
}

// MipChain returns m, whose origin is (0, 0), followed by its mip levels.
func (c *Curve) MipChain(m *image.RGBA) []*image.RGBA {
	levels := make([]*image.RGBA, LevelCount(m.Rect.Max))
	levels[0] = m
	for i := 1; i < len(levels); i++ {
		levels[i] = image.NewRGBA(AtLevel(m.Rect, i))
		c.Halve(levels[i], levels[i].Rect, levels[i-1])
	}
	return levels
}

// Halve fills the part r of dst from src, the level above it. Each pixel is the
// mean of 2×2, weighted by alpha; an odd last row or column counts twice.
func (c *Curve) Halve(dst *image.RGBA, r image.Rectangle, src *image.RGBA) {
	x0, x1 := 8*r.Min.X, 4*min(2*r.Max.X, src.Rect.Max.X)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		top := src.Pix[2*y*src.Stride:][x0:x1]
		bottom := src.Pix[min(2*y+1, src.Rect.Max.Y-1)*src.Stride:][x0:x1]
		c.halveRow(dst.Pix[dst.PixOffset(r.Min.X, y):][:4*r.Dx()], top, bottom)
	}
}

func (c *Curve) halveRow(out, top, bottom []byte) {
	l := &c.toLinear
	n := len(top) / 8
	for i := range n {
		t, b := (*[8]byte)(top[8*i:8*i+8:8*i+8]), (*[8]byte)(bottom[8*i:8*i+8:8*i+8])
		var p uint32
		if t[3]&t[7]&b[3]&b[7] == 0xff {
			p = c.encodeOpaque(
				(l[t[0]]+l[t[4]]+l[b[0]]+l[b[4]])>>4,
				(l[t[1]]+l[t[5]]+l[b[1]]+l[b[5]])>>4,
				(l[t[2]]+l[t[6]]+l[b[2]]+l[b[6]])>>4)
		} else if t[3]|t[7]|b[3]|b[7] != 0 {
			p = c.averagePixels(le.Uint32(t[:]), le.Uint32(t[4:]), le.Uint32(b[:]), le.Uint32(b[4:]))
		}
		le.PutUint32(out[4*i:4*i+4:4*i+4], p)
	}
	if 8*n < len(top) {
		t, b := le.Uint32(top[8*n:]), le.Uint32(bottom[8*n:])
		le.PutUint32(out[4*n:], c.averagePixels(t, t, b, b))
	}
}

func (c *Curve) averagePixels(p0, p1, p2, p3 uint32) uint32 {
	var r, g, b, a uint32
	for _, p := range [...]uint32{p0, p1, p2, p3} {
		pr, pg, pb, pa := c.premultipliedLinear(p)
		r, g, b, a = r+pr, g+pg, b+pb, a+pa
	}
	if a == 0 {
		return 0
	}
	return multiplyByAlpha(c.encodeOpaque(r/a>>2, g/a>>2, b/a>>2), (a+2)/4)
}
