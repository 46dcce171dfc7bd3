package textlayout

import (
	"cmp"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
)

// A Glyph is a glyph and its pen position relative to its run's Origin.
type Glyph struct {
	ID   GlyphID
	X, Y float32
}

// A GlyphRun is glyphs of one face, size and colour on one line, from left to
// right. Those of a Layout must not be changed.
type GlyphRun struct {
	Face    *Face
	Size    float64
	Origin  geom.Point // on the baseline, in layout space
	Glyphs  []Glyph
	Ink     geom.Rect   // in layout space; covers all that the glyphs draw
	Color   paint.Color // zero for the paint given when drawing
	Palette uint16      // of a colour font
}

// A Decoration is an underline or a strike-through.
type Decoration struct {
	Rect  geom.Rect
	Color paint.Color // zero for the paint given when drawing
}

// A Line describes one line of a Layout.
type Line struct {
	// Start and End are its bytes of the text, with any terminator. Each line
	// starts where the one before ends.
	Start, End int
	// Rect runs from the line's top to its bottom, and leaves out spaces at
	// which it wrapped.
	Rect     geom.Rect
	Baseline float64
	RTL      bool // the direction of its paragraph
}

// A Layout is text set in lines, with the origin at the top left. It has at least
// one line. It is immutable and safe for concurrent use. Make one with
// [Fonts.Layout] or [Fonts.LayoutSpans].
type Layout struct {
	wrappedText atomic.Pointer[wrappedText]
	// The rest is set only for a label, which needs no wrappedText to be drawn.
	run          [1]GlyphRun
	text         string
	sel          *selection
	width, limit float64
}

// Layout lays text out in one style, breaking lines only where the text does.
func (f *Fonts) Layout(text string, style Style) *Layout {
	return f.LayoutSpans([]Span{{text, style}}, Paragraph{})
}

// LayoutSpans lays out the spans one after another. Offsets count the bytes of
// their texts together. It always returns a layout: see [Layout.Err].
func (f *Fonts) LayoutSpans(spans []Span, p Paragraph) *Layout {
	var c validator
	c.checkParagraph(&p)
	length := 0
	for i := range spans {
		length += len(spans[i].Text)
	}
	if length > MaxText {
		c.err, spans = fmt.Errorf("textlayout: %w: %d bytes, where the limit is %d", ErrTooLong, length, MaxText), nil
	}
	if len(spans) <= 1 {
		var only Span
		if len(spans) == 1 {
			only = spans[0]
		}
		return f.layoutOne(only, p, c.err)
	}
	var text strings.Builder
	text.Grow(length)
	resolved, styles := make([]span, len(spans)), validator{}
	for i := range spans {
		text.WriteString(spans[i].Text)
		resolved[i] = f.resolveSpan(&styles, spans[i].Style, text.Len())
	}
	return layoutGeneral(text.String(), resolved, p, styles.err, c.err)
}

func (f *Fonts) layoutOne(s Span, p Paragraph, optionsErr error) *Layout {
	var c validator
	style := f.resolveSpan(&c, s.Style, len(s.Text))
	if c.err == nil && optionsErr == nil && p == (Paragraph{Width: p.Width}) {
		if l := layoutLabel(s.Text, &style, p.Width); l != nil {
			return l
		}
	}
	return layoutGeneral(s.Text, []span{style}, p, c.err, optionsErr)
}

func (f *Fonts) resolveSpan(c *validator, s Style, end int) span {
	c.checkStyle(&s)
	return span{end, f.selectStyle(&s), s.Size, s.LetterSpacing, s.Color, s.Palette, s.Underline, s.Strike}
}

func layoutGeneral(text string, spans []span, p Paragraph, styleErr, optionsErr error) *Layout {
	s := shapeText(text, spans, p.Direction)
	s.err = cmp.Or(styleErr, s.err)
	return newLayout(s, p, optionsErr)
}

func newLayout(s *shapedText, p Paragraph, optionsErr error) *Layout {
	f := wrapText(s, p)
	f.optionsErr = optionsErr
	l := new(Layout)
	l.wrappedText.Store(f)
	return l
}

// Wrap returns the same text at another width. Zero is no limit. It reshapes only
// the few glyphs beside a line break that splits a ligature or a context.
func (l *Layout) Wrap(width float64) *Layout {
	f := l.wrapped()
	p := f.options
	p.Width = width
	var c validator
	c.checkParagraph(&p)
	return newLayout(f.shapedText, p, c.err)
}

// Err returns the first thing that was wrong with the styles, the text's length or
// a font: an [ErrStyle], [ErrTooLong] or [ErrFont].
func (l *Layout) Err() error {
	if l.isLabel() {
		return nil
	}
	return cmp.Or(l.wrapped().optionsErr, l.wrapped().err, l.wrapped().glyphErr)
}

// Missing returns how many glyphs are a font's sign for a character that no font has.
func (l *Layout) Missing() int {
	if l.isLabel() {
		return 0
	}
	return l.wrapped().missing
}

// Text returns the text that was laid out.
func (l *Layout) Text() string {
	if l.isLabel() {
		return l.text
	}
	return l.wrapped().text
}

// Runs returns the glyphs, line by line and from left to right. It does not
// allocate; the caller must not change them.
func (l *Layout) Runs() []GlyphRun {
	if l.isLabel() {
		return l.run[:min(1, len(l.text))]
	}
	return l.wrapped().runs
}

// Decorations returns the underlines and strike-throughs. The caller must not
// change them.
func (l *Layout) Decorations() []Decoration {
	if l.isLabel() {
		return nil
	}
	return l.wrapped().decorations
}

// Size returns the bottom right corner of the lines. Unless alignment moved them
// from the left edge, that is the width and height of the text.
func (l *Layout) Size() geom.Point {
	if l.isLabel() {
		above, below := l.sel.face.extent(l.run[0].Size, 0)
		return geom.Pt(l.width, above+below)
	}
	return l.wrapped().size
}

// Longest returns the width of the longest line, before justification: the least
// width that keeps these lines.
func (l *Layout) Longest() float64 {
	if l.isLabel() {
		return l.width
	}
	return l.wrapped().longest
}

// Baseline returns the y of the first line's baseline.
func (l *Layout) Baseline() float64 {
	if l.isLabel() {
		return l.run[0].Origin.Y
	}
	return l.wrapped().lines[0].baseline
}

// Ink returns a rectangle that covers all glyphs and decorations.
func (l *Layout) Ink() geom.Rect {
	if l.isLabel() {
		return l.run[0].Ink
	}
	return l.wrapped().ink
}

// Truncated reports whether MaxLines cut the text.
func (l *Layout) Truncated() bool { return !l.isLabel() && l.wrapped().truncated }

// NumLines returns the number of lines. Text that ends with a line break has an
// empty last line.
func (l *Layout) NumLines() int {
	if l.isLabel() {
		return 1
	}
	return len(l.wrapped().lines)
}

// Line returns the i-th line, or the nearest if there is none such.
func (l *Layout) Line(i int) Line {
	f := l.wrapped()
	i = min(max(i, 0), len(f.lines)-1)
	ln := &f.lines[i]
	out := Line{ln.start, ln.end, geom.LTRB(ln.left, ln.top, ln.left+ln.width, ln.bottom), ln.baseline, ln.rtl()}
	if i == 0 {
		out.Start = 0 // with any byte order mark
	}
	if ln.end == ln.paragraph.end() {
		out.End = ln.paragraph.next
	}
	return out
}
