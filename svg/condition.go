package svg

import "strings"

// A truth is a value of three-valued logic, ordered so that "and" is min and "or" is max.
type truth uint8

const (
	isFalse truth = iota
	isUnknown
	isTrue
)

func truthOf(condition bool) truth {
	if condition {
		return isTrue
	}
	return isFalse
}

// A conditionParser evaluates the grammar of not, and, or and parentheses that @media and @supports share.
type conditionParser struct {
	// test evaluates text in parentheses that is not itself a condition. Function is the name before them, if any.
	test func(function, text string) truth
}

// evaluate reports false if text is not a condition.
func (p conditionParser) evaluate(text string, depth int) (truth, bool) {
	s := scanner{text}
	if s.takeKeyword("not") != "" {
		operand, ok := p.evaluateOperand(&s, depth)
		return isTrue - operand, ok && s.done()
	}
	result, ok := p.evaluateOperand(&s, depth)
	for previous := ""; ok && !s.done(); {
		operator := s.takeKeyword("and", "or")
		if operator == "" || previous != "" && operator != previous {
			return isUnknown, false
		}
		var operand truth
		operand, ok = p.evaluateOperand(&s, depth)
		if operator == "and" {
			result = min(result, operand)
		} else {
			result = max(result, operand)
		}
		previous = operator
	}
	return result, ok
}

func (p conditionParser) evaluateOperand(s *scanner, depth int) (truth, bool) {
	function := s.word()
	if !strings.HasPrefix(s.rest, "(") || depth == maxCSSDepth {
		return isUnknown, false
	}
	var text string
	text, s.rest, _ = cutOutsideParentheses(s.rest[1:], ')')
	if function == "" {
		if result, ok := p.evaluate(text, depth+1); ok {
			return result, true
		}
	}
	return p.test(function, text), true
}

// supports evaluates the condition of an @supports rule.
func (s *sheet) supports(condition string) bool {
	result, ok := conditionParser{s.testSupport}.evaluate(condition, 0)
	if !ok || result == isUnknown {
		s.skipped.add("@supports")
	}
	return ok && result == isTrue
}

// testSupport is unknown for what a browser may support and this package has no opinion on.
func (s *sheet) testSupport(function, text string) truth {
	if function == "selector" {
		if list := parseSelectorText(text); len(list.selectors) == 1 && !list.incomplete {
			return isTrue
		}
		return isUnknown
	}
	name, value, found := strings.Cut(text, ":")
	name, value = keyword(name), strings.TrimSpace(value)
	p, scratch := properties[name], initial
	scratch.parent = &initial
	switch {
	case function != "":
		return isUnknown
	case !found, strings.HasPrefix(name, "-moz-"), strings.HasPrefix(name, "-ms-"), name == "-webkit-touch-callout":
		return isFalse
	case strings.HasPrefix(name, "--"):
		return isTrue
	case isGeometryProperty(name):
		_, ok := scratch.length(value)
		return max(truthOf(ok), isUnknown)
	case p == nil:
		return isUnknown
	}
	return truthOf(strings.Contains(value, "var(") || isCSSWideKeyword(value) || p.set(&scratch, value))
}
