package main

import (
	"maps"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These instructions are used only here.
func init() {
	moves["MOVB"] = "MOVB"
	maps.Copy(encodings, map[string]uint32{
		"ADDP_4S": 0x4ea0bc00, "SMAX_8H": 0x4e606400, "SMIN_8H": 0x4e606c00, "SMULL2_4S": 0x4e60c000,
		"SMULL_4S": 0x0e60c000, "UMULL2_4S": 0x6e60c000, "UMULL_4S": 0x2e60c000, "UZP2_8H": 0x4e405800,
	})
}

// drain draws the queued parts.
func (w *edgeWalk) drain() {
	TESTQ(w.queued, w.queued)
	unless(JE, func() {
		columns, touched := quad(field(w.grid, "grid_columns")), quad(field(w.grid, "grid_touched"))
		countDown(w.queued, 1, func() {
			blockAt(w.blocks.Idx(long(w.queue.Idx(w.queued, 4).Offset(-4)), 1)).draw(columns, touched)
		})
	})
	MOVQ(U32(0), w.filled)
}

// draw adds the first part of p, four columns at a time. A lane
// is now a row of pixels, and its two words are where the edge enters and leaves it.
func (p partBlock) draw(columns, touched reg.GPVirtual) {
	minW, maxW, subW := binary("VPMINSW"), binary("VPMAXSW"), binary("VPSUBW")
	dot, mulHigh, signW := binary("VPMADDWD"), binary("VPMULHUW"), binary("VPSIGNW")
	if neon {
		minW, maxW, signW = binary("SMIN_8H"), binary("SMAX_8H"), mulW
		dot = func(a, b Op) Op { return emit("ADDP_4S", emit("SMULL_4S", a, b), emit("SMULL2_4S", a, b)) }
		mulHigh = func(a, b Op) Op { return emit("UZP2_8H", emit("UMULL_4S", a, b), emit("UMULL2_4S", a, b)) }
	}
	var ends []uint32
	for _, row := range []uint32{0, 1, 2, 3, 4, 5, 6, 7, 7, 6, 5, 4, 3, 2, 1, 0} {
		ends = append(ends, row*onePixel|(row+1)*onePixel<<16)
	}
	rows := at(address(table(ends...))).Idx(long(p.rows), 1)
	span := minW(maxW(addW(broadcast(p.start), rows), word(0)), broadcast(p.rise))
	low, high := twice(span, 0), twice(span, 1)
	x := addW(mulW(span, broadcast(p.dxdyWhole)), mulHigh(span, broadcast(p.dxdyFraction)))
	xs := maxW(subW(x, broadcast(p.side)), word(0))
	one, sign, dydx := load(word(onePixel)), broadcast(p.sign), broadcast(p.dydx)
	signedOne := signW(one, sign)
	borders := add(broadcast(p.border), byLane(func(i uint32) uint32 { return math.Float32bits(float32((i%4 + 1) * onePixel)) }))
	carriedIn, carriedArea := minW(maxW(broadcast(p.in), low), high), dot(low, signedOne)

	i, last, yes := long(p.first), long(p.last), quad(U32(1))
	MOVB(yes.As8(), at(touched).Idx(long(p.marked), 1))
	nextColumns := here("columns")
	tile, offset := quad(i), quad(i)
	SHRQ(U8(3), tile)
	SHLQ(U8(5), offset)
	MOVB(yes.As8(), at(touched).Idx(tile, 1))
	crossings := emit("VCVTTPS2DQ", times(borders, dydx))
	crossings = emit("VPACKSSDW", crossings, crossings)
	in, done := carriedIn, carriedArea
	for c := range spare + 1 {
		out := minW(maxW(shuffle(crossings, word(uint16(0x0100+c*0x0202))), low), high)
		sides := signW(minW(xs, one), sign)
		VPSUBUSW(one, xs, xs)
		area, column := addD(dot(in, sides), dot(out, subW(signedOne, sides))), at(columns).Idx(offset, 1).Offset(c*32)
		VMOVDQU(addD(subD(area, done), column), column)
		in, done = out, area
	}
	VMOVDQU(in, carriedIn)
	VMOVDQU(done, carriedArea)
	VADDPS(number((spare+1)*onePixel), borders, borders)
	ADDQ(U8(spare+1), i)
	CMPQ(i, last)
	JLE(nextColumns)
}
