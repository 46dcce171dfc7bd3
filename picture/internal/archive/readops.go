package archive

import (
	"fmt"
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/paint"
)

func (r *reader) op(o *opRecord) display.Op {
	op := display.Op{Transform: r.affine(o.Transform), Paint: paint.Solid(o.Color.value()), Tag: o.Tag}
	opacity := float64(o.Color.value().A) / math.MaxUint8
	switch {
	case o.Gradient != 0:
		r.require(o.Pattern == 0, "it has two paints")
		p, _ := find(r, "gradient", r.gradients, o.Gradient)
		op.Paint = p.Fade(opacity)
	case o.Pattern != 0:
		p, _ := find(r, "pattern", r.patterns, o.Pattern)
		op.Paint = p.Fade(opacity)
	}
	set := func(shape display.Shape) {
		r.require(op.Shape == nil, "it has two shapes")
		op.Shape = shape
	}
	if o.Box != nil {
		set(r.boxShape(o.Box))
	}
	if s := o.Shadow; s != nil {
		r.require(op.Paint.IsSolid() && s.Sigma >= 0, "a shadow has a negative sigma, or more than a colour")
		set(&display.Shadow{
			Box:    display.Box{Box: r.box(s.Rect, s.Radii)},
			Shadow: paint.Shadow{Offset: r.point(s.Offset), Sigma: s.Sigma, Spread: s.Spread, Color: op.Paint.Color(), Inset: s.Inset},
		})
	}
	if o.Fill != nil {
		set(r.fill(o.Fill))
	}
	if s := o.Stroke; s != nil {
		path, _ := find(r, "path", r.paths, s.Path)
		r.require(!path.Empty(), "it strokes an empty path")
		if pen, ok := find(r, "pen", r.pens, s.Pen); ok {
			set(&display.Stroke{Path: path, Stroke: *pen, Aliased: s.Aliased})
		}
	}
	if t := o.Text; t != nil {
		run, _ := find(r, "run", r.runs, t.Run)
		if glyphs := (display.Glyphs{GlyphRun: run}); t.Vector {
			set(display.VectorGlyphs{Glyphs: glyphs})
		} else {
			set(glyphs)
		}
	}
	if g := o.Group; g != nil {
		r.require(op.Paint == paint.Paint{}, "a group has a paint")
		r.require(g.Node == nil || !g.Node.Scrolled || len(o.Transform) <= 2, "a scroll is more than a translation")
		set(r.group(g))
	}
	r.require(op.Shape != nil, "it has no shape")
	return op
}

func (r *reader) boxShape(b *boxRecord) *display.Box {
	box := &display.Box{Box: r.box(b.Rect, b.Radii), Snap: snaps.value(&r.fault, b.Snap)}
	if len(b.Border) > 0 {
		box.Border = new(r.insets(b.Border))
		r.require(*box.Border != geom.Insets{}, "a border has no width")
	}
	return box
}

func (r *reader) fill(f *fillRecord) *display.Fill {
	path, _ := find(r, "path", r.paths, f.Path)
	return &display.Fill{Path: path, Rule: rules.value(&r.fault, f.Rule), Aliased: f.Aliased}
}

func (r *reader) group(g *groupRecord) *display.Group {
	group := &display.Group{Effects: display.Effects{
		Filters: r.filters(g.Filters), MaskMode: maskModes.value(&r.fault, g.MaskMode), Transparency: g.Transparency,
		Blend: blends.value(&r.fault, g.Blend), Isolate: g.Isolate, Backdrop: r.filters(g.Backdrop),
	}}
	group.Content = r.list(g.Content)
	if g.Mask != 0 {
		group.Mask = r.list(g.Mask)
	}
	switch {
	case g.ClipBox != nil:
		r.require(g.ClipPath == nil && len(g.ClipBox.Border) == 0, "a clip is more than one plain shape")
		group.Clip = r.boxShape(g.ClipBox)
	case g.ClipPath != nil:
		group.Clip = r.fill(g.ClipPath)
	}
	if box := g.BackdropBox; box != nil {
		r.require(len(box.Border) == 0 && box.Snap == "", "backdrop-box has a border or a snap")
		group.BackdropBox = r.boxShape(box)
	}
	if n := g.Node; n != nil {
		r.require(n.Scale > 0, "a node's scale is not positive")
		group.Node = &display.Node{Snap: n.Snap, Animating: n.Animating, Scrolled: n.Scrolled, OnPixel: n.OnPixel, Rounded: n.Rounded, Scale: n.Scale}
	}
	return group
}

func (r *reader) filters(records []filterRecord) (filters []paint.Filter) {
	for i := 0; i < len(records) && r.err == nil; i++ {
		switch f := &records[i]; f.Kind {
		case blurFilter:
			filters = append(filters, paint.Blur(f.Sigma))
		case shadowFilter:
			filters = append(filters, paint.DropShadow{Offset: r.point(f.Offset), Sigma: f.Sigma, Color: f.Color.value()})
		case matrixFilter:
			var m paint.ColorMatrix
			for i, v := range r.exactly(20, f.Matrix) {
				m[i/5][i%5] = float32(v)
			}
			filters = append(filters, m)
		default:
			r.fail(fmt.Errorf("unknown filter %.40q", f.Kind))
		}
	}
	r.fail(display.CheckFilters(filters))
	return filters
}
