package spatial

import (
	"sync/atomic"

	"github.com/lamina-gfx/lamina/geom"
)

const (
	// sortCost is about how many scans of the rectangles take as long as sorting them.
	sortCost = 32
	// ExaminedPerSearch is about how many rectangles a sorted tree examines, plus four for each that it finds.
	ExaminedPerSearch = 16 * Fanout
	// maxSelectedShare is how much of the whole a view may hold before putting a sorted tree's
	// results back in order takes longer than a scan.
	maxSelectedShare = 0.25
)

// A LazyIndex supplements bounds that are kept in drawing order, which prune poorly when
// neighbours in order are far apart. It sorts a tree by position once searches have wasted as much
// time as that takes. Its zero value is ready, and goroutines may share it.
type LazyIndex struct {
	wasted atomic.Int64
	tree   atomic.Pointer[Tree]
}

// Built reports whether x has a tree.
func (x *LazyIndex) Built() bool { return x.tree.Load() != nil }

// TreeFor returns the tree with which to search view among rectangles whose union is all, or nil
// if they are to be searched in order.
func (x *LazyIndex) TreeFor(view, all geom.Rect) *Tree {
	tree := x.tree.Load()
	if tree == nil {
		return nil
	}
	if seen := view.Intersect(all); seen.Dx()/all.Dx()*seen.Dy()/all.Dy() < maxSelectedShare {
		return tree
	}
	return nil
}

// RecordSearch notes a search among count rectangles, and reports whether it is the one after
// which to call Build.
func (x *LazyIndex) RecordSearch(examinedCount, foundCount, count int) bool {
	waste := int64(examinedCount - 4*foundCount - ExaminedPerSearch)
	if waste <= 0 || x.wasted.Add(waste) <= sortCost*int64(count) {
		return false
	}
	return x.wasted.Swap(0) > sortCost*int64(count)
}

// Build sorts count rectangles, unless x has a tree or they are too many.
func (x *LazyIndex) Build(count int, bounds func(i int32) geom.Rect) {
	if !x.Built() && count <= maxSorted {
		x.tree.Store(new(newSorted(count, bounds)))
	}
}

// Reset drops the tree.
func (x *LazyIndex) Reset() { x.tree.Store(nil) }
