// Package pathtree encodes a path so that a shader finds the segments near one pixel
// in few steps, at any zoom and rotation.
//
// A run of consecutive segments whose box misses the pixel winds round it as its chord
// does, and its stroke does not touch it. So runs are nested, four to a parent, and a
// walk takes the chord of each run that it need not enter. Contours are grouped by
// position in the same way. Nothing is stored twice, and curves stay curves.
//
// A stream lists the tree parents first. Each step starts with four words: the x and y
// at which it ends; its kind, plus the number of four-word groups inside it shifted by KindBits;
// and a float. Kinds from Cubic on have four more.
package pathtree

import (
	"cmp"
	"math"

	"github.com/lamina-gfx/lamina/geom"
)

// The kinds of step.
const (
	// Move starts a contour. Its float is 1 if that is a closed stroke, which has no caps.
	Move = iota
	Line
	// Turn points a pen along the floats x and y. Its own float is the share of
	// their length that lies straight ahead.
	Turn
	// Cap ends an open stroke.
	Cap
	// Cubic is followed by its control points.
	Cubic
	// Run is followed by its box. Its float is its greatest distance from its chord.
	Run
	// Cluster is whole contours, and is followed by their box.
	Cluster

	KindBits = 3
)

// Exact is the length up to which a float32 holds a distance exactly. Longer segments
// are cut.
const Exact = 1 << 24

// Flatness is how far, in pixels, a chord may be from what it stands for.
const Flatness = 1.0 / 64

// ThinPen is the largest radius, in pixels, of a pen that may follow chords: a wider one
// shows every turn.
const ThinPen = 2

// CurveStraightFraction is the share of a curve that counts as straight where a stroke joins it.
const CurveStraightFraction = 0.25

// MaxSegments limits the segments of a path, once cut, and its contours.
const MaxSegments = 1 << 20

const fanout = 4

// An Encoder appends streams. It belongs to one goroutine; its zero value is ready.
type Encoder struct {
	Words [][4]uint32
	// Curves says that a Cubic has been written.
	Curves bool

	stroked  bool
	segments []segment
	contours []contour
}

// A segment has whole coordinates.
type segment struct {
	points [4]geom.Point
	curved bool
}

type contour struct {
	first, end int
	start      geom.Point
	// direction is the direction of a contour with no length.
	direction geom.Point
	bounds    geom.Rect
	closed    bool
}

// Add appends the stream of path under m, which must leave its coordinates within
// half the range of an int32. A path that is not stroked has its contours closed. If
// there are more than MaxSegments, Add appends nothing and reports false.
func (e *Encoder) Add(path geom.Path, m geom.Affine, stroked bool) bool {
	e.stroked, e.segments, e.contours = stroked, e.segments[:0], e.contours[:0]
	points := path.Points()
	var start, pen geom.Point
	open := false
	for _, verb := range path.Verbs() {
		if len(e.segments)+len(e.contours) > MaxSegments {
			return false
		}
		var p [3]geom.Point
		for i := range verb.Points() {
			p[i] = m.Apply(points[i])
		}
		points = points[verb.Points():]
		switch verb {
		case geom.Move:
			if open {
				e.endContour(start, pen, false)
			}
			start, pen, open = p[0], p[0], true
		case geom.Line:
			pen = e.addLine(pen, p[0])
		case geom.Quad:
			pen = e.addCubic([4]geom.Point{pen, pen.Lerp(p[0], 2.0/3), p[1].Lerp(p[0], 2.0/3), p[1]})
		case geom.Cubic:
			pen = e.addCubic([4]geom.Point{pen, p[0], p[1], p[2]})
		case geom.Close:
			e.endContour(start, pen, true)
			open = false
		}
	}
	if open {
		e.endContour(start, pen, false)
	}
	if len(e.contours) > 0 {
		e.writeCluster(e.contours)
	}
	return true
}

func round(p geom.Point) geom.Point { return geom.Pt(math.Floor(p.X+0.5), math.Floor(p.Y+0.5)) }

func (e *Encoder) addLine(a, b geom.Point) geom.Point {
	if d := b.Sub(a); max(math.Abs(d.X), math.Abs(d.Y)) > Exact {
		return e.addLine(e.addLine(a, a.Lerp(b, 0.5)), b)
	}
	if from, to := round(a), round(b); from != to {
		e.segments = append(e.segments, segment{points: [4]geom.Point{from, from, to, to}})
	}
	return b
}

func (e *Encoder) addCubic(c [4]geom.Point) geom.Point {
	s := segment{[4]geom.Point{round(c[0]), round(c[1]), round(c[2]), round(c[3])}, true}
	switch b := s.bounds(); {
	case max(b.Dx(), b.Dy()) > Exact:
		// A cut at a cusp would make it a join, and symmetrical curves have theirs at a half.
		const t = 0.4871
		a, m, z := c[0].Lerp(c[1], t), c[1].Lerp(c[2], t), c[2].Lerp(c[3], t)
		am, mz := a.Lerp(m, t), m.Lerp(z, t)
		e.addCubic([4]geom.Point{e.addCubic([4]geom.Point{c[0], a, am, am.Lerp(mz, t)}), mz, z, c[3]})
	case b.Min != b.Max:
		e.segments = append(e.segments, s)
	}
	return c[3]
}

func (s *segment) bounds() geom.Rect {
	p := &s.points
	return geom.LTRB(min(p[0].X, p[1].X, p[2].X, p[3].X), min(p[0].Y, p[1].Y, p[2].Y, p[3].Y),
		max(p[0].X, p[1].X, p[2].X, p[3].X), max(p[0].Y, p[1].Y, p[2].Y, p[3].Y))
}

// unionBounds is Union for rectangles that may have no area.
func unionBounds(a, b geom.Rect) geom.Rect {
	return geom.LTRB(min(a.Min.X, b.Min.X), min(a.Min.Y, b.Min.Y), max(a.Max.X, b.Max.X), max(a.Max.Y, b.Max.Y))
}

func (e *Encoder) endContour(start, pen geom.Point, closed bool) {
	if closed || !e.stroked {
		e.addLine(pen, start)
	}
	c := contour{end: len(e.segments), start: round(start), direction: cmp.Or(pen.Sub(start), geom.Pt(1, 0)), closed: closed}
	if n := len(e.contours); n > 0 {
		c.first = e.contours[n-1].end
	}
	c.bounds = geom.Rect{Min: c.start, Max: c.start}
	for i := c.first; i < c.end; i++ {
		c.bounds = unionBounds(c.bounds, e.segments[i].bounds())
	}
	if c.end > c.first || e.stroked {
		e.contours = append(e.contours, c)
	}
}
