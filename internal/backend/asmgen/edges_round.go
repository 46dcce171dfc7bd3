package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// round converts two points at a time; the last two may overlap those before. What
// does not fit becomes the least integer.
func round() {
	TEXT("roundAVX2", NOSPLIT, "func(dst, points *byte, n int, bounds *byte)")
	dst, points, last, bounds := argument("dst"), argument("points"), argument("n"), argument("bounds")
	scale := load(byLane(func(i uint32) uint32 { return uint32(math.Float64bits(onePixel) >> (i % 2 * 32)) }))
	low, high, v, i := XMM(), XMM(), XMM(), quad(U32(0))
	VMOVDDUP(at(bounds), low)
	VMOVDDUP(at(bounds).Offset(8), high)
	two := func(i reg.GPVirtual) {
		VCVTPD2DQY(emit("VMULPD", scale, at(points).Idx(i, 8)), v)
		VMOVDQU(v, at(dst).Idx(i, 4))
		VPMINSD(v, low, low)
		VPMAXSD(v, high, high)
	}
	LEAQ(at(last).Idx(last, 1).Offset(-4), last)
	next := here("two")
	two(i)
	ADDQ(U8(4), i)
	CMPQ(i, last)
	JL(next)
	two(last)
	VPSHUFD(U8(0x4e), low, v)
	VPMINSD(v, low, low)
	VMOVQ(low, at(bounds))
	VPSHUFD(U8(0x4e), high, v)
	VPMAXSD(v, high, high)
	VMOVQ(high, at(bounds).Offset(8))
	finish()
}
