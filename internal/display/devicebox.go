package display

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
)

// A box no thicker than lineWidth units, and lineAspect times as long, is a
// line: snapping keeps its thickness rather than its far edge.
const (
	lineWidth  = 2
	lineAspect = 4
)

// Box returns b, under m and then t, relative to t.Pixel, with the hole that its
// border leaves. It reports false if b is not upright there.
func (t *DeviceTransform) Box(b *Box, m geom.Affine) (outer, hole geom.Box, ok bool) {
	m = m.Then(t.Local)
	ok = t.RoundBox(b, &m, &outer, &hole)
	return outer, hole, ok
}

// RoundBox is [DeviceTransform.Box] for an m that includes Local. outer and hole must be zero.
func (o *Rounding) RoundBox(b *Box, m *geom.Affine, outer, hole *geom.Box) bool {
	if !m.KeepsAxes() {
		return false
	}
	TransformBox(outer, &b.Box, m)
	if b.Border != nil {
		inner := b.Inset(*b.Border)
		TransformBox(hole, &inner, m)
	}
	if !o.Snap && b.Snap == SnapWithNode {
		outer.Rect = geom.Rect{Min: RoundPoint(outer.Rect.Min, ShapePhases), Max: RoundPoint(outer.Rect.Max, ShapePhases)}
		return true
	}

	exact := outer.Rect
	r := geom.Rect{Min: RoundPoint(exact.Min.Add(o.residue), 1), Max: RoundPoint(exact.Max.Add(o.residue), 1)}
	thickness := func(d float64) float64 {
		if d < 1e-9 {
			return 0
		}
		return max(1, RoundTo(d, 1))
	}
	w, h := b.Rect.Dx(), b.Rect.Dy()
	thin := min(w, h) <= lineWidth && max(w, h) >= lineAspect*min(w, h)
	line := b.Snap == SnapLine || b.Snap == SnapWithNode && thin
	if line && exact.Dx() < exact.Dy() {
		r.Max.X = r.Min.X + thickness(exact.Dx())
	} else if line {
		r.Max.Y = r.Min.Y + thickness(exact.Dy())
	}
	if in := &hole.Rect; !in.Empty() {
		*in = geom.LTRB(
			r.Min.X+thickness(in.Min.X-exact.Min.X), r.Min.Y+thickness(in.Min.Y-exact.Min.Y),
			r.Max.X-thickness(exact.Max.X-in.Max.X), r.Max.Y-thickness(exact.Max.Y-in.Max.Y))
	}
	outer.Rect = r
	*outer, *hole = outer.Fit(), hole.Fit()
	return true
}

// TransformBox sets out to b under m, which keeps the axes.
func TransformBox(out, b *geom.Box, m *geom.Affine) {
	out.Rect = Bounds(m, geom.Pt(m.E, m.F), b.Rect)
	if m.A > 0 && m.D > 0 {
		for i := range out.Radii {
			out.Radii[i] = geom.Pt(m.A*b.Radii[i].X, m.D*b.Radii[i].Y)
		}
		return
	}
	linear := m.WithOffset(geom.Point{})
	for i, direction := range [4]geom.Point{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}} {
		corner, d, radii := 0, linear.Apply(direction), linear.Apply(b.Radii[i])
		if d.X > 0 {
			corner = 1
		}
		if d.Y > 0 {
			corner = 3 - corner
		}
		out.Radii[corner] = geom.Pt(math.Abs(radii.X), math.Abs(radii.Y))
	}
}
