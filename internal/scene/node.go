package scene

import (
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/cache"
	"github.com/lamina-gfx/lamina/internal/display"
)

// A Node is an element of the tree. It takes 128 bytes; what few nodes have is allocated apart.
type Node struct {
	scene *Scene
	// leaf lists the node among the children of its parent. It is nil if there is no parent.
	leaf *childTreeNode
	// children, rare and transform are nil for none, for the defaults and for the identity.
	children  *childList
	rare      *rareProperties
	transform *geom.Affine
	offset    geom.Point
	picture   *display.List
	compiled  cache.Handle
	// outer describes the node in its parent's content, as of the last diff.
	outer summary
	// indexPosition is one more than the node's position in its parent's spatial index, or 0.
	indexPosition int32
	flags         Flags
	dirty         dirtyFlags
}

// Flags are the switches of a node.
type Flags uint8

// The flags. The exported ones are those of compositor.Node's setters.
const (
	Hidden Flags = 1 << iota
	Unhittable
	Snap
	Animating
	Cached
	// holdsResources says that the node or a descendant may have handles or a queued text block.
	holdsResources
	// holdsDetachedBlocks says that it or a descendant has a text block that was last diffed outside the scene.
	holdsDetachedBlocks
)

type rareProperties struct {
	effects display.Effects
	handles EffectHandles
	// layer names the pixels of a cached node.
	layer cache.Handle
	// style is as of the last diff.
	style drawStyle

	// scroll is the offset set, and drawnScroll that of the last frame.
	scroll, drawnScroll    geom.Point
	scrolls, scrollPending bool
	// removed bounds what was taken out of the content since the last diff.
	removed []display.Extent

	block *blockState
}

// EffectHandles name the compiled pictures of a clip path, a mask and the outline of a backdrop.
type EffectHandles struct{ Clip, Mask, Backdrop cache.Handle }

// dirtyFlags say what the next diff must do for a node.
type dirtyFlags uint8

const (
	// dirtyBounds: recompute its summary.
	dirtyBounds dirtyFlags = 1 << iota
	// dirtyPicture: damage its picture too.
	dirtyPicture
	// dirtyAll: damage all of it, where it was and where it is.
	dirtyAll
)

var (
	defaultProperties rareProperties
	identity          = geom.Identity()
)

// properties returns the rare properties, which must not be changed through the result.
func (n *Node) properties() *rareProperties {
	if n.rare == nil {
		return &defaultProperties
	}
	return n.rare
}

func (n *Node) editProperties() *rareProperties {
	if n.rare == nil {
		n.rare = new(rareProperties)
	}
	return n.rare
}

// markDirty schedules n, with flags, and its ancestors for the next diff.
func (n *Node) markDirty(flags dirtyFlags) {
	for {
		wasDirty := n.dirty != 0
		n.dirty |= flags
		if wasDirty || n.leaf == nil {
			return
		}
		n.leaf.markStale()
		n, flags = n.leaf.owner, dirtyBounds
	}
}

// Scene returns the scene that n was made for.
func (n *Node) Scene() *Scene { return n.scene }

// Has reports whether any of flags is set.
func (n *Node) Has(flags Flags) bool { return n.flags&flags != 0 }

// SetFlag sets or clears one flag.
func (n *Node) SetFlag(flag Flags, value bool) {
	if n.Has(flag) == value {
		return
	}
	n.flags ^= flag
	if flag == Cached {
		n.editProperties()
		n.releaseLayer()
	}
	if flag != Unhittable {
		n.markDirty(dirtyAll)
	}
}

// Picture returns what n draws beneath its children, or nil, and the handle of its compiled form.
func (n *Node) Picture() (*display.List, *cache.Handle) { return n.picture, &n.compiled }

// SetPicture sets what n draws beneath its children. An error in list is reported as one of call.
func (n *Node) SetPicture(call string, list *display.List) {
	if list == n.picture {
		return
	}
	switch {
	case n.picture == nil || n.dirty&dirtyPicture != 0:
	case n.children == nil && n.rare == nil:
		n.markDirty(dirtyAll)
	default:
		n.damageContent(n.picture.Summary().Reach())
	}
	n.picture = list
	if list == nil {
		n.scene.releasePicture(&n.compiled)
	} else {
		n.scene.Reject(call, list.Err())
	}
	n.markDirty(dirtyPicture)
}

// Offset returns the position of n in its parent's content.
func (n *Node) Offset() geom.Point { return n.offset }

// SetOffset sets that position to offset, which is finite.
func (n *Node) SetOffset(offset geom.Point) {
	if offset != n.offset {
		n.offset = offset
		n.markDirty(dirtyAll)
	}
}

// Transform returns what applies before the offset. It must not be changed through the result.
func (n *Node) Transform() *geom.Affine {
	if n.transform == nil {
		return &identity
	}
	return n.transform
}

// SetTransform sets that transform to m, which is finite.
func (n *Node) SetTransform(m geom.Affine) {
	if m == *n.Transform() {
		return
	}
	if n.transform == nil {
		n.transform = new(geom.Affine)
	}
	*n.transform = m
	n.markDirty(dirtyAll)
}

// ToParent maps the space of n, in which its clip is, to its parent's content.
func (n *Node) ToParent() geom.Affine {
	m := n.Transform()
	return m.WithOffset(m.Offset().Add(n.offset))
}

// Scroll returns the scroll offset.
func (n *Node) Scroll() geom.Point { return n.properties().scroll }

// SetScroll sets the scroll offset, which is finite.
func (n *Node) SetScroll(offset geom.Point) {
	if offset != n.Scroll() {
		rare := n.editProperties()
		rare.scroll, rare.scrolls = offset, true
		n.markDirty(dirtyBounds)
	}
}

// Effects returns the effects, which must not be changed through the result.
func (n *Node) Effects() *display.Effects { return &n.properties().effects }

// EditEffects damages n, and returns its effects to be given valid values at once.
func (n *Node) EditEffects() *display.Effects {
	n.markDirty(dirtyAll)
	return &n.editProperties().effects
}

// maxRemoved is how many removals from one node are damaged apart.
const maxRemoved = 16

// damageContent notes that ink within e has changed in the content of n, or has gone from it.
func (n *Node) damageContent(e display.Extent) {
	n.markDirty(dirtyBounds)
	if e.Rect.Empty() {
		return
	}
	if rare := n.editProperties(); len(rare.removed) < maxRemoved {
		rare.removed = append(rare.removed, e)
	} else {
		rare.removed[maxRemoved-1] = rare.removed[maxRemoved-1].Union(e)
	}
}
