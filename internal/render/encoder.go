package render

import (
	"time"

	"github.com/lamina-gfx/lamina/internal/cache"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/paint"
)

// An Executor draws submissions on a target.
type Executor interface {
	Execute(*frame.Frame) (frame.Stats, error)
	// ReleaseScratch frees the memory that was kept for frames as large as the largest so far.
	ReleaseScratch()
}

// A frameEncoder writes draws in device space as the passes of a frame, and submits that.
type frameEncoder struct {
	executor  Executor
	resources *Resources
	metrics   *metrics.Frame
	frame     frame.Frame
	// submissionCount counts the times that frame was emptied.
	submissionCount uint64
	// err is the first error of a submission, after which nothing is executed.
	err error

	// layers is the stack of surfaces being drawn. The target is always the first.
	layers []layer
	// offscreenDraws holds the finished passes of the other layers. The target's draws are
	// usually most of the frame, so they are not copied: these are appended to them.
	offscreenDraws []frame.Draw
	clips          clipStack
	// drawCount is the most draws of a submission in this frame.
	drawCount    int
	scratchUsage cache.PeakTracker
}

// A devicePaint is a paint in device space, with what it refers to.
type devicePaint struct {
	frame.Paint
	intervals []frame.Interval
	matrix    paint.ColorMatrix
	hasMatrix bool
}

func (e *frameEncoder) init(executor Executor, resources *Resources, m *metrics.Frame) {
	e.executor, e.resources, e.metrics, e.layers = executor, resources, m, make([]layer, 1)
	e.clips.init()
	e.frame.Reset()
}

func (e *frameEncoder) beginFrame(bounds frame.Rect) {
	e.layers[0].area, e.layers[0].reach, e.drawCount = bounds, bounds.Outset(maxReach, maxReach), 0
}

// clear replaces the pixels of area on the top layer with color.
func (e *frameEncoder) clear(area frame.Rect, color frame.Color) {
	e.draw(&drawContext{scissor: area}, &frame.Draw{Scissor: area, Opaque: area, Color: color, Blend: paint.Src}, nil)
}

// draw adds d, which is in device space, to the top layer, painted with p if that is not nil. It changes d.
func (e *frameEncoder) draw(ctx *drawContext, d *frame.Draw, p *devicePaint) {
	d.Scissor = d.Scissor.Intersect(ctx.scissor)
	if d.Scissor.Empty() {
		return
	}
	e.metrics.Instances += int64(max(d.Instances.Count, 1))
	if ctx.clip != 0 && !e.clips.stack[ctx.clip].isClearOfEdges(d.Scissor) {
		e.drawClipped(ctx.clip, d, p)
	} else {
		e.drawOnLayer(d, p, nil)
	}
}

// drawOnLayer is draw for a d that needs no routing, with clip if that is not nil.
func (e *frameEncoder) drawOnLayer(d *frame.Draw, p *devicePaint, clip *frame.Clip) {
	l := e.top()
	e.encode(d, p, clip, -l.area.X0, -l.area.Y0)
	l.draws = append(l.draws, *d)
}

// encode moves d by (dx, dy) from device space to a surface, and gives it p and clip. Either may be nil.
func (e *frameEncoder) encode(d *frame.Draw, p *devicePaint, clip *frame.Clip, dx, dy int32) {
	f := &e.frame
	d.Opaque = d.Opaque.Intersect(d.Scissor)
	d.X, d.Y, d.Scissor, d.Opaque = d.X+dx, d.Y+dy, d.Scissor.Add(dx, dy), d.Opaque.Add(dx, dy)
	if d.Opaque.Empty() {
		d.Opaque = frame.Rect{}
	}
	if clip != nil {
		d.Clip, f.Clips = uint32(len(f.Clips)), append(f.Clips, clip.Add(dx, dy))
	}
	if p == nil {
		return
	}
	d.Paint, f.Paints = uint32(len(f.Paints)), append(f.Paints, p.Paint)
	out := &f.Paints[d.Paint]
	out.X, out.Y = out.X+dx, out.Y+dy
	out.Intervals.First, f.Intervals = uint32(len(f.Intervals)), append(f.Intervals, p.intervals...)
	if p.hasMatrix {
		out.Matrix, f.Matrices = uint32(len(f.Matrices)), append(f.Matrices, p.matrix)
	}
	e.holdUntilPassEnds(out.Image.Surface)
}

// composite draws content on the top layer with opacity and blend.
func (e *frameEncoder) composite(ctx *drawContext, content *layerResult, opacity uint8, blend paint.Blend) {
	d, p := frame.Draw{Scissor: content.bounds, Color: frame.White.Scale(opacity), Blend: blend}, &content.devicePaint
	if blend.Unbounded() {
		d.Scissor = ctx.scissor
	}
	if content.bounds.Empty() {
		d.Color, p = 0, nil
	}
	e.draw(ctx, &d, p)
}

// compositeClipped draws content, faded by opacity, within clip.
func (e *frameEncoder) compositeClipped(ctx drawContext, content *layerResult, opacity uint8, clip *display.BoxClip) {
	e.pushClip(&ctx, clip, clipShape)
	e.composite(&ctx, content, opacity, paint.Normal)
	e.popClip()
}

// submit has the executor draw all that is waiting, on every open layer.
func (e *frameEncoder) submit() {
	e.endPasses()
	f, r, target := &e.frame, e.resources, &e.layers[0]
	for i := range f.Passes {
		if pass := &f.Passes[i]; pass.Kind == frame.DrawPass && pass.Surface != frame.Target {
			pass.Items.First += uint32(len(target.draws))
		}
	}
	f.Draws = append(target.draws, e.offscreenDraws...) // the array returns to target below
	r.Paths.FinishPendingMasks()
	f.Masks, f.Sprites, f.Surfaces = r.pages.Masks.Pages, r.pages.Sprites.Pages, r.surfaces.appendSizes(f.Surfaces[:0])
	if e.err == nil {
		start := time.Now()
		var stats frame.Stats
		stats, e.err = e.executor.Execute(f)
		m := e.metrics
		m.Time.Execute += time.Since(start)
		m.DrawCalls += stats.DrawCalls
		m.UploadedBytes += stats.UploadedBytes
		m.StenciledPaths += stats.StenciledPaths
		m.Submissions++
	}
	e.drawCount = max(e.drawCount, len(f.Draws))
	f.Reset()
	target.draws, target.passStart, e.offscreenDraws = f.Draws, 0, e.offscreenDraws[:0]
	e.submissionCount++
	r.pictures.arena.submitted()
	r.statics.submitted()
}

// trimScratch frees, after a frame, the memory that only much larger frames have needed.
func (e *frameEncoder) trimScratch() {
	if e.scratchUsage.ShouldShrink(e.drawCount, e.resources.frameNumber) {
		f := &e.frame
		*f = frame.Frame{Instances: f.Instances, Documents: f.Documents}
		e.offscreenDraws = nil
		e.init(e.executor, e.resources, e.metrics)
		e.executor.ReleaseScratch()
	}
}
