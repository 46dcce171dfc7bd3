package svg

import "strings"

// A cascadeLayer is a node in the tree of @layer rules. The root holds the rules that are in no layer.
type cascadeLayer struct {
	children []*cascadeLayer // in order of first mention
	byName   map[string]*cascadeLayer
	depth    int
	// priority orders normal declarations, weakest first. Important ones have the reverse order.
	priority int
}

// declare returns the descendant of l with a dotted name, creating it if needed. The empty name is a new,
// anonymous layer. The result is nil past the depth limit.
func (l *cascadeLayer) declare(dottedName string) *cascadeLayer {
	for name := range strings.SplitSeq(strings.TrimSpace(dottedName), ".") {
		if l.depth == maxCSSDepth {
			return nil
		}
		if l.byName == nil {
			l.byName = map[string]*cascadeLayer{}
		}
		if name == "" || l.byName[name] == nil {
			l.byName[name] = &cascadeLayer{depth: l.depth + 1}
			l.children = append(l.children, l.byName[name])
		}
		l = l.byName[name]
	}
	return l
}

// assignPriorities numbers l after its descendants, from first, and returns the next free number.
func (l *cascadeLayer) assignPriorities(first int) int {
	for _, child := range l.children {
		first = child.assignPriorities(first)
	}
	l.priority = first
	return first + 1
}
