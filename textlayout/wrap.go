package textlayout

import (
	"cmp"
	"math"
	"sort"
	"strings"
)

// A line is a range of one paragraph, cut into pieces.
type line struct {
	paragraph             *paragraph
	start, end            int     // its text, without a terminator
	pieces                []piece // from left to right
	top, baseline, bottom float64
	left, width           float64 // without hanging space
	hang                  float64
	gap                   float64 // added to each glyph that stretches,
	lastCluster           int32   // except in this cluster
	wrapped               bool    // it ends before its paragraph does
}

// A piece is the part of an item that lies on one line.
type piece struct {
	item     *item
	glyphs   []shapedGlyph
	x, width float64
	end      int32 // of its text
	level    uint8
	role     role
}

type role uint8

const (
	ordinary role = iota
	hanging       // white space past the end of the line
	suffix        // an ellipsis or hyphen, which is not in the text
)

// widthEpsilon lets text fit the width that it was measured at, whatever the rounding.
const widthEpsilon = 1.0 / 1024

const softHyphen = "\u00AD"

// A lineBreaker breaks shaped text into lines.
type lineBreaker struct {
	*wrappedText
	paragraph *paragraph // the one being broken
	pieces    []piece
	item      int      // the first that later lines can use
	slowFonts []uint64 // as in the itemizer
	hyphens   map[*span]*shapedText
}

// wrapText breaks s into lines and positions them. The options have been checked.
func wrapText(s *shapedText, options Paragraph) *wrappedText {
	w := lineBreaker{wrappedText: &wrappedText{shapedText: s, options: options}}
	wrapCount := s.estimateWraps(options)
	w.lines = make([]line, 0, len(s.paragraphs)+wrapCount)
	w.pieces = make([]piece, 0, len(s.items)+2*wrapCount) // a wrap splits an item, and leaves a space hanging
	for i := range s.paragraphs {
		w.wrapParagraph(&s.paragraphs[i])
		if len(w.lines) == options.MaxLines {
			break
		}
	}
	return w.positionLines()
}

// estimateWraps returns about how often s wraps under options, for allocating its lines at once.
func (s *shapedText) estimateWraps(options Paragraph) int {
	const typicalAdvance, typicalLineGlyphs = 0.5, 16 // the first in em units; the second limits the estimate
	wraps := float64(len(s.glyphs)) / max(typicalLineGlyphs, options.Width/(typicalAdvance*s.spans[0].size))
	if options.MaxLines > 0 {
		return min(int(wraps), options.MaxLines)
	}
	return int(wraps)
}

// wrapParagraph adds the lines of p, stopping at MaxLines.
func (w *lineBreaker) wrapParagraph(p *paragraph) {
	w.paragraph = p
	for start := (breakPoint{p.first, p.start}); ; {
		content := w.breakLine(start)
		finished := content.end.offset == p.end()
		isLast := len(w.lines)+1 == w.options.MaxLines
		// A final terminator hides nothing.
		if isLast && (!finished || p.next < len(w.text)) {
			w.addTruncatedLine(start)
			return
		}
		w.addLine(&content, w.hyphenAt(content.end.offset))
		if finished {
			return
		}
		start = content.end
	}
}

// tabAdvance returns the distance from x to the next tab stop. As in CSS, a stop
// that is too near to show a gap is passed over.
func (w *lineBreaker) tabAdvance(g *shapedGlyph, x float64) float64 {
	every := cmp.Or(w.options.TabWidth, float64(g.advance))
	if every < widthEpsilon {
		return 0
	}
	least := min(float64(g.advance)/16, every/2)
	return (math.Floor((x+least)/every)+1)*every - x
}

// width returns the total advance of s, which may be nil.
func (s *shapedText) width() float64 {
	if s == nil {
		return 0
	}
	return sumAdvances(s.glyphs)
}

func sumAdvances(glyphs []shapedGlyph) (width float64) {
	for i := range glyphs {
		width += float64(glyphs[i].advance)
	}
	return width
}

// offsetOf returns the offset in the text of a glyph of p, or of the end of p.
func (s *shapedText) offsetOf(p *paragraph, glyph int) int {
	if glyph == p.last {
		return p.end()
	}
	return int(s.glyphs[glyph].cluster)
}

func (s *shapedText) spanAt(offset int) *span { return &s.spans[s.spanIndexAt(offset)] }

func (s *shapedText) spanIndexAt(offset int) int {
	return sort.Search(len(s.spans)-1, func(i int) bool { return s.spans[i].end > offset })
}

// shapeSuffix shapes a suffix in the style of a span.
func shapeSuffix(text string, style *span, p *paragraph) *shapedText {
	own := *style
	own.end = len(text)
	return shapeText(text, []span{own}, LeftToRight+Direction(p.level))
}

