package raster

import (
	"math"
	"slices"
)

// cut finds the pieces of o, moved by (dx, dy), unless they are more than limit.
func (b *Binner) cut(o *Outline, dx, dy int64, limit int) bool {
	n := int((b.width + columnWidth - 1) / columnWidth)
	b.columns, b.pieces, b.aboveFrom, b.aboveTo = slices.Grow(b.columns[:0], n)[:n], b.pieces[:0], 0, 0
	clear(b.columns)
	for i := range o.vertices.blockCount() {
		if !b.cutBlock(o.vertices.block(i), dx, dy, limit) {
			return false
		}
	}
	b.across(b.aboveFrom, 0, b.aboveTo, 0)
	return true
}

func (b *Binner) cutBlock(vertices []Vertex, dx, dy int64, limit int) bool {
	from := separator
	for _, to := range vertices {
		x0, y0, x1, y1 := int64(from.X)+dx, int64(from.Y)+dy, int64(to.X)+dx, int64(to.Y)+dy
		switch low, high := min(y0, y1), max(y0, y1); {
		case low >= b.height || from == separator || to == separator:
		case high <= 0:
			b.above(x0, x1)
		case low < 0 || high > b.height:
			b.clip(x0, y0, x1, y1)
		case uint64(x0^x1) < columnWidth && uint64(x0) < uint64(b.width) && uint64(x1) < uint64(b.width):
			// Most edges of a dense path lie in one column, and need no cutting.
			b.columns[uint64(x0)/columnWidth].touch(low, high)
			if x0 != x1 {
				b.addPiece(uint64(x0)/columnWidth, x0&(columnWidth-1), y0, x1&(columnWidth-1), y1)
			}
		default:
			b.across(x0, y0, x1, y1)
		}
		if from = to; len(b.pieces) > limit {
			return false
		}
	}
	return true
}

func (b *Binner) above(from, to int64) {
	if from != b.aboveTo {
		b.across(b.aboveFrom, 0, b.aboveTo, 0)
		b.aboveFrom = from
	}
	b.aboveTo = to
}

// along returns v where the line from (u0, v0) to (u1, v1) reaches u.
func along(u0, v0, u1, v1, u int64) int64 {
	return v0 + int64(math.RoundToEven(float64(u-u0)*float64(v1-v0)/float64(u1-u0)))
}

// clip adds an edge that crosses the top or the bottom of the slab.
func (b *Binner) clip(x0, y0, x1, y1 int64) {
	from, to := min(max(y0, 0), b.height), min(max(y1, 0), b.height)
	left, right := along(y0, x0, y1, x1, from), along(y0, x0, y1, x1, to)
	if y0 < 0 {
		b.above(x0, left)
	}
	if b.across(left, from, right, to); y1 < 0 {
		b.above(right, x1)
	}
}

// across adds an edge that is between the top and the bottom, a column at a time.
func (b *Binner) across(x0, y0, x1, y1 int64) {
	leftwards := x1 < x0
	if leftwards {
		x0, y0, x1, y1 = x1, y1, x0, y0
	}
	if x1 <= 0 || x0 >= b.width || x0 == x1 && y0 == y1 {
		return
	}
	x, y := x0, y0
	if x < 0 {
		x, y = 0, along(x0, y0, x1, y1, 0)
	}
	for stop := min(x1, b.width); ; {
		column := uint64(x) / columnWidth
		side := int64(column) * columnWidth
		nextX, nextY := min(side+columnWidth, stop), y1
		if nextX != x1 {
			nextY = along(x0, y0, x1, y1, nextX)
		}
		b.columns[column].touch(min(y, nextY), max(y, nextY))
		switch {
		case x == nextX || min(y, nextY) == b.height: // it adds nothing, but its cells are not uniform
		case leftwards:
			b.addPiece(column, nextX-side, nextY, x-side, y)
		default:
			b.addPiece(column, x-side, y, nextX-side, nextY)
		}
		if x, y = nextX, nextY; x == stop {
			return
		}
	}
}

func (c *cells) touch(top, bottom int64) {
	c.touched |= 2<<(bottom>>cellBits&63) - 1<<(top>>cellBits&63)
}

func (b *Binner) addPiece(column uint64, x0, y0, x1, y1 int64) {
	b.pieces = append(b.pieces, piece{})
	p := &b.pieces[len(b.pieces)-1]
	p.X0, p.Y0, p.X1, p.Y1, p.bin = uint16(x0), uint16(y0), uint16(x1), uint16(y1), int32(column)
}
