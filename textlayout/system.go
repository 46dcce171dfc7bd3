package textlayout

import (
	"os"
	"strings"
	"sync"

	"github.com/go-text/typesetting/fontscan"

	"github.com/lamina-gfx/lamina/internal/font/families"
	"github.com/lamina-gfx/lamina/internal/font/installed"
)

// system holds the installed fonts for the whole process.
var system = newSystemFonts(installed.Scan)

type systemFonts struct {
	index   func() *installed.Index
	loaded  *cache[fontscan.Location, func() *Font]
	choices *cache[systemQuery, fontscan.Location] // the zero Location if no font has the grapheme
}

type systemQuery struct {
	grapheme string
	query    installed.Query
}

func newSystemFonts(scan func() *installed.Index) *systemFonts {
	return &systemFonts{
		index:   sync.OnceValue(scan),
		loaded:  newCache[fontscan.Location, func() *Font](systemFileBytes),
		choices: newCache[systemQuery, fontscan.Location](2 << 20),
	}
}

// systemFileBytes is the budget for installed fonts, by the size of their files.
const systemFileBytes = 256 << 20

// load returns nil for a font that cannot be used.
func (s *systemFonts) load(at fontscan.Location) *Font {
	at.Instance = 0
	get, ok := s.loaded.get(at)
	if !ok {
		info, err := os.Stat(at.File)
		if err != nil {
			return nil
		}
		get = sync.OnceValue(func() *Font {
			fonts, err := parseFile(at.File, int(at.Index))
			if err != nil {
				return nil
			}
			fonts[0].builtin = true
			return fonts[0]
		})
		s.loaded.put(at, get, int(min(info.Size(), systemFileBytes/2)))
	}
	return get()
}

// loadFirst returns the first usable font among locations, or nil.
func (s *systemFonts) loadFirst(locations []fontscan.Location) (*Font, fontscan.Location) {
	for _, location := range locations {
		if ft := s.load(location); ft != nil {
			return ft, location
		}
	}
	return nil, fontscan.Location{}
}

// findFamily returns the member of the family name that is nearest to aspect, or nil.
func (s *systemFonts) findFamily(name string, aspect families.Aspect) *Font {
	ft, _ := s.loadFirst(s.index().Family(name, aspect))
	return ft
}

// findCovering returns the best font for query that has grapheme, or nil.
func (s *systemFonts) findCovering(grapheme string, query installed.Query) *Font {
	if location, ok := s.choices.get(systemQuery{grapheme, query}); ok {
		if location.File == "" {
			return nil
		}
		return s.load(location)
	}
	ft, location := s.loadFirst(s.index().Covering(func(has func(rune) bool) bool { return covers(has, grapheme) }, query))
	s.choices.put(systemQuery{strings.Clone(grapheme), query}, location, len(grapheme))
	return ft
}
