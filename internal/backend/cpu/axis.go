package cpu

import (
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/internal/frame/reduce"
)

// An axis is the extent of an image in one direction.
type axis struct {
	lo, hi    int32
	step      int32 // bytes from a pixel to the next
	fadeWidth int32 // 256 if the image fades out over one pixel, 0 if it is clamped
	// The tile, which is padded if period is 0.
	start, size, period int32
}

// getAxes returns the x and y axes of the image of p, whose rows are stride bytes apart.
func getAxes(p *frame.Paint, stride int) (x, y axis) {
	area, tile, fadeWidth := p.Image.Area, p.Tile, int32(256)
	if p.Image.Clamp {
		fadeWidth = 0
	}
	if tile.Empty() {
		tile = area.Outset(1, 1)
	}
	return axis{area.X0, area.X1, 4, fadeWidth, tile.X0, tile.Dx(), reduce.Period(p.Tile.Dx(), p.Spread)},
		axis{area.Y0, area.Y1, int32(stride), fadeWidth, tile.Y0, tile.Dy(), reduce.Period(p.Tile.Dy(), p.Spread)}
}

// read returns the pixel of the image that stands for pixel i, and a mask that is
// zero if it is transparent.
func (a *axis) read(i int32) (pixel int32, visibleMask uint32) {
	i -= a.start
	if a.period == 0 {
		i = min(max(i, 0), a.size-1)
	} else {
		i %= a.period
		if i < 0 {
			i += a.period
		}
		i = min(i, 2*a.size-1-i)
	}
	i += a.start
	pixel = min(max(i, a.lo), a.hi-1)
	if pixel != i && a.fadeWidth != 0 {
		return pixel, 0
	}
	return pixel, 1<<32 - 1
}

func (a *axis) nearest(p float32) (pixel int32, visibleMask uint32) {
	return a.read(floor(clamp(p, -reduce.Reach, reduce.Reach)))
}

// toFixedPoint returns how far p is from the centre of pixel 0, in 256ths.
func toFixedPoint(p float32) int32 {
	at := floor(times(p, 256) - 127.5)
	if !(p > -reduce.Reach) {
		at = -reduce.Reach<<8 - 128
	}
	if p >= reduce.Reach {
		at = reduce.Reach<<8 - 128
	}
	return at
}

// findTaps returns the two pixels that are mixed at p. Their weights, out of
// 256, are in the low and high halves of weights.
func (a *axis) findTaps(p float32) (first, second int32, weights uint32) {
	at := toFixedPoint(p)
	first, firstMask := a.read(at >> 8)
	second, secondMask := a.read(at>>8 + 1)
	fraction := uint32(at & 255)
	return first, second, (256-fraction)&firstMask | fraction&secondMask<<16
}

// locatePairsGo is findTaps for an axis of two pixels or more and no tile, where the
// second can always follow the first. It adds to the offset of each first.
func locatePairsGo(a *axis, ps []float32, offsets []int32, weights []uint32) {
	lo, last, step, fadeWidth := int(a.lo), int(a.hi-2), a.step, int(a.fadeWidth)
	offsets, weights = offsets[:len(ps)], weights[:len(ps)]
	tent := func(d int) uint32 { return uint32(max(256-max(d, -d), 0)) }
	for i, p := range ps {
		at := int(toFixedPoint(p))
		first, fraction := at>>8, at&255
		packedWeights := uint32(256 + fraction*0xffff)
		if first < lo || first > last {
			first = max(min(first, last), lo)
			fraction = min(max(at-first<<8, -fadeWidth), 256+fadeWidth)
			packedWeights = tent(fraction) | tent(fraction-256)<<16
		}
		offsets[i] += int32(first) * step
		weights[i] = packedWeights
	}
}

// locateTapsGo sets the offsets and weights of the two taps of each of ps.
func locateTapsGo(a *axis, ps []float32, firsts, seconds []int32, weights []uint32) {
	for i, p := range ps {
		first, second, packedWeights := a.findTaps(p)
		firsts[i], seconds[i], weights[i] = first*a.step, second*a.step, packedWeights
	}
}

// locateNearestGo adds to the offset of the pixel that holds each of ps, and
// clears visibleMask where it is transparent.
func locateNearestGo(a *axis, ps []float32, offsets []int32, visibleMask []uint32) {
	offsets, visibleMask = offsets[:len(ps)], visibleMask[:len(ps)]
	// Pixels in both the image and the tile stand for themselves.
	lo, hi := float32(max(a.lo, a.start)), float32(min(a.hi, a.start+a.size))
	for i, p := range ps {
		pixel := floor(p)
		if !(p >= lo && p < hi) {
			var mask uint32
			pixel, mask = a.nearest(p)
			visibleMask[i] &= mask
		}
		offsets[i] += pixel * a.step
	}
}
