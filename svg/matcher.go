package svg

import (
	"slices"
	"strings"
)

// A matcher counts the steps that matching has taken.
type matcher struct {
	steps int
	// searches holds the latest long search of each parent's children, which the
	// search for a later child need not repeat.
	searches map[searchKey]search
	// anchor is the element whose :has() is being evaluated.
	anchor    *element
	positions map[positionKey]siblingPosition
}

type searchKey struct {
	compound       *compound
	parent, anchor *element
}

type search struct {
	from  *element
	found bool
}

func (m *matcher) matches(compounds []compound, e *element) bool {
	last := len(compounds) - 1
	c := &compounds[last]
	for _, t := range c.tests {
		if !m.passes(t, e) {
			return false
		}
	}
	switch {
	case last == 0:
		return true
	case c.combinator == '+':
		return e.previous != nil && m.matches(compounds[:last], e.previous)
	case c.combinator == '>':
		return e.parent != nil && m.matches(compounds[:last], e.parent)
	case c.combinator == '~':
		return m.follows(compounds[:last], e)
	}
	for e = e.parent; e != nil && m.steps <= maxMatchSteps; e = e.parent {
		if m.matches(compounds[:last], e) {
			return true
		}
	}
	return false
}

// follows reports whether any sibling before e matches.
func (m *matcher) follows(compounds []compound, e *element) (found bool) {
	const long = 64 // steps
	key := searchKey{&compounds[len(compounds)-1], e.parent, m.anchor}
	latest, start := m.searches[key], m.steps
	for at := e; !found && at.previous != nil && m.steps <= maxMatchSteps; at = at.previous {
		if at == latest.from {
			found = latest.found
			break
		}
		found = m.matches(compounds, at.previous)
	}
	if m.steps-start > long {
		if m.searches == nil {
			m.searches = map[searchKey]search{}
		}
		m.searches[key] = search{e, found}
	}
	return found
}

func (m *matcher) passes(t test, e *element) bool {
	m.steps++
	switch t.kind {
	case always, never:
		return t.kind == always
	case hasTag:
		return e.tag == t.value
	case isRoot:
		return e.parent == nil
	case isFirst, isLast, isOnly:
		return (t.kind == isLast || e.previous == nil) && (t.kind == isFirst || e.next == nil)
	case isEmpty:
		return e.first == nil && !e.hasText
	case isAnchor:
		return e == m.anchor
	case isLink:
		_, ok := e.lookup("href")
		return ok && e.tag == "a"
	case matchesAny, matchesNone:
		return m.matchesList(t.argument.list, e) == (t.kind == matchesAny)
	case hasRelative:
		return m.hasRelative(t.argument.list, e)
	case isNth:
		return m.isNth(t.argument, e)
	}
	value, ok := e.lookup(t.name)
	m.steps += len(e.attrs)/8 + len(value)/16
	if t.ignoreCase {
		value = strings.ToLower(value)
	}
	switch t.kind {
	case equals:
		return ok && value == t.value
	case hasWord:
		for word := range strings.FieldsSeq(value) {
			if word == t.value {
				return true
			}
		}
		return false
	case hasLanguage:
		return ok && (value == t.value || strings.HasPrefix(value, t.value+"-"))
	case hasPrefix:
		return t.value != "" && strings.HasPrefix(value, t.value)
	case hasSuffix:
		return t.value != "" && strings.HasSuffix(value, t.value)
	case contains:
		return t.value != "" && strings.Contains(value, t.value)
	}
	return ok
}

func (m *matcher) matchesList(list *selectorList, e *element) bool {
	return slices.ContainsFunc(list.selectors, func(s selector) bool {
		return m.steps <= maxMatchSteps && m.matches(s.compounds, e)
	})
}

// hasRelative reports whether any selector of list, each of which starts at the anchor e, matches an element.
func (m *matcher) hasRelative(list *selectorList, e *element) bool {
	outer := m.anchor
	m.anchor = e
	found := slices.ContainsFunc(list.selectors, func(s selector) bool {
		combinator := s.compounds[1].combinator
		if combinator == '+' && len(s.compounds) == 2 {
			return e.next != nil && m.matches(s.compounds, e.next)
		}
		if combinator == '+' || combinator == '~' {
			return m.searchSubtrees(s.compounds, e.next)
		}
		return m.searchSubtrees(s.compounds, e.first)
	})
	m.anchor = outer
	return found
}

// searchSubtrees reports whether first, a later sibling or a descendant of those matches.
func (m *matcher) searchSubtrees(compounds []compound, first *element) bool {
	for e := first; e != nil && m.steps <= maxMatchSteps; e = e.next {
		if m.matches(compounds, e) || m.searchSubtrees(compounds, e.first) {
			return true
		}
	}
	return false
}

// A positionKey names an element, and which of its siblings are counted.
type positionKey struct {
	element *element
	filter  *selectorList
	ofType  bool
}

// A siblingPosition counts from 1. It is zero for an element that is not counted.
type siblingPosition struct{ fromStart, fromEnd int }

func (m *matcher) isNth(argument *testArgument, e *element) bool {
	key := positionKey{e, argument.list, argument.ofType}
	if _, known := m.positions[key]; !known {
		m.numberSiblings(key)
	}
	index := m.positions[key].fromStart
	if argument.fromEnd {
		index = m.positions[key].fromEnd
	}
	distance := index - argument.offset
	if index == 0 || argument.step == 0 {
		return index > 0 && distance == 0
	}
	return distance%argument.step == 0 && distance/argument.step >= 0
}

// numberSiblings stores the positions of the element of key and of all its siblings.
func (m *matcher) numberSiblings(key positionKey) {
	const stepsPerEntry = 16 // which bounds the memory of m.positions
	if m.positions == nil {
		m.positions = map[positionKey]siblingPosition{}
	}
	first := key.element
	if first.parent != nil {
		first = first.parent.first
	}
	groups := map[string][]*element{}
	for e := first; e != nil && m.steps <= maxMatchSteps; e = e.next {
		m.steps += stepsPerEntry
		switch {
		case key.ofType:
			groups[e.tag] = append(groups[e.tag], e)
		case key.filter == nil || m.matchesList(key.filter, e):
			groups[""] = append(groups[""], e)
		default:
			m.positions[positionKey{e, key.filter, false}] = siblingPosition{}
		}
	}
	for _, group := range groups {
		for i, e := range group {
			m.positions[positionKey{e, key.filter, key.ofType}] = siblingPosition{i + 1, len(group) - i}
		}
	}
}
