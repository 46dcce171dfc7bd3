package textlayout

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/font/shaping"
	"github.com/lamina-gfx/lamina/metrics"
)

// Options configure [NewFonts]. A budget that is not positive takes its default.
type Options struct {
	// NoSystemFonts keeps to the program's fonts and the embedded ones, so that
	// text looks the same on every machine.
	NoSystemFonts bool
	// ShapeBytes is the budget for shaped runs: 4 MiB by default.
	ShapeBytes int64
	// OutlineBytes is the budget for glyph outlines: 4 MiB by default.
	OutlineBytes int64
	// StyleBytes is the budget for faces that no layout holds, with their
	// kerning and bounds: 32 MiB by default.
	StyleBytes int64
}

// Stats holds the sizes and counts of the caches of a [Fonts].
type Stats struct {
	// Shapes counts runs that need the whole of HarfBuzz. Others are shaped
	// faster than they could be looked up, and are not kept.
	Shapes   metrics.Cache `json:"shapes"`
	Outlines metrics.Cache `json:"outlines"`
	// Styles is reset when fonts are added or removed.
	Styles metrics.Cache `json:"styles"`
}

// Fonts is a set of fonts that lays text out. Make one with [NewFonts] and share
// it: it is safe for concurrent use.
type Fonts struct {
	options  Options
	set      atomic.Pointer[fontSet]
	shapes   *cache[shapeKey, []shaping.Glyph]
	outlines *cache[outlineKey, geom.Path]

	mu    sync.Mutex // orders changes of set, and guards the rest
	faces map[faceKey]weak.Pointer[Face]
	sweep int // the size of faces at which its dead entries go
}

// A fontSet is the program's fonts at one time, with all that refers to them.
// Layouts do not hold it, so a removed font is kept only by those that use it.
type fontSet struct {
	fonts  []*Font
	styles *cache[query, selectionRef]
	chains *cache[query, *fallbackChain]
	last   atomic.Pointer[selection]
}

// NewFonts returns a set that holds the embedded Go fonts. It reads no file: the
// system's fonts are scanned when text first needs one.
func NewFonts(o Options) *Fonts {
	o.StyleBytes = cmp.Or(max(o.StyleBytes, 0), 32<<20)
	f := &Fonts{
		options:  o,
		shapes:   newCache[shapeKey, []shaping.Glyph](cmp.Or(max(o.ShapeBytes, 0), 4<<20)),
		outlines: newCache[outlineKey, geom.Path](cmp.Or(max(o.OutlineBytes, 0), 4<<20)),
		faces:    map[faceKey]weak.Pointer[Face]{},
	}
	f.replace(nil)
	return f
}

func (f *Fonts) replace(fonts []*Font) {
	const chainBytes = 256 << 10
	f.set.Store(&fontSet{
		fonts:  fonts,
		styles: newCache[query, selectionRef](f.options.StyleBytes),
		chains: newCache[query, *fallbackChain](chainBytes),
	})
}

// Add adds fonts. Their order is the order of fallback, and the first that is not
// only for emoji is the default family. Layouts already made do not change.
func (f *Fonts) Add(fonts ...*Font) {
	f.mu.Lock()
	defer f.mu.Unlock()
	all := slices.Clone(f.set.Load().fonts)
	for _, ft := range fonts {
		if ft.parsed() && !slices.Contains(all, ft) {
			all = append(all, ft)
		}
	}
	f.replace(all)
}

// AddFile parses a file with [ParseFile], adds its fonts and returns them.
func (f *Fonts) AddFile(path string) ([]*Font, error) {
	fonts, err := ParseFile(path)
	if err == nil {
		f.Add(fonts...)
	}
	return fonts, err
}

// Remove drops fonts. Layouts that use one stay valid, and it is collected with
// the last of them.
func (f *Fonts) Remove(fonts ...*Font) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.replace(slices.DeleteFunc(slices.Clone(f.set.Load().fonts), func(ft *Font) bool { return slices.Contains(fonts, ft) }))
}

// All returns the fonts that were added, in order.
func (f *Fonts) All() []*Font { return slices.Clone(f.set.Load().fonts) }

// Face returns the face that text in style takes wherever it has the glyphs.
// Equal instances of a font share one Face.
func (f *Fonts) Face(style Style) *Face {
	var c validator
	c.checkStyle(&style)
	return f.selectStyle(&style).face
}

// Stats returns the sizes and counts of the caches. It does not allocate.
func (f *Fonts) Stats() Stats {
	return Stats{Shapes: f.shapes.stats(), Outlines: f.outlines.stats(), Styles: f.set.Load().styles.stats()}
}
