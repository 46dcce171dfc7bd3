// Package raster turns paths into exact-area coverage.
//
// Filling or stroking a path gives a [Polygon] in device space. A [Rasterizer]
// accumulates its signed area in fixed point, which makes each pixel
// independent of the window that was asked for.
package raster

import (
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/base/scratch"
)

// A Polygon is a set of closed contours of straight edges. The zero value is
// empty.
type Polygon struct {
	Points []geom.Point
	// Ends holds the index in Points after each contour's last point.
	Ends []int32
	// quarter is the corner that Box flattened last.
	quarter []geom.Point
}

// A PolygonSink is an [*Outline] or an [*AliasedOutline].
type PolygonSink interface {
	// Reset removes every contour.
	Reset()
	// Add adds the contours of p. Those of each call are stored apart, so none is copied as the sink grows.
	Add(p *Polygon)
}

// A blockList holds a list in several arrays.
type blockList[T any] struct {
	// earlier holds the blocks before last, which are immutable.
	earlier [][]T
	last    []T
}

// reset empties l, and keeps the storage of its last block.
func (l *blockList[T]) reset() { l.earlier, l.last = nil, l.last[:0] }

// startBlock makes l.last an empty block with room for capacity elements.
func (l *blockList[T]) startBlock(capacity int) {
	if len(l.last) > 0 {
		l.earlier, l.last = append(l.earlier, l.last), nil
	}
	l.last = slices.Grow(l.last, capacity)
}

// blockCount returns the number of blocks, of which the last may be empty.
func (l *blockList[T]) blockCount() int { return len(l.earlier) + 1 }

func (l *blockList[T]) block(i int) []T {
	if i < len(l.earlier) {
		return l.earlier[i]
	}
	return l.last
}

// Reset empties p and keeps its storage.
func (p *Polygon) Reset() { p.Points, p.Ends = p.Points[:0], p.Ends[:0] }

// reserve makes room for n more points.
func (p *Polygon) reserve(n int) {
	if cap(p.Points)-len(p.Points) < n { // so that the slice is stored only when it changes
		p.Points = scratch.Grow(p.Points, n)
	}
}

// start returns the index of the first point of the open contour.
func (p *Polygon) start() int {
	if n := len(p.Ends); n > 0 {
		return int(p.Ends[n-1])
	}
	return 0
}

// close ends the open contour, and drops it if it has no area.
func (p *Polygon) close() {
	if start := p.start(); len(p.Points)-start < 3 {
		p.Points = p.Points[:start]
		return
	}
	p.Ends = append(p.Ends, int32(len(p.Points)))
}
