package textlayout

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
)

func TestLabelEqualsGeneralRoute(t *testing.T) {
	fonts, labels := newFonts(t, inter, cantarell), 0
	for i, text := range append(proseLines(t)[:300], "", " ", "R1234 C5 73921", "12:30 -> 3x4", "Ελλάδα", "office ") {
		l := fonts.Layout(text, Style{Size: 13.3, Family: []string{"", "Cantarell", "Go"}[i%3], Color: paint.White})
		if l.isLabel() {
			labels++
		}
		full := l.Wrap(0)
		if !sameGlyphs(l, full) || l.Size().Sub(full.Size()).Len() > 0.002 || l.Baseline() != full.Baseline() ||
			!l.Ink().In(full.Ink().Outset(0.002)) || !full.Ink().In(l.Ink().Outset(0.002)) {
			t.Fatalf("%q: %v %v, in full %v %v", text, l.Size(), l.Ink(), full.Size(), full.Ink())
		}
		if n := l.Wrap(l.Size().X).NumLines(); n != 1 {
			t.Fatalf("%q takes %d lines at its own width", text, n)
		}
	}
	if labels < 280 {
		t.Errorf("only %d took the short route", labels)
	}
}

func TestForcedBreaks(t *testing.T) {
	fonts := newFonts(t)
	clean := fonts.Layout("one\ntwo\n\nthree\n", Style{})
	for _, end := range []string{"\n", "\r\n", "\r", "\u2029", "\u2028", "\u0085"} {
		for _, bom := range []string{"", "\uFEFF"} {
			expected := []string{bom + "one" + end, "two" + end, end, "three" + end, ""}
			l := fonts.Layout(strings.Join(expected, ""), Style{})
			if !slices.Equal(linesOf(l), expected) || !sameGlyphs(l, clean) || l.Size() != clean.Size() {
				t.Errorf("lines %q, expected %q, drawn as with LF", linesOf(l), expected)
			}
		}
	}
}

func TestWrapping(t *testing.T) {
	fonts := newFonts(t, cjk, thai)
	mono := Style{Family: "monospace"}
	column := fonts.Layout("x", mono).Size().X
	for _, c := range []struct {
		columns  float64
		expected []string
	}{
		{7, []string{"one two ", "three"}},
		{5, []string{"a   b      ", "c"}},
		{6, []string{"well-", "known"}},
		{4, []string{"abcd", "efgh", "i j"}},
		{5, []string{"a ", "b\u00A0cd"}},
		{0.1, []string{"a ", "e\u0301", "b"}},
		{5, []string{"soft\u00AD", "ware"}},
		{5, []string{"你好世", "界。"}},
		{5.5, []string{"你好", "世。"}},
		{5.5, []string{"ภาษา", "ไทย"}},
	} {
		l := fonts.LayoutSpans([]Span{{strings.Join(c.expected, ""), mono}}, Paragraph{Width: c.columns * column})
		if got := linesOf(l); !slices.Equal(got, c.expected) {
			t.Errorf("at %v columns: %q, expected %q", c.columns, got, c.expected)
		}
	}
	l := fonts.LayoutSpans([]Span{{"soft\u00ADware", mono}}, Paragraph{Width: 5 * column})
	if !near(l.Line(0).Rect.Dx(), 5*column) || !near(l.Wrap(0).Size().X, 8*column) {
		t.Error("a soft hyphen should show only where the line breaks")
	}
}

// TestRandomText checks what must hold of any text at any width.
func TestRandomText(t *testing.T) {
	fonts, rng := worldFonts(t), rand.New(rand.NewPCG(2, 8))
	words := []string{"office", "AV", "שלום", "עוֹלָם", "السلام", "لا", "क्षत्रिय", "น้ำใจ", "中文", "👨‍👩‍👧‍👦", "🇯🇵", "12", "3.5", "(", ")", ", ",
		" ", " ", " ", "  ", "\t", "\n", "\r\n", "\u2029", "\u2028", "\xff", "\xe2\x82", "\u200d", "\u202b", "\u202c", "\u2067", "\u2069", "\x00", "\x1d", "\u0301", "\u00ad", "\ufeff"}
	for range 1500 {
		var spans []Span
		for range 1 + rng.IntN(4) {
			s := Span{Style: Style{Size: float64(10 + 5*rng.IntN(2)), Underline: rng.IntN(2) == 0, LetterSpacing: float64(rng.IntN(5) / 4)}}
			for range rng.IntN(7) {
				s.Text += words[rng.IntN(len(words))]
			}
			spans = append(spans, s)
		}
		p := Paragraph{Width: float64(rng.IntN(150)), Align: Align(rng.IntN(6)), Direction: Direction(rng.IntN(3))}
		if rng.IntN(5) == 0 {
			p.MaxLines = 1 + rng.IntN(3)
		}
		l := fonts.LayoutSpans(spans, p)
		if err := checkLayout(l, p); err != "" {
			t.Fatalf("%+q in %+v: %s", l.Text(), p, err)
		}
		wider := p
		wider.Width += 40
		if !sameGlyphs(l.Wrap(wider.Width), fonts.LayoutSpans(spans, wider)) {
			t.Fatalf("%+q: wrapping again differs from a new layout", l.Text())
		}
	}
}

