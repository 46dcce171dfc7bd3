package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/mmcloughlin/avo/ir"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Arm's names for x86's moves, arithmetic and conditions.
var (
	moves      = map[string]string{"MOVQ": "MOVD", "MOVL": "MOVWU", "MOVLQSX": "MOVW", "MOVWQSX": "MOVH", "MOVWQZX": "MOVHU", "MOVBLZX": "MOVBU"}
	arithmetic = map[string]string{"ADDQ": "ADD", "ADDL": "ADDW", "SUBQ": "SUB", "ANDQ": "AND", "ANDL": "ANDW", "ORQ": "ORR", "IMULQ": "MUL", "SHLQ": "LSL", "SHRQ": "LSR"}
	conditions = map[string]string{
		"JE": "EQ", "JNE": "NE", "JG": "GT", "JGE": "GE", "JL": "LT", "JLE": "LE",
		"JB": "LO", "JCS": "LO", "JAE": "HS", "JCC": "HS", "JA": "HI", "JBE": "LS",
		"CMOVQGT": "GT", "CMOVQLT": "LT", "CMOVQHI": "HI",
	}
)

func (l *lowering) scalar(in *ir.Instruction) {
	op, args := in.Opcode, in.Operands
	// The last letter of an opcode gives the size of its operands.
	arg := func(i int) fmt.Stringer { return l.value(args[i], op[len(op)-1]) }
	switch {
	case moves[op] != "":
		l.emit(moves[op]+" %s, %s", l.operand(args[0]), l.operand(args[1]))
	case arithmetic[op] != "":
		tested := l.next != nil && conditions[l.next.Opcode] != ""
		if tested && op == "SUBQ" {
			l.emit("SUBS %s, %s", arg(0), arg(1))
		} else if l.emit(arithmetic[op]+" %s, %s", arg(0), arg(1)); tested {
			l.emit("CMP $0, %s", arg(1))
		}
	case strings.HasPrefix(op, "CMOV"):
		l.emit("CSEL "+conditions[op]+", %s, %s, %s", l.operand(args[0]), l.operand(args[1]), l.operand(args[1]))
	case op == "JMP" || conditions[op] != "":
		target := args[0].Asm()
		l.lines = append(l.lines, line{format: "B" + conditions[op] + " " + target, target: target})
	case op == "CMPQ":
		l.emit("CMP %s, %s", arg(1), arg(0))
	case op == "CMPL" || op == "CMPB":
		l.emit("CMPW %s, %s", arg(1), arg(0))
	case op == "TESTQ":
		l.emit("TST %s, %s", arg(0), arg(1))
	case op == "LEAQ":
		l.addressTo(l.general(args[1]), args[0].(Mem))
	case op == "NOTQ":
		l.emit("MVN %s, %s", arg(0), arg(0))
	case op == "IMUL3Q":
		by := new(register)
		l.emit(moveScalar, arg(0), by)
		l.emit("MUL %s, %s, %s", by, arg(1), arg(2))
	case op == "BSFQ":
		l.emit("RBIT %s, %s", arg(0), arg(1))
		l.emit("CLZ %s, %s", arg(1), arg(1))
	case op == "BTRQ":
		bit := new(register)
		l.emit("MOVD $1, %s", bit)
		l.emit("LSL %s, %s", arg(0), bit)
		l.emit("BIC %s, %s", bit, arg(1))
	case op == "PREFETCHT0":
		l.emit("PRFM %s, PLDL1KEEP", l.memory(args[0].(Mem)))
	case op == "RET":
		l.emit("RET")
	case op != "NOP":
		panic("cannot lower " + op)
	}
}

func (l *lowering) general(op Op) *register {
	id := op.(reg.Register).ID()
	if l.scalars[id] == nil {
		l.scalars[id] = new(register)
	}
	return l.scalars[id]
}

func integer(op Op) int64 {
	n, err := strconv.ParseInt(op.Asm()[1:], 0, 64)
	if err != nil {
		panic(err)
	}
	return n
}

func (l *lowering) operand(op Op) fmt.Stringer {
	switch op := op.(type) {
	case Mem:
		return l.memory(op)
	case Constant:
		return literal(fmt.Sprint("$", integer(op)))
	}
	return l.general(op)
}

// value returns a register or a number, loading op if it is in memory.
func (l *lowering) value(op Op, size byte) fmt.Stringer {
	if !IsMem(op) {
		return l.operand(op)
	}
	r := new(register)
	l.emit(map[byte]string{'Q': "MOVD", 'L': "MOVWU", 'B': "MOVBU"}[size]+" %s, %s", l.operand(op), r)
	return r
}

type indexing struct {
	base, index reg.ID
	scale       uint8
}

// memory returns m as a register and an offset.
func (l *lowering) memory(m Mem) fmt.Stringer {
	switch m.Base {
	case reg.StaticBase:
		return l.table(m.Symbol.Name)
	case reg.FramePointer:
		return literal(m.Asm())
	case reg.StackPointer:
		if m.Disp += localsStart; m.Index == nil {
			return literal(offset(m) + "(RSP)")
		}
	}
	if m.Index == nil {
		return location{offset(m), l.general(m.Base)}
	}
	key := indexing{m.Base.ID(), m.Index.ID(), m.Scale}
	if l.indexed[key] == nil {
		sum := new(register)
		base := sum
		if m.Base == reg.StackPointer {
			l.emit("MOVD RSP, %s", sum)
		} else {
			base = l.general(m.Base)
		}
		l.emit("ADD %s"+map[uint8]string{2: "<<1", 4: "<<2", 8: "<<3"}[m.Scale]+", %s, %s", l.general(m.Index), base, sum)
		l.indexed[key] = sum
	}
	return location{offset(m), l.indexed[key]}
}

func offset(m Mem) string {
	switch {
	case m.Disp == 0:
		return m.Symbol.Name
	case m.Symbol.Name == "":
		return strconv.Itoa(m.Disp)
	}
	return fmt.Sprintf("(%s%+d)", m.Symbol.Name, m.Disp)
}

func (l *lowering) addressTo(r *register, m Mem) {
	if from, ok := l.memory(m).(location); !ok {
		l.emit("MOVD $%s, %s", l.memory(m), r)
	} else if from.offset == "" {
		l.emit(moveScalar, from.base, r)
	} else {
		l.emit("ADD $"+from.offset+", %s, %s", from.base, r)
	}
}
