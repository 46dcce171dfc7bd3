package main

//go:generate go run . -out ../cpu/blend_amd64.s blend
//go:generate go run . -out ../cpu/blend_arm64.s blend

import (
	"maps"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

func init() {
	families["blend"] = func() {
		porterDuff()
		blendWhole()
		blend()
	}
}

func porterDuff() {
	TEXT("porterDuffAsm", NOSPLIT, "func(out, src, dst []uint32, op *byte)")
	m, op := newMixer(), argument("op")
	var weights [4]Op
	for i := range weights {
		weights[i] = factor(emit("VPBROADCASTB", at(op).Offset(i)))
	}
	eachVector(func(v []Mem) {
		s, d := load(v[0]), load(v[1])
		weighted := func(p, other Op, w []Op) Op { return m.split(p).scale(xor(and(m.alpha(other), w[0]), w[1])).join() }
		VMOVDQU(addB(weighted(s, d, weights[:2]), weighted(d, s, weights[2:])), v[2])
	}, "src", "dst", "out")
	finish()
}

type rgb [3]Op

func (c rgb) each(f func(v Op) Op) rgb { return rgb{f(c[0]), f(c[1]), f(c[2])} }
func (c rgb) least() Op                { return atMost(atMost(c[0], c[1]), c[2]) }
func (c rgb) most() Op                 { return atLeast(atLeast(c[0], c[1]), c[2]) }
func (c rgb) saturation() Op           { return sub(c.most(), c.least()) }

func (c rgb) luminosity() Op {
	return add(add(times(c[0], number(0.3)), times(c[1], number(0.59))), times(c[2], number(0.11)))
}

func (c rgb) withSaturation(s Op) rgb {
	least, k := c.least(), div(s, atLeast(c.saturation(), number(1e-9)))
	return c.each(func(v Op) Op { return times(sub(v, least), k) })
}

func (c rgb) withLuminosity(l Op) rgb {
	own, tiny := c.luminosity(), number(1e-9)
	c = c.each(func(v Op) Op { return sub(v, own) })
	k := atMost(atMost(div(l, atLeast(sub(number(0), c.least()), tiny)), div(sub(number(1), l), atLeast(c.most(), tiny))), number(1))
	return c.each(func(v Op) Op { return add(times(v, k), l) })
}

func separable(f func(s, d Op) Op) func(s, d rgb) rgb {
	return func(s, d rgb) rgb { return rgb{f(s[0], d[0]), f(s[1], d[1]), f(s[2], d[2])} }
}

func soften(s, d Op) Op {
	dark := times(add(times(sub(times(d, number(16)), number(12)), d), number(3)), d)
	change := choose(lessOrEqual(d, number(0.25)), dark, sub(sqrt(d), d))
	change = choose(lessOrEqual(s, number(0.5)), times(d, sub(number(1), d)), change)
	return add(d, times(sub(add(s, s), number(1)), change))
}

// The values of paint.Blend.
const (
	multiply = 13 + iota
	screen
	overlay
	darken
	lighten
	colorDodge
	colorBurn
	hardLight
	softLight
	difference
	exclusion
	hue
	saturation
	colorize
	luminosity
)

var modes = map[uint8]func(s, d rgb) rgb{
	colorDodge: separable(func(s, d Op) Op { return clamp(div(d, sub(number(1), s)), number(0), number(1)) }),
	colorBurn:  separable(func(s, d Op) Op { return sub(number(1), clamp(div(sub(number(1), d), s), number(0), number(1))) }),
	softLight:  separable(soften),
	hue:        func(s, d rgb) rgb { return s.withSaturation(d.saturation()).withLuminosity(d.luminosity()) },
	saturation: func(s, d rgb) rgb { return d.withSaturation(s.saturation()).withLuminosity(d.luminosity()) },
	colorize:   func(s, d rgb) rgb { return s.withLuminosity(d.luminosity()) },
	luminosity: func(s, d rgb) rgb { return d.withLuminosity(s.luminosity()) },
}

// pick runs body for the one of the sorted values that is in mode.
func pick(mode Op, values []uint8, body func(value uint8)) {
	mid := len(values) / 2
	if mid == 0 {
		body(values[0])
		return
	}
	CMPL(mode, U8(values[mid]))
	either(JB, func() { pick(mode, values[:mid], body) }, func() { pick(mode, values[mid:], body) })
}

// blendWhole is for the modes that are exact in integers. It has a loop for each mode.
func blendWhole() {
	TEXT("blendWholeAsm", NOSPLIT, "func(out, src, dst []uint32, mode uint8)")
	mode, m := Load(Param("mode"), GP32()), newMixer()
	alphas := load(byLane(func(i uint32) uint32 { return 0x80038003 + i%4*0x00040004 }))
	pick(mode, []uint8{multiply, screen, overlay, darken, lighten, hardLight, difference, exclusion}, func(mode uint8) {
		eachVector(func(v []Mem) {
			src, dst := load(v[0]), load(v[1])
			if mode == overlay {
				src, dst = dst, src
			}
			sa, da := shuffle(src, alphas), shuffle(dst, alphas)
			channels := func(s, d Op, colors func(Op) Op) Op {
				var less Op
				switch mode {
				case multiply:
					less = addW(mulW(s, subW(da, d)), mulW(d, sa))
				case screen, exclusion:
					less = mulW(s, d)
				case darken:
					less = emit("VPMAXUW", mulW(s, da), mulW(d, sa))
				case lighten, difference:
					less = emit("VPMINUW", mulW(s, da), mulW(d, sa))
				default:
					rest := subW(sa, s)
					less = addW(mulW(s, subW(da, d)), mulW(d, rest))
					less = emit("VPBLENDVB", less, subW(mulW(sa, da), less), emit("VPCMPGTW", s, rest))
				}
				if mode == difference || mode == exclusion {
					less = addW(less, colors(less))
				}
				sum := addW(subW(mulW(addW(s, d), m.low), less), word(128))
				return rightW(addW(sum, rightW(sum, 8)), 8)
			}
			s, d := m.split(src), m.split(dst)
			even := channels(s.even, d.even, func(v Op) Op { return v })
			VMOVDQU(halves{even, channels(s.odd, d.odd, func(v Op) Op { return and(v, dword(0xffff)) })}.join(), v[2])
		}, "src", "dst", "out")
	})
	finish()
}

// blend has one loop for all modes, in which a predictable branch picks the mix.
// Neighbours are often alike, so it keeps the last vectors and their result.
func blend() {
	TEXT("blendAsm", NOSPLIT, "func(out, src, dst []uint32, mode uint8)")
	mode, last := Load(Param("mode"), GP32()), AllocLocal(96)
	for i := range 3 {
		VMOVDQU(load(dword(0)), last.Offset(i*32))
	}
	eachVector(func(v []Mem) {
		s, d := load(v[0]), load(v[1])
		VPTEST(s, s)
		either(JE, func() { VMOVDQU(d, v[2]) }, func() {
			change := or(xor(s, last), xor(d, last.Offset(32)))
			VPTEST(change, change)
			unless(JE, func() {
				VMOVDQU(s, last)
				VMOVDQU(d, last.Offset(32))
				VMOVDQU(blendVector(mode, v[0], v[1]), last.Offset(64))
			})
			VMOVDQU(load(last.Offset(64)), v[2])
		})
	}, "src", "dst", "out")
	finish()
}

func blendVector(mode Op, src, dst Mem) Op {
	straight := func(p Op) rgb {
		alpha := atLeast(channel(p, 3), number(1))
		return rgb{div(channel(p, 0), alpha), div(channel(p, 1), alpha), div(channel(p, 2), alpha)}
	}
	cs, cd := straight(load(src)), straight(load(dst))
	pick(mode, slices.Sorted(maps.Keys(modes)), func(mode uint8) {
		for c, mix := range modes[mode](cs, cd) {
			VMOVDQU(mix, cs[c])
		}
	})

	s, d := load(src), load(dst)
	sa, da := channel(s, 3), channel(d, 3)
	both, onlyS, onlyD, unit := times(sa, da), sub(number(255), da), sub(number(255), sa), number(1.0/255)
	out := func(c uint32) Op {
		return times(add(add(times(channel(s, c), onlyS), times(channel(d, c), onlyD)), times(cs[c], both)), unit)
	}
	return pack(out(0), out(1), out(2), sub(add(sa, da), times(both, unit)))
}
