package textlayout

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
	"github.com/lamina-gfx/lamina/paint"
)

// lineGlyphs returns the glyphs of a line, relative to its left edge and baseline.
func lineGlyphs(l *Layout, index int) (glyphs []positionedGlyph) {
	ln := l.Line(index)
	for _, run := range l.Runs() {
		for _, g := range run.Glyphs {
			if run.Origin.Y == ln.Baseline {
				glyphs = append(glyphs, positionedGlyph{run.Face, g.ID, run.Origin.X + float64(g.X) - ln.Rect.Min.X, float64(g.Y)})
			}
		}
	}
	return glyphs
}

// checkLinesEqualSeparateLayouts compares each line of l, and any suffix, with its text laid out alone.
func checkLinesEqualSeparateLayouts(t *testing.T, fonts *Fonts, l *Layout, style Style, p Paragraph) {
	t.Helper()
	for index, text := range linesOf(l) {
		spans := []Span{{strings.TrimRight(text, " "), style}}
		isLast := index == l.NumLines()-1
		suffixStyle := style
		suffixStyle.Features = []Feature{{"none", 0}} // so that the suffix is shaped separately
		if isLast && l.Truncated() {
			spans = append(spans, Span{"…", suffixStyle})
		} else if !isLast && strings.HasSuffix(text, softHyphen) {
			spans = append(spans, Span{"-", suffixStyle})
		}
		alone := fonts.LayoutSpans(spans, Paragraph{Direction: p.Direction})
		got, expected := lineGlyphs(l, index), lineGlyphs(alone, 0)
		if !equalPositionedGlyphs(got, expected) || !near(l.Line(index).Rect.Dx(), alone.Size().X) {
			t.Fatalf("line %+q of %+q in %+v:\ngot      %v\nexpected %v", text, l.Text(), p, got, expected)
		}
		if alone.Size().X > p.Width+0.01 && l.Next(l.Line(index).Start)+2*len(softHyphen) < l.Line(index).End {
			t.Fatalf("line %+q of %+q exceeds the width %v", text, l.Text(), p.Width)
		}
	}
}

func TestLinesHaveTheGlyphsOfTheirOwnText(t *testing.T) {
	latin := "f|fi|ffl|ff|fff|f\u00adl|f\u00adf\u00adi|A|V|T|o|Y|r.|L|P|1|7|a-|a--|a->|a<-|a=>|a<=>|a==|a!=|a===|a/*|www|3x4a|2:3a|x\u0301"
	for name, c := range map[string]struct {
		path, fragments string
		direction       Direction
	}{
		"Inter":      {testenv.Corpus(t, "fonts/"+inter), latin, LeftToRight},
		"Cantarell":  {testenv.Corpus(t, "fonts/"+cantarell), latin, LeftToRight},
		"Fira Code":  {"/usr/share/fonts/truetype/firacode/FiraCode-Regular.ttf", latin, LeftToRight},
		"Noto Sans":  {"/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf", latin, LeftToRight},
		"Arabic":     {testenv.Corpus(t, "fonts/"+arabic), "سلم|لا|الله|كتب|ر|بِسْمِ|ن|ي|ب\u00adن", RightToLeft},
		"Devanagari": {testenv.Corpus(t, "fonts/"+devanagari), "क्षत्रिय|कि|र्क|द्ध|मा|ट्ट", LeftToRight},
	} {
		t.Run(name, func(t *testing.T) {
			fonts, random := newFonts(t), rand.New(rand.NewPCG(1, 5))
			if _, err := fonts.AddFile(testenv.SystemFont(t, c.path)); err != nil {
				t.Fatal(err)
			}
			fragments := strings.Split(c.fragments, "|")
			for range 400 {
				text := fragments[random.IntN(len(fragments))]
				for range random.IntN(30) {
					text += strings.Repeat(" ", random.IntN(5)/4) + fragments[random.IntN(len(fragments))]
				}
				style := Style{Size: 20}
				p := Paragraph{Width: 1 + 250*random.Float64(), Direction: c.direction}
				if p.Width > 40 {
					p.MaxLines = random.IntN(12)
				}
				l := fonts.LayoutSpans([]Span{{text, style}}, p)
				checkLinesEqualSeparateLayouts(t, fonts, l, style, p)
				if problem := checkLayout(l, p); problem != "" {
					t.Fatalf("%+q in %+v: %s", text, p, problem)
				}
				p.Width += 30
				checkLinesEqualSeparateLayouts(t, fonts, l.Wrap(p.Width), style, p)
			}
		})
	}
}

func TestSoftHyphenBreaksALigature(t *testing.T) {
	fonts, expected := newFonts(t, cantarell), []string{"Auf\u00ad", "lage"}
	l := set(fonts, strings.Join(expected, ""), Paragraph{Width: fonts.Layout("Auflag", Style{}).Size().X})
	if got := linesOf(l); !slices.Equal(got, expected) {
		t.Errorf("lines %+q, expected %+q", got, expected)
	}
	if got, separate := len(glyphsOf(fonts.Layout("fl", Style{}))), 2; got == separate {
		t.Error("the font has no such ligature")
	}
}

func TestEllipsisSplitsALigature(t *testing.T) {
	fonts := newFonts(t, cantarell)
	width := fonts.Layout("of", Style{}).Size().X + fonts.Layout("…", Style{}).Size().X
	if got := linesOf(set(fonts, "oflames", Paragraph{Width: width, MaxLines: 1})); got[0] != "of" {
		t.Errorf("the line is %q, expected \"of\"", got[0])
	}
}

func TestLongestKeepsReshapedLines(t *testing.T) {
	fonts := worldFonts(t)
	for _, text := range []string{opticks(t)[:3000], string(corpus(t, "text/udhr/arabic.txt"))[:3000]} {
		for width := 20.0; width < 300; width += 17 {
			l := set(fonts, text, Paragraph{Width: width})
			if !slices.Equal(linesOf(l.Wrap(l.Longest())), linesOf(l)) && l.Longest() <= width {
				t.Errorf("the lines at %v change at their own width %v", width, l.Longest())
			}
		}
	}
}

func TestBreakBetweenSpansEndsJoining(t *testing.T) {
	fonts := newFonts(t, arabic)
	for _, style := range []Style{{Size: 30}, {Color: paint.White}} {
		l := fonts.LayoutSpans([]Span{{Text: "س"}, {"م", style}}, Paragraph{Width: 1})
		got, expected := glyphsOf(l), glyphsOf(fonts.Layout("س\nم", Style{}))
		if !slices.EqualFunc(got, expected, func(a, b positionedGlyph) bool { return a.id == b.id }) {
			t.Errorf("got %v, expected the isolated forms %v", got, expected)
		}
	}
}
