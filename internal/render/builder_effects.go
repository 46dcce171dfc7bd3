package render

import (
	"github.com/lamina-gfx/lamina/internal/cache"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/internal/scene"
	"github.com/lamina-gfx/lamina/paint"
)

// An effectScope is the inside of the effects of a node or a group. From the outside in it may have
// a layer for the mask, a layer for the other effects, and a clip.
type effectScope struct {
	// The caller sets these. handles may be nil if there is no clip, mask or backdrop.
	effects   *display.Effects
	handles   *scene.EffectHandles
	transform display.DeviceTransform

	// inner is where the content goes. masked and unclipped are the contexts of the two layers.
	inner, masked, unclipped drawContext
	hasMaskLayer, hasLayer   bool
	clip                     display.BoxClip
	clipRoute                clipRoute
}

// A clipRoute is the way in which a scope's clip is applied.
type clipRoute uint8

const (
	// The zero value is for a scope with no clip.
	_ clipRoute = iota
	// clipOnStack pushes a box on the clip stack.
	clipOnStack
	// clipOnComposite applies a box when the layer of the other effects is composited.
	clipOnComposite
	// clipThroughPath draws the content on a layer, which then paints the path.
	clipThroughPath
)

// beginEffects starts applying the effects of s, within ctx, to content that input describes, and that
// singleShape says is one shape. If it reports true, draw that in s.inner and call endEffects.
func (b *FrameBuilder) beginEffects(ctx *drawContext, s *effectScope, input *display.Summary, singleShape bool) bool {
	e, t, encoder := s.effects, &s.transform, &b.encoder
	s.inner, s.hasLayer = *ctx, e.Layered(input)
	if e.HasBackdrop() {
		b.drawBackdrop(ctx, s)
	}
	if e.Clip != nil {
		var upright bool
		s.clip, upright = t.Clip(e.Clip)
		switch {
		case !upright:
			s.clipRoute = clipThroughPath
		case s.hasLayer && len(e.Filters) == 0 && e.Blend == paint.Normal:
			s.clipRoute = clipOnComposite
		default:
			s.clipRoute = clipOnStack
		}
	} else if !s.hasLayer {
		return true
	}

	output := ctx.scissor
	if e.Mask != nil {
		output = output.Intersect(t.Pixels(e.Mask.Summary().Extent))
	}
	area := s.contentArea(input, output, ctx.view, encoder.top().reach)
	if area.Empty() || output.Empty() || e.Opacity() == 0 {
		if e.Blend.Unbounded() {
			encoder.composite(ctx, &layerResult{}, 0, e.Blend)
		}
		return false
	}

	s.hasMaskLayer = e.Mask != nil && len(e.Filters) > 0
	if s.hasMaskLayer {
		s.masked = ctx.onLayer(output, ctx.view)
		encoder.openLayer(output)
	}
	if s.hasLayer {
		s.inner = ctx.onLayer(area, display.FilterInput(e.Filters, &t.Local, ctx.view))
		encoder.openLayer(area)
	}
	s.unclipped = s.inner
	switch s.clipRoute {
	case clipThroughPath:
		s.inner = ctx.onLayer(area, s.inner.view.Intersect(s.clip.Outer))
		encoder.openLayer(area)
	case clipOnComposite:
		s.inner.view = s.inner.view.Intersect(s.clip.Outer)
	case clipOnStack:
		encoder.pushClip(&s.inner, &s.clip, chooseClipMode(&s.inner, input.Blends, singleShape))
	}
	return true
}

// contentArea returns the pixels of the content, which input describes, that are needed for output.
// Content that is large even within view is cut to reach.
func (s *effectScope) contentArea(input *display.Summary, output, view, reach frame.Rect) frame.Rect {
	e, t := s.effects, &s.transform
	ink := t.Pixels(e.Clipped(*input).Extent)
	area := ink.Intersect(display.FilterInput(e.Filters, &t.Local, output))
	if len(e.Filters) > 0 {
		// Small content may cast its shadow from any distance.
		if all := ink.Intersect(display.FilterInput(e.Filters, &t.Local, view)); all.Dx() > reach.Dx() || all.Dy() > reach.Dy() {
			area = area.Intersect(reach)
		}
	}
	if e.Clip != nil {
		area = area.Intersect(s.clip.Outer)
	}
	return area
}

