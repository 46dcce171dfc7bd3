package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (b *blitter) sprite() {
	b.needRoom()
	src := b.texels("sprites", b.u, b.v)

	// Rows are too far apart for the processor to fetch ahead, so the next
	// instance's texels and the pixels to the right are asked for meanwhile.
	ahead, following := quad(src), address(at(b.in).Offset(instanceBytes))
	CMPQ(following, b.end)
	unless(JAE, func() {
		CMPL(at(following).Offset(instanceSource), I32(kindSprite))
		unless(JB, func() {
			next := *b
			next.in = following
			MOVQ(next.texels("sprites", nil, b.v), ahead)
		})
	})
	white := load(dword(1<<32 - 1))
	draw := func(fade func(Op) Op) {
		lanes := tailLanes(b.w)
		put := func(s Op, x reg.GPVirtual) {
			dst := at(b.dst).Idx(x, 4)
			s, d := fade(s), load(dst)
			// Over white, the commonest ground, there is nothing to multiply.
			VPTEST(white, d)
			either(JCC,
				func() { VMOVDQU(b.over(s, b.rest(s), d), dst) },
				func() { VMOVDQU(addB(s, xor(shuffle(s, b.alphas), d)), dst) })
		}
		countDown(b.h, 1, func() {
			for line := range 3 {
				PREFETCHT0(at(ahead).Offset(line * 64))
				PREFETCHT0(at(b.dst).Idx(b.w, 4).Offset(64 + line*64))
			}
			ADDQ(U32(pageSize*4), ahead)
			alongRow(b.w, func(x reg.GPVirtual) { put(load(at(src).Idx(x, 4)), x) }, func(x reg.GPVirtual) {
				s := and(lanes, at(src).Idx(x, 4))
				VPTEST(s, s)
				unless(JE, func() { put(s, x) })
			})
			ADDQ(U32(pageSize*4), src)
			ADDQ(b.stride, b.dst)
		})
	}
	b.ifOpaque(func() {
		if !neon { // which has too few registers
			b.wideColumns(src, ahead, white)
		}
		draw(func(s Op) Op { return s })
	}, func() {
		alpha := b.alpha(b.color())
		draw(func(s Op) Op { return b.split(s).scale(alpha).join() })
	})
}

// wideColumns draws an opaque sprite four vectors at a time, with one test for white in
// each row, and leaves what is narrower.
func (b *blitter) wideColumns(src, ahead reg.GPVirtual, white Op) {
	const vectors = 4
	top := here("columns")
	CMPQ(b.w, U8((vectors-1)*8))
	unless(JLE, func() {
		last, rows := quad(U32(vectors*8)), GP64()
		CMPQ(b.w, last)
		CMOVQLT(b.w, last)
		SUBQ(U8((vectors-1)*8), last)
		lanes, from, to := firstLanes(last), quad(src), quad(b.dst)
		MOVQ(b.h, rows)
		countDown(rows, 1, func() {
			PREFETCHT0(at(ahead))
			PREFETCHT0(at(ahead).Offset(64))
			PREFETCHT0(at(to).Offset(192))
			PREFETCHT0(at(to).Offset(256))
			ADDQ(U32(pageSize*4), ahead)
			each := func(blend func(s, d Op) Op) {
				for i := range vectors {
					s, dst := Op(at(from).Offset(32*i)), at(to).Offset(32*i)
					if i == vectors-1 {
						s = and(lanes, s)
					} else {
						s = load(s)
					}
					VMOVDQU(blend(s, dst), dst)
				}
			}
			all := load(at(to))
			for i := 1; i < vectors; i++ {
				all = and(all, at(to).Offset(32*i))
			}
			VPTEST(white, all)
			either(JCS,
				func() { each(func(s, _ Op) Op { return addB(s, xor(shuffle(s, b.alphas), white)) }) },
				func() { each(func(s, d Op) Op { return b.over(s, b.rest(s), load(d)) }) })
			ADDQ(U32(pageSize*4), from)
			ADDQ(b.stride, to)
		})
		ADDQ(U32(vectors*32), src)
		ADDQ(U32(vectors*32), b.dst)
		SUBQ(U8(vectors*8), b.w)
		JLE(b.next)
		JMP(top)
	})
}
