package display

import (
	"image"
	"sync/atomic"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/paint"
)

// A Cell is one of the nine parts of an image whose size may not be known yet.
type Cell struct {
	*imagequeue.Image
	Slices      geom.Insets // in the image's pixels
	Column, Row int

	group atomic.Pointer[Group]
}

// NinePatchAt returns the range of ops, around index, that are the cells of one nine-patch.
// It is empty if ops[index] is no cell.
func NinePatchAt(ops []Op, index int) (first, end int) {
	order := func(i int) int {
		if pattern := ops[i].Paint.Pattern(); pattern != nil && ops[i].Transform == ops[index].Transform {
			if cell, ok := pattern.Image.(*Cell); ok {
				return 1 + 3*cell.Row + cell.Column
			}
		}
		return 0
	}
	if order(index) == 0 {
		return index, index
	}
	first, end = index, index+1
	for first > 0 && order(first-1) > 0 && order(first-1) < order(first) {
		first--
	}
	for end < len(ops) && order(end) > order(end-1) {
		end++
	}
	return first, end
}

// NinePatchGroup returns cells, which [NinePatchAt] found, without their transform, as a group that adds
// them up. Where they cannot meet on pixels, drawing one over the other would leave a seam.
// It is made when first needed.
func NinePatchGroup(cells []Op) *Group {
	cached := &cells[0].Paint.Pattern().Image.(*Cell).group
	if cached.Load() == nil {
		terms := make([]Op, len(cells))
		for i, cell := range cells {
			term := &Group{Content: single(cell.Shape, cell.Paint), Blend: paint.Plus}
			terms[i] = Op{Transform: geom.Identity(), Shape: term}
		}
		cached.Store(&Group{Content: Build(terms, nil), Isolate: true})
	}
	return cached.Load()
}

// ImageOf returns the handle that p paints with, or nil.
func ImageOf(p *paint.Pattern) *imagequeue.Image {
	switch m := p.Image.(type) {
	case *imagequeue.Image:
		return m
	case *Cell:
		return m.Image
	}
	return nil
}

// Layout returns the part of the root image that p shows, and the transform from
// the root's pixels to the pattern's space. The part is empty while its size is
// unknown.
func Layout(p *paint.Pattern) (part image.Rectangle, m geom.Affine) {
	_, part = ImageOf(p).Root()
	if c, ok := p.Image.(*Cell); ok {
		part.Min.X, part.Max.X = slice(part.Min.X, part.Max.X, c.Slices.Left, c.Slices.Right, c.Column)
		part.Min.Y, part.Max.Y = slice(part.Min.Y, part.Max.Y, c.Slices.Top, c.Slices.Bottom, c.Row)
	}
	size, scale, at := geom.Pt(float64(part.Dx()), float64(part.Dy())), geom.Pt(1, 1), p.Rect.Min
	if !p.Rect.Empty() {
		scale = geom.Pt(p.Rect.Dx()/size.X, p.Rect.Dy()/size.Y)
		if s := max(scale.X, scale.Y); p.Fit != paint.Stretch {
			if p.Fit == paint.Contain {
				s = min(scale.X, scale.Y)
			}
			scale, at = geom.Pt(s, s), p.Rect.Center().Sub(size.Mul(s/2))
		}
	}
	return part, geom.Translate(float64(-part.Min.X), float64(-part.Min.Y)).Then(geom.Scale(scale.X, scale.Y).WithOffset(at))
}

// slice returns part i of three. The middle keeps at least one pixel.
func slice(from, to int, first, last float64, i int) (int, int) {
	a := from + int(min(first, float64(to-from-1)))
	b := max(a+1, to-int(min(last, float64(to-from))))
	cuts := [4]int{from, a, b, to}
	return cuts[i], cuts[i+1]
}
