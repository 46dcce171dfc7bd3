package main

import (
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/ir"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A pair is the low and high halves of a vector, which may be one register.
type pair [2]*register

func newVector() *register { return &register{vector: true} }

// vector lowers an instruction on vectors.
func (l *lowering) vector(in *ir.Instruction) {
	// In the order of Intel's manual, with the result first.
	args := slices.Clone(in.Operands)
	slices.Reverse(args)
	switch op := in.Opcode; op {
	case "VZEROUPPER":
	case "VMOVDQU", "VMOVUPS":
		l.move(args[0], args[1])
	case "VMOVD", "VMOVQ", "VMOVHPS":
		l.movePart(op, args[0], args[1])
	case "VMOVSS", "VPBROADCASTB", "VPBROADCASTW", "VPBROADCASTD", "VPBROADCASTQ", "VBROADCASTI128":
		r := l.broadcast(op, args[1])
		l.assign(args[0], pair{r, r})
	case "VEXTRACTI128":
		r := l.pair(args[1])[integer(args[2])]
		l.assign(args[0], pair{r, r})
	case "VPERMD": // only to bring together the first lane of each half
		v := l.pair(args[2])
		r := l.op("ZIP1_4S", v[0], v[1])
		l.assign(args[0], pair{r, r})
	case "VPBLENDD":
		l.assign(args[0], l.insert(l.pair(args[1]), l.pair(args[2]), integer(args[3])))
	case "VPTEST", "VTESTPS":
		l.test(l.pair(args[0]), l.pair(args[1]))
	case "VUCOMISS":
		l.emit("FCMPS F%s, F%s", l.broadcast("VMOVSS", args[1]), l.pair(args[0])[0])
	case "VMOVMSKPS":
		v, bits := l.pair(args[1]), l.pair(byLane(func(i uint32) uint32 { return 1 << i }))
		both := l.op("ORR_16B", l.op("AND_16B", v[0], bits[0]), l.op("AND_16B", v[1], bits[1]))
		l.emit("FMOVS F%s, %s", l.op("ADDV_4S", both), l.general(args[0]))
	case "UMLAL_4S", "UMLAL2_4S":
		sum, a, b := l.pair(args[0]), l.pair(args[1]), l.pair(args[2])
		for i := range sum {
			l.update(op, sum[i], a[i], b[i])
		}
	default:
		l.eachHalf(op, args[0], args[1:])
	}
}

// pair returns the registers that hold op, loading it if it is in memory.
func (l *lowering) pair(op Op) pair {
	m, ok := op.(Mem)
	if !ok {
		return l.vectors[op.(reg.Register).ID()]
	}
	if p, ok := l.constants[m.Asm()]; ok {
		return p
	}
	start, p := len(l.lines), pair{newVector(), newVector()}
	values := tableValues[m.Symbol.Name]
	if values != nil && slices.Equal(values[:4], values[4:]) {
		p[1] = p[0]
		l.emit("FMOVQ %s, F%s", l.memory(m), p[0])
	} else {
		l.emit("FLDPQ %s, (F%s, F%s)", l.memory(m), p[0], p[1])
	}
	if values != nil {
		p[0].constant, p[1].constant = true, true
		if len(l.constants) < l.mayHoist {
			l.constants[m.Asm()], l.entry, l.lines = p, append(l.entry, l.lines[start:]...), l.lines[:start]
		}
	}
	return p
}

// assign gives a virtual register a value.
func (l *lowering) assign(to Op, v pair) {
	for half := range v {
		l.assignHalf(to, half, v[half])
	}
}

func (l *lowering) assignHalf(to Op, half int, r *register) {
	id := to.(reg.Register).ID()
	p := l.vectors[id]
	if l.writes[id] == 1 {
		p[half] = r
	} else {
		if p[half] == nil {
			p[half] = newVector()
		}
		l.emit(moveVector, r, p[half])
	}
	l.vectors[id] = p
}

func (l *lowering) copyOf(r *register) *register {
	out := newVector()
	l.emit(moveVector, r, out)
	return out
}

func (l *lowering) move(to, from Op) {
	v := l.pair(from)
	switch m, store := to.(Mem); {
	case store && IsXMM(from):
		l.emit("FMOVQ F%s, %s", v[0], l.memory(m))
	case store:
		l.emit("FSTPQ (F%s, F%s), %s", v[0], v[1], l.memory(m))
	case IsMem(from) || l.writes[to.(reg.Register).ID()] > 1:
		l.assign(to, v)
	default:
		l.assign(to, pair{l.copyOf(v[0]), l.copyOf(v[1])})
	}
}

// movePart stores some lanes of the low half, or takes one from a general register.
func (l *lowering) movePart(op string, to, from Op) {
	m, store := to.(Mem)
	switch {
	case !store:
		r := newVector()
		l.emit("FMOVS %s, F%s", l.general(from), r)
		l.assign(to, pair{r, r})
	case op == "VMOVHPS":
		l.emit("VST1 V%s.D[1], %s", l.pair(from)[0], l.exactly(m))
	case op == "VMOVQ":
		l.emit("FMOVD F%s, %s", l.pair(from)[0], l.memory(m))
	default:
		l.emit("FMOVS F%s, %s", l.pair(from)[0], l.memory(m))
	}
}

// exactly returns m as a location with no offset.
func (l *lowering) exactly(m Mem) location {
	if operand, ok := l.memory(m).(location); ok && operand.offset == "" {
		return operand
	}
	r := new(register)
	l.addressTo(r, m)
	return location{base: r}
}

func (l *lowering) broadcast(op string, from Op) *register {
	out := newVector()
	switch m, load := from.(Mem); {
	case !load:
		l.emit("VDUP V%s.S[0], V%s.S4", l.pair(from)[0], out)
	case op == "VMOVSS":
		l.emit("FMOVS %s, F%s", l.memory(m), out)
	case op == "VBROADCASTI128":
		l.emit("FMOVQ %s, F%s", l.memory(m), out)
	default:
		l.emit("VLD1R %s, [V%s."+map[byte]string{'B': "B16", 'W': "H8", 'D': "S4", 'Q': "D2"}[op[len(op)-1]]+"]", l.exactly(m), out)
	}
	return out
}

// insert returns v with one lane, or an aligned two, taken from other. Lanes are
// filled in order, so the later ones of a half may hold anything.
func (l *lowering) insert(v, other pair, lanes int64) pair {
	half := 0
	if lanes > 15 {
		half, lanes = 1, lanes>>4
	}
	if lanes&1 != 0 {
		v[half] = other[half]
		return v
	}
	part := map[int64]string{2: "S[1]", 4: "S[2]", 8: "S[3]", 12: "D[1]"}[lanes]
	v[half] = l.copyOf(v[half])
	l.emit("VMOV V%s."+part+", V%s."+part, other[half], v[half])
	return v
}

// test sets the flags for the jump that follows: by carry, whether a has every
// bit of b, and otherwise whether it has none.
func (l *lowering) test(a, b pair) {
	carry := l.next.Opcode == "JCS" || l.next.Opcode == "JCC"
	var found *register
	switch {
	case carry && b[0] == b[1]:
		found = l.op("BIC_16B", b[0], l.op("AND_16B", a[0], a[1]))
	case !carry && a == b:
		found = l.op("ORR_16B", a[0], a[1])
	default:
		panic("cannot lower this test")
	}
	r := new(register)
	l.emit("FMOVD F%s, %s", l.op("UMAXP_4S", found, found), r)
	if carry {
		l.emit("CMP $1, %s", r)
	} else {
		l.emit("CMP $0, %s", r)
	}
}

// op returns the result of an instruction of [encodings].
func (l *lowering) op(name string, sources ...*register) *register {
	return l.update(name, newVector(), sources...)
}

// update is op with the result in out, which some instructions also read.
func (l *lowering) update(name string, out *register, sources ...*register) *register {
	l.macros[name] = macro(name, len(sources))
	format, args := name+"(%s", []fmt.Stringer{out}
	for _, r := range sources {
		format, args = format+", %s", append(args, r)
	}
	l.emit(format+")", args...)
	return out
}
