package textlayout

// A line's end is chosen from the advances that the paragraph was shaped with.
// Those are exact unless the line starts or ends where a break is unsafe. Then
// they only select the candidates, and each candidate is reshaped and measured.

import (
	"math"
	"strings"
)

const (
	// reshapeMargin is how far, in em units, a candidate's estimate may exceed the
	// width. Reshaping can make a line narrower, as when it removes positive kerning.
	reshapeMargin = 0.25
	// maxSplitCluster is the length in bytes of the longest cluster that a line break
	// may split, and maxCandidates the number of candidates that a line measures.
	// They keep the cost linear whatever a font's lookups do.
	maxSplitCluster = 256
	maxCandidates   = 64
)

// A breakPoint is a grapheme boundary of the paragraph being broken.
type breakPoint struct {
	glyph  int // the first glyph of the cluster that holds offset, or the paragraph's last
	offset int
}

// A lineContent is the glyphs of a line: head, the paragraph's glyphs first..last,
// and tail. White space follows from visibleEnd to end.
type lineContent struct {
	start, visibleEnd, end breakPoint
	head, tail             *shapedText // reshaped fragments, or nil
	first, last            int
}

// A lineSearch is the state of the search for one line's end.
type lineSearch struct {
	start     breakPoint
	width     float64
	truncates bool // an ellipsis follows, and no hyphen
	// overflow is the first cluster that does not fit by the paragraph's advances,
	// and limit the first that cannot fit after reshaping either.
	overflow, limit int
	// head replaces the glyphs from start to headEnd if start is unsafe. It is nil
	// if the effect of the break lasts for the whole line.
	head    *shapedText
	headEnd int
}

// addTolerance returns the most that fits in width, given the rounding of advances.
func addTolerance(width float64) float64 { return width*(1+1e-6) + widthEpsilon }

// findOverflow returns the first cluster from glyph on that exceeds width, or the end of
// the paragraph, and that cluster's position. The cluster at glyph starts at x.
func (w *lineBreaker) findOverflow(glyph int, x, width float64) (overflow int, overflowX float64) {
	glyphs, limit := w.glyphs[:w.paragraph.last], addTolerance(width)
	if math.IsInf(width, 1) {
		return len(glyphs), x
	}
	for glyph < len(glyphs) {
		g := &glyphs[glyph]
		end, advance := clusterAt(glyphs, glyph)
		if g.flags&tab != 0 {
			advance = w.tabAdvance(g, x)
		}
		if x+advance > limit && g.flags&hangs == 0 {
			break
		}
		glyph, x = end, x+advance
	}
	return glyph, x
}

// newSearch prepares the search for a line that begins at start and is at most width wide.
func (w *lineBreaker) newSearch(start breakPoint, width float64) lineSearch {
	search := lineSearch{start: start, width: width, headEnd: start.glyph}
	overflow, x := w.findOverflow(start.glyph, 0, width)
	search.overflow, search.limit = overflow, overflow
	if overflow == w.paragraph.last && w.isSafe(start) {
		return search
	}
	size := w.spanAt(w.offsetOf(w.paragraph, overflow)).size
	margin := reshapeMargin * size
	if !w.isSafe(start) {
		_, splitWidth := clusterAt(w.glyphs, start.glyph)
		bound, _ := w.findOverflow(overflow, x, width+margin+splitWidth+size)
		search.head, search.headEnd = w.reshapeHead(start, bound)
		if search.head == nil {
			search.limit = bound
			return search
		}
		margin += sumAdvances(w.glyphs[start.glyph:search.headEnd]) - search.head.width()
	}
	search.limit, _ = w.findOverflow(overflow, x, width+margin)
	return search
}

// breakLine returns the line that begins at start. It ends at the last opportunity
// that fits, or else after the last grapheme that does, or else after one grapheme.
func (w *lineBreaker) breakLine(start breakPoint) lineContent {
	p := w.paragraph
	search := w.newSearch(start, w.options.Width)
	if search.overflow == p.last && w.isSafe(start) {
		return w.contentUpTo(&search, breakPoint{p.last, p.end()})
	}
	for _, kind := range [...]boundary{lineStart, graphemeStart} {
		if content, ok := w.findLastFit(&search, kind); ok {
			return content
		}
	}
	end := w.nextByte(start)
	for !w.canBreak(end, graphemeStart) {
		end = w.nextByte(end)
	}
	return w.contentUpTo(&search, end)
}

