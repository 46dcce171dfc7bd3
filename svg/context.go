package svg

import (
	"slices"
	"strings"
)

// A drawContext holds what every stage of one call of Draw shares: its input, its limits and its reports.
type drawContext struct {
	doc     *Document
	options Options
	active  []*element // the elements being drawn, outermost first
	budget  int
	cycles  int // how many have been cut
	err     error
	skipped names
}

// chargeBudget takes n from the budget, and reports whether drawing may go on.
func (c *drawContext) chargeBudget(n int) bool {
	if c.budget -= n; c.budget < 0 && c.err == nil {
		c.err = errOverBudget
	}
	return c.err == nil
}

// exhaustBudget stops the drawing.
func (c *drawContext) exhaustBudget() { c.chargeBudget(c.budget + 1) }

// enter marks e as being drawn, unless that would pass a limit.
func (c *drawContext) enter(e *element) bool {
	if len(c.active) == MaxDepth && c.err == nil {
		c.err = errTooDeep
	}
	if !c.chargeBudget(e.cost) {
		return false
	}
	c.active = append(c.active, e)
	return true
}

func (c *drawContext) leave() { c.active = c.active[:len(c.active)-1] }

// resolveReference returns the element that a URL names, unless it is in another file or
// is already being drawn.
func (c *drawContext) resolveReference(url string) *element {
	e := c.doc.find(url)
	if url = strings.TrimSpace(url); url != "" && url[0] != '#' {
		c.skipped.add(skippedExternal)
	}
	if e != nil && slices.Contains(c.active, e) {
		if c.cycles++; c.cycles > maxCycles {
			c.exhaustBudget()
		}
		c.skipped.add(skippedCycle)
		return nil
	}
	return e
}

// reportValue records that a value of the property or attribute name is not understood.
func (c *drawContext) reportValue(name string) { c.skipped.add(skippedValuePrefix + name) }

// resolveLength is l.of for an inherited length, whose text is no part of the cost of the element.
func (c *drawContext) resolveLength(l length, basis float64) float64 {
	if l.expression != nil && !c.chargeBudget(1+len(l.expression.text)/expressionBytesPerElement) {
		return 0
	}
	return l.of(basis)
}
