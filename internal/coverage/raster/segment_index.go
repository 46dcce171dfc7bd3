package raster

import (
	"runtime"
	"sync"
	"weak"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/base/spatial"
)

// Little of a long path is in view as a chart scrolls, or near the point of a hit test. So its verbs
// are cut into leaves under a bounds hierarchy, and each subtree outside the view is replaced by its
// chord. The chord lies within the subtree's bounds, so it changes no winding number in view, and no
// edge that touches the view moves. Filling, stroking and hit testing all walk a path this way.

const (
	// leafVerbs makes an index a tenth of the size of its path.
	leafVerbs = 32
	// Below minIndexedVerbs, a whole walk takes a few microseconds.
	minIndexedVerbs = 1024
	// An index is selective if a point of its path's bounds lies in at most maxMeanOverlap leaves on average.
	maxMeanOverlap = 8
)

func isLong(path geom.Path) bool { return len(path.Verbs()) >= minIndexedVerbs }

// HasSelectiveIndex reports whether path is long, and flattening it around a point visits few of its
// segments. That fails if consecutive ones lie far apart, as the markers of a scatter plot do.
func HasSelectiveIndex(path geom.Path) bool { return isLong(path) && getSegmentIndex(path).selective }

// A segmentIndex is the bounds hierarchy of one path, which it does not reference. Goroutines may share it.
type segmentIndex struct {
	built sync.Once
	// leaves has one more entry, for the end of the path.
	leaves    []leaf
	tree      spatial.Tree
	selective bool

	measured sync.Once
	// distances holds the arc length at the start of each leaf, from the start of its contour.
	distances []float64
}

// A leaf is consecutive verbs. It starts at a Move, or after a segment that has a length.
type leaf struct {
	firstVerb, firstPoint int
	// contourFirst and contourLast index the first and last points of the contour that the leaf starts in.
	contourFirst, contourLast int
	// bounds holds the leaf's segments and their neighbours, since a join shapes the edges of both.
	bounds geom.Rect
}

// continuesContour reports whether l does not start at a Move.
func (l *leaf) continuesContour() bool { return l.contourFirst < l.firstPoint }

// segmentIndexes maps a weak pointer to a path's first point to its index, until the path is collected.
var segmentIndexes sync.Map

// getSegmentIndex returns the index of path, which is built on the first call.
func getSegmentIndex(path geom.Path) *segmentIndex {
	owner := &path.Points()[0]
	key := weak.Make(owner)
	value, found := segmentIndexes.Load(key)
	if !found {
		value, _ = segmentIndexes.LoadOrStore(key, new(segmentIndex))
	}
	index := value.(*segmentIndex)
	index.built.Do(func() {
		index.build(path)
		runtime.AddCleanup(owner, func(key weak.Pointer[geom.Point]) { segmentIndexes.Delete(key) }, key)
	})
	return index
}

// A pathSpan is consecutive verbs of a path, or a verb that replaces culled ones.
type pathSpan struct {
	verbs  []geom.Verb
	points []geom.Point
	// leaf is the index of the leaf that the span is, if that continues a contour, and otherwise 0.
	leaf int
	// culled marks a line that replaces segments outside the view.
	culled bool
}

var moveVerb, lineVerb = []geom.Verb{geom.Move}, []geom.Verb{geom.Line}

func wholeSpan(path geom.Path) pathSpan { return pathSpan{verbs: path.Verbs(), points: path.Points()} }

// leafSpan returns leaf i of path.
func (x *segmentIndex) leafSpan(path geom.Path, i int) pathSpan {
	from, to := &x.leaves[i], &x.leaves[i+1]
	span := pathSpan{verbs: path.Verbs()[from.firstVerb:to.firstVerb], points: path.Points()[from.firstPoint:]}
	if from.continuesContour() {
		span.leaf = i
	}
	return span
}

// visitSpans passes path to visit in order, with chords for the subtrees whose bounds isOutside accepts.
func (x *segmentIndex) visitSpans(path geom.Path, isOutside func(bounds geom.Rect) bool, visit func(pathSpan)) {
	points := path.Points()
	for i := 0; i < len(x.leaves)-1; {
		count := x.tree.CountCulled(i, isOutside)
		if count == 0 && !isOutside(x.leaves[i].bounds) {
			visit(x.leafSpan(path, i))
			i++
			continue
		}
		from := &x.leaves[i]
		i += max(count, 1)
		to := &x.leaves[i]
		// Contours that lie wholly within the subtree are dropped.
		if from.continuesContour() && from.contourFirst != to.contourFirst {
			visit(pathSpan{verbs: lineVerb, points: points[from.contourLast:], culled: true})
		}
		if to.continuesContour() {
			if to.contourFirst >= from.firstPoint {
				visit(pathSpan{verbs: moveVerb, points: points[to.contourFirst:]})
			}
			visit(pathSpan{verbs: lineVerb, points: points[to.firstPoint-1:], culled: true})
		}
	}
}

// getDistances returns x.distances, which are measured in path on the first call.
func (x *segmentIndex) getDistances(path geom.Path) []float64 {
	x.measured.Do(func() {
		var s Stroker
		distance := 0.0
		x.distances = make([]float64, len(x.leaves)-1)
		for i := range x.distances {
			x.distances[i] = distance
			s.segments = s.segments[:0]
			s.gather(x.leafSpan(path, i), func(contourEnd) { s.segments, distance = s.segments[:0], 0 })
			for j := range s.segments {
				// The lengths serve every scale, so their tolerance is relative.
				c := &s.segments[j].cubic
				s.pixel = 1e-4 * (norm(c[1].Sub(c[0])) + norm(c[3].Sub(c[2])))
				distance += s.segments[j].arcLength(s.pixel)
			}
		}
	})
	return x.distances
}
