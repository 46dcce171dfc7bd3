package raster

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
)

// A pen outlines runs of nodes: along the left side, and back along the right.
// Every piece of a stroke winds the same way, so that overlaps never cancel.
type pen struct {
	dst         *Polygon
	m, linear   transform
	hairline    bool // the pen is round after m, not before
	half        float64
	cap         paint.Cap
	join        paint.Join
	minMiter    float64 // of one plus the cosine of the turn
	arcStep     float64 // the greatest angle that one chord may span
	arcView     geom.Rect
	splitBudget int // of arcs, before they stop being refined
	outputCount int // points and runs made, kept or not
	// The angle of the last arc's chords, which all caps share, and its functions.
	lastStep, sin, cos float64
}

func (s *Stroker) setPen(dst *Polygon, style *paint.Stroke, m geom.Affine) {
	s.pen = pen{
		dst: dst, m: transform(m), linear: transform(m.WithOffset(geom.Point{})), hairline: style.Hairline,
		half: s.radius, cap: style.Cap, join: style.Join,
		minMiter: max(2/(style.Limit()*style.Limit()), 1e-15),
		arcStep:  math.Sqrt(8 * (1 - s.minCos)), arcView: s.view, splitBudget: maxNodes / 4,
	}
	if s.hairline {
		s.half = min(style.Thickness(), maxRadius) / 2
	}
}

// offsetOf returns the way from the path to its left edge.
func (p *pen) offsetOf(tangent geom.Point) geom.Point {
	return geom.Pt(tangent.Y*p.half, -tangent.X*p.half)
}

func (p *pen) left(n *node) geom.Point { return n.at.Add(p.offsetOf(n.tangent)) }

func (p *pen) add(q geom.Point) { *extend(&p.dst.Points) = q }

// outline appends the outline of run, which it overwrites.
func (p *pen) outline(run []node, closed bool) {
	if p.outputCount++; len(run) == 1 && p.cap == paint.ButtCap {
		return
	}
	if p.hairline {
		for i := range run {
			run[i].at, run[i].tangent = p.m.apply(run[i].at), unit(p.linear.apply(run[i].tangent))
		}
	}
	dst := p.dst
	points, contours := len(dst.Points), len(dst.Ends)
	p.side(run, closed, true)
	if closed {
		dst.close()
	}
	reverse(run)
	p.side(run, closed, false)
	p.outputCount += len(dst.Points) - points
	dst.close()

	added, overflow := dst.Points[points:], 0.0
	for i, q := range added {
		if !p.hairline {
			q = p.m.apply(q)
			added[i] = q
		}
		overflow += q.X*0 + q.Y*0
	}
	if overflow != 0 {
		dst.Points, dst.Ends = dst.Points[:points], dst.Ends[:contours]
	}
}

// reverse turns run round. The first node has no link, before or after.
func reverse(run []node) {
	first, last := &run[0], &run[len(run)-1]
	first.split, last.split = last.split, first.split
	for i, j := 0, len(run)-1; i <= j; i, j = i+1, j-1 {
		a, b := &run[i], &run[j]
		a.at, b.at = b.at, a.at
		a.tangent, b.tangent = b.tangent.Mul(-1), a.tangent.Mul(-1)
		if i < j {
			run[i+1].link, b.link = b.link, run[i+1].link
		}
	}
}

// side appends the left edge of run, and the cap or join at its end.
func (p *pen) side(run []node, closed, forward bool) {
	if !closed {
		p.add(p.left(&run[0]))
	}
	for i := 1; i < len(run); i++ {
		from, to := &run[i-1], &run[i]
		switch {
		case to.link >= corner:
			p.addJoin(run[:i], run[i:], to.link, forward)
		case to.link == curved && p.folds(from, to):
			i += p.fold(run[i-1:]) - 1
		default:
			p.add(p.left(to))
		}
	}
	end := &run[len(run)-1]
	switch offset := p.offsetOf(end.tangent); {
	case closed:
		p.addJoin(run, run, corner, forward)
	case end.split:
	case p.cap == paint.RoundCap:
		p.arc(end.at, offset, math.Pi, 0)
	case p.cap == paint.SquareCap:
		tip := end.at.Add(end.tangent.Mul(p.half))
		p.add(tip.Add(offset))
		p.add(tip.Sub(offset))
	}
}

// folds reports whether the normals at two nodes cross before the left edge,
// as they do inside a curve tighter than the pen.
func (p *pen) folds(a, b *node) bool {
	chord, turn := b.at.Sub(a.at), -p.half*a.tangent.Cross(b.tangent)
	return chord.Dot(a.tangent) < turn && chord.Dot(b.tangent) < turn && turn > 0
}

