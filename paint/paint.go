package paint

import (
	"image/color"

	"github.com/lamina-gfx/lamina/geom"
)

// A Color is an sRGB colour with straight alpha.
type Color = color.NRGBA

// Common colours.
var (
	Black       = Color{A: 255}
	White       = Color{R: 255, G: 255, B: 255, A: 255}
	Transparent = Color{}
)

// RGB returns the opaque colour 0xRRGGBB.
func RGB(hex uint32) Color { return RGBA(hex<<8 | 0xff) }

// RGBA returns the colour 0xRRGGBBAA.
func RGBA(hex uint32) Color {
	return Color{R: uint8(hex >> 24), G: uint8(hex >> 16), B: uint8(hex >> 8), A: uint8(hex)}
}

// A Paint gives a colour to each point of a shape. The zero Paint is
// transparent.
type Paint struct {
	color    Color
	gradient *Gradient
	pattern  *Pattern
}

// Solid returns a paint of one colour.
func Solid(c Color) Paint { return Paint{color: c} }

// Color returns the colour of a solid paint. For any other it is white, with
// the paint's opacity as alpha.
func (p Paint) Color() Color { return p.color }

// Gradient returns the gradient of p, which the caller must not change, or nil.
func (p Paint) Gradient() *Gradient { return p.gradient }

// Pattern returns the pattern of p, which the caller must not change, or nil.
func (p Paint) Pattern() *Pattern { return p.pattern }

// IsSolid reports whether p has one colour.
func (p Paint) IsSolid() bool { return p.gradient == nil && p.pattern == nil }

// Fade returns p with its alpha multiplied by opacity, taken between 0 and 1.
func (p Paint) Fade(opacity float64) Paint {
	if opacity > 0 {
		p.color.A = uint8(float64(p.color.A)*min(opacity, 1) + 0.5)
	} else {
		p.color.A = 0
	}
	return p
}

// WithSpread returns p with another spread. A solid paint is returned as it is.
func (p Paint) WithSpread(s Spread) Paint {
	p, spread, _ := p.clone()
	if spread != nil {
		*spread = s
	}
	return p
}

// Transform returns p moved by m. A solid paint is returned as it is.
func (p Paint) Transform(m geom.Affine) Paint {
	p, _, transform := p.clone()
	if transform != nil {
		*transform = transform.Then(m)
	}
	return p
}

// clone returns a copy of p, with the fields that gradients and patterns share.
func (p Paint) clone() (Paint, *Spread, *geom.Affine) {
	switch {
	case p.gradient != nil:
		p.gradient = new(*p.gradient)
		return p, &p.gradient.Spread, &p.gradient.Transform
	case p.pattern != nil:
		p.pattern = new(*p.pattern)
		return p, &p.pattern.Spread, &p.pattern.Transform
	}
	return p, nil, nil
}
