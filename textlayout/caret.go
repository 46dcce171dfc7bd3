package textlayout

import (
	"slices"
	"sort"
	"unicode/utf8"

	"github.com/lamina-gfx/lamina/geom"
)

// A Position locates the caret. An offset where a line wraps or the
// direction changes has two carets: beside the text after it, or, when Upstream,
// beside the text before.
type Position struct {
	Offset   int
	Upstream bool
}

// A cell is the horizontal extent that one grapheme takes on its line.
type cell struct {
	start, end  int
	left, right float64
	rtl         bool
}

// edge returns the position at the right or left edge of c.
func (c cell) edge(right bool) Position {
	if right == c.rtl {
		return Position{Offset: c.start}
	}
	return Position{c.end, true}
}

// graphemeCells returns the graphemes of a line from left to right. Those of a ligature
// share its width equally.
func (ln *line) graphemeCells() []cell {
	cells := make([]cell, 0, utf8.RuneCountInString(ln.paragraph.text[ln.start-ln.paragraph.start:ln.end-ln.paragraph.start]))
	for i := range ln.pieces {
		pc := &ln.pieces[i]
		if pc.role == suffix {
			continue
		}
		first, x := len(cells), 0.0 // x is from the piece's leading edge
		for g := 0; g < len(pc.glyphs); {
			start, end, width := int(pc.glyphs[g].cluster), int(pc.end), 0.0
			for ; g < len(pc.glyphs) && int(pc.glyphs[g].cluster) == start; g++ {
				width += ln.advance(pc, &pc.glyphs[g])
			}
			if g < len(pc.glyphs) {
				end = int(pc.glyphs[g].cluster)
			}
			n := len(cells)
			for start < end {
				cells = append(cells, cell{start: start, end: ln.paragraph.graphemeEnd(start), rtl: pc.rtl()})
				start = cells[len(cells)-1].end
			}
			width /= float64(len(cells) - n)
			for ; n < len(cells); n, x = n+1, x+width {
				cells[n].left, cells[n].right = pc.x+x, pc.x+x+width
				if pc.rtl() {
					cells[n].left, cells[n].right = pc.x+pc.width-x-width, pc.x+pc.width-x
				}
			}
		}
		if pc.rtl() {
			slices.Reverse(cells[first:])
		}
	}
	return cells
}

// LineOf returns the index of the line that shows a position.
func (l *Layout) LineOf(p Position) int {
	lines := l.wrapped().lines
	i := sort.Search(len(lines)-1, func(i int) bool { return lines[i+1].start > p.Offset })
	if p.Upstream && i > 0 && p.Offset == lines[i].start && lines[i-1].wrapped {
		i--
	}
	return i
}

// locateCell finds a position among the cells of its line: it is at the right or left
// edge of cells[i]. An offset inside a grapheme counts as its start.
func (ln *line) locateCell(cells []cell, p Position) (i int, right bool) {
	offset := min(max(p.Offset, ln.start), ln.end)
	after := slices.IndexFunc(cells, func(c cell) bool { return c.start <= offset && offset < c.end })
	before := slices.IndexFunc(cells, func(c cell) bool { return c.end == offset })
	if before >= 0 && (p.Upstream || after < 0) {
		return before, !cells[before].rtl
	}
	return after, cells[after].rtl
}

// Caret returns the caret at a position: a rectangle of no width, as high as its line.
func (l *Layout) Caret(p Position) geom.Rect {
	ln := &l.wrapped().lines[l.LineOf(p)]
	x := ln.left
	if cells := ln.graphemeCells(); len(cells) > 0 {
		i, right := ln.locateCell(cells, p)
		x = cells[i].left
		if right {
			x = cells[i].right
		}
	}
	return geom.LTRB(x, ln.top, x, ln.bottom)
}

// PositionAt returns the position nearest to a point. To move the caret up or
// down, ask for its x on the baseline of the neighbouring line.
func (l *Layout) PositionAt(p geom.Point) Position {
	lines := l.wrapped().lines
	ln := &lines[sort.Search(len(lines)-1, func(i int) bool { return lines[i].bottom > p.Y })]
	cells := ln.graphemeCells()
	if len(cells) == 0 {
		return Position{Offset: ln.start}
	}
	c := cells[sort.Search(len(cells)-1, func(i int) bool { return cells[i].right > p.X })]
	return c.edge(p.X > (c.left+c.right)/2)
}

