package pathcache

import (
	"image"
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/cache/atlas"
	"github.com/lamina-gfx/lamina/internal/coverage"
	"github.com/lamina-gfx/lamina/internal/coverage/raster"
	"github.com/lamina-gfx/lamina/internal/frame"
)

const (
	// entryBytes is the size charged for an entry and its cell in the index.
	entryBytes = 256
	// blockBytes is the size charged for each block of an entry: its share of the claims on pages.
	blockBytes = atlas.ClaimBytes / 4
	// The table grows by chunkSize entries: copying all of it would stall a frame for milliseconds.
	chunkSize = 16
)

// An entry is the coverage of a path, a nine-patch or an ellipse. The keys of the other two are zero.
type entry struct {
	hash      uint64
	key       entryKey
	ninePatch *coverage.NinePatch
	ellipse   coverage.SmallEllipse
	// bounds is that of the shape if the entry is unclipped, and otherwise empty.
	bounds geom.Rect
	// offset is the origin of the spans, relative to that of the outline.
	offset image.Point
	spans  []Span
	// pages is empty in a free slot.
	pages []atlas.Ref
}

// An entryTable indexes the contents of the atlas. Slot 0 is always free, and stands for a miss.
type entryTable struct {
	atlas     *atlas.Atlas
	chunks    []*[chunkSize]entry
	slotCount uint32
	freeSlots []uint32
	// slotsByHash has the lowest bit of each hash set, because an index takes no zero key.
	slotsByHash atlas.Index[uint64, uint32]
	// newSpans and newPages accumulate those of the entry being stored.
	newSpans []Span
	newPages []atlas.Ref
}

func (t *entryTable) at(slot uint32) *entry { return &t.chunks[slot/chunkSize][slot%chunkSize] }

// lookUp returns the slot of the entry with hash, or 0, and that slot's entry.
func (t *entryTable) lookUp(hash uint64) (slot uint32, e *entry) {
	if found := t.slotsByHash.Find(hash | 1); found != nil {
		slot = *found
	}
	return slot, t.at(slot)
}

// pinIf pins the pages of the entry in slot and returns slot, if isMatch is set and they are valid; else it returns 0.
func (t *entryTable) pinIf(isMatch bool, slot uint32) uint32 {
	isHit := isMatch && atlas.PinPages(t.at(slot).pages)
	if !isHit {
		return 0
	}
	return slot
}

// find returns the slot of the entry with the key of r, or 0. Like the other find methods, it pins the entry's pages.
func (t *entryTable) find(r *request) uint32 {
	slot, e := t.lookUp(r.hash)
	return t.pinIf(slot != 0 && e.key.rasterParameters == r.key.rasterParameters && e.key.matches(&r.key.shapeKey), slot)
}

// findUnclipped returns the slot of an unclipped entry for r that overlaps view, or 0, and the origin of its outline
// on the device. It needs no window in r, so a hit saves computing the shape's bounds: 5 % of a frame of icons.
func (t *entryTable) findUnclipped(r *request, view *geom.Rect) (uint32, image.Point) {
	slot, e := t.lookUp(r.hash)
	low, high := r.pixel.Add(e.bounds.Min), r.pixel.Add(e.bounds.Max)
	isMatch := low.X < high.X && low.X < view.Max.X && low.Y < view.Max.Y && high.X > view.Min.X && high.Y > view.Min.Y &&
		e.key.phase == r.key.phase && e.key.rule == r.key.rule && e.key.isAliased == r.key.isAliased &&
		e.key.matches(&r.key.shapeKey)
	return t.pinIf(isMatch, slot), toPixel(low)
}

// findNinePatch returns the slot of patch, which has hash, or 0.
func (t *entryTable) findNinePatch(hash uint64, patch *coverage.NinePatch) uint32 {
	slot, e := t.lookUp(hash)
	return t.pinIf(e.ninePatch != nil && *e.ninePatch == *patch, slot)
}

// findEllipse returns the slot of ellipse, which has hash, or 0.
func (t *entryTable) findEllipse(hash uint64, ellipse coverage.SmallEllipse) uint32 {
	slot, e := t.lookUp(hash)
	return t.pinIf(e.ellipse == ellipse, slot)
}

