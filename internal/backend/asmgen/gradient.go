package main

//go:generate go run . -out ../cpu/gradient_amd64.s gradient
//go:generate go run . -out ../cpu/gradient_arm64.s gradient

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func init() {
	families["gradient"] = func() {
		affine()
		shape("radialAsm", radial)
		shape("conicalAsm", conical)
		shape("sweepAsm", sweep)
		ramp()
	}
}

func affine() {
	TEXT("affineAsm", NOSPLIT, "func(a *byte, out []float32)")
	args, out := argument("a"), base("out")
	get := func(name string, i int) Op { return broadcast(field(args, "affineArgs_"+name).Offset(i * 4)) }
	centre := func(v Op) Op { return add(emit("VCVTDQ2PS", v), number(0.5)) }
	first, y, slope := addD(get("x", 0), byLane(func(i uint32) uint32 { return i })), variable(get("y", 0)), get("m", 0)
	end := address(at(out).Idx(length("out"), 4))
	row := here("row")
	x, rowBase := variable(first), add(times(get("m", 1), centre(y)), get("m", 2))
	countDown(quad(field(args, "affineArgs_w")), 8, func() {
		VMOVUPS(add(times(slope, centre(x)), rowBase), at(out))
		VPADDD(dword(8), x, x)
		ADDQ(U8(32), out)
	})
	VPADDD(dword(1), y, y)
	CMPQ(out, end)
	JB(row)
	finish()
}

func shape(name string, t func(x, y Op, k [4]Op) Op) {
	TEXT(name, NOSPLIT, "func(xs, ys []float32, k *[4]float32)")
	var k [4]Op
	from := argument("k")
	for i := range k {
		k[i] = broadcast(at(from).Offset(i * 4))
	}
	eachVector(func(v []Mem) { VMOVUPS(t(load(v[0]), load(v[1]), k), v[0]) }, "xs", "ys")
	finish()
}

func radial(x, y Op, k [4]Op) Op { return add(times(sqrt(add(times(x, x), times(y, y))), k[0]), k[1]) }

func conical(x, y Op, k [4]Op) Op {
	b := add(times(x, k[0]), times(k[1], k[2]))
	c := sub(add(times(x, x), times(y, y)), times(k[1], k[1]))
	q := add(b, or(sqrt(sub(times(b, b), times(k[3], c))), and(b, dword(1<<31))))
	best := load(infinity(-1))
	for _, t := range []Op{div(q, k[3]), div(c, q)} {
		valid := and(less(t, infinity(1)), greaterOrSame(add(times(t, k[2]), k[1]), number(0)))
		best = choose(and(greater(t, best), valid), t, best)
	}
	return best
}

func sweep(x, y Op, k [4]Op) Op {
	const turn = 2 * math.Pi
	ax, ay := abs(x), abs(y)
	slope := atLeast(div(atMost(ax, ay), atLeast(ax, ay)), number(0))
	square, turns := times(slope, slope), Op(number(0.0208351/turn))
	for _, c := range []float32{-0.0851330 / turn, 0.1801410 / turn, -0.3302995 / turn, 0.9998660 / turn} {
		turns = add(times(turns, square), number(c))
	}
	turns = times(turns, slope)
	turns = choose(less(ax, ay), sub(number(0.25), turns), turns)
	turns = choose(less(x, number(0)), sub(number(0.5), turns), turns)
	turns = choose(less(y, number(0)), sub(number(1), turns), turns)
	return add(times(atMost(turns, number(1-0x1p-24)), k[0]), k[1])
}

// The layout of frame.Interval, and the values of paint.Spread.
const (
	intervalBase, intervalSlope, intervalBytes = 4, 20, 36
	spreadRepeat                               = 1
)

// ramp keeps one interval in hand. Nearly always a whole vector lies in it; if
// not, the interval of the first lane that is left is searched for, and so on.
func ramp() {
	TEXT("rampAsm", NOSPLIT, "func(a *byte, out []uint32, ts []float32)")
	args, lanes := argument("a"), AllocLocal(32)
	all := field(args, "rampArgs_intervals")
	in := quad(all)
	from, to := variable(infinity(-1)), variable(broadcast(at(in).Offset(intervalBytes)))
	color := func(t Op) Op {
		t = sub(t, broadcast(at(in)))
		var c [4]Op
		for i := range c {
			c[i] = add(times(t, broadcast(at(in).Offset(intervalSlope+i*4))), broadcast(at(in).Offset(intervalBase+i*4)))
		}
		CMPB(field(args, "rampArgs_straight"), U8(0))
		unless(JE, func() {
			k := times(c[3], number(1.0/255))
			for _, v := range c[:3] {
				VMULPS(k, v, v)
			}
		})
		return pack(c[0], c[1], c[2], c[3])
	}
	bits := func(mask Op) reg.GPVirtual {
		r := GP64()
		VMOVMSKPS(mask, r.As32())
		return r
	}
	eachVector(func(v []Mem) {
		raw := load(v[1])
		left := greater(raw, infinity(-1))
		t := clamp(raw, number(-0x1p30), number(0x1p30))
		CMPB(field(args, "rampArgs_spread"), U8(spreadRepeat))
		unless(JB, func() {
			either(JE, func() { VSUBPS(floor(t), t, t) }, func() {
				whole := floor(add(times(t, number(0.5)), number(0.5)))
				VMOVDQU(abs(sub(t, add(whole, whole))), t)
			})
		})
		inside := func() Op { return and(and(greaterOrSame(t, from), less(t, to)), left) }
		CMPL(bits(inside()).As32(), U32(255))
		either(JE, func() { VMOVDQU(color(t), v[0]) }, func() {
			VMOVUPS(t, lanes)
			result, pending, done := variable(dword(0)), bits(left), newLabel("done")
			again := here("again")
			TESTQ(pending, pending)
			JE(done)
			lane := GP64()
			BSFQ(pending, lane)
			BTRQ(lane, pending)
			search(all, lanes.Idx(lane, 4), in, from, to)
			found := inside()
			VPBLENDVB(found, color(t), result, result)
			taken := bits(found)
			NOTQ(taken)
			ANDQ(taken, pending)
			JMP(again)
			bindLabel(done)
			VMOVDQU(result, v[0])
		})
	}, "out", "ts")
	finish()
}

// search sets in to the interval that holds t, and from and to to its extent.
func search(all, t Mem, in reg.GPVirtual, from, to reg.VecVirtual) {
	lo, hi, key := quad(U32(0)), quad(all.Offset(8)), XMM()
	VMOVSS(t, key)
	MOVQ(all, in)
	VMOVDQU(infinity(-1), from)
	VMOVDQU(infinity(1), to)
	done, top := newLabel("found"), here("search")
	mid := address(at(lo).Idx(hi, 1))
	SHRQ(U8(1), mid)
	CMPQ(mid, lo)
	JE(done)
	probe := GP64()
	IMUL3Q(U8(intervalBytes), mid, probe)
	ADDQ(all, probe)
	VUCOMISS(at(probe), key)
	either(JCC, func() {
		MOVQ(mid, lo)
		MOVQ(probe, in)
		VPBROADCASTD(at(probe), from)
	}, func() {
		MOVQ(mid, hi)
		VPBROADCASTD(at(probe), to)
	})
	JMP(top)
	bindLabelBeforeLabel(done)
}
