package textlayout

import (
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/bidi"

	"github.com/lamina-gfx/lamina/internal/font/gotext"
)

// mayAffectBidi reports whether r lies in a right-to-left block or is a directional
// control. Without such a rune a left-to-right paragraph is all at level 0.
func mayAffectBidi(r rune) bool {
	return r >= 0x590 && (r <= 0x8FF || r == 0x200F || 0x202A <= r && r <= 0x202E || 0x2066 <= r && r <= 0x2069 ||
		0xFB1D <= r && r <= 0xFDFF || 0xFE70 <= r && r <= 0xFEFE || 0x10800 <= r && r <= 0x10FFF || 0x1E800 <= r && r <= 0x1EFFF)
}

// bidiChunk is about how many runes of a paragraph are analysed at once. The
// library's work on brackets and isolates grows with the square of their number.
const bidiChunk = 4096

// A bidiResolver runs the Unicode bidirectional algorithm, reusing its memory.
type bidiResolver struct {
	paragraph bidi.Paragraph
	runes     []rune
	offsets   []int
	levels    []uint8
}

// resolve returns the level of a paragraph, and the level of each rune at its
// byte offset, or nil if all are zero.
func (v *bidiResolver) resolve(text string, d Direction) (base uint8, levels []uint8) {
	if d != RightToLeft && !strings.ContainsFunc(text, mayAffectBidi) {
		return 0, nil
	}
	direction := [...]bidi.Direction{Auto: bidi.Neutral, LeftToRight: bidi.LeftToRight, RightToLeft: bidi.RightToLeft}[d]
	v.levels = slices.Grow(v.levels[:0], len(text))[:len(text)]
	v.runes, v.offsets = v.runes[:0], v.offsets[:0]
	flush := func() {
		// A tab always takes the paragraph's level, which is not given otherwise.
		runs := v.paragraph.Segment(append(v.runes, '\t'), direction)
		all := gotext.BidiLevels(&runs)
		for i, offset := range v.offsets {
			v.levels[offset] = uint8(all[i])
		}
		base = uint8(all[len(v.runes)])
		direction = bidi.LeftToRight + bidi.Direction(base)
		v.runes, v.offsets = v.runes[:0], v.offsets[:0]
	}
	for i, r := range text {
		// Between two letters a cut changes nothing but pairs that span it.
		if n := len(v.runes); n >= 2*bidiChunk || n >= bidiChunk && unicode.IsLetter(r) && unicode.IsLetter(v.runes[n-1]) {
			flush()
		}
		if 0x1C <= r && r <= 0x1E { // separators at which the library would stop
			r = 0
		}
		v.runes, v.offsets = append(v.runes, r), append(v.offsets, i)
	}
	flush()
	return base, v.levels
}

// reorderPieces puts the pieces of a line in visual order, by rule L2 of UAX #9.
func reorderPieces(pieces []piece) {
	var highest uint8
	for i := range pieces {
		highest = max(highest, pieces[i].level)
	}
	for level := highest; level > 0; level-- {
		for i := 0; i < len(pieces); i++ {
			start := i
			for i < len(pieces) && pieces[i].level >= level {
				i++
			}
			slices.Reverse(pieces[start:i])
		}
	}
}
