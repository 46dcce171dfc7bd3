package raster

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/base/scratch"
	"github.com/lamina-gfx/lamina/paint"
)

// A stroke is the area swept by the path's normal, with joins and caps. It is
// made in three stages: each contour is sampled into nodes, which carry exact
// tangents; dashes cut the nodes into runs; a pen outlines each run.
//
// All three work in the path's own space, where the pen is round and dashes
// have their length, and where a point at 1e19 has not yet swallowed the
// transform's translation.

// A Stroker outlines strokes. It holds scratch memory and belongs to one
// goroutine; its zero value is ready.
type Stroker struct {
	pen
	dasher
	contourState
	nodes []node
	// out, if not nil, takes the polygon whenever that passes maxPolygonPoints.
	out PolygonSink

	pixel            float64   // the length that m makes at most one pixel
	radius           float64   // half the width; for a hairline, its least value
	view             geom.Rect // bounds of the view
	sweepView        geom.Rect // a curve outside this sweeps nothing in view
	joinView         geom.Rect // nor, outside this, do its joins reach the view
	minCos           float64   // of the angle between a chord and the tangents at its ends
	maxTangentChange float64   // square of the greatest change of tangent that needs no join
	maxLine          float64   // in pixels; longer lines are halved
	wide             bool      // the edges are so far apart that each is culled by itself
	nodeBudget       int       // before curves stop being refined
}

// Lengths in pixels, and a count, that bound the work.
const (
	longLine       = 1 << 15
	wideRadius     = 1 << 12
	wideDashRadius = 1 << 20
	maxRadius      = 1e9
	maxNodes       = 1 << 17
)

// These bound the scratch memory of a long stroke to a few tens of MiB.
const (
	batchLeaves      = 512
	maxPolygonPoints = 1 << 19
)

// Stroke appends the outline of path, stroked in style under m, to be filled
// by the non-zero rule. The result is right within view, and the edges that
// touch view do not depend on it.
func (s *Stroker) Stroke(dst *Polygon, path geom.Path, style *paint.Stroke, m geom.Affine, view geom.Rect) {
	if !s.prepare(dst, path, style, m, view) {
		return
	}
	isInView := path.Bounds().In(s.joinView)
	if !isLong(path) || isInView && !s.dashed && len(path.Verbs()) <= batchLeaves*leafVerbs {
		s.gather(wholeSpan(path), s.strokeContour)
	} else {
		s.gatherIndexed(path)
	}
	s.finishContour(endOpen, s.strokeContour)
	s.dst, s.leafDistances = nil, nil
}

// StrokeTo is [Stroker.Stroke] that adds the outline to out, in parts if it is large, by way of
// the empty polygon buffer.
func (s *Stroker) StrokeTo(
	out PolygonSink, buffer *Polygon, path geom.Path, style *paint.Stroke, m geom.Affine, view geom.Rect,
) {
	s.out = out
	s.Stroke(buffer, path, style, m, view)
	s.out = nil
	out.Add(buffer)
}

// gatherIndexed strokes the leaves of a long path that can reach the view, in batches.
func (s *Stroker) gatherIndexed(path geom.Path) {
	index := getSegmentIndex(path)
	if s.dashed {
		s.leafDistances = index.getDistances(path)
	}
	isOutside := func(r geom.Rect) bool { return (&cubic{r.Min, r.Min, r.Max, r.Max}).outside(&s.joinView) }
	index.visitSpans(path, isOutside, func(span pathSpan) {
		if span.leaf != 0 && span.leaf%batchLeaves == 0 {
			s.strokeBatch()
		}
		s.gather(span, s.strokeContour)
	})
}

// prepare sets s up for one path, and reports whether anything can be drawn.
func (s *Stroker) prepare(dst *Polygon, path geom.Path, style *paint.Stroke, m geom.Affine, view geom.Rect) bool {
	inverse, ok := m.Invert()
	s.pixel = 1 / m.MaxScale()
	if !ok || !(s.pixel > 0) || path.Empty() || view.Empty() || !(style.Thickness() > 0) {
		return false
	}
	s.view = inverse.ApplyRect(view.Outset(1))
	if style.Hairline {
		width := min(style.Thickness(), maxRadius)
		s.radius = s.pixel * width / 2
		s.view = inverse.ApplyRect(view.Outset(1 + width))
		s.joinView = inverse.ApplyRect(view.Outset(1 + width + min(width*style.Reach(), maxRadius)))
	} else {
		// More width than this changes nothing near the device's origin, and
		// would round the path's own coordinates away.
		bounds := path.Bounds().Add(inverse.Offset().Mul(-1))
		far := max(-bounds.Min.X, -bounds.Min.Y, bounds.Max.X, bounds.Max.Y)
		s.radius = min(style.Width/2, maxRadius*s.pixel+1000*far)
		s.joinView = s.view.Outset(2 * s.radius * max(style.Reach(), 1))
	}
	s.sweepView = s.view.Outset(s.radius * math.Sqrt2)

	// Half the tolerance goes to the turn of the pen. Chords within 15° of their
	// tangents keep a thin line's weight within 3%.
	radius := s.radius / s.pixel
	s.minCos = min(max(1-Tolerance/2/radius, 0.966), 1-1e-14)
	s.maxTangentChange = min(Tolerance/radius, 0.1)
	if style.Hairline {
		s.maxTangentChange = 0
	}
	s.maxTangentChange *= s.maxTangentChange
	s.maxLine = max(longLine, 16*radius)
	s.nodeBudget = maxNodes + 8*maxSteps*len(path.Verbs())
	s.setPen(dst, style, m)
	s.setDashes(style)
	s.wide = radius > wideDashRadius || radius > wideRadius && !s.dashed
	return true
}

// extend adds an element that may hold anything. Filling it in place avoids a
// stalled copy from the stack.
func extend[T any](list *[]T) *T {
	n := len(*list)
	if n == cap(*list) {
		*list = scratch.Grow(*list, 16)
	}
	*list = (*list)[:n+1]
	return &(*list)[n]
}

// norm is the length of v, without overflow or underflow.
func norm(v geom.Point) float64 {
	if square := v.Dot(v); square > 1e-300 && square < 1e300 {
		return math.Sqrt(square)
	}
	return math.Hypot(v.X, v.Y)
}

// unit returns the direction of v, which is along x if v has none.
func unit(v geom.Point) geom.Point {
	if square := v.Dot(v); square > 1e-300 && square < 1e300 {
		length := math.Sqrt(square)
		return geom.Pt(v.X/length, v.Y/length)
	}
	if length := math.Hypot(v.X, v.Y); length > 0 {
		return geom.Pt(v.X/length, v.Y/length)
	}
	return geom.Pt(1, 0)
}
