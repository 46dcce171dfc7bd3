package display

import "github.com/lamina-gfx/lamina/geom"

// Everything stands for the whole plane. It is finite so that it can be
// transformed.
var Everything = geom.LTRB(-1e100, -1e100, 1e100, 1e100)

// An Extent bounds ink under any transform: the ink lies within Rect,
// transformed, and then grown by Pad device pixels. The pad covers what does not
// scale, such as hairlines and the rounding of positions.
type Extent struct {
	Rect geom.Rect
	Pad  float64
}

// Union returns an extent that covers e and f.
func (e Extent) Union(f Extent) Extent {
	if f.Pad > e.Pad && !f.Rect.Empty() {
		e.Pad = f.Pad
	}
	return Extent{e.Rect.Union(f.Rect), e.Pad}
}

// Transform returns e in the space that m maps to.
func (e Extent) Transform(m geom.Affine) Extent {
	e.Move(&m, geom.Point{})
	return e
}

// Move brings e to the space that m and then an offset map to.
func (e *Extent) Move(m *geom.Affine, offset geom.Point) {
	r := Bounds(m, geom.Pt(m.E+offset.X, m.F+offset.Y), e.Rect)
	// Rounding must not flatten a hairline away.
	if r.Empty() && !e.Rect.Empty() && m.A*m.D != m.B*m.C {
		r = Thicken(r)
	}
	if e.Rect = r; !r.In(Everything) {
		e.Rect = r.Intersect(Everything)
	}
}

// Bounds is m.WithOffset(offset).ApplyRect(r), without copying m where it is a scaling.
func Bounds(m *geom.Affine, offset geom.Point, r geom.Rect) geom.Rect {
	if m.B == 0 && m.C == 0 && m.A > 0 && m.D > 0 && !r.Empty() {
		return geom.LTRB(m.A*r.Min.X+offset.X, m.D*r.Min.Y+offset.Y, m.A*r.Max.X+offset.X, m.D*r.Max.Y+offset.Y)
	}
	return m.WithOffset(offset).ApplyRect(r)
}

// Device returns the bounds of the ink when m maps to device pixels.
func (e Extent) Device(m geom.Affine) geom.Rect {
	if e.Rect.Empty() {
		return geom.Rect{}
	}
	return m.ApplyRect(e.Rect).Outset(e.Pad)
}

// Local returns a rectangle that the Rect of anything within e overlaps if its
// ink touches view, when m maps to device pixels.
func (e Extent) Local(view geom.Rect, m geom.Affine) geom.Rect {
	inverse, ok := m.Invert()
	if !ok || view.Empty() {
		return geom.Rect{}
	}
	return Thicken(inverse.ApplyRect(view.Outset(e.Pad)))
}

// Thicken grows r by more than the rounding error of its coordinates, so that
// a line or a point is not empty.
func Thicken(r geom.Rect) geom.Rect {
	x := 1e-14*max(-r.Min.X, r.Max.X) + 1e-12
	y := 1e-14*max(-r.Min.Y, r.Max.Y) + 1e-12
	return geom.LTRB(r.Min.X-x, r.Min.Y-y, r.Max.X+x, r.Max.Y+y)
}
