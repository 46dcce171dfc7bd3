package cpu

import "encoding/binary"

func pixelAt(src []byte, offset int32) uint32 {
	i := int(uint32(offset))
	return binary.LittleEndian.Uint32(src[i : i+4 : i+4])
}

// four returns the elements of s from i on.
func four[T any](s []T, i int) *[4]T { return (*[4]T)(s[i : i+4 : i+4]) }

// gatherGo reads the pixel at each offset, masked by visibleMask.
func gatherGo(out []uint32, src []byte, offsets []int32, visibleMask []uint32, _ int) {
	for i := 0; i < len(out); i += 4 {
		o, at, k := four(out, i), four(offsets, i), four(visibleMask, i)
		o[0], o[1], o[2], o[3] = pixelAt(src, at[0])&k[0], pixelAt(src, at[1])&k[1], pixelAt(src, at[2])&k[2], pixelAt(src, at[3])&k[3]
	}
}

func mixPair(left, right, weights uint32) uint64 {
	return (widen(left)*uint64(weights&0xffff) + widen(right)*uint64(weights>>16)) >> 1 & 0x7fff7fff7fff7fff
}

// lerpHorizontalGo mixes the pair of pixels at each offset, keeping 7 bits of fraction.
// The order of the channels in out is private to a set of kernels.
func lerpHorizontalGo(out []uint64, src []byte, offsets []int32, weights []uint32, _ int) {
	mix := func(offset int32, weights uint32) uint64 {
		i := int(uint32(offset))
		pair := binary.LittleEndian.Uint64(src[i : i+8 : i+8])
		return mixPair(uint32(pair), uint32(pair>>32), weights)
	}
	for i := 0; i < len(out); i += 4 {
		o, at, w := four(out, i), four(offsets, i), four(weights, i)
		o[0] = mix(at[0], w[0])
		o[1] = mix(at[1], w[1])
		o[2] = mix(at[2], w[2])
		o[3] = mix(at[3], w[3])
	}
}

// lerpHorizontalGatherGo is lerpHorizontalGo for pixels anywhere in a row.
func lerpHorizontalGatherGo(out []uint64, src []byte, rows, lefts, rights []int32, weights []uint32) {
	rows, lefts, rights, weights = rows[:len(out)], lefts[:len(out)], rights[:len(out)], weights[:len(out)]
	for i := range out {
		out[i] = mixPair(pixelAt(src, rows[i]+lefts[i]), pixelAt(src, rows[i]+rights[i]), weights[i])
	}
}

// lerpVerticalGo mixes two results of lerpHorizontal. If weights is one vector, it serves all.
func lerpVerticalGo(out []uint32, upper, lower []uint64, weights []uint32) {
	const low, half = 0x00007fff00007fff, 0x0000400000004000
	term := func(v, f uint64) uint64 { return (v&low*f+half)>>15&low | (v>>16&low*f+half)<<1&(low<<16) }
	mix := func(upper, lower uint64, w uint32) uint32 {
		f := uint64(w<<7 - w>>8&0x10001) // 256 gives 0x7fff
		return narrow((term(upper, f&0xffff) + term(lower, f>>16) + 0x0040004000400040) >> 7)
	}
	wrap := -1
	if len(weights) == lanes {
		wrap = lanes - 1
	}
	for i := 0; i < len(out); i += 4 {
		o, u, l, w := four(out, i), four(upper, i), four(lower, i), four(weights, i&wrap)
		o[0] = mix(u[0], l[0], w[0])
		o[1] = mix(u[1], l[1], w[1])
		o[2] = mix(u[2], l[2], w[2])
		o[3] = mix(u[3], l[3], w[3])
	}
}
