package sfnt

// go-text parses the points of every glyph when it loads a font, and copies them three times
// on the way to an outline, for the sake of variations and components. Most glyphs have
// neither and most are never drawn. So those are parsed one by one as they are needed.

import (
	"encoding/binary"
	"errors"

	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// simpleGlyphs reads the TrueType glyphs that have no components. The zero value has none.
type simpleGlyphs struct {
	glyf glyphArray
	// hmtx has an advance and a side bearing for each of the first full glyphs, and then
	// side bearings alone.
	hmtx []byte
	full int
}

// newSimpleGlyphs has none if the font has CFF outlines or its metrics are incomplete.
func (f *Font) newSimpleGlyphs(glyf glyphArray) (s simpleGlyphs) {
	const hheaMetrics = 34
	hhea := f.tables["hhea"]
	if len(hhea) < hheaMetrics+2 || f.HasTable("CFF ") || f.HasTable("CFF2") {
		return s
	}
	s = simpleGlyphs{glyf, f.tables["hmtx"], int(binary.BigEndian.Uint16(hhea[hheaMetrics:]))}
	if len(s.hmtx) < 2*s.full+2*max(glyf.len(), s.full) {
		return simpleGlyphs{}
	}
	return s
}

// data returns that of g if it is a simple glyph with some contours, or nil.
func (s *simpleGlyphs) data(g int) []byte {
	if g < s.glyf.len() {
		if data, _ := s.glyf.at(g); len(data) >= glyphHeader+2 && int16(binary.BigEndian.Uint16(data)) > 0 {
			return data
		}
	}
	return nil
}

// stripContours leaves each glyph in a copy of the table its bounds but no contour, unless it is
// a component of another.
func (s *simpleGlyphs) stripContours(table []byte, components []bool) {
	for g, needed := range components {
		if !needed && s.data(g) != nil {
			glyph := table[s.glyf.offsets[g]:]
			clear(glyph[:2])
			clear(glyph[glyphHeader:][:2]) // now the length of its instructions
		}
	}
}

// appendOutline appends the default instance of glyph g, which has data.
func (s *simpleGlyphs) appendOutline(dst []ot.Segment, g int) ([]ot.Segment, error) {
	u16, data := binary.BigEndian.Uint16, s.data(g)
	glyph, _, err := tables.ParseSimpleGlyph(data[glyphHeader:], int(u16(data)))
	if err != nil {
		return nil, err
	}
	// The side bearing overrules the left of the glyph's bounds.
	shift, first := float32(int16(u16(s.hmtx[2*g+2*min(g+1, s.full):])-u16(data[2:]))), 0
	for _, last := range glyph.EndPtsOfContours {
		end := int(last) + 1
		if end < first || end > len(glyph.Points) {
			return nil, errors.New("its contours are out of order")
		}
		if end-first > 1 { // a lone point is an anchor for instructions
			dst = appendContour(dst, glyph.Points[first:end], shift)
		}
		first = end
	}
	return dst, nil
}

func appendContour(dst []ot.Segment, points []tables.GlyphContourPoint, shift float32) []ot.Segment {
	at := func(i int) (p ot.SegmentPoint, onCurve bool) {
		if i >= len(points) {
			i -= len(points)
		}
		return ot.SegmentPoint{X: float32(points[i].X) + shift, Y: float32(points[i].Y)}, points[i].Flag&1 != 0
	}
	// A step leaves from the pen, takes the point i and perhaps the next, and ends on the curve.
	step := func(i int) (s ot.Segment, next int) {
		p, onCurve := at(i)
		if onCurve {
			return ot.Segment{Op: ot.SegmentOpLineTo, Args: [3]ot.SegmentPoint{p}}, i + 1
		}
		end, onCurve := at(i + 1)
		next = i + 2
		if !onCurve {
			end, next = ot.SegmentPoint{X: (p.X + end.X) / 2, Y: (p.Y + end.Y) / 2}, i+1
		}
		return ot.Segment{Op: ot.SegmentOpQuadTo, Args: [3]ot.SegmentPoint{p, end}}, next
	}
	// The contour starts where its first step ends, and takes that step last.
	s, first := step(0)
	dst = append(dst, ot.Segment{Op: ot.SegmentOpMoveTo, Args: [3]ot.SegmentPoint{s.Args[len(s.ArgsSlice())-1]}})
	for i := first; i < first+len(points); {
		s, i = step(i)
		dst = append(dst, s)
	}
	return dst
}
