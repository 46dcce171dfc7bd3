package glyphcache

import (
	"slices"
	"sync/atomic"

	"github.com/lamina-gfx/lamina/internal/coverage/raster"
	"github.com/lamina-gfx/lamina/textlayout"
)

// maxBatchBytes limits the texels of one batch. The remaining glyphs are rasterised when they are drawn.
const maxBatchBytes = 1 << 20

// A Batch is masks that are rasterised in advance on another goroutine. It passes from
// [Strike.Request] to [Batch.Rasterize] to [Cache.AddBatch], one at a time.
type Batch struct {
	requests []strikeRequests
	masks    []batchMask
	isDone   atomic.Bool
}

// strikeRequests lists glyph keys of one strike. Rasterize removes the duplicates, off the caller's goroutine.
type strikeRequests struct {
	strikeKey strikeKey
	face      *textlayout.Face
	glyphKeys []uint32
}

type batchMask struct {
	strikeKey strikeKey
	glyphKey  uint32
	bitmap    bitmap
}

// Request adds glyph id, at phaseX and phaseY, to batch, unless it is cached, and returns batch. If batch is nil
// it allocates one when the first glyph is missing.
func (s Strike) Request(batch *Batch, id textlayout.GlyphID, phaseX, phaseY int) *Batch {
	if s.HasGlyph(id, phaseX, phaseY) {
		return batch
	}
	if batch == nil {
		batch = new(Batch)
	}
	i := len(batch.requests) - 1
	for i >= 0 && batch.requests[i].strikeKey != s.strike.key {
		i--
	}
	if i < 0 {
		i = len(batch.requests)
		batch.requests = append(batch.requests, strikeRequests{s.strike.key, s.face, make([]uint32, 0, 256)})
	}
	batch.requests[i].glyphKeys = append(batch.requests[i].glyphKeys, packGlyphKey(id, phaseX, phaseY))
	return batch
}

// Rasterize computes the masks. It does not access the cache.
func (b *Batch) Rasterize() {
	var r rasterizer
	var outline *raster.Outline
	texelCount := 0
	for _, requests := range b.requests {
		slices.Sort(requests.glyphKeys)
		keys := slices.Compact(requests.glyphKeys)
		for i := 0; i < len(keys) && texelCount < maxBatchBytes; i++ {
			// The phases of a glyph are adjacent, and share its outline.
			if i == 0 || keys[i]>>4 != keys[i-1]>>4 {
				outline = r.flatten(requests.strikeKey, requests.face.Outline(textlayout.GlyphID(keys[i]>>4)), nil)
			}
			mask, ok := r.rasterize(outline, keys[i])
			if ok {
				b.masks = append(b.masks, batchMask{requests.strikeKey, keys[i], mask})
				texelCount += len(mask.texels)
			}
		}
	}
	b.requests = nil
	b.isDone.Store(true)
}

// Done reports whether Rasterize has finished. Any goroutine may call it.
func (b *Batch) Done() bool { return b.isDone.Load() }

// AddBatch copies the masks of batch, which must be done, into the atlas, until that might evict a pinned page.
func (c *Cache) AddBatch(batch *Batch) {
	const pressureCheckInterval = 16 // each check visits every page
	for i := range batch.masks {
		if i%pressureCheckInterval == 0 && c.masks.IsUnderPressure() {
			return
		}
		mask := &batch.masks[i]
		s := Strike{strike: c.selectStrike(mask.strikeKey)}
		if s.strike.masks.Find(mask.glyphKey) == nil {
			s.insertMask(mask.glyphKey, &mask.bitmap)
		}
	}
}
