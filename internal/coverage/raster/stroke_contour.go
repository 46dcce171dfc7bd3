package raster

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
)

// A segment is a curve, or a line whose control points lie on its ends.
type segment struct {
	cubic
	line bool
	// culled marks a line to cubic[3] that replaces segments outside the view.
	culled bool
	// leaf, if not 0, is the leaf of the path's index that starts with the segment.
	leaf int32
}

// A contourEnd says what follows the segments gathered.
type contourEnd uint8

const (
	endOpen contourEnd = iota
	endClosed
	// endBatch says that the contour goes on. A long one is stroked in batches, which bounds the
	// scratch memory. They are cut at the same segments for any view, and abut exactly.
	endBatch
)

// A contourState describes the contour being gathered and stroked.
type contourState struct {
	segments   []segment
	start, end geom.Point
	started    bool
	// nextLeaf is the leaf of the next segment.
	nextLeaf int32
	// resumed says that a batch of the contour has been stroked, up to carriedNode and carriedPhase.
	resumed      bool
	carriedNode  node
	carriedPhase float64
}

// gather adds the segments of span, and calls finish after the last one of each contour that it ends.
func (s *contourState) gather(span pathSpan, finish func(contourEnd)) {
	points, at := span.points, s.end
	if span.culled {
		s.end = points[0]
		*extend(&s.segments) = segment{cubic: cubic{s.end, s.end, s.end, s.end}, line: true, culled: true}
		return
	}
	s.nextLeaf = int32(span.leaf)
	for _, verb := range span.verbs {
		switch verb {
		case geom.Move:
			s.finishContour(endOpen, finish)
			s.start, at, s.started = points[0], points[0], true
		case geom.Line:
			at = s.addLine(at, points[0])
		case geom.Quad:
			at = s.addSegment(at, at.Lerp(points[0], 2.0/3), points[1].Lerp(points[0], 2.0/3), points[1], false)
		case geom.Cubic:
			at = s.addSegment(at, points[0], points[1], points[2], false)
		case geom.Close:
			// Relative coordinates come back to the start only to within rounding, and a
			// line that short would have joins that point anywhere.
			gap := s.start.Sub(at)
			if !(math.Abs(gap.X)+math.Abs(gap.Y) < 1e-13*max(math.Abs(s.start.X), math.Abs(s.start.Y))) {
				s.addLine(at, s.start)
			}
			s.finishContour(endClosed, finish)
		}
		points = points[verb.Points():]
	}
	s.end = at
}

// finishContour calls finish with end if a contour has been started.
func (s *contourState) finishContour(end contourEnd, finish func(contourEnd)) {
	if s.started {
		finish(end)
	}
	s.started, s.nextLeaf = false, 0
}

// addLine adds a line, in parts if its length may overflow, and returns its end.
func (s *contourState) addLine(from, to geom.Point) geom.Point {
	if math.Abs(to.X-from.X)+math.Abs(to.Y-from.Y) > math.MaxFloat64 && from.Finite() && to.Finite() {
		mid := midpoint(from, to)
		return s.addLine(s.addLine(from, mid), to)
	}
	return s.addSegment(from, from, to, to, true)
}

// addSegment adds to the contour unless the segment has no length, and returns its end.
func (s *contourState) addSegment(from, control0, control1, to geom.Point, line bool) geom.Point {
	if from != to || from != control0 || from != control1 {
		added := extend(&s.segments)
		added.set(from, control0, control1, to)
		added.line, added.culled, added.leaf = line, false, s.nextLeaf
		s.nextLeaf = 0
	}
	return to
}

// strokeBatch strokes all but the last of the segments gathered, so that no batch is empty.
func (s *Stroker) strokeBatch() {
	if last := len(s.segments) - 1; last > 0 {
		kept := s.segments[last]
		s.segments = s.segments[:last]
		s.strokeContour(endBatch)
		s.segments = append(s.segments, kept)
	}
}

// strokeContour strokes the segments gathered since the last call.
func (s *Stroker) strokeContour(end contourEnd) {
	if len(s.segments) == 0 {
		if !s.dashed || s.startsInDash() {
			s.nodes = append(s.nodes[:0], node{at: s.start, tangent: geom.Pt(1, 0)})
			s.outline(s.nodes, false)
		}
	} else {
		s.sampleSegments(end)
		s.nodeBudget -= len(s.nodes)
		if end == endBatch {
			s.carriedNode = s.nodes[len(s.nodes)-1]
			s.carriedNode.split = true
		}
		if s.dashed {
			s.dash(end)
		} else {
			s.outlineSolid(end)
		}
	}
	s.segments, s.resumed = s.segments[:0], end == endBatch
	if s.out != nil && len(s.dst.Points) > maxPolygonPoints {
		s.out.Add(s.dst)
		s.dst.Reset()
	}
}

// sampleSegments makes s.nodes from s.segments.
func (s *Stroker) sampleSegments(end contourEnd) {
	segments, last, phase := s.segments, len(s.segments)-1, s.offset
	firstNear := !segments[0].outside(&s.joinView)
	before, afterLast := end == endClosed && !segments[last].outside(&s.joinView), end == endClosed && firstNear
	if s.resumed || end == endBatch { // the neighbours are in other batches
		before, afterLast = true, true
	}
	s.nodes = s.nodes[:0]
	if s.resumed {
		s.nodes, phase = append(s.nodes, s.carriedNode), s.carriedPhase
	} else {
		direction, _ := segments[0].startDirection()
		s.push(s.start, direction, straight)
	}
	near := firstNear
	for i := range segments {
		seg := &segments[i]
		after := afterLast
		if i < last {
			after = !segments[i+1].outside(&s.joinView)
		}
		keep := ends{before || near, near || after}
		before, near = near, after
		if s.dashed && seg.leaf != 0 { // so that the phase does not depend on what was culled
			phase = s.advance(s.offset, s.leafDistances[seg.leaf])
		}

		length := 0.0
		switch {
		case seg.culled:
			s.push(seg.cubic[3], geom.Pt(1, 0), culled)
		case seg.line:
			chord := seg.cubic[3].Sub(seg.cubic[0])
			length = norm(chord)
			tangent := geom.Pt(chord.X/length, chord.Y/length)
			s.turn(tangent, corner)
			s.line(seg.cubic[0], seg.cubic[3], tangent, length, keep, phase, 0)
		default:
			tangent, degenerate := seg.startDirection()
			s.turn(tangent, corner)
			first := len(s.nodes)
			s.curve(&seg.cubic, keep, phase, 0)
			if degenerate {
				s.alignTangents(first, tangent)
			}
			if s.dashed {
				length = seg.cubic.arcLength(s.pixel)
			}
		}
		phase = s.advance(phase, length)
	}
	s.carriedPhase = phase
}

// outlineSolid outlines s.nodes. A contour's first batch waits in s.head, since its last may join it.
func (s *Stroker) outlineSolid(end contourEnd) {
	if end == endBatch {
		s.nodes[len(s.nodes)-1].split = true
	}
	switch {
	case !s.resumed && end == endBatch:
		s.head = append(s.head[:0], s.nodes...)
	case !s.resumed || end == endBatch:
		s.outline(s.nodes, end == endClosed)
	case end == endClosed:
		s.head[0].link = corner
		s.nodes = append(s.nodes, s.head...)
		s.outline(s.nodes, false)
	default:
		s.outline(s.nodes, false)
		s.outline(s.head, false)
	}
}
