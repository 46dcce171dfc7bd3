package cpu

import (
	"math"

	"github.com/lamina-gfx/lamina/internal/frame"
)

// cornerCacheBits gives a thread 64 entries of 1 KiB: the four corners of one radius at
// the 4×4 subpixel positions that a box can have.
const cornerCacheBits = 6

// A cornerCache is a direct-mapped cache of the coverage of clips' corners. An interface has
// many corners of few radii, and computing one takes twice as long as compositing through it.
type cornerCache struct {
	keys      [1 << cornerCacheBits]cornerKey
	validRows [1 << cornerCacheBits]uint64 // a bit for each row that has been computed
	coverage  [1 << cornerCacheBits][tilePixels + lanes]byte
}

// A cornerKey determines the coverage in the rectangle of pixels that holds a corner.
type cornerKey struct {
	width, height int32
	corner        int32   // index in Clip.Radii
	x, y          float32 // of the clip's two nearest sides, from the rectangle's top left
	radii         [2]float32
}

// findCorner returns the rectangle and the key of the corner of clip that holds tile. It
// reports false if none does, if other corners or sides reach it, or if it is too large.
func findCorner(clip *frame.Clip, tile frame.Rect) (area frame.Rect, key cornerKey, ok bool) {
	wide, tall := clip.Inside()
	area = frame.Rect{X0: floor(clip.Left), Y0: floor(clip.Top), X1: tall.X0, Y1: wide.Y0}
	key.x, key.y = clip.Left, clip.Top
	if tile.X0 >= tall.X1 {
		area.X0, area.X1, key.x, key.corner = tall.X1, -floor(-clip.Right), clip.Right, 1
	}
	if tile.Y0 >= wide.Y1 {
		area.Y0, area.Y1, key.y, key.corner = wide.Y1, -floor(-clip.Bottom), clip.Bottom, 3-key.corner
	}
	key.x, key.y = key.x-float32(area.X0), key.y-float32(area.Y0)
	key.width, key.height, key.radii = area.Dx(), area.Dy(), clip.Radii[key.corner]
	isSeparate := tall.X0 <= tall.X1 && wide.Y0 <= wide.Y1
	fits := key.height <= 64 && wholeVectors(int(key.width))*int(key.height) <= tilePixels
	return area, key, isSeparate && fits && tile.In(area)
}

// getIndex returns the entry for k. The corners and quarter-pixel positions of one radius do not collide.
func (k *cornerKey) getIndex() uint32 {
	position := uint32(k.corner)<<4 | uint32(k.x*4)&3<<2 | uint32(k.y*4)&3
	return position ^ math.Float32bits(k.radii[0]+k.radii[1])*0x9e3779b1>>(32-cornerCacheBits)
}

// getCoverage returns the coverage of clip in tile, and reports false if tile is not within
// a corner that can be cached. compute must write the coverage in rows to out, with a
// pitch of whole vectors. Only the rows of tile are computed, so a miss costs little extra.
func (c *cornerCache) getCoverage(clip *frame.Clip, tile frame.Rect, compute func(rows frame.Rect, out []byte)) (plane, bool) {
	area, key, ok := findCorner(clip, tile)
	if !ok {
		return plane{}, false
	}
	index := key.getIndex()
	if c.keys[index] != key {
		c.keys[index], c.validRows[index] = key, 0
	}
	pitch, firstRow := wholeVectors(int(key.width)), tile.Y0-area.Y0
	pixels := c.coverage[index][int(firstRow)*pitch:]
	if rowMask := (uint64(1)<<tile.Dy() - 1) << firstRow; rowMask&^c.validRows[index] != 0 {
		compute(frame.Rect{X0: area.X0, Y0: tile.Y0, X1: area.X1, Y1: tile.Y1}, pixels)
		c.validRows[index] |= rowMask
	}
	return plane{pixels[tile.X0-area.X0:], pitch}, true
}
