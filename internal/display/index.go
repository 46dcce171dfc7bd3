package display

import (
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/base/spatial"
)

// An index finds the operations of a long list.
type index struct {
	inOrder spatial.Tree
	sorted  spatial.LazyIndex
	// backdrops lists the operations that have a backdrop filter in them.
	backdrops []int32
}

func newIndex(l *List) *index {
	x := &index{inOrder: spatial.InOrder(len(l.ops), l.bounds)}
	for i := 0; l.summary.Backdrop && i < len(l.ops); i++ {
		if g, ok := l.ops[i].Shape.(*Group); ok && g.Apply(g.Content.summary).Backdrop {
			x.backdrops = append(x.backdrops, int32(i))
		}
	}
	return x
}

func (l *List) bounds(i int32) geom.Rect { return l.ops[i].Bounds }

// A Finder is the scratch memory for searching lists, one within another if need be. It belongs
// to one goroutine; its zero value is ready.
type Finder struct{ found []int32 }

// find appends to f.found, and returns, the rising indexes of the operations whose bounds overlap view.
func (f *Finder) find(l *List, view geom.Rect) []int32 {
	first, x := len(f.found), l.index
	examine := func(i int32) {
		if l.ops[i].Bounds.Overlaps(view) {
			f.found = append(f.found, i)
		}
	}
	if x == nil {
		for i := range l.ops {
			examine(int32(i))
		}
	} else if sorted := x.sorted.TreeFor(view, l.summary.Rect); sorted != nil {
		sorted.Search(view, examine)
		slices.Sort(f.found[first:])
	} else {
		examinedCount := x.inOrder.Search(view, examine)
		if x.sorted.RecordSearch(examinedCount, len(f.found)-first, len(l.ops)) {
			x.sorted.Build(len(l.ops), l.bounds)
		}
	}
	return f.found[first:]
}
