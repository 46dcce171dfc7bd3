package main

import (
	"fmt"
	"slices"
	"strconv"
)

// A register is a general or a 128-bit one. It has a number once allocated.
type register struct {
	vector, constant bool
	number           int
	first, last      int // the lines between which it is in use
}

func (r *register) String() string {
	if r.vector {
		return strconv.Itoa(r.number)
	}
	return "R" + strconv.Itoa(r.number)
}

// A location is an operand in memory, and a literal any that needs no register.
type (
	location struct {
		offset string
		base   *register
	}
	literal string
)

func (m location) String() string { return fmt.Sprintf("%s(%s)", m.offset, m.base) }
func (s literal) String() string  { return string(s) }

// A line is a label or an instruction.
type line struct {
	label, target string
	format        string
	args          []fmt.Stringer
}

const moveVector, moveScalar = "VMOV V%s.B16, V%s.B16", "MOVD %s, %s"

func (l line) isMove() bool { return l.format == moveVector || l.format == moveScalar }

func (l line) String() string {
	var args []any
	for _, arg := range l.args {
		args = append(args, arg)
	}
	return fmt.Sprintf(l.format, args...)
}

func (l line) registers() (all []*register) {
	for _, arg := range l.args {
		switch arg := arg.(type) {
		case *register:
			all = append(all, arg)
		case location:
			all = append(all, arg.base)
		}
	}
	return all
}

// lifetimes returns the registers of lines, in the order of their first use.
func lifetimes(lines []line) (all []*register) {
	seen, labels := map[*register]bool{}, map[string]int{}
	for i, l := range lines {
		for _, r := range l.registers() {
			if r.last = i; !seen[r] {
				seen[r], r.first, all = true, i, append(all, r)
			}
		}
		if l.label != "" {
			labels[l.label] = i
		}
		// What a loop takes from before it is needed until the loop's end.
		if top, back := labels[l.target]; back {
			for _, r := range all {
				if r.first < top && r.last > top {
					r.last = i
				}
			}
		}
	}
	return all
}

// allocate numbers the registers, and reports whether there were enough.
func allocate(lines []line) bool {
	var live []*register
	for _, r := range lifetimes(lines) {
		live = slices.DeleteFunc(live, func(other *register) bool { return other.last <= r.first && other.first < r.first })
		var choices []int
		if l := lines[r.first]; l.isMove() {
			// A move to the same register is left out.
			if source, ok := l.args[0].(*register); ok {
				choices = append(choices, source.number)
			}
		}
		for n := range 32 {
			// The platform owns R18, and Go those from R27 on.
			if r.vector || n != 18 && n < 27 {
				choices = append(choices, n)
			}
		}
		free := slices.IndexFunc(choices, func(n int) bool {
			return !slices.ContainsFunc(live, func(other *register) bool { return other.vector == r.vector && other.number == n })
		})
		if free < 0 {
			return false
		}
		r.number, live = choices[free], append(live, r)
	}
	return true
}
