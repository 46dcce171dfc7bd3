package textlayout

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font/cff"
	"github.com/go-text/typesetting/font/opentype/tables"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
)

func parseOne(t *testing.T, file []byte) *Font {
	t.Helper()
	parsed, err := Parse("my.ttf", file)
	if err != nil {
		t.Fatal(err)
	}
	return parsed[0]
}

// A glyphData returns the bytes of a glyph in one table.
type glyphData func(GlyphID) []byte

// findGlyphData returns the glyphs of the glyf and gvar tables of f, in place.
func findGlyphData(f *Font) (glyf, gvar glyphData) {
	slice := func(offsets []byte, isLong bool, data []byte, g GlyphID) []byte {
		parsed, _ := tables.ParseLoca(offsets, f.NumGlyphs(), isLong)
		return data[parsed[g]:parsed[g+1]]
	}
	glyf = func(g GlyphID) []byte { return slice(f.Table("loca"), f.Table("head")[51] == 1, f.Table("glyf"), g) }
	gvar = func(g GlyphID) []byte {
		t := f.Table("gvar")
		return slice(t[20:], t[15]&1 != 0, t[be.Uint32(t[16:]):], g)
	}
	return glyf, gvar
}

// component returns a glyph that is two copies of another.
func component(g GlyphID) []byte {
	part := be.AppendUint16(nil, uint16(g))
	return slices.Concat([]byte{0xff, 0xff}, make([]byte, 8), []byte{0, 0x22}, part, []byte{0, 0, 0, 2}, part, []byte{0, 0})
}

func TestADamagedGlyphAffectsOnlyItself(t *testing.T) {
	fill := func(b []byte, v byte) { copy(b, slices.Repeat([]byte{v}, len(b))) }
	variable, compact := corpus(t, "fonts/"+inter), corpus(t, "fonts/"+cantarell)
	for name, c := range map[string]struct {
		file   []byte
		damage func(f *Font, glyf, gvar glyphData, g GlyphID)
	}{
		"contours": {goregular.TTF, func(_ *Font, glyf, _ glyphData, g GlyphID) { glyf(g)[0] = 0x70 }},
		"points":   {goregular.TTF, func(_ *Font, glyf, _ glyphData, g GlyphID) { fill(glyf(g)[14:], 0x7f) }},
		"cycle":    {goregular.TTF, func(_ *Font, glyf, _ glyphData, g GlyphID) { copy(glyf(g), component(g)) }},
		"tuples":   {variable, func(_ *Font, _, gvar glyphData, g GlyphID) { fill(gvar(g)[:4], 0x7f) }},
		"deltas": {variable, func(_ *Font, _, gvar glyphData, g GlyphID) {
			fill(gvar(g)[be.Uint16(gvar(g)[2:]):], 0xff)
		}},
		"program": {compact, func(f *Font, _, _ glyphData, g GlyphID) { fill(charstring(t, f, g), 2) }},
	} {
		t.Run(name, func(t *testing.T) {
			file, fonts := slices.Clone(c.file), newFonts(t)
			ft := parseOne(t, file) // its tables are in place
			g, _ := ft.Glyph('Q')
			glyf, gvar := findGlyphData(ft)
			c.damage(ft, glyf, gvar, g)
			style := Style{Font: parseOne(t, file), Weight: 520}
			got, expected := fonts.Face(style), fonts.Face(Style{Font: parseOne(t, c.file), Weight: 520})
			damagedCount := 0
			for other := range GlyphID(ft.NumGlyphs()) {
				if got.Err(other) != nil && got.Outline(other).Empty() {
					damagedCount++
				} else if !got.Outline(other).Equal(expected.Outline(other)) || got.Advance(other) != expected.Advance(other) {
					t.Fatalf("glyph %d has changed", other)
				}
			}
			if damagedCount > 8 { // those that have it as a component
				t.Errorf("%d glyphs are damaged", damagedCount)
			}
			for _, text := range []string{"Quiet", "so\nQuiet"} {
				if err := fonts.Layout(text, style).Err(); !errors.Is(err, ErrFont) || !strings.Contains(err.Error(), fmt.Sprintf(`"my.ttf": glyph %d `, g)) {
					t.Errorf("%q: got %v", text, err)
				}
			}
			if err := errors.Join(fonts.Layout("quiet so", style).Err(), style.Font.Err()); err != nil {
				t.Error(err)
			}
		})
	}
}

func charstring(t *testing.T, f *Font, g GlyphID) []byte {
	parsed, err := cff.Parse(f.Table("CFF "))
	if err != nil {
		t.Fatal(err)
	}
	return parsed.Charstrings[g]
}

func TestADamagedOffsetAffectsTheGlyphsBesideIt(t *testing.T) {
	file, fonts := slices.Clone(goregular.TTF), newFonts(t)
	copy(parseOne(t, file).Table("loca")[2*40:], "\xff\xff")
	got, expected := fonts.Face(Style{Font: parseOne(t, file)}), fonts.Face(Style{})
	for g := range GlyphID(100) {
		if (got.Err(g) != nil) != (g == 39 || g == 40) || got.Err(g) == nil && !got.Outline(g).Equal(expected.Outline(g)) {
			t.Errorf("glyph %d: %v", g, got.Err(g))
		}
	}
}

func TestComponentsThatMultiplyAreDamaged(t *testing.T) {
	file := slices.Clone(goregular.TTF)
	glyf, _ := findGlyphData(parseOne(t, file))
	const first, last = 36, 54 // capitals, each made of two of the next
	for g := first; g < last; g++ {
		data := glyf(GlyphID(g))
		copy(data, component(GlyphID(g+1)))
	}
	face := newFonts(t).Face(Style{Font: parseOne(t, file)})
	if face.Err(first) == nil || face.Err(last-3) != nil || face.Outline(last-3).Empty() {
		t.Errorf("got %v and %v", face.Err(first), face.Err(last-3))
	}
}

func TestMuchDamageRefusesTheFont(t *testing.T) {
	file := slices.Clone(corpus(t, "fonts/"+inter))
	ft := parseOne(t, file)
	_, gvar := findGlyphData(ft)
	for r := range rune(9) {
		g, _ := ft.Glyph('A' + r)
		data := gvar(g)
		copy(data, "\x7f\x7f\x7f\x7f")
	}
	if _, err := Parse("my.ttf", file); err == nil || !strings.Contains(err.Error(), "too many of its glyphs") {
		t.Errorf("got %v", err)
	}
}

func TestADamagedTableIsNamed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, tag := range []string{"GSUB", "GPOS", "HVAR", "gvar"} {
		file := slices.Clone(corpus(t, "fonts/"+inter))
		for i, table := 4, parseOne(t, file).Table(tag); i < 20; i++ {
			table[i] = 0xf0 | byte(random.Uint32())
		}
		ft := parseOne(t, file)
		if err := ft.Err(); !errors.Is(err, ErrFont) || !strings.HasSuffix(err.Error(), ": "+tag) {
			t.Errorf("%s: got %v", tag, err)
		}
		if newFonts(t).Layout("AV", Style{Font: ft, Weight: 700}).Ink().Empty() {
			t.Errorf("%s: there is no ink", tag)
		}
	}
}

func TestValidFontsReportNothing(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Corpus(t, "fonts"), "*", "*.?tf"))
	for _, path := range paths {
		parsed, err := ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		face := newFonts(t).Face(Style{Font: parsed[0], Weight: 700})
		errs := []error{parsed[0].Err()}
		for g := range GlyphID(min(parsed[0].NumGlyphs(), 3000)) {
			errs = append(errs, face.Err(g))
		}
		if err := errors.Join(errs...); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}
