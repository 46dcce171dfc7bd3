package textlayout

import (
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
)

const (
	inter       = "inter/Inter-roman.var.ttf"
	interItalic = "inter/Inter-italic.var.ttf"
	cantarell   = "cantarell/Cantarell-Regular.otf"
	arabic      = "noto-sans/NotoSansArabic-Regular.ttf"
	hebrew      = "noto-sans/NotoSansHebrew-Regular.ttf"
	devanagari  = "noto-sans/NotoSansDevanagari-Regular.ttf"
	thai        = "noto-sans/NotoSansThai-Regular.ttf"
	cjk         = "droid-cjk/DroidSansFallback-subset.ttf"
	notoEmoji   = "noto-cbdt/NotoColorEmoji-subset-cbdt.ttf"
)

var udhr = map[string]string{"arabic": arabic, "hebrew": hebrew, "hindi": devanagari, "thai": thai, "chinese": cjk}

func corpus(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(testenv.Corpus(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// newFonts returns a set of the corpus's fonts, without the system's.
func newFonts(t testing.TB, names ...string) *Fonts {
	t.Helper()
	fonts := NewFonts(Options{NoSystemFonts: true})
	for _, name := range names {
		if _, err := fonts.AddFile(testenv.Corpus(t, "fonts/"+name)); err != nil {
			t.Fatal(err)
		}
	}
	return fonts
}

func worldFonts(t testing.TB) *Fonts {
	return newFonts(t, inter, arabic, hebrew, devanagari, thai, cjk, notoEmoji)
}

func opticks(t testing.TB) string {
	return strings.Join(strings.Fields(string(corpus(t, "text/opticks/opticks.txt"))), " ")
}

func proseLines(t testing.TB) (lines []string) {
	for line := range slices.Chunk([]rune(opticks(t)), 130) {
		lines = append(lines, string(line))
	}
	return lines
}

func set(f *Fonts, text string, p Paragraph) *Layout { return f.LayoutSpans([]Span{{Text: text}}, p) }

// A positionedGlyph is a glyph in layout space.
type positionedGlyph struct {
	face *Face
	id   GlyphID
	x, y float64
}

func glyphsOf(l *Layout) (out []positionedGlyph) {
	for _, r := range l.Runs() {
		for _, g := range r.Glyphs {
			out = append(out, positionedGlyph{r.Face, g.ID, r.Origin.X + float64(g.X), r.Origin.Y + float64(g.Y)})
		}
	}
	return out
}

func near(a, b float64) bool { return math.Abs(a-b) < 0.002 }

func sameGlyphs(a, b *Layout) bool { return equalPositionedGlyphs(glyphsOf(a), glyphsOf(b)) }

func equalPositionedGlyphs(a, b []positionedGlyph) bool {
	return slices.EqualFunc(a, b, func(p, q positionedGlyph) bool {
		return p.face == q.face && p.id == q.id && near(p.x, q.x) && near(p.y, q.y)
	})
}

func linesOf(l *Layout) (out []string) {
	for i := range l.NumLines() {
		out = append(out, l.Text()[l.Line(i).Start:l.Line(i).End])
	}
	return out
}

func familiesOf(l *Layout) (out []string) {
	for _, r := range l.Runs() {
		out = append(out, r.Face.Font().Family())
	}
	return slices.Compact(out)
}

func liveHeap() int64 {
	runtime.GC()
	runtime.GC() // the second empties pools
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return int64(m.HeapAlloc)
}

func allocated(f func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}
