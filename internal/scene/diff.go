package scene

import (
	"fmt"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
)

// MaxDepth is how far below the root a node is diffed, and so drawn.
const MaxDepth = 1 << 14

var errTooDeep = fmt.Errorf("nodes nest more than %d deep", MaxDepth)

// A differ brings the summaries of dirty nodes up to date, and damages where they were and are.
// It follows the marks that setters left, where a [Visitor] follows bounds.
type differ struct {
	scene *Scene
	// filters is the stack of filtered ancestors.
	filters []filterLevel
	// tooDeep lists the nodes whose children were not reached.
	tooDeep []*Node
}

// A filterLevel spreads the damage inside a node with filters.
type filterLevel struct {
	filters []paint.Filter
	matrix  geom.Affine
	// clip is in force outside the node.
	clip frame.Rect
}

// A diffScope is the content of a node during a diff.
type diffScope struct {
	// transform has the scroll offsets of the last frame.
	transform display.DeviceTransform
	// clip is the clips since the nearest filter.
	clip frame.Rect
	// skipsDamage says that an ancestor is damaged whole, or that nothing is shown.
	skipsDamage bool
	// attached says that the root is an ancestor.
	attached bool
	depth    int
}

// Update brings the bounds of the scene's nodes up to date, and adds what has changed to s.Damage.
func (s *Scene) Update() { s.diffTree(&s.Root) }

// diffTree is Update for any node that has no parent. Only the root's tree makes damage.
func (s *Scene) diffTree(top *Node) {
	s.Blocks.markEdited()
	if top.dirty == 0 {
		return
	}
	d, attached := &s.differ, top == &s.Root && !s.closed
	d.scene = s
	d.diffNode(top, &diffScope{transform: s.transform(), clip: display.AllPixels, skipsDamage: !attached, attached: attached})
	// They stay marked, in case they are moved nearer to the root.
	for _, n := range d.tooDeep {
		n.markDirty(dirtyBounds)
	}
	d.tooDeep = nil
}

func (d *differ) diffNode(n *Node, outside *diffScope) {
	d.scene.VisitedCount++
	damagesAll := n.dirty&dirtyAll != 0
	// A leaf that is damaged whole has nothing inside to look at.
	if !damagesAll || n.children != nil || n.rare != nil || n.Has(holdsDetachedBlocks) {
		d.diffContent(n, outside)
	}
	n.dirty = 0
	if outside.skipsDamage || d.scene.Damage.full {
		n.summarize()
		return
	}
	before := n.outer.reach()
	if restyled := n.summarize(); !damagesAll && !restyled {
		return
	}
	after := n.outer.reach()
	// A small move is one rectangle.
	if both := before.Union(after); both.Rect.Dx()*both.Rect.Dy() <= 1.25*after.Rect.Dx()*after.Rect.Dy() {
		d.addDamage(outside, both)
	} else {
		d.addDamage(outside, before)
		d.addDamage(outside, after)
	}
}

func (d *differ) diffContent(n *Node, outside *diffScope) {
	s, rare := d.scene, n.properties()
	hasDirtyChildren := n.children != nil && n.children.root.stale
	if n.rare != nil && (n.dirty&dirtyPicture != 0 || hasDirtyChildren || len(rare.removed) > 0) {
		n.releaseLayer()
	}
	if rare.block != nil || n.Has(holdsDetachedBlocks) {
		s.Blocks.track(n, outside.attached)
	}
	switch {
	case rare.scroll == rare.drawnScroll || rare.scrollPending:
	case outside.attached:
		rare.scrollPending, s.scrolled = true, append(s.scrolled, n)
	default:
		rare.drawnScroll = rare.scroll
	}

	inside := diffScope{attached: outside.attached, depth: outside.depth + 1}
	inside.skipsDamage = outside.skipsDamage || n.dirty&dirtyAll != 0 || n.Has(Hidden) || s.Damage.full
	filterCount := len(d.filters)
	if !inside.skipsDamage {
		d.enterContent(&inside, n, outside)
		for _, e := range rare.removed {
			d.addDamage(&inside, e)
		}
		if n.dirty&dirtyPicture != 0 && n.picture != nil {
			d.addDamage(&inside, n.picture.Summary().Reach())
		}
	}
	if len(rare.removed) > 0 {
		rare.removed = rare.removed[:0]
	}
	switch {
	case n.children == nil || !n.children.root.stale:
	case inside.depth > MaxDepth:
		s.Reject("Render", errTooDeep)
		d.tooDeep = append(d.tooDeep, n)
	default:
		d.diffChildren(n.children, n.children.root, &inside)
		n.children.index.buildIfScattered(n.children)
	}
	d.filters = d.filters[:filterCount]
}

// diffChildren diffs the dirty children in t, a stale part of list, and recomputes its summary.
func (d *differ) diffChildren(list *childList, t *childTreeNode, scope *diffScope) {
	t.summary = summary{}
	for _, branch := range t.branches {
		if branch.stale {
			d.diffChildren(list, branch, scope)
		}
		t.add(&branch.summary)
	}
	for _, child := range t.nodes {
		if child.dirty != 0 {
			d.diffNode(child, scope)
			if list.index.nodes != nil {
				list.index.update(child, list.count)
			}
		}
		t.add(&child.outer)
	}
	t.stale = false
}

// enterContent sets the transform and the clip of inside to those of the content of n.
func (d *differ) enterContent(inside *diffScope, n *Node, outside *diffScope) {
	n.setDeviceTransform(&inside.transform, &outside.transform)
	inside.clip = outside.clip
	rare := n.properties()
	if filters := rare.effects.Filters; len(filters) > 0 {
		d.filters = append(d.filters, filterLevel{filters, inside.transform.Local, inside.clip})
		inside.clip = display.AllPixels
	}
	if rare.effects.Clip != nil {
		rounded := inside.transform.Rounded(d.scene.Scale)
		clip, _ := rounded.Clip(rare.effects.Clip)
		inside.clip = inside.clip.Intersect(clip.Outer)
	}
	inside.transform.Scroll(rare.drawnScroll)
}

// addDamage damages e, which is in the content that scope stands for.
func (d *differ) addDamage(scope *diffScope, e display.Extent) {
	if d.scene.Damage.full {
		return
	}
	r := scope.transform.Pixels(scope.transform.Padded(e)).Intersect(scope.clip)
	for i := len(d.filters) - 1; i >= 0; i-- {
		level := &d.filters[i]
		r = display.FilterOutput(level.filters, &level.matrix, r).Intersect(level.clip)
	}
	d.scene.Damage.Add(r)
}
