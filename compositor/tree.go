package compositor

import (
	"iter"

	"github.com/lamina-gfx/lamina/internal/scene"
)

// MaxDepth is how far below the root a node is drawn. Deeper ones are left out,
// and [Frame.Rejected] says so.
const MaxDepth = scene.MaxDepth

// NewChild returns a new node on top of n's children.
func (n *Node) NewChild() *Node {
	child := (*Node)(n.node().Scene().NewNode())
	n.Append(child)
	return child
}

// Parent returns the parent of n, or nil.
func (n *Node) Parent() *Node { return (*Node)(n.node().Parent()) }

// Children returns the children of n from bottom to top. They must not be
// inserted or removed during the loop.
func (n *Node) Children() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		n.node().Children()(func(child *scene.Node) bool { return yield((*Node)(child)) })
	}
}

// Append puts child on top of n's children, taking it from wherever it is.
func (n *Node) Append(child *Node) { n.reject("Append", n.node().Insert(child.node(), nil)) }

// InsertBefore puts child just beneath sibling, which is a child of n, taking it
// from wherever it is. With a nil sibling it is Append.
func (n *Node) InsertBefore(child, sibling *Node) {
	n.reject("InsertBefore", n.node().Insert(child.node(), sibling.node()))
}

// Remove takes n out of its parent and frees what the compositor keeps for it and
// its descendants.
func (n *Node) Remove() { n.node().Remove() }

// RemoveChildren removes every child of n.
func (n *Node) RemoveChildren() {
	for child := n.node().LastChild(); child != nil; child = n.node().LastChild() {
		child.Remove()
	}
}
