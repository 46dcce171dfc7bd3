package raster

import (
	"math/bits"

	"github.com/lamina-gfx/lamina/internal/frame"
)

// An edge adds to each pixel it crosses the change that it makes to the winding
// number's integral, from the pixel on its left. Summing along a row then gives
// the signed area. Pixels are stored in tiles, column by column, so that the sum
// advances eight rows at once, and only tiles that an edge touched are read.

// Tile is the side of a tile, and the height of a strip.
const (
	tileBits = 3
	Tile     = 1 << tileBits
)

// full is the accumulated value of a covered pixel.
const (
	fullBits = 2*fractionBits + 1
	full     = 1 << fullBits
)

// maxColumns bounds the accumulator to 512 KiB, to stay in the second-level
// cache. A window that needs more is drawn a few rows of tiles at a time.
const maxColumns = 1 << 14

// A column holds the rows of one tile at one x.
type column [Tile]int32

// A Rasterizer computes coverage. It belongs to one goroutine; its zero value is
// ready.
type Rasterizer struct {
	grid
	// parts holds long edges, cut into short ones.
	parts []Vertex
	drawn tileSet
}

// A grid is the rows of tiles that edges are added to.
type grid struct {
	// columns and touched are zero between uses.
	columns []column
	touched []uint8
	// tiles is the number of tiles in a row, which has padding columns on the right.
	tiles         int
	width, height int32
	// low and high are the corners of the grid in the outline's coordinates.
	low, high Vertex
	scratch   *edgeScratch
}

// paddingColumns take what is added to the right of the window.
const paddingColumns = 3

// begin sizes r for window and returns how many pixel rows fit at once.
func (r *Rasterizer) begin(window frame.Rect) int32 {
	r.width = window.Dx()
	r.tiles = int(r.width+paddingColumns+Tile-1) >> tileBits
	bands := min(int(window.Dy()+Tile-1)>>tileBits, max(1, maxColumns/(r.tiles*Tile)))
	if need := bands * r.tiles; need*Tile > len(r.columns) {
		if need = max(need, min(4*len(r.columns), maxColumns)/Tile); need*Tile > maxColumns/16 {
			need = max(need, maxColumns/Tile) // past the size of glyphs and icons, it soon needs all
		}
		r.columns, r.touched = make([]column, need*Tile), make([]uint8, (need+63)&^63)
		// New memory that is read before it is written faults twice, and stops the other threads.
		clear(r.columns)
	}
	return int32(bands * Tile)
}

// setWindowRows puts the grid on the rows from top to bottom of a window whose left side
// is left, over an outline that is moved by shift.
func (g *grid) setWindowRows(shift Vertex, left, top, bottom int32) {
	g.height = bottom - top
	g.low = Vertex{left*One - shift.X, top*One - shift.Y}
	g.high = Vertex{g.low.X + g.width*One, g.low.Y + (g.height+Tile-1)&^(Tile-1)*One}
}

// An EdgeSource is an [*Outline] or an [*AliasedOutline].
type EdgeSource interface {
	// accumulate adds the edges to the grid of r.
	accumulate(r *Rasterizer)
}

func (o *Outline) accumulate(r *Rasterizer) {
	for i := range o.vertices.blockCount() {
		r.accumulateBlock(o.vertices.block(i))
	}
}

func (r *Rasterizer) accumulateBlock(vertices []Vertex) {
	for len(vertices) > padding {
		n := min(len(vertices)-padding, batch)
		var long edgeSet
		if !r.addEdges(vertices[:n+padding], &long) {
			vertices = vertices[n:]
			continue
		}
		r.parts = r.parts[:0]
		for i, word := range long {
			for ; word != 0; word &= word - 1 {
				ends := vertices[i*64+bits.TrailingZeros64(word):]
				r.cut(int64(ends[0].X)<<halvings, int64(ends[0].Y)<<halvings, int64(ends[1].X)<<halvings, int64(ends[1].Y)<<halvings)
			}
		}
		r.parts = pad(r.parts)
		for i := 0; i < len(r.parts)-padding; i += batch {
			r.addEdges(r.parts[i:min(i+batch+padding, len(r.parts))], &long)
		}
		vertices = vertices[n:]
	}
}

// halvings bring any edge of an outline under maxEdge.
const halvings = 20

// cut adds to r.parts the short parts of an edge that is given with halvings more
// bits of fraction. They end at the same points for any window.
func (r *Rasterizer) cut(x0, y0, x1, y1 int64) {
	const half = 1 << (halvings - 1)
	a := Vertex{int32((x0 + half) >> halvings), int32((y0 + half) >> halvings)}
	b := Vertex{int32((x1 + half) >> halvings), int32((y1 + half) >> halvings)}
	switch {
	case !r.affects(a, b):
	case short(a, b):
		if n := len(r.parts); n > 0 && r.parts[n-1] == a {
			r.parts = append(r.parts, b)
		} else {
			r.parts = append(r.parts, separator, a, b)
		}
	case x0 != x1 && max(a.X, b.X) < r.low.X-One:
		// Only the height of an edge to the left of the window counts, however long it is.
		r.cut(x0, y0, x0, y1)
	default:
		r.cut(x0, y0, (x0+x1)/2, (y0+y1)/2)
		r.cut((x0+x1)/2, (y0+y1)/2, x1, y1)
	}
}
