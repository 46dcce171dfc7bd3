package textlayout

import (
	"errors"
	"fmt"
	"sync"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"

	"github.com/lamina-gfx/lamina/geom"
)

const (
	// syntheticSlant is 14°, the default of CSS's "oblique".
	syntheticSlant = 0.25
	// syntheticBold is how far each edge moves outwards, in em units. Advances
	// stay as they are, so that monospaced text keeps its columns.
	syntheticBold = 1.0 / 56
)

var maxGlyphBounds = geom.LTRB(-maxGlyphExtent, -maxGlyphExtent, maxGlyphExtent, maxGlyphExtent)

var (
	errNoSuchGlyph   = errors.New("the font lacks it")
	errGlyphTooLarge = fmt.Errorf("it reaches more than %d em from the pen", maxGlyphExtent)
)

// An outlineBuilder is the scratch memory for making an outline.
type outlineBuilder struct {
	geom.Builder
	segments []ot.Segment
}

var outlineBuilders = sync.Pool{New: func() any { return new(outlineBuilder) }}

func (f *Face) buildOutline(g GlyphID) geom.Path {
	b := outlineBuilders.Get().(*outlineBuilder)
	defer outlineBuilders.Put(b)
	segments, err := f.font.source.Outline(b.segments[:0], f.shape.Data, uint16(g))
	if err != nil {
		if f.font.source.HasOutlines {
			f.markDamaged(g, err)
		}
		return geom.Path{}
	}
	if cap(segments) > cap(b.segments) {
		b.segments = segments
	}
	if f.bold {
		embolden(segments, syntheticBold/f.perUnit)
	}
	m := f.toEm()
	for i := range segments {
		s := &segments[i]
		at := func(i int) geom.Point { return m.Apply(point(s.Args[i])) }
		switch s.Op {
		case ot.SegmentOpMoveTo:
			if i > 0 {
				b.Close()
			}
			b.MoveTo(at(0))
		case ot.SegmentOpLineTo:
			b.LineTo(at(0))
		case ot.SegmentOpQuadTo:
			b.QuadTo(at(0), at(1))
		case ot.SegmentOpCubeTo:
			b.CubicTo(at(0), at(1), at(2))
		}
	}
	if len(segments) > 0 {
		b.Close()
	}
	if path := b.Path(); path.Err() == nil && path.Bounds().In(maxGlyphBounds) {
		return path
	}
	f.markDamaged(g, errGlyphTooLarge)
	return geom.Path{}
}

// toEm maps font units, y upwards, to em units, y downwards, with the slant.
func (f *Face) toEm() geom.Affine {
	return geom.Affine{A: f.perUnit, C: f.Slant() * f.perUnit, D: -f.perUnit}
}

func point(p ot.SegmentPoint) geom.Point { return geom.Pt(float64(p.X), float64(p.Y)) }

// embolden moves every edge of the control polygons outwards by d.
func embolden(segments []ot.Segment, d float64) {
	var contours [][]*ot.SegmentPoint
	for i := range segments {
		if segments[i].Op == ot.SegmentOpMoveTo || i == 0 {
			contours = append(contours, nil)
		}
		last, args := &contours[len(contours)-1], segments[i].ArgsSlice()
		for j := range args {
			*last = append(*last, &args[j])
		}
	}
	// TrueType and CFF wind opposite ways; the total area tells which this is.
	area := 0.0
	for _, c := range contours {
		for i, p := range c {
			area += point(*p).Cross(point(*c[(i+1)%len(c)]))
		}
	}
	if area < 0 {
		d = -d
	}
	for _, c := range contours {
		offsetContour(c, d)
	}
}

// offsetContour moves each edge of a closed polygon to its right by d.
func offsetContour(c []*ot.SegmentPoint, d float64) {
	n := len(c)
	// in[i] and out[i] are the directions of the edges that meet at point i.
	// Repeated points take them from their neighbours, hence the two laps.
	in, out := make([]geom.Point, n), make([]geom.Point, n)
	edge := func(i int, otherwise geom.Point) geom.Point {
		if e := point(*c[(i+1)%n]).Sub(point(*c[i%n])); e != (geom.Point{}) {
			return e.Mul(1 / e.Len())
		}
		return otherwise
	}
	var forward, backward geom.Point
	for i := range 2 * n {
		j := 2*n - 1 - i
		forward, backward = edge(i, forward), edge(j, backward)
		in[(i+1)%n], out[j%n] = forward, backward
	}
	for i, p := range c {
		// The mitre, cut short where the corner is sharper than 60°.
		sum := in[i].Add(out[i]).Mul(d / max(1+in[i].Dot(out[i]), 0.5))
		p.X += float32(sum.Y)
		p.Y -= float32(sum.X)
	}
}

// colorBounds covers whatever a colour font draws for g besides its outline.
func (f *Face) colorBounds(g GlyphID) geom.Rect {
	defer f.font.recordPanic()
	slant := geom.Affine{A: 1, C: -f.Slant(), D: 1}
	stated, exact, err := f.colrBounds(g)
	if err != nil {
		f.font.recordDamage(fmt.Errorf("damaged COLR table: %w", err))
		return geom.Rect{}
	}
	if exact {
		return stated
	}
	// Other formats state no bounds short of decoding the glyph. They keep to
	// the font's box, the glyph's cell or the extents of its bitmap, or nearly.
	const overhang = 0.25
	r := f.font.box.Union(geom.LTRB(0, -f.metrics.Ascent, f.Advance(g), f.metrics.Descent))
	r = slant.ApplyRect(r.Outset(overhang)).Union(stated)
	if e := f.font.source.BitmapExtents(f.shape.Data, uint16(g)); e != (font.GlyphExtents{}) {
		r = r.Union(f.toEm().ApplyRect(geom.XYWH(float64(e.XBearing), float64(e.YBearing+e.Height), float64(e.Width), float64(-e.Height))))
	}
	return r
}
