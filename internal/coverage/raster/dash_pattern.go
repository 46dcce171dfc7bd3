package raster

import (
	"math"
	"sort"

	"github.com/lamina-gfx/lamina/geom"
)

// A pattern holds where each dash of one period starts and ends, and then the
// period.
type pattern []float64

func (p pattern) period() float64 { return p[len(p)-1] }

// A dashIndex names a dash by its period and the index of its start in the
// pattern. Positions computed from it do not depend on where counting began.
type dashIndex struct {
	cycle float64
	mark  int
}

func (p pattern) span(i dashIndex, phase float64) (from, to float64) {
	base := i.cycle*p.period() - phase
	return base + p[i.mark], base + p[i.mark+1]
}

func (p pattern) next(i dashIndex) dashIndex {
	if i.mark+3 == len(p) {
		return dashIndex{cycle: i.cycle + 1}
	}
	return dashIndex{i.cycle, i.mark + 2}
}

// seek returns the first dash, from i on, that ends at x or later.
func (p pattern) seek(i dashIndex, x float64) dashIndex {
	cycle := 0.0
	if !(x >= 0 && x < p.period()) {
		cycle = math.Floor(x / p.period())
		x -= cycle * p.period()
	}
	found := dashIndex{cycle: cycle}
	if !(p[1] >= x) {
		found.mark = 2 + 2*sort.Search(len(p)/2-1, func(n int) bool { return p[2*n+3] >= x })
	}
	if found.mark == len(p)-1 {
		found = dashIndex{cycle: cycle + 1}
	}
	if found.cycle < i.cycle || found.cycle == i.cycle && found.mark < i.mark {
		return i
	}
	return found
}

// advance returns the position in the pattern that is length after phase.
func (d *dasher) advance(phase, length float64) float64 {
	if !d.dashed {
		return 0
	}
	period := d.pattern.period()
	if length >= period {
		length = math.Mod(length, period)
	}
	if phase += length; phase >= period {
		phase -= period
	}
	return phase
}

// distributeLength shares the length of a curve among the links between its nodes.
func (d *dasher) distributeLength(nodes []node, phase, length float64) {
	chords := 0.0
	for i := 1; i < len(nodes); i++ {
		nodes[i].length = norm(nodes[i].at.Sub(nodes[i-1].at))
		chords += nodes[i].length
	}
	for i := 1; i < len(nodes) && chords > 0; i++ {
		nodes[i].phase, nodes[i].length = phase, nodes[i].length*(length/chords)
		phase = d.advance(phase, nodes[i].length)
	}
}

// arcLength returns the length of seg, where pixel is the size of a device pixel.
func (seg *segment) arcLength(pixel float64) float64 {
	if seg.line {
		return norm(seg.cubic[3].Sub(seg.cubic[0]))
	}
	return seg.cubic.arcLength(pixel)
}

// arcLength returns the length of c to a thousandth of pixel. It does not use the
// nodes, which depend on the view.
func (c *cubic) arcLength(pixel float64) float64 {
	var k polynomial
	k.set(c)
	whole := k.gauss(0, 1)
	return k.length(0, 1, whole, max(pixel/1000, whole*1e-13), 0)
}

func (k *polynomial) length(t0, t1, estimate, tolerance float64, depth int) float64 {
	t := (t0 + t1) / 2
	a, b := k.gauss(t0, t), k.gauss(t, t1)
	if !(math.Abs(a+b-estimate) > tolerance) || depth == maxRefinement {
		return a + b
	}
	return k.length(t0, t, a, tolerance, depth+1) + k.length(t, t1, b, tolerance, depth+1)
}

// gauss integrates the speed by five-point Gauss-Legendre quadrature.
func (k *polynomial) gauss(t0, t1 float64) float64 {
	mid, half := (t0+t1)/2, (t1-t0)/2
	pair := func(x float64) float64 { return norm(k.velocity(mid-half*x)) + norm(k.velocity(mid+half*x)) }
	return half * (128.0/225*norm(k.velocity(mid)) +
		0.47862867049936647*pair(0.5384693101056831) + 0.23692688505618908*pair(0.906179845938664))
}

// interpolate makes n the node at a distance along the link from a to b.
func (n *node) interpolate(a, b *node, distance float64) {
	n.at, n.tangent, n.link = a.at.Add(b.tangent.Mul(distance)), b.tangent, b.link
	n.split, n.segment, n.length = false, b.segment, distance
	if b.link == curved {
		t := distance / b.length
		// The tangents of a curve average to its chord.
		bulge := unit(b.at.Sub(a.at)).Sub(unit(a.tangent.Add(b.tangent)))
		n.at, n.tangent = a.at.Lerp(b.at, t), unit(a.tangent.Lerp(b.tangent, t).Add(bulge.Mul(6*t*(1-t))))
	}
}

// extent returns how far r reaches from its centre along a unit vector.
func extent(r geom.Rect, along geom.Point) float64 {
	return (r.Dx()*math.Abs(along.X) + r.Dy()*math.Abs(along.Y)) / 2
}
