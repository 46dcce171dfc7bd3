package main

//go:generate go run . -out ../cpu/sample_amd64.s sample
//go:generate go run . -out ../cpu/sample_arm64.s sample

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// reach is reduce.Reach.
const reach = 1 << 22

func init() {
	families["sample"] = func() {
		locatePairs()
		locateTaps()
		locateNearest()
		lerpHorizontal()
		lerpHorizontalGather()
		lerpVertical()
		gatherPixels()
		sampleAffine()
	}
}

func withinReach(p Op) Op { return clamp(p, number(-reach), number(reach)) }

func fixedPoint(p Op) Op {
	return emit("VCVTPS2DQ", floor(sub(times(withinReach(p), number(256)), number(127.5))))
}

// A tiling does axis.read, in two steps.
type tiling struct {
	// wrap counts a pixel from the start of the tile's period, and next gives the
	// one after that.
	wrap, next func(i Op) Op
	read       func(i Op) (offset, keep Op)
}

// withTiling runs body for a padded axis or else a periodic one.
func withTiling(body func(t tiling)) {
	args := argument("a")
	get := func(name string) Op { return broadcast(field(args, "axis_"+name)) }
	lo, last, step, start := get("lo"), subD(get("hi"), dword(1)), get("step"), get("start")
	clamped := emit("VPCMPEQD", get("fadeWidth"), dword(0))
	read := func(i Op) (offset, keep Op) {
		i = addD(i, start)
		pixel := minD(maxD(i, lo), last)
		return emit("VPMULLD", pixel, step), or(emit("VPCMPEQD", pixel, i), clamped)
	}
	CMPL(field(args, "axis_period"), U8(0))
	either(JE, func() {
		end := subD(get("size"), dword(1))
		body(tiling{
			wrap: func(i Op) Op { return subD(i, start) },
			next: func(i Op) Op { return addD(i, dword(1)) },
			read: func(i Op) (offset, keep Op) { return read(minD(maxD(i, dword(0)), end)) },
		})
	}, func() {
		period, mirror := get("period"), subD(leftD(get("size"), 1), dword(1))
		inverse := div(number(1), emit("VCVTDQ2PS", period))
		lower := func(i Op) Op { return emit("VPMINUD", i, subD(i, period)) }
		body(tiling{
			wrap: func(i Op) Op {
				// The quotient may be off by one.
				i = subD(i, start)
				i = subD(i, emit("VPMULLD", emit("VCVTPS2DQ", floor(times(emit("VCVTDQ2PS", i), inverse))), period))
				return lower(emit("VPMINUD", i, addD(i, period)))
			},
			next: func(i Op) Op { return lower(addD(i, dword(1))) },
			read: func(i Op) (offset, keep Op) { return read(minD(i, subD(mirror, i))) },
		})
	})
}

func locateTaps() {
	TEXT("locateTapsAsm", NOSPLIT, "func(a *byte, ps []float32, firsts, seconds []int32, weights []uint32)")
	withTiling(func(t tiling) {
		eachVector(func(v []Mem) {
			fixed := fixedPoint(v[0])
			i, rest := t.wrap(emit("VPSRAD", fixed, U8(8))), and(fixed, dword(255))
			offset, keep := t.read(i)
			VMOVDQU(offset, v[1])
			weights := and(subD(dword(256), rest), keep)
			offset, keep = t.read(t.next(i))
			VMOVDQU(offset, v[2])
			VMOVDQU(or(weights, leftD(and(rest, keep), 16)), v[3])
		}, "ps", "firsts", "seconds", "weights")
	})
	finish()
}

func locateNearest() {
	TEXT("locateNearestAsm", NOSPLIT, "func(a *byte, ps []float32, offsets []int32, visibleMask []uint32)")
	withTiling(func(t tiling) {
		eachVector(func(v []Mem) {
			offset, keep := t.read(t.wrap(emit("VCVTPS2DQ", floor(withinReach(v[0])))))
			VMOVDQU(addD(offset, v[1]), v[1])
			VMOVDQU(and(keep, v[2]), v[2])
		}, "ps", "offsets", "visibleMask")
	})
	finish()
}

func locatePairs() {
	TEXT("locatePairsAsm", NOSPLIT, "func(a *byte, ps []float32, offsets []int32, weights []uint32)")
	args := argument("a")
	get := func(name string) Op { return broadcast(field(args, "axis_"+name)) }
	lo, last, step := get("lo"), subD(get("hi"), dword(2)), get("step")
	least, most := subD(dword(0), get("fadeWidth")), addD(get("fadeWidth"), dword(256))
	eachVector(func(v []Mem) {
		fixed := fixedPoint(v[0])
		first := maxD(minD(emit("VPSRAD", fixed, U8(8)), last), lo)
		VMOVDQU(addD(emit("VPMULLD", first, step), v[1]), v[1])
		rest := half(minD(maxD(subD(fixed, leftD(first, 8)), least), most), 0)
		VMOVDQU(emit("VPSUBUSW", load(word(256)), emit("VPABSW", emit("VPSUBW", rest, dword(256<<16)))), v[2])
	}, "ps", "offsets", "weights")
	finish()
}

// half returns the low (0) or high (1) word of each lane in both its words.
func half(v Op, which uint32) Op {
	return shuffle(v, byLane(func(i uint32) uint32 { return 0x01000100 + i%4*0x04040404 + which*0x02020202 }))
}

