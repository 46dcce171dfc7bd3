package raster

// An edge is walked from its left end. At a distance u from that end, up or down,
// it is u×dxdy to the right, and it crosses the side of a pixel that is x to the
// right at u = x×dydx. The area that it leaves on its right in a pixel follows
// from those two alone, and so is the same wherever the walk began.

const (
	// maxEdge bounds the width and height of a short edge, so that positions along it
	// fit 16 bits.
	maxEdge = 1 << 14
	// slopeBits is the fraction of dxdy.
	slopeBits = 16
	// batch is the most edges added in one call.
	batch = 512
)

// An edgeSet has a bit for each edge of a batch.
type edgeSet [batch / 64]uint64

// affects reports whether there is an edge from a to b that changes the grid.
func (g *grid) affects(a, b Vertex) bool {
	top, bottom := min(a.Y, b.Y), max(a.Y, b.Y)
	return bottom > g.low.Y && top < g.high.Y && top != bottom && top != separator.Y && min(a.X, b.X) < g.high.X
}

func short(a, b Vertex) bool { return max(a.X-b.X, b.X-a.X, a.Y-b.Y, b.Y-a.Y) <= maxEdge }

// addEdgesGo adds the short edges that start at all but the last padding vertices.
// It adds the long ones to long, and reports whether there are any.
func (g *grid) addEdgesGo(vertices []Vertex, long *edgeSet) (some bool) {
	a := vertices[0]
	for i, b := range vertices[1 : len(vertices)-padding+1] {
		switch {
		case !g.affects(a, b):
		case short(a, b):
			g.addEdge(a, b)
		default:
			long[i/64] |= 1 << (i % 64)
			some = true
		}
		a = b
	}
	return some
}

func (g *grid) addEdge(a, b Vertex) {
	sign := int(b.Y-a.Y)>>31 | 1
	if a.X > b.X {
		a, b = b, a
	}
	run, rise := int(b.X-a.X), int(b.Y-a.Y)
	x, y, bottom := int(max(a.X, g.low.X-2*maxEdge)-g.low.X), int(a.Y-g.low.Y), int(g.high.Y-g.low.Y)
	// An edge that climbs is walked in the grid turned upside down.
	row, step := max(y, 0)>>fractionBits, 1
	if rise < 0 {
		row, step = (min(y, bottom)-1)>>fractionBits, -1
		rise, y = -rise, bottom-y
	}
	dxdy, dydx := int(float32(run<<slopeBits)/float32(rise))+1, float32(rise)/float32(max(run, 1))

	low, end := max(-y, 0), min(rise, bottom-y)
	from := x + low*dxdy>>slopeBits
	// The walk is in the pixel at left, which the edge enters at u = in and leaves at out.
	left := from &^ (One - 1)
	in, out := int(float32(float32(left-x)*dydx)), int(float32(float32(left+One-x)*dydx))
	stride, right := g.tiles*Tile, uint(g.width)*One
	for next := (low+y)&^(One-1) + One - y; low < end; next, row = next+One, row+step {
		high := min(next, end)
		to, band, lane := x+high*dxdy>>slopeBits, row>>tileBits*stride, row&(Tile-1)
		if to < left+One && uint(left) < right && in <= low && out >= high {
			// The whole rise is in one pixel.
			i, cover, sides := band+left>>fractionBits, (high-low)*sign, from+to-2*left
			two := (*[2]column)(g.columns[i : i+2])
			two[0][lane] += int32(cover * (2*One - sides))
			two[1][lane] += int32(cover * sides)
			g.touched[i>>tileBits], g.touched[(i+1)>>tileBits] = 1, 1
			low, from = high, to
			continue
		}
		done, entry, first := low*2*One, min(max(in, low), high), from-left
		for ; to >= left+One; left += One {
			exit, sides := min(max(out, low), high), first+One
			area := exit*2*One - (exit-entry)*sides
			g.deposit(band, left, right, lane, (area-done)*sign)
			done, entry, first = area, exit, 0
			in, out = out, int(float32(float32(left+2*One-x)*dydx))
		}
		exit := min(max(out, low), high)
		area := exit*2*One - (exit-entry)*(first+to-left)
		g.deposit(band, left, right, lane, (area-done)*sign)
		g.deposit(band, left+One, right, lane, (high*2*One-area)*sign)
		low, from = high, to
	}
}

// deposit adds to the pixel at x, or the nearest from 0 to right.
func (g *grid) deposit(band, x int, right uint, lane, area int) {
	if uint(x) > right {
		x = int(right) &^ (x >> 31)
	}
	i := band + x>>fractionBits
	g.columns[i][lane] += int32(area)
	g.touched[i>>tileBits] = 1
}
