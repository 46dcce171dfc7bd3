package textlayout

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"

	"github.com/lamina-gfx/lamina/internal/font/families"
	"github.com/lamina-gfx/lamina/internal/font/installed"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
)

func TestChoosingFaces(t *testing.T) {
	fonts := newFonts(t, inter, interItalic, cantarell, hebrew)
	regular := fonts.Face(Style{})
	if fonts.Face(Style{Size: 40, Weight: 400, Family: "Nothing, sans-serif"}) != regular ||
		fonts.Face(Style{Weight: 700}) != fonts.Face(Style{Variations: []Variation{{"wght", 700}}}) {
		t.Error("equal instances should be one Face")
	}
	if bold := fonts.Face(Style{Weight: 700}); bold.SyntheticBold() || bold.ID() == regular.ID() || area(bold, 'o') < 1.3*area(regular, 'o') {
		t.Error("bold should come from the weight axis")
	}
	for _, family := range []string{"", "Go", "monospace"} {
		if f := fonts.Face(Style{Family: family, Italic: true, Weight: 700}); !f.Font().Italic() || f.Slant() != 0 || f.SyntheticBold() {
			t.Errorf("%q has a real bold italic", family)
		}
	}
	for family, r := range map[string]rune{"cantarell": 'o', "'Noto Sans Hebrew'": 'ס'} { // CFF and TrueType wind opposite ways
		upright, bold, italic := fonts.Face(Style{Family: family}), fonts.Face(Style{Family: family, Weight: 700}), fonts.Face(Style{Family: family, Italic: true})
		if gain := area(bold, r) / area(upright, r); !bold.SyntheticBold() || gain < 1.25 || gain > 1.8 {
			t.Errorf("%s: synthetic bold has %v times the ink", family, gain)
		}
		g, _ := upright.Font().Glyph(r)
		if p, q := upright.Outline(g).Points()[3], italic.Outline(g).Points()[3]; !near(q.X, p.X-0.25*p.Y) || q.Y != p.Y {
			t.Errorf("%s: synthetic italic moves %v to %v", family, p, q)
		}
	}
}

func TestEmojiPresentation(t *testing.T) {
	for _, order := range [][]string{{inter, notoEmoji}, {notoEmoji, inter}} {
		fonts := newFonts(t, order...)
		for text, color := range map[string]bool{
			"❤\uFE0F": true, "❤\uFE0E": false, "1\uFE0F\u20E3": true, "👨‍👩‍👧‍👦": true, "👍🏽": true, "🇯🇵": true, "1": false, "#": false, " ": false,
			"❤": false,
		} {
			inked := slices.DeleteFunc(glyphsOf(fonts.Layout(text, Style{})), func(g positionedGlyph) bool {
				space, _ := g.face.Font().Glyph(' ')
				return g.id == space && text != " "
			})
			if len(inked) != 1 || inked[0].face.Font().HasColor() != color || inked[0].id == 0 {
				t.Errorf("%s first: %+q gives %v, expected one glyph, in colour: %v", order[0], text, inked, color)
			}
		}
	}
}

func TestFallbackOrder(t *testing.T) {
	fonts := newFonts(t, hebrew, inter, cantarell)
	if got := familiesOf(fonts.Layout("a╬א", Style{})); !slices.Equal(got, []string{"Inter", "Go", "Noto Sans Hebrew"}) {
		t.Errorf("fonts %q, expected the program's in order and then Go", got)
	}
	if got := familiesOf(fonts.Layout("a", Style{Family: "Noto Sans Hebrew, Cantarell"})); got[0] != "Cantarell" {
		t.Errorf("fonts %q, expected the second of the list", got)
	}
	if l := fonts.Layout("a中", Style{}); l.Missing() != 1 {
		t.Errorf("%d glyphs missing, expected 1", l.Missing())
	}
	if !sameGlyphs(fonts.Layout("e\u0301", Style{Family: "Go"}), fonts.Layout("é", Style{Family: "Go"})) {
		t.Error("a decomposed accent should stay in a font that has it composed")
	}
}

func TestSystemFontsAreScannedOnDemand(t *testing.T) {
	footprint := func(name, family string, runes string) fontscan.Footprint {
		f := fontscan.Footprint{Location: fontscan.Location{File: testenv.Corpus(t, name)}, Family: family}
		f.Aspect.SetDefaults()
		for _, r := range runes {
			f.Runes.Add(r)
		}
		return f
	}
	index := []fontscan.Footprint{
		footprint("README.md", "asans", "א"), footprint("fonts/"+hebrew, "notosanshebrew", "א"),
		footprint("fonts/"+cantarell, "cantarell", "a"), footprint("fonts/"+inter, "inter", "❤"), footprint("fonts/"+notoEmoji, "notocoloremoji", "❤"),
	}
	scans, before := 0, system
	system = newSystemFonts(func() *installed.Index { scans++; return &installed.Index{Fonts: index} })
	defer func() { system = before }()

	fonts := NewFonts(Options{})
	fonts.Layout("\uFEFFcafe\u0301\u200d\t\x00\xff\u2009\n", Style{Family: "Go, Cantarell", Weight: 700})
	newFonts(t).Layout("א", Style{Family: "Cantarell"})
	if scans != 0 {
		t.Fatal("the system was scanned without need")
	}
	got := familiesOf(fonts.LayoutSpans([]Span{{"a", Style{Family: "Cantarell"}}, {Text: "❤\uFE0Fא"}}, Paragraph{}))
	if expected := []string{"Cantarell", "Noto Color Emoji", "Noto Sans Hebrew"}; !slices.Equal(got, expected) || scans != 1 {
		t.Errorf("%q after %d scans, expected %q", got, scans, expected)
	}
}

