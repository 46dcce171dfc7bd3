package raster

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
)

// A node is a point of a path with its unit tangent.
type node struct {
	at, tangent geom.Point
	link        link
	// split marks the end of a run that another continues, which therefore has no cap.
	split bool
	// segment is, when dashes are exported, the index of the segment that the link is part of.
	segment int32
	// For dashes: where in the pattern the link starts, and its length from there to the node.
	phase, length float64
}

// A link says how the pen comes to a node from the one before.
type link uint8

const (
	straight link = iota
	curved
	culled // anyhow: it is out of view
	corner // turning on the spot, with the style's join
	cusp   // turning on the spot, with a round join
)

// ends marks the ends of a segment that are sampled even out of view, because
// the join there shapes an edge that may come into view.
type ends struct{ start, end bool }

func (s *Stroker) push(at, tangent geom.Point, how link) *node {
	n := extend(&s.nodes)
	n.at, n.tangent, n.link, n.split, n.phase, n.length = at, tangent, how, false, 0, 0
	return n
}

// turn points the pen along tangent.
func (s *Stroker) turn(tangent geom.Point, how link) {
	last := &s.nodes[len(s.nodes)-1]
	if tangentChange := tangent.Sub(last.tangent); tangentChange.Dot(tangentChange) > s.maxTangentChange {
		s.push(last.at, tangent, how)
	}
}

// line adds the nodes of a line after its first. Halving finds the part of a
// very long line that is in view with no cancellation, and at the same points
// for any view.
func (s *Stroker) line(a, b, tangent geom.Point, length float64, keep ends, phase float64, depth int) {
	how := straight
	if length > s.maxLine*s.pixel && norm(s.linear.apply(b.Sub(a))) > s.maxLine {
		if keep == (ends{}) && (&cubic{a, a, b, b}).outside(&s.sweepView) {
			how = culled
		} else if mid := midpoint(a, b); mid != a && mid != b && len(s.nodes) < s.nodeBudget && depth < 1024 {
			s.line(a, mid, tangent, length/2, ends{start: keep.start}, phase, depth+1)
			s.line(mid, b, tangent, length/2, ends{end: keep.end}, s.advance(phase, length/2), depth+1)
			return
		}
	}
	n := s.push(b, tangent, how)
	n.phase, n.length = phase, length
}

// curve adds the nodes of c after its first.
func (s *Stroker) curve(c *cubic, keep ends, phase float64, depth int) {
	if keep == (ends{}) && c.outside(&s.sweepView) {
		s.push(c[3], c.endTangent(), culled)
		return
	}
	var k polynomial
	k.set(c)
	bend0 := s.linear.apply(k[2]).Mul(1.0 / 3)
	bend1 := s.linear.apply(k[3]).Add(bend0)
	steps := wangSteps(bend0, bend1)
	split, refine := steps > maxSteps, true
	if s.wide {
		spread := c.spread()
		if spread < 1.0/16 && s.edgesOutside(c, spread) {
			split, refine, steps = false, false, 1
		} else if spread*spread > 256*(1-s.minCos) && norm(k[1])+norm(k[2])+norm(k[3]) > Tolerance*s.pixel {
			split = true
		}
	}
	if depth == maxDepth || len(s.nodes) >= s.nodeBudget {
		refine, steps = false, 1
	} else if split {
		var a, b cubic
		c.bisect(&a, &b)
		s.curve(&a, ends{start: keep.start}, phase, depth+1)
		if s.dashed {
			phase = s.advance(phase, a.arcLength(s.pixel))
		}
		s.turn(b.startTangent(), cusp)
		s.curve(&b, ends{end: keep.end}, phase, depth+1)
		return
	}
	first, halvings := len(s.nodes), 0
	if refine {
		halvings = maxRefinement
	}
	h, i := 1/max(steps, 1), 1.0
	for ; i < steps; i++ {
		at, tangent := k.eval(i * h)
		s.step(&k, (i-1)*h, i*h, at, tangent, halvings)
	}
	s.step(&k, (i-1)*h, 1, c[3], c.endTangent(), halvings)
	if s.dashed {
		s.distributeLength(s.nodes[first-1:], phase, c.arcLength(s.pixel))
	}
}

// maxRefinement halvings of a step bring it very close to a cusp.
const maxRefinement = 20