// fold appends the left edge for the links at the start of run that fold, and
// returns how many do. The edge runs backwards there, and would cancel the area
// beyond the centres of curvature. So the outline follows the centres instead,
// and goes round that area the right way.
func (p *pen) fold(run []node) int {
	first, n := len(p.dst.Points), 0
	for ; n+1 < len(run) && run[n+1].link == curved && p.folds(&run[n], &run[n+1]); n++ {
		a, b := &run[n], &run[n+1]
		share := b.at.Sub(a.at).Dot(b.tangent) / (-p.half * a.tangent.Cross(b.tangent))
		p.add(a.at.Add(p.offsetOf(a.tangent).Mul(max(share, 0))))
	}
	for i := n; i >= 0; i-- {
		p.add(p.left(&run[i]))
	}
	p.dst.Points = append(p.dst.Points, p.dst.Points[first:first+n+1]...)
	return n
}

// addJoin appends the left edge of the join between the last node of before and
// the first of after.
func (p *pen) addJoin(before, after []node, how link, forward bool) {
	a, b := &before[len(before)-1], &after[0]
	// The conversions forbid a fused multiply, so that both sides see one sign.
	sin := float64(a.tangent.X*b.tangent.Y) - float64(a.tangent.Y*b.tangent.X)
	cos := a.tangent.Dot(b.tangent)
	inner := sin < 0 || sin == 0 && !forward
	// What leads to the join and from it, where that is an edge already begun.
	in, out := culled, culled
	if len(before) > 1 {
		in = a.link
	}
	if len(after) > 1 {
		out = after[1].link
	}
	switch {
	case cos > 0 && math.Abs(sin) < 1e-12:
	case inner:
		if how == corner && in < culled && out < culled && p.trimInnerJoin(&before[len(before)-2], a, b, &after[1], -sin) {
			return
		}
		p.add(b.at)
	case how == cusp || p.join == paint.RoundJoin:
		if cos < 1-p.arcStep*p.arcStep/2 || p.arcStep < 1e-6 {
			p.arc(b.at, p.offsetOf(a.tangent), math.Atan2(math.Abs(sin), cos), 0)
		}
	case p.join == paint.MiterJoin && 1+cos >= p.minMiter:
		if in == straight {
			p.dst.Points = p.dst.Points[:len(p.dst.Points)-1]
		}
		p.add(b.at.Add(p.offsetOf(a.tangent.Add(b.tangent)).Mul(1 / (1 + cos))))
		if out == straight {
			return
		}
	}
	p.add(p.left(b))
}

// trimInnerJoin ends the edges on the inside of a corner where they cross, if what that
// removes is covered twice. Each edge gives up at most half of itself, which
// leaves the rest to the corner at its other end.
func (p *pen) trimInnerJoin(a0, a1, b0, b1 *node, sin float64) bool {
	from, to := p.left(a1), p.left(b0)
	in, out, gap := from.Sub(p.left(a0)), p.left(b1).Sub(to), to.Sub(from)
	turn := in.Cross(out)
	back, on := -gap.Cross(out)/turn, gap.Cross(in)/turn
	if !(back >= 0 && back <= 0.5 && on >= 0 && on <= 0.5) || min(in.Dot(a1.tangent), out.Dot(b0.tangent)) <= p.half*sin {
		return false
	}
	p.dst.Points[len(p.dst.Points)-1] = from.Sub(in.Mul(back))
	return true
}

// arc appends the points between the ends of a clockwise arc.
func (p *pen) arc(center, from geom.Point, angle float64, depth int) {
	steps := math.Ceil(angle / p.arcStep)
	if !(steps > 1) || depth == maxDepth {
		return
	}
	if steps > maxSteps && p.splitBudget > 0 {
		p.splitBudget--
		turn := geom.Rotate(angle / 2)
		mid := turn.Apply(from)
		if angle < 2 {
			hull := cubic{from, mid.Mul(1 / turn.A), turn.Apply(mid), from}
			if view := p.arcView.Add(center.Mul(-1)); hull.outside(&view) {
				return
			}
		}
		p.arc(center, from, angle/2, depth+1)
		p.add(center.Add(mid))
		p.arc(center, mid, angle/2, depth+1)
		return
	}
	steps = min(steps, maxSteps)
	if step := angle / steps; step != p.lastStep {
		p.lastStep = step
		p.sin, p.cos = math.Sincos(step)
	}
	for ; steps > 1; steps-- {
		from = geom.Pt(p.cos*from.X-p.sin*from.Y, p.sin*from.X+p.cos*from.Y)
		p.add(center.Add(from))
	}
}
