package svg

import (
	"errors"
	"fmt"
	"strings"
)

// Limits on a document. Passing one gives an error that wraps [ErrLimit].
const (
	// MaxBytes limits a document, with gzip and entities expanded.
	MaxBytes = 128 << 20
	// MaxElements limits the elements written in a document.
	MaxElements = 1 << 21
	// MaxDepth limits how deeply elements nest, following references too.
	MaxDepth = 512
	// MaxDrawn limits the elements once every use, clip path and mask is
	// expanded. Each 256 bytes of attributes and style count as one more. A
	// small document may extent only 1,048,576 and eight times its own count.
	MaxDrawn = 1 << 22

	bytesPerElement = 256
	stopsPerElement = 256
	maxEntities     = 1 << 20 // references expanded within other entities
	maxEntityDepth  = 16
	maxCycles       = 1 << 16 // references that close one, in a drawing
	maxValueBytes   = 1 << 20 // read in substituting the variables of one value
	maxMatchSteps   = 1 << 26

	maxCSSDepth      = 32   // nesting of rules, layers, selectors, conditions, variables and functions, each
	maxMathTerms     = 1024 // in one math function, with those within it
	maxRepeatedRules = 1 << 20
	// expressionBytesPerElement is how much of an inherited expression costs as much to evaluate as an element.
	expressionBytesPerElement = 32
)

// ErrLimit marks a document that is too large, too deep or too repetitive.
var ErrLimit = errors.New("limit exceeded")

var (
	errTooLarge    = fmt.Errorf("%w: the document is larger than %d bytes", ErrLimit, MaxBytes)
	errTooMany     = fmt.Errorf("%w: more than %d elements", ErrLimit, MaxElements)
	errTooDeep     = fmt.Errorf("%w: elements or references nest more than %d deep", ErrLimit, MaxDepth)
	errEntities    = fmt.Errorf("%w: entities refer to themselves or expand too far", ErrLimit)
	errSelectors   = fmt.Errorf("%w: matching the style sheets takes more than %d steps", ErrLimit, maxMatchSteps)
	errNestedRules = fmt.Errorf("%w: nested rules repeat more than %d selectors", ErrLimit, maxRepeatedRules)
	errOverBudget  = fmt.Errorf("%w: cycles, variables or inherited values repeat too much of the document", ErrLimit)
)

func errExplosion(limit int) error {
	return fmt.Errorf("%w: references expand to more than %d elements", ErrLimit, limit)
}

// drawnLimit returns how far a document may expand. That it follows the size keeps
// a file of a few lines from taking gigabytes.
func drawnLimit(elements, bytes int) int {
	return min(1<<20+8*(elements+bytes/bytesPerElement), MaxDrawn)
}

// computeWeight sets the cost and weight of e.
// An element met again within itself counts as one, since drawing stops there.
func (doc *Document) computeWeight(e *element, depth int) error {
	if e.weight > 0 {
		return nil
	}
	if depth > MaxDepth {
		return errTooDeep
	}
	e.weight = 1
	weight, size := 0, 0
	add := func(other *element) error {
		err := doc.computeWeight(other, depth+1)
		if weight += other.weight; weight > doc.drawnLimit {
			return errExplosion(doc.drawnLimit)
		}
		return err
	}
	for a := range e.declarations(nil) {
		size += len(a.name) + len(a.value)
		var target *element
		switch {
		case a.name == "href" && e.tag == "use":
			target = doc.find(a.value)
		case (a.name == "clip-path" || a.name == "mask") && strings.Contains(a.value, "#"):
			url, _, _ := cutURL(a.value)
			target = doc.find(url)
		}
		if target != nil {
			if err := add(target); err != nil {
				return err
			}
		}
	}
	e.cost = 1 + size/bytesPerElement
	weight += e.cost
	for child := e.first; child != nil; child = child.next {
		if err := add(child); err != nil {
			return err
		}
	}
	e.weight = weight
	return nil
}
