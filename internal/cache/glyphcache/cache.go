// Package glyphcache caches glyph masks and colour glyphs in two atlases. The package glyphatlas is its public
// form, and describes its behaviour.
package glyphcache

import (
	"cmp"
	"image"
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/cache/atlas"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/textlayout"
)

const (
	// DefaultBudget holds about 8,000 masks of 32-pixel text.
	DefaultBudget = 12 << 20
	// DefaultColorBudget holds about 3,000 colour glyphs of 32 pixels.
	DefaultColorBudget = 24 << 20
	// Phases is the number of subpixel positions of a glyph along each axis.
	Phases = 4
	// MaxSide is the largest width or height of a cached glyph.
	MaxSide = frame.PageSize
)

// Emptied strikes are reused, up to maxFreeStrikeBytes of them, so that a transform that changes every frame
// allocates nothing. indexCellBytes is the size charged for each cell of their indexes.
const maxFreeStrikeBytes, indexCellBytes = 512 << 10, 24

// Options configure a Cache. The zero value is the default.
type Options struct {
	// Budget limits the bytes of the mask pages and their entries, and ColorBudget those of colour glyphs.
	Budget, ColorBudget int64
	// Flush, if not nil, is called when one frame needs more than an atlas holds. It must finish with
	// every glyph returned so far, whose texels may then change.
	Flush func()
	// Shared, if not nil, supplies the page tables.
	Shared *atlas.Shared
}

// A Cache rasterises and caches glyphs. It holds no reference to a font. It belongs to one goroutine.
type Cache struct {
	masks, sprites *atlas.Atlas
	// strikes holds the strikes that have glyphs. currentStrike is the last one returned, and may have none.
	strikes         map[strikeKey]*strike
	currentStrike   *strike
	lastStrikeID    uint64
	freeStrikes     []*strike
	freeStrikeBytes int
	rasterizer      rasterizer
}

// New returns an empty cache configured by options. Pages are allocated as they are needed.
func New(options Options) *Cache {
	shared := cmp.Or(options.Shared, new(atlas.Shared))
	return &Cache{
		masks:   atlas.New(&shared.Masks, cmp.Or(options.Budget, DefaultBudget), 1, options.Flush),
		sprites: atlas.New(&shared.Sprites, cmp.Or(options.ColorBudget, DefaultColorBudget), 4, options.Flush),
		strikes: map[strikeKey]*strike{},
	}
}

// NextFrame unpins the pages used so far, and frees what is idle.
func (c *Cache) NextFrame() {
	c.masks.NextFrame()
	c.sprites.NextFrame()
}

// Strike selects face under em, a transform from em units to pixels whose translation is ignored.
func (c *Cache) Strike(face *textlayout.Face, em geom.Affine) Strike {
	toBits := func(v float64) uint32 { return math.Float32bits(float32(v + 0)) } // adding zero turns -0 into 0
	key := strikeKey{face.ID(), toBits(em.A), toBits(em.B), toBits(em.C), toBits(em.D)}
	return Strike{strike: c.selectStrike(key), face: face}
}

// selectStrike makes the strike with key the current one and returns it. It creates one if there is none.
func (c *Cache) selectStrike(key strikeKey) *strike {
	if c.currentStrike != nil && c.currentStrike.key == key {
		return c.currentStrike
	}
	c.currentStrike = c.strikes[key]
	if c.currentStrike == nil {
		c.lastStrikeID++
		c.currentStrike = c.allocateStrike()
		c.currentStrike.key, c.currentStrike.id = key, c.lastStrikeID
	}
	return c.currentStrike
}

// allocateStrike returns an empty strike, from the free list if possible.
func (c *Cache) allocateStrike() *strike {
	for last := len(c.freeStrikes) - 1; last >= 0; last-- {
		s := c.freeStrikes[last]
		c.freeStrikes[last] = nil
		c.freeStrikes = c.freeStrikes[:last]
		c.freeStrikeBytes -= s.freeListBytes
		s.freeListBytes = 0
		if s.isEmpty() { // the current strike may have been filled again
			return s
		}
	}
	return &strike{cache: c}
}

// recordEviction counts a glyph of s as evicted from source, and frees s if it was the last.
func (c *Cache) recordEviction(s *strike, source *atlas.Atlas) {
	source.Stats.Entries--
	source.Stats.Evictions++
	if !s.isEmpty() {
		return
	}
	delete(c.strikes, s.key)
	bytes := strikeBytes + indexCellBytes*(s.masks.Cap()+s.colors.Cap())
	if s.freeListBytes == 0 && bytes <= maxFreeStrikeBytes/8 && c.freeStrikeBytes+bytes <= maxFreeStrikeBytes {
		c.freeStrikes = append(c.freeStrikes, s)
		c.freeStrikeBytes += bytes
		s.freeListBytes = bytes
	}
}

// Mask returns the coverage of glyph, with bounds relative to its pen. It is valid until the next frame or flush.
func (c *Cache) Mask(glyph Glyph) *image.Alpha { return c.masks.Table.Alpha(glyph) }

// Pixels is Mask for a glyph that is in colour.
func (c *Cache) Pixels(glyph Glyph) *image.RGBA { return c.sprites.Table.RGBA(glyph) }

// Pages returns copies of the pages of masks and of colour glyphs.
func (c *Cache) Pages() (masks, colors []image.Image) { return c.masks.Images(), c.sprites.Images() }

// Stats describes the mask pages and their entries.
func (c *Cache) Stats() metrics.Cache { return c.masks.Stats }

// ColorStats describes the pages of colour glyphs and their entries.
func (c *Cache) ColorStats() metrics.Cache { return c.sprites.Stats }
