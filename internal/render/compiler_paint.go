package render

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
)

// originStep spaces the origins of gradients that start too far from the window
// for float32.
const originStep = 1 << 19

// paintOrigin returns the pixel that holds start or, if that is far from the
// window, one near it.
func paintOrigin(start, window geom.Point) geom.Point {
	if d := start.Sub(window); max(math.Abs(d.X), math.Abs(d.Y)) < originStep {
		return start.Floor()
	}
	return display.RoundPoint(window, 1.0/originStep)
}

// A resolvedPaint is how a shape's instances are coloured.
type resolvedPaint struct {
	color frame.Color
	// paint is one more than an index in the picture's paints, or 0.
	paint uint32
}

// resolvePaint adds p, which m maps to the transform's pixel, to the picture, unless it is a colour.
func (c *PictureCompiler) resolvePaint(p paint.Paint, m *geom.Affine) resolvedPaint {
	color := frame.Premultiply(p.Color()).Scale(c.picture.opacity)
	if p.IsSolid() || color == 0 {
		return resolvedPaint{color: color}
	}
	rare := c.picture.editRare()
	if pattern := p.Pattern(); pattern != nil {
		rare.paints = append(rare.paints, picturePaint{pattern: pattern, toPixel: pattern.Transform.Then(*m)})
		return resolvedPaint{color, uint32(len(rare.paints))}
	}
	g := p.Gradient()
	toPixel := g.Transform.Then(*m)
	origin := paintOrigin(toPixel.Apply(g.From), c.anchor)
	out, color, ok := resolveGradient(g, toPixel.WithOffset(toPixel.Offset().Sub(origin)), color)
	if !ok {
		return resolvedPaint{color: color}
	}
	out.X, out.Y = int32(origin.X-c.anchor.X), int32(origin.Y-c.anchor.Y)
	out.Intervals, rare.intervals = appendIntervals(rare.intervals, g)
	rare.paints = append(rare.paints, picturePaint{Paint: out})
	return resolvedPaint{color, uint32(len(rare.paints))}
}

// resolveGradient returns g under m, faded by color. If it reports false, the colour
// that it returns stands for g.
func resolveGradient(g *paint.Gradient, m geom.Affine, color frame.Color) (frame.Paint, frame.Color, bool) {
	toGradient, ok := m.Invert()
	if !ok {
		return frame.Paint{}, 0, false
	}
	out, ok := gradientPaint(g, toGradient)
	if !ok {
		color = frame.Premultiply(g.Stops[len(g.Stops)-1].Color).Scale(color.Alpha())
	}
	return out, color, ok
}

// gradientPaint returns g in the canonical form of its kind, or false if its ends
// coincide.
func gradientPaint(g *paint.Gradient, toGradient geom.Affine) (frame.Paint, bool) {
	out := frame.Paint{Spread: g.Spread, Opaque: true}
	for _, s := range g.Stops {
		out.Opaque = out.Opaque && s.Color.A == 255
	}
	out.Straight = g.Straight && !out.Opaque

	// along turns the axis onto x, and divides lengths by unit.
	axis, span := g.To.Sub(g.From), g.End-g.Start
	along := func(unit float64) geom.Affine {
		d := axis.Mul(1 / (axis.Len() * unit))
		return geom.Affine{A: d.X, B: -d.Y, C: d.Y, D: d.X}
	}
	var m geom.Affine
	var k [4]float64
	switch {
	case g.Kind == paint.LinearGradient:
		out.Kind, m = frame.Linear, along(axis.Len())
	case g.Kind == paint.SweepGradient:
		out.Kind, m, k = frame.Sweep, geom.Identity(), [4]float64{2 * math.Pi / span, -g.Start / span}
	case axis == geom.Point{}:
		out.Kind, m, k = frame.Radial, geom.Scale(1/span, 1/span), [4]float64{math.Copysign(1, span), -g.Start / span}
	default:
		unit := max(axis.Len(), math.Abs(span))
		distance, growth := axis.Len()/unit, span/unit
		out.Kind, m, k = frame.Conical, along(unit), [4]float64{distance, g.Start / unit, growth, distance*distance - growth*growth}
		if math.Abs(k[3]) < 1e-5 {
			k[3] = 0
		}
		// Only a cone that opens faster than it moves covers the plane.
		out.Opaque = out.Opaque && k[3] < -1e-3
	}
	m = toGradient.Then(geom.Translate(-g.From.X, -g.From.Y)).Then(m)
	if out.Kind == frame.Linear {
		m.B, m.D, m.F = 0, 0, 0
	}

	ok := toFloat32(out.M[:], m.A, m.B, m.C, m.D, m.E, m.F) && toFloat32(out.K[:], k[:]...)
	return out, ok
}

// toFloat32 converts values into dst, and reports whether an executor can work with them.
func toFloat32(dst []float32, values ...float64) bool {
	for i, v := range values {
		dst[i] = float32(v)
		if !(math.Abs(v) < 1e15) {
			return false
		}
	}
	return true
}

// appendIntervals appends the intervals of g, and returns where they are.
func appendIntervals(dst []frame.Interval, g *paint.Gradient) (frame.Span, []frame.Interval) {
	first := len(dst)
	channels := func(c paint.Color) [4]float32 {
		k := float32(c.A) / 255
		if g.Straight {
			k = 1
		}
		return [4]float32{float32(c.R) * k, float32(c.G) * k, float32(c.B) * k, float32(c.A)}
	}
	dst = append(dst, frame.Interval{Start: -1, Base: channels(g.Stops[0].Color)})
	for i, s := range g.Stops {
		in := frame.Interval{Start: float32(s.Offset), Base: channels(s.Color)}
		if i+1 < len(g.Stops) {
			next := g.Stops[i+1]
			length := float32(next.Offset) - in.Start
			if length < 1e-20 {
				continue
			}
			for j, v := range channels(next.Color) {
				in.Slope[j] = (v - in.Base[j]) / length
			}
		}
		dst = append(dst, in)
	}
	return frame.Span{First: uint32(first), Count: uint32(len(dst) - first)}, dst
}
