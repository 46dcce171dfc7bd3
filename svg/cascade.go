package svg

import (
	"cmp"
	"slices"
	"strings"
)

// A bucketKey is the key of a rule in the index of a sheet: a test that an element must pass,
// or that one of its ancestors must.
type bucketKey struct {
	test
	ancestor bool
}

// indexRule puts r in the cheapest bucket that its selector allows, so that an element
// is tried against few rules even where thousands share a tag or a class.
func (s *sheet) indexRule(r *rule) {
	var best bucketKey
	for i, c := range slices.Backward(r.compounds) {
		ancestor := i < len(r.compounds)-1
		if ancestor && r.compounds[i+1].combinator != ' ' && r.compounds[i+1].combinator != '>' {
			continue
		}
		for _, t := range c.tests {
			indexable := t.kind == hasTag || t.kind == equals || t.kind == hasWord && t.name == "class"
			if p := (bucketKey{t, ancestor}); indexable && !t.ignoreCase && (best == bucketKey{} || s.bucketCost(p) < s.bucketCost(best)) {
				best = p
			}
		}
	}
	s.rules[best] = append(s.rules[best], r)
	s.byAncestor = s.byAncestor || best.ancestor
	if best.kind == equals && best.name != "id" {
		s.byAttribute = true
	}
}

// bucketCost weights the rule count of bucket p by how many elements may look it up.
func (s *sheet) bucketCost(p bucketKey) int {
	n := len(s.rules[p]) + 1
	if p.kind == hasTag {
		n *= 4
	}
	if p.ancestor {
		n *= 8
	}
	return n
}

// keys yields the tests that e passes, of those by which rules are indexed.
func (s *sheet) keys(e *element, yield func(test)) {
	yield(test{kind: hasTag, value: e.tag})
	for _, a := range e.attrs {
		if s.byAttribute || a.name == "id" {
			yield(test{kind: equals, name: a.name, value: a.value})
		}
		if a.name == "class" {
			for class := range strings.FieldsSeq(a.value) {
				yield(test{kind: hasWord, name: "class", value: class})
			}
		}
	}
}

// A cascader walks the elements, and gives each the declarations that apply.
type cascader struct {
	sheet
	matcher
	// scoped holds the rules that are indexed under the present element's ancestors.
	scoped [][]*rule
	found  []*rule
	lists  []*declarationList
	memory slab[*declarationList]
	inline map[string]*block // editors repeat the same few styles
}

// cascade gives each element the declarations of the style sheets and of its
// style attribute.
func (doc *Document) cascade(sources []*styleSource) error {
	c := cascader{rules: map[bucketKey][]*rule{}, skipped: &doc.skipped, inline: map[string]*block{}}
	for _, source := range sources {
		c.parse(source.text.String(), source.media)
	}
	if c.repeatedCount > maxRepeatedRules {
		return errNestedRules
	}
	c.rootLayer.assignPriorities(0)
	if c.visit(doc.root); c.steps > maxMatchSteps {
		return errSelectors
	}
	return nil
}

func (c *cascader) visit(e *element) {
	if c.found = c.found[:0]; c.count > 0 {
		c.match(e)
	}
	inline := c.parseInline(e.attr("style"))
	c.lists = c.lists[:0]
	for _, r := range c.found {
		c.appendList(&r.normal)
	}
	c.appendList(&inline.normal)
	if len(c.rootLayer.children) > 0 {
		slices.SortStableFunc(c.found, func(a, b *rule) int { return b.layer.priority - a.layer.priority })
	}
	for _, r := range c.found {
		c.appendList(&r.important)
	}
	c.appendList(&inline.important)
	e.css = c.memory.take(len(c.lists))
	copy(e.css, c.lists)
	e.hasCSSGeometry = slices.ContainsFunc(e.css, func(list *declarationList) bool { return list.hasGeometry })

	outer := len(c.scoped)
	if c.byAncestor && e.first != nil {
		c.keys(e, c.scope)
	}
	for child := e.first; child != nil && c.steps <= maxMatchSteps; child = child.next {
		c.visit(child)
	}
	c.scoped = c.scoped[:outer]
}

var emptyBlock block

func (c *cascader) parseInline(text string) *block {
	if text == "" {
		return &emptyBlock
	}
	if c.inline[text] == nil {
		c.inline[text] = parseStyleAttribute(text)
	}
	return c.inline[text]
}

func (c *cascader) appendList(list *declarationList) {
	if len(list.declarations) > 0 {
		c.lists = append(c.lists, list)
	}
}

// scope brings in the rules for the descendants of an element that passes key.
func (c *cascader) scope(key test) {
	if rules := c.rules[bucketKey{key, true}]; rules != nil && c.steps <= maxMatchSteps {
		c.steps += len(c.scoped)
		if !slices.ContainsFunc(c.scoped, func(other []*rule) bool { return other[0] == rules[0] }) {
			c.scoped = append(c.scoped, rules)
		}
	}
}

// match finds the rules that apply to e, weakest first.
func (c *cascader) match(e *element) {
	c.try(c.rules[bucketKey{}], e)
	c.keys(e, func(key test) { c.try(c.rules[bucketKey{test: key}], e) })
	for _, rules := range c.scoped {
		c.try(rules, e)
	}
	slices.SortFunc(c.found, func(a, b *rule) int {
		return cmp.Or(a.layer.priority-b.layer.priority, a.specificity-b.specificity, a.order-b.order)
	})
}

func (c *cascader) try(rules []*rule, e *element) {
	for _, r := range rules {
		if c.steps > maxMatchSteps {
			return
		}
		if c.matches(r.compounds, e) {
			c.found = append(c.found, r)
			c.steps += 4 + len(r.normal.declarations) + len(r.important.declarations)
		}
	}
}
