package cpu

// sampleAffineArgs describes a row of samples from a clamped image. Pairs are by axis.
type sampleAffineArgs struct {
	x, stride   int32
	slope, base [2]float32
	first, last [2]int32 // bounds of the first pixel of a pair

	// A kernel may use these as it likes. They are not a whole page apart.
	offsets            [tilePixels + 4*lanes]int32
	xWeights, yWeights [tilePixels + 4*lanes]uint32
}

// sampleAffineGo gives what affine, locatePairs, lerpHorizontal and lerpVertical would.
func sampleAffineGo(a *sampleAffineArgs, out []uint32, src []byte, _ int) {
	clear(a.offsets[:len(out)])
	a.locate(0, 4, a.xWeights[:len(out)])
	a.locate(1, a.stride, a.yWeights[:len(out)])
	var upper, lower [16 * lanes]uint64
	for i := 0; i < len(out); i += len(upper) {
		n := min(len(upper), len(out)-i)
		lerpHorizontalGo(upper[:n], src, a.offsets[i:], a.xWeights[i:], 0)
		lerpHorizontalGo(lower[:n], src[a.stride:], a.offsets[i:], a.xWeights[i:], 0)
		lerpVerticalGo(out[i:i+n], upper[:], lower[:], a.yWeights[i:i+n])
	}
}

func (a *sampleAffineArgs) locate(axis int, step int32, weights []uint32) {
	slope, base, last, x, offsets := a.slope[axis], a.base[axis], a.last[axis], a.x, a.offsets[:len(weights)]
	minimum, maximum := a.first[axis]<<8, (last+1)<<8
	for i := range weights {
		// Only a point that is not negative matters, and that is rounded down.
		p := times(times(slope, float32(x+int32(i))+0.5)+base, 256) - 127.5
		at := max(int32(p), minimum)
		if !(p > 0) {
			at = minimum
		}
		if p >= float32(maximum) {
			at = maximum
		}
		first := min(at>>8, last)
		offsets[i] += first * step
		weights[i] = 256 + uint32(at-first<<8)*0xffff
	}
}
