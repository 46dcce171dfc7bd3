// Package reduce rewrites an image paint in its cheapest form. Both executors
// draw that form, and so take the same short cuts.
package reduce

import (
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
)

// Reach bounds the coordinates of a point in a tiled image. Beyond it, float32
// no longer tells the halves of a pixel apart.
const Reach = 1 << 22

// Lean is the part of a device pixel by which Nearest looks to the right and
// down. At a scale such as 1.5, whole rows of points lie on the edge between two
// pixels, and rounding must not be what chooses one.
const Lean = 0.002

// Paint rewrites p, which reads an image. Afterwards a Copy may have a Tile too,
// which is then its image's area, under Repeat.
func Paint(p *frame.Paint) {
	if p.Kind == frame.Copy || p.Tile.Empty() {
		p.Tile = frame.Rect{}
	} else if p.Tile.In(p.Image.Area) {
		if p.Image.Area, p.Image.Clamp = p.Tile, true; p.Spread == paint.Pad {
			p.Tile = frame.Rect{}
		}
	}
	m := &p.M
	if p.Kind != frame.Copy && [4]float32(m[:4]) == [4]float32{1, 0, 0, 1} && whole(m[4]) && whole(m[5]) {
		if p.Kind = frame.Nearest; p.Tile.Empty() || p.Tile == p.Image.Area && p.Spread == paint.Repeat {
			p.Kind, p.X, p.Y = frame.Copy, p.X-int32(m[4]), p.Y-int32(m[5])
		}
	}
	if p.Kind == frame.Nearest {
		for i := range 2 {
			m[4+i] += float32(min(max(m[i], -m[i], m[2+i], -m[2+i]), 1) * Lean)
		}
	}
}

func whole(v float32) bool { return -Reach < v && v < Reach && v == float32(int32(v)) }

// Period returns after how many pixels a tile of this size comes again, or 0 if
// it does not.
func Period(size int32, s paint.Spread) int32 {
	switch s {
	case paint.Repeat:
		return size
	case paint.Reflect:
		return 2 * size
	}
	return 0
}
