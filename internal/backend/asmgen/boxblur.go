package main

//go:generate go run . -out ../../coverage/raster/boxblur_amd64.s boxblur
//go:generate go run . -out ../../coverage/raster/boxblur_arm64.s boxblur

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

func init() {
	families["boxblur"] = func() {
		addProduct()
		takeLevels()
	}
}

func addProduct() {
	TEXT("addProductAsm", NOSPLIT, "func(sum []float32, stride int, across, down []float32)")
	row, stride, across, down := base("sum"), argument("stride"), base("across"), base("down")
	countDown(length("down"), 1, func() {
		k, x := broadcast(at(down)), quad(U32(0))
		countDown(length("across"), 8, func() {
			to := at(row).Idx(x, 4)
			VMOVDQU(add(times(k, at(across).Idx(x, 4)), to), to)
			ADDQ(U8(8), x)
		})
		LEAQ(at(row).Idx(stride, 4), row)
		ADDQ(U8(4), down)
	})
	finish()
}

func takeLevels() {
	TEXT("takeLevelsAsm", NOSPLIT, "func(dst []byte, sum []float32)")
	dst, sum, zero := base("dst"), base("sum"), load(dword(0))
	countDown(length("sum"), 8, func() {
		storeLevels(at(sum), at(dst))
		VMOVDQU(zero, at(sum))
		ADDQ(U8(32), sum)
		ADDQ(U8(8), dst)
	})
	finish()
}
