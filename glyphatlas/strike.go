package glyphatlas

import (
	"image"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/cache/glyphcache"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

// A Glyph is a mask or a colour glyph in the atlas. [Atlas.Mask] or [Atlas.Pixels] reads it.
type Glyph struct {
	// X0, Y0, X1 and Y1 are its bounds, relative to the pixel that holds its pen. They are empty for a blank glyph.
	X0, Y0, X1, Y1 int16
	source         frame.Source
}

// toPublic converts the results of a lookup in the cache.
func toPublic(g glyphcache.Glyph, ok bool) (Glyph, bool) {
	return Glyph{g.X0, g.Y0, g.X1, g.Y1, g.Source}, ok
}

func (g Glyph) toInternal() glyphcache.Glyph {
	return glyphcache.Glyph{X0: g.X0, Y0: g.Y0, X1: g.X1, Y1: g.Y1, Source: g.source}
}

// A ColorKey identifies the pixels of a colour glyph within a strike.
type ColorKey struct {
	ID             textlayout.GlyphID
	PhaseX, PhaseY int
	Palette        uint16
	// Foreground is opaque, or zero for a glyph that does not use it.
	Foreground paint.Color
}

// A Strike is a face under one transform. Use it only until the next call of
// [Atlas.Strike] or [Atlas.Add].
type Strike struct{ strike glyphcache.Strike }

// Fleeting returns s for a transform that is unlikely to recur. The glyphs that
// it adds go to pages that are reused first, and so evict no others.
func (s Strike) Fleeting() Strike { return Strike{s.strike.Transient()} }

// Transform returns the transform of s, as it was rounded.
func (s Strike) Transform() geom.Affine { return s.strike.Transform() }

// Glyph returns the mask of glyph id, whose pen is phaseX/Phases and phaseY/Phases
// of a pixel into its pixel. It reports false if the mask would be more than [MaxSide]
// pixels on a side; draw the glyph's outline then. A hit does not allocate.
func (s Strike) Glyph(id textlayout.GlyphID, phaseX, phaseY int) (Glyph, bool) {
	return toPublic(s.strike.Glyph(id, phaseX, phaseY))
}

// Color returns the colour glyph that was added under key, unless it has been evicted. It does not allocate.
func (s Strike) Color(key ColorKey) (Glyph, bool) {
	return toPublic(s.strike.Color(glyphcache.ColorKey(key)))
}

// AddColor copies pixels, whose bounds are relative to the pixel that holds the glyph's pen, into the
// atlas under key, without their transparent margins. It reports false if they are too large or too
// far from the pen.
func (s Strike) AddColor(key ColorKey, pixels *image.RGBA) (Glyph, bool) {
	return toPublic(s.strike.AddColor(glyphcache.ColorKey(key), pixels))
}

// Request adds glyph id, at phaseX and phaseY, to batch, unless it is in the atlas, and returns
// batch. If batch is nil it allocates one when the first glyph is missing.
func (s Strike) Request(batch *Batch, id textlayout.GlyphID, phaseX, phaseY int) *Batch {
	if s.strike.HasGlyph(id, phaseX, phaseY) {
		return batch
	}
	if batch == nil {
		batch = new(Batch)
	}
	s.strike.Request(&batch.batch, id, phaseX, phaseY)
	return batch
}

// A Batch is masks that are rasterised in advance on another goroutine. It passes from
// [Strike.Request] to [Batch.Rasterize] to [Atlas.Add], one at a time.
type Batch struct{ batch glyphcache.Batch }

// Rasterize computes the masks. It does not access the atlas.
func (b *Batch) Rasterize() { b.batch.Rasterize() }

// Done reports whether Rasterize has finished. Any goroutine may call it.
func (b *Batch) Done() bool { return b.batch.Done() }
