package main

//go:generate go run . -out ../cpu/memory_amd64.s memory
//go:generate go run . -out ../cpu/memory_arm64.s memory

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func init() {
	families["memory"] = func() {
		fill()
		if !neon { // where copy is as good
			move()
		}
	}
}

// fillRow stores color in a row of at least 8 pixels. Its first and last vectors
// overlap the aligned ones between them.
func fillRow(dst, w reg.GPVirtual, color Op) {
	p, last := quad(dst), address(at(dst).Idx(w, 4).Offset(-32))
	VMOVDQU(color, at(dst))
	ANDQ(I8(^28), p)
	ADDQ(U8(64), p)
	CMPQ(p, last)
	unless(JA, func() {
		top := here("fill")
		if !neon { // whose cores need not read lines that are wholly written
			PREFETCHT0(at(p).Offset(1024))
		}
		VMOVDQU(color, at(p).Offset(-32))
		VMOVDQU(color, at(p))
		ADDQ(U8(64), p)
		CMPQ(p, last)
		JBE(top)
	})
	SUBQ(U8(32), p)
	CMPQ(p, last)
	CMOVQHI(last, p)
	VMOVDQU(color, at(p))
	VMOVDQU(color, at(last))
}

func fill() {
	TEXT("fillAsm", NOSPLIT, "func(dst *byte, w, h int, color uint32)")
	plane, w, h, value := argument("dst"), argument("w"), argument("h"), GP64()
	Load(Param("color"), value.As32())
	dst, color := quad(at(plane).Offset(planePix)), spread(value)
	countDown(h, 1, func() {
		CMPQ(w, U8(8))
		either(JGE, func() { fillRow(dst, w, color) }, func() {
			x := quad(w)
			countDown(x, 1, func() { MOVL(value.As32(), at(dst).Idx(x, 4).Offset(-4)) })
		})
		ADDQ(at(plane).Offset(planeStride), dst)
	})
	finish()
}

// move copies at least 128 bytes in aligned lines, away from any overlap, and
// then the first and last line, which it read beforehand.
func move() {
	TEXT("moveAsm", NOSPLIT, "func(dst, src []byte, prefetchDistance int)")
	dst, src, last := base("dst"), base("src"), length("dst")
	SUBQ(U8(64), last)
	next := address(at(src).Idx(argument("prefetchDistance"), 1))
	read := func(from Mem) [2]Op { return [2]Op{load(from), load(from.Offset(32))} }
	write := func(line [2]Op, to Mem) {
		VMOVDQU(line[0], to)
		VMOVDQU(line[1], to.Offset(32))
	}
	head, tail := read(at(src)), read(at(src).Idx(last, 1))
	i := quad(dst)
	step := func(by int8) {
		PREFETCHT1(at(next).Idx(i, 1))
		write(read(at(src).Idx(i, 1)), at(dst).Idx(i, 1))
		ADDQ(I8(by), i)
	}
	distance := quad(dst)
	SUBQ(src, distance)
	CMPQ(distance, length("dst"))
	either(JB, func() {
		ADDQ(last, i)
		ANDQ(I8(-64), i)
		SUBQ(dst, i)
		top := here("backward")
		step(-64)
		JG(top)
	}, func() {
		NEGQ(i)
		ANDQ(U8(63), i)
		top := here("forward")
		step(64)
		CMPQ(i, last)
		JL(top)
	})
	write(head, at(dst))
	write(tail, at(dst).Idx(last, 1))
	finish()
}
