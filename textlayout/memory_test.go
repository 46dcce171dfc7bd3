package textlayout

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"weak"

	"golang.org/x/image/font/gofont/goregular"
)

func TestLabelAllocations(t *testing.T) {
	fonts := newFonts(t, inter)
	var l *Layout
	for _, style := range []Style{{Size: 13}, {Size: 13, Weight: 600, Features: []Feature{{"tnum", 1}}}} {
		lay := func() { l = fonts.Layout("R1234 C5 73921", style); l.Runs(); l.Size(); fonts.Stats() }
		if n, bytes := testing.AllocsPerRun(100, lay), allocated(lay); n > 2 || bytes > 330 {
			t.Errorf("a label takes %v allocations and %v bytes", n, bytes)
		}
	}
}

func TestManyStringsStayInBudget(t *testing.T) {
	fonts := NewFonts(Options{NoSystemFonts: true, ShapeBytes: 256 << 10})
	fonts.Add(newFonts(t, inter).All()...)
	fonts.Layout("x\u0301", Style{})
	start := liveHeap()
	for i := range 100_000 {
		text := "Item " + strconv.Itoa(i)
		if i%10 == 0 {
			text += "x\u0301" // needs HarfBuzz, and so the cache
		}
		fonts.Layout(text, Style{})
	}
	s := fonts.Stats().Shapes
	if grown := liveHeap() - start; s.Bytes > s.Budget || s.Evictions == 0 || grown > s.Budget+200<<10 {
		t.Errorf("the heap grew by %d; cache %+v", grown, s)
	}
	runtime.KeepAlive(fonts)
}

func TestAnimatedAxisStaysInBudget(t *testing.T) {
	fonts := NewFonts(Options{NoSystemFonts: true, StyleBytes: 2 << 20, OutlineBytes: 256 << 10})
	fonts.Add(newFonts(t, inter).All()...)
	start := liveHeap()
	for i := range 600 {
		fonts.Layout("Sphinx of black quartz, judge my vow (1-2-3).", Style{Weight: 100 + float64(i)})
	}
	s := fonts.Stats()
	if grown := liveHeap() - start; grown > s.Styles.Budget+s.Outlines.Budget || s.Styles.Evictions == 0 || s.Outlines.Evictions == 0 {
		t.Errorf("the heap grew by %d; caches %+v", grown, s)
	}
	runtime.KeepAlive(fonts)
}

func TestDroppedFontsAreCollected(t *testing.T) {
	fonts := newFonts(t)
	var dropped []weak.Pointer[Font]
	var others []*Layout
	for i := range 200 {
		parsed, err := Parse(fmt.Sprint(i), goregular.TTF)
		if err != nil {
			t.Fatal(err)
		}
		if i < 100 { // the others are used without being added
			fonts.Add(parsed...)
		}
		fonts.Layout("Hello e\u0301 中", Style{Font: parsed[0]})
		others = append(others, fonts.Layout("kept\n中", Style{Family: "Go Mono"}))
		if i < 100 {
			fonts.Remove(parsed...)
		}
		dropped = append(dropped, weak.Make(parsed[0]))
	}
	liveHeap()
	for i, p := range dropped {
		if p.Value() != nil {
			t.Fatalf("font %d is still alive", i)
		}
	}
	runtime.KeepAlive(others)
}

func TestShapingIsReused(t *testing.T) {
	fonts, text := worldFonts(t), string(corpus(t, "text/udhr/arabic.txt"))
	l := set(fonts, text, Paragraph{Width: 300})
	first := fonts.Stats().Shapes
	if l.Wrap(500).NumLines() >= l.NumLines() || fonts.Stats().Shapes != first {
		t.Error("a new width should neither shape nor look anything up")
	}
	if !sameGlyphs(l, set(fonts, text, Paragraph{Width: 300})) || fonts.Stats().Shapes.Misses != first.Misses {
		t.Error("the same text should come from the cache")
	}
}

// scalingCases are ways to make a text n times as long.
var scalingCases = map[string]func(n int) string{
	"paragraphs": func(n int) string { return strings.Repeat(strings.Repeat("Rays of light differ. ", 9)+"\n", 10*n) },
	"paragraph":  func(n int) string { return strings.Repeat("Rays of light differ. ", 90*n) },
	"word":       func(n int) string { return strings.Repeat("difficulty", 200*n) },
	"arabicWord": func(n int) string { return strings.Repeat("سلمكتبلابن", 200*n) },
	"hindiWord":  func(n int) string { return strings.Repeat("क्षत्रियों", 200*n) },
	"brackets":   func(n int) string { return strings.Repeat("אב (ab) 1 ", 200*n) },
	"marks":      func(n int) string { return "a" + strings.Repeat("\u0301\u0323", 1000*n) },
	"spaces":     func(n int) string { return strings.Repeat(" ", 2000*n) + "a" },
}

func TestCostIsLinear(t *testing.T) {
	fonts := worldFonts(t)
	for name, text := range scalingCases {
		cost := func(n int) (bytes float64, lines int) {
			text := text(n)
			liveHeap() // both sizes start with empty pools
			return allocated(func() { lines = set(fonts, text, Paragraph{Width: 300}).NumLines() }), lines
		}
		cost(1)
		small, few := cost(2) // the margin below is for the steps in which buffers grow
		if large, many := cost(20); large > 20*small || many > 11*few {
			t.Errorf("%s: ten times the text takes %.1f times the memory, and %d lines for %d", name, large/small, many, few)
		}
	}
}

func TestConcurrentUse(t *testing.T) {
	fonts, extra := newFonts(t, inter, arabic), newFonts(t, thai).All()
	const text = "Office (AV) سلام x\u0301"
	expected, shared := fonts.Layout(text, Style{}), fonts.Layout("one label", Style{})
	var wg sync.WaitGroup
	for worker := range 4 {
		wg.Go(func() {
			for i := range 50 {
				fonts.Add(extra...)
				fonts.Layout(text+strconv.Itoa(i), Style{Weight: float64(300 + 100*worker)})
				fonts.Remove(extra...)
				if !sameGlyphs(expected, fonts.Layout(text, Style{})) || shared.Wrap(30).Next(i%9) != i%9+1 {
					t.Error("a layout changed under concurrent use")
				}
			}
		})
	}
	wg.Wait()
}

// The Indic shaper queries lookups for each consonant, which must not count as nesting.
func TestLongRunsStayWithinTheLimitsOnShaping(t *testing.T) {
	fonts := worldFonts(t)
	for _, name := range []string{"hindiWord", "arabicWord", "marks"} {
		if err := fonts.Layout(scalingCases[name](20), Style{}).Err(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
