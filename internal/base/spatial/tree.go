// Package spatial finds rectangles by position.
package spatial

import (
	"math"
	"slices"

	"github.com/lamina-gfx/lamina/geom"
)

const (
	fanoutBits = 4
	// Fanout is how many bounds one entry of a tree unites.
	Fanout = 1 << fanoutBits

	// maxSorted is the most rectangles that newSorted takes.
	maxSorted = 1 << indexBits

	indexBits, coordinateBits = 25, 32
)

// A Tree finds numbered rectangles, which it does not hold. It is immutable.
type Tree struct {
	n int
	// order lists the rectangles; nil stands for their own order.
	order []int32
	// levels[0] unites each Fanout rectangles, levels[1] each Fanout of those, and so on.
	levels [][]geom.Rect
}

// InOrder returns a tree that is quick to make and finds rectangles in rising order.
// It prunes well only if neighbours in order are neighbours in space.
func InOrder(n int, bounds func(i int32) geom.Rect) Tree { return build(n, nil, bounds) }

// newSorted returns a tree that prunes well in any order: rectangles of a like size are
// cut into columns, and each column is sorted from the top down.
func newSorted(n int, bounds func(i int32) geom.Rect) Tree {
	origin := bounds(int32(n / 2)).Center()
	key := func(v float64, i int32) uint64 {
		bits := math.Float32bits(float32(v))
		return uint64(bits^uint32(int32(bits)>>31|math.MinInt32))<<indexBits | uint64(i)
	}
	keys, ys := make([]uint64, n), make([]uint64, n)
	for i := range int32(n) {
		b := bounds(i)
		size := uint64(math.Float32bits(float32(max(b.Dx(), b.Dy()))) >> 25 & 63) // in powers of 16
		at := b.Center().Sub(origin)
		keys[i], ys[i] = size<<(indexBits+coordinateBits)|key(at.X, i), key(at.Y, i)
	}
	slices.Sort(keys)
	order := make([]int32, 0, n)
	for len(keys) > 0 {
		alike, _ := slices.BinarySearch(keys, (keys[0]>>(indexBits+coordinateBits)+1)<<(indexBits+coordinateBits))
		for column := range slices.Chunk(keys[:alike], Fanout*int(math.Sqrt(float64(alike)/Fanout)+1)) {
			for j, k := range column {
				column[j] = ys[k%maxSorted]
			}
			slices.Sort(column)
			for _, k := range column {
				order = append(order, int32(k%maxSorted))
			}
		}
		keys = keys[alike:]
	}
	return build(n, order, bounds)
}

func build(n int, order []int32, bounds func(i int32) geom.Rect) Tree {
	t := Tree{n: n, order: order}
	for n > 2*Fanout {
		level := make([]geom.Rect, (n+Fanout-1)/Fanout)
		for i := range n {
			if depth := len(t.levels); depth > 0 {
				level[i/Fanout] = level[i/Fanout].Union(t.levels[depth-1][i])
			} else {
				level[i/Fanout] = level[i/Fanout].Union(bounds(t.at(i)))
			}
		}
		t.levels, n = append(t.levels, level), len(level)
	}
	return t
}

func (t *Tree) at(i int) int32 {
	if t.order == nil {
		return int32(i)
	}
	return t.order[i]
}

// Search calls examine for each rectangle that may overlap view, and counts the calls.
func (t *Tree) Search(view geom.Rect, examine func(i int32)) (examined int) {
next:
	for i := 0; i < t.n; {
		for depth := len(t.levels) - 1; depth >= 0; depth-- {
			shift := (depth + 1) * fanoutBits
			if i&(1<<shift-1) == 0 && !t.levels[depth][i>>shift].Overlaps(view) {
				i += 1 << shift
				continue next
			}
		}
		for end := min(i+Fanout, t.n); i < end; i++ {
			examine(t.at(i))
			examined++
		}
	}
	return examined
}
