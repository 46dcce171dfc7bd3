// Package pathcache caches the coverage of paths and boxes in an atlas. The package pathatlas is its public
// form, and describes its behaviour.
//
// [Cache.AddShape] turns a shape into a request (request.go) and looks its key (key.go) up in the entry table
// (entry.go). Misses are queued (queue.go), rasterised on all threads by the package coverage, copied to the
// atlas and delivered in order. Boxes and small ellipses (ring.go) share the table and the queue.
package pathcache

import (
	"cmp"
	"image"
	"math"

	"github.com/lamina-gfx/lamina/internal/base/work"
	"github.com/lamina-gfx/lamina/internal/cache"
	"github.com/lamina-gfx/lamina/internal/cache/atlas"
	"github.com/lamina-gfx/lamina/internal/cache/lru"
	"github.com/lamina-gfx/lamina/internal/coverage"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/metrics"
)

// Defaults and limits.
const (
	DefaultBudget         = 24 << 20
	DefaultCompiledBudget = 8 << 20
	// MaxCompiled is the most compiled paths kept, whatever their size.
	MaxCompiled = 4096
	// MaxView is the largest side of a view, so that the coordinates of spans fit 16 bits.
	MaxView = math.MaxInt16
	// Phases is the number of subpixel positions of a shape along each axis.
	Phases = coverage.Phases
)

// exemptSmallMisses is how many small shapes a frame may add without the admission test. A few hundred icons
// or sprites that move do hit later: testing them all costs 6 to 12 %. Testing none costs 70 % for 10,000.
const exemptSmallMisses = 256

// Options configure a Cache. The zero value is the default.
type Options struct {
	// Budget limits the bytes of the pages and their entries, and CompiledBudget those of compiled paths.
	Budget, CompiledBudget int64
	// Flush, if not nil, is called when one frame needs more than the atlas holds. It must finish with
	// every span delivered so far, whose texels may then change.
	Flush func()
	// Shared, if not nil, supplies the page table and the threads. The caller must then call
	// [Cache.FinishPendingMasks] before it draws.
	Shared *atlas.Shared
}

// A StencilMode selects the paths whose coverage the GPU computes.
type StencilMode uint8

// The stencil modes.
const (
	StencilNone StencilMode = iota
	// StencilVolatile selects the large paths that change every frame.
	StencilVolatile
	StencilAll
)

// A Span is a rectangle of coverage.
type Span = frame.Instance

// A Batch is some or all of the coverage of one shape.
type Batch struct {
	// ShapeID is the id that the shape was added with.
	ShapeID int
	// Origin is added to the coordinates of the spans.
	Origin image.Point
	// Spans may reach outside the view. The slice is valid during the call only.
	Spans []Span
	// EntryID is a small number that identifies the entry until it is evicted, or 0 if the coverage is not cached.
	EntryID uint32
}

// A Sink receives coverage.
type Sink interface{ AddCoverage(Batch) }

// A Cache computes and caches coverage. It belongs to one goroutine.
type Cache struct {
	atlas        *atlas.Atlas
	entries      entryTable
	compiled     *lru.Cache[uint64, *compiledPath]
	queue        requestQueue
	pendingMasks pendingMasks
	pool         *work.Pool
	stencilMode  StencilMode
	// Each kind of shape has its own filter, so that one kind that changes does not keep another out.
	// largePaths tests a shape whatever its phase, and saves up to a quarter of the time of a live chart.
	largePaths, smallShapes, ellipses cache.AdmissionFilter
	// stretchedSpans and maskSpan hold the spans of the batch being delivered, for a nine-patch and a single mask.
	stretchedSpans []Span
	maskSpan       [1]Span
	// compiledUsedFrame and workersUsedFrame are the last frames that used compiled and queue.workers.
	frame, compiledUsedFrame, workersUsedFrame uint64
}

// New returns an empty cache configured by options. Pages are allocated as they are needed.
func New(options Options) *Cache {
	shared := options.Shared
	if shared == nil {
		shared = &atlas.Shared{Pool: work.NewPool(1)}
	}
	pages := atlas.New(&shared.Masks, cmp.Or(options.Budget, DefaultBudget), 1, options.Flush)
	return &Cache{
		atlas:        pages,
		entries:      entryTable{atlas: pages, chunks: []*[chunkSize]entry{{}}, slotCount: 1},
		compiled:     lru.New[uint64, *compiledPath](cmp.Or(options.CompiledBudget, DefaultCompiledBudget), MaxCompiled),
		queue:        requestQueue{workers: make([]coverage.Worker, shared.Pool.Threads())},
		pendingMasks: pendingMasks{workers: make([]coverage.Worker, shared.Pool.Threads())},
		pool:         shared.Pool,
		smallShapes:  cache.AdmissionFilter{ExemptMisses: exemptSmallMisses},
	}
}

// NextFrame unpins the pages used so far, and frees what is idle.
func (c *Cache) NextFrame() {
	c.FinishPendingMasks() // the last frame may have failed
	c.atlas.NextFrame()
	c.largePaths.NextFrame()
	c.smallShapes.NextFrame()
	c.ellipses.NextFrame()
	c.frame++
	if cache.IsSweepDue(c.frame) && cache.IsIdle(c.compiledUsedFrame, c.frame) {
		c.compiled.Clear()
	}
	if cache.IsSweepDue(c.frame) && cache.IsIdle(c.workersUsedFrame, c.frame) {
		clear(c.queue.workers)
		clear(c.pendingMasks.workers)
	}
}

// useWorker returns the worker of the calling goroutine, and records that the workers are not idle.
func (c *Cache) useWorker() *coverage.Worker {
	c.workersUsedFrame = c.frame
	return &c.queue.workers[0]
}

// SetStencilMode sets the mode for a new executor, and evicts the coverage that the previous one computed.
// Call it between frames.
func (c *Cache) SetStencilMode(mode StencilMode) {
	c.stencilMode = mode
	c.atlas.DropStencils()
}

// Mask returns the coverage of span as an image with the span's bounds. It is valid until the next frame or flush.
func (c *Cache) Mask(span Span) *image.Alpha { return c.atlas.Table.Alpha(span) }

// Pages returns copies of the pages.
func (c *Cache) Pages() []image.Image { return c.atlas.Images() }

// Stats describes the pages and their entries.
func (c *Cache) Stats() metrics.Cache { return c.atlas.Stats }

// CompiledStats describes the compiled fill and hit-test data.
func (c *Cache) CompiledStats() metrics.Cache { return c.compiled.Stats() }
