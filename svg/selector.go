package svg

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/css"
)

type selectorList struct {
	selectors          []selector
	highestSpecificity int
	incomplete         bool // a selector that is invalid or not supported was left out
	indexed            bool // the sheet has rules with these selectors
}

type selector struct {
	compounds   []compound
	specificity int
}

// A compound is what one element must satisfy.
type compound struct {
	// combinator relates it to the compound before: ' ', '>', '+' or '~'.
	combinator byte
	tests      []test
}

type test struct {
	kind        testKind
	ignoreCase  bool // value is in lower case
	name, value string
	argument    *testArgument
}

// A testArgument is that of a functional pseudo-class.
type testArgument struct {
	list *selectorList
	// An isNth test passes the siblings whose index is step×n + offset, for n from 0.
	step, offset    int
	fromEnd, ofType bool
}

type testKind uint8

const (
	always testKind = iota
	never
	hasTag
	isRoot
	isFirst
	isLast
	isOnly
	isEmpty
	isLink
	isNth
	isAnchor
	matchesAny
	matchesNone
	hasRelative
	exists
	equals
	hasWord
	hasLanguage
	hasPrefix
	hasSuffix
	contains
)

var attributeOperators = map[string]testKind{
	"=": equals, "~=": hasWord, "|=": hasLanguage, "^=": hasPrefix, "$=": hasSuffix, "*=": contains,
}

// The specificity of each kind of simple selector.
const (
	tagWeight      = 1
	classWeight    = 1 << 10
	idWeight       = 1 << 20
	maxSpecificity = 1 << 29
)

type selectorParser struct {
	parent *selectorList // what & stands for, in a nested rule
	// leading, if not nil, is the compound implied before a selector, which may then start with a combinator.
	leading *selector
	depth   int
}

func parseSelectorText(text string) *selectorList {
	reader := newStatementReader(text)
	reader.readStatement(false)
	return selectorParser{}.parseList(reader.tokens)
}

// parseRuleSelectors reads the prelude of a style rule.
func (p selectorParser) parseRuleSelectors(tokens tokenList) *selectorList {
	if p.parent != nil {
		t, weight := p.nestingTest()
		p.leading = &selector{[]compound{{tests: []test{t}}}, weight}
	}
	return p.parseList(tokens)
}

// nestingTest returns the meaning of & and its specificity.
func (p selectorParser) nestingTest() (test, int) {
	if p.parent == nil {
		return test{kind: isRoot}, 0
	}
	return test{kind: matchesAny, argument: &testArgument{list: p.parent}}, p.parent.highestSpecificity
}

func (p selectorParser) parseList(tokens tokenList) *selectorList {
	list := new(selectorList)
	for more := true; more; {
		var item tokenList
		item, tokens, more = tokens.cut(",")
		if s, ok := p.parseSelector(item.trimSpace(), list); ok {
			list.selectors = append(list.selectors, s)
			list.highestSpecificity = max(list.highestSpecificity, s.specificity)
		} else {
			list.incomplete = true
		}
	}
	return list
}

func isCombinator(text string) bool { return text == ">" || text == "+" || text == "~" }

// parseSelector reads an item of list. It reports false for one that is invalid or not supported.
func (p selectorParser) parseSelector(tokens tokenList, list *selectorList) (selector, bool) {
	var s selector
	hasNesting := slices.ContainsFunc(tokens, func(t css.Token) bool { return string(t.Data) == "&" })
	if p.leading != nil && (!hasNesting || p.depth > 0 || isCombinator(tokens.text(0))) {
		s = selector{slices.Clone(p.leading.compounds), p.leading.specificity}
	}
	for combinator := byte(' '); len(tokens) > 0; {
		switch text := tokens.text(0); {
		case tokens.kind(0) == css.WhitespaceToken:
			if combinator == 0 && text != "" {
				combinator = ' '
			}
			tokens = tokens[1:]
		case isCombinator(text):
			if len(s.compounds) == 0 || combinator > ' ' || len(tokens) == 1 {
				return s, false
			}
			combinator, tokens = text[0], tokens[1:]
		default:
			if combinator != 0 {
				s.compounds, combinator = append(s.compounds, compound{combinator: combinator}), 0
			}
			t, weight, rest, ok := p.parseTest(tokens)
			if !ok || len(s.compounds) > MaxDepth {
				return s, false
			}
			if t.argument != nil && t.argument.list != nil && t.argument.list.incomplete {
				list.incomplete = true
			}
			last := &s.compounds[len(s.compounds)-1]
			last.tests = append(last.tests, t)
			s.specificity, tokens = min(s.specificity+weight, maxSpecificity), rest
			if len(tokens) == 0 {
				return s, true
			}
		}
	}
	return s, false
}

// parseTest reads a simple selector, and returns its specificity and the tokens after it.
func (p selectorParser) parseTest(tokens tokenList) (t test, weight int, rest tokenList, ok bool) {
	switch first := tokens.text(0); {
	case first == "*":
		return test{}, 0, tokens[1:], true
	case first == "&":
		t, weight = p.nestingTest()
		return t, weight, tokens[1:], true
	case tokens.isIdentifier(0):
		return test{kind: hasTag, value: first}, tagWeight, tokens[1:], true
	case tokens.kind(0) == css.HashToken:
		return test{kind: equals, name: "id", value: unescape(first[1:])}, idWeight, tokens[1:], true
	case first == "." && tokens.isIdentifier(1):
		return test{kind: hasWord, name: "class", value: unescape(tokens.text(1))}, classWeight, tokens[2:], true
	case first == ":" && tokens.text(1) == ":" && tokens.isIdentifier(2):
		return test{kind: never}, tagWeight, tokens[3:], true // SVG elements have no pseudo-elements
	case first == ":" && tokens.isIdentifier(1):
		t, ok = pseudoClasses[strings.ToLower(tokens.text(1))]
		return t, classWeight, tokens[2:], ok
	case first == ":" && tokens.kind(1) == css.FunctionToken:
		argument, rest, closed := tokens[2:].cut(")")
		t, weight, ok = p.parsePseudoFunction(strings.ToLower(strings.TrimSuffix(tokens.text(1), "(")), argument)
		return t, weight, rest, ok && closed
	case first == "[":
		argument, rest, closed := tokens[1:].cut("]")
		t, ok = parseAttributeTest(argument)
		return t, classWeight, rest, ok && closed
	}
	return t, 0, nil, false
}

// parseAttributeTest reads the tokens between square brackets.
func parseAttributeTest(tokens tokenList) (test, bool) {
	tokens = slices.DeleteFunc(slices.Clone(tokens), func(t css.Token) bool { return t.TokenType == css.WhitespaceToken })
	t := test{kind: exists, name: tokens.text(0)}
	if len(tokens) <= 1 {
		return t, tokens.isIdentifier(0)
	}
	flag := strings.ToLower(tokens.text(3))
	t.kind, t.value, t.ignoreCase = attributeOperators[tokens.text(1)], unescape(unquote(tokens.text(2))), flag == "i"
	if t.ignoreCase {
		t.value = strings.ToLower(t.value)
	}
	complete := len(tokens) == 3 || len(tokens) == 4 && (flag == "i" || flag == "s")
	return t, tokens.isIdentifier(0) && t.kind != always && complete
}
