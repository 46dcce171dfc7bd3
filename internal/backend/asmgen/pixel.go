package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The arithmetic here is that of internal/backend/cpu/pixel.go, on eight pixels.

// Offsets within a plane.
const (
	planePix    = 0
	planeStride = 24
)

// halves holds pixels with 16 bits a channel: red and blue, green and alpha.
type halves struct{ even, odd Op }

// A mixer holds the constants of integer blending in registers.
type mixer struct{ low, full, alphas Op }

func newMixer() mixer {
	return mixer{load(word(0xff)), load(word(0x7fff)), load(byLane(func(i uint32) uint32 { return (i%4*4 + 3) * 0x01010101 }))}
}

func (m mixer) split(p Op) halves {
	p = load(p)
	return halves{and(p, m.low), rightW(p, 8)}
}

func (h halves) scale(factor Op) halves {
	return halves{mulRound(h.even, factor), mulRound(h.odd, factor)}
}

func (h halves) plus(g halves) halves { return halves{addW(h.even, g.even), addW(h.odd, g.odd)} }

func (h halves) minus(g halves) halves { return halves{subW(h.even, g.even), subW(h.odd, g.odd)} }

func (h halves) join() Op {
	if neon {
		return emit("TRN1_16B", h.even, h.odd)
	}
	return or(h.even, leftW(h.odd, 8))
}

// factor turns lanes of four equal bytes into multipliers for scale.
func factor(bytes Op) Op { return rightW(bytes, 1) }

// alpha and rest return the factors for the alpha of p, and for 255 less that.
func (m mixer) alpha(p Op) Op { return factor(shuffle(p, m.alphas)) }
func (m mixer) rest(p Op) Op  { return xor(m.alpha(p), m.full) }

// over returns s over dst, given the rest of s.
func (m mixer) over(s, rest, dst Op) Op { return addB(s, m.split(dst).scale(rest).join()) }

// coverOrder makes shuffle give each lane four copies of its byte of coverage.
func coverOrder() Mem { return byLane(func(i uint32) uint32 { return i * 0x01010101 }) }

// cover returns the factors for eight bytes of coverage.
func cover(from Mem, order Op) Op { return factor(shuffle(emit("VPBROADCASTQ", from), order)) }

// firstLanes returns a mask of the lanes below n, which may exceed 8.
func firstLanes(n reg.GPVirtual) Op {
	return emit("VPCMPGTD", spread(n), byLane(func(i uint32) uint32 { return i }))
}

// alongRow runs whole at each full vector of a row of w pixels, and then tail
// if some are left. They are given the index of the first pixel.
func alongRow(w reg.GPVirtual, whole, tail func(x reg.GPVirtual)) {
	x, end := quad(U32(0)), quad(w)
	ANDQ(I8(-8), end)
	unless(JE, func() {
		top := here("span")
		whole(x)
		ADDQ(U8(8), x)
		CMPQ(x, end)
		JL(top)
	})
	CMPQ(x, w)
	unless(JE, func() { tail(x) })
}

// tailLanes returns the mask for the tail of alongRow.
func tailLanes(w reg.GPVirtual) Op {
	n := quad(w)
	ANDQ(U8(7), n)
	return firstLanes(n)
}

// channel returns one channel of p as a number from 0 to 255.
func channel(p Op, c uint32) Op {
	return emit("VCVTDQ2PS", shuffle(p, byLane(func(i uint32) uint32 { return 0x80808000 + i%4*4 + c })))
}

func pack(r, g, b, a Op) Op {
	a = atMost(a, number(255))
	round := func(v Op) Op { return emit("VCVTPS2DQ", v) }
	rg := emit("VPACKSSDW", round(atMost(r, a)), round(atMost(g, a)))
	ba := emit("VPACKSSDW", round(atMost(b, a)), round(a))
	return shuffle(emit("VPACKUSWB", rg, ba), byLane(func(i uint32) uint32 { return 0x0c080400 + i%4*0x01010101 }))
}

// storeLevels writes eight numbers as bytes, rounded and kept from 0 to 255.
func storeLevels(v Op, to Mem) {
	whole := emit("VCVTTPS2DQ", add(v, number(0.5)))
	whole = emit("VPACKSSDW", whole, whole)
	VMOVQ(emit("VPERMD", load(table(0, 4, 0, 0, 0, 0, 0, 0)), emit("VPACKUSWB", whole, whole)).AsX(), to)
}
