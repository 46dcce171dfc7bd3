package main

//go:generate go run . -out ../cpu/blit_amd64.s blit
//go:generate go run . -out ../cpu/blit_arm64.s blit

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func init() {
	families["blit"] = func() {
		blit("blitAsm", false)
		blit("blitRowsAsm", true)
	}
}

// The layout of frame.Instance and frame.Source, which a test of internal/backend/cpu holds.
const (
	instanceColor, instanceSource, instanceBytes = 8, 12, 16

	kindSolid, kindStretchX, kindStretchY = 1 << 29, 2 << 29, 3 << 29
	kindSprite                            = -1 << 31 // 4<<29, as a signed operand
	pageSize                              = 256
)

// A blitter writes a kernel that draws a slice of instances.
//
// Masks are drawn in columns one vector wide, since most are no wider than that.
// The lanes past an instance's right edge get no coverage, and so store what
// they loaded: that is several times faster than a masked store on AMD.
type blitter struct {
	mixer
	byRow      bool
	args, in   reg.GPVirtual
	stride     reg.GPVirtual
	next, stop LabelRef
	end        Mem // holds the address after the last instance

	// The visible part of the instance, which starts at its pixel (u, v).
	dst, x, w, h, u, v reg.GPVirtual
	rows               Mem // holds the address of its first row's colour
}

func blit(name string, byRow bool) {
	TEXT(name, NOSPLIT, "func(a *byte, instances []byte) int")
	b := blitter{mixer: newMixer(), byRow: byRow, args: argument("a"), in: base("instances"), next: newLabel("next"), stop: newLabel("stop")}
	b.stride, b.rows = quad(b.field("dst").Offset(planeStride)), AllocLocal(8)

	origin := AllocLocal(8)
	b.end = AllocLocal(8)
	MOVQ(b.pixel(b.field("dst"), long(b.field("x")), long(b.field("y"))), origin)
	n := length("instances")
	SHLQ(U8(4), n)
	JE(b.stop)
	ADDQ(b.in, n)
	MOVQ(n, b.end)

	top := here("instance")
	var y reg.GPVirtual
	y, b.h, b.v = b.cut(1)
	b.x, b.w, b.u = b.cut(0)
	if byRow {
		row := quad(y)
		SUBQ(long(b.field("scissor").Offset(4)), row)
		MOVQ(address(b.field("rows").Idx(row, 4)), b.rows)
	}
	b.dst = b.pixel(origin, b.x, y)
	b.dispatch()

	bindLabel(b.next)
	ADDQ(U8(instanceBytes), b.in)
	CMPQ(b.in, b.end)
	JB(top)
	bindLabel(b.stop)
	SUBQ(base("instances"), b.in)
	SHRQ(U8(4), b.in)
	Store(b.in, ReturnIndex(0))
	finish()
}

func (b *blitter) field(name string) Mem { return field(b.args, "blitArgs_"+name) }

// pixel returns the address of (x, y), and spoils y.
func (b *blitter) pixel(origin Mem, x, y reg.GPVirtual) reg.GPVirtual {
	IMULQ(b.stride, y)
	ADDQ(origin, y)
	return address(at(y).Idx(x, 4))
}

// cut limits the instance to the scissor along one axis.
func (b *blitter) cut(axis int) (start, size, skipped reg.GPVirtual) {
	own, size := GP64(), GP64()
	MOVWQSX(at(b.in).Offset(axis*2), own)
	MOVWQSX(at(b.in).Offset(axis*2+4), size)
	start, limit := long(b.field("scissor").Offset(axis*4)), long(b.field("scissor").Offset(axis*4+8))
	CMPQ(own, start)
	CMOVQGT(own, start)
	CMPQ(size, limit)
	CMOVQGT(limit, size)
	SUBQ(start, size)
	JLE(b.next)
	skipped = quad(start)
	SUBQ(own, skipped)
	return start, size, skipped
}

