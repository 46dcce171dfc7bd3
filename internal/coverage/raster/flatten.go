package raster

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
)

// Tolerance is how far, in pixels, a chord may be from its curve.
const Tolerance = 0.05

// A curve that needs more than maxSteps chords is halved, so that the parts
// out of view can be skipped. maxDepth halvings exhaust a float64.
const (
	maxSteps = 32
	maxDepth = 60
)

// Fill appends the contours of path, transformed. The result is right within view;
// segments outside it may be replaced by their chords. The points within view do
// not depend on it.
func (p *Polygon) Fill(path geom.Path, by geom.Affine, view geom.Rect) {
	m := (*transform)(&by)
	view = view.Outset(1)
	isOutside := func(r geom.Rect) bool {
		bottomLeft, topRight := geom.Pt(r.Min.X, r.Max.Y), geom.Pt(r.Max.X, r.Min.Y)
		corners := cubic{m.apply(r.Min), m.apply(r.Max), m.apply(bottomLeft), m.apply(topRight)}
		return corners.outside(&view)
	}
	if isLong(path) && !by.ApplyRect(path.Bounds()).In(view) {
		getSegmentIndex(path).visitSpans(path, isOutside, func(span pathSpan) {
			p.flatten(span.verbs, span.points, m, &view)
		})
	} else {
		p.flatten(path.Verbs(), path.Points(), m, &view)
	}
	p.close()
}

// flatten appends verbs, which continue the open contour unless they start with a Move.
func (p *Polygon) flatten(verbs []geom.Verb, points []geom.Point, m *transform, view *geom.Rect) {
	var pen geom.Point
	if n := len(p.Points); n > 0 {
		pen = p.Points[n-1]
	}
	var c cubic
	for _, verb := range verbs {
		switch verb {
		case geom.Move:
			p.close()
			fallthrough
		case geom.Line:
			pen = m.apply(points[0])
			p.Points = append(p.Points, pen)
		case geom.Quad:
			control, end := m.apply(points[0]), m.apply(points[1])
			if !p.smallQuad(pen, control, end) {
				c.set(pen, pen.Lerp(control, 2.0/3), end.Lerp(control, 2.0/3), end)
				p.cubic(&c, view, 0)
			}
			pen = end
		case geom.Cubic:
			end := m.apply(points[2])
			c.set(pen, m.apply(points[0]), m.apply(points[1]), end)
			p.cubic(&c, view, 0)
			pen = end
		}
		points = points[verb.Points():]
	}
}

// A transform is applied in place, where a [geom.Affine] is copied for each point.
type transform geom.Affine

func (m *transform) apply(p geom.Point) geom.Point {
	return geom.Point{X: m.A*p.X + m.C*p.Y + m.E, Y: m.B*p.X + m.D*p.Y + m.F}
}

// A cubic is a Bézier curve.
type cubic [4]geom.Point

// outside reports whether c is wholly beyond one side of r.
func (c *cubic) outside(r *geom.Rect) bool {
	return c[0].X < r.Min.X && c[1].X < r.Min.X && c[2].X < r.Min.X && c[3].X < r.Min.X ||
		c[0].X > r.Max.X && c[1].X > r.Max.X && c[2].X > r.Max.X && c[3].X > r.Max.X ||
		c[0].Y < r.Min.Y && c[1].Y < r.Min.Y && c[2].Y < r.Min.Y && c[3].Y < r.Min.Y ||
		c[0].Y > r.Max.Y && c[1].Y > r.Max.Y && c[2].Y > r.Max.Y && c[3].Y > r.Max.Y
}

func (c *cubic) set(from, control0, control1, to geom.Point) {
	c[0], c[1], c[2], c[3] = from, control0, control1, to
}

// midpoint does not overflow.
func midpoint(a, b geom.Point) geom.Point { return a.Mul(0.5).Add(b.Mul(0.5)) }

func (c *cubic) finite() bool {
	return c[0].Finite() && c[1].Finite() && c[2].Finite() && c[3].Finite()
}

