package main

//go:generate go run . -out ../../coverage/raster/edges_amd64.s edges
//go:generate go run . -out ../../coverage/raster/edges_arm64.s edges

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These are internal/coverage/raster's.
const (
	onePixel   = 256
	bandHeight = 8 * onePixel
	maxEdge    = 1 << 14
	spare      = 3
)

func init() {
	families["edges"] = func() {
		if !neon {
			round()
		}
		addEdges()
	}
}

// An edgeWalk has eight edges in scratch memory, a lane for each, and takes them through
// their rows of tiles together. The part of an edge in one row of tiles is queued
// and drawn later, so that no branch waits for a division.
type edgeWalk struct {
	grid reg.GPVirtual
	edge edgeFields
	// Of the edges, and of the rows of tiles that they have come to.
	x, dxdy, stride, end, top, band, cell Mem
	// The queue lists lanes of blocks by their offsets.
	blocks, queue  Mem
	filled, queued reg.GPVirtual
}

// These fields are the same for all parts of an edge. A word is held twice.
type edgeFields struct{ rise, sign, dxdyWhole, dxdyFraction, dydx, rows Mem }

func (f *edgeFields) all() []*Mem {
	return []*Mem{&f.rise, &f.sign, &f.dxdyWhole, &f.dxdyFraction, &f.dydx, &f.rows}
}

// A partBlock holds eight parts, which begin at u = start. They change the columns
// from first to last, and the tile marked. The left side of the first column is
// at side, or border, from the edge's end, and is crossed at u = in.
type partBlock struct {
	edgeFields
	start, first, last, marked, side, border, in Mem
}

const blockBytes, maxBlocks = 13 * 32, 16

func blockAt(m Mem) (b partBlock) {
	for i, f := range append(b.all(), &b.start, &b.first, &b.last, &b.marked, &b.side, &b.border, &b.in) {
		*f = m.Offset(32 * i)
	}
	return b
}

func addEdges() {
	TEXT("addEdgesAsm", NOSPLIT, "func(dst, vertices *byte, n int, long, scratch *byte) int")
	w := &edgeWalk{grid: argument("dst"), filled: quad(U32(0)), queued: quad(U32(0))}
	scratch := address(at(argument("scratch")).Offset(31))
	ANDQ(I8(-32), scratch)
	for i, m := range append(w.edge.all(), &w.x, &w.dxdy, &w.stride, &w.end, &w.top, &w.band, &w.cell, &w.queue) {
		*m = at(scratch).Offset(32 * i)
	}
	w.blocks = w.queue.Offset(32 * maxBlocks)
	vertices, long, someLong := argument("vertices"), argument("long"), quad(U32(0))
	// The lanes hold the edges 0, 1, 4, 5, 2, 3, 6 and 7.
	coordinates := func(offset int, which uint8) Op {
		return emit("VSHUFPS", load(at(vertices).Offset(offset)), at(vertices).Offset(offset+32), U8(which))
	}
	countDown(argument("n"), 8, func() {
		y0, y1 := coordinates(0, 0xdd), coordinates(8, 0xdd)
		top, bottom := minD(y0, y1), maxD(y0, y1)
		within := and(aboveD(bottom, w.of("low", 4)), aboveD(w.of("high", 4), top))
		live := signs(and(within, and(aboveD(bottom, top), aboveD(top, dword(1<<31)))))
		TESTQ(live, live)
		unless(JE, func() {
			x0, x1 := coordinates(0, 0x88), coordinates(8, 0x88)
			left, rise := minD(x0, x1), subD(bottom, top)
			run := subD(maxD(x0, x1), left)
			ANDQ(signs(aboveD(w.of("high", 0), left)), live)
			tooLong := signs(aboveD(maxD(run, rise), dword(maxEdge)))
			ANDQ(live, tooLong)
			unless(JE, func() {
				ADDQ(tooLong, someLong)
				MOVB(inOrder(tooLong).As8(), at(long))
			})
			SUBQ(tooLong, live)
			unless(JE, func() {
				w.prepare(left, run, rise, y0, y1, aboveD(x0, x1))
				w.walk(live)
			})
		})
		ADDQ(U8(64), vertices)
		ADDQ(U8(1), long)
	})
	w.drain()
	Store(someLong, ReturnIndex(0))
	finish()
}

var aboveD, mulD = binary("VPCMPGTD"), binary("VPMULLD")

// signs returns the sign bits of the lanes.
func signs(v Op) reg.GPVirtual {
	r := GP64()
	VMOVMSKPS(v, r.As32())
	return r
}

// inOrder turns a set of lanes into one of edges.
func inOrder(lanes reg.GPVirtual) reg.GPVirtual {
	edges, up, down := quad(lanes), quad(lanes), quad(lanes)
	ANDQ(U32(0xc3), edges)
	ANDQ(U32(0x0c), up)
	ANDQ(U32(0x30), down)
	SHRQ(U8(2), down)
	ADDQ(down, edges)
	return address(at(edges).Idx(up, 4))
}

// twice copies one word of each lane, 0 or 1, over the other.
func twice(v Op, which uint32) Op {
	return shuffle(v, byLane(func(i uint32) uint32 { return (0x0100 + which*0x0202 + i%4*0x0404) * 0x10001 }))
}

