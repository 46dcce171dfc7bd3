package archive

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

// A fault keeps the first error, so that a record can be converted in one
// expression and checked afterwards.
type fault struct{ err error }

func (f *fault) fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

func (f *fault) require(ok bool, complaint string) {
	if !ok && f.err == nil {
		f.err = errors.New(complaint)
	}
}

func fromColor(c paint.Color) color {
	return color(c.R)<<24 | color(c.G)<<16 | color(c.B)<<8 | color(c.A)
}

func (c color) value() paint.Color { return paint.RGBA(uint32(c)) }

// unlessZero leaves out numbers that are all zero.
func unlessZero(n ...float64) numbers {
	if slices.ContainsFunc(n, func(v float64) bool { return v != 0 }) {
		return slices.Clone(n)
	}
	return nil
}

var zeros [20]float64

// exactly returns n, which must be count numbers or left out.
func (f *fault) exactly(count int, n numbers) numbers {
	if len(n) == count {
		return n
	}
	if len(n) != 0 {
		f.fail(fmt.Errorf("%d numbers where %d belong", len(n), count))
	}
	return zeros[:count]
}

func fromPoint(p geom.Point) numbers { return unlessZero(p.X, p.Y) }

func (f *fault) point(n numbers) geom.Point {
	n = f.exactly(2, n)
	return geom.Pt(n[0], n[1])
}

func fromRect(r geom.Rect) numbers { return unlessZero(r.Min.X, r.Min.Y, r.Max.X, r.Max.Y) }

func (f *fault) rect(n numbers) geom.Rect {
	n = f.exactly(4, n)
	return geom.LTRB(n[0], n[1], n[2], n[3])
}

func fromInsets(in geom.Insets) numbers { return numbers{in.Top, in.Right, in.Bottom, in.Left} }

func (f *fault) insets(n numbers) geom.Insets {
	n = f.exactly(4, n)
	f.require(slices.Min(n) >= 0, "an inset is negative")
	return geom.Insets{Top: n[0], Right: n[1], Bottom: n[2], Left: n[3]}
}

func fromRadii(r [4]geom.Point) numbers {
	return unlessZero(r[0].X, r[0].Y, r[1].X, r[1].Y, r[2].X, r[2].Y, r[3].X, r[3].Y)
}

func (f *fault) box(rect, radii numbers) geom.Box {
	b := geom.Box{Rect: f.rect(rect)}
	radii = f.exactly(8, radii)
	for i := range b.Radii {
		b.Radii[i] = geom.Pt(radii[2*i], radii[2*i+1])
	}
	return display.Refit(b)
}

func fromAffine(m geom.Affine) numbers {
	switch {
	case m == geom.Identity():
		return nil
	case m == geom.Translate(m.E, m.F):
		return numbers{m.E, m.F}
	}
	return numbers{m.A, m.B, m.C, m.D, m.E, m.F}
}

func (f *fault) affine(n numbers) geom.Affine {
	if len(n) == 6 {
		return geom.Affine{A: n[0], B: n[1], C: n[2], D: n[3], E: n[4], F: n[5]}
	}
	return geom.Identity().WithOffset(f.point(n))
}

var little = binary.LittleEndian

// fromPath keeps the points in buffer, as 32 bits if that loses nothing.
func fromPath(p geom.Path, buffer []byte) (pathRecord, []byte) {
	buffer = buffer[:0]
	for _, v := range p.Verbs() {
		buffer = append(buffer, verbLetters[v])
	}
	r, points := pathRecord{Verbs: string(buffer)}, p.Points()
	buffer = buffer[:0]
	if slices.ContainsFunc(points, func(p geom.Point) bool { return float64(float32(p.X)) != p.X || float64(float32(p.Y)) != p.Y }) {
		for _, p := range points {
			buffer = little.AppendUint64(little.AppendUint64(buffer, math.Float64bits(p.X)), math.Float64bits(p.Y))
		}
		r.Points = buffer
	} else {
		for _, p := range points {
			buffer = appendPair(buffer, float32(p.X), float32(p.Y))
		}
		r.Points32 = buffer
	}
	return r, buffer
}

func appendPair(b []byte, x, y float32) []byte {
	return little.AppendUint32(little.AppendUint32(b, math.Float32bits(x)), math.Float32bits(y))
}

func pair(b []byte) (x, y float32) {
	return math.Float32frombits(little.Uint32(b)), math.Float32frombits(little.Uint32(b[4:]))
}

// path goes through a builder, which checks the points as it does for anyone.
func (f *fault) path(r *pathRecord, b *geom.Builder) geom.Path {
	wide, narrow := r.Points, r.Points32
	f.require(len(wide) == 0 || len(narrow) == 0, "it has both kinds of points")
	next := func() (p geom.Point) {
		switch {
		case len(wide) >= 16:
			p, wide = geom.Pt(math.Float64frombits(little.Uint64(wide)), math.Float64frombits(little.Uint64(wide[8:]))), wide[16:]
		case len(narrow) >= 8:
			x, y := pair(narrow)
			p, narrow = geom.Pt(float64(x), float64(y)), narrow[8:]
		default:
			f.require(false, "it has too few points")
		}
		return p
	}
	for i, last := 0, byte('Z'); i < len(r.Verbs) && f.err == nil; i, last = i+1, r.Verbs[i] {
		verb := r.Verbs[i]
		f.require(verb == 'M' && last != 'M' && i+1 < len(r.Verbs) || verb != 'M' && last != 'Z', "a contour is not one M and then other verbs")
		switch verb {
		case 'M':
			b.MoveTo(next())
		case 'L':
			b.LineTo(next())
		case 'Q':
			b.QuadTo(next(), next())
		case 'C':
			b.CubicTo(next(), next(), next())
		case 'Z':
			b.Close()
		default:
			f.fail(fmt.Errorf("unknown verb %q", verb))
		}
	}
	f.require(len(wide)+len(narrow) == 0, "it has too many points")
	p := b.Path()
	f.fail(p.Err())
	return p
}

const glyphBytes = 10

func fromGlyphs(glyphs []textlayout.Glyph) []byte {
	b := make([]byte, 0, glyphBytes*len(glyphs))
	for _, g := range glyphs {
		b = appendPair(little.AppendUint16(b, uint16(g.ID)), g.X, g.Y)
	}
	return b
}

func (f *fault) glyphs(b []byte) []textlayout.Glyph {
	f.require(len(b)%glyphBytes == 0, "it ends within a glyph")
	glyphs := make([]textlayout.Glyph, len(b)/glyphBytes)
	for i := range glyphs {
		g := &glyphs[i]
		g.ID = textlayout.GlyphID(little.Uint16(b[i*glyphBytes:]))
		g.X, g.Y = pair(b[i*glyphBytes+2:])
	}
	return glyphs
}
