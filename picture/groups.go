package picture

import (
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/paint"
)

var emptyList = display.New(nil, display.Summary{}, nil)

// Picture draws another picture, without copying it.
func (r *Recorder) Picture(p *Picture) {
	if p != nil {
		r.reject("Picture", p.Err())
		r.group("Picture", &display.Group{Content: p.list()}, r.tag)
	}
}

// PictureAt draws another picture with its origin at a point, as for an icon.
func (r *Recorder) PictureAt(p *Picture, at geom.Point) {
	if !r.reject("PictureAt", display.Require(at.Finite())) {
		r.PushTransform(geom.Translate(at.X, at.Y))
		r.Picture(p)
		r.Pop()
	}
}

// PushClip keeps what is drawn until the matching Pop inside a box.
func (r *Recorder) PushClip(box geom.Box) {
	r.push("PushClip", display.Effects{Clip: r.boxShape(box, nil)}, display.Require(box.Finite()))
}

// PushClipPath keeps what is drawn until the matching Pop inside a path.
func (r *Recorder) PushClipPath(path geom.Path, rule geom.FillRule) {
	clip := Fill{Path: path, Rule: rule, Aliased: r.aliased}
	r.push("PushClipPath", display.Effects{Clip: r.fillShape("PushClipPath", clip)}, clip.check())
}

// PushOpacity fades what is drawn until the matching Pop, as a whole. Opacity
// runs from 0 to 1.
func (r *Recorder) PushOpacity(opacity float64) {
	e := display.Effects{Isolate: true}
	e.SetOpacity(opacity)
	r.push("PushOpacity", e, display.Finite(opacity))
}

// PushBlend combines what is drawn until the matching Pop, as a whole, with what
// lies beneath. With paint.Normal it only isolates the blends inside it.
func (r *Recorder) PushBlend(mode paint.Blend) {
	r.push("PushBlend", display.Effects{Blend: mode, Isolate: true}, display.CheckBlend(mode))
}

// PushFilter applies filters, in order, to what is drawn until the matching Pop.
func (r *Recorder) PushFilter(filters ...paint.Filter) {
	r.push("PushFilter", display.Effects{Filters: slices.Clone(filters), Isolate: true}, display.CheckFilters(filters))
}

// PushMask multiplies what is drawn until the matching Pop by another picture,
// drawn under the current transform. A nil mask hides everything.
func (r *Recorder) PushMask(mask *Picture, mode paint.MaskMode) {
	e := display.Effects{Mask: emptyList, MaskMode: mode}
	if mask != nil {
		r.reject("PushMask", mask.Err())
		e.Mask = mask.list()
	}
	r.push("PushMask", e, display.CheckMaskMode(mode))
}

// Backdrop applies filters, in order, to what is already drawn within a box, as
// CSS's backdrop-filter does. It reads nothing outside the box's bounds, nor
// outside the nearest layer.
func (r *Recorder) Backdrop(box geom.Box, filters ...paint.Filter) {
	e := display.Effects{Clip: &display.Box{Box: box.Fit()}, Backdrop: slices.Clone(filters)}
	if !r.reject("Backdrop", display.Require(box.Finite()), display.CheckFilters(filters)) {
		r.group("Backdrop", &display.Group{Content: emptyList, Effects: e}, r.tag)
	}
}
