package raster

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// Strips adds the coverage of o, moved by shift, within window as strips along
// its edges and solid spans between them, so the cost follows the perimeter.
func (r *Rasterizer) Strips(c *Coverage, o EdgeSource, shift Vertex, rule geom.FillRule, window frame.Rect) {
	rows := r.begin(window)
	s := sweep{grid: &r.grid, out: c, block: c.newBlock(frame.PageSize, Tile), fold: folds[rule&1]}
	for top := window.Y0; top < window.Y1; top += rows {
		r.setWindowRows(shift, window.X0, top, min(top+rows, window.Y1))
		o.accumulate(r)
		r.takeTouched()
		for y := int32(0); y < r.height; y += Tile {
			s.y0, s.y1, s.first = top-window.Y0+y, top-window.Y0+min(y+Tile, r.height), int(y>>tileBits)*r.tiles
			s.band(r.drawn)
		}
	}
}

// A tileSet has a bit for each tile of a grid.
type tileSet []uint64

// next returns the first tile from at on whose bit differs from those of unlike,
// or end if that is sooner.
func (t tileSet) next(at, end int, unlike uint64) int {
	for at < end {
		if word := (t[at>>6] ^ unlike) >> (at & 63); word != 0 {
			return min(at+bits.TrailingZeros64(word), end)
		}
		at = at | 63 + 1
	}
	return end
}

// takeTouched moves the touched tiles to r.drawn. A gap of one tile is cheaper to
// draw than to skip, and is added.
func (r *Rasterizer) takeTouched() {
	n := (r.tiles*(int(r.height+Tile-1)>>tileBits) + 63) >> 6
	r.drawn = slices.Grow(r.drawn[:0], n)[:n]
	for i := range r.drawn {
		tiles := (*[64]uint8)(r.touched[i*64:])
		eight := func(at int) uint64 { return binary.LittleEndian.Uint64(tiles[at:]) * 0x0102040810204080 >> 56 << at }
		word := eight(0) | eight(8) | eight(16) | eight(24) | eight(32) | eight(40) | eight(48) | eight(56)
		r.drawn[i], *tiles = word|word<<1&(word>>1), [64]uint8{}
	}
}

// A sweep turns one row of tiles after another into spans.
type sweep struct {
	*grid
	out   *Coverage
	block *Block
	fold  fold
	// The row of tiles starts at index first, and is from y0 to y1 in the window.
	first  int
	y0, y1 int32
	sums   column
}

func (s *sweep) band(drawn tileSet) {
	s.sums = column{}
	end := s.first + s.tiles
	for from := drawn.next(s.first, end, 0); from < end; {
		to := drawn.next(from, end, 1<<64-1)
		s.strip(from-s.first, to-s.first)
		from = drawn.next(to, end, 0)
		if v := &s.sums; v[0]|v[1]|v[2]|v[3]|v[4]|v[5]|v[6]|v[7] != 0 && to < from {
			s.gap(to-s.first, from-s.first)
		}
	}
}

// gap covers tiles that no edge touched, where each row keeps its value.
func (s *sweep) gap(from, to int) {
	v := &s.sums
	all := s.fold.coverage(v[0])
	some := all
	if (v[0]^v[1])|(v[0]^v[2])|(v[0]^v[3])|(v[0]^v[4])|(v[0]^v[5])|(v[0]^v[6])|(v[0]^v[7]) != 0 {
		for _, sum := range v[:s.y1-s.y0] {
			value := s.fold.coverage(sum)
			all, some = all&value, some|value
		}
	}
	x0, x1 := int32(from*Tile), min(int32(to*Tile), s.width)
	if all == 255 && x0 < x1 {
		s.out.addSpan(s.block, x0, s.y0, x1, s.y1, frame.SolidSource)
	} else if some != 0 {
		s.strip(from, to)
	}
}

// strip resolves tiles into the open block, starting another when that is full.
func (s *sweep) strip(from, to int) {
	for from < to {
		if s.block.Width == frame.PageSize {
			s.block = s.out.newBlock(frame.PageSize, Tile)
		}
		b := s.block
		n := min(to-from, int(frame.PageSize-b.Width)>>tileBits)
		resolve(s.out.Pix[b.Offset+b.Width:], frame.PageSize, s.columns[(s.first+from)*Tile:][:n*Tile], &s.sums, s.fold)
		if x0, x1 := int32(from*Tile), min(int32((from+n)*Tile), s.width); x0 < x1 {
			s.out.addSpan(b, x0, s.y0, x1, s.y1, frame.Source(b.Width))
			b.Width, b.Height = b.Width+int32(n*Tile), Tile
		}
		from += n
	}
}