func checkLayout(l *Layout, p Paragraph) string {
	if l.Err() != nil {
		return l.Err().Error()
	}
	end, y := 0, 0.0
	for i := range l.NumLines() {
		ln, inner := l.Line(i), &l.wrapped().lines[i]
		if ln.Start != end || ln.Rect.Min.Y != y {
			return "lines do not follow each other"
		}
		end, y = ln.End, ln.Rect.Max.Y
		cells := inner.graphemeCells()
		if p.Width > 60 && ln.Rect.Max.X > p.Width+0.01 && len(cells) > 1 && !l.Truncated() && !strings.Contains(l.Text(), "\t") {
			return "a line is too wide"
		}
		covered := 0
		for j, c := range cells {
			covered += c.end - c.start
			if j > 0 && !near(c.left, cells[j-1].right) && !l.Truncated() {
				return "graphemes do not abut"
			}
			if l.Next(c.start) != c.end || l.Prev(c.end) != c.start {
				return "Next and Prev disagree with the line"
			}
			if c.right-c.left > 1 {
				at := l.PositionAt(geom.Pt(c.left+0.1, ln.Baseline))
				if !near(l.Caret(at).Min.X, c.left) || l.LineOf(at) != i || !near(l.Caret(l.Right(at)).Min.X, c.right) {
					return "a click does not give the caret under it"
				}
			}
		}
		if covered != inner.end-inner.start {
			return "a rune is not on its line exactly once"
		}
	}
	if end != len(l.Text()) && !l.Truncated() || y != l.Size().Y {
		return "the lines do not cover the text"
	}
	for _, r := range l.Runs() {
		for _, g := range r.Glyphs {
			at := r.Origin.Add(geom.Pt(float64(g.X), float64(g.Y)))
			ink := geom.Scale(r.Size, r.Size).ApplyRect(r.Face.Outline(g.ID).Bounds()).Add(at)
			if !ink.Empty() && (!ink.In(r.Ink.Outset(1e-9)) || !r.Ink.In(l.Ink())) {
				return "ink is not covered"
			}
		}
	}
	for offset := -1; offset <= min(len(l.Text())+1, 200); offset++ { // any offset is safe
		at := Position{offset, offset%2 == 0}
		l.Word(offset)
		l.Selection(offset, offset+3)
		if !l.Caret(l.Left(at)).Finite() || l.Prev(offset) > max(offset, 3) || l.Next(offset) > len(l.Text()) {
			return "an odd offset gives nonsense"
		}
	}
	return ""
}

func TestDeclarationsLayOut(t *testing.T) {
	fonts := worldFonts(t)
	for name := range udhr {
		p := Paragraph{Width: 400, Align: Justify}
		l := set(fonts, string(corpus(t, "text/udhr/"+name+".txt")), p)
		if err := checkLayout(l, p); err != "" || l.Missing() != 0 {
			t.Errorf("%s: %s; %d glyphs missing", name, err, l.Missing())
		}
		if rtl := name == "arabic" || name == "hebrew"; l.Line(0).RTL != rtl {
			t.Errorf("%s: right to left is %v", name, !rtl)
		}
	}
}

// visualOrder returns the graphemes of a line from left to right.
func visualOrder(l *Layout, line int) (s string) {
	for _, c := range l.wrapped().lines[line].graphemeCells() {
		s += l.Text()[c.start:c.end]
	}
	return s
}

