package display

import (
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
)

// Effects are applied to the content of a group or node, in the order of the
// fields. The zero value changes nothing.
type Effects struct {
	// Clip is nil, a *Box or a *Fill.
	Clip    Shape
	Filters []paint.Filter
	// Mask, if not nil, multiplies the content.
	Mask     *List
	MaskMode paint.MaskMode
	// Transparency is 255 less the opacity.
	Transparency uint8
	Blend        paint.Blend
	// Isolate keeps blends in the content from reaching what lies beneath.
	Isolate bool
	// Backdrop filters what lies beneath both BackdropBox and Clip, before the content is drawn.
	// Either may be nil; if both are, it has no effect.
	Backdrop    []paint.Filter
	BackdropBox *Box
}

// Opacity returns the opacity from 0 to 255.
func (e *Effects) Opacity() uint8 { return ^e.Transparency }

// SetOpacity sets the opacity from a value between 0 and 1.
func (e *Effects) SetOpacity(opacity float64) {
	e.Transparency = ^paint.Solid(paint.White).Fade(opacity).Color().A
}

// Layered reports whether e, apart from its clip, draws the content described
// by s on a surface of its own.
func (e *Effects) Layered(s *Summary) bool {
	return e.Transparency != 0 || e.Blend != paint.Normal || len(e.Filters) > 0 || e.Mask != nil || e.Isolate && s.Blends
}

// CanFade reports whether fading each shape of content, which may be nil, gives the opacity of e
// without a layer.
func (e *Effects) CanFade(content *List) bool {
	return e.Transparency != 0 && len(e.Filters) == 0 && len(e.Backdrop) == 0 && content.IsSingleShape()
}

// Apply describes the result of e on the content described by s.
func (e *Effects) Apply(s Summary) Summary {
	s = e.Clipped(s)
	if e.Layered(&s) {
		s.Extent = Spread(e.Filters, s.Extent)
		s.Blends, s.Erases = e.Blend != paint.Normal, e.Blend.Unbounded()
	}
	if e.Mask != nil {
		s.Ops, s.Images = s.Ops+e.Mask.summary.Ops, s.Images || e.Mask.summary.Images
		s.Depth, s.Backdrop = max(s.Depth, e.Mask.summary.Depth), s.Backdrop || e.Mask.summary.Backdrop
	}
	if e.HasBackdrop() {
		s.Extent, s.Blends, s.Backdrop = s.Union(e.backdropExtent()), true, true
	}
	s.Ops++
	s.Depth++
	return s
}

// Clipped describes the result of the clip alone.
func (e *Effects) Clipped(s Summary) Summary {
	if e.Clip == nil {
		return s
	}
	clip := e.Clip.Extent()
	switch {
	case s.Erases:
		s.Extent, s.Erases = clip, false
	case s.Rect.Overlaps(clip.Rect):
		s.Rect = s.Rect.Intersect(clip.Rect)
	case !s.Rect.Empty():
		// Ink just outside the clip can be padded into it.
		s.Rect = nearestEdge(clip.Rect, s.Rect)
	}
	return s
}

// nearestEdge returns the sliver of the edge of clip that is closest to r.
func nearestEdge(clip, r geom.Rect) geom.Rect {
	if clip.Empty() {
		return geom.Rect{}
	}
	clamp := func(p geom.Point) geom.Point {
		return geom.Pt(max(clip.Min.X, min(p.X, clip.Max.X)), max(clip.Min.Y, min(p.Y, clip.Max.Y)))
	}
	return Thicken(geom.Rect{Min: clamp(r.Min), Max: clamp(r.Max)})
}

// A blur reads and writes no further than BlurReach standard deviations and
// BlurPad pixels. That is more than its visible three, because a wide blur is
// computed at a lower resolution.
const (
	BlurReach = 4.5
	BlurPad   = 2
)

func blurred(e Extent, sigma float64) Extent {
	if e.Rect.Empty() || sigma <= 0 {
		return e
	}
	return Extent{e.Rect.Outset(BlurReach * sigma), e.Pad + BlurPad}
}

// Spread returns the extent that filters can change when e changes.
func Spread(filters []paint.Filter, e Extent) Extent {
	for _, f := range filters {
		switch f := f.(type) {
		case paint.Blur:
			e = blurred(e, float64(f))
		case paint.DropShadow:
			e = e.Union(blurred(Extent{e.Rect.Add(f.Offset), e.Pad + 0.5}, f.Sigma))
		}
	}
	return e
}
