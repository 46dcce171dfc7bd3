package textlayout

import (
	"cmp"
	"math"
	"sync"
	"sync/atomic"

	"github.com/go-text/typesetting/font"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/font/shaping"
)

// A Face is one instance of a font: a point of its design space, perhaps made
// bold or italic synthetically. It is immutable and safe for concurrent use.
type Face struct {
	id       uint64
	font     *Font
	shape    *shaping.Face
	bold     bool
	italic   bool
	perUnit  float64 // em units in a font unit
	metrics  Metrics
	outlines *cache[outlineKey, geom.Path]
	boxes    boxTable
}

// A boxTable holds what has been found by measuring a face's glyphs.
type boxTable struct {
	pages      []atomic.Pointer[[boxPage]atomic.Uint64]
	damaged    sync.Map // from GlyphID to error
	anyDamaged atomic.Bool
}

// Metrics are the vertical measures of a face, in em units.
type Metrics struct {
	Ascent, Descent, LineGap float64 // all positive
	// Underline and Strike are the top edges of those lines, with y downwards
	// from the baseline.
	Underline, UnderlineThickness float64
	Strike, StrikeThickness       float64
}

type outlineKey struct {
	face  uint64
	glyph GlyphID
}

func newFace(ft *Font, coords []font.VarCoord, bold, italic bool, outlines *cache[outlineKey, geom.Path]) *Face {
	f := &Face{
		id: lastID.Add(1), font: ft, shape: ft.shape.Face(coords), bold: bold, italic: italic,
		perUnit: 1 / float64(ft.shape.Upem()), outlines: outlines,
		boxes: boxTable{pages: make([]atomic.Pointer[[boxPage]atomic.Uint64], (ft.NumGlyphs()+boxPage-1)/boxPage)},
	}
	f.metrics = Metrics{Ascent: 0.8, Descent: 0.2, Underline: 0.1, UnderlineThickness: 0.05, Strike: -0.3, StrikeThickness: 0.05}
	f.readMetrics()
	return f
}

// readMetrics replaces the default metrics with those that the font has.
func (f *Face) readMetrics() {
	defer f.font.recordPanic()
	em := func(v float32) float64 { return float64(v) * f.perUnit }
	m, data := &f.metrics, f.shape.Data
	if e, ok := data.FontHExtents(); ok && e.Ascender > e.Descender {
		m.Ascent, m.Descent, m.LineGap = em(e.Ascender), -em(e.Descender), max(0, em(e.LineGap))
	}
	m.Underline = cmp.Or(-em(data.LineMetric(font.UnderlinePosition)), m.Underline)
	m.UnderlineThickness = cmp.Or(max(0, em(data.LineMetric(font.UnderlineThickness))), m.UnderlineThickness)
	m.Strike = cmp.Or(-em(data.LineMetric(font.StrikethroughPosition)), m.Strike)
	m.StrikeThickness = cmp.Or(max(0, em(data.LineMetric(font.StrikethroughThickness))), m.UnderlineThickness)
}

// ID returns a number that no other Face of this process has had or will have.
func (f *Face) ID() uint64 { return f.id }

// Font returns the font of which f is an instance.
func (f *Face) Font() *Font { return f.font }

// Coords returns the normalised position on each axis, or nil for the default
// instance. The caller must not change it.
func (f *Face) Coords() []font.VarCoord { return f.shape.Data.Coords() }

// SyntheticBold reports whether outlines are thickened because the family has no bold font.
func (f *Face) SyntheticBold() bool { return f.bold }

// Slant returns how far outlines lean to the right for each unit of height,
// because the family has no italic font. It is zero otherwise.
func (f *Face) Slant() float64 {
	if f.italic {
		return syntheticSlant
	}
	return 0
}

// Metrics returns the vertical measures of f.
func (f *Face) Metrics() Metrics { return f.metrics }

// Advance returns the width of g in em units, without kerning.
func (f *Face) Advance(g GlyphID) float64 {
	defer f.font.recordPanic()
	return float64(f.shape.Data.HorizontalAdvance(font.GID(g))) * f.perUnit
}

// Outline returns the shape of g at size 1, with y downwards and the origin at
// the pen, to be filled by the non-zero rule. A damaged glyph is empty: see [Face.Err].
func (f *Face) Outline(g GlyphID) geom.Path {
	key := outlineKey{f.id, g}
	path, ok := f.outlines.get(key)
	if !ok {
		path = f.buildOutline(g)
		f.outlines.put(key, path, 16*cap(path.Points())+cap(path.Verbs()))
	}
	return path
}

// Bounds returns a rectangle in em units that covers the outline of g and, in a
// colour font, its colour layers or bitmap.
func (f *Face) Bounds(g GlyphID) geom.Rect { return f.box(g).rect(1) }

// A box is the bounds of a glyph in units of 1/boxUnits em, rounded outwards.
type box struct{ x0, y0, x1, y1 int16 }

const (
	boxUnits       = 1024
	maxGlyphExtent = 31 // em units from the pen; a glyph that reaches further is damaged
	boxPage        = 64
)

func (b box) empty() bool { return b.x0 >= b.x1 }

func (b box) rect(size float64) geom.Rect {
	s := size / boxUnits
	return geom.LTRB(float64(b.x0)*s, float64(b.y0)*s, float64(b.x1)*s, float64(b.y1)*s)
}

// box remembers bounds in a table that is read without a lock. Entries are
// stored inverted, so that zero means unknown.
func (f *Face) box(g GlyphID) box {
	if int(g/boxPage) >= len(f.boxes.pages) {
		f.markDamaged(g, errNoSuchGlyph)
		return box{}
	}
	if page := f.boxes.pages[g/boxPage].Load(); page != nil {
		if v := page[g%boxPage].Load(); v != 0 {
			v = ^v
			return box{int16(v), int16(v >> 16), int16(v >> 32), int16(v >> 48)}
		}
	}
	return f.measureBox(g)
}

func (f *Face) measureBox(g GlyphID) box {
	r := f.Outline(g).Bounds()
	if f.font.color {
		r = r.Union(f.colorBounds(g)).Intersect(maxGlyphBounds)
	}
	var b box
	if !r.Empty() {
		b = box{
			int16(math.Floor(r.Min.X * boxUnits)), int16(math.Floor(r.Min.Y * boxUnits)),
			int16(math.Ceil(r.Max.X * boxUnits)), int16(math.Ceil(r.Max.Y * boxUnits)),
		}
	}
	page := &f.boxes.pages[g/boxPage]
	if page.Load() == nil {
		page.CompareAndSwap(nil, new([boxPage]atomic.Uint64))
	}
	packed := uint64(uint16(b.x0)) | uint64(uint16(b.y0))<<16 | uint64(uint16(b.x1))<<32 | uint64(uint16(b.y1))<<48
	page.Load()[g%boxPage].Store(^packed)
	return b
}
