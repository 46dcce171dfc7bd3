package main

//go:generate go run . -out ../../coverage/raster/ellipse_amd64.s ellipse
//go:generate go run . -out ../../coverage/raster/ellipse_arm64.s ellipse

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// ellipseStride is that of internal/coverage/raster.
const ellipseStride = 32

func init() { families["ellipse"] = ellipse }

// borders holds eight of those of internal/coverage/raster.
type borders struct{ at, square, beyond, sign Op }

func newBorders(index, step, start Op) borders {
	u := add(times(index, step), start)
	sign := or(and(u, dword(1<<31)), number(1))
	u = atMost(abs(u), number(1))
	p := Op(number(-0.00154079337))
	for _, k := range []float32{0.00765876691, -0.0267304504, 0.178020873, 0.785399673} {
		p = add(times(u, p), number(k))
	}
	rest := sub(number(1), u)
	return borders{times(u, sign), times(u, u), times(times(rest, sqrt(rest)), p), sign}
}

// ellipse takes eight columns through all the rows, with their left and right borders apart.
func ellipse() {
	TEXT("ellipseAsm", NOSPLIT, "func(e *byte)")
	e := argument("e")
	get := func(name string) Mem { return field(e, "Ellipse_"+name) }
	along := func(axis int, index Op) borders {
		return newBorders(index, broadcast(get("step").Offset(4*axis)), broadcast(get("start").Offset(4*axis)))
	}
	lanes := byLane(func(i uint32) uint32 { return math.Float32bits(float32(i)) })
	rowCount := func() reg.GPVirtual { return address(at(quad(get("height"))).Offset(1)) }

	index, row := variable(lanes), address(get("rows"))
	countDown(rowCount(), 8, func() {
		b := along(1, index)
		for i, v := range []Op{b.at, sub(number(1), b.square), b.beyond, b.sign} {
			VMOVDQU(v, at(row).Offset(4*ellipseStride*i))
		}
		VADDPS(number(8), index, index)
		ADDQ(U8(32), row)
	})

	index, column := variable(lanes), address(get("pix"))
	countDown(quad(get("width")), 8, func() {
		left, right := along(0, index), along(0, add(index, number(1)))
		left.beyond, right.beyond = sub(number(math.Pi/4), left.beyond), sub(number(math.Pi/4), right.beyond)
		row, out := address(get("rows")), quad(column)
		strip := func() Op {
			of := func(i int) Op { return broadcast(at(row).Offset(4 * ellipseStride * i)) }
			q := func(c borders) Op {
				return choose(greater(c.square, of(1)), times(sub(c.beyond, of(2)), times(c.sign, of(3))), times(c.at, of(0)))
			}
			area := sub(q(right), q(left))
			ADDQ(U8(4), row)
			return area
		}
		above := variable(strip())
		countDown(quad(get("height")), 1, func() {
			area := strip()
			storeLevels(times(sub(area, above), broadcast(get("level"))), at(out))
			VMOVDQU(area, above)
			ADDQ(U8(ellipseStride), out)
		})
		VADDPS(number(8), index, index)
		ADDQ(U8(8), column)
	})
	finish()
}
