package pathtree

import (
	"cmp"
	"math"
	"slices"

	"github.com/lamina-gfx/lamina/geom"
)

func intBits(v float64) uint32 { return uint32(int32(v)) }

func floatBits(v float64) uint32 { return math.Float32bits(float32(v)) }

func (e *Encoder) writeStep(kind uint32, to geom.Point, value float64) {
	e.Words = append(e.Words, [4]uint32{intBits(to.X), intBits(to.Y), kind, floatBits(value)})
}

func (e *Encoder) writePoints(a, b geom.Point) {
	e.Words = append(e.Words, [4]uint32{intBits(a.X), intBits(a.Y), intBits(b.X), intBits(b.Y)})
}

func (e *Encoder) writeTurn(direction geom.Point, straightFraction float64) {
	e.Words = append(e.Words, [4]uint32{floatBits(direction.X), floatBits(direction.Y), Turn, floatBits(straightFraction)})
}

// beginNode starts a Run or a Cluster, and endNode ends it.
func (e *Encoder) beginNode(kind uint32, to geom.Point, deviation float64, box geom.Rect) (at int) {
	// A long chord is known less well than the segments that it stands for.
	margin := math.Floor(max(box.Dx(), box.Dy()) * 8 / Exact)
	box = box.Outset(margin)
	e.writeStep(kind, to, deviation+margin)
	e.writePoints(box.Min, box.Max)
	return len(e.Words)
}

func (e *Encoder) endNode(at int) { e.Words[at-2][2] |= uint32(len(e.Words)-at) << KindBits }

func boundsOf(contours []contour) geom.Rect {
	box := contours[0].bounds
	for i := range contours {
		box = unionBounds(box, contours[i].bounds)
	}
	return box
}

// sortAlong sorts what lies in box along its longer side.
func sortAlong[T any](box geom.Rect, all []T, bounds func(T) geom.Rect) {
	axis := geom.Pt(1, 0)
	if box.Dy() > box.Dx() {
		axis = geom.Pt(0, 1)
	}
	slices.SortFunc(all, func(a, b T) int { return cmp.Compare(bounds(a).Center().Dot(axis), bounds(b).Center().Dot(axis)) })
}

// writeCluster writes contours, halved along their longer side.
func (e *Encoder) writeCluster(contours []contour) {
	if len(contours) == 1 {
		e.writeContour(&contours[0])
		return
	}
	sortAlong(boundsOf(contours), contours, func(c contour) geom.Rect { return c.bounds })
	for half := range slices.Chunk(contours, (len(contours)+1)/2) {
		at := e.beginNode(Cluster, geom.Point{}, 0, boundsOf(half))
		e.writeCluster(half)
		e.endNode(at)
	}
}

func (e *Encoder) writeContour(c *contour) {
	segments := e.segments[c.first:c.end]
	if e.writeStep(Move, c.start, 0); len(segments) == 0 {
		e.writeTurn(c.direction.Mul(1/c.direction.Len()), 0)
		e.writeStep(Cap, c.start, 0)
		return
	}
	if e.stroked && c.closed {
		e.Words[len(e.Words)-1][3] = floatBits(1)
	}
	e.writeRuns(segments)
	switch p := &segments[0].points; {
	case !e.stroked:
	case !c.closed:
		e.writeStep(Cap, segments[len(segments)-1].points[3], 0)
	case segments[0].curved:
		e.writeTurn(cmp.Or(p[1].Sub(p[0]), p[2].Sub(p[0]), p[3].Sub(p[0])), CurveStraightFraction)
	default:
		e.writeTurn(p[3].Sub(p[0]), 1)
	}
}

// writeRuns writes consecutive segments.
func (e *Encoder) writeRuns(segments []segment) {
	if len(segments) < 2*fanout {
		for i := range segments {
			if s := &segments[i]; s.curved {
				e.writeStep(Cubic, s.points[3], 0)
				e.writePoints(s.points[1], s.points[2])
				e.Curves = true
			} else {
				e.writeStep(Line, s.points[3], 0)
			}
		}
		return
	}
	for run := range slices.Chunk(segments, max((len(segments)+fanout-1)/fanout, fanout)) {
		from, to := run[0].points[0], run[len(run)-1].points[3]
		box, chord, maxSquaredDistance := run[0].bounds(), to.Sub(from), 0.0
		along := chord.Mul(1 / max(chord.Dot(chord), 1))
		for i := range run {
			s := &run[i]
			box = unionBounds(box, s.bounds())
			inner := s.points[3:]
			if s.curved {
				inner = s.points[1:]
			}
			for _, p := range inner {
				p = p.Sub(from)
				p = p.Sub(chord.Mul(max(0, min(p.Dot(along), 1))))
				maxSquaredDistance = max(maxSquaredDistance, p.Dot(p))
			}
		}
		at := e.beginNode(Run, to, math.Sqrt(maxSquaredDistance), box)
		e.writeRuns(run)
		e.endNode(at)
	}
}
