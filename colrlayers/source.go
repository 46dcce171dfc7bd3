package colrlayers

import (
	"runtime"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/lamina-gfx/lamina/textlayout"
)

// A source holds the colour tables of a font, apart from its bitmaps, and does not refer to the font. It
// is safe for concurrent use.
//
// go-text parses these tables too, but drops a COLR table with 32-bit deltas,
// inflates a whole SVG document for each glyph, and reports a damaged bitmap as
// a missing one.
type source struct {
	id                    uint64
	colr, cpal, svg, cblc table
	// oversize is the latest SVG document that was too heavy for a cache.
	oversize atomic.Pointer[document]
}

var lastSource atomic.Uint64

// sources maps a weak.Pointer[textlayout.Font] to its *source, for all caches,
// until the font is collected.
var sources sync.Map

func sourceOf(font *textlayout.Font) *source {
	key := weak.Make(font)
	s, ok := sources.Load(key)
	if !ok {
		fresh := &source{
			id: lastSource.Add(1), colr: font.Table("COLR"), cpal: font.Table("CPAL"), svg: font.Table("SVG "),
			cblc: font.Table("CBLC"),
		}
		if s, ok = sources.LoadOrStore(key, fresh); !ok {
			runtime.AddCleanup(font, func(key weak.Pointer[textlayout.Font]) { sources.Delete(key) }, key)
		}
	}
	return s.(*source)
}
