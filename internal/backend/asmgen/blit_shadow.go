package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// shadow draws a wide mask in translucent black, in columns of two vectors, and
// leaves at most one vector. Only the alpha is scaled, for both vectors at once.
// Rows too faint to change a pixel are skipped: a shadow's corners have many.
func (b *blitter) shadow(texels reg.GPVirtual) {
	// Word i of each half holds a pixel of the first vector, and word i+4 of the second.
	var orders []uint32
	for n := range uint32(17) {
		for lane := range uint32(8) {
			var order uint32
			for i := range uint32(2) {
				texel := lane%2*2 + i + lane/4*4 + lane/2%2*8
				if texel >= n {
					texel = 0x80
				}
				order |= texel * 0x0101 << (16 * i)
			}
			orders = append(orders, order)
		}
	}
	alpha := shuffle(b.color(), word(0x8003))
	// Under half opacity, a coverage of 1 rounds to nothing.
	visible := quad(I64(^0x0101010101010101))
	all := quad(I64(-1))
	CMPB(at(b.in).Offset(instanceColor+3), U8(127))
	CMOVQHI(all, visible)
	var rests, alphas [2]Op
	for v := range uint32(2) {
		rests[v] = load(byLane(func(i uint32) uint32 { return 0x01000100 + (v*4+i%4)*0x02020202 }))
		alphas[v] = load(byLane(func(i uint32) uint32 { return 0x808080 + (v*4+i%4)*2<<24 }))
	}

	top := here("shadow")
	b.prefetch(16)
	n := quad(U32(16))
	CMPQ(b.w, n)
	CMOVQLT(b.w, n)
	SHLQ(U8(5), n)
	order := load(at(address(table(orders...))).Idx(n, 1))
	src, dst := quad(texels), quad(b.dst)
	countDown(quad(b.h), 1, func() {
		// Rows are too far apart for the processor to fetch ahead.
		PREFETCHT0(at(src).Offset(64))
		PREFETCHT0(at(dst).Offset(128))
		some := quad(at(src))
		ORQ(at(src).Offset(8), some)
		TESTQ(visible, some)
		unless(JE, func() {
			a := mulRound(factor(shuffle(emit("VBROADCASTI128", at(src)), order)), alpha)
			rest := xor(factor(mulW(a, word(0x0101))), b.full)
			for v := range 2 {
				to := at(dst).Offset(v * 32)
				VMOVDQU(b.over(shuffle(a, alphas[v]), shuffle(rest, rests[v]), to), to)
			}
		})
		ADDQ(U32(pageSize), src)
		ADDQ(b.stride, dst)
	})
	ADDQ(U8(64), b.dst)
	ADDQ(U8(16), texels)
	SUBQ(U8(16), b.w)
	JLE(b.next)
	CMPQ(b.w, U8(8))
	JG(top)
}
