package pathcache

import (
	"image"

	"github.com/lamina-gfx/lamina/internal/cache/atlas"
	"github.com/lamina-gfx/lamina/internal/coverage"
	"github.com/lamina-gfx/lamina/internal/coverage/raster"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// A Ring is the part of one axis-aligned box outside another: a rounded rectangle, a border or a shadow.
type Ring = coverage.Ring

const (
	// ninePatchBytes is the size of the key of a nine-patch.
	ninePatchBytes = 256
	// ellipseBytes is the size charged for the entry of a small ellipse.
	ellipseBytes = entryBytes + blockBytes + frame.InstanceBytes
	// A small ellipse is rasterised about as quickly as it is looked up in a large table. So after maxEllipseMisses
	// misses a frame makes no more lookups, which saves a sixth of the time of a scatter plot that moves.
	maxEllipseMisses = 256
)

// A ringRequest is a queued ring and the view that it is clipped to.
type ringRequest struct {
	ring Ring
	view image.Rectangle
}

// AddRing passes the coverage of ring within view to sink, in batches that carry id and in order with the shapes of
// [Cache.AddShape]. It reports false, and passes nothing, if the curved parts are so large that ring is better
// drawn as a path. The view must lie within the range of a span's coordinates.
func (c *Cache) AddRing(id int, ring *Ring, view image.Rectangle, sink Sink) bool {
	if !c.HasPending() {
		return c.commitRing(id, ring, view, sink)
	}
	var patch coverage.StretchedPatch
	isAccepted := patch.SetRing(ring)
	if isAccepted {
		c.queue.rings = append(c.queue.rings, ringRequest{*ring, view})
		c.enqueue(&request{shapeID: id, ringNumber: len(c.queue.rings)}, sink)
	}
	return isAccepted
}

// commitRing is AddRing without the queue.
func (c *Cache) commitRing(id int, ring *Ring, view image.Rectangle, sink Sink) bool {
	ellipse, origin, isEllipse := ring.AsSmallEllipse()
	if isEllipse {
		if ellipse.Bounds().Add(origin).Overlaps(view) {
			c.commitEllipse(id, ellipse, origin, sink)
		}
		return true
	}
	var patch coverage.StretchedPatch
	isAccepted := patch.SetRing(ring)
	if isAccepted && !patch.IsEmpty() {
		c.commitNinePatch(id, &patch, frame.FromImage(view), sink)
	}
	return isAccepted
}

// commitNinePatch looks patch up or rasterises it, and delivers its spans within view to sink under id.
func (c *Cache) commitNinePatch(id int, patch *coverage.StretchedPatch, view frame.Rect, sink Sink) {
	deliver := func(spans []Span, slot uint32) {
		c.stretchedSpans = patch.StretchSpans(c.stretchedSpans, spans, &view)
		sink.AddCoverage(Batch{ShapeID: id, Spans: c.stretchedSpans, EntryID: slot})
	}
	hash := hashNinePatch(&patch.NinePatch)
	slot := c.entries.findNinePatch(hash, &patch.NinePatch)
	if slot != 0 {
		c.atlas.Stats.Hits++
		deliver(c.entries.at(slot).spans, slot)
		return
	}
	result := c.useWorker().RasterizeNinePatch(&patch.NinePatch)
	var e *entry
	bypassesCache := c.smallShapes.ShouldBypassCache(hash)
	if !bypassesCache {
		e = &entry{hash: hash, ninePatch: new(patch.NinePatch)}
	}
	c.entries.store(&result, e, ninePatchBytes, deliver)
}

// commitEllipse looks ellipse up or rasterises it, and delivers its span at origin to sink under id.
func (c *Cache) commitEllipse(id int, ellipse coverage.SmallEllipse, origin image.Point, sink Sink) {
	var hash uint64
	lifetime := atlas.Transient
	if c.ellipses.MissCount() < maxEllipseMisses {
		hash = hashEllipse(ellipse)
		slot := c.entries.findEllipse(hash, ellipse)
		if slot != 0 {
			c.deliverHit(id, slot, origin, sink)
			return
		}
		bypassesCache := c.ellipses.ShouldBypassCache(hash)
		if !bypassesCache {
			lifetime = atlas.Persistent
			c.atlas.Reserve(ellipseBytes)
		}
	}
	c.atlas.Stats.Misses++
	texels, width, height := c.useWorker().RasterizeEllipse(ellipse)
	source := c.atlas.InsertTexels(lifetime, texels, raster.EllipseStride, width, height)
	c.maskSpan[0] = Span{X1: int16(width), Y1: int16(height), Source: source}
	var slot uint32
	if lifetime == atlas.Persistent {
		pages := []atlas.Ref{c.atlas.Table.Ref(source)}
		slot = c.entries.insertEntry(&entry{hash: hash, ellipse: ellipse}, c.maskSpan[:], pages, ellipseBytes)
	}
	sink.AddCoverage(Batch{id, origin, c.maskSpan[:], slot})
}