func (c *cubic) bisect(first, second *cubic) {
	a, b, d := midpoint(c[0], c[1]), midpoint(c[1], c[2]), midpoint(c[2], c[3])
	ab, bd := midpoint(a, b), midpoint(b, d)
	mid := midpoint(ab, bd)
	first.set(c[0], a, ab, mid)
	second.set(mid, bd, d, c[3])
}

// wangSteps returns Wang's bound on the number of equal steps for a curve whose control
// points have these second differences.
func wangSteps(bend0, bend1 geom.Point) float64 {
	square := bend0.Dot(bend0)
	// The bits of squares are in the same order as they, and need no branch.
	square = math.Float64frombits(max(math.Float64bits(square), math.Float64bits(bend1.Dot(bend1))))
	return math.Ceil(math.Sqrt(math.Sqrt(square) * (0.75 / Tolerance)))
}

// smallQuad does what cubic would for a quadratic curve of at most four steps, as
// those of text are, with no root and no branch on their number. It reports false
// for another.
func (p *Polygon) smallQuad(from, control, to geom.Point) bool {
	first := control.Sub(from)
	bend := to.Sub(control).Sub(first)
	// The square of the bend that one step allows; n steps allow n⁴ times as much.
	const allowed = 16 * Tolerance * Tolerance
	square := bend.Dot(bend)
	if !(square <= 4*4*4*4*allowed) {
		return false
	}
	exceeds := func(limit float64) uint64 { return (math.Float64bits(limit) - math.Float64bits(square)) >> 63 }
	inner := exceeds(allowed) + exceeds(2*2*2*2*allowed) + exceeds(3*3*3*3*allowed)
	h := reciprocals[inner]
	bend = bend.Mul(h * h)
	at, step := from.Sub(bend.Mul(1.0/6)), first.Mul(2*h)

	start := len(p.Points)
	p.reserve(4)
	added := (*[4]geom.Point)(p.Points[start : start+4])
	added[0], added[1], added[2] = at.Add(step.Add(bend)), at.Add(step.Add(bend.Mul(2)).Mul(2)), at.Add(step.Add(bend.Mul(3)).Mul(3))
	added[inner] = to
	p.Points = p.Points[:start+int(inner)+1]
	return true
}

var reciprocals = [4]float64{1, 1.0 / 2, 1.0 / 3, 1.0 / 4}

// cubic appends the points of c after its first.
func (p *Polygon) cubic(c *cubic, view *geom.Rect, depth int) {
	first := c[1].Sub(c[0])
	bend0 := c[2].Sub(c[1]).Sub(first)
	bend1 := c[3].Sub(c[2]).Sub(c[2].Sub(c[1]))
	n := wangSteps(bend0, bend1)
	if n <= 1 || depth == maxDepth || c.outside(view) || math.IsNaN(n) && !c.finite() {
		p.Points = append(p.Points, c[3])
		return
	}
	if !(n <= maxSteps) {
		var a, b cubic
		c.bisect(&a, &b)
		p.cubic(&a, view, depth+1)
		p.cubic(&b, view, depth+1)
		return
	}
	// Chords lie inside a curve and would thin it. Moving each inner point by
	// -h²/12 of the second derivative gives the area back.
	h := 1 / n
	k3, k2 := bend1.Sub(bend0).Mul(h*h*h), bend0.Mul(3*h*h)
	at, third := c[0].Sub(bend0.Mul(h*h/2)), k3.Mul(6)
	step, second := first.Mul(3*h).Add(k2).Add(k3.Mul(0.5)), third.Add(k2.Mul(2))
	start := len(p.Points)
	p.reserve(maxSteps)
	added, inner := (*[maxSteps]geom.Point)(p.Points[start:start+maxSteps]), int(n)-1
	// Four at a time, the end of the loop is easier to predict.
	for i := 0; i < inner && i <= maxSteps-4; i += 4 {
		at, step, second = at.Add(step), step.Add(second), second.Add(third)
		added[i] = at
		at, step, second = at.Add(step), step.Add(second), second.Add(third)
		added[i+1] = at
		at, step, second = at.Add(step), step.Add(second), second.Add(third)
		added[i+2] = at
		at, step, second = at.Add(step), step.Add(second), second.Add(third)
		added[i+3] = at
	}
	added[inner] = c[3]
	p.Points = p.Points[:start+inner+1]
}
