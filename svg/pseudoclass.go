package svg

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	firstOfType = test{kind: isNth, argument: &testArgument{offset: 1, ofType: true}}
	lastOfType  = test{kind: isNth, argument: &testArgument{offset: 1, ofType: true, fromEnd: true}}
	onlyOfType  = test{kind: matchesAny, argument: &testArgument{
		list: &selectorList{selectors: []selector{{compounds: []compound{{tests: []test{firstOfType, lastOfType}}}}}},
	}}
)

// pseudoClasses holds those without an argument. Nothing interacts with a picture, so states never match.
var pseudoClasses = map[string]test{
	"root": {kind: isRoot}, "scope": {kind: isRoot}, "empty": {kind: isEmpty},
	"first-child": {kind: isFirst}, "last-child": {kind: isLast}, "only-child": {kind: isOnly},
	"first-of-type": firstOfType, "last-of-type": lastOfType, "only-of-type": onlyOfType,
	"link": {kind: isLink}, "any-link": {kind: isLink}, "defined": {kind: always},
	"hover": {kind: never}, "active": {kind: never}, "visited": {kind: never}, "target": {kind: never},
	"focus": {kind: never}, "focus-visible": {kind: never}, "focus-within": {kind: never},
	"checked": {kind: never}, "disabled": {kind: never}, "enabled": {kind: never}, "host": {kind: never},
	"before": {kind: never}, "after": {kind: never},
}

// parsePseudoFunction returns the test and the specificity of :name(tokens).
func (p selectorParser) parsePseudoFunction(name string, tokens tokenList) (t test, weight int, ok bool) {
	p.depth++
	p.leading = nil
	if p.depth > maxCSSDepth {
		return t, 0, false
	}
	switch name {
	case "is", "where":
		t.kind = matchesAny
	case "not":
		t.kind = matchesNone
	case "has":
		t.kind = hasRelative
		p.leading = &selector{compounds: []compound{{tests: []test{{kind: isAnchor}}}}}
	case "nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type":
		return p.parseNth(name, tokens)
	case "host", "host-context":
		return test{kind: never}, classWeight, true
	default:
		return t, 0, false
	}
	list := p.parseList(tokens)
	t.argument = &testArgument{list: list}
	if name != "where" {
		weight = list.highestSpecificity
	}
	// Only :is() and :where() forgive an invalid item.
	return t, weight, t.kind == matchesAny || !list.incomplete
}

// nthPattern matches An+B, as the sign and digits of A and then B, or as B alone.
var nthPattern = regexp.MustCompile(`^(?:([+-]?)(\d{0,9})n(?: *([+-] *\d{1,9}))?|([+-]?\d{1,9}))$`)

func (p selectorParser) parseNth(name string, tokens tokenList) (t test, weight int, ok bool) {
	argument := &testArgument{fromEnd: strings.Contains(name, "last"), ofType: strings.HasSuffix(name, "of-type")}
	tokens, filter, filtered := tokens.cut("of")
	weight = classWeight
	if filtered {
		argument.list = p.parseList(filter)
		weight += argument.list.highestSpecificity
	}
	formula := keyword(tokens.join())
	switch formula {
	case "odd":
		formula = "2n+1"
	case "even":
		formula = "2n"
	}
	parts := nthPattern.FindStringSubmatch(formula)
	if parts == nil || filtered && (argument.ofType || argument.list.incomplete) {
		return t, 0, false
	}
	if parts[2] == "" && parts[4] == "" {
		parts[2] = "1"
	}
	// An absent number is zero.
	argument.step, _ = strconv.Atoi(parts[1] + parts[2])
	argument.offset, _ = strconv.Atoi(strings.ReplaceAll(parts[3], " ", "") + parts[4])
	return test{kind: isNth, argument: argument}, weight, true
}