func TestBidi(t *testing.T) {
	fonts := newFonts(t, inter, hebrew)
	toHebrew := strings.NewReplacer("A", "א", "B", "ב", "C", "ג", "D", "ד")
	for _, c := range []struct {
		text, expected string
		direction      Direction
	}{
		{"ab ABC cd", "ab CBA cd", Auto},
		{"ABC ab cd D", "D ab cd CBA", Auto},
		{"ab ABC 12 cd ef", "ab 12 CBA cd ef", Auto}, // levels 0, 1, 2, 0
		{"ab ABC 12cd", "ab 12 CBAcd", Auto},
		{"12 AB", "BA 12", Auto},
		{"ab!", "!ab", RightToLeft},
		{"AB!", "BA!", LeftToRight},
		{strings.Repeat("AB ab ", 2000) + "C", "C" + strings.Repeat(" ab BA", 2000), Auto},
	} {
		l := set(fonts, toHebrew.Replace(c.text), Paragraph{Direction: c.direction})
		if got := visualOrder(l, 0); got != toHebrew.Replace(c.expected) {
			t.Errorf("%.30q shows as %+.30q, expected %.30q", c.text, got, c.expected)
		}
	}
	// Each line is ordered on its own, and the space at its end hangs on the left.
	l := set(fonts, toHebrew.Replace("ABC one two DA"), Paragraph{Width: 70})
	if got, expected := visualOrder(l, 0)+"|"+visualOrder(l, 1), toHebrew.Replace(" one CBA|AD two"); got != expected || !near(l.Line(0).Rect.Max.X, 70) {
		t.Errorf("got %+q, expected %+q at the right edge", got, expected)
	}
	closing, _ := fonts.All()[0].Glyph(')')
	if g := glyphsOf(fonts.Layout("א(", Style{})); g[0].id != closing {
		t.Error("a bracket is not mirrored")
	}
}

func TestAlignment(t *testing.T) {
	fonts := newFonts(t, inter, hebrew, cjk)
	for text, sides := range map[string][6]float64{"abc": {0, 1, 0, 1, 0.5, 0}, "אבג": {1, 0, 0, 1, 0.5, 1}} {
		for align, side := range sides {
			r := set(fonts, text, Paragraph{Width: 200, Align: Align(align)}).Line(0).Rect
			if !near(r.Min.X, side*(200-r.Dx())) {
				t.Errorf("%q aligned by %d is at %v", text, align, r)
			}
		}
	}
	for _, text := range []string{opticks(t)[2000:2400], strings.Repeat("人人生而自由", 9)} {
		l := set(fonts, text, Paragraph{Width: 203, Align: Justify})
		for i := range l.NumLines() - 1 {
			solid := l.Line(i).Start + len(strings.TrimRight(linesOf(l)[i], " "))
			if x := l.Caret(Position{solid, true}).Min.X; !near(x, 203) {
				t.Errorf("justified line %d ends at %v", i, x)
			}
		}
		if l.Line(l.NumLines()-1).Rect.Dx() > 202 {
			t.Error("the last line is stretched")
		}
	}
}

func TestLineHeightAndTabs(t *testing.T) {
	fonts := newFonts(t, inter, arabic)
	if h := set(fonts, "a\nسلام\n", Paragraph{LineHeight: 1.5}).Size().Y; !near(h, 3*24) {
		t.Errorf("three lines of 24 take %v", h)
	}
	mixed := fonts.LayoutSpans([]Span{{"a", Style{Size: 10}}, {"b", Style{Size: 40}}}, Paragraph{})
	if big := fonts.Layout("b", Style{Size: 40}); mixed.Size().Y != big.Size().Y || mixed.Runs()[0].Origin.Y != big.Baseline() {
		t.Error("spans should share the baseline of the largest")
	}
	var xs []float64
	for _, g := range glyphsOf(set(fonts, "a\tb\t\tc", Paragraph{TabWidth: 50})) {
		xs = append(xs, g.x)
	}
	if !slices.EqualFunc(xs, []float64{0, 50, 150}, near) {
		t.Errorf("tabbed letters at %v", xs)
	}
	mono := Style{Family: "Go Mono"}
	if !near(fonts.Layout("1234567\tx", mono).Size().X, fonts.Layout("12345678x", mono).Size().X) {
		t.Error("the default stop is not eight spaces")
	}
}

func TestEllipsis(t *testing.T) {
	fonts := newFonts(t, hebrew)
	mono := Style{Family: "monospace"}
	width := fonts.Layout("12345678", mono).Size().X
	for _, c := range []struct {
		text, expected, ellipsis string
		lines                    int
	}{
		{"hello wonderful world", "hello w…", "", 1},
		{"hello wonderful world", "hello...", "...", 1},
		{"abcdef ghij", "abcdef…", "", 1},
		{"one two three four five", "one two\nthree f…", "", 2},
		{"one\ntwo", "one…", "", 1},
		{"one\n", "one", "", 1},
		{"12345678", "12345678", "", 1},
	} {
		l := fonts.LayoutSpans([]Span{{c.text, mono}}, Paragraph{Width: width, MaxLines: c.lines, Ellipsis: c.ellipsis})
		if !sameGlyphs(l, fonts.Layout(c.expected, mono)) || l.Truncated() != strings.ContainsAny(c.expected, "….") {
			t.Errorf("%q shows %q, expected %q", c.text, linesOf(l), c.expected)
		}
	}
	l := set(fonts, "אבג דהו זחט יכל מנס", Paragraph{Width: 60, MaxLines: 1})
	if dots, _ := l.Runs()[0].Face.Font().Glyph('…'); l.Runs()[0].Glyphs[0].ID != dots {
		t.Error("a right-to-left line should have its ellipsis on the left")
	}
}

