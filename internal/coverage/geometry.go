package coverage

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
)

// Phases is the number of subpixel positions of an antialiased shape along each axis.
const Phases = 128

// A Geometry is a filled or stroked path under a linear transform: a shape without its position.
type Geometry struct {
	Path geom.Path
	// Stroke is nil for a fill.
	Stroke *paint.Stroke
	// Linear maps Path to pixels. Its translation is zero.
	Linear geom.Affine
}

// Bounds returns a rectangle of whole pixels that contains g.
func (g *Geometry) Bounds() geom.Rect {
	bounds := g.Path.Bounds()
	padding := 1.0
	if g.Stroke != nil && g.Stroke.Hairline {
		padding += g.Stroke.Thickness() * g.Stroke.Reach()
	} else if g.Stroke != nil {
		bounds = bounds.Outset(g.Stroke.Width * g.Stroke.Reach())
	}
	m := &g.Linear
	center := m.Apply(bounds.Min.Mul(0.5).Add(bounds.Max.Mul(0.5)))
	halfSize := bounds.Max.Mul(0.5).Sub(bounds.Min.Mul(0.5))
	halfSize = geom.Pt(
		math.Abs(m.A*halfSize.X)+math.Abs(m.C*halfSize.Y)+padding,
		math.Abs(m.B*halfSize.X)+math.Abs(m.D*halfSize.Y)+padding,
	)
	// Large coordinates cancel in center. This margin exceeds the rounding error of that.
	halfSize = halfSize.Mul(1 + 1e-12)
	return geom.Rect{Min: center.Sub(halfSize).Floor(), Max: center.Add(halfSize).Floor().Add(geom.Pt(1, 1))}
}

// roundToPhase rounds v to a multiple of 1/Phases. It clamps large values, so that their differences stay exact.
func roundToPhase(v float64) float64 {
	const limit = 1 << 40
	if !(math.Abs(v) < limit) {
		return math.Copysign(limit, v)
	}
	return math.Floor(v*Phases+0.5) / Phases
}

func roundPointToPhase(p geom.Point) geom.Point { return geom.Pt(roundToPhase(p.X), roundToPhase(p.Y)) }