func (w *edgeWalk) of(name string, offset int) Op {
	return broadcast(field(w.grid, "grid_"+name).Offset(offset))
}

func (w *edgeWalk) prepare(left, run, rise, y0, y1, leftward Op) {
	upward := aboveD(y0, y1)
	VMOVDQU(or(upward, word(1)), w.edge.sign)
	VMOVDQU(twice(rise, 0), w.edge.rise)
	height := emit("VCVTDQ2PS", rise)
	dxdy := addD(emit("VCVTTPS2DQ", div(emit("VCVTDQ2PS", leftD(run, 16)), height)), dword(1))
	VMOVDQU(dxdy, w.dxdy)
	VMOVDQU(twice(dxdy, 0), w.edge.dxdyFraction)
	VMOVDQU(twice(dxdy, 1), w.edge.dxdyWhole)
	VMOVDQU(div(height, emit("VCVTDQ2PS", maxD(run, dword(1)))), w.edge.dydx)
	lowX := w.of("low", 0)
	VMOVDQU(subD(maxD(left, subD(lowX, dword(2*maxEdge))), lowX), w.x)

	// An edge that climbs is walked in the grid turned upside down.
	climbs, lowY, highY, y := xor(leftward, upward), w.of("low", 4), w.of("high", 4), choose(leftward, y1, y0)
	bottom := subD(highY, lowY)
	y = choose(climbs, subD(highY, y), subD(y, lowY))
	first := and(maxD(y, dword(0)), dword(1<<32-bandHeight))
	top, stride := subD(first, y), leftD(w.of("tiles", 0), 3)
	VMOVDQU(top, w.top)
	VMOVDQU(minD(rise, subD(bottom, y)), w.end)
	VMOVDQU(and(climbs, dword(32)), w.edge.rows)
	VMOVDQU(subD(xor(stride, climbs), climbs), w.stride)
	VMOVDQU(mulD(rightD(addD(xor(first, climbs), and(bottom, climbs)), 11), stride), w.band)
	VMOVDQU(w.cellAt(maxD(top, dword(0))), w.cell)
}

func (w *edgeWalk) cellAt(u Op) Op {
	return emit("VPSRAD", addD(rightD(mulD(u, w.dxdy), 16), w.x), U8(8))
}

// walk queues the parts of the edges in live.
func (w *edgeWalk) walk(live reg.GPVirtual) {
	nextBand := here("band")
	top, band, width := load(w.top), load(w.band), w.of("width", 0)
	bottom, lastInside := addD(top, dword(bandHeight)), subD(width, dword(1))
	first, cell := maxD(w.cell, dword(0)), w.cellAt(minD(bottom, rightD(w.edge.rise, 16)))
	VMOVDQU(bottom, w.top)
	VMOVDQU(addD(band, w.stride), w.band)
	VMOVDQU(cell, w.cell)

	p := blockAt(w.blocks.Idx(w.filled, 1))
	for i, to := range p.all() {
		VMOVDQU(load(*w.edge.all()[i]), *to)
	}
	last, side := maxD(addD(cell, dword(1)), dword(0)), subD(leftD(first, 8), w.x)
	border := emit("VCVTDQ2PS", side)
	VMOVDQU(twice(top, 0), p.start)
	VMOVDQU(addD(first, band), p.first)
	VMOVDQU(addD(minD(last, lastInside), band), p.last)
	VMOVDQU(rightD(addD(choose(aboveD(last, lastInside), addD(lastInside, dword(spare)), last), band), 3), p.marked)
	VMOVDQU(twice(minD(side, dword(2*maxEdge-1)), 0), p.side)
	VMOVDQU(border, p.border)
	in := emit("VCVTTPS2DQ", times(border, w.edge.dydx))
	VMOVDQU(emit("VPSHUFB", emit("VPACKSSDW", in, in), byLane(func(i uint32) uint32 { return (0x0100 + i%4*0x0202) * 0x10001 })), p.in)

	parts := signs(aboveD(width, first))
	ANDQ(live, parts)
	lists, counts := laneLists()
	list := shuffle(emit("VPBROADCASTQ", at(address(lists)).Idx(parts, 8)), byLane(func(i uint32) uint32 { return 0x80808000 + i }))
	VMOVDQU(addD(list, spread(w.filled)), w.queue.Idx(w.queued, 4))
	MOVBLZX(at(address(counts)).Idx(parts, 1), parts.As32())
	ADDQ(parts, w.queued)
	ADDQ(U32(blockBytes), w.filled)
	ANDQ(signs(aboveD(w.end, bottom)), live)
	CMPQ(w.filled, U32(maxBlocks*blockBytes))
	unless(JB, w.drain)
	TESTQ(live, live)
	JNE(nextBand)
}

// laneLists returns, for each set of lanes, eight bytes that start with their
// offsets, and one byte with their number.
func laneLists() (lists, counts Mem) {
	offsets, numbers := make([]uint32, 2*256), make([]uint32, 256/4)
	for set := range 256 {
		n := 0
		for lane := range 8 {
			if set>>lane&1 != 0 {
				offsets[2*set+n/4] |= uint32(4*lane) << (n % 4 * 8)
				n++
			}
		}
		numbers[set/4] |= uint32(n) << (set % 4 * 8)
	}
	return table(offsets...), table(numbers...)
}
