package picture

import (
	"errors"
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/paint"
)

var errShadowPaint = errors.New("the paint of a shadow is not solid")

// VisitBox records box, as [Visitor] describes it. Like every Visit method of a Recorder, it applies what is
// pushed, but not SetTag or SetAntialias, and returns nil: an invalid operation goes to [Picture.Err].
func (r *Recorder) VisitBox(op Op, box Box) error {
	if !r.reject("VisitBox", box.check()) {
		r.addVisited("VisitBox", op, importBox(box))
	}
	return nil
}

// VisitShadow records shadow; see [Recorder.VisitBox].
func (r *Recorder) VisitShadow(op Op, shadow Shadow) error {
	style := paint.Shadow{
		Offset: shadow.Offset, Sigma: shadow.Sigma, Spread: shadow.Spread, Color: op.Paint.Color(), Inset: shadow.Inset,
	}
	if !op.Paint.IsSolid() {
		r.reject("VisitShadow", errShadowPaint)
	} else if shape := r.shadowShape("VisitShadow", shadow.Box, style, display.Refit); shape != nil {
		r.addVisited("VisitShadow", op, shape)
	}
	return nil
}

// VisitFill records fill; see [Recorder.VisitBox].
func (r *Recorder) VisitFill(op Op, fill Fill) error {
	if !r.reject("VisitFill", fill.check()) {
		r.addVisited("VisitFill", op, r.fillShape("VisitFill", fill))
	}
	return nil
}

// VisitStroke records stroke; see [Recorder.VisitBox].
func (r *Recorder) VisitStroke(op Op, stroke Stroke) error {
	if shape := r.strokeShape("VisitStroke", stroke); shape != nil {
		r.addVisited("VisitStroke", op, shape)
	}
	return nil
}

// VisitGlyphs records a copy of glyphs, whose Run.Ink need not be set; see [Recorder.VisitBox].
func (r *Recorder) VisitGlyphs(op Op, glyphs Glyphs) error {
	switch shape := (display.Glyphs{GlyphRun: r.copyRun("VisitGlyphs", glyphs.Run)}); {
	case shape.GlyphRun == nil:
	case glyphs.Vector:
		r.addVisited("VisitGlyphs", op, display.VectorGlyphs{Glyphs: shape})
	default:
		r.addVisited("VisitGlyphs", op, shape)
	}
	return nil
}

// VisitGroup records group, without copying its Content or Mask; see [Recorder.VisitBox].
func (r *Recorder) VisitGroup(op Op, group Group) error {
	const call = "VisitGroup"
	if r.reject(call, group.check(op.Transform)) {
		return nil
	}
	r.reject(call, group.Content.Err(), group.Mask.Err())
	shape := &display.Group{
		Content: emptyList, Filters: slices.Clone(group.Filters), Mask: group.Mask.list(), MaskMode: group.MaskMode,
		Transparency: group.Transparency, Blend: group.Blend, Isolate: group.Isolate,
		Backdrop: slices.Clone(group.Backdrop),
	}
	if group.Content != nil {
		shape.Content = group.Content.list()
	}
	if group.ClipBox != nil {
		shape.Clip = importBox(*group.ClipBox)
	} else if group.ClipPath != nil {
		shape.Clip = r.fillShape(call, *group.ClipPath)
	}
	if group.BackdropBox != nil {
		shape.BackdropBox = importBox(Box{Box: *group.BackdropBox})
	}
	if n := group.Node; n != nil {
		shape.Node = &display.Node{
			Snap: n.Snap, Animating: n.Animating, Scrolled: n.Scrolled, OnPixel: n.OnPixel, Rounded: n.Rounded,
			Scale: n.Scale,
		}
		if r.transformed {
			// A node rounds its own transform, so a pushed one stays outside it.
			r.push(call, display.Effects{})
			defer r.Pop()
		}
	}
	r.addVisited(call, Op{Transform: op.Transform, Tag: op.Tag}, shape)
	return nil
}

// addVisited adds shape, which is valid, with the transform, paint and tag of op.
func (r *Recorder) addVisited(call string, op Op, shape display.Shape) {
	if r.reject(call, op.check(), display.CheckPaint(op.Paint)) {
		return
	}
	added := r.next(shape, op.Tag)
	added.Transform, added.Paint = op.Transform, op.resolvePaint()
	if r.transformed {
		added.Transform = op.Transform.Then(r.transform)
	}
	r.add(call, added)
}

func importBox(box Box) *display.Box {
	shape := &display.Box{Box: display.Refit(box.Box), Snap: display.Snap(box.Snap)}
	if box.Border != (geom.Insets{}) {
		shape.Border = new(box.Border)
	}
	return shape
}
