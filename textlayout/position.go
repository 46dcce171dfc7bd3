package textlayout

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
)

// A wrappedText is shaped text set in lines at one width.
type wrappedText struct {
	*shapedText
	options     Paragraph
	lines       []line
	runs        []GlyphRun
	decorations []Decoration
	size        geom.Point
	longest     float64
	ink         geom.Rect
	truncated   bool
	optionsErr  error
	glyphErr    error
}

// maxRun is the most glyphs in a run. It keeps their float32 positions exact, and
// lets a long line be culled in parts.
const maxRun = 512

// positionLines gives the lines their positions and makes what is drawn.
func (w *lineBreaker) positionLines() *wrappedText {
	f, pieces, count := w.wrappedText, w.pieces, 0
	for i := range pieces {
		count += len(pieces[i].glyphs)
	}
	f.runs = make([]GlyphRun, 0, len(pieces))
	glyphs := make([]Glyph, 0, count)
	for i := range f.lines {
		ln := &f.lines[i]
		ln.pieces, pieces = pieces[:len(ln.pieces)], pieces[len(ln.pieces):]
		f.longest = max(f.longest, ln.width)
	}
	for i := range f.lines {
		ln := &f.lines[i]
		reorderPieces(ln.pieces)
		above, below := f.extent(ln)
		ln.top, ln.baseline, ln.bottom = f.size.Y, f.size.Y+above, f.size.Y+above+below
		f.alignLine(ln)
		f.size = geom.Pt(max(f.size.X, ln.left+ln.width), ln.bottom)
		x := ln.left
		if ln.rtl() {
			x -= ln.hang
		}
		for j := range ln.pieces {
			pc := &ln.pieces[j]
			pc.x, x = x, x+pc.width
			if pc.role != hanging {
				glyphs = f.addRuns(glyphs, ln, pc)
				f.addDecorations(ln, pc)
			}
		}
	}
	return f
}

func (ln *line) rtl() bool  { return ln.paragraph.level == 1 }
func (pc *piece) rtl() bool { return pc.level%2 == 1 }

// extent returns how far text of this face reaches above and below the baseline
// in a line, with the leading shared equally.
func (f *Face) extent(size, lineHeight float64) (above, below float64) {
	m := &f.metrics
	leading := m.LineGap
	if lineHeight != 0 {
		leading = lineHeight - m.Ascent - m.Descent
	}
	return (m.Ascent + leading/2) * size, (m.Descent + leading/2) * size
}

// extent measures a line. Fallback faces count only when no line height is set.
func (f *wrappedText) extent(ln *line) (above, below float64) {
	height := f.options.LineHeight
	first := f.spanAt(ln.start)
	above, below = first.sel.face.extent(first.size, height)
	for i := range ln.pieces {
		it := ln.pieces[i].item
		a, b := it.span.sel.face.extent(it.span.size, height)
		above, below = max(above, a), max(below, b)
		if height == 0 {
			a, b = it.face.extent(it.span.size, 0)
			above, below = max(above, a), max(below, b)
		}
	}
	return above, below
}

func (f *wrappedText) alignLine(ln *line) {
	box := f.options.Width
	if math.IsInf(box, 1) {
		box = f.longest
	}
	freeSpace := max(0, box-ln.width)
	switch a := f.options.Align; {
	case a == Justify && ln.wrapped && ln.justifyLine(freeSpace):
	case a == Center:
		ln.left = freeSpace / 2
	case a == Right, a == End && !ln.rtl(), (a == Start || a == Justify) && ln.rtl():
		ln.left = freeSpace
	}
}

func (ln *line) isStretchable(pc *piece, g *shapedGlyph) bool {
	return g.flags&stretches != 0 && pc.role == ordinary && g.cluster != ln.lastCluster
}

// justifyLine shares freeSpace among the glyphs that stretch, if there are any and no tab
// would leave its stop.
func (ln *line) justifyLine(freeSpace float64) bool {
	count := func(pc *piece) (n float64) {
		for i := range pc.glyphs {
			if ln.isStretchable(pc, &pc.glyphs[i]) {
				n++
			}
		}
		return n
	}
	total := 0.0
	for i := range ln.pieces {
		if ln.pieces[i].glyphs[0].flags&tab != 0 {
			return false
		}
		total += count(&ln.pieces[i])
	}
	if total == 0 {
		return false
	}
	ln.gap, ln.width = freeSpace/total, ln.width+freeSpace
	for i := range ln.pieces {
		ln.pieces[i].width += ln.gap * count(&ln.pieces[i])
	}
	return true
}

