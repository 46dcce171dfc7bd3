package main

//go:generate go run . -out ../cpu/image_amd64.s image
//go:generate go run . -out ../cpu/image_arm64.s image

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

func init() {
	families["image"] = func() {
		matrix()
		convolve()
	}
}

func matrix() {
	TEXT("matrixAsm", NOSPLIT, "func(pixels []uint32, m *byte)")
	m := argument("m")
	eachVector(func(v []Mem) {
		p := load(v[0])
		alpha := channel(p, 3)
		k := div(number(1), alpha)
		in := []Op{times(channel(p, 0), k), times(channel(p, 1), k), times(channel(p, 2), k), times(alpha, number(1.0/255))}
		var c [4]Op
		for i := range c {
			weight := func(j int) Op { return broadcast(at(m).Offset((i*5 + j) * 4)) }
			sum := times(in[0], weight(0))
			for j := 1; j < 4; j++ {
				sum = add(sum, times(in[j], weight(j)))
			}
			c[i] = clamp(add(sum, weight(4)), number(0), number(1))
		}
		a := times(c[3], number(255))
		VMOVDQU(and(pack(times(c[0], a), times(c[1], a), times(c[2], a), a), greater(alpha, number(0))), v[0])
	}, "pixels")
	finish()
}

// convolve needs at least one vector. The last overlaps the one before it.
func convolve() {
	TEXT("convolveAsm", NOSPLIT, "func(a *byte, out []uint32)")
	const weightBits = 14
	args, out, last, x := argument("a"), base("out"), length("out"), quad(U32(0))
	SUBQ(U8(8), last)
	countDown(length("out"), 8, func() {
		CMPQ(x, last)
		CMOVQGT(last, x)
		var sums [4]Op
		for i := range sums {
			sums[i] = variable(dword(1 << (weightBits - 1)))
		}
		taps, weights := address(field(args, "blurArgs_taps")), address(field(args, "blurArgs_weights"))
		countDown(quad(field(args, "blurArgs_groups")), 1, func() {
			var rows [4]Op
			for i := range rows {
				rows[i] = load(at(quad(at(taps).Offset(i*8))).Idx(x, 4))
			}
			accumulate(sums, rows, at(weights))
			ADDQ(U8(32), taps)
			ADDQ(U8(4), weights)
		})
		narrow := func(a, b Op) Op { return emit("VPACKUSDW", rightD(a, weightBits), rightD(b, weightBits)) }
		VMOVDQU(emit("VPACKUSWB", narrow(sums[0], sums[1]), narrow(sums[2], sums[3])), at(out).Idx(x, 4))
		ADDQ(U8(8), x)
	})
	finish()
}

// accumulate adds two pairs of rows, each by its weight, to the channels of sums.
func accumulate(sums, rows [4]Op, weights Mem) {
	if neon {
		for pair := range 2 {
			weight := emit("VPBROADCASTW", weights.Offset(pair*2))
			for i, widen := range []string{"UADDL_8H", "UADDL2_8H"} {
				both := emit(widen, rows[pair*2], rows[pair*2+1])
				emitTo(sums[i*2], "UMLAL_4S", both, weight)
				emitTo(sums[i*2+1], "UMLAL2_4S", both, weight)
			}
		}
		return
	}
	weight, ones := broadcast(weights), load(word(0x0101))
	for i, bytes := range []string{"VPUNPCKLBW", "VPUNPCKHBW"} {
		near, far := emit("VPMADDUBSW", emit(bytes, rows[0], rows[1]), ones), emit("VPMADDUBSW", emit(bytes, rows[2], rows[3]), ones)
		for j, words := range []string{"VPUNPCKLWD", "VPUNPCKHWD"} {
			VPADDD(emit("VPMADDWD", emit(words, near, far), weight), sums[i*2+j], sums[i*2+j])
		}
	}
}
