package cpu

import "github.com/lamina-gfx/lamina/internal/frame"

// A sampler samples images. For Smooth it mixes pairs of pixels across two rows,
// and then the rows. When the image is axis-aligned, all rows of the result use the
// same pairs, and an enlarged image also uses the same mixed rows many times.
type sampler struct {
	// Offsets of pixels, in bytes. Where the two of a pair are always side by side,
	// left holds the whole offset of the first, and the others are not used.
	left, right, top, bottom [tilePixels]int32
	xWeights, yWeights       [tilePixels]uint32
	upper, lower             [tilePixels]uint64
	x, y                     axis
	sampleAffineArgs         sampleAffineArgs
	// A kernel may prefetch this many bytes past the pixels that it reads.
	prefetchDistance int

	// For an axis-aligned image: the columns that are located, and the rows of the
	// image that upper and lower hold, or -1.
	x0, x1     int32
	cachedRows [2]int32
}

func isAxisAligned(p *frame.Paint) bool { return p.M[1] == 0 && p.M[2] == 0 }

// rowPoint returns the y of a paint's points in row y, but for the part due to x.
func rowPoint(p *frame.Paint, y int32) float32 { return times(p.M[3], float32(y-p.Y)+0.5) + p.M[5] }

// hasColumns reports whether the columns of the tile t are those that are located.
func (s *sampler) hasColumns(t frame.Rect) bool { return s.x0 == t.X0 && s.x1 == t.X1 }

// setColumns records that the columns of t are located, and that no row is cached.
func (s *sampler) setColumns(t frame.Rect) { s.x0, s.x1, s.cachedRows = t.X0, t.X1, [2]int32{-1, -1} }

// hasAdjacentTaps reports whether the pixels that p mixes are always next to each other.
func hasAdjacentTaps(p *frame.Paint) bool {
	return p.Tile.Empty() && p.Image.Area.Dx() > 1 && p.Image.Area.Dy() > 1
}

// sampleBilinearAffine fills out with the samples of p, under any transform, in the tile t.
func (sh *shader) sampleBilinearAffine(p *frame.Paint, t frame.Rect, out []uint32) {
	s, src, n := sh.sampler, sh.image, len(out)
	if hasAdjacentTaps(p) && p.Image.Clamp {
		a, area, pitch := &s.sampleAffineArgs, p.Image.Area, wholeVectors(int(t.Dx()))
		a.x, a.stride, a.slope = t.X0-p.X, int32(src.stride), [2]float32(p.M[:])
		a.first, a.last = [2]int32{area.X0, area.Y0}, [2]int32{area.X1 - 2, area.Y1 - 2}
		for y := t.Y0; y < t.Y1; y, out = y+1, out[pitch:] {
			a.base = [2]float32{times(p.M[2], float32(y-p.Y)+0.5) + p.M[4], rowPoint(p, y)}
			sh.sampleAffine(a, out[:pitch], src.pix, s.prefetchDistance)
		}
		return
	}
	sh.mapPoints(p, t, 0, sh.xs[:n])
	sh.mapPoints(p, t, 1, sh.ys[:n])
	if hasAdjacentTaps(p) {
		clear(s.left[:n])
		sh.locatePairs(&s.x, sh.xs[:n], s.left[:], s.xWeights[:])
		sh.locatePairs(&s.y, sh.ys[:n], s.left[:], s.yWeights[:])
		sh.lerpHorizontal(s.upper[:n], src.pix, s.left[:], s.xWeights[:], s.prefetchDistance)
		sh.lerpHorizontal(s.lower[:n], src.pix[src.stride:], s.left[:], s.xWeights[:], s.prefetchDistance)
	} else {
		sh.locateTaps(&s.x, sh.xs[:n], s.left[:], s.right[:], s.xWeights[:])
		sh.locateTaps(&s.y, sh.ys[:n], s.top[:], s.bottom[:], s.yWeights[:])
		sh.lerpHorizontalGather(s.upper[:n], src.pix, s.top[:], s.left[:], s.right[:], s.xWeights[:])
		sh.lerpHorizontalGather(s.lower[:n], src.pix, s.bottom[:], s.left[:], s.right[:], s.xWeights[:])
	}
	sh.lerpVertical(out, s.upper[:], s.lower[:], s.yWeights[:n])
}

