package svg

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// variables holds the custom properties that one element declares.
type variables struct {
	values map[string]string
	outer  *variables
}

// A variableKey identifies the declaration of a custom property.
type variableKey struct {
	name  string
	scope *variables
}

// A substitution is the scratch state for replacing the variables of one value.
type substitution struct {
	output    []byte
	bytesLeft int           // how much may still be read
	active    []variableKey // the variables being expanded, outermost first
	// cycleStart is the lowest index in active that is part of a reference cycle.
	cycleStart int
}

// declareVariable adds a custom property to s, whose parent style is set.
func (s *style) declareVariable(name, value string) {
	if s.variables == s.parent.variables {
		s.variables = &variables{map[string]string{}, s.parent.variables}
	}
	if isCSSWideKeyword(value) && !strings.EqualFold(value, "initial") {
		delete(s.variables.values, name)
	} else {
		s.variables.values[name] = value
	}
}

// substitute replaces each var() in a value, and reports whether there is any. One that cannot be
// resolved makes the whole value "unset".
func (r *styleResolver) substitute(value string, s *style) (string, bool) {
	if !strings.Contains(value, "var(") {
		return strings.TrimSpace(value), false
	}
	state := &r.substitution
	state.output, state.bytesLeft, state.cycleStart = state.output[:0], len(value)+maxValueBytes, maxCSSDepth
	if !r.expand(value, s.variables, 0) {
		r.skipped.add(skippedVariable)
		return "unset", true
	}
	return strings.TrimSpace(string(state.output)), true
}

// expand appends text to the output, with its variables looked up in scope.
func (r *styleResolver) expand(text string, scope *variables, depth int) bool {
	state := &r.substitution
	state.bytesLeft -= 1 + len(text)
	if state.bytesLeft < 0 {
		r.exhaustBudget()
	}
	if depth == maxCSSDepth {
		r.skipped.add(skippedVariable)
		return false
	}
	if !r.chargeBudget(1 + len(text)/bytesPerElement) {
		return false
	}
	for {
		before, rest, found := strings.Cut(text, "var(")
		state.output = append(state.output, before...)
		if !found {
			return true
		}
		var arguments string
		arguments, text, _ = cutOutsideParentheses(rest, ')')
		name, fallback, hasFallback := strings.Cut(arguments, ",")
		start := len(state.output)
		if !r.expandVariable(strings.TrimSpace(name), scope, depth+1) {
			state.output = state.output[:start]
			if !hasFallback || state.cycleStart < len(state.active) || !r.expand(fallback, scope, depth+1) {
				return false
			}
		}
		// The text that follows is a separate token: var(--n)px is no length.
		state.output = append(state.output, ' ')
	}
}

// expandVariable appends the value of a custom property, and reports whether it has a valid one.
func (r *styleResolver) expandVariable(name string, scope *variables, depth int) bool {
	state := &r.substitution
	value, owner, defined := r.findVariable(name, scope)
	if !defined {
		return false
	}
	key := variableKey{name, owner}
	if index := slices.Index(state.active, key); index >= 0 {
		state.cycleStart = min(state.cycleStart, index)
		return false
	}
	state.active = append(state.active, key)
	ok := r.expand(value, owner, depth)
	state.active = state.active[:len(state.active)-1]
	if state.cycleStart >= len(state.active) {
		state.cycleStart = maxCSSDepth
	}
	return ok
}

// findVariable returns the value of a custom property and the scope that declares it.
func (r *styleResolver) findVariable(name string, scope *variables) (string, *variables, bool) {
	for ; scope != nil; scope = scope.outer {
		if value, ok := scope.values[name]; ok {
			return value, scope, !strings.EqualFold(value, "initial")
		}
	}
	if digits, ok := strings.CutPrefix(name, "--color"); ok {
		if i, err := strconv.ParseUint(digits, 10, 16); err == nil && int(i) < len(r.options.Palette) {
			c := r.options.Palette[i]
			return fmt.Sprintf("#%x", []byte{c.R, c.G, c.B, c.A}), nil, true
		}
	}
	return "", nil, false
}