func (b *blitter) dispatch() {
	source := at(b.in).Offset(instanceSource)
	mask, solid, stretchX, stretchY := newLabel("mask"), newLabel("solid"), newLabel("stretchX"), newLabel("stretchY")
	for _, kind := range []struct {
		end int32
		to  LabelRef
	}{{kindSolid, mask}, {kindStretchX, solid}, {kindStretchY, stretchX}, {kindSprite, stretchY}} {
		CMPL(source, I32(kind.end))
		JB(kind.to)
	}
	if !b.byRow {
		b.sprite()
	}
	JMP(b.next)
	bindLabel(stretchY)
	b.stretchY()
	JMP(b.next)
	bindLabel(stretchX)
	b.needRoom()
	b.spans(b.texels("masks", nil, b.v))
	JMP(b.next)
	bindLabel(solid)
	b.solid()
	JMP(b.next)
	bindLabel(mask)
	b.needRoom()
	b.mask(b.texels("masks", b.u, b.v), pageSize)
	NOP()
}

// needRoom gives up if the last vector of a row would pass the surface's edge.
func (b *blitter) needRoom() {
	end := address(at(b.w).Offset(7))
	ANDL(I8(-8), end.As32())
	ADDL(b.x.As32(), end.As32())
	CMPL(end.As32(), b.field("writableEnd"))
	JG(b.stop)
}

// texels returns the address of the texel (u, v) from the source's. Nil is 0.
func (b *blitter) texels(pages string, u, v reg.GPVirtual) reg.GPVirtual {
	page, texel := GP64(), GP64()
	MOVWQZX(at(b.in).Offset(instanceSource), texel)
	MOVWQZX(at(b.in).Offset(instanceSource+2), page)
	ANDQ(U32(1<<13-1), page)
	MOVQ(at(quad(b.field(pages))).Idx(page, 8), page)
	if u != nil {
		ADDQ(u, texel)
	}
	if v != nil {
		row := quad(v)
		SHLQ(U8(8), row)
		ADDQ(row, texel)
	}
	if pages == "sprites" {
		SHLQ(U8(2), texel)
	}
	ADDQ(at(page), texel)
	return texel
}

func (b *blitter) color() Op { return broadcast(at(b.in).Offset(instanceColor)) }

// ifOpaque tests the alpha of the instance's colour.
func (b *blitter) ifOpaque(yes, no func()) {
	CMPB(at(b.in).Offset(instanceColor+3), U8(255))
	either(JE, yes, no)
}

// rowColors returns a function that gives the colour of each row in turn.
func (b *blitter) rowColors() func() Op {
	if !b.byRow {
		color := b.color()
		return func() Op { return color }
	}
	row := quad(b.rows)
	return func() Op {
		defer ADDQ(U8(4), row)
		return broadcast(at(row))
	}
}

// columns runs body for each column, with the order of its coverage, and moves
// texels along.
func (b *blitter) columns(texels reg.GPVirtual, body func(order Op)) {
	var orders []uint32
	for n := range uint32(9) {
		for lane := range uint32(8) {
			if orders = append(orders, lane*0x01010101); lane >= n {
				orders[len(orders)-1] = 0x80808080
			}
		}
	}
	countDown(b.w, 8, func() {
		b.prefetch(8)
		n := quad(U32(8))
		CMPQ(b.w, n)
		CMOVQLT(b.w, n)
		SHLQ(U8(5), n)
		body(load(at(address(table(orders...))).Idx(n, 1)))
		ADDQ(U8(32), b.dst)
		ADDQ(U8(8), texels)
	})
}

// prefetch asks for some more of the next band.
func (b *blitter) prefetch(lines int) {
	if neon {
		return
	}
	ahead := quad(b.field("prefetchStart"))
	CMPQ(ahead, b.field("prefetchEnd"))
	unless(JAE, func() {
		for i := range lines {
			PREFETCHT1(at(ahead).Offset(i * 64))
		}
		ADDQ(U32(lines*64), ahead)
		MOVQ(ahead, b.field("prefetchStart"))
	})
}

// down replaces each vector of a column with what body makes of it.
func (b *blitter) down(body func(dst Mem) Op) {
	dst := quad(b.dst)
	countDown(quad(b.h), 1, func() {
		VMOVDQU(body(at(dst)), at(dst))
		ADDQ(b.stride, dst)
	})
}

