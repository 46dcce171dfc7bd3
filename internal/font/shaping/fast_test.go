package shaping

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/lamina-gfx/lamina/internal/font/sfnt"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
)

func read(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func parse(t testing.TB, data []byte) (*Font, []tables.VariationAxisRecord) {
	t.Helper()
	source := parseSource(t, data)
	return NewFont(source), source.Axes
}

func parseSource(t testing.TB, data []byte) *sfnt.Font {
	t.Helper()
	sources, err := sfnt.Parse(sfnt.NewFile(data), 0)
	if err != nil {
		t.Fatal(err)
	}
	return sources[0]
}

func inter(t testing.TB) *Font {
	f, _ := parse(t, read(t, testenv.Corpus(t, "fonts/inter/Inter-roman.var.ttf")))
	return f
}

func prose(t testing.TB) []string {
	text := []rune(strings.Join(strings.Fields(string(read(t, testenv.Corpus(t, "text/opticks/opticks.txt")))), " "))
	var lines []string
	for line := range slices.Chunk(text, 130) {
		lines = append(lines, string(line))
	}
	return lines
}

// fragments provoke ligatures, contextual alternates and kerning, with and
// across spaces.
var fragments = strings.Split("f|fi|ffl|ff|fj|Th| | |  |A|V|T|o|Y|L|P|.|,|-|--|->|<-|=>|<=>|==|!=|:|3|12|0|7|x|×|*|(|)|[|]|{|}|@|+|/|1/2|"+
	"’|“|”|é|ß|Æ|r|y|i|j|l|st|ct|…|–|—|#|&|www|ş|ţ|l·l|íj|simple_linear|radial_repeat", "|")

// equalGlyphs ignores UnsafeToBreak, which HarfBuzz also sets where a pair is adjusted by zero.
func equalGlyphs(a, b []Glyph) bool {
	return slices.EqualFunc(a, b, func(g, h Glyph) bool {
		g.UnsafeToBreak = h.UnsafeToBreak
		return g == h
	})
}

// compareShapers shapes random text both ways and returns how often the fast
// shaper accepted it.
func compareShapers(t *testing.T, data []byte, rounds int) (accepted int) {
	f, axes := parse(t, data)
	rng := rand.New(rand.NewPCG(1, uint64(len(data))))
	byScript := map[language.Script][]rune{}
	for it := f.Cmap.Iter(); it.Next(); {
		r, _ := it.Char()
		byScript[language.LookupScript(r)] = append(byScript[language.LookupScript(r)], r)
	}
	features := []ot.Tag{tagKern}
	for _, feature := range slices.Concat(f.GSUB.Features, f.GPOS.Features) {
		features = append(features, feature.Tag)
	}
	scripts := []language.Script{language.Latin, language.Latin, language.Latin, language.Common, language.Greek, language.Cyrillic, language.Han}
	for round := range rounds {
		var coords []font.VarCoord
		if round%2 == 1 && len(axes) > 0 {
			var design []float32
			for _, a := range axes {
				design = append(design, a.Minimum+rng.Float32()*(a.Maximum-a.Minimum))
			}
			coords = f.NormalizeVariations(design)
		}
		face, p := f.Face(coords), Props{Script: scripts[round%len(scripts)]}
		p.Language = []language.Language{"", "", "en-us", "tr", "ro", "ca", "nl", "sr", "bg"}[rng.IntN(9)]
		for range rng.IntN(4) {
			p.Features = append(p.Features, harfbuzz.Feature{
				Tag: features[rng.IntN(len(features))], Value: uint32(min(1, rng.IntN(4))), End: harfbuzz.FeatureGlobalEnd,
			})
		}
		pool := slices.Concat(byScript[p.Script], byScript[language.Common], []rune{' '})
		slices.Sort(pool)
		for range 60 {
			var text string
			for range 1 + rng.IntN(8) {
				if p.Script == language.Latin && rng.IntN(10) > 0 {
					text += fragments[rng.IntN(len(fragments))]
				} else {
					text += string(pool[rng.IntN(len(pool))])
				}
			}
			got, ok := face.ShapeFast(nil, text, p)
			if !ok {
				continue
			}
			accepted++
			if expected, err := face.Shape(nil, text, 0, len(text), p); err != nil || !equalGlyphs(got, expected) {
				t.Fatalf("%q with %v at %v:\nfast     %v\nHarfBuzz %v %v", text, p, coords, got, expected, err)
			}
		}
	}
	return accepted
}

func TestFastShaperEqualsHarfBuzz(t *testing.T) {
	if compareShapers(t, goregular.TTF, 14) < 100 {
		t.Error("the Go font is hardly ever shaped by the fast shaper")
	}
	paths, _ := filepath.Glob(filepath.Join(testenv.Corpus(t, "fonts"), "*", "*.?tf"))
	system, _ := filepath.Glob("/usr/share/fonts/*/*/*.?tf")
	for _, path := range append(paths, system[:min(len(system), 24)]...) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			rounds, atLeast := 7, 0
			if dir := filepath.Base(filepath.Dir(path)); dir == "inter" || dir == "cantarell" {
				rounds, atLeast = 140, 4000
			}
			if n := compareShapers(t, read(t, path), rounds); n < atLeast {
				t.Errorf("only %d of %d strings were shaped by the fast shaper", n, rounds*60)
			}
		})
	}
}

