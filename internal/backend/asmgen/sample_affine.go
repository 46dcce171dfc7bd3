package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// sampleAffine is affine, locatePairs, lerpHorizontal and lerpVertical in one loop, for a row of a clamped
// image. Clamping the point does the work of locatePairs' limits.
func sampleAffine() {
	TEXT("sampleAffineAsm", NOSPLIT, "func(a *byte, out []uint32, src []byte, prefetchDistance int)")
	args, upper, prefetch := argument("a"), base("src"), prefetcher()
	get := func(name string, axis int) Op {
		return broadcast(field(args, "sampleAffineArgs_"+name).Offset(axis * 4))
	}
	lower := long(field(args, "sampleAffineArgs_stride"))
	ADDQ(upper, lower)
	// There are too few registers for the constants.
	local := func(v Op) Mem {
		m := AllocLocal(32)
		VMOVDQU(v, m)
		return m
	}
	var slope, start, least, most, last [2]Mem
	for i := range 2 {
		slope[i], start[i], last[i] = local(get("slope", i)), local(get("base", i)), local(get("last", i))
		least[i] = local(emit("VCVTDQ2PS", leftD(get("first", i), 8)))
		most[i] = local(emit("VCVTDQ2PS", leftD(addD(get("last", i), dword(1)), 8)))
	}
	stride, low := local(get("stride", 0)), load(word(0xff))
	x := variable(addD(get("x", 0), byLane(func(i uint32) uint32 { return i })))

	// A first loop finds the pixels, so that the second never waits for an address.
	offsets, rests := address(field(args, "sampleAffineArgs_offsets")), address(field(args, "sampleAffineArgs_xWeights"))
	beside := func(slice reg.GPVirtual, out Mem) Mem { return at(slice).Idx(out.Index, 4) }
	eachVector(func(v []Mem) {
		u := add(emit("VCVTDQ2PS", x), number(0.5))
		VPADDD(dword(8), x, x)
		var first, rest [2]Op
		for i := range 2 {
			fixed := sub(times(add(times(u, slope[i]), start[i]), number(256)), number(127.5))
			whole := emit("VCVTTPS2DQ", clamp(fixed, least[i], most[i]))
			first[i] = minD(rightD(whole, 8), last[i])
			rest[i] = subD(whole, leftD(first[i], 8))
		}
		VMOVDQU(addD(emit("VPMULLD", first[1], stride), leftD(first[0], 2)), beside(offsets, v[0]))
		VMOVDQU(or(rest[0], leftD(rest[1], 16)), beside(rests, v[0]))
	}, "out")

	m := mixer{low: low}
	eachVector(func(v []Mem) {
		prefetch(beside(offsets, v[0]))
		rest := load(beside(rests, v[0]))
		right, down := half(rest, 0), leftW(half(rest, 1), 7)
		left := subW(word(256), right)
		var pairs [2][2]Op
		for p := range 2 {
			for i, lane := range []int{0, 1, 4, 5} {
				offset := offsetIn(beside(offsets, v[0]), p*2+lane)
				for y, row := range []reg.GPVirtual{upper, lower} {
					pairs[y][p] = insertPair(pairs[y][p], i, at(row).Idx(offset, 1))
				}
			}
		}
		row := func(pairs [2]Op, weight Op) halves {
			l, r := m.splitPairs(pairs)
			return mixAcross(l, r, left, right).scale(emit("VPMINUW", weight, word(0x7fff)))
		}
		VMOVDQU(row(pairs[0], subW(word(0x8000), down)).plus(row(pairs[1], down)).scale(word(256)).join(), v[0])
	}, "out")
	finish()
}