func (ln *line) advance(pc *piece, g *shapedGlyph) float64 {
	if g.flags&tab != 0 {
		return pc.width
	}
	if ln.isStretchable(pc, g) {
		return float64(g.advance) + ln.gap
	}
	return float64(g.advance)
}

// addRuns adds the runs of a piece, whose glyphs it appends to store within its capacity.
func (f *wrappedText) addRuns(store []Glyph, ln *line, pc *piece) []Glyph {
	if pc.glyphs[0].flags&hidden != 0 {
		return store
	}
	x, style := pc.x, pc.item.span
	for from := 0; from < len(pc.glyphs); from += maxRun {
		run := GlyphRun{Face: pc.item.face, Size: style.size, Origin: geom.Pt(x, ln.baseline), Color: style.color, Palette: style.palette}
		first := len(store)
		store = store[:first+min(maxRun, len(pc.glyphs)-from)]
		run.Glyphs = store[first:len(store):len(store)]
		x = ln.positionGlyphs(run.Glyphs, pc, from, x)
		run.measureInk()
		if f.glyphErr == nil {
			f.glyphErr = run.Err()
		}
		f.runs, f.ink = append(f.runs, run), f.ink.Union(run.Ink)
	}
	return store
}

// positionGlyphs fills dst with the glyphs of pc from the visual index first, relative
// to originX, and returns the position of the pen after them.
func (ln *line) positionGlyphs(dst []Glyph, pc *piece, first int, originX float64) float64 {
	glyphs, index, step := pc.glyphs, first, 1
	if pc.rtl() {
		index, step = len(glyphs)-1-first, -1
	}
	x, isJustified := originX, ln.gap != 0
	for i := range dst {
		g := &glyphs[index]
		dst[i] = Glyph{g.id, float32(x-originX) + g.x, g.y}
		if isJustified {
			x += ln.advance(pc, g)
		} else {
			x += float64(g.advance)
		}
		index += step
	}
	return x
}

// measureInk sets r.Ink from the bounds of its glyphs.
func (r *GlyphRun) measureInk() {
	scale := r.Size / boxUnits
	x0, y0, x1, y1 := math.MaxFloat64, math.MaxFloat64, -math.MaxFloat64, -math.MaxFloat64
	for _, g := range r.Glyphs {
		b := r.Face.box(g.ID)
		if b.empty() {
			continue
		}
		// Comparisons, as min and max spend time on NaNs that cannot occur.
		if v := float64(g.X) + float64(b.x0)*scale; v < x0 {
			x0 = v
		}
		if v := float64(g.Y) + float64(b.y0)*scale; v < y0 {
			y0 = v
		}
		if v := float64(g.X) + float64(b.x1)*scale; v > x1 {
			x1 = v
		}
		if v := float64(g.Y) + float64(b.y1)*scale; v > y1 {
			y1 = v
		}
	}
	if x0 < x1 {
		r.Ink = geom.LTRB(x0, y0, x1, y1).Add(r.Origin)
	}
}

// addDecorations takes its measures from the span's first face, so that a line runs
// straight through fallback fonts.
func (f *wrappedText) addDecorations(ln *line, pc *piece) {
	style := pc.item.span
	m := &style.sel.face.metrics
	add := func(top, thickness float64) {
		d := Decoration{geom.XYWH(pc.x, ln.baseline+top*style.size, pc.width, thickness*style.size), style.color}
		if d.Rect.Empty() {
			return
		}
		f.ink = f.ink.Union(d.Rect)
		// The piece before may have added an underline and a strike-through.
		for i := max(0, len(f.decorations)-2); i < len(f.decorations); i++ {
			if e := &f.decorations[i]; e.Color == d.Color && e.Rect.Max == geom.Pt(pc.x, d.Rect.Max.Y) && e.Rect.Min.Y == d.Rect.Min.Y {
				e.Rect.Max.X = d.Rect.Max.X
				return
			}
		}
		f.decorations = append(f.decorations, d)
	}
	if style.underline {
		add(m.Underline, m.UnderlineThickness)
	}
	if style.strike {
		add(m.Strike, m.StrikeThickness)
	}
}
