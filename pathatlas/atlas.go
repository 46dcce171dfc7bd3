package pathatlas

import (
	"image"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/cache/pathcache"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/metrics"
)

// Defaults and limits.
const (
	// DefaultBudget, 24 MiB, is used if [Options.Budget] is 0.
	DefaultBudget = pathcache.DefaultBudget
	// DefaultCompiledBudget, 8 MiB, is used if [Options.CompiledBudget] is 0.
	DefaultCompiledBudget = pathcache.DefaultCompiledBudget
	// MaxCompiled, 4,096, is the most compiled paths kept, whatever their size.
	MaxCompiled = pathcache.MaxCompiled
	// MaxView, 32,767, is the largest side of a view, in pixels.
	MaxView = pathcache.MaxView
	// Phases, 128, is the number of subpixel positions of a shape along each axis.
	Phases = pathcache.Phases
)

// Options configure an Atlas. The zero value is the default.
type Options struct {
	// Budget limits the bytes of the pages and their entries. It is clamped to between 96 KiB and 48 MiB.
	Budget int64
	// CompiledBudget limits the bytes of compiled fill and hit-test data together.
	CompiledBudget int64
	// Flush is called when one frame needs more than the atlas holds. It must
	// finish with every span delivered so far, whose texels may then change. It
	// can be nil if spans are drawn as they are delivered.
	Flush func()
}

// An Atlas computes and caches coverage. It belongs to one goroutine.
type Atlas struct {
	cache   *pathcache.Cache
	adapter sinkAdapter
}

// New returns an empty atlas configured by options. Pages are allocated as they are needed.
func New(options Options) *Atlas {
	return &Atlas{cache: pathcache.New(pathcache.Options{
		Budget: options.Budget, CompiledBudget: options.CompiledBudget, Flush: options.Flush,
	})}
}

// NextFrame lets the pages used so far be reused, oldest first. What has not been
// used for 600 frames is freed.
func (a *Atlas) NextFrame() { a.cache.NextFrame() }

// Cover passes the coverage of shapes within view to sink, in order. The view is
// clipped to [MaxView] pixels on a side. A shape that is not finite covers nothing.
func (a *Atlas) Cover(shapes []Shape, view image.Rectangle, sink Sink) {
	for i := range shapes {
		a.Add(i, &shapes[i], view, sink)
	}
	a.Drain(sink)
}

// Add is Cover for one shape, whose batches carry id. It may queue the shape, whose stroke
// must then not change until [Atlas.Drain]. All calls up to then must have the same sink.
func (a *Atlas) Add(id int, shape *Shape, view image.Rectangle, sink Sink) {
	a.cache.AddShape(id, new(shape.toInternal()), view, a.adapt(sink))
}

// CoverRing passes the coverage of ring within view to sink. It reports false, and
// passes nothing, if the curved parts are so large that ring is better drawn as a
// path. The view must lie within the range of a span's coordinates.
func (a *Atlas) CoverRing(ring Ring, view image.Rectangle, sink Sink) bool {
	ok := a.AddRing(0, &ring, view, sink)
	a.Drain(sink)
	return ok
}

// AddRing is CoverRing for a ring whose batches carry id. It may queue the ring as [Atlas.Add]
// does a shape, and keeps its order among shapes.
func (a *Atlas) AddRing(id int, ring *Ring, view image.Rectangle, sink Sink) bool {
	return a.cache.AddRing(id, (*pathcache.Ring)(ring), view, a.adapt(sink))
}

// Waiting reports whether any shape or ring is queued.
func (a *Atlas) Waiting() bool { return a.cache.HasPending() }

// Drain passes the coverage of all queued shapes and rings to sink, in order.
func (a *Atlas) Drain(sink Sink) { a.cache.Drain(a.adapt(sink)) }

// Contains reports whether point, in device pixels, is inside shape, to within a twentieth of a pixel.
func (a *Atlas) Contains(shape Shape, point geom.Point) bool {
	return a.cache.Contains(shape.toInternal(), point)
}

// Mask returns the coverage of span as an image with the span's bounds, for
// image/draw. It is valid until the next frame or flush.
func (a *Atlas) Mask(span Span) *image.Alpha {
	return a.cache.Mask(frame.Instance{X0: span.X0, Y0: span.Y0, X1: span.X1, Y1: span.Y1, Source: span.source})
}

// Pages returns copies of the pages.
func (a *Atlas) Pages() []image.Image { return a.cache.Pages() }

// Stats describes the pages and their entries.
func (a *Atlas) Stats() metrics.Cache { return a.cache.Stats() }

// CompiledStats describes the compiled fill and hit-test data.
func (a *Atlas) CompiledStats() metrics.Cache { return a.cache.CompiledStats() }

// adapt returns the atlas's adapter, set to forward to sink.
func (a *Atlas) adapt(sink Sink) *sinkAdapter {
	a.adapter.sink = sink
	return &a.adapter
}
