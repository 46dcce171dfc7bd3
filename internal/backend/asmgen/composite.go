package main

//go:generate go run . -out ../cpu/composite_amd64.s composite
//go:generate go run . -out ../cpu/composite_arm64.s composite

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func init() {
	families["composite"] = func() {
		over()
		lerp()
	}
}

// A compositor writes loops over the planes of a compositeArgs.
type compositor struct {
	mixer
	args reg.GPVirtual
}

func newCompositor(name string) compositor {
	TEXT(name, NOSPLIT, "func(a *byte)")
	return compositor{newMixer(), argument("a")}
}

func (c compositor) field(name string) Mem { return field(c.args, "compositeArgs_"+name) }

// A site is one vector of each plane.
type site struct {
	src, dst, cover func() Op
	store           func(Op)
}

func (c compositor) each(body func(site)) {
	names := []string{"dst", "src", "cover"}
	var rows []reg.GPVirtual
	for _, name := range names {
		rows = append(rows, quad(c.field(name)))
	}
	w := quad(c.field("w"))
	visit := func(order Mem, read func(Mem) Op, write func(Op, Mem)) func(reg.GPVirtual) {
		return func(x reg.GPVirtual) {
			dst := at(rows[0]).Idx(x, 4)
			body(site{
				src:   func() Op { return read(at(rows[1]).Idx(x, 4)) },
				dst:   func() Op { return read(dst) },
				cover: func() Op { return cover(at(rows[2]).Idx(x, 1), order) },
				store: func(v Op) { write(v, dst) },
			})
		}
	}
	// NEON has no masked loads and stores, so a tail is done as 4, 2 and 1 pixels.
	tail := func(x reg.GPVirtual) {
		for _, part := range []struct {
			pixels uint8
			load   string
			store  func(v, to Op)
		}{{4, "VBROADCASTI128", VMOVDQU}, {2, "VPBROADCASTQ", VMOVQ}, {1, "VPBROADCASTD", VMOVD}} {
			ANDQ(U8(part.pixels), quad(w))
			unless(JE, func() {
				visit(byLane(func(i uint32) uint32 { return i % uint32(part.pixels) * 0x01010101 }),
					func(m Mem) Op { return emit(part.load, m) }, func(v Op, m Mem) { part.store(v.(reg.VecVirtual).AsX(), m) })(x)
				ADDQ(U8(part.pixels), x)
			})
		}
	}
	if !neon {
		lanes := tailLanes(w)
		tail = visit(coverOrder(), func(m Mem) Op { return emit("VPMASKMOVD", lanes, m) }, func(v Op, m Mem) { VPMASKMOVD(v, lanes, m) })
	}
	countDown(quad(c.field("h")), 1, func() {
		alongRow(w, visit(coverOrder(), func(m Mem) Op { return load(m) }, func(v Op, m Mem) { VMOVDQU(v, m) }), tail)
		for i, name := range names {
			ADDQ(c.field(name).Offset(planeStride), rows[i])
		}
	})
}

func over() {
	c := newCompositor("overAsm")
	alpha := factor(emit("VPBROADCASTB", c.field("alpha")))
	put := func(at site, s Op) { at.store(c.over(s, c.rest(s), at.dst())) }
	// Layers are mostly empty or opaque, in long runs.
	visible := func(body func(at site, s Op)) func() {
		return func() {
			c.each(func(at site) {
				s := at.src()
				VPTEST(s, s)
				unless(JE, func() { body(at, s) })
			})
		}
	}
	CMPQ(c.field("cover"), U8(0))
	either(JNE, func() {
		c.each(func(at site) { put(at, c.split(at.src()).scale(alpha).scale(at.cover()).join()) })
	}, func() {
		CMPB(c.field("alpha"), U8(255))
		either(JE, visible(func(at site, s Op) {
			VPTEST(dword(0xff000000), s)
			either(JCS, func() { at.store(s) }, func() { put(at, s) })
		}), func() {
			rest := xor(alpha, c.full)
			c.each(func(at site) {
				s := at.src()
				VPTEST(dword(0xff000000), s)
				either(JCS, func() { at.store(c.split(s).scale(alpha).plus(c.split(at.dst()).scale(rest)).join()) }, func() {
					VPTEST(s, s)
					unless(JE, func() { put(at, c.split(s).scale(alpha).join()) })
				})
			})
		})
	})
	finish()
}

func lerp() {
	c := newCompositor("lerpAsm")
	c.each(func(at site) {
		f, dst := at.cover(), c.split(at.dst())
		at.store(c.split(at.src()).scale(f).plus(dst.minus(dst.scale(f))).join())
	})
	finish()
}