// installFamilies replaces the system's fonts with copies of a corpus font, one for each of names.
// It returns a function that gives the family of each run of a layout.
func installFamilies(t *testing.T, file, names string, region families.Region) func(*Layout) string {
	index, before := &installed.Index{Region: region}, system
	system = newSystemFonts(func() *installed.Index { return index })
	t.Cleanup(func() { system = before })
	data := corpus(t, "fonts/"+file)
	for name := range strings.SplitSeq(names, ", ") {
		ft := parseOne(t, data)
		ft.family = name
		location := fontscan.Location{File: name}
		footprint := fontscan.Footprint{Location: location, Family: font.NormalizeFamily(name), Aspect: ft.aspect}
		for r := range ft.Runes() {
			footprint.Runes.Add(r)
		}
		index.Fonts = append(index.Fonts, footprint)
		system.loaded.put(location, func() *Font { return ft }, 0)
	}
	return func(l *Layout) string { return strings.Join(familiesOf(l), ", ") }
}

func TestHanFollowsLanguageThenNeighboursThenLocale(t *testing.T) {
	getFamilies := installFamilies(t, cjk, "Yi, SimSun, Microsoft YaHei, Microsoft JhengHei, Yu Gothic, Malgun Gothic", families.TraditionalChinese)
	for _, c := range []struct{ text, family, language, expected string }{
		{"人人、生而。", "", "", "Microsoft JhengHei"},
		{"。", "", "en", "Microsoft JhengHei"},
		{"「人人」は、", "", "", "Yu Gothic"},
		{"人は\n人", "", "", "Yu Gothic, Microsoft JhengHei"},
		{"人人、", "", "ko", "Malgun Gothic"},
		{"人は、", "", "zh-CN", "Microsoft YaHei"},
		{"人人、", "serif", "zh-CN", "SimSun"},
	} {
		l := NewFonts(Options{}).Layout(c.text, Style{Family: c.family, Language: c.language})
		if got := getFamilies(l); got != c.expected {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestPunctuationTakesTheFontOfItsNeighbours(t *testing.T) {
	fonts := newFonts(t, hebrew, cantarell, arabic) // the first lacks "!", and both others have it
	for text, expected := range map[string][]string{
		"سلام!": {"Noto Sans Arabic"}, "!!سلام": {"Noto Sans Arabic"}, "a!": {"Cantarell"}, "!": {"Cantarell"},
	} {
		if got := familiesOf(fonts.Layout(text, Style{})); !slices.Equal(got, expected) {
			t.Errorf("%q: got %q, expected %q", text, got, expected)
		}
	}
	if got := familiesOf(fonts.Layout("سلام!", Style{Family: "Noto Sans Hebrew, Cantarell"})); len(got) != 2 {
		t.Errorf("got %q, expected the named family for the punctuation", got)
	}
}

func TestAliasesAndGenericFamilies(t *testing.T) {
	getFamilies := installFamilies(t, cantarell, "Liberation Sans, Liberation Mono, Liberation Serif, Impact", 0)
	for family, expected := range map[string][2]string{ // with and without the system's fonts
		"Courier New":              {"Liberation Mono", "Go Mono"},
		"'Helvetica', serif":       {"Liberation Sans", "Go"},
		"ui-monospace, sans-serif": {"Go Mono", "Go Mono"},
		"Consolas":                 {"Go Mono", "Go Mono"},
		"Consolas, Impact":         {"Impact", "Go Mono"},
		"Monotype Corsiva":         {"Go", "Go"},
		"Garamond":                 {"Liberation Serif", "Go"},
		"ui-serif":                 {"Liberation Serif", "Go"},
		"fantasy":                  {"Impact", "Go"},
	} {
		for i, fonts := range []*Fonts{NewFonts(Options{}), newFonts(t)} {
			if got := getFamilies(fonts.Layout("a", Style{Family: family})); got != expected[i] {
				t.Errorf("%q: got %s, expected %s", family, got, expected[i])
			}
		}
	}
}

func TestEmojiFontIsNotTheDefaultFamily(t *testing.T) {
	for _, name := range []string{notoEmoji, "color-fonts/twemoji_smiley-sbix.ttf"} {
		fonts := newFonts(t, name)
		if got := fonts.Face(Style{}).Font().Family(); got != "Go" {
			t.Errorf("%s: the default family is %s", name, got)
		}
		if fonts.Face(Style{Family: "emoji"}).Font() != fonts.All()[0] {
			t.Errorf("%s is not the family \"emoji\"", name)
		}
	}
}

func TestScriptTakesItsOwnFamily(t *testing.T) {
	for names, expected := range map[string][2]string{ // for the default family, and for serif
		"DejaVu Sans, Noto Sans Thai, Noto Serif Thai": {"Noto Sans Thai", "Noto Serif Thai"},
		"Microsoft Sans Serif, Tahoma, Leelawadee UI":  {"Leelawadee UI", "Leelawadee UI"},
	} {
		getFamilies := installFamilies(t, thai, names, 0)
		for i, family := range []string{"", "serif"} {
			if got := getFamilies(NewFonts(Options{}).Layout("ไทย", Style{Family: family})); got != expected[i] {
				t.Errorf("%q among %s: got %s, expected %s", family, names, got, expected[i])
			}
		}
	}
}
