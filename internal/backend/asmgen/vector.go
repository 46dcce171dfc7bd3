package main

import (
	"fmt"
	"math"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These helpers let a kernel be written as expressions on 256-bit vectors. Each
// returns a new register, and takes operands in the order of Intel's manual.

func emit(opcode string, in ...Op) reg.VecVirtual {
	out := YMM()
	emitTo(out, opcode, in...)
	return out
}

func emitTo(out Op, opcode string, in ...Op) {
	slices.Reverse(in)
	Instruction(&ir.Instruction{Opcode: opcode, Operands: append(slices.Clone(in), out), Inputs: in, Outputs: []Op{out}, ISA: []string{"AVX2"}})
}

// load returns v in a register.
func load(v Op) Op {
	if IsMem(v) {
		return emit("VMOVDQU", v)
	}
	return v
}

func binary(opcode string) func(a, b Op) Op {
	return func(a, b Op) Op { return emit(opcode, load(a), b) }
}

func immediate(opcode string) func(a Op, n uint8) Op {
	return func(a Op, n uint8) Op { return emit(opcode, load(a), U8(n)) }
}

var (
	and, or, xor, shuffle  = binary("VPAND"), binary("VPOR"), binary("VPXOR"), binary("VPSHUFB")
	addW, mulW, mulRound   = binary("VPADDW"), binary("VPMULLW"), binary("VPMULHRSW")
	addB, addD, subD       = binary("VPADDUSB"), binary("VPADDD"), binary("VPSUBD")
	subW                   = binary("VPSUBW")
	minD, maxD             = binary("VPMINSD"), binary("VPMAXSD")
	leftW, rightW          = immediate("VPSLLW"), immediate("VPSRLW")
	leftD, rightD          = immediate("VPSLLD"), immediate("VPSRLD")
	add, sub, times, div   = binary("VADDPS"), binary("VSUBPS"), binary("VMULPS"), binary("VDIVPS")
	atLeast, atMost        = binary("VMAXPS"), binary("VMINPS")
	less, lessOrEqual      = compare(1), compare(2)
	greater, greaterOrSame = compare(14), compare(13)
)

func compare(predicate uint8) func(a, b Op) Op {
	return func(a, b Op) Op { return emit("VCMPPS", load(a), b, U8(predicate)) }
}

// choose returns yes in the lanes where mask is set, and no in the others.
func choose(mask, yes, no Op) Op { return emit("VBLENDVPS", load(no), yes, mask) }

func broadcast(m Op) Op     { return emit("VPBROADCASTD", m) }
func sqrt(v Op) Op          { return emit("VSQRTPS", v) }
func abs(v Op) Op           { return and(v, dword(1<<31-1)) }
func floor(v Op) Op         { return emit("VROUNDPS", v, U8(9)) }
func clamp(v, lo, hi Op) Op { return atMost(atLeast(v, lo), hi) }

// spread returns the low 32 bits of a general register in every lane.
func spread(r reg.GPVirtual) Op {
	x := XMM()
	VMOVD(r.As32(), x)
	return broadcast(x)
}

// variable returns a register that can be assigned to, starting as v.
func variable(v Op) reg.VecVirtual { return emit("VMOVDQU", v) }

var (
	constants   = map[string]Mem{}
	tableValues = map[string][]uint32{} // by symbol
)

// table returns read-only memory that holds values.
func table(values ...uint32) Mem {
	key := fmt.Sprint(values)
	m, ok := constants[key]
	if !ok {
		m = GLOBL(fmt.Sprintf("k%d", len(constants)), RODATA|NOPTR)
		for i := 0; i < len(values); i += 2 {
			DATA(i*4, U64(uint64(values[i])|uint64(values[i+1])<<32))
		}
		constants[key], tableValues[m.Symbol.Name] = m, values
	}
	return m
}

// byLane returns a constant vector.
func byLane(f func(lane uint32) uint32) Mem {
	return table(f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7))
}

func dword(v uint32) Mem    { return byLane(func(uint32) uint32 { return v }) }
func word(v uint16) Mem     { return dword(uint32(v) * 0x10001) }
func number(v float32) Mem  { return dword(math.Float32bits(v)) }
func infinity(sign int) Mem { return number(float32(math.Inf(sign))) }

// field returns a field of the struct that base points to, named type_field.
func field(base reg.Register, name string) Mem { return Mem{Symbol: Symbol{Name: name}, Base: base} }

func at(base reg.Register) Mem { return Mem{Base: base} }

// quad and long load a new general register; long extends the sign.
func quad(from Op) reg.GPVirtual {
	r := GP64()
	MOVQ(from, r)
	return r
}

func long(from Op) reg.GPVirtual {
	r := GP64()
	MOVLQSX(from, r)
	return r
}

func address(m Mem) reg.GPVirtual {
	r := GP64()
	LEAQ(m, r)
	return r
}

// argument loads a pointer or an int; base and length load those of a slice.
func argument(name string) reg.GPVirtual { return Load(Param(name), GP64()).(reg.GPVirtual) }
func base(name string) reg.GPVirtual     { return Load(Param(name).Base(), GP64()).(reg.GPVirtual) }
func length(name string) reg.GPVirtual   { return Load(Param(name).Len(), GP64()).(reg.GPVirtual) }

var labels int

func newLabel(name string) LabelRef {
	labels++
	return LabelRef(fmt.Sprint(name, labels))
}

func bindLabel(l LabelRef) { Label(string(l)) }

// here returns a new label for the next instruction.
func here(name string) LabelRef {
	l := newLabel(name)
	bindLabel(l)
	return l
}

// countDown runs body until n, which is positive, is used up in steps.
func countDown(n reg.GPVirtual, step uint8, body func()) {
	top := here("loop")
	body()
	SUBQ(U8(step), n)
	JG(top)
}

// eachVector runs body for each vector of some slices of 4-byte elements, which
// are as long as the first.
func eachVector(body func(at []Mem), names ...string) {
	i, n := quad(U32(0)), length(names[0])
	var operands []Mem
	for _, name := range names {
		operands = append(operands, at(base(name)).Idx(i, 4))
	}
	top := here("vector")
	body(operands)
	ADDQ(U8(8), i)
	CMPQ(i, n)
	JL(top)
}

// either runs yes if jump is taken, and otherwise no.
func either(jump func(Op), yes, no func()) {
	taken, done := newLabel("yes"), newLabel("done")
	jump(taken)
	no()
	JMP(done)
	bindLabel(taken)
	yes()
	bindLabelBeforeLabel(done)
}

// unless runs body if jump is not taken.
func unless(jump func(Op), body func()) {
	skip := newLabel("skip")
	jump(skip)
	body()
	bindLabelBeforeLabel(skip)
}

// bindLabelBeforeLabel binds a label where another may follow at once. Go's NOP takes no space.
func bindLabelBeforeLabel(l LabelRef) {
	bindLabel(l)
	NOP()
}

func finish() {
	VZEROUPPER()
	RET()
}
