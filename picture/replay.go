package picture

import (
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
)

// A Visitor receives the operations of a picture from [Picture.Replay]. There is one method for
// each kind of shape, and an error from any stops the replay. The slices in the arguments
// belong to the picture: a visitor may keep them, but must not change them.
type Visitor interface {
	VisitBox(op Op, box Box) error
	VisitShadow(op Op, shadow Shadow) error
	VisitFill(op Op, fill Fill) error
	VisitStroke(op Op, stroke Stroke) error
	VisitGlyphs(op Op, glyphs Glyphs) error
	VisitGroup(op Op, group Group) error
}

// Replay passes the operations of p to visitor in drawing order, and returns visitor's first error.
//
// It does not descend into groups: to do so, visitor replays [Group.Content] and [Group.Mask].
// A picture that is drawn many times has one address, so a visitor that keeps its results in a
// map by *Picture takes time linear in what is stored, however much is drawn.
func (p *Picture) Replay(visitor Visitor) error {
	if p == nil {
		return nil
	}
	adapter := replayAdapter{visitor: visitor}
	traversal := p.list().All()
	traversal.Accept(&adapter)
	return adapter.err
}

// A replayAdapter is a display.Visitor that converts each operation to public types for visitor.
type replayAdapter struct {
	visitor Visitor
	err     error
}

func (a *replayAdapter) VisitShape(source *display.Op) bool {
	op := exportOp(source)
	switch s := source.Shape.(type) {
	case *display.Box:
		a.err = a.visitor.VisitBox(op, exportBox(s))
	case *display.Shadow:
		shadow := Shadow{Box: s.Box.Box, Offset: s.Offset, Sigma: s.Sigma, Spread: s.Spread, Inset: s.Inset}
		a.err = a.visitor.VisitShadow(op, shadow)
	case *display.Fill:
		a.err = a.visitor.VisitFill(op, exportFill(s))
	case *display.Stroke:
		a.err = a.visitor.VisitStroke(op, Stroke{Path: s.Path, Style: s.Stroke, Aliased: s.Aliased})
	case display.Glyphs:
		a.err = a.visitor.VisitGlyphs(op, Glyphs{Run: *s.GlyphRun})
	case display.VectorGlyphs:
		a.err = a.visitor.VisitGlyphs(op, Glyphs{Run: *s.GlyphRun, Vector: true})
	}
	return a.err == nil
}

func (a *replayAdapter) VisitGroup(source *display.Op, g *display.Group) bool {
	group := Group{
		Content: (*Picture)(g.Content), Filters: g.Filters, Mask: (*Picture)(g.Mask), MaskMode: g.MaskMode,
		Transparency: g.Transparency, Blend: g.Blend, Isolate: g.Isolate, Backdrop: g.Backdrop,
	}
	switch clip := g.Clip.(type) {
	case *display.Box:
		group.ClipBox = new(exportBox(clip))
	case *display.Fill:
		group.ClipPath = new(exportFill(clip))
	}
	if g.BackdropBox != nil {
		group.BackdropBox = new(g.BackdropBox.Box)
	}
	if n := g.Node; n != nil {
		group.Node = &NodeRounding{
			Snap: n.Snap, Animating: n.Animating, Scrolled: n.Scrolled, OnPixel: n.OnPixel, Rounded: n.Rounded,
			Scale: n.Scale,
		}
	}
	a.err = a.visitor.VisitGroup(exportOp(source), group)
	return a.err == nil
}

func exportOp(source *display.Op) Op {
	op := Op{Transform: source.Transform, Paint: source.Paint, Tag: source.Tag, Bounds: source.Bounds}
	if pattern := op.Paint.Pattern(); pattern != nil {
		if cell, ok := pattern.Image.(*display.Cell); ok {
			op.Paint = withImage(op.Paint, cell.Image)
			op.Cell = &NinePatchCell{Slices: cell.Slices, Column: cell.Column, Row: cell.Row}
		}
	}
	return op
}

func exportBox(box *display.Box) Box {
	var border geom.Insets
	if box.Border != nil {
		border = *box.Border
	}
	return Box{Box: box.Box, Border: border, Snap: Snap(box.Snap)}
}

func exportFill(fill *display.Fill) Fill {
	return Fill{Path: fill.Path, Rule: fill.Rule, Aliased: fill.Aliased}
}