// step adds the node of k at t1 after the one at t0, and as many between as the
// turning of the pen needs.
func (s *Stroker) step(k *polynomial, t0, t1 float64, at, tangent geom.Point, halvings int) {
	last := &s.nodes[len(s.nodes)-1]
	chord := at.Sub(last.at)
	along, from, to, minChord := chord, last.tangent, tangent, s.pixel*(Tolerance/8)
	if s.hairline {
		minChord = Tolerance / 8
		along, from, to = s.linear.apply(chord), unit(s.linear.apply(from)), unit(s.linear.apply(to))
	}
	least := along.Dot(along) * s.minCos * s.minCos
	a, b := along.Dot(from), along.Dot(to)
	switch {
	case a > 0 && b > 0 && a*a >= least && b*b >= least, halvings == 0 && s.wide && a > 0 && b > 0:
		s.push(at, tangent, curved)
	case halvings > 0 && len(s.nodes) < s.nodeBudget && (along.Dot(along) > minChord*minChord || t1-t0 > 0.3):
		t := (t0 + t1) / 2
		mid, midTangent := k.eval(t)
		s.step(k, t0, t, mid, midTangent, halvings-1)
		s.step(k, t, t1, at, tangent, halvings-1)
	default:
		if chord != (geom.Point{}) {
			chord = unit(chord)
			s.turn(chord, cusp)
			s.push(at, chord, curved)
		}
		s.turn(tangent, cusp)
	}
}

// startDirection returns the direction in which the pen starts along s, and whether s
// [HasDegenerateTangent].
func (s *segment) startDirection() (tangent geom.Point, degenerate bool) {
	if degenerate = !s.line && HasDegenerateTangent(s.cubic); degenerate || s.line {
		return unit(s.cubic[3].Sub(s.cubic[0])), degenerate
	}
	return s.startTangent(), false
}

// HasDegenerateTangent reports whether c is a straight curve with a control point very near one end,
// as rounding leaves them. The tangent there is arbitrary, and browsers do not turn the pen to it.
func HasDegenerateTangent(c [4]geom.Point) bool {
	chord, degenerate := c[3].Sub(c[0]), false
	const epsilon = 0.003 // of the length
	size := chord.Dot(chord)
	straight := true
	for end := 0; end <= 2; end += 2 {
		handle := c[end+1].Sub(c[end])
		square, along := handle.Dot(handle), handle.Dot(chord)
		degenerate = degenerate || square > 0 && square < epsilon*epsilon*size
		straight = straight && math.Abs(handle.Cross(chord)) < epsilon*size && along > -epsilon*size && along < size
	}
	return degenerate && straight && size <= math.MaxFloat64
}

// alignTangents points the nodes from first on along tangent.
func (s *Stroker) alignTangents(first int, tangent geom.Point) {
	kept := s.nodes[:first]
	for _, n := range s.nodes[first:] {
		if n.tangent = tangent; n.link != cusp {
			kept = append(kept, n)
		}
	}
	s.nodes = kept
}

// edgesOutside reports whether both edges of the stroke of c, whose tangents
// are within spread of its first, miss the view.
func (s *Stroker) edgesOutside(c *cubic, spread float64) bool {
	offset, near := s.offsetOf(c.startTangent()), s.view.Outset(s.radius*spread)
	left, right := near.Add(offset), near.Add(offset.Mul(-1))
	return c.outside(&left) && c.outside(&right)
}

// A polynomial is a cubic in powers of its parameter.
type polynomial [4]geom.Point

func (k *polynomial) set(c *cubic) {
	first, second, third := c[1].Sub(c[0]), c[2].Sub(c[1]), c[3].Sub(c[2])
	bend := second.Sub(first)
	k[0], k[1], k[2], k[3] = c[0], first.Mul(3), bend.Mul(3), third.Sub(second).Sub(bend)
}

func (k *polynomial) velocity(t float64) geom.Point {
	return k[3].Mul(1.5 * t).Add(k[2]).Mul(2 * t).Add(k[1])
}

func (k *polynomial) eval(t float64) (at, tangent geom.Point) {
	return k[3].Mul(t).Add(k[2]).Mul(t).Add(k[1]).Mul(t).Add(k[0]), unit(k.velocity(t))
}

func (c *cubic) startTangent() geom.Point {
	return firstSignificantDirection(c[1].Sub(c[0]), c[2].Sub(c[0]), c[3].Sub(c[0]))
}

func (c *cubic) endTangent() geom.Point {
	return firstSignificantDirection(c[3].Sub(c[2]), c[3].Sub(c[1]), c[3].Sub(c[0]))
}

// firstSignificantDirection returns the direction of the first vector that is not rounding noise
// beside the others.
func firstSignificantDirection(a, b, c geom.Point) geom.Point {
	size := func(v geom.Point) float64 { return math.Abs(v.X) + math.Abs(v.Y) }
	noise := (size(b) + size(c)) * 1e-7
	switch {
	case size(a) > noise:
		return unit(a)
	case size(b) > noise:
		return unit(b)
	}
	return unit(c)
}

// spread bounds the distance of any unit tangent of c from the first.
func (c *cubic) spread() float64 {
	first, spread := c.startTangent(), 0.0
	for i := range 3 {
		if c[i+1] != c[i] {
			spread = max(spread, unit(c[i+1].Sub(c[i])).Sub(first).Len())
		}
	}
	return spread
}
