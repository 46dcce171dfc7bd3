package render

import (
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/internal/scene"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/paint"
)

// A FrameBuilder builds one frame at a time, between Begin and Finish, and submits it to an
// executor. It belongs to one goroutine at a time.
type FrameBuilder struct {
	Resources Resources
	// Metrics describes the frame being built.
	Metrics metrics.Frame
	// SkipsCachedLayers draws the content of cached nodes with no layer.
	SkipsCachedLayers bool
	// UsedCachedLayers reports whether a node has been drawn through a cached layer since Begin.
	UsedCachedLayers bool

	encoder  frameEncoder
	compiler PictureCompiler
	// context is where the node being visited is drawn.
	context drawContext
	// compiling is the picture that the compiler is working on, if any.
	compiling partialPicture
	// caching is the stack of cached layers being drawn, with nil for one that is not kept.
	caching []*cachedLayer
	// maskedLayer, if its bounds are not empty, is the paint of the clip path being drawn.
	maskedLayer layerResult
	// pathEntryFrames holds the last frame that drew each entry of the path atlas.
	pathEntryFrames []uint64
}

// A drawContext says where drawing goes, in device pixels.
type drawContext struct {
	// scissor is the part being redrawn.
	scissor frame.Rect
	// view is all that could be seen. Pictures are compiled for it, so that they serve later frames too.
	view frame.Rect
	// clip is the index in the clip stack of the innermost clip that routes draws, or 0.
	clip int32
	// reason is set while the enclosing picture is compiled.
	reason compileReason
}

// onLayer returns the context of a layer within c.
func (c *drawContext) onLayer(scissor, view frame.Rect) drawContext {
	return drawContext{scissor: scissor, view: view, reason: c.reason}
}

// NewFrameBuilder returns a builder with empty resources, whose frames go to executor.
func NewFrameBuilder(executor Executor, config *Config) *FrameBuilder {
	b := new(FrameBuilder)
	b.encoder.init(executor, &b.Resources, &b.Metrics)
	b.Resources.init(config, &b.encoder, b.flushAtlases)
	b.compiler.resources = &b.Resources
	return b
}

// Begin starts a frame on a target with these bounds.
func (b *FrameBuilder) Begin(bounds frame.Rect) {
	b.UsedCachedLayers = false
	b.Resources.beginFrame()
	b.encoder.beginFrame(bounds)
}

// Scroll makes move on the target. It must come before any drawing.
func (b *FrameBuilder) Scroll(move *scene.Move) {
	pass := frame.Pass{Kind: frame.ScrollPass, Area: move.Destination(), DX: move.DX, DY: move.DY}
	b.encoder.frame.Passes = append(b.encoder.frame.Passes, pass)
	b.Metrics.ScrolledPixels += pass.Area.Area()
}

// Draw replaces the pixels of area with view on background.
func (b *FrameBuilder) Draw(view *scene.View, area frame.Rect, background paint.Color) {
	b.encoder.clear(area, frame.Premultiply(background))
	b.context = drawContext{scissor: area, view: view.Bounds}
	view.Accept(b, 0)
}

// Finish submits the rest of the frame and brings the resources within their budgets.
func (b *FrameBuilder) Finish() error {
	b.encoder.submit()
	b.encoder.releaseEdgePages()
	if b.Resources.trim() {
		b.encoder.submit()
	}
	b.encoder.trimScratch()
	return b.TakeError()
}

// TakeError returns and forgets the first error of a submission.
func (b *FrameBuilder) TakeError() error {
	err := b.encoder.err
	if err != nil {
		// Nothing was executed after it, so what the executor holds is unknown.
		b.Resources.forgetExecutorMemory()
		b.encoder.err = nil
	}
	return err
}

// VisitNode implements scene.Visitor.
func (b *FrameBuilder) VisitNode(v *scene.Visit) bool {
	v.Node.Scene().VisitedCount++
	v.Node.Retain()
	if v.HasEffects() {
		b.drawNodeWithEffects(v)
	} else {
		b.drawNodeContent(v, 255)
	}
	return true
}

// drawNodeContent draws the picture of v, with its shapes faded by opacity, and then the children.
func (b *FrameBuilder) drawNodeContent(v *scene.Visit, opacity uint8) {
	if list, handle := v.Node.Picture(); list != nil {
		b.drawPicture(&b.context, handle, list, v.PictureTransform(), opacity)
	}
	v.VisitChildren(b, &scene.Query{Area: b.context.scissor})
}

func (b *FrameBuilder) drawNodeWithEffects(v *scene.Visit) {
	var e scene.NodeEffects
	v.Effects(&e)
	outer := b.context
	scope := effectScope{effects: &e.Effects, handles: e.Handles, transform: v.Transform.Rounded(v.Node.Scene().Scale)}
	if !b.beginEffects(&outer, &scope, &e.Input, e.ClipsShape) {
		return
	}
	b.context = scope.inner
	if e.Layer != nil && b.canCache(&e.Content) {
		b.drawCached(v, &e)
	} else {
		b.drawNodeContent(v, e.ShapeOpacity)
	}
	b.context = outer
	b.endEffects(&outer, &scope)
}
