package main

//go:generate go run . -out ../cpu/clip_amd64.s clip
//go:generate go run . -out ../cpu/clip_arm64.s clip

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func init() {
	families["clip"] = func() {
		clipCoverage()
		modulate()
	}
}

// clipRadii is the offset of the radii in frame.Clip, after its four sides.
const clipRadii = 16

// clipCoverage is frame.Clip.Coverage for a rectangle.
func clipCoverage() {
	TEXT("clipCoverageAsm", NOSPLIT, "func(a *byte, out []byte)")
	args, out := argument("a"), base("out")
	get := func(name string) Mem { return field(args, "clipCoverageArgs_"+name) }
	clip, half, zero := quad(get("clip")), load(number(0.5)), number(0)
	side := func(i int) Op { return broadcast(at(clip).Offset(i * 4)) }
	centre := func(v Op) reg.VecVirtual { return variable(add(emit("VCVTDQ2PS", v), half)) }
	between := func(a, b Op) Op { return atLeast(add(atMost(a, half), atMost(b, half)), zero) }
	hypot := func(x, y Op) Op { return sqrt(add(times(x, x), times(y, y))) }
	some := func(mask Op, body func()) {
		VTESTPS(mask, mask)
		unless(JE, body)
	}
	py := centre(broadcast(get("y")))
	countDown(quad(get("h")), 1, func() {
		top, bottom := sub(py, side(1)), sub(side(3), py)
		px, rowCover := centre(addD(broadcast(get("x")), byLane(func(i uint32) uint32 { return i }))), between(top, bottom)

		// Of the two corners of a side, a row meets at most one.
		type corner struct {
			radii  reg.GPVirtual
			v, met Mem
		}
		var corners []corner
		for _, pair := range [][2]int{{0, 3}, {1, 2}} {
			c := corner{address(at(clip).Offset(clipRadii + pair[1]*8)), AllocLocal(32), AllocLocal(32)}
			depth, upper := variable(bottom), at(clip).Offset(clipRadii+pair[0]*8)
			ry := broadcast(upper.Offset(4))
			some(and(less(top, ry), greater(ry, zero)), func() {
				LEAQ(upper, c.radii)
				VMOVDQU(top, depth)
			})
			ry = broadcast(at(c.radii).Offset(4))
			VMOVDQU(and(less(depth, ry), greater(ry, zero)), c.met)
			VMOVDQU(div(sub(ry, depth), ry), c.v)
			corners = append(corners, c)
		}
		countDown(quad(get("w")), 8, func() {
			left, right := sub(px, side(0)), sub(side(2), px)
			cover := times(between(left, right), rowCover)
			for i, d := range []Op{left, right} {
				c := corners[i]
				rx := broadcast(at(c.radii))
				near := and(less(d, rx), c.met)
				some(near, func() {
					u, v := div(sub(rx, d), rx), load(c.v)
					k := hypot(u, v)
					slope := hypot(div(u, rx), div(v, broadcast(at(c.radii).Offset(4))))
					round := atLeast(sub(half, div(times(sub(k, number(1)), k), slope)), zero)
					VBLENDVPS(near, atMost(cover, round), cover, cover)
				})
			}
			storeLevels(times(cover, number(255)), at(out))
			ADDQ(U8(8), out)
			VADDPS(number(8), px, px)
		})
		VADDPS(number(1), py, py)
	})
	finish()
}

func modulate() {
	TEXT("modulateAsm", NOSPLIT, "func(a *byte)")
	args := argument("a")
	get := func(name string) Mem { return field(args, "compositeArgs_"+name) }
	names := []string{"dst", "src", "cover"}
	rows := []reg.GPVirtual{quad(get("dst")), quad(get("src")), quad(get("cover"))}
	countDown(quad(get("h")), 1, func() {
		x := quad(U32(0))
		countDown(quad(get("w")), 8, func() {
			a, b := emit("VPBROADCASTQ", at(rows[1]).Idx(x, 1)), emit("VPBROADCASTQ", at(rows[2]).Idx(x, 1))
			product := mulRound(rightW(emit("VPUNPCKLBW", a, a), 8), factor(emit("VPUNPCKLBW", b, b)))
			VMOVQ(emit("VPACKUSWB", product, product).AsX(), at(rows[0]).Idx(x, 1))
			ADDQ(U8(8), x)
		})
		for i, name := range names {
			ADDQ(get(name).Offset(planeStride), rows[i])
		}
	})
	finish()
}
