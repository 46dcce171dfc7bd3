package main

//go:generate go run . -out ../../coverage/raster/resolve_amd64.s resolve
//go:generate go run . -out ../../coverage/raster/resolve_arm64.s resolve

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// fullBits is that of internal/coverage/raster.
const fullBits = 17

func init() { families["resolve"] = resolve }

// resolve sums the eight columns of a tile, and transposes their bytes into rows.
func resolve() {
	TEXT("resolveAsm", NOSPLIT, "func(dst *byte, stride int, columns *byte, n int, sums, f *byte)")
	upper, stride, columns, sums, f := argument("dst"), argument("stride"), argument("columns"), argument("sums"), argument("f")
	lower, three := address(at(upper).Idx(stride, 4)), address(at(stride).Idx(stride, 2))
	mask, mirror := broadcast(field(f, "fold_mask")), broadcast(field(f, "fold_mirror"))
	sum, zero, full, half := variable(at(sums)), load(dword(0)), load(dword(1<<fullBits)), load(dword(1<<(fullBits-1)))
	transpose := load(byLane(func(i uint32) uint32 { return 0x0c080400 + i%4*0x01010101 }))
	coverage := func(x int) Op {
		column := at(columns).Offset(x * 32)
		VPADDD(column, sum, sum)
		VMOVDQU(zero, column)
		v := and(emit("VPABSD", sum), mask)
		v = minD(minD(v, subD(mirror, v)), full)
		return rightD(addD(subD(leftD(v, 8), v), half), fullBits)
	}
	two := func(x int) Op { return emit("VPACKUSDW", coverage(x), coverage(x+1)) }
	four := func(x int) Op { return shuffle(emit("VPACKUSWB", two(x), two(x+2)), transpose) }
	store := func(rows reg.VecVirtual, first, second func(reg.GPVirtual) Mem) {
		high := XMM()
		VEXTRACTI128(U8(1), rows, high)
		VMOVQ(rows.AsX(), first(upper))
		VMOVHPS(rows.AsX(), second(upper))
		VMOVQ(high, first(lower))
		VMOVHPS(high, second(lower))
	}
	below := func(by reg.GPVirtual, scale uint8) func(reg.GPVirtual) Mem {
		return func(r reg.GPVirtual) Mem { return at(r).Idx(by, scale) }
	}
	countDown(argument("n"), 8, func() {
		left, right := four(0), four(4)
		store(emit("VPUNPCKLDQ", left, right), func(r reg.GPVirtual) Mem { return at(r) }, below(stride, 1))
		store(emit("VPUNPCKHDQ", left, right), below(stride, 2), below(three, 1))
		ADDQ(U32(8*32), columns)
		ADDQ(U8(8), upper)
		ADDQ(U8(8), lower)
	})
	VMOVDQU(sum, at(sums))
	finish()
}