// Evict implements atlas.Owner.
func (t *entryTable) Evict(slot uint32) {
	// The slot may have been reused by an entry on other pages.
	if slices.ContainsFunc(t.at(slot).pages, func(page atlas.Ref) bool { return !page.Valid() }) {
		t.remove(slot)
	}
}

func (t *entryTable) remove(slot uint32) {
	e := t.at(slot)
	t.slotsByHash.Remove(e.hash | 1)
	clear(e.pages)
	// The arrays of a small entry are reused by the next in its slot.
	if cap(e.spans) <= 2 && cap(e.pages) <= 2 {
		*e = entry{spans: e.spans[:0], pages: e.pages[:0]}
	} else {
		*e = entry{}
	}
	t.freeSlots = append(t.freeSlots, slot)
	t.atlas.Stats.Entries--
	t.atlas.Stats.Evictions++
}

// store copies the blocks of result to the atlas, and passes the spans of each to deliver before the next can cause
// a flush. If e is not nil it becomes their entry, unless it is too large or the atlas cannot hold all the blocks
// at once; a last call of deliver then has no spans and the entry's slot. keyBytes is what the key of e retains.
func (t *entryTable) store(result *coverage.Result, e *entry, keyBytes int64, deliver func([]Span, uint32)) {
	t.atlas.Stats.Misses++
	blocks := result.Blocks()
	bytes := entryBytes + keyBytes
	for i := range blocks {
		bytes += int64(blocks[i].Spans.Count)*frame.InstanceBytes + blockBytes
	}
	lifetime := atlas.Persistent
	if e == nil {
		lifetime = atlas.Transient
	}
	isCached := e != nil && t.atlas.CanHold(bytes)
	if isCached {
		t.atlas.Reserve(bytes)
		t.newSpans, t.newPages = t.newSpans[:0], t.newPages[:0]
	}
	for i := range blocks {
		source := t.insertBlock(result, &blocks[i], lifetime)
		spans := result.Spans(&blocks[i])
		for j := range spans {
			if spans[j].Source != frame.SolidSource {
				spans[j].Source += source
			}
		}
		deliver(spans, 0)
		if isCached {
			t.newSpans = append(t.newSpans, spans...)
			t.newPages = atlas.AddRef(t.newPages, t.atlas.Table.Ref(source))
		}
	}
	isCached = isCached && atlas.PinPages(t.newPages)
	if isCached {
		deliver(nil, t.insertEntry(e, t.newSpans, t.newPages, bytes))
	}
}

// insertBlock copies block, of result, to a page of lifetime, and returns its position.
func (t *entryTable) insertBlock(result *coverage.Result, block *raster.Block, lifetime atlas.Lifetime) frame.Source {
	if result.HasTexels() {
		return t.atlas.InsertTexels(lifetime, result.Texels(block), int(block.Stride), int(block.Width), int(block.Height))
	}
	strip, edges := result.Strip(block)
	return t.atlas.InsertStrip(lifetime, strip, edges)
}

// insertEntry stores e with copies of spans and pages, and returns its slot. bytes is its size, already reserved.
func (t *entryTable) insertEntry(e *entry, spans []Span, pages []atlas.Ref, bytes int64) uint32 {
	if collidingSlot, _ := t.lookUp(e.hash); collidingSlot != 0 {
		t.remove(collidingSlot)
	}
	if len(t.freeSlots) == 0 {
		if t.slotCount%chunkSize == 0 {
			t.chunks = append(t.chunks, new([chunkSize]entry))
		}
		t.freeSlots = append(t.freeSlots, t.slotCount)
		t.slotCount++
	}
	slot := t.freeSlots[len(t.freeSlots)-1]
	t.freeSlots = t.freeSlots[:len(t.freeSlots)-1]
	stored := t.at(slot)
	e.key.shapeKey = e.key.clone()
	e.spans = append(stored.spans, spans...)
	e.pages = append(stored.pages, pages...)
	*stored = *e
	t.slotsByHash.Add(e.hash|1, slot)
	for _, page := range pages {
		t.atlas.Claim(page, t, slot, bytes)
		bytes = 0
	}
	t.atlas.Stats.Entries++
	return slot
}
