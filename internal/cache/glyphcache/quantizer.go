package glyphcache

import "github.com/lamina-gfx/lamina/geom"

// A PenQuantizer rounds the pen positions of a glyph run down to phases.
type PenQuantizer struct {
	// Transform maps pen positions to phases.
	Transform geom.Affine
	// SnapMask holds the low bits that are cleared in y.
	SnapMask int64
	// OffsetX and OffsetY are added after rounding, so that they have no effect on it.
	OffsetX, OffsetY int64
}

// QuantizeX returns the horizontal position, in phases, of the pen at (x, y).
func (p *PenQuantizer) QuantizeX(x, y float32) int64 {
	return floor(float64(p.Transform.A*float64(x))+float64(p.Transform.C*float64(y))+p.Transform.E) + p.OffsetX
}

// QuantizeY returns the vertical position, in phases, of the pen at (x, y).
func (p *PenQuantizer) QuantizeY(x, y float32) int64 {
	return floor(float64(p.Transform.B*float64(x))+float64(p.Transform.D*float64(y))+p.Transform.F)&^p.SnapMask + p.OffsetY
}

// floor rounds v down. Unlike math.Floor it never makes a call, so loops keep their registers.
func floor(v float64) int64 {
	i := int64(v)
	if float64(i) > v {
		i--
	}
	return i
}
