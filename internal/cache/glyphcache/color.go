package glyphcache

import (
	"encoding/binary"
	"image"

	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

// A ColorKey identifies the pixels of a colour glyph within a strike.
type ColorKey struct {
	ID             textlayout.GlyphID
	PhaseX, PhaseY int
	Palette        uint16
	// Foreground is opaque, or zero for a glyph that does not use it.
	Foreground paint.Color
}

// paletteShift is the position of the palette in a packed ColorKey, above the bits of packGlyphKey.
const paletteShift = 21

// pack returns k as one word that is not zero.
func (k *ColorKey) pack() uint64 {
	f := &k.Foreground
	foreground := uint64(f.R) | uint64(f.G)<<8 | uint64(f.B)<<16 | uint64(f.A>>7)<<24
	return uint64(packGlyphKey(k.ID, k.PhaseX, k.PhaseY)) | (uint64(k.Palette)|foreground<<16)<<paletteShift
}

// A colorEntry owns one colour glyph, whose key is too wide for an atlas's claim.
type colorEntry struct {
	strike *strike
	key    uint64
}

// Evict implements atlas.Owner.
func (e *colorEntry) Evict(uint32) {
	e.strike.colors.Remove(e.key)
	e.strike.cache.recordEviction(e.strike, e.strike.cache.sprites)
}

// Color returns the colour glyph that was added under key, unless it has been evicted. It does not allocate.
func (s Strike) Color(key ColorKey) (Glyph, bool) {
	glyph := s.strike.colors.Find(key.pack())
	if glyph == nil {
		return Glyph{}, false
	}
	return recordHit(s.strike.cache.sprites, glyph), true
}

// AddColor caches pixels, whose bounds are relative to the pixel that holds the glyph's pen, under key, without
// their transparent margins. It reports false if they are too large or too far from the pen.
func (s Strike) AddColor(key ColorKey, pixels *image.RGBA) (Glyph, bool) {
	glyph, isCached := s.Color(key)
	if isCached || max(pixels.Rect.Dx(), pixels.Rect.Dy()) > MaxSide || !pixels.Rect.In(cacheableBounds.Image()) {
		return glyph, isCached
	}
	sprite := trimTransparent(pixels)
	glyph = s.insertBitmap(s.strike.cache.sprites, &sprite, &colorEntry{s.strike, key.pack()}, 0)
	glyph.Source = glyph.Source.As(frame.Sprite)
	s.strike.colors.Add(key.pack(), glyph)
	return glyph, true
}

// trimTransparent returns pixels without their transparent margins.
func trimTransparent(pixels *image.RGBA) bitmap {
	// isTransparent tests count pixels from (x, y) on, step bytes apart.
	isTransparent := func(x, y, count, step int) bool {
		for offset := pixels.PixOffset(x, y); count > 0; offset, count = offset+step, count-1 {
			if binary.LittleEndian.Uint32(pixels.Pix[offset:]) != 0 {
				return false
			}
		}
		return true
	}
	r := pixels.Rect
	for !r.Empty() && isTransparent(r.Min.X, r.Min.Y, r.Dx(), 4) {
		r.Min.Y++
	}
	if r.Empty() {
		return bitmap{}
	}
	for isTransparent(r.Min.X, r.Max.Y-1, r.Dx(), 4) {
		r.Max.Y--
	}
	for isTransparent(r.Min.X, r.Min.Y, r.Dy(), pixels.Stride) {
		r.Min.X++
	}
	for isTransparent(r.Max.X-1, r.Min.Y, r.Dy(), pixels.Stride) {
		r.Max.X--
	}
	return bitmap{pixels.Pix[pixels.PixOffset(r.Min.X, r.Min.Y):], pixels.Stride, frame.FromImage(r)}
}
