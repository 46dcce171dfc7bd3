package scene

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/base/spatial"
	"github.com/lamina-gfx/lamina/internal/display"
)

// minEagerCount is the fewest new children that are indexed before any search. A scan of fewer
// takes about 10 µs.
const minEagerCount = 4096

// A spatialIndex finds the children of a childList by position, as they were when it was built.
// One that has since left its bounds, or is new, is listed after those.
type spatialIndex struct {
	spatial.LazyIndex
	bounds []compactRect
	// nodes has nil for a child that has gone.
	nodes []*Node
	// insertedCount counts the children added since the index was last considered.
	insertedCount int
}

// A compactRect holds a rectangle in half the memory, rounded outwards.
type compactRect [4]float32

func newCompactRect(r geom.Rect) compactRect {
	if r.Empty() {
		return compactRect{}
	}
	down := func(v float64) float32 { return math.Nextafter32(float32(v), float32(math.Inf(-1))) }
	return compactRect{down(r.Min.X), down(r.Min.Y), -down(-r.Max.X), -down(-r.Max.Y)}
}

func (r *compactRect) rect() geom.Rect {
	return geom.LTRB(float64(r[0]), float64(r[1]), float64(r[2]), float64(r[3]))
}

func (x *spatialIndex) build(l *childList) {
	x.Reset()
	x.bounds, x.nodes = make([]compactRect, 0, l.count), make([]*Node, 0, l.count)
	for child := range l.root.owner.Children() {
		x.bounds = append(x.bounds, newCompactRect(child.outer.searchBounds()))
		x.nodes = append(x.nodes, child)
		child.indexPosition = int32(len(x.nodes))
	}
	x.Build(l.count, func(i int32) geom.Rect { return x.bounds[i].rect().Intersect(display.Everything) })
}

// buildIfScattered builds the index after a diff, if many children of l are new and their order
// prunes poorly. Otherwise the first searches would each scan them all.
func (x *spatialIndex) buildIfScattered(l *childList) {
	if x.insertedCount < max(minEagerCount, l.count/4) {
		return
	}
	x.insertedCount = 0
	if l.root.weightedArea() > spatial.ExaminedPerSearch*l.root.rect.Dx()*l.root.rect.Dy() {
		x.build(l)
	}
}

// weightedArea returns the sum, over the leaves of t, of their areas times their numbers of children.
func (t *childTreeNode) weightedArea() float64 {
	area := float64(len(t.nodes)) * t.rect.Dx() * t.rect.Dy()
	for _, branch := range t.branches {
		area += branch.weightedArea()
	}
	return area
}

func (x *spatialIndex) remove(child *Node) {
	if x.nodes != nil && child.indexPosition != 0 {
		x.nodes[child.indexPosition-1] = nil
	}
}

// update notes that child, one of count, has a new summary. The index has been built.
func (x *spatialIndex) update(child *Node, count int) {
	if i := int(child.indexPosition) - 1; i >= 0 {
		if r := child.outer.searchBounds(); i >= len(x.bounds) || r.Empty() || r.In(x.bounds[i].rect()) {
			return
		}
		x.nodes[i] = nil
	}
	x.nodes = append(x.nodes, child)
	child.indexPosition = int32(len(x.nodes))
	if len(x.nodes)-len(x.bounds) > count/4 {
		x.Reset()
		x.bounds, x.nodes = nil, nil
	}
}

// find is childList.find through tree, in any order. It also counts the children examined one by one.
func (x *spatialIndex) find(found []*Node, tree *spatial.Tree, view geom.Rect, required Content) ([]*Node, int) {
	examine := func(child *Node) {
		if child != nil && child.outer.matches(&view, required) {
			found = append(found, child)
		}
	}
	tree.Search(view, func(i int32) {
		if x.bounds[i].rect().Overlaps(view) {
			examine(x.nodes[i])
		}
	})
	moved := x.nodes[len(x.bounds):]
	for _, child := range moved {
		examine(child)
	}
	return found, len(moved)
}
