package glyphcache

import (
	"github.com/lamina-gfx/lamina/internal/cache/atlas"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/textlayout"
)

// WriteInstances fills dst with the masks of glyphs in color, at the positions that pens gives, and skips those with
// no pixels in window. It stops at a glyph that is not cached or that window clips, and returns how many instances
// it wrote and how many glyphs it consumed.
func (s Strike) WriteInstances(
	dst []Glyph, glyphs []textlayout.Glyph, pens *PenQuantizer, color frame.Color, window *frame.Rect,
) (written, read int) {
	return writeInstances(&s.strike.masks, s.strike.cache.masks, 0, dst, glyphs, pens, color, window)
}

// WriteColorInstances is WriteInstances for the colour glyphs in palette that do not use the foreground.
func (s Strike) WriteColorInstances(
	palette uint16, dst []Glyph, glyphs []textlayout.Glyph, pens *PenQuantizer, color frame.Color, window *frame.Rect,
) (written, read int) {
	keyBits := uint64(palette) << paletteShift
	return writeInstances(&s.strike.colors, s.strike.cache.sprites, keyBits, dst, glyphs, pens, color, window)
}

// writeInstances is WriteInstances for the glyphs of index, which are in source and have keyBits in their keys.
func writeInstances[K uint32 | uint64](index *atlas.Index[K, Glyph], source *atlas.Atlas, keyBits K,
	dst []Glyph, glyphs []textlayout.Glyph, pens *PenQuantizer, color frame.Color, window *frame.Rect,
) (written, read int) {
	// No glyph whose pen is further than this many phases from the origin overlaps a window.
	const maxPosition = 1 << 20
	skipped := 0
	for ; read < len(glyphs) && written < len(dst); read++ {
		glyph := &glyphs[read]
		x, y := pens.QuantizeX(glyph.X, glyph.Y), pens.QuantizeY(glyph.X, glyph.Y)
		if uint64(x+maxPosition)|uint64(y+maxPosition) >= 2*maxPosition {
			skipped++
			continue
		}
		cached := index.Find(K(packGlyphKey(glyph.ID, int(x), int(y))) | keyBits)
		if cached == nil {
			break
		}
		source.Table.PinPage(cached.Source)
		x0, y0 := int32(cached.X0)+int32(x>>2), int32(cached.Y0)+int32(y>>2)
		x1, y1 := int32(cached.X1)+int32(x>>2), int32(cached.Y1)+int32(y>>2)
		if (x0-window.X0)|(y0-window.Y0)|(window.X1-x1)|(window.Y1-y1) < 0 {
			if x0 < window.X1 && y0 < window.Y1 && x1 > window.X0 && y1 > window.Y0 {
				break
			}
			continue
		}
		instance := &dst[written]
		instance.X0, instance.Y0, instance.X1, instance.Y1 = int16(x0), int16(y0), int16(x1), int16(y1)
		instance.Color, instance.Source = color, cached.Source
		written += int(uint32(x0-x1) >> 31) // a blank glyph has no width
	}
	source.Stats.Hits += int64(read - skipped)
	return written, read
}
