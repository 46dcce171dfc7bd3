package colrlayers

import (
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/picture"
)

func list(p *picture.Picture) *display.List { return (*display.List)(p) }

// ink returns the bounds of l under m. A list's own bounds grow with each turn or
// slant on the way down to a shape; these do not.
func ink(l *display.List, m geom.Affine) (r geom.Rect) {
	for _, op := range l.Ops() {
		r = r.Union(shapeInk(op.Shape, op.Transform.Then(m), r))
	}
	return r
}

// shapeInk returns the bounds of a shape under m, or looser ones within known.
func shapeInk(shape display.Shape, m geom.Affine, known geom.Rect) geom.Rect {
	r := m.ApplyRect(shape.Extent().Rect)
	if r.In(known) {
		return r
	}
	switch s := shape.(type) {
	case *display.Fill:
		if !m.KeepsAxes() {
			return s.Path.Transform(m).Bounds()
		}
	case *display.Group: // those of glyphs have no filter
		if r = ink(s.Content, m); s.Clip != nil {
			return r.Intersect(shapeInk(s.Clip, m, geom.Rect{}))
		}
	}
	return r
}

// tightened returns p with bounds that fit its ink, so that no more is rasterised
// and stored than need be.
func tightened(p *picture.Picture) *picture.Picture {
	summary := *list(p).Summary()
	r := ink(list(p), geom.Identity())
	if r == summary.Rect {
		return p
	}
	summary.Rect = r
	return (*picture.Picture)(display.New(list(p).Ops(), summary, nil))
}

// weigh estimates the bytes that l keeps alive, as if it shared nothing.
func weigh(l *display.List) int64 {
	const listBytes, opBytes, gradientBytes, stopBytes = 128, 128, 160, 16
	bytes := int64(listBytes)
	for _, op := range l.Ops() {
		bytes += opBytes + weighShape(op.Shape)
		if g := op.Paint.Gradient(); g != nil {
			bytes += gradientBytes + stopBytes*int64(len(g.Stops))
		}
		if p := op.Paint.Pattern(); p != nil { // a bitmap, drawn in its own pixels
			bytes += int64(4 * p.Rect.Dx() * p.Rect.Dy())
		}
	}
	return bytes
}

func weighShape(shape display.Shape) int64 {
	const shapeBytes = 128
	path := func(p geom.Path) int64 { return int64(16*cap(p.Points()) + cap(p.Verbs())) }
	switch s := shape.(type) {
	case nil:
		return 0
	case *display.Fill:
		return shapeBytes + path(s.Path)
	case *display.Stroke:
		return shapeBytes + path(s.Path)
	case *display.Group:
		bytes := shapeBytes + weigh(s.Content) + weighShape(s.Clip)
		if s.Mask != nil {
			bytes += weigh(s.Mask)
		}
		return bytes
	}
	return shapeBytes
}
