package scene

import (
	"cmp"
	"slices"

	"github.com/lamina-gfx/lamina/geom"
)

// maxBranches bounds a childTreeNode. With the one more that it holds before it is split, its
// array takes 256 bytes.
const maxBranches = 31

// A childList is the children of a node that has some. They form a B-tree in drawing order, so
// that one is inserted, removed or diffed, and those out of view are skipped, in few steps.
type childList struct {
	root  *childTreeNode
	first childTreeNode // saves a short list an allocation
	count int
	index spatialIndex
}

// A childTreeNode is consecutive children, or else consecutive branches, with their joint summary.
type childTreeNode struct {
	owner    *Node
	parent   *childTreeNode
	nodes    []*Node
	branches []*childTreeNode
	summary
	// stale says that a child in it is dirty or has gone. It holds for the parent too.
	stale bool
}

func newChildList(owner *Node) *childList {
	l := &childList{first: childTreeNode{owner: owner}}
	l.root = &l.first
	return l
}

func (t *childTreeNode) markStale() {
	for ; t != nil && !t.stale; t = t.parent {
		t.stale = true
	}
}

func (t *childTreeNode) size() int { return len(t.nodes) + len(t.branches) }

func (t *childTreeNode) yieldChildren(yield func(*Node) bool) bool {
	for _, branch := range t.branches {
		if !branch.yieldChildren(yield) {
			return false
		}
	}
	for _, child := range t.nodes {
		if !yield(child) {
			return false
		}
	}
	return true
}

func (l *childList) lastLeaf() *childTreeNode {
	t := l.root
	for len(t.branches) > 0 {
		t = t.branches[len(t.branches)-1]
	}
	return t
}

// insert puts child before sibling, or last if that is nil.
func (l *childList) insert(child, sibling *Node) {
	t := l.lastLeaf()
	position, keptCount := len(t.nodes), maxBranches // appending leaves the tree full
	if sibling != nil {
		t = sibling.leaf
		position, keptCount = slices.Index(t.nodes, sibling), maxBranches/2
	}
	t.nodes = slices.Insert(t.nodes, position, child)
	child.leaf, child.indexPosition = t, 0
	l.count++
	l.index.insertedCount++
	t.markStale()
	for ; t.size() > maxBranches; t = t.parent {
		l.split(t, keptCount)
	}
}

// split moves all but the first keptCount elements of t, which is stale, to a new branch after it.
func (l *childList) split(t *childTreeNode, keptCount int) {
	if t.parent == nil {
		l.root = &childTreeNode{owner: t.owner, branches: []*childTreeNode{t}, stale: true}
		t.parent = l.root
	}
	upper := &childTreeNode{owner: t.owner, parent: t.parent, stale: true}
	if len(t.nodes) > 0 {
		upper.nodes = append(make([]*Node, 0, maxBranches+1), t.nodes[keptCount:]...)
		t.nodes = slices.Delete(t.nodes, keptCount, len(t.nodes))
	} else {
		upper.branches = slices.Clone(t.branches[keptCount:])
		t.branches = slices.Delete(t.branches, keptCount, len(t.branches))
	}
	for _, child := range upper.nodes {
		child.leaf = upper
	}
	for _, branch := range upper.branches {
		branch.parent = upper
	}
	t.parent.branches = slices.Insert(t.parent.branches, slices.Index(t.parent.branches, t)+1, upper)
}

func (l *childList) remove(child *Node) {
	l.count--
	l.index.remove(child)
	t := child.leaf
	t.markStale()
	t.nodes = deleteElement(t.nodes, child)
	for ; t.parent != nil && t.size() == 0; t = t.parent {
		t.parent.branches = deleteElement(t.parent.branches, t)
	}
}

func deleteElement[T comparable](s []T, element T) []T {
	index := slices.Index(s, element)
	return slices.Delete(s, index, index+1)
}

// find appends to found, from bottom to top, the children that may touch view and have all of required.
func (l *childList) find(found []*Node, view geom.Rect, required Content) []*Node {
	if view.Empty() {
		return found
	}
	first, examinedCount := len(found), 0
	if tree := l.index.TreeFor(view, l.root.rect); tree != nil {
		found, examinedCount = l.index.find(found, tree, view, required)
		slices.SortFunc(found[first:], compareSiblings)
	} else {
		found = l.root.find(found, &view, required, &examinedCount)
	}
	if l.index.RecordSearch(examinedCount, len(found)-first, l.count) {
		l.index.build(l)
	}
	return found
}

func (t *childTreeNode) find(found []*Node, view *geom.Rect, required Content, examinedCount *int) []*Node {
	for _, branch := range t.branches {
		if branch.matches(view, required) {
			found = branch.find(found, view, required, examinedCount)
		}
	}
	for _, child := range t.nodes {
		if child.outer.matches(view, required) {
			found = append(found, child)
		}
	}
	*examinedCount += len(t.nodes)
	return found
}

func compareSiblings(a, b *Node) int {
	s, t := a.leaf, b.leaf
	if s == t {
		return cmp.Compare(slices.Index(t.nodes, a), slices.Index(t.nodes, b))
	}
	for s.parent != t.parent {
		s, t = s.parent, t.parent
	}
	return cmp.Compare(slices.Index(t.parent.branches, s), slices.Index(t.parent.branches, t))
}