// hyphenAt returns the hyphen that a line break at offset shows, or nil.
func (w *lineBreaker) hyphenAt(offset int) *shapedText {
	if offset == w.paragraph.end() || !strings.HasSuffix(w.text[:offset], softHyphen) {
		return nil
	}
	style := w.spanAt(offset - 1)
	if w.hyphens == nil {
		w.hyphens = map[*span]*shapedText{}
	}
	if w.hyphens[style] == nil {
		w.hyphens[style] = shapeSuffix("-", style, w.paragraph)
	}
	return w.hyphens[style]
}

// addTruncatedLine adds a last line from start, with as much text as fits before an ellipsis.
func (w *lineBreaker) addTruncatedLine(start breakPoint) {
	overflow, _ := w.findOverflow(start.glyph, 0, w.options.Width)
	style := w.spanAt(max(w.offsetOf(w.paragraph, overflow)-1, start.offset))
	ellipsis := shapeSuffix(cmp.Or(w.options.Ellipsis, "…"), style, w.paragraph)
	search := w.newSearch(start, w.options.Width-ellipsis.width())
	search.truncates = true
	content, ok := w.findLastFit(&search, graphemeStart)
	if !ok {
		content = lineContent{start: start, visibleEnd: start}
	}
	content.end = content.visibleEnd
	w.addLine(&content, ellipsis)
	w.lines[len(w.lines)-1].wrapped, w.truncated = false, true
}

// addLine adds the line of content, followed by lineSuffix unless that is nil.
func (w *lineBreaker) addLine(content *lineContent, lineSuffix *shapedText) {
	p := w.paragraph
	ln := line{paragraph: p, start: content.start.offset, end: content.end.offset, wrapped: content.end.offset < p.end()}
	first := len(w.pieces)
	ln.width = w.addFragment(content.head, 0, ordinary)
	ln.width += w.addPieces(content.first, content.last, ln.width, ordinary)
	ln.width += w.addFragment(content.tail, ln.width, ordinary)
	if len(w.pieces) > first {
		glyphs := w.pieces[len(w.pieces)-1].glyphs
		ln.lastCluster = glyphs[len(glyphs)-1].cluster
	}
	ln.width += w.addFragment(lineSuffix, ln.width, suffix)
	// Spaces that end a paragraph count as text, as long as they fit.
	spaces := len(w.pieces)
	ln.hang = w.addPieces(content.visibleEnd.glyph, content.end.glyph, ln.width, hanging)
	counts := !ln.wrapped && ln.width+ln.hang <= w.options.Width+widthEpsilon
	for i := spaces; i < len(w.pieces); i++ {
		w.pieces[i].level = p.level
		if counts {
			w.pieces[i].role = ordinary
		}
	}
	if counts {
		ln.width, ln.hang = ln.width+ln.hang, 0
	}
	// Only the length matters for now: w.pieces may yet be reallocated.
	ln.pieces = w.pieces[first:]
	w.lines = append(w.lines, ln)
}

// addPieces adds the paragraph's glyphs from..to, which start at x, and returns their width.
func (w *lineBreaker) addPieces(from, to int, x float64, r role) (width float64) {
	for from < to {
		for int(w.items[w.item].last) <= from {
			w.item++
		}
		it := &w.items[w.item]
		end := min(to, int(it.last))
		width += w.addPiece(it, w.glyphs[from:end], w.offsetOf(w.paragraph, end), x+width, r)
		from = end
	}
	return width
}

// addFragment adds all glyphs of fragment, which starts at x and may be nil, and returns their width.
func (w *lineBreaker) addFragment(fragment *shapedText, x float64, r role) (width float64) {
	if fragment == nil {
		return 0
	}
	first := 0
	for i := range fragment.items {
		last, endOffset := int(fragment.items[i].last), len(fragment.text)
		if last < len(fragment.glyphs) {
			endOffset = int(fragment.glyphs[last].cluster)
		}
		width += w.addPiece(&fragment.items[i], fragment.glyphs[first:last], endOffset, x+width, r)
		first = last
	}
	w.glyphErr = cmp.Or(w.glyphErr, fragment.err)
	return width
}

// addPiece adds glyphs of the item it, which start at x and end at endOffset of the text, and returns their width.
func (w *lineBreaker) addPiece(it *item, glyphs []shapedGlyph, endOffset int, x float64, r role) float64 {
	width := sumAdvances(glyphs)
	if glyphs[0].flags&tab != 0 {
		width = w.tabAdvance(&glyphs[0], x)
	}
	w.pieces = append(w.pieces, piece{item: it, glyphs: glyphs, width: width, end: int32(endOffset), level: it.level, role: r})
	return width
}
