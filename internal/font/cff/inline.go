package cff

import (
	"errors"
	"sync"
)

// Limits on one glyph's program, with its subroutines copied in.
const (
	maxNesting = 10 // the format's own
	maxSteps   = 1 << 18
	maxBytes   = 1 << 20
	// Once maxSlowGlyphs of a font have passed a limit, the others get reducedSteps.
	maxSlowGlyphs, reducedSteps = 32, 1 << 12
)

var errProgramLimit = errors.New("its subroutines exceed the limit on nesting, steps or length")

// The operators of a glyph's program. Only version 1 has return and endchar.
const (
	opHStem, opVStem, opHStemHM, opVStemHM, opHintMask, opCounterMask = 1, 3, 18, 23, 19, 20
	opCallLocal, opCallGlobal, opReturn, opEndChar                    = 10, 29, 11, 14
	opEscape, opSetVSIndex, opBlend                                   = 12, 15, 16
)

// An inliner copies a glyph's program with each call replaced by what it calls.
// It follows the depth of the stack, since hint masks take their length from it.
type inliner struct {
	font *Font
	private
	out       []byte
	stack     []int // the position in out of each operand
	stems     int
	stepsLeft int
	ended     bool
}

var inliners = sync.Pool{New: func() any { return new(inliner) }}

// pop removes the top operand, and returns its value and its position in out.
func (in *inliner) pop() (value, position int) {
	position, in.stack = in.stack[len(in.stack)-1], in.stack[:len(in.stack)-1]
	value, _ = readOperand(in.out[position:])
	return value, position
}

// inline appends program, which is nesting calls deep, to in.out.
func (in *inliner) inline(program []byte, nesting int) error {
	isVariable := in.font.variable != nil
	for len(program) > 0 && !in.ended {
		in.stepsLeft--
		if in.stepsLeft < 0 || nesting > maxNesting || len(in.out) > maxBytes {
			return errProgramLimit
		}
		_, length := readOperand(program)
		switch operator := program[0]; {
		case length > 0:
			in.stack = append(in.stack, len(in.out))
		case operator == opCallLocal || operator == opCallGlobal:
			if err := in.inline(in.popSubroutine(operator), nesting+1); err != nil {
				return err
			}
			program = program[1:]
		case operator == opReturn && !isVariable:
			return nil
		default:
			length = in.applyOperator(operator)
		}
		in.out, program = append(in.out, program[:length]...), program[length:]
	}
	return nil
}

// popSubroutine removes the operand of a call from the stack and from in.out, and returns what it calls.
func (in *inliner) popSubroutine(operator byte) []byte {
	subroutines, bias := in.local, 107
	if operator == opCallGlobal {
		subroutines = in.font.global
	}
	if subroutines.count >= 33900 {
		bias = 32768
	} else if subroutines.count >= 1240 {
		bias = 1131
	}
	number, position := in.pop()
	in.out = in.out[:position]
	return subroutines.item(number + bias)
}

// applyOperator updates the stack for operator, and returns its length with the bytes that follow it.
func (in *inliner) applyOperator(operator byte) (length int) {
	length = 1
	depth := 0
	switch operator {
	case opHStem, opVStem, opHStemHM, opVStemHM:
		in.stems += len(in.stack) / 2
	case opHintMask, opCounterMask:
		in.stems += len(in.stack) / 2
		length += (in.stems + 7) / 8
	case opEscape:
		length = 2
	case opEndChar:
		in.ended = true
	case opSetVSIndex:
		in.vsindex, _ = in.pop()
	case opBlend:
		count, _ := in.pop()
		depth = len(in.stack) - count*len(in.font.variable.VarStore.ItemVariationDatas[in.vsindex].RegionIndexes)
	}
	in.stack = in.stack[:depth]
	return length
}
