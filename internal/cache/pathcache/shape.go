package pathcache

import (
	"image"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/coverage"
	"github.com/lamina-gfx/lamina/paint"
)

// A Shape is a filled or stroked path on a device.
type Shape struct {
	Path geom.Path
	// Rule is used if Stroke is nil.
	Rule   geom.FillRule
	Stroke *paint.Stroke
	// Transform maps the path to pixels.
	Transform geom.Affine
	// Transient says that the shape is unlikely to be drawn at this scale again, so that neither its
	// outline nor its strips are cached.
	Transient bool
	// Aliased makes the shape wholly cover the pixels whose centres it contains, and no
	// others. Its position is then not rounded to a phase.
	Aliased bool
}

// AddShape passes the coverage of shape within view to sink, in batches that carry id. The view is clipped to
// [MaxView] pixels on a side. It may queue the shape, whose stroke must then not change until [Cache.Drain].
// All calls up to then must have the same sink.
func (c *Cache) AddShape(id int, shape *Shape, view image.Rectangle, sink Sink) {
	clip := geom.XYWH(float64(view.Min.X), float64(view.Min.Y),
		float64(min(view.Dx(), MaxView)), float64(min(view.Dy(), MaxView)))
	r := request{shapeID: id}
	r.setShape(shape)
	// While requests are queued, even a hit must wait for its turn.
	canDeliver := !c.HasPending()
	if canDeliver {
		slot, origin := c.entries.findUnclipped(&r, &clip)
		if slot != 0 {
			c.deliverHit(id, slot, origin, sink)
			return
		}
	}
	isVisible := r.setWindow(clip)
	if !isVisible {
		return
	}
	slot := c.entries.find(&r)
	if slot != 0 && canDeliver {
		c.deliverHit(id, slot, r.deviceOrigin, sink)
		return
	}
	if slot == 0 && !c.queue.hasMiss(r.hash) {
		c.prepareMiss(&r)
		if bounds := c.deferrableBounds(&r); canDeliver && !bounds.Empty() && coverage.FitsMask(bounds) {
			c.deferMask(&r, bounds, sink)
			return
		}
		c.queue.recordMiss(&r)
	}
	c.enqueue(&r, sink)
}

// deliverHit passes the spans of the entry in slot to sink, for the shape with id whose outline starts at origin.
func (c *Cache) deliverHit(id int, slot uint32, origin image.Point, sink Sink) {
	e := c.entries.at(slot)
	c.atlas.Stats.Hits++
	sink.AddCoverage(Batch{id, origin.Add(e.offset), e.spans, slot})
}

// prepareMiss marks r for rasterising: it decides on admission and the back end, and finds the compiled outline.
func (c *Cache) prepareMiss(r *request) {
	c.workersUsedFrame = c.frame
	isVolatile := r.isLarge() && c.largePaths.ShouldBypassCache(r.shapeHash)
	r.needsRasterizing = true
	r.bypassesCache = isVolatile || c.smallShapes.ShouldBypassCache(r.hash)
	r.prefersGPU = c.stencilMode == StencilAll || c.stencilMode == StencilVolatile && isVolatile
	r.usesCompiled = !isVolatile && !r.key.isAliased && (!r.bypassesCache || !r.key.isSimpleFill())
	if r.usesCompiled {
		r.compiled = c.findCompiled(r.shapeHash, &r.key.shapeKey, false)
	}
}

// commitShape delivers the queued request r to sink, and stores its outline and coverage if they are admitted.
func (c *Cache) commitShape(r *request, sink Sink) {
	if !r.needsRasterizing {
		// The entry that r was to share may have been refused or evicted.
		slot := c.entries.find(r)
		if slot != 0 {
			c.deliverHit(r.shapeID, slot, r.deviceOrigin, sink)
			return
		}
		c.prepareMiss(r)
		r.rasterize(c.useWorker())
	}
	if r.isNewlyCompiled {
		c.compiled.Put(r.shapeHash, r.compiled, r.compiled.bytes())
	}
	var e *entry
	if !r.bypassesCache && (!r.isTransient || coverage.FitsMask(r.result.Window)) {
		e = &entry{hash: r.hash, key: r.key, offset: r.result.Origin()}
		if r.isUnclipped {
			e.bounds = r.key.window.Geom().Add(r.outlineOrigin)
		}
	}
	origin := r.deviceOrigin.Add(r.result.Origin())
	c.entries.store(&r.result, e, r.key.retainedBytes(), func(spans []Span, slot uint32) {
		sink.AddCoverage(Batch{r.shapeID, origin, spans, slot})
	})
}
