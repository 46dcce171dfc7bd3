package colrlayers

import (
	"fmt"

	"github.com/lamina-gfx/lamina/internal/cache/lru"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

// DefaultBudget is the budget of a [Cache] that is given none, in bytes.
const DefaultBudget = 64 << 20

// Options choose the colours of a glyph.
type Options struct {
	// Palette is an index into the font's [Palettes]. One that the font lacks
	// stands for the first.
	Palette int
	// Foreground is the colour of the text, which some layers take.
	Foreground paint.Color
}

// A Glyph is the colour form of a glyph. It is immutable.
type Glyph struct {
	// Picture is the glyph at size 1, with y downwards and the origin at the pen.
	// It has the face's synthetic slant, and its blends do not reach what lies
	// beneath it. It is nil if the glyph has no colour form.
	Picture *picture.Picture
	// UsesForeground reports whether Picture depends on [Options.Foreground].
	UsesForeground bool
}

// A Cache makes the pictures of colour glyphs and keeps the latest. It belongs
// to one goroutine, and keeps no font alive.
type Cache struct {
	entries      *lru.Cache[key, entry]
	hits, misses int64
	recorders    recorders
}

type key struct {
	owner      uint64 // a face, or the source of a document
	index      int    // a palette, or the offset of a document
	foreground paint.Color
	glyph      textlayout.GlyphID
	kind       keyKind
}

type keyKind uint16

const (
	// The entry of a glyphKey holds the glyph, or says only that it uses the
	// foreground. Then each of its pictures is under a tintedKey.
	glyphKey keyKind = iota
	tintedKey
	documentKey
)

type entry struct {
	Glyph
	err      error
	document *document
}

// entryBytes is the weight of an entry apart from its picture.
const entryBytes = 256

// New returns a cache of at most budget bytes, or of [DefaultBudget] if that is
// not positive.
func New(budget int64) *Cache {
	if budget <= 0 {
		budget = DefaultBudget
	}
	return &Cache{entries: lru.New[key, entry](budget, 0)}
}

// Glyph returns the colour form of a glyph, from the first of COLRv1, COLRv0, SVG
// and bitmaps that has one. While the result stays in the cache, asking again
// returns the same picture or error and allocates nothing.
//
// An error wraps [ErrDamaged], [ErrLimit] or [errors.ErrUnsupported]; the glyph's
// outline is then the best that can be drawn.
func (c *Cache) Glyph(face *textlayout.Face, id textlayout.GlyphID, o Options) (Glyph, error) {
	if face == nil || !face.Font().HasColor() {
		return Glyph{}, nil
	}
	plain := key{kind: glyphKey, owner: face.ID(), glyph: id, index: o.Palette}
	tinted := plain
	tinted.kind, tinted.foreground = tintedKey, o.Foreground
	e, ok := c.entries.Get(plain)
	if e.UsesForeground {
		e, ok = c.entries.Get(tinted)
	}
	if ok {
		c.hits++
		return e.Glyph, e.err
	}
	c.misses++
	bytes := int64(entryBytes)
	if e.Glyph, e.err = c.build(face, id, o); e.err != nil {
		e = entry{err: fmt.Errorf("colrlayers: glyph %d of %q: %w", id, face.Font().Name(), e.err)}
	} else if e.Picture != nil {
		bytes += weigh(list(e.Picture))
	}
	if e.UsesForeground {
		c.entries.Put(plain, entry{UsesForeground: true}, entryBytes)
		c.entries.Put(tinted, e, bytes)
	} else {
		c.entries.Put(plain, e, bytes)
	}
	return e.Glyph, e.err
}

// Stats returns the size of c and its counts since it was made. Hits and misses
// count the calls of Glyph for fonts that have colour.
func (c *Cache) Stats() metrics.Cache {
	s := c.entries.Stats()
	s.Hits, s.Misses = c.hits, c.misses
	return s
}
