package shaping

// HarfBuzz positions marks by the extents of glyphs where GPOS does not. go-text is not
// given a font's CFF table, whose subroutines it would run without limit. It gets a table
// in which the glyphs that it has asked about are programs for their bounding boxes.

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/language"

	"github.com/lamina-gfx/lamina/internal/font/cff"
	"github.com/lamina-gfx/lamina/internal/font/gotext"
)

// needsExtents reports whether shaping s.runes in script may measure the CFF glyphs of f.
func (s *shaper) needsExtents(f *Face, script language.Script) bool {
	// Hebrew ignores a GPOS table that lacks its script.
	mayLackPositions := f.font.GPOS.Lookups == nil || script == language.Hebrew
	return f.font.source.HasCFF() && mayLackPositions && slices.ContainsFunc(s.runes, func(r rune) bool {
		return r >= 0xC0 && (unicode.IsMark(r) || !f.font.hasRune(r)) // a missing rune is decomposed
	})
}

func (f *Font) hasRune(r rune) bool {
	_, ok := f.NominalGlyph(r)
	return ok
}

// addExtents measures the glyphs that s has just shaped, and reports whether any had not been measured.
func (s *shaper) addExtents(f *Face) (added bool) {
	face := s.font.Face()
	if s.bounds == nil {
		s.bounds = make([][]byte, f.font.source.NumGlyphs)
		gotext.SetCFF(face.Font, cff.NewTable(s.bounds))
	}
	for _, info := range s.meter.buffer.Info {
		if g := int(info.Glyph); g < len(s.bounds) && s.bounds[g] == nil {
			// A damaged glyph is empty here too. Measuring its ink reports it.
			segments, _ := f.font.source.Outline(nil, f.Data, uint16(g))
			s.bounds[g], added = cff.BoundsProgram(segments), true
		}
	}
	if added {
		face.SetCoords(face.Coords()) // clears its cache of extents
	}
	return added
}