func TestSpans(t *testing.T) {
	fonts, red := newFonts(t, inter, arabic), paint.RGB(0xff0000)
	for _, halves := range [][2]string{{"A", "V"}, {"سل", "م"}} {
		l := fonts.LayoutSpans([]Span{{Text: halves[0]}, {halves[1], Style{Color: red}}}, Paragraph{})
		if runs := l.Runs(); !sameGlyphs(l, fonts.Layout(halves[0]+halves[1], Style{})) || len(runs) != 2 || runs[0].Color == runs[1].Color {
			t.Errorf("colour should part the runs of %q and move nothing", halves)
		}
	}
	joined := fonts.LayoutSpans([]Span{{Text: "سل"}, {"م", Style{Size: 30}}}, Paragraph{})
	if glyphsOf(joined)[0].id != glyphsOf(fonts.Layout("سلم", Style{}))[0].id {
		t.Error("letters should join across sizes")
	}
	for text, expected := range map[string]float64{"abc": 6, "سلم": 0} {
		if d := fonts.Layout(text, Style{LetterSpacing: 2}).Size().X - fonts.Layout(text, Style{}).Size().X; !near(d, expected) {
			t.Errorf("spacing widens %q by %v", text, d)
		}
	}
	l := fonts.Layout("ab سلم cd", Style{Underline: true, Strike: true, Color: red})
	if d := l.Decorations(); len(d) != 2 || !near(d[0].Rect.Dx(), l.Size().X) || d[0].Rect.Min.Y <= l.Baseline() ||
		d[1].Rect.Max.Y >= l.Baseline() || d[0].Color != red || !d[0].Rect.In(l.Ink()) {
		t.Errorf("decorations %v", d)
	}
}

func TestInvalidUTF8(t *testing.T) {
	fonts := newFonts(t, inter)
	if l := fonts.Layout("a\xffb\xc3", Style{}); !sameGlyphs(l, fonts.Layout("a\uFFFDb\uFFFD", Style{})) || l.Missing() != 0 || l.Next(1) != 2 {
		t.Error("a bad byte should draw U+FFFD and count as one byte")
	}
}

func TestBadInput(t *testing.T) {
	fonts, nan := newFonts(t, inter), math.NaN()
	good := fonts.Layout("text", Style{})
	for i, c := range []struct {
		field string
		style Style
		p     Paragraph
	}{
		{field: "Size", style: Style{Size: nan}},
		{field: "Size", style: Style{Size: -1}},
		{field: "Size", style: Style{Size: math.Inf(1)}},
		{field: "Weight", style: Style{Weight: nan}},
		{field: "LetterSpacing", style: Style{LetterSpacing: math.Inf(-1)}},
		{field: "wght", style: Style{Variations: []Variation{{"wght", nan}}}},
		{field: "ligatures", style: Style{Features: []Feature{{"ligatures", 1}}}},
		{field: "Width", p: Paragraph{Width: nan}},
		{field: "Width", p: Paragraph{Width: -5}},
		{field: "LineHeight", p: Paragraph{LineHeight: nan}},
		{field: "TabWidth", p: Paragraph{TabWidth: -1}},
		{field: "MaxLines", p: Paragraph{MaxLines: -1}},
		{field: "Align", p: Paragraph{Align: 99}},
		{field: "Direction", p: Paragraph{Direction: 99}},
	} {
		l := fonts.LayoutSpans([]Span{{"text", c.style}}, c.p)
		if !errors.Is(l.Err(), ErrStyle) || !strings.Contains(l.Err().Error(), c.field) || !sameGlyphs(l, good) {
			t.Errorf("case %d: error %v, expected one about %s and the default look", i, l.Err(), c.field)
		}
	}
	mebibyte := Span{Text: strings.Repeat("a", 1<<20)}
	if l := fonts.LayoutSpans(slices.Repeat([]Span{mebibyte}, 65), Paragraph{}); !errors.Is(l.Err(), ErrTooLong) {
		t.Errorf("65 MiB gives %v", l.Err())
	}
	if l := fonts.LayoutSpans(nil, Paragraph{}); l.Err() != nil || len(l.Runs()) != 0 || l.Caret(Position{}).Dy() != good.Size().Y {
		t.Error("no spans should give one empty line")
	}
}
