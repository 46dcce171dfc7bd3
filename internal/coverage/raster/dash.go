package raster

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
)

// A dasher holds the state that cuts a contour into dashes.
type dasher struct {
	dashed  bool
	pattern pattern
	offset  float64
	// meanPeriod is from the start of one dash to the next.
	meanPeriod float64
	density    float64 // the share of the line that dashes and their caps cover
	// leafDistances are those of the index of a long path.
	leafDistances []float64
	// export, if not nil, takes the dashes in place of the pen.
	export *dashExport

	run          []node // the dash that has come as far as the current node
	head         []node // a closed contour's first dash, which may join its last
	inHead       bool   // run is that dash
	runContinues bool   // run does not end at the current node
}

// Dashes too fine to see, or too many to draw, are replaced by coarser ones of
// the same density.
const (
	finestPeriod  = 0.5     // in pixels
	maxLinkDashes = 1 << 15 // in view on one link
	// Past this many points, the finest period grows, and ever faster.
	maxDashPoints = 1 << 20
)

func (s *Stroker) setDashes(style *paint.Stroke) {
	s.dashed, s.pattern = false, s.pattern[:0]
	n := len(style.Dashes)
	at, uncovered := 0.0, 0.0
	for i := range n + n*(n%2) {
		length := style.Dashes[i%n]
		if !(length >= 0) {
			return
		}
		s.pattern = append(s.pattern, at)
		at += length
		if i%2 == 1 {
			uncovered += max(length-s.capsLength(), 0)
		}
	}
	if !(at > 0 && at <= math.MaxFloat64) || uncovered == 0 && at < finestPeriod*s.pixel {
		return
	}
	s.dashed, s.pattern, s.density = true, append(s.pattern, at), 1-uncovered/at
	s.meanPeriod = at / float64(len(s.pattern)/2)
	if s.offset = math.Mod(style.DashOffset, at); s.offset < 0 {
		s.offset += at
	}
	if !(s.offset < at) {
		s.offset = 0
	}
}

// capsLength returns how much its two caps lengthen a dash.
func (s *Stroker) capsLength() float64 {
	if s.cap == paint.ButtCap {
		return 0
	}
	return 2 * s.radius
}

// startsInDash reports whether contours start in a dash.
func (d *dasher) startsInDash() bool {
	from, _ := d.pattern.span(d.pattern.seek(dashIndex{}, d.offset), d.offset)
	return from <= 0
}

// dash cuts s.nodes into dashes, and emits those that are complete.
func (s *Stroker) dash(end contourEnd) {
	if !s.resumed {
		s.head, s.inHead = s.head[:0], false
	}
	for i := 1; i < len(s.nodes); i++ {
		switch n := &s.nodes[i]; {
		case n.link == culled:
			s.endDash()
		case n.link < corner && n.length > 0:
			s.dashLink(&s.nodes[i-1], n, i == 1 && !s.resumed && end != endOpen)
		case len(s.run) > 0:
			s.extendDash(n)
		}
	}
	switch {
	case end == endBatch:
		s.splitDash()
		return
	case s.inHead:
		s.emitDash(s.run, end == endClosed)
		s.run = s.run[:0]
	case end == endClosed && len(s.head) > 0 && len(s.run) > 0 && s.runContinues:
		s.head[0].link = corner
		s.run = append(s.run, s.head...)
	case len(s.head) > 0:
		s.emitDash(s.head, false)
	}
	s.endDash()
}

// splitDash emits the part of the current dash that lies in the batch just ended.
func (s *Stroker) splitDash() {
	if last := len(s.run) - 1; last > 0 && s.runContinues && s.run[last].link < corner {
		s.run[last].split = true
		s.endDash()
		s.extendDash(&s.carriedNode)
	}
}

// emitDash passes run, which it may overwrite, to the pen or the export.
func (s *Stroker) emitDash(run []node, closed bool) {
	if s.export != nil {
		s.exportDash(run, closed)
	} else {
		s.outline(run, closed)
	}
}

// extendDash takes the current dash through n.
func (s *Stroker) extendDash(n *node) { *extend(&s.run) = *n }

