package scene

import (
	"errors"
	"iter"

	"github.com/lamina-gfx/lamina/internal/cache"
)

var (
	errForeign  = errors.New("the node is nil, a root, or of another compositor")
	errCycle    = errors.New("a node cannot be put inside itself")
	errNotChild = errors.New("the node to insert before is not a child")
)

// Parent returns the parent of n, or nil.
func (n *Node) Parent() *Node {
	if n.leaf == nil {
		return nil
	}
	return n.leaf.owner
}

// top returns the ancestor of n that has no parent, which may be n.
func (n *Node) top() *Node {
	for n.leaf != nil {
		n = n.leaf.owner
	}
	return n
}

func (n *Node) isAttached() bool { return n.top() == &n.scene.Root }

// Children yields the children of n from bottom to top.
func (n *Node) Children() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if n.children != nil {
			n.children.root.yieldChildren(yield)
		}
	}
}

// LastChild returns the top child of n, or nil.
func (n *Node) LastChild() *Node {
	if n.children == nil {
		return nil
	}
	leaf := n.children.lastLeaf()
	return leaf.nodes[len(leaf.nodes)-1]
}

// Insert moves child to just beneath sibling or, if that is nil, to the top of the children of n.
// With an error it changes nothing.
func (n *Node) Insert(child, sibling *Node) error {
	if child == nil || child.scene != n.scene || child == &n.scene.Root {
		return errForeign
	}
	if sibling != nil && sibling.Parent() != n {
		return errNotChild
	}
	for ancestor := n; ancestor != nil && (ancestor == n || child.children != nil); ancestor = ancestor.Parent() {
		if ancestor == child {
			return errCycle
		}
	}
	if child == sibling || sibling == nil && child.Parent() == n && n.LastChild() == child {
		return nil
	}
	child.unlink()
	if child.Has(holdsResources) && !n.isAttached() {
		child.release()
	}
	if n.children == nil {
		n.children = newChildList(n)
	}
	n.children.insert(child, sibling)
	if child.Has(holdsResources) {
		n.Retain()
	}
	child.dirty |= dirtyAll
	n.markDirty(dirtyBounds)
	return nil
}

// Remove takes n out of its parent, and releases what is kept for it and its descendants.
func (n *Node) Remove() {
	if n.leaf != nil {
		n.unlink()
		n.release()
	}
}

func (n *Node) unlink() {
	parent := n.Parent()
	if parent == nil {
		return
	}
	parent.damageContent(n.outer.reach())
	parent.children.remove(n)
	if parent.children.count == 0 {
		parent.children = nil
	}
	n.leaf, n.outer = nil, summary{}
}

// Retain notes that a handle of n may be set, so that it is released when n leaves the scene.
func (n *Node) Retain() {
	for ; n != nil && !n.Has(holdsResources); n = n.Parent() {
		n.flags |= holdsResources
	}
}

// release gives up the handles and the queued text blocks of n and its descendants.
func (n *Node) release() {
	if !n.Has(holdsResources) {
		return
	}
	n.scene.releasePicture(&n.compiled)
	if n.rare != nil {
		n.scene.releaseEffects(&n.rare.handles)
		n.releaseLayer()
		n.scene.Blocks.remove(n)
	}
	n.flags &^= holdsResources
	for child := range n.Children() {
		child.release()
	}
}

// appendReleased moves *h, if it is set, to released.
func appendReleased(released []cache.Handle, h *cache.Handle) []cache.Handle {
	if *h != (cache.Handle{}) {
		released, *h = append(released, *h), cache.Handle{}
	}
	return released
}

// releaseLayer gives up the pixels of n, which has rare properties.
func (n *Node) releaseLayer() {
	n.scene.ReleasedLayers = appendReleased(n.scene.ReleasedLayers, &n.rare.layer)
}
