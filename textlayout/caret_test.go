package textlayout

import (
	"math"
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
)

func TestCaretMovesByGrapheme(t *testing.T) {
	graphemes := []string{"a", "e\u0301", "👨‍👩‍👧‍👦", "🇯🇵", "🇺🇸", "\r\n", "क्षि", "\xff", "\t", "z"}
	text, stops := "", []int{0}
	for _, g := range graphemes {
		text += g
		stops = append(stops, len(text))
	}
	l := worldFonts(t).Layout(text, Style{})
	for i := range graphemes {
		from, to := stops[i], stops[i+1]
		if l.Next(from) != to || l.Prev(to) != from || l.Right(Position{Offset: from}).Offset != to || l.Left(Position{Offset: to}).Offset != from {
			t.Errorf("%+q is not one step", graphemes[i])
		}
	}
	if l.Prev(0) != 0 || l.Next(len(text)) != len(text) || l.Left(Position{}) != (Position{}) {
		t.Error("the caret leaves the text")
	}
}

func TestCaretInsideLigature(t *testing.T) {
	l := newFonts(t, cantarell).Layout("fi", Style{})
	if len(glyphsOf(l)) != 1 || !near(l.Caret(Position{Offset: 1}).Min.X, l.Size().X/2) {
		t.Errorf("%d glyphs, caret at %v of %v", len(glyphsOf(l)), l.Caret(Position{Offset: 1}), l.Size())
	}
}

func TestCaretAtWrap(t *testing.T) {
	l := set(newFonts(t), "hello world", Paragraph{Width: 50})
	if l.LineOf(Position{6, true}) != 0 || l.LineOf(Position{6, false}) != 1 {
		t.Error("Upstream should choose the line")
	}
	for p, expected := range map[geom.Point]Position{
		{X: 999, Y: 1}: {6, true}, {X: -9, Y: 999}: {6, false}, {X: math.Inf(1), Y: math.Inf(1)}: {11, true}, {X: -9, Y: -9}: {},
	} {
		if got := l.PositionAt(p); got != expected {
			t.Errorf("at %v: %v, expected %v", p, got, expected)
		}
	}
	if r, l := l.Right(Position{6, true}), l.Left(Position{Offset: 6}); r.Offset != 7 || l.Offset != 5 {
		t.Errorf("across the wrap: right %v, left %v", r, l)
	}
}

func TestCaretInMixedDirections(t *testing.T) {
	l := newFonts(t, inter, hebrew).Layout("ab אבג cd", Style{})
	var offsets []int
	for p, x := (Position{}), -1.0; l.Caret(p).Min.X > x; p = l.Right(p) {
		x, offsets = l.Caret(p).Min.X, append(offsets, p.Offset)
	}
	if expected := []int{0, 1, 2, 3, 7, 5, 3, 10, 11, 12}; !slices.Equal(offsets, expected) {
		t.Errorf("moving right visits %v, expected %v", offsets, expected)
	}
	if rects := l.Selection(5, 1); len(rects) != 2 || !near(rects[0].Min.X, l.Caret(Position{Offset: 1}).Min.X) ||
		!near(rects[1].Max.X, l.Caret(Position{Offset: 3}).Min.X) {
		t.Errorf("a selection into the other direction is %v", rects)
	}
}

func TestSelectionAndWords(t *testing.T) {
	l := newFonts(t).Layout("don't, stop\n\nnow", Style{})
	if rects := l.Selection(0, 99); len(rects) != 3 || rects[2] != l.Line(2).Rect || rects[1].Empty() || l.Selection(2, 2) != nil {
		t.Errorf("selecting all gives %v", rects)
	}
	for offset, expected := range map[int]string{0: "don't", 4: "don't", 5: ", ", 7: "stop", 11: "stop", 12: "", 16: "now"} {
		if start, end := l.Word(offset); l.Text()[start:end] != expected {
			t.Errorf("the word at %d is %q, expected %q", offset, l.Text()[start:end], expected)
		}
	}
}
