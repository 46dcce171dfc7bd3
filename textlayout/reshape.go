package textlayout

// A line has the glyphs of its text laid out alone. Where a break is unsafe, a window
// of text beside it is shaped again. The window ends at a safe boundary, and doubles
// until its far end has the paragraph's own glyphs: a break can change which
// ligatures form beyond the first safe boundary, as in "f|f fi".

import (
	"slices"
	"sort"
)

const (
	// minWindow is the least number of glyphs in a window.
	minWindow = 6
	// windowOverlap is the number of glyphs at a window's far end that must be unchanged.
	windowOverlap = 3
)

// isSafe reports whether the paragraph's glyphs on both sides of point remain valid after a break there.
func (w *lineBreaker) isSafe(point breakPoint) bool {
	if point.glyph == w.paragraph.last {
		return true
	}
	g := &w.glyphs[point.glyph]
	return point.offset == int(g.cluster) && g.flags&unsafeToBreak == 0
}

// isSegmentEdge reports whether a segment starts or ends before glyph.
func (w *lineBreaker) isSegmentEdge(glyph int) bool {
	return glyph == w.paragraph.last || w.glyphs[glyph].flags&startsSegment != 0
}

// startsSafeCluster reports whether a window may end before glyph, which is not a segment's first.
func (w *lineBreaker) startsSafeCluster(glyph int) bool {
	return w.glyphs[glyph].cluster != w.glyphs[glyph-1].cluster && w.glyphs[glyph].flags&unsafeToBreak == 0
}

// firstWholeCluster returns the first glyph of the first cluster that starts at or after point.
func (w *lineBreaker) firstWholeCluster(point breakPoint) int {
	if point.offset == w.offsetOf(w.paragraph, point.glyph) {
		return point.glyph
	}
	end, _ := clusterAt(w.glyphs, point.glyph)
	return end
}

// contentUpTo returns the glyphs of the line of search that ends at end.
func (w *lineBreaker) contentUpTo(search *lineSearch, end breakPoint) lineContent {
	p, start := w.paragraph, search.start
	visibleEnd := end
	if end.offset == w.offsetOf(p, end.glyph) {
		for first := w.firstWholeCluster(start); visibleEnd.glyph > first && w.glyphs[visibleEnd.glyph-1].flags&hangs != 0; {
			visibleEnd = breakPoint{visibleEnd.glyph - 1, int(w.glyphs[visibleEnd.glyph-1].cluster)}
		}
	}
	content := lineContent{start: start, visibleEnd: visibleEnd, end: end}
	if visibleEnd == start {
		return content
	}
	if w.isSafe(start) || search.head != nil && search.headEnd <= visibleEnd.glyph {
		content.head, content.first, content.last = search.head, search.headEnd, visibleEnd.glyph
		keepsSpaces := end.offset == p.end() && !search.truncates
		if keepsSpaces || w.isSafe(visibleEnd) {
			return content
		}
		content.tail, content.last = w.reshapeTail(start, content.first, visibleEnd)
		if content.tail != nil {
			return content
		}
	}
	whole := w.reshape(start, visibleEnd.offset, start.offset, visibleEnd.offset)
	return lineContent{start: start, visibleEnd: visibleEnd, end: end, head: whole}
}

// reshapeHead returns the glyphs that replace the paragraph's from start up to the glyph
// end, for a line that begins at start. It returns nil if end would be after bound.
func (w *lineBreaker) reshapeHead(start breakPoint, bound int) (head *shapedText, end int) {
	end = start.glyph + 1
	for length := minWindow; end <= bound; end++ {
		isEdge := w.isSegmentEdge(end)
		if !isEdge && (end-start.glyph < length || !w.startsSafeCluster(end)) {
			continue
		}
		head = w.reshape(start, w.offsetOf(w.paragraph, end), start.offset, w.paragraph.end())
		overlap := head.glyphs[max(0, len(head.glyphs)-windowOverlap):]
		if isEdge || equalGlyphs(overlap, w.glyphs[end-windowOverlap:end]) {
			return head, end
		}
		length = 2 * (end - start.glyph)
	}
	return nil, 0
}

// reshapeTail returns the glyphs that replace the paragraph's from the glyph first up to
// end, for a line from start to end. It returns nil if first would not be after bound.
func (w *lineBreaker) reshapeTail(start breakPoint, bound int, end breakPoint) (tail *shapedText, first int) {
	last := w.firstWholeCluster(end)
	first = last - 1
	for length := minWindow; first >= bound; first-- {
		isEdge := w.isSegmentEdge(first)
		if !isEdge && (last-first < length || !w.startsSafeCluster(first)) {
			continue
		}
		tail = w.reshape(breakPoint{first, int(w.glyphs[first].cluster)}, end.offset, start.offset, end.offset)
		overlap := tail.glyphs[:min(len(tail.glyphs), windowOverlap)]
		if isEdge || equalGlyphs(overlap, w.glyphs[first:first+windowOverlap]) {
			return tail, first
		}
		length = 2 * (last - first)
	}
	return nil, 0
}

func equalGlyphs(a, b []shapedGlyph) bool {
	return slices.EqualFunc(a, b, func(g, h shapedGlyph) bool {
		g.flags = h.flags
		return g == h
	})
}

// reshape shapes the text from start to endOffset, which lies in one segment. Letters
// join with the text from contextStart to contextEnd. The result's text ends at endOffset.
func (w *lineBreaker) reshape(start breakPoint, endOffset, contextStart, contextEnd int) *shapedText {
	it := &w.items[sort.Search(len(w.items), func(i int) bool { return int(w.items[i].last) > start.glyph })]
	fragment := &shapedText{text: w.text, spans: w.spans, glyphs: make([]shapedGlyph, 0, endOffset-start.offset)}
	z := itemizers.Get().(*itemizer)
	z.shapedText, z.contextStart, z.contextEnd = fragment, contextStart, contextEnd
	z.slowFonts = w.slowFonts
	z.shapeSegment(w.paragraph, &segment{
		start: start.offset, end: endOffset, span: w.spanIndexAt(start.offset),
		face: it.face, script: it.script, level: it.level, control: w.glyphs[start.glyph].flags&hidden != 0,
	})
	z.shapedText, w.slowFonts = nil, z.slowFonts
	itemizers.Put(z)
	fragment.text = w.text[:endOffset]
	return fragment
}
