package glyphcache

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/cache/atlas"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/textlayout"
)

// The sizes charged for a glyph and a strike, including their cells in indexes.
const glyphBytes, strikeBytes = 40 + atlas.ClaimBytes, 320

// maxPenDistance is the largest distance of a cached glyph's pixels from its pen.
const maxPenDistance = 4096

// A Glyph is a mask or a colour glyph in an atlas, relative to the pixel that holds its pen. It is empty if blank.
type Glyph = frame.Instance

// A Strike is a face under one transform. Use it only until the next call of [Cache.Strike] or [Cache.AddBatch].
type Strike struct {
	strike   *strike
	face     *textlayout.Face
	lifetime atlas.Lifetime
}

// A strikeKey holds its transform as the bits of float32 values, which hash fastest.
type strikeKey struct {
	faceID     uint64
	a, b, c, d uint32
}

func (k strikeKey) transform() geom.Affine {
	fromBits := func(bits uint32) float64 { return float64(math.Float32frombits(bits)) }
	return geom.Affine{A: fromBits(k.a), B: fromBits(k.b), C: fromBits(k.c), D: fromBits(k.d)}
}

// A strike indexes the cached glyphs of one strikeKey.
type strike struct {
	cache *Cache
	key   strikeKey
	// id is not 0, and no other strike of the cache has had it.
	id     uint64
	masks  atlas.Index[uint32, Glyph]
	colors atlas.Index[uint64, Glyph]
	// freeListBytes is not 0 while the strike is in the free list.
	freeListBytes int
}

func (s *strike) isEmpty() bool { return s.masks.Len()+s.colors.Len() == 0 }

// Evict implements atlas.Owner for masks.
func (s *strike) Evict(key uint32) {
	s.masks.Remove(key)
	s.cache.recordEviction(s, s.cache.masks)
}

// packGlyphKey packs id and the low two bits of phaseY and phaseX into 21 bits. The result is not zero.
func packGlyphKey(id textlayout.GlyphID, phaseX, phaseY int) uint32 {
	return 1<<20 | uint32(id)<<4 | uint32(phaseY&(Phases-1))<<2 | uint32(phaseX&(Phases-1))
}

// Transient returns s for a transform that is unlikely to recur. The glyphs that it adds go to pages that are
// reused first, and so evict no others.
func (s Strike) Transient() Strike {
	s.lifetime = atlas.Transient
	return s
}

// Transform returns the transform of s, as it was rounded.
func (s Strike) Transform() geom.Affine { return s.strike.key.transform() }

// HasGlyph reports whether the mask of glyph id at phaseX and phaseY is cached.
func (s Strike) HasGlyph(id textlayout.GlyphID, phaseX, phaseY int) bool {
	return s.strike.masks.Find(packGlyphKey(id, phaseX, phaseY)) != nil
}

// Glyph returns the mask of glyph id, whose pen is phaseX/Phases and phaseY/Phases of a pixel into its pixel. It
// reports false if the mask would be more than MaxSide pixels on a side. A hit does not allocate.
func (s Strike) Glyph(id textlayout.GlyphID, phaseX, phaseY int) (Glyph, bool) {
	c, key := s.strike.cache, packGlyphKey(id, phaseX, phaseY)
	if glyph := s.strike.masks.Find(key); glyph != nil {
		return recordHit(c.masks, glyph), true
	}
	c.rasterizer.backend.Reset()
	mask, ok := c.rasterizer.rasterize(c.rasterizer.findOutline(s, id), key)
	if !ok {
		return Glyph{}, false
	}
	return s.insertMask(key, &mask), true
}

// recordHit counts a hit on glyph, which is in source, pins its page and returns it.
func recordHit(source *atlas.Atlas, glyph *Glyph) Glyph {
	source.Stats.Hits++
	source.Table.PinPage(glyph.Source)
	return *glyph
}

// insertMask caches mask under key.
func (s Strike) insertMask(key uint32, mask *bitmap) Glyph {
	glyph := s.insertBitmap(s.strike.cache.masks, mask, s.strike, key)
	s.strike.masks.Add(key, glyph)
	return glyph
}

// insertBitmap copies source to target, which will call owner with key on eviction. The caller must index the result.
func (s Strike) insertBitmap(target *atlas.Atlas, source *bitmap, owner atlas.Owner, key uint32) (glyph Glyph) {
	target.Reserve(glyphBytes + strikeBytes)
	bounds := source.bounds
	position := target.InsertTexels(s.lifetime, source.texels, source.stride, int(bounds.Dx()), int(bounds.Dy()))
	glyph.Set(0, position, bounds, &bounds)
	bytes := int64(glyphBytes)
	if s.strike.isEmpty() {
		s.strike.cache.strikes[s.strike.key] = s.strike
		bytes += strikeBytes
	}
	target.Claim(target.Table.Ref(position), owner, key, bytes)
	target.Stats.Entries++
	target.Stats.Misses++
	return glyph
}
