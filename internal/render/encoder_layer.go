package render

import (
	"errors"
	"fmt"
	"math"

	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
)

const (
	// maxReach is how far outside the target large content is drawn for filters to read. It is
	// enough for the widest blur.
	maxReach = 5 * display.MaxSigma
	// A GPU driver spends tens of kilobytes on each pass until it has run, so maxPasses are submitted.
	maxPasses = 1024
	// maxHeld bounds the surfaces that one layer's waiting draws hold.
	maxHeld = 256
	// The layers open at once, which no budget can limit, may take minOpenBytes or as much as
	// openTargets targets.
	minOpenBytes, openTargets = 512 << 20, 32
)

// ErrLayerLimit is wrapped by the error of a frame whose layers are too large or too many.
var ErrLayerLimit = errors.New("past the limits of layers")

// A layer is a surface being drawn. Its draws wait until it is closed, so that the layers inside it
// come first and it needs only one pass.
type layer struct {
	surface frame.Surface
	// area is the device rectangle whose top left pixel is the surface's.
	area frame.Rect
	// reach bounds a layer within it that filters would make larger than that.
	reach frame.Rect
	// draws are waiting from the index passStart on, which is 0 but for the target.
	draws     []frame.Draw
	passStart int
	// edges holds the draws on the edge layers of its clips, which come before its own.
	edges edgePasses
	// held lists the surfaces that the waiting draws hold.
	held []frame.Surface
	// hasPass says that some draws are already in a pass.
	hasPass bool
}

// A layerResult is finished pixels, as a paint that is transparent outside bounds. It holds its
// surface until it is released.
type layerResult struct {
	devicePaint
	bounds frame.Rect
}

// surfaceResult returns the pixels of s, whose top left pixel is that of area.
func surfaceResult(s frame.Surface, area frame.Rect) layerResult {
	pixels := frame.Image{Surface: s, Area: area.Add(-area.X0, -area.Y0)}
	return layerResult{Kind: frame.Copy, X: area.X0, Y: area.Y0, Image: pixels, bounds: area}
}

func (e *frameEncoder) top() *layer { return &e.layers[len(e.layers)-1] }

// pushLayer makes s, whose top left pixel is that of area, the top layer.
func (e *frameEncoder) pushLayer(s frame.Surface, area frame.Rect) {
	reach := e.top().reach
	if n := len(e.layers); n < cap(e.layers) {
		e.layers = e.layers[:n+1] // with the arrays of an earlier layer
	} else {
		e.layers = append(e.layers, layer{})
	}
	l := e.top()
	l.surface, l.area, l.reach, l.hasPass = s, area, reach, false
}

// openLayer starts a transparent layer over area, which is not empty.
func (e *frameEncoder) openLayer(area frame.Rect) {
	if len(e.frame.Passes) >= maxPasses {
		e.submit()
	}
	e.pushLayer(e.acquireSurface(area), area)
	e.clear(area, 0)
}

// closeLayer ends the top layer.
func (e *frameEncoder) closeLayer() layerResult {
	l := e.top()
	hasOnePass := !l.hasPass
	e.endPass(l)
	if hasOnePass {
		s := &e.resources.surfaces.all[l.surface]
		s.pass, s.submission = len(e.frame.Passes), e.submissionCount
	}
	e.layers = e.layers[:len(e.layers)-1]
	return surfaceResult(l.surface, l.area)
}

// endPass moves the waiting draws of l to passes.
func (e *frameEncoder) endPass(l *layer) {
	f := &e.frame
	f.Passes, e.offscreenDraws = l.edges.flush(f.Passes, e.offscreenDraws)
	if waiting := l.draws[l.passStart:]; len(waiting) > 0 {
		pass := frame.Pass{Surface: l.surface, Items: frame.Span{First: uint32(l.passStart), Count: uint32(len(waiting))}}
		for i := range waiting {
			pass.Area = pass.Area.Union(waiting[i].Scissor)
		}
		if l.surface == frame.Target {
			l.passStart = len(l.draws)
		} else {
			pass.Items.First = uint32(len(e.offscreenDraws))
			e.offscreenDraws, l.draws = append(e.offscreenDraws, waiting...), l.draws[:0]
		}
		f.Passes, l.hasPass = append(f.Passes, pass), true
	}
	for _, s := range l.held {
		e.releaseSurface(s)
	}
	l.held = l.held[:0]
}

func (e *frameEncoder) endPasses() {
	for i := range e.layers {
		e.endPass(&e.layers[i])
	}
}

// acquireSurface returns a held surface at least as large as area. When the budget is spent it
// submits what is waiting, which frees the surfaces that were read.
func (e *frameEncoder) acquireSurface(area frame.Rect) frame.Surface {
	pool := &e.resources.surfaces
	size := pool.roundSize(area)
	bytes := surfaceBytes(size)
	id := pool.findIdle(size, 2*bytes)
	if id == 0 && (pool.stats.Bytes+bytes > pool.stats.Budget || len(e.top().held) >= maxHeld) {
		e.endPasses()
		id = pool.findIdle(size, math.MaxInt64)
		if id == 0 && pool.stats.Bytes+bytes > pool.stats.Budget {
			e.submit()
			pool.shrink(pool.stats.Budget - bytes)
		}
	}
	id = pool.take(id, size, e.resources.frameNumber)
	// After an error nothing more is executed, so the pixels never exist.
	limit := max(minOpenBytes, openTargets*4*e.layers[0].area.Area(), pool.stats.Budget)
	switch {
	case e.err != nil:
	case max(area.Dx(), area.Dy()) > pool.maxSide:
		e.err = fmt.Errorf("%w: a filter needs one of %d×%d pixels; the limit is %d on a side",
			ErrLayerLimit, area.Dx(), area.Dy(), pool.maxSide)
	case pool.stats.Bytes > limit:
		e.err = fmt.Errorf("%w: %d nested layers need more than %d MiB at once", ErrLayerLimit, len(e.layers), limit>>20)
	}
	e.metrics.LayersDrawn++
	return id
}

// holdUntilPassEnds keeps s from being reused until the top layer's draws are in a pass.
func (e *frameEncoder) holdUntilPassEnds(s frame.Surface) {
	l := e.top()
	if n := len(l.held); s != frame.Target && (n == 0 || l.held[n-1] != s) {
		e.resources.surfaces.hold(s)
		l.held = append(l.held, s)
	}
}

func (e *frameEncoder) releaseResult(r *layerResult) { e.releaseSurface(r.Image.Surface) }

// releaseSurface undoes a hold on id. A layer that nothing needs any more, and that was drawn and read
// within one submission, is marked as transient.
func (e *frameEncoder) releaseSurface(id frame.Surface) {
	if id == frame.Target {
		return
	}
	s := &e.resources.surfaces.all[id]
	s.holdCount--
	if s.holdCount == 0 && s.pass != 0 {
		if !s.isCached() && s.submission == e.submissionCount {
			e.frame.Passes[s.pass-1].Transient = true
		}
		s.pass = 0
	}
}