// sampleBilinearAxisAligned is sampleBilinearAffine for a p that only scales and translates.
func (sh *shader) sampleBilinearAxisAligned(p *frame.Paint, t frame.Rect, out []uint32) {
	s, src, pitch, isAdjacent := sh.sampler, sh.image, wholeVectors(int(t.Dx())), hasAdjacentTaps(p)
	if !s.hasColumns(t) {
		s.setColumns(t)
		sh.mapPoints(p, t, 0, sh.xs[:pitch])
		if isAdjacent {
			clear(s.left[:pitch])
			sh.locatePairs(&s.x, sh.xs[:pitch], s.left[:], s.xWeights[:])
		} else {
			clear(s.top[:pitch])
			sh.locateTaps(&s.x, sh.xs[:pitch], s.left[:], s.right[:], s.xWeights[:])
		}
	}
	// getMixedRow returns row of the image, mixed horizontally, without evicting the row other.
	getMixedRow := func(row, other int32) []uint64 {
		slot, buffer := 0, s.upper[:pitch]
		if s.cachedRows[1] == row || s.cachedRows[0] != row && s.cachedRows[0] == other {
			slot, buffer = 1, s.lower[:pitch]
		}
		if s.cachedRows[slot] != row {
			s.cachedRows[slot] = row
			if isAdjacent {
				sh.lerpHorizontal(buffer, src.at(0, row).pix, s.left[:], s.xWeights[:], s.prefetchDistance)
			} else {
				sh.lerpHorizontalGather(buffer, src.at(0, row).pix, s.top[:], s.left[:], s.right[:], s.xWeights[:])
			}
		}
		return buffer
	}
	for y := t.Y0; y < t.Y1; y, out = y+1, out[pitch:] {
		first, second, v := s.y.findTaps(rowPoint(p, y))
		*(*[lanes]uint32)(s.yWeights[:]) = [lanes]uint32{v, v, v, v, v, v, v, v}
		sh.lerpVertical(out[:pitch], getMixedRow(first, second), getMixedRow(second, first), s.yWeights[:lanes])
	}
}

// sampleNearest fills out with the samples of p in the tile t. It keeps the mask of visible
// pixels in xWeights, and the cached row in yWeights.
func (sh *shader) sampleNearest(p *frame.Paint, t frame.Rect, out []uint32) {
	s, src, pitch := sh.sampler, sh.image, wholeVectors(int(t.Dx()))
	locateX := func(n int) {
		clear(s.left[:n])
		repeat(s.xWeights[:n], 1<<32-1)
		sh.mapPoints(p, t, 0, sh.xs[:n])
		sh.locateNearest(&s.x, sh.xs[:n], s.left[:], s.xWeights[:])
	}
	if n := len(out); !isAxisAligned(p) {
		locateX(n)
		sh.mapPoints(p, t, 1, sh.ys[:n])
		sh.locateNearest(&s.y, sh.ys[:n], s.left[:], s.xWeights[:])
		sh.gather(out, src.pix, s.left[:], s.xWeights[:], s.prefetchDistance)
		return
	}
	if !s.hasColumns(t) {
		s.setColumns(t)
		locateX(pitch)
	}
	for y := t.Y0; y < t.Y1; y, out = y+1, out[pitch:] {
		row, visibleMask := s.y.nearest(rowPoint(p, y))
		if visibleMask == 0 {
			clear(out[:pitch])
			continue
		}
		if s.cachedRows[0] != row {
			s.cachedRows[0] = row
			sh.gather(s.yWeights[:pitch], src.at(0, row).pix, s.left[:], s.xWeights[:], s.prefetchDistance)
		}
		copy(out, s.yWeights[:pitch])
	}
}