// wide returns the address of one vector's halves in a slice of uint64.
func wide(slice reg.GPVirtual, beside Mem) (even, odd Mem) {
	even = at(slice).Idx(beside.Index, 8)
	return even, even.Offset(32)
}

// lerpHorizontal loads each pair by itself, which beats the gather instructions on most
// processors.
func lerpHorizontal() {
	TEXT("lerpHorizontalAsm", NOSPLIT, "func(out []uint64, src []byte, offsets []int32, weights []uint32, prefetchDistance int)")
	out, src, m, prefetch := base("out"), base("src"), newMixer(), prefetcher()
	eachVector(func(v []Mem) {
		prefetch(v[1])
		var pairs [2]Op
		for p := range pairs {
			for i, lane := range []int{0, 1, 4, 5} {
				pairs[p] = insertPair(pairs[p], i, at(src).Idx(offsetIn(v[1], p*2+lane), 1))
			}
		}
		l, r := m.splitPairs(pairs)
		mixPairs(out, v[0], l, r, load(v[2]))
	}, "out", "offsets", "weights")
	finish()
}

func lerpVertical() {
	TEXT("lerpVerticalAsm", NOSPLIT, "func(out []uint32, upper, lower []uint64, weights []uint32)")
	upper, lower := base("upper"), base("lower")
	factors := func(from Mem) (top, bottom Op) {
		both := emit("VPMINUW", leftW(from, 7), word(0x7fff))
		return half(both, 0), half(both, 1)
	}
	mix := func(out Mem, top, bottom Op) {
		row := func(slice reg.GPVirtual) halves {
			even, odd := wide(slice, out)
			return halves{even, odd}
		}
		VMOVDQU(row(upper).scale(top).plus(row(lower).scale(bottom)).scale(word(256)).join(), out)
	}
	CMPQ(length("weights"), U8(8))
	either(JE, func() {
		top, bottom := factors(at(base("weights")))
		eachVector(func(v []Mem) { mix(v[0], top, bottom) }, "out")
	}, func() {
		eachVector(func(v []Mem) {
			top, bottom := factors(v[1])
			mix(v[0], top, bottom)
		}, "out", "weights")
	})
	finish()
}

// offsetIn loads one lane of a vector of offsets.
func offsetIn(offsets Mem, lane int) reg.GPVirtual {
	offset := GP64()
	MOVL(offsets.Offset(lane*4), offset.As32())
	return offset
}

// prefetcher returns a function that asks for what lies ahead of a vector's pixels.
func prefetcher() func(offsets Mem) {
	ahead := argument("prefetchDistance")
	ADDQ(base("src"), ahead)
	return func(offsets Mem) { PREFETCHT0(at(ahead).Idx(offsetIn(offsets, 0), 1)) }
}

// insert returns v, which is nil before lane 0, with a pixel loaded into a lane.
func insert(v Op, lane int, from Mem) Op {
	if lane == 0 {
		return broadcast(from)
	}
	return emit("VPBLENDD", v, broadcast(from), U8(1<<lane))
}

func lerpHorizontalGather() {
	TEXT("lerpHorizontalGatherAsm", NOSPLIT, "func(out []uint64, src []byte, rows, lefts, rights []int32, weights []uint32)")
	out, src, m := base("out"), base("src"), newMixer()
	eachVector(func(v []Mem) {
		var l, r Op
		for lane := range 8 {
			row := offsetIn(v[1], lane)
			ADDQ(src, row)
			l, r = insert(l, lane, at(row).Idx(offsetIn(v[2], lane), 1)), insert(r, lane, at(row).Idx(offsetIn(v[3], lane), 1))
		}
		mixPairs(out, v[0], m.split(l), m.split(r), load(v[4]))
	}, "out", "rows", "lefts", "rights", "weights")
	finish()
}

func gatherPixels() {
	TEXT("gatherAsm", NOSPLIT, "func(out []uint32, src []byte, offsets []int32, visibleMask []uint32, prefetchDistance int)")
	src, prefetch := base("src"), prefetcher()
	eachVector(func(v []Mem) {
		prefetch(v[1])
		var pixels Op
		for lane := range 8 {
			pixels = insert(pixels, lane, at(src).Idx(offsetIn(v[1], lane), 1))
		}
		VMOVDQU(and(pixels, v[2]), v[0])
	}, "out", "offsets", "visibleMask")
	finish()
}

// insertPair is insert for two pixels.
func insertPair(v Op, pair int, from Mem) Op {
	both := emit("VPBROADCASTQ", from)
	if pair == 0 {
		return both
	}
	return emit("VPBLENDD", v, both, U8(3<<(2*pair)))
}

// splitPairs returns the first and the second pixels of eight pairs.
func (m mixer) splitPairs(pairs [2]Op) (l, r halves) {
	return m.split(emit("VSHUFPS", pairs[0], pairs[1], U8(0x88))), m.split(emit("VSHUFPS", pairs[0], pairs[1], U8(0xdd)))
}

func mixAcross(l, r halves, left, right Op) halves {
	mix := func(l, r Op) Op { return rightW(addW(mulW(l, left), mulW(r, right)), 1) }
	return halves{mix(l.even, r.even), mix(l.odd, r.odd)}
}

func mixPairs(out reg.GPVirtual, beside Mem, l, r halves, weights Op) {
	even, odd := wide(out, beside)
	mixed := mixAcross(l, r, half(weights, 0), half(weights, 1))
	VMOVDQU(mixed.even, even)
	VMOVDQU(mixed.odd, odd)
}