// endEffects finishes what beginEffects started, given the same ctx and s.
func (b *FrameBuilder) endEffects(ctx *drawContext, s *effectScope) {
	e, encoder := s.effects, &b.encoder
	switch s.clipRoute {
	case clipOnStack:
		encoder.popClip()
	case clipThroughPath:
		content := encoder.closeLayer()
		b.fillWithLayer(&s.unclipped, &content, e.Clip, &s.transform, &s.handles.Clip, 255)
		encoder.releaseResult(&content)
	}
	if !s.hasLayer {
		return
	}
	if s.hasMaskLayer {
		content := encoder.applyFilters(encoder.closeLayer(), e.Filters, &s.transform, s.masked.scissor)
		encoder.composite(&s.masked, &content, 255, paint.Normal)
		encoder.releaseResult(&content)
		b.applyMask(&s.masked, s)
	} else if e.Mask != nil {
		b.applyMask(&s.unclipped, s)
	}
	content := encoder.closeLayer()
	if !s.hasMaskLayer {
		content = encoder.applyFilters(content, e.Filters, &s.transform, ctx.scissor)
	}
	if s.clipRoute == clipOnComposite {
		encoder.compositeClipped(*ctx, &content, e.Opacity(), &s.clip)
	} else {
		encoder.composite(ctx, &content, e.Opacity(), e.Blend)
	}
	encoder.releaseResult(&content)
}

// fillWithLayer draws content, faded by opacity, where shape covers it under t. handle names the compiled shape.
func (b *FrameBuilder) fillWithLayer(ctx *drawContext, content *layerResult, shape display.Shape,
	t *display.DeviceTransform, handle *cache.Handle, opacity uint8,
) {
	within := *ctx
	within.scissor = ctx.scissor.Intersect(content.bounds)
	if !within.scissor.Empty() {
		b.maskedLayer = *content
		b.drawPicture(&within, handle, display.AsFill(shape).List(), t, opacity)
		b.maskedLayer = layerResult{}
	}
}

// applyMask multiplies the top layer, whose context is ctx, by the mask of s.
func (b *FrameBuilder) applyMask(ctx *drawContext, s *effectScope) {
	encoder := &b.encoder
	encoder.openLayer(ctx.scissor)
	b.drawPicture(ctx, &s.handles.Mask, s.effects.Mask, &s.transform, 255)
	mask := encoder.closeLayer()
	if s.effects.MaskMode == paint.LuminanceMask {
		// Over black, the luminance of straight colour is already times alpha.
		encoder.openLayer(ctx.scissor)
		encoder.clear(ctx.scissor, frame.Premultiply(paint.Black))
		encoder.composite(ctx, &mask, 255, paint.Normal)
		encoder.releaseResult(&mask)
		mask = encoder.closeLayer()
		mask.matrix, mask.hasMatrix = paint.ColorMatrix{3: {0.2125, 0.7154, 0.0721}}, true
	}
	encoder.composite(ctx, &mask, 255, paint.DstIn)
	encoder.releaseResult(&mask)
}

// drawBackdrop filters what is beneath both the backdrop's box and the clip of s. The damage holds all
// of that or none of it, so the pixels read are the same in every frame.
func (b *FrameBuilder) drawBackdrop(ctx *drawContext, s *effectScope) {
	e, t, encoder := s.effects, &s.transform, &b.encoder
	area := e.BackdropArea(t).Intersect(ctx.scissor)
	if area.Empty() || e.Opacity() == 0 {
		return
	}
	filtered := encoder.filterBeneath(area, e.Backdrop, t)
	switch box := e.DistinctBackdropBox(); {
	case box == nil:
		b.compositeWithin(ctx, &filtered, e.Clip, t, &s.handles.Clip, e.Opacity())
	case e.Clip == nil:
		b.compositeWithin(ctx, &filtered, box, t, &s.handles.Backdrop, e.Opacity())
	default:
		onLayer := ctx.onLayer(area, ctx.view)
		encoder.openLayer(area)
		b.compositeWithin(&onLayer, &filtered, box, t, &s.handles.Backdrop, 255)
		withinBox := encoder.closeLayer()
		b.compositeWithin(ctx, &withinBox, e.Clip, t, &s.handles.Clip, e.Opacity())
	}
}

// compositeWithin is fillWithLayer, but applies an upright box with no path, and releases content.
func (b *FrameBuilder) compositeWithin(ctx *drawContext, content *layerResult, shape display.Shape,
	t *display.DeviceTransform, handle *cache.Handle, opacity uint8,
) {
	if clip, upright := t.Clip(shape); upright {
		b.encoder.compositeClipped(*ctx, content, opacity, &clip)
	} else {
		b.fillWithLayer(ctx, content, shape, t, handle, opacity)
	}
	b.encoder.releaseResult(content)
}