func (b *blitter) mask(texels reg.GPVirtual, pitch uint32) {
	const translucent, opaque, black = 0, 1, 2
	draw := func(ink int) {
		var color halves
		var whole Op
		if ink == black {
			whole = b.color()
		} else if !b.byRow {
			color = b.split(b.color())
		}
		b.columns(texels, func(order Op) {
			src := quad(texels)
			var colors func() Op
			if b.byRow {
				colors = b.rowColors()
			}
			b.down(func(dst Mem) Op {
				if b.byRow {
					color = b.split(colors())
				}
				bytes := shuffle(emit("VPBROADCASTQ", at(src)), order)
				f := factor(bytes)
				ADDQ(U32(pitch), src)
				switch ink {
				case black:
					return b.over(and(bytes, whole), xor(f, b.full), dst)
				case opaque:
					return color.scale(f).plus(b.split(dst).scale(xor(f, b.full))).join()
				}
				s := color.scale(f).join()
				return b.over(s, b.rest(s), dst)
			})
		})
	}
	if b.byRow {
		CMPB(b.field("opaque"), U8(0))
		either(JE, func() { draw(translucent) }, func() { draw(opaque) })
		return
	}
	CMPL(at(b.in).Offset(instanceColor), I32(-1<<24))
	either(JE, func() { draw(black) }, func() {
		either(JA, func() { draw(opaque) }, func() {
			CMPQ(b.w, U8(16))
			unless(JL, func() {
				rgb := long(at(b.in).Offset(instanceColor))
				ANDQ(U32(1<<24-1), rgb)
				unless(JNE, func() { b.shadow(texels) })
			})
			draw(translucent)
		})
	})
}

func (b *blitter) stretchY() {
	b.needRoom()
	texels := b.texels("masks", b.u, nil)
	if b.byRow {
		b.mask(texels, 0)
		return
	}
	color := b.split(b.color())
	b.columns(texels, func(order Op) {
		s := color.scale(cover(at(texels), order)).join()
		rest := b.rest(s)
		b.down(func(dst Mem) Op { return b.over(s, rest, dst) })
	})
}

// narrow is the greatest width at which a solid is stored in columns, which
// spares a mispredicted branch in each row.
const narrow = 64

func (b *blitter) solid() {
	translucent := newLabel("translucent")
	if b.byRow {
		CMPB(b.field("opaque"), U8(0))
		JE(translucent)
	} else {
		CMPB(at(b.in).Offset(instanceColor+3), U8(255))
		JNE(translucent)
	}
	CMPQ(b.w, U8(8))
	unless(JGE, func() {
		b.needRoom()
		lanes, colors := firstLanes(b.w), b.rowColors()
		b.down(func(dst Mem) Op { return choose(lanes, colors(), dst) })
		JMP(b.next)
	})
	CMPQ(b.w, U8(narrow))
	unless(JG, func() {
		last := address(at(b.dst).Idx(b.w, 4).Offset(-32))
		countDown(b.w, 8, func() {
			CMPQ(b.dst, last)
			CMOVQHI(last, b.dst)
			colors := b.rowColors()
			b.down(func(Mem) Op { return colors() })
			ADDQ(U8(32), b.dst)
		})
		JMP(b.next)
	})
	colors := b.rowColors()
	countDown(b.h, 1, func() {
		fillRow(b.dst, b.w, colors())
		ADDQ(b.stride, b.dst)
	})
	JMP(b.next)

	bindLabel(translucent)
	b.needRoom()
	b.spans(nil)
}

// spans draws rows of one colour each, scaled by a column of texels unless nil.
func (b *blitter) spans(texels reg.GPVirtual) {
	lanes, colors := tailLanes(b.w), b.rowColors()
	countDown(b.h, 1, func() {
		s := colors()
		if texels != nil {
			s = b.split(s).scale(factor(emit("VPBROADCASTB", at(texels)))).join()
			ADDQ(U32(pageSize), texels)
		}
		rest := b.rest(s)
		alongRow(b.w, func(x reg.GPVirtual) { b.put(s, rest, x) }, func(x reg.GPVirtual) {
			s := and(s, lanes)
			b.put(s, b.rest(s), x)
		})
		ADDQ(b.stride, b.dst)
	})
}

func (b *blitter) put(s, rest Op, x reg.GPVirtual) {
	dst := at(b.dst).Idx(x, 4)
	VMOVDQU(b.over(s, rest, dst), dst)
}