func TestFastShaperTakesProse(t *testing.T) {
	face, p := inter(t).Face(nil), Props{Script: language.Latin}
	lines, taken := prose(t)[:600], 0
	for _, line := range lines {
		if got, ok := face.ShapeFast(nil, line, p); ok {
			taken++
			if expected, _ := face.Shape(nil, line, 0, len(line), p); !equalGlyphs(got, expected) {
				t.Fatalf("%q differs", line)
			}
		}
	}
	if taken < len(lines)*95/100 {
		t.Errorf("%d of %d lines were shaped by the fast shaper", taken, len(lines))
	}
}

func TestFeatureVariationKeepsOtherFeatures(t *testing.T) {
	source := parseSource(t, read(t, testenv.Corpus(t, "fonts/inter/Inter-roman.var.ttf")))
	source.Parsed.GSUB.FeatureVariations = []tables.FeatureVariationRecord{{}} // always in force; changes nothing
	varied, p := NewFont(source).Face(nil), Props{Script: language.Latin}
	const text = "3x4 (A)"
	expected, _ := inter(t).Face(nil).Shape(nil, text, 0, len(text), p)
	full, _ := varied.Shape(nil, text, 0, len(text), p)
	fast, _ := varied.ShapeFast(nil, text, p)
	if !slices.Equal(full, expected) || !equalGlyphs(fast, expected) {
		t.Errorf("got %v and %v, expected %v", full, fast, expected)
	}
}

func TestFastShaperFollowsLanguage(t *testing.T) {
	face := inter(t).Face(nil)
	shape := func(lang language.Language) uint16 {
		glyphs, ok := face.ShapeFast(nil, "ş", Props{Script: language.Latin, Language: lang})
		if !ok {
			t.Fatalf("%q was declined", lang)
		}
		return glyphs[0].ID
	}
	if shape("en") != shape("") || shape("ro") == shape("") {
		t.Error("Romanian, and not English, should turn the cedilla into a comma")
	}
}

// go-text positions the marks of a font without GPOS by the extents of its glyphs.
func TestMarksOfACFFFontWithoutGPOSArePositioned(t *testing.T) {
	data := bytes.Replace(read(t, testenv.Corpus(t, "fonts/cantarell/Cantarell-Regular.otf")), []byte("GPOS"), []byte("GPOs"), 1)
	whole, err := font.ParseTTF(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	face := NewFont(parseSource(t, data)).Face(nil)
	for _, text := range []string{"x\u0301", "X\u0301\u0308q\u0323"} {
		buffer := harfbuzz.NewBuffer()
		buffer.AddRunes([]rune(text), 0, -1)
		buffer.GuessSegmentProperties()
		buffer.Shape(harfbuzz.NewFont(whole), nil)
		got, err := face.Shape(nil, text, 0, len(text), Props{Script: language.Latin})
		samePosition := func(g Glyph, p harfbuzz.GlyphPosition) bool { return g.X == p.XOffset && g.Y == p.YOffset }
		if err != nil || got[1].X == 0 || !slices.EqualFunc(got, buffer.Pos, samePosition) {
			t.Errorf("%+q: got %v and %v, expected %v", text, got, err, buffer.Pos)
		}
	}
}

func BenchmarkLine(b *testing.B) {
	face, lines, p := inter(b).Face(nil), prose(b), Props{Script: language.Latin}
	var glyphs []Glyph
	b.Run("fast", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			glyphs, _ = face.ShapeFast(glyphs[:0], lines[i%len(lines)], p)
		}
	})
	b.Run("harfbuzz", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			line := lines[i%len(lines)]
			glyphs, _ = face.Shape(glyphs[:0], line, 0, len(line), p)
		}
	})
}
