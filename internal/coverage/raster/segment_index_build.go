package raster

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/base/spatial"
)

// An indexBuilder cuts a path into leaves.
type indexBuilder struct {
	points []geom.Point
	leaves []leaf
	// contourFirst indexes the first point of the current contour, and contourLeaf the first leaf that starts in it.
	contourFirst, contourLeaf int
	// first and last are the contour's first and latest segments that have a length.
	first, last indexedSegment
}

// An indexedSegment is the control points of a segment, if there is one, and the index of its leaf.
type indexedSegment struct {
	points []geom.Point
	leaf   int
}

func (x *segmentIndex) build(path geom.Path) {
	verbs := path.Verbs()
	b := indexBuilder{points: path.Points(), leaves: make([]leaf, 0, len(verbs)/leafVerbs+2)}
	point, nextLeafVerb, afterSegment := 0, 0, false
	for i, verb := range verbs {
		if verb == geom.Move {
			b.startContour(point)
		}
		if i >= nextLeafVerb && (afterSegment || verb == geom.Move) {
			b.startLeaf(i, point)
			nextLeafVerb = i + leafVerbs
		}
		afterSegment = b.addVerb(verb, point)
		point += verb.Points()
	}
	b.startContour(point)
	b.startLeaf(len(verbs), point)

	x.leaves = b.leaves
	area := 0.0
	for i := range len(x.leaves) - 1 {
		area += x.leaves[i].bounds.Dx() * x.leaves[i].bounds.Dy()
	}
	x.selective = area <= maxMeanOverlap*path.Bounds().Dx()*path.Bounds().Dy()
	x.tree = spatial.InOrder(len(x.leaves)-1, func(i int32) geom.Rect {
		// The tree ignores a rectangle with no area.
		r := x.leaves[i].bounds
		r.Max = geom.Pt(math.Nextafter(r.Max.X, math.Inf(1)), math.Nextafter(r.Max.Y, math.Inf(1)))
		return r
	})
}

// startContour ends the current contour, and starts one at the index point.
func (b *indexBuilder) startContour(point int) {
	for i := b.contourLeaf; i < len(b.leaves); i++ {
		b.leaves[i].contourLast = point - 1
	}
	b.contourFirst, b.contourLeaf = point, len(b.leaves)
	b.first, b.last = indexedSegment{}, indexedSegment{}
}

func (b *indexBuilder) startLeaf(verb, point int) {
	noBounds := geom.Rect{Min: everywhere.Max, Max: everywhere.Min}
	b.leaves = append(b.leaves, leaf{firstVerb: verb, firstPoint: point, contourFirst: b.contourFirst, bounds: noBounds})
	b.extend(len(b.leaves)-1, b.last.points)
}

// addVerb adds a verb whose points start at the index point. It reports whether a leaf may start after it.
func (b *indexBuilder) addVerb(verb geom.Verb, point int) bool {
	current := len(b.leaves) - 1
	switch verb {
	case geom.Move:
		b.extend(current, b.points[point:point+1])
		return false
	case geom.Close:
		// The closing line and the segments at its ends are all neighbours.
		if b.first.points != nil {
			for _, i := range [3]int{b.first.leaf, b.last.leaf, current} {
				b.extend(i, b.first.points)
				b.extend(i, b.last.points)
			}
		}
		return false
	}
	added := indexedSegment{b.points[point-1 : point+verb.Points()], current}
	if !hasLength(added.points) {
		return false
	}
	b.extend(current, added.points)
	if b.first.points == nil {
		b.first = added
	} else if b.last.leaf != current {
		b.extend(b.last.leaf, added.points)
	}
	b.last = added
	return true
}

func hasLength(points []geom.Point) bool {
	for _, p := range points[1:] {
		if p != points[0] {
			return true
		}
	}
	return false
}

// extend grows the bounds of leaf i to hold points.
func (b *indexBuilder) extend(i int, points []geom.Point) {
	r := &b.leaves[i].bounds
	for _, p := range points {
		r.Min.X, r.Min.Y = min(r.Min.X, p.X), min(r.Min.Y, p.Y)
		r.Max.X, r.Max.Y = max(r.Max.X, p.X), max(r.Max.Y, p.Y)
	}
}
