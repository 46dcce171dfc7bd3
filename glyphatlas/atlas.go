// Package glyphatlas rasterises glyphs at subpixel positions and caches their
// masks under a byte budget.
//
// Masks are unhinted, with exact-area coverage. When the atlas is full, the least
// recently used page is reused; pages used in the current frame are not,
// unless that frame alone needs more than the atlas holds. Every glyph is drawn
// even then, with the same pixels.
//
// A compositor has the same cache built in; use this package to draw text some
// other way.
package glyphatlas

import (
	"image"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/cache/glyphcache"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/textlayout"
)

// Defaults and limits.
const (
	// DefaultBudget, 12 MiB, holds about 8,000 masks of 32-pixel text.
	DefaultBudget = glyphcache.DefaultBudget
	// DefaultColorBudget, 24 MiB, holds about 3,000 colour glyphs of 32 pixels.
	DefaultColorBudget = glyphcache.DefaultColorBudget
	// Phases, 4, is the number of subpixel positions of a glyph along each axis.
	Phases = glyphcache.Phases
	// MaxSide, 256, is the largest width or height of a glyph in the atlas, in pixels.
	MaxSide = glyphcache.MaxSide
)

// Options configure an Atlas. The zero value is the default.
type Options struct {
	// Budget limits the bytes of the pages and their entries. It is clamped to between 96 KiB and 48 MiB.
	Budget int64
	// ColorBudget does the same for colour glyphs, with four times those bounds.
	ColorBudget int64
	// Flush is called when one frame needs more than the atlas holds. It must
	// finish with every glyph returned so far, whose texels may then change. It
	// can be nil if each glyph is drawn before the next is requested.
	Flush func()
}

// An Atlas rasterises and caches glyph masks. It holds no reference to a font. It
// belongs to one goroutine.
type Atlas struct{ cache *glyphcache.Cache }

// New returns an empty atlas configured by options. Pages are allocated as they are needed.
func New(options Options) *Atlas {
	return &Atlas{glyphcache.New(glyphcache.Options{
		Budget: options.Budget, ColorBudget: options.ColorBudget, Flush: options.Flush,
	})}
}

// NextFrame lets the pages used so far be reused, oldest first. What has not been
// used for 600 frames is freed.
func (a *Atlas) NextFrame() { a.cache.NextFrame() }

// Strike selects face under em, a transform from em units to pixels whose translation
// is ignored. For upright text that is geom.Scale(size, size).
func (a *Atlas) Strike(face *textlayout.Face, em geom.Affine) Strike {
	return Strike{a.cache.Strike(face, em)}
}

// Add copies the masks of batch, which must be done, into the atlas, while there is
// room beside what the current frame uses.
func (a *Atlas) Add(batch *Batch) { a.cache.AddBatch(&batch.batch) }

// Mask returns the coverage of glyph, with bounds relative to its pen, for
// image/draw. It is valid until the next frame or flush.
func (a *Atlas) Mask(glyph Glyph) *image.Alpha { return a.cache.Mask(glyph.toInternal()) }

// Pixels returns the pixels of glyph, a colour glyph, with bounds relative to its pen, for
// image/draw. They are valid until the next frame or flush.
func (a *Atlas) Pixels(glyph Glyph) *image.RGBA { return a.cache.Pixels(glyph.toInternal()) }

// Pages returns copies of the pages of masks and of colour glyphs.
func (a *Atlas) Pages() (masks, colors []image.Image) { return a.cache.Pages() }

// Stats describes the mask pages and their entries.
func (a *Atlas) Stats() metrics.Cache { return a.cache.Stats() }

// ColorStats describes the pages of colour glyphs and their entries.
func (a *Atlas) ColorStats() metrics.Cache { return a.cache.ColorStats() }
