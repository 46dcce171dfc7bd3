package render

import (
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/cache"
	"github.com/lamina-gfx/lamina/internal/cache/atlas"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// A partialPicture is a picture that is drawn as it is compiled.
type partialPicture struct {
	picture *compiledPicture
	context drawContext
	// pixel is that of its transform.
	pixel geom.Point
	// drawnCount is how many of its items have been drawn.
	drawnCount int
}

// drawPicture draws list under t, each shape faded by opacity, from the compiled picture that
// handle names if that still serves.
func (b *FrameBuilder) drawPicture(ctx *drawContext, handle *cache.Handle, list *display.List,
	t *display.DeviceTransform, opacity uint8,
) {
	summary := list.Summary()
	ink := display.Bounds(&t.Local, geom.Pt(t.Local.E, t.Local.F), summary.Rect).Outset(summary.Pad)
	if summary.Erases {
		ink = display.Everything
	} else if summary.Rect.Empty() {
		return
	}
	if !ink.Add(t.Pixel).Overlaps(ctx.scissor.Geom()) {
		return
	}
	if list.Static() && b.Resources.statics.enabled && b.drawStatic(ctx, list, t, opacity) {
		return
	}
	view := ctx.view.Geom().Add(t.Pixel.Mul(-1))
	picture, reason := b.Resources.pictures.lookup(handle, list, t, opacity, view.Intersect(ink))
	if reason == reasonNone {
		b.Metrics.RunsReused++
		b.countPicture(picture)
		next, done := b.drawCompiled(ctx, picture, t)
		if !done {
			b.Resources.pictures.clear(picture)
			b.compileAndDraw(ctx, picture, t, ink, view, reasonAtlas, next)
			picture.incomplete = true
		}
		return
	}
	if reason == reasonNew && ctx.reason != reasonNone {
		reason = ctx.reason
	}
	b.compileAndDraw(ctx, picture, t, ink, view, reason, opCursor{})
}

// compileAndDraw fills the empty picture from start on, and draws it under t. ink and view are
// relative to the pixel of t.
func (b *FrameBuilder) compileAndDraw(ctx *drawContext, picture *compiledPicture, t *display.DeviceTransform,
	ink, view geom.Rect, reason compileReason, start opCursor,
) {
	reason.count(&b.Metrics.Compiled)
	b.compiler.Start(picture, picture.chooseWindow(ink, view, reason), reason == reasonTransform, start)
	for p := &b.compiling; ; {
		p.picture, p.pixel, p.drawnCount = picture, t.Pixel, len(picture.items)
		p.context = *ctx
		done := b.compiler.Compile()
		p.picture = nil
		if done {
			b.drawItems(ctx, picture, picture.items[p.drawnCount:], t)
			break
		}
		// The last item is a nested picture, which may need the compiler.
		job, inner := b.compiler.compileJob, *ctx
		inner.reason = reason
		b.drawItems(&inner, picture, picture.items[p.drawnCount:], t)
		b.compiler.compileJob = job
	}
	b.Resources.pictures.weigh(picture)
	b.countPicture(picture)
}

// flushAtlases submits all that has been compiled so far, so that atlas pages can be reused.
func (b *FrameBuilder) flushAtlases() {
	if p := &b.compiling; p.picture != nil {
		// These are all instances: the compiler stops after anything else.
		b.compiler.endSegment()
		b.drawItems(&p.context, p.picture, p.picture.items[p.drawnCount:], &display.DeviceTransform{Pixel: p.pixel})
		p.drawnCount = len(p.picture.items)
	}
	b.encoder.submit()
}

// drawCompiled draws a picture whose pages are valid. If a nested picture overflows an atlas, which
// takes pages that the rest needs, it stops and returns where the rest starts.
func (b *FrameBuilder) drawCompiled(ctx *drawContext, picture *compiledPicture, t *display.DeviceTransform,
) (next opCursor, done bool) {
	if picture.rare == nil || len(picture.rare.nested) == 0 {
		b.drawItems(ctx, picture, picture.items, t)
		return next, true
	}
	for i, item := range picture.items {
		b.drawItems(ctx, picture, picture.items[i:i+1], t)
		if item.nested != 0 && !atlas.PinPages(picture.pages) {
			return picture.rare.nested[item.nested-1].next, false
		}
	}
	return next, true
}

// countPicture notes that picture is drawn in this frame.
func (b *FrameBuilder) countPicture(picture *compiledPicture) {
	frameNumber := b.Resources.frameNumber
	if picture.lastUsedFrame == frameNumber {
		return
	}
	picture.lastUsedFrame = frameNumber
	if rare := picture.rare; rare != nil {
		b.Metrics.GlyphFallbacks += int64(rare.fallbackGlyphCount)
		b.Metrics.BrokenGlyphs += int64(rare.brokenGlyphCount)
	}
	for _, entry := range picture.pathEntries {
		for int(entry) >= len(b.pathEntryFrames) {
			b.pathEntryFrames = append(b.pathEntryFrames, 0)
		}
		if b.pathEntryFrames[entry] != frameNumber {
			b.pathEntryFrames[entry] = frameNumber
			b.Metrics.PathEntries++
		}
	}
}

// drawItems draws some items of picture under t.
func (b *FrameBuilder) drawItems(ctx *drawContext, picture *compiledPicture, items []pictureItem,
	t *display.DeviceTransform,
) {
	origin := t.Pixel.Add(picture.anchor())
	x, y := frame.Pixel(origin.X), frame.Pixel(origin.Y)
	for i := range items {
		item := &items[i]
		bounds := item.bounds.add(x, y)
		if !bounds.Overlaps(ctx.scissor) {
			continue
		}
		// A literal would be built in a temporary and copied with wide loads, which stall on its narrow stores.
		var d frame.Draw
		d.Instances, d.X, d.Y = item.instances, x, y
		d.Scissor, d.Opaque = bounds, item.opaque.add(x, y)
		switch {
		case item.nested != 0:
			b.drawNested(ctx, &picture.rare.nested[item.nested-1], bounds, t)
		case !b.maskedLayer.bounds.Empty():
			d.Opaque = frame.Rect{}
			b.encoder.draw(ctx, &d, &b.maskedLayer.devicePaint)
		case item.paint == 0:
			b.encoder.draw(ctx, &d, nil)
		case picture.rare.paints[item.paint-1].pattern != nil:
			b.drawImage(ctx, &d, &picture.rare.paints[item.paint-1], t.Pixel)
		default:
			gradient := devicePaint{Paint: picture.rare.paints[item.paint-1].Paint}
			gradient.X, gradient.Y = gradient.X+x, gradient.Y+y
			gradient.intervals = frame.Of(picture.rare.intervals, gradient.Intervals)
			b.encoder.draw(ctx, &d, &gradient)
		}
	}
}

// drawNested draws a group or a colour glyph, within bounds, of a picture that is under t.
func (b *FrameBuilder) drawNested(ctx *drawContext, nested *nestedPicture, bounds frame.Rect, t *display.DeviceTransform) {
	if nested.group == nil {
		within := *ctx
		within.scissor = ctx.scissor.Intersect(bounds)
		b.drawColorGlyph(&within, nested, t.Pixel)
		return
	}
	g := nested.group
	effects, opacity := foldOpacity(g, nested.opacity)
	scope := effectScope{effects: &effects, handles: &nested.effectHandles}
	var content display.DeviceTransform
	scope.transform, content = t.EnterGroup(g, nested.transform)
	if b.beginEffects(ctx, &scope, new(g.Inside(*g.Content.Summary())), g.Content.IsSingleShape()) {
		b.drawPicture(&scope.inner, &nested.content, g.Content, &content, opacity)
		b.endEffects(ctx, &scope)
	}
}

// drawColorGlyph draws glyph from a compiled picture that all its copies share. Its transform leads to pixel.
func (b *FrameBuilder) drawColorGlyph(ctx *drawContext, glyph *nestedPicture, pixel geom.Point) {
	origin := display.DeviceTransform{Local: geom.Identity(), Pixel: pixel}
	scope := effectScope{effects: &display.Effects{Transparency: ^glyph.opacity}, transform: origin.Concat(glyph.transform)}
	if !b.beginEffects(ctx, &scope, glyph.colorGlyph.Summary(), false) {
		return
	}
	pictures, key := &b.Resources.pictures, sharedKey{glyph.colorGlyph, scope.transform.Local}
	handle := pictures.shared[key]
	b.drawPicture(&scope.inner, &handle, glyph.colorGlyph, &scope.transform, 255)
	pictures.share(key, handle)
	b.endEffects(ctx, &scope)
}

// foldOpacity returns the effects of g, and the opacity of its shapes within a picture that is faded
// by opacity. The shapes take over the opacity of the effects if they can.
func foldOpacity(g *display.Group, opacity uint8) (display.Effects, uint8) {
	effects := g.Effects
	if effects.CanFade(g.Content) {
		effects.Transparency, opacity = 0, frame.White.Scale(opacity).Scale(g.Opacity()).Alpha()
	}
	return effects, opacity
}

// drawStatic draws the static list under t, faded by opacity, from its geometry, and reports whether it could.
func (b *FrameBuilder) drawStatic(ctx *drawContext, list *display.List, t *display.DeviceTransform, opacity uint8) bool {
	g, built := b.Resources.statics.get(list, b.Resources.frameNumber)
	if built {
		b.Metrics.Compiled.Picture++
	}
	if g.batches == nil {
		return false
	}
	// The anchor does not follow the view, so that scrolling changes no pixel.
	anchor := display.RoundPoint(ctx.view.Geom().Center().Sub(t.Pixel), 1.0/anchorStep)
	camera, ok := g.camera(t.Local, anchor)
	if !ok || opacity != 255 && g.batches[0].fallback != nil {
		return false
	}
	ink, origin, f := list.Summary().Extent, t.Pixel.Add(anchor), &b.encoder.frame
	view := t.Query(ctx.scissor.Geom(), ink.Pad)
	for i := range g.batches {
		batch, first := &g.batches[i], len(f.Ranges)
		f.Ranges = g.appendVisible(f.Ranges, batch, view)
		if len(f.Ranges) > first {
			shapes := frame.Span{First: uint32(first), Count: uint32(len(f.Ranges) - first)}
			f.Views = append(f.Views, frame.View{Document: g.index, Shapes: shapes, Camera: camera})
			b.encoder.draw(ctx, &frame.Draw{
				X: frame.Pixel(origin.X), Y: frame.Pixel(origin.Y), Scissor: t.Pixels(ink),
				Color: frame.White.Scale(opacity), View: uint32(len(f.Views) - 1),
			}, nil)
		}
		if batch.fallback != nil {
			b.drawPicture(ctx, &batch.compiled, batch.fallback, t, 255)
		}
	}
	return true
}
