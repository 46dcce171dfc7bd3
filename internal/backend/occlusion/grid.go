package occlusion

import (
	"github.com/lamina-gfx/lamina/internal/base/scratch"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// stripHeight is the number of rows in one word of a [Grid].
const stripHeight = 64

// A Grid is a set of cells of an area. A cell is one pixel high, and aligned to its width
// on the surface. A word holds a column of cells, so a band of the CPU executor, or a
// glyph, takes few words. The words of a horizontal strip are adjacent.
type Grid struct {
	words     []uint64
	area      frame.Rect
	cellShift uint8
	// A strip has columnCount words, from that of firstColumn on.
	firstColumn, columnCount int32
	bounds                   frame.Rect // of the rectangles added
}

// Reset empties g, and makes it cover area with cells that are 1<<cellShift pixels wide.
func (g *Grid) Reset(area frame.Rect, cellShift uint8) {
	g.area, g.cellShift, g.bounds = area, cellShift, frame.Rect{}
	g.firstColumn = g.columnAt(area.X0)
	g.columnCount = g.columnAt(area.X1-1) + 1 - g.firstColumn
	g.words = scratch.Zeroed(g.words, int(g.columnCount*((area.Dy()+stripHeight-1)/stripHeight)))
}

func (g *Grid) columnAt(x int32) int32 { return x >> (g.cellShift & 31) }

// stripTop returns the first row of the strip that holds row y.
func (g *Grid) stripTop(y int32) int32 { return y - (y-g.area.Y0)&(stripHeight-1) }

// getWords returns the columns from first up to end of the strip whose first row is top.
func (g *Grid) getWords(top, first, end int32) []uint64 {
	offset := int32(uint32(top-g.area.Y0)/stripHeight)*g.columnCount - g.firstColumn
	return g.words[offset+first : offset+end]
}

// getRowMask returns the bits for the rows of r, which reaches the strip whose first row is top.
func getRowMask(top int32, r frame.Rect) uint64 {
	const all = ^uint64(0)
	return all << (max(r.Y0-top, 0) & 63) & (all >> (max(top+stripHeight-r.Y1, 0) & 63))
}

// Add sets the cells whose pixels within the grid's area are all in r.
func (g *Grid) Add(r frame.Rect) {
	r = r.Intersect(g.area)
	if r.Empty() {
		return
	}
	first, end := -g.columnAt(-r.X0), g.columnAt(r.X1)
	if r.X0 == g.area.X0 {
		first = g.firstColumn
	}
	if r.X1 == g.area.X1 {
		end = g.firstColumn + g.columnCount
	}
	if first >= end {
		return
	}
	g.bounds = g.bounds.Union(r)
	for top := g.stripTop(r.Y0); top < r.Y1; top += stripHeight {
		words, rows := g.getWords(top, first, end), getRowMask(top, r)
		for i := range words {
			words[i] |= rows
		}
	}
}

// Overlaps reports whether r, which is within the grid's area, touches a cell that is set.
func (g *Grid) Overlaps(r frame.Rect) bool {
	for top := g.stripTop(r.Y0); top < r.Y1; top += stripHeight {
		rows := getRowMask(top, r)
		for _, word := range g.getWords(top, g.columnAt(r.X0), g.columnAt(r.X1-1)+1) {
			if word&rows != 0 {
				return true
			}
		}
	}
	return false
}
