package raster

import (
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
)

// Dashes returns the dashes of path as contours of their own, with curves kept as
// curves, for a stroke that is outlined elsewhere and at any scale. It reports false
// if there are more than limit.
func (s *Stroker) Dashes(path geom.Path, style *paint.Stroke, limit int) (geom.Path, bool) {
	bounds := path.Bounds()
	s.pixel, s.pen = max(bounds.Dx(), bounds.Dy())*1e-5, pen{}
	s.setDashes(style)
	if !s.dashed {
		return path, true
	}
	s.export = &dashExport{remaining: float64(limit)}
	s.gather(wholeSpan(path), s.exportContour)
	s.finishContour(endOpen, s.exportContour)
	export := s.export
	s.export = nil
	return export.builder.Path(), export.remaining >= 0
}

// A dashExport receives the dasher's runs in place of the pen.
type dashExport struct {
	builder geom.Builder
	// remaining is the number of dashes that the limit still allows.
	remaining float64
	// lengths holds the length of each segment of the contour.
	lengths []float64
}

// exportContour dashes the segments gathered, with one link for each.
func (s *Stroker) exportContour(end contourEnd) {
	e := s.export
	if len(s.segments) == 0 && s.startsInDash() {
		e.builder.MoveTo(s.start)
		e.builder.LineTo(s.start)
	}
	s.nodes, e.lengths = append(s.nodes[:0], node{}), e.lengths[:0]
	phase, total := s.offset, 0.0
	for i := range s.segments {
		length := s.segments[i].arcLength(s.pixel)
		s.nodes = append(s.nodes, node{segment: int32(i), phase: phase, length: length})
		e.lengths = append(e.lengths, length)
		phase, total = s.advance(phase, length), total+length
	}
	if !(total/s.meanPeriod <= e.remaining) {
		e.remaining = -1
	} else {
		s.dash(end)
	}
	s.segments = s.segments[:0]
}

// exportDash adds a contour for run, of whose nodes only the segment and the length along it count.
func (s *Stroker) exportDash(run []node, closed bool) {
	e := s.export
	e.remaining--
	k, t0 := s.locateNode(&run[0])
	at, tangent := k.eval(t0)
	e.builder.MoveTo(at)
	if len(run) == 1 { // a dot, which must still have a direction
		e.builder.LineTo(at.Add(tangent.Mul(max(s.pixel*1e-6, at.Len()*1e-13))))
	}
	for i := 1; i < len(run); i++ {
		n := &run[i]
		if n.segment != run[i-1].segment {
			t0 = 0
		}
		k, t1 := s.locateNode(n)
		from, _ := k.eval(t0)
		to, _ := k.eval(t1)
		switch third := (t1 - t0) / 3; {
		case n.link == corner: // the seam of a closed contour
		case s.segments[n.segment].line:
			e.builder.LineTo(to)
		default:
			e.builder.CubicTo(from.Add(k.velocity(t0).Mul(third)), to.Sub(k.velocity(t1).Mul(third)), to)
		}
		t0 = t1
	}
	if closed {
		e.builder.Close()
	}
}

// locateNode returns the segment that n lies on, and the parameter of n.
func (s *Stroker) locateNode(n *node) (k polynomial, t float64) {
	seg, length := &s.segments[n.segment], s.export.lengths[n.segment]
	if seg.line {
		return polynomial{seg.cubic[0], seg.cubic[3].Sub(seg.cubic[0])}, n.length / length
	}
	k.set(&seg.cubic)
	return k, k.parameter(n.length/length, length)
}

// parameter returns where k has gone a share of its length, by Newton's method within
// a shrinking bracket.
func (k *polynomial) parameter(share, length float64) float64 {
	low, high, t, tolerance := 0.0, 1.0, share, length*1e-8
	for n := 0; n < maxDepth && share > 0 && share < 1; n++ {
		excess := k.length(0, t, k.gauss(0, t), tolerance, 0) - share*length
		if excess > tolerance {
			high = t
		} else if excess < -tolerance {
			low = t
		} else {
			break
		}
		if t -= excess / norm(k.velocity(t)); !(t > low && t < high) {
			t = (low + high) / 2
		}
	}
	return t
}