// findLastFit returns the longest line of search that ends at a boundary of the given kind and fits.
func (w *lineBreaker) findLastFit(search *lineSearch, kind boundary) (lineContent, bool) {
	end, measured := breakPoint{search.limit, w.paragraph.end()}, 0
	if search.limit < w.paragraph.last {
		end.offset = w.clusterEndOffset(search.limit) - 1 // the start of a ligature may fit
	}
	for ; end.offset > search.start.offset; end = w.previousByte(end) {
		if !w.canBreak(end, kind) {
			continue
		}
		var hyphen *shapedText
		if !search.truncates {
			hyphen = w.hyphenAt(end.offset)
		}
		content := w.contentUpTo(search, end)
		if content.head == nil && content.tail == nil && hyphen == nil {
			if end.glyph <= search.overflow {
				return content, true
			}
			continue
		}
		measured++
		if measured == maxCandidates || w.fits(&content, search.width-hyphen.width()) {
			return content, true
		}
	}
	return lineContent{}, false
}

// fits reports whether the visible glyphs of content are at most width wide.
func (w *lineBreaker) fits(content *lineContent, width float64) bool {
	x := content.head.width()
	for i := content.first; i < content.last; i++ {
		if g := &w.glyphs[i]; g.flags&tab != 0 {
			x += w.tabAdvance(g, x)
		} else {
			x += float64(g.advance)
		}
	}
	return x+content.tail.width() <= addTolerance(width)
}

// canBreak reports whether a line may end at point, given the kind of boundary that is required.
func (w *lineBreaker) canBreak(point breakPoint, kind boundary) bool {
	if point.offset == w.paragraph.end() {
		return true
	}
	if !w.paragraph.is(kind, point.offset) {
		return false
	}
	if g := &w.glyphs[point.glyph]; point.offset > int(g.cluster) {
		isShort := g.flags&hidden == 0 && w.isShortCluster(point.glyph)
		if !isShort || !w.paragraph.is(graphemeStart, point.offset) {
			return false
		}
	} else if kind == graphemeStart && g.flags&hangs != 0 {
		return false
	}
	return kind == lineStart || !strings.HasPrefix(w.text[point.offset:], softHyphen)
}

// isShortCluster reports whether the cluster that starts at glyph is within maxSplitCluster.
func (w *lineBreaker) isShortCluster(glyph int) bool {
	p, start := w.paragraph, w.glyphs[glyph].cluster
	for end := min(glyph+maxSplitCluster, p.last); glyph < end && w.glyphs[glyph].cluster == start; {
		glyph++
	}
	length := w.offsetOf(p, glyph) - int(start)
	return 0 < length && length <= maxSplitCluster
}

// clusterEndOffset returns the offset at which the text of the cluster that starts at glyph ends.
func (w *lineBreaker) clusterEndOffset(glyph int) int {
	end, _ := clusterAt(w.glyphs, glyph)
	return w.offsetOf(w.paragraph, end)
}

// nextByte returns the point one byte after point, or after its cluster if that cannot be split.
func (w *lineBreaker) nextByte(point breakPoint) breakPoint {
	end, _ := clusterAt(w.glyphs, point.glyph)
	endOffset := w.offsetOf(w.paragraph, end)
	if point.offset+1 == endOffset || !w.isShortCluster(point.glyph) {
		return breakPoint{end, endOffset}
	}
	return breakPoint{point.glyph, point.offset + 1}
}

// previousByte returns the point one byte before point, which is not the paragraph's start.
func (w *lineBreaker) previousByte(point breakPoint) breakPoint {
	point.offset--
	if point.offset < w.offsetOf(w.paragraph, point.glyph) {
		point.glyph = w.clusterStart(point.glyph - 1)
	}
	return point
}

// clusterStart returns the first glyph of the cluster that holds glyph.
func (w *lineBreaker) clusterStart(glyph int) int {
	for glyph > w.paragraph.first && w.glyphs[glyph-1].cluster == w.glyphs[glyph].cluster {
		glyph--
	}
	return glyph
}