// Left returns the position one grapheme to the left on the screen, going on to
// the neighbouring line at the edge.
func (l *Layout) Left(p Position) Position { return l.moveCaret(p, false) }

// Right is the opposite of [Layout.Left].
func (l *Layout) Right(p Position) Position { return l.moveCaret(p, true) }

func (l *Layout) moveCaret(p Position, right bool) Position {
	lines, n := l.wrapped().lines, l.LineOf(p)
	if cells := lines[n].graphemeCells(); len(cells) > 0 {
		i, atRight := lines[n].locateCell(cells, p)
		if atRight && right {
			i++
		} else if !atRight && !right {
			i--
		}
		if 0 <= i && i < len(cells) {
			return cells[i].edge(right)
		}
	}
	forward, next := right != lines[n].rtl(), n-1
	if forward {
		next = n + 1
	}
	if next < 0 || next == len(lines) {
		return p
	}
	cells := lines[next].graphemeCells()
	if len(cells) == 0 {
		return Position{Offset: lines[next].start}
	}
	// Enter at the start of the next line, or the end of the one before. A wrap
	// is no character, so crossing one also crosses a grapheme.
	fromLeft, c := forward != lines[next].rtl(), cells[len(cells)-1]
	if fromLeft {
		c = cells[0]
	}
	return c.edge(fromLeft == lines[min(n, next)].wrapped)
}

// paragraphAt returns the index of the paragraph that holds an offset, and the
// offset brought within that paragraph's text.
func (s *shapedText) paragraphAt(offset int) (index, within int) {
	i := sort.Search(len(s.paragraphs)-1, func(i int) bool { return s.paragraphs[i].next > offset })
	return i, min(max(offset, s.paragraphs[i].start), s.paragraphs[i].end())
}

// Next returns the offset after the grapheme at offset, in the order of the text.
func (l *Layout) Next(offset int) int {
	f := l.wrapped()
	i, offset := f.paragraphAt(offset)
	p := &f.paragraphs[i]
	if offset == p.end() {
		return p.next
	}
	return p.graphemeEnd(offset)
}

// Prev returns the offset of the grapheme before offset, in the order of the text.
func (l *Layout) Prev(offset int) int {
	f := l.wrapped()
	i, offset := f.paragraphAt(min(max(offset, 1), len(f.text)) - 1)
	p := &f.paragraphs[i]
	for offset > p.start && !p.is(graphemeStart, offset) {
		offset--
	}
	return offset
}

// Word returns the word at an offset, or else the stretch between two words, as a
// double click selects it.
func (l *Layout) Word(offset int) (start, end int) {
	f := l.wrapped()
	i, offset := f.paragraphAt(offset)
	p := &f.paragraphs[i]
	start = max(p.start, min(offset, p.end()-1))
	for start > p.start && !p.is(wordStart|wordEnd, start) {
		start--
	}
	end = min(start+1, p.end())
	for end < p.end() && !p.is(wordStart|wordEnd, end) {
		end++
	}
	return start, end
}

// Selection returns the rectangles that cover the graphemes between two offsets,
// in either order. A selected line break shows as a narrow rectangle.
func (l *Layout) Selection(start, end int) []geom.Rect {
	start, end = min(start, end), max(start, end)
	var rects []geom.Rect
	lines := l.wrapped().lines
	for n := l.LineOf(Position{Offset: start}); start < end && n < len(lines) && lines[n].start < end; n++ {
		ln, first := &lines[n], len(rects)
		add := func(left, right float64) {
			if last := len(rects) - 1; last >= first && left <= rects[last].Max.X+widthEpsilon {
				rects[last].Max.X = right
			} else if right > left {
				rects = append(rects, geom.LTRB(left, ln.top, right, ln.bottom))
			}
		}
		mark := 0.0
		if p := ln.paragraph; ln.end == p.end() && p.next > ln.end && end > ln.end {
			mark = (ln.bottom - ln.top) / 4
		}
		if ln.rtl() {
			add(ln.left-ln.hang-mark, ln.left-ln.hang)
		}
		for _, c := range ln.graphemeCells() {
			if c.start < end && c.end > start {
				add(c.left, c.right)
			}
		}
		if x := ln.left + ln.width + ln.hang; !ln.rtl() {
			add(x, x+mark)
		}
	}
	return rects
}
