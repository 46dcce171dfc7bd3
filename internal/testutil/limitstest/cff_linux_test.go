package limitstest

import (
	"errors"
	"slices"
	"strings"
	"testing"

	ct "github.com/lamina-gfx/lamina/internal/testutil/colrtest"
	"github.com/lamina-gfx/lamina/textlayout"
)

// cffIndex returns an INDEX of version 1, whose count is two bytes shorter than that of CFF2.
func cffIndex(items ...[]byte) []byte { return cff2Index(items...)[2:] }

// hanCharacters returns 5,000 different characters.
func hanCharacters() string {
	var text strings.Builder
	for i := range rune(5000) {
		text.WriteRune('一' + i)
	}
	return text.String()
}

// slowCFFFont returns a font in which "A", the acute accent and hanCharacters would make 100⁹ calls, and "B" is valid.
func slowCFFFont(t *testing.T) *textlayout.Font {
	const opReturn, opEndChar, opCharStrings, topIndexSize = 11, 14, 17, 17
	var subroutines [][]byte
	for i := range 9 {
		subroutines = append(subroutines, append(calls(i+1, 100), opReturn))
	}
	valid := append(slices.Clone(moveTo), opEndChar)
	before, after := join([]byte{1, 0, 4, 4}, cffIndex([]byte("a"))), join(u16(0), cffIndex(append(subroutines, []byte{opReturn})...))
	top := cffIndex(join([]byte{29}, u32(len(before)+topIndexSize+len(after)), []byte{opCharStrings}))
	slow := join(calls(0, 1), valid)
	programs, glyphs := [][]byte{valid, slow, valid, slow}, []ct.Glyph{{Rune: 'A'}, {Rune: 'B'}, {Rune: '\u0301'}}
	for _, r := range hanCharacters() {
		programs, glyphs = append(programs, slow), append(glyphs, ct.Glyph{Rune: r})
	}
	table := join(before, top, after, cffIndex(programs...))
	return ct.Font{Glyphs: glyphs, Tables: map[string][]byte{"CFF ": table, "glyf": nil, "loca": nil}}.Parse(t)
}

func init() {
	// Positioning the accent measures glyphs inside the shaper.
	for name, text := range map[string]string{"font/CFF subroutines": "A" + hanCharacters(), "font/CFF extents": "A\u0301"} {
		excesses[name] = excess{"glyph 1 is damaged: its subroutines exceed", func(t *testing.T) func() error {
			style := textlayout.Style{Font: slowCFFFont(t)}
			return func() error {
				if fonts().Layout("B", style).Err() != nil {
					return errors.New("the valid glyph is reported")
				}
				return fonts().Layout(text, style).Err()
			}
		}}
	}
}