// endDash ends the current dash.
func (s *Stroker) endDash() {
	run := s.run
	if len(run) == 0 {
		return
	}
	for len(run) > 1 && run[len(run)-1].link >= corner {
		run = run[:len(run)-1]
	}
	if s.inHead {
		s.head, s.inHead = append(s.head, run...), false
	} else {
		s.emitDash(run, false)
	}
	s.run = run[:0]
}

// dashLink draws the dashes from a to b that are in view, and those at either
// end, whose joins may be.
func (s *Stroker) dashLink(a, b *node, seam bool) {
	low, high, pattern, phase := 0.0, b.length, s.pattern, b.phase
	if s.export == nil && !s.isSimpleLink(a, b) {
		along := unit(b.at.Sub(a.at))
		low, high = s.findVisibleRange(a, b, along)
		excess := max(s.outputCount-maxDashPoints, 0) / (maxDashPoints / 8)
		finest := math.Ldexp(finestPeriod, excess*excess) / norm(s.linear.apply(along))
		minPeriod := (high - low) / maxLinkDashes
		if b.length > max(pattern.period(), finest)*(1<<40) {
			minPeriod = b.length / 2 // a float cannot tell one dash from the next
		}
		if pattern.period() < finest || s.meanPeriod < max(finest/16, minPeriod) {
			period := b.length / max(math.Ceil(b.length/max(finest, minPeriod)), 1)
			pattern, phase = []float64{0, max(period*s.density-s.capsLength(), 0), period}, 0
			if s.density == 1 {
				pattern, phase = []float64{0, 2 * b.length, 2 * b.length}, b.length/2
			}
		}
	}

	// Rounding must not carry a dash round a corner at which it ends.
	epsilon := 1e-9 * min(b.length, pattern.period())
	end := b.length - epsilon
	i := pattern.seek(dashIndex{cycle: -1}, phase-epsilon)
	for range min(2*maxLinkDashes+len(pattern), max(3*maxDashPoints-s.outputCount, 2)) {
		from, to := pattern.span(i, phase)
		if !(from < end) {
			break
		}
		if to > epsilon || from >= -epsilon {
			if from >= -epsilon || len(s.run) == 0 {
				s.endDash()
				s.inHead = seam && from <= epsilon && to > from
				extend(&s.run).interpolate(a, b, max(from, 0))
			}
			if to >= end {
				s.extendDash(b)
				s.runContinues = to > b.length+epsilon
				return
			}
			if to > from {
				extend(&s.run).interpolate(a, b, to)
			}
		}
		s.endDash()
		i = pattern.next(i)
		if from, to = pattern.span(i, phase); from > max(high, epsilon) {
			i = pattern.seek(i, phase+end)
		} else if from > epsilon && to < low {
			i = pattern.seek(i, phase+min(low, end))
		}
	}
	s.endDash()
}

// isSimpleLink reports, if that is easy to see, that the link from a to b is in view and
// its dashes are neither too fine nor too many.
func (s *Stroker) isSimpleLink(a, b *node) bool {
	chord := b.at.Sub(a.at)
	drawn := s.linear.apply(chord).Mul(s.meanPeriod / finestPeriod)
	return s.view.Contains(a.at) && s.view.Contains(b.at) && drawn.Dot(drawn) > chord.Dot(chord) &&
		b.length < maxLinkDashes*s.meanPeriod && s.outputCount < maxDashPoints
}

// findVisibleRange returns the distances along the link from a to b between which a dash
// can touch the view.
func (s *Stroker) findVisibleRange(a, b *node, along geom.Point) (low, high float64) {
	center := s.view.Center().Sub(a.at)
	if math.Abs(center.Cross(along)) > extent(s.view, geom.Pt(along.Y, along.X))+s.radius*math.Sqrt2 {
		return 0, 0
	}
	reach := extent(s.view, along) + s.capsLength()
	if b.link == curved {
		tangentError := a.tangent.Sub(along).Len() + b.tangent.Sub(along).Len()
		reach += (2*s.radius + b.length) * tangentError
	}
	return max(center.Dot(along)-reach, 0), min(center.Dot(along)+reach, b.length)
}
