package svg

import "github.com/lamina-gfx/lamina/geom"

// boxes holds the bounding boxes of an element. Unlike a geom.Rect, a box with no
// width or height counts.
type boxes struct {
	fill, stroke geom.Rect
	set          bool
}

// A boxKind names a CSS reference box.
type boxKind uint8

const (
	viewBox boxKind = iota
	fillBox
	strokeBox
)

var boxKinds = map[string]boxKind{
	"view-box": viewBox, "fill-box": fillBox, "content-box": fillBox, "padding-box": fillBox,
	"stroke-box": strokeBox, "border-box": strokeBox, "margin-box": strokeBox,
}

func (b boxes) of(kind boxKind, view geom.Rect) geom.Rect {
	return [...]geom.Rect{view, b.fill, b.stroke}[kind]
}

func span(r, s geom.Rect) geom.Rect {
	return geom.LTRB(min(r.Min.X, s.Min.X), min(r.Min.Y, s.Min.Y), max(r.Max.X, s.Max.X), max(r.Max.Y, s.Max.Y))
}

func (b boxes) union(c boxes) boxes {
	switch {
	case !c.set:
		return b
	case !b.set:
		return c
	}
	return boxes{span(b.fill, c.fill), span(b.stroke, c.stroke), true}
}

func (b boxes) transform(m geom.Affine) boxes {
	if !b.set || m == geom.Identity() {
		return b
	}
	apply := func(r geom.Rect) geom.Rect {
		p, q := m.Apply(r.Min), m.Apply(geom.Pt(r.Min.X, r.Max.Y))
		u, v := m.Apply(r.Max), m.Apply(geom.Pt(r.Max.X, r.Min.Y))
		return span(span(geom.Rect{Min: p, Max: p}, geom.Rect{Min: q, Max: q}), span(geom.Rect{Min: u, Max: u}, geom.Rect{Min: v, Max: v}))
	}
	return boxes{apply(b.fill), apply(b.stroke), true}
}

// unitSquareTo returns the transform of objectBoundingBox units.
func unitSquareTo(r geom.Rect) geom.Affine { return geom.Scale(r.Dx(), r.Dy()).WithOffset(r.Min) }
