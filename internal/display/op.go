package display

import (
	"sync/atomic"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

// An Op draws one shape. Every number in it is finite.
type Op struct {
	// Bounds is the Rect of the shape's reach in the space of the list.
	Bounds geom.Rect
	// Transform maps the shape and its paint to the space of the list.
	Transform geom.Affine
	Paint     paint.Paint
	Shape     Shape
	// Tag is the program's name for the shape, or 0.
	Tag uint64
}

// A Shape is one of *Box, *Shadow, *Fill, *Stroke, Glyphs, VectorGlyphs and
// *Group.
type Shape interface {
	// Extent bounds the shape in its own space.
	Extent() Extent
}

// Pads, in device pixels.
const (
	// fillPad covers the 128-phase lattice and the flattening of curves.
	fillPad = 1.0 / 16
	// glyphPad covers a baseline moved to a pixel, and the ten bits of scale that
	// a glyph drawn as a path keeps, up to the size at which it keeps them all.
	glyphPad = 1.5
	// SnapPad covers an edge moved to a pixel and a line thickened to one.
	SnapPad = 1.5
)

// A Snap says when the edges of a box are put on device pixels.
type Snap uint8

// The ways to snap.
const (
	SnapWithNode Snap = iota
	SnapEdges         // always, so that it meets its neighbours
	SnapLine          // always, keeping its thickness
)

// A Box is a filled box or its border.
type Box struct {
	geom.Box
	// Border, if not nil, leaves out the box inset by these widths.
	Border *geom.Insets
	Snap   Snap

	outline atomic.Pointer[Fill]
}

// Outline returns the box as a path, which is made when first needed.
func (b *Box) Outline() *Fill {
	if f := b.outline.Load(); f != nil {
		return f
	}
	var builder geom.Builder
	builder.AddBox(b.Box)
	if b.Border != nil {
		if hole := b.Inset(*b.Border); !hole.Rect.Empty() {
			// The hole winds the other way, so that a pixel that holds both edges has the
			// area between them.
			var mirror geom.Builder
			r, c := hole.Rect, hole.Radii
			mirror.AddBox(geom.Box{Rect: geom.LTRB(-r.Max.X, r.Min.Y, -r.Min.X, r.Max.Y), Radii: [4]geom.Point{c[1], c[0], c[3], c[2]}})
			builder.AddPath(mirror.Path(), geom.Scale(-1, 1))
		}
	}
	f := &Fill{Path: builder.Path(), Rule: geom.EvenOdd}
	b.outline.Store(f)
	return f
}

// Extent implements [Shape].
func (b *Box) Extent() Extent {
	if b.Snap != SnapWithNode {
		return Extent{b.Rect, SnapPad}
	}
	return Extent{b.Rect, fillPad}
}

// A Shadow is the shadow of a box, in the colour of the op's paint.
type Shadow struct {
	Box Box
	paint.Shadow

	group atomic.Pointer[Group]
}

// Caster returns the box whose blurred image is the shadow, or for an inset
// shadow the hole in it.
func (s *Shadow) Caster() geom.Box {
	inset := -s.Spread
	if s.Inset {
		inset = s.Spread
	}
	b := s.Box.Inset(geom.Uniform(inset))
	if !s.Inset && s.Spread > 0 {
		// CSS lets a radius smaller than the spread grow by less than the spread.
		grow := func(r float64) float64 {
			k := min(r/s.Spread, 1) - 1
			return r + s.Spread*(1+k*k*k)
		}
		for i, r := range s.Box.Radii {
			b.Radii[i] = geom.Pt(grow(r.X), grow(r.Y))
		}
	}
	b.Rect = b.Rect.Add(s.Offset)
	return b.Fit()
}

// Extent implements [Shape].
func (s *Shadow) Extent() Extent {
	if s.Inset {
		return s.Box.Extent()
	}
	return blurred(Extent{s.Caster().Rect, fillPad}, s.Sigma)
}

// Group returns the shadow as filters and a mask, which suit any transform and
// size. It is made when first needed.
func (s *Shadow) Group() *Group {
	if g := s.group.Load(); g != nil {
		return g
	}
	// Fill with box, or with all that lies around it as far as the shadow matters.
	list := func(box geom.Box, around bool, c paint.Color) *List {
		var b geom.Builder
		if !box.Rect.Empty() {
			b.AddBox(box)
		}
		if around {
			b.AddRect(s.Extent().Rect.Union(box.Rect).Outset(BlurReach*s.Sigma + box.Rect.Dx() + s.Box.Rect.Dx()))
		}
		return single(&Fill{Path: b.Path(), Rule: geom.EvenOdd}, paint.Solid(c))
	}
	g := &Group{Content: list(s.Caster(), s.Inset, s.Color)}
	g.Filters, g.Mask = []paint.Filter{paint.Blur(s.Sigma)}, list(s.Box.Box, !s.Inset, paint.White)
	s.group.Store(g)
	return g
}

func single(shape Shape, p paint.Paint) *List {
	return Build([]Op{{Transform: geom.Identity(), Paint: p, Shape: shape}}, nil)
}

// A Fill is the inside of a path.
type Fill struct {
	Path geom.Path
	Rule geom.FillRule
	// Aliased makes it wholly cover the pixels whose centres it contains, and no others.
	Aliased bool

	list atomic.Pointer[List]
}

// List returns a list that fills f with white, which is made when first needed.
func (f *Fill) List() *List {
	if f.list.Load() == nil {
		f.list.CompareAndSwap(nil, single(f, paint.Solid(paint.White)))
	}
	return f.list.Load()
}

// Extent implements [Shape].
func (f *Fill) Extent() Extent { return Extent{f.Path.Bounds(), fillPad} }

// A Stroke is a line along a path.
type Stroke struct {
	Path geom.Path
	paint.Stroke
	// Aliased is as in a [Fill].
	Aliased bool
}

// IsAliased reports whether shape, which may be nil, is drawn without antialiasing.
func IsAliased(shape Shape) bool {
	switch s := shape.(type) {
	case *Fill:
		return s.Aliased
	case *Stroke:
		return s.Aliased
	}
	return false
}

// Extent implements [Shape].
func (s *Stroke) Extent() Extent {
	if s.Hairline {
		return Extent{Thicken(s.Path.Bounds()), min(s.Thickness()*s.Reach(), Everything.Max.X) + fillPad}
	}
	return Extent{Thicken(s.Path.Bounds().Outset(s.Width * s.Reach())), fillPad}
}

// Glyphs is a run of glyphs, drawn from the glyph atlas where that suits.
type Glyphs struct{ *textlayout.GlyphRun }

// Extent implements [Shape].
func (g Glyphs) Extent() Extent { return Extent{g.Ink, glyphPad} }

// VectorGlyphs is a run of glyphs that is always drawn as paths.
type VectorGlyphs struct{ Glyphs }

// A Group is another list, drawn with effects.
type Group struct {
	Content *List
	Effects
	// Node is set in the snapshot of a scene. The group then lies within a pixel
	// or two of where its transform puts it.
	Node *Node
}

// Extent implements [Shape].
func (g *Group) Extent() Extent { return g.Apply(g.Content.summary).Extent }
