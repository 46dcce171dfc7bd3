package render

import (
	"unsafe"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/cache"
	"github.com/lamina-gfx/lamina/internal/cache/atlas"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/metrics"
)

// A pictureCache holds compiled pictures, each named by the handle of the node or group that draws
// it. Released ones keep their arrays, if those are small, so that compiling seldom allocates.
type pictureCache struct {
	pool  cache.Pool[compiledPicture]
	arena arena
	// shared holds the handles of colour glyphs. Those that differ by whole pixels share a picture.
	shared map[sharedKey]cache.Handle
	phases phaseAllocator
	// spareBytes counts the arrays that released pictures keep.
	spareBytes  int64
	frameNumber uint64
	evictor     cache.Evictor[cache.Handle]
	usage       cache.PeakTracker
	stats       metrics.Cache
}

type sharedKey struct {
	list  *display.List
	local geom.Affine
}

func (c *pictureCache) init(instances *frame.Instances, budget int64) {
	c.arena.Instances, c.stats.Budget, c.shared = instances, budget, map[sharedKey]cache.Handle{}
}

// lookup returns the picture for list under t, faded by opacity, and sets handle to name it. With a
// reason, it is empty and must be compiled. Otherwise it holds visible, and its pages are protected.
func (c *pictureCache) lookup(handle *cache.Handle, list *display.List, t *display.DeviceTransform, opacity uint8,
	visible geom.Rect,
) (*compiledPicture, compileReason) {
	p, reason := c.pool.Get(*handle), reasonNone
	switch {
	case p == nil && *handle == cache.Handle{}:
		reason = reasonNew
	case p == nil:
		reason = reasonEvicted
	case p.list != list || p.opacity != opacity || p.rounding.Snap != t.Snap || p.rounding.Animating != t.Animating:
		reason = reasonPicture
	case !p.hasScale(&t.Local):
		reason = reasonTransform
	case p.local.E != t.Local.E || p.local.F != t.Local.F || t.Snap && p.rounding != t.Rounding:
		p, reason = c.changePhase(handle, p, t)
	}
	switch {
	case reason != reasonNone:
	case p.incomplete:
		reason = reasonPicture
	case !p.whole && !visible.In(p.rare.window.Geom().Add(p.rare.anchor)):
		reason = reasonView
	case !atlas.PinPages(p.pages):
		reason = reasonAtlas
	default:
		c.stats.Hits++
		return p, reasonNone
	}

	c.stats.Misses++
	if p != nil && p.phases != nil && (reason == reasonPicture || reason == reasonTransform) {
		c.release(handle)
		p = nil
	}
	if p == nil {
		*handle, p = c.add()
	} else {
		c.clear(p)
	}
	p.list, p.local, p.rounding, p.opacity = list, t.Local, t.Rounding, opacity
	return p, reason
}

// add returns an empty picture.
func (c *pictureCache) add() (cache.Handle, *compiledPicture) {
	handle, p := c.pool.Add()
	if p.items == nil {
		p.items, p.pages, p.pathEntries = p.itemStore[:0], p.pageStore[:0], p.entryStore[:0]
	}
	c.spareBytes -= p.bytes
	p.bytes = 0
	c.stats.Entries++
	return handle, p
}

// share lists the picture that handle names, if any, under key.
func (c *pictureCache) share(key sharedKey, handle cache.Handle) {
	if p := c.pool.Get(handle); p != nil && !p.shared {
		p.shared, c.shared[key] = true, handle
	}
}

// weigh counts p, which has just been compiled, against the budget.
func (c *pictureCache) weigh(p *compiledPicture) {
	p.bytes = int64(unsafe.Sizeof(*p)) + p.arrayBytes()
	for i := range p.items {
		if item := &p.items[i]; item.nested == 0 {
			p.bytes += blockBytes(item.instances)
		}
	}
	if p.phases != nil {
		p.bytes += int64(unsafe.Sizeof(*p.phases))
	}
	c.stats.Bytes += p.bytes
}

// clear frees what p holds, and keeps its arrays.
func (c *pictureCache) clear(p *compiledPicture) {
	for i := range p.items {
		if item := &p.items[i]; item.nested == 0 {
			c.arena.release(item.instances, p.lastUsedFrame == c.frameNumber)
		}
	}
	p.items, p.pages, p.pathEntries, p.incomplete = p.items[:0], p.pages[:0], p.pathEntries[:0], false
	if rare := p.rare; rare != nil {
		for i := range rare.nested {
			nested := &rare.nested[i]
			c.release(&nested.content)
			c.release(&nested.effectHandles.Clip)
			c.release(&nested.effectHandles.Mask)
			c.release(&nested.effectHandles.Backdrop)
		}
		clear(rare.paints)
		clear(rare.nested)
		rare.paints, rare.intervals, rare.nested = rare.paints[:0], rare.intervals[:0], rare.nested[:0]
		rare.fallbackGlyphCount, rare.brokenGlyphCount = 0, 0
	}
	c.stats.Bytes -= p.bytes
	p.bytes = 0
}

// release frees the picture that handle names, if any, at all its phases, and zeroes handle.
func (c *pictureCache) release(handle *cache.Handle) {
	if p := c.pool.Get(*handle); p != nil && p.phases != nil {
		table := p.phases
		for _, phase := range table {
			c.remove(phase)
		}
		c.phases.recycle(table)
	} else {
		c.remove(*handle)
	}
	*handle = cache.Handle{}
}

// maxSpareBytes bounds the arrays that one released picture keeps: those of about a hundred items.
const maxSpareBytes = 4 << 10

// remove frees the picture that handle names, if any.
func (c *pictureCache) remove(handle cache.Handle) {
	p := c.pool.Get(handle)
	if p == nil {
		return
	}
	if p.shared {
		delete(c.shared, sharedKey{p.list, p.local})
	}
	c.clear(p)
	p.list, p.phases, p.shared, p.phaseChangeCount, p.lastUsedFrame = nil, nil, false, 0, 0
	if bytes := p.arrayBytes(); bytes <= maxSpareBytes && c.spareBytes+bytes <= c.stats.Budget/16 {
		p.bytes = bytes
		c.spareBytes += bytes
	} else {
		p.items, p.pages, p.pathEntries, p.rare = nil, nil, nil, nil
	}
	c.pool.Remove(handle)
	c.stats.Entries--
}

// trim evicts pictures after the last submission of a frame. Free blocks of the arena do not merge
// and the pool does not shrink, so if either has become much too large, the cache starts again.
func (c *pictureCache) trim() {
	oversized := c.usage.ShouldShrink(c.pool.Len(), c.frameNumber)
	if oversized || int64(c.arena.Len())*frame.InstanceBytes > 2*c.stats.Budget {
		c.stats.Evictions += c.stats.Entries
		c.stats.Entries, c.stats.Bytes, c.spareBytes = 0, 0, 0
		c.phases, c.evictor, c.shared = phaseAllocator{}, cache.Evictor[cache.Handle]{}, map[sharedKey]cache.Handle{}
		c.pool.Reset()
		c.arena.reset()
	}
	if c.evictor.IsDue(&c.stats, c.frameNumber) {
		for handle, p := range c.pool.All() {
			c.evictor.Consider(handle, p.lastUsedFrame)
		}
		for handle := range c.evictor.Victims() {
			before := c.stats.Entries
			c.remove(handle)
			c.stats.Evictions += before - c.stats.Entries
		}
	}
	c.arena.submitted()
}
