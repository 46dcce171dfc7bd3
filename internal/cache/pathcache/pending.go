package pathcache

import (
	"image"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/cache/atlas"
	"github.com/lamina-gfx/lamina/internal/coverage"
	"github.com/lamina-gfx/lamina/internal/coverage/raster"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// The queue parallelises the shapes of one picture, but a scene of many small paths often has one in each picture.
// The size of a small fill's mask is known in advance, so its region is allocated and delivered at once, and
// other threads write its texels while the caller continues.

// masksPerJob masks take about as long to request as a worker thread spins before it parks.
const masksPerJob = 64

// pendingMasks holds the masks whose texels are not yet on their pages.
type pendingMasks struct {
	// collecting is appended to while the pool rasterises running.
	collecting []pendingMask
	// The padding keeps what other threads read off the cache lines that the caller writes.
	_       [64]byte
	running []pendingMask
	workers []coverage.Worker
	_       [64]byte
}

type pendingMask struct {
	// key.window is the bounds of the mask.
	key           entryKey
	outlineOrigin geom.Point
	// texels is the mask's region of a page.
	texels []byte
}

// Do implements work.Job.
func (p *pendingMasks) Do(thread, index int) {
	mask, worker := &p.running[index], &p.workers[thread]
	key := &mask.key
	outline := worker.Flatten(&key.Geometry, mask.outlineOrigin, coverage.FlatteningView(key.window))
	input := coverage.Input{Edges: outline, Phase: key.phase, Rule: key.rule, Window: key.window}
	worker.RasterizeInto(mask.texels, frame.PageSize, input)
}

// deferrableBounds returns the pixels that r may cover if its texels can be written later, or an empty rectangle.
func (c *Cache) deferrableBounds(r *request) frame.Rect {
	key := &r.key
	// Empty bounds cannot be transformed, yet a flat path that is rotated gains some area by rounding.
	if c.pool.Threads() == 1 || !r.bypassesCache || !r.isUnclipped || r.prefersGPU || key.isAliased ||
		!key.isSimpleFill() || key.Path.Bounds().Empty() {
		return frame.Rect{}
	}
	bounds := key.Linear.ApplyRect(key.Path.Bounds()).Outset(raster.Tolerance)
	return frame.Outer(bounds.Add(key.phaseOffset().Sub(r.outlineOrigin))).Intersect(key.window)
}

// deferMask allocates a mask with bounds for r and delivers it to sink. Its texels are written later.
func (c *Cache) deferMask(r *request, bounds frame.Rect, sink Sink) {
	source, texels := c.atlas.AllocateRegion(atlas.Transient, int(bounds.Dx()), int(bounds.Dy()))
	r.key.window = bounds
	c.pendingMasks.collecting = append(c.pendingMasks.collecting, pendingMask{r.key, r.outlineOrigin, texels})
	if len(c.pendingMasks.collecting) == masksPerJob {
		c.startMaskJob()
	}
	c.atlas.Stats.Misses++
	c.maskSpan[0] = Span{X1: int16(bounds.Dx()), Y1: int16(bounds.Dy()), Source: source}
	origin := r.deviceOrigin.Add(image.Pt(int(bounds.X0), int(bounds.Y0)))
	sink.AddCoverage(Batch{ShapeID: r.shapeID, Origin: origin, Spans: c.maskSpan[:]})
}

// startMaskJob waits for the running masks, and then starts the pool on those collected since.
func (c *Cache) startMaskJob() {
	p := &c.pendingMasks
	c.pool.Join()
	clear(p.running)
	p.collecting, p.running = p.running[:0], p.collecting
	c.pool.Begin(len(p.running), p)
}

// FinishPendingMasks waits for the texels that other threads are writing. Call it before drawing from the pages.
func (c *Cache) FinishPendingMasks() {
	for len(c.pendingMasks.collecting)+len(c.pendingMasks.running) > 0 {
		c.startMaskJob()
	}
}
