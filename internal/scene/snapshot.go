package scene

import (
	"cmp"
	"fmt"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

// Snapshot returns the frame that a target with these bounds would show, in device pixels.
func (s *Scene) Snapshot(bounds frame.Rect) (*display.List, error) {
	s.Update()
	b, view := snapshotBuilder{}, s.View(bounds)
	view.Accept(&b, 0)
	target := &display.Box{Rect: bounds.Geom()}
	content := display.Build([]display.Op{
		{Transform: identity, Paint: paint.Solid(s.Background), Shape: target},
		{Transform: view.Transform.Local, Shape: &display.Group{Content: display.Build(b.ops, nil)}},
	}, nil)
	// Blends in the scene reach its background, and nothing beneath that.
	b.ops = []display.Op{{Transform: identity, Shape: &display.Group{Content: content, Clip: target, Isolate: true}}}
	return b.finish()
}

// Snapshot returns n and all its visible descendants, in the units of its parent's content.
func (n *Node) Snapshot() (*display.List, error) {
	b, view := snapshotBuilder{keepsAll: true}, View{Top: n}
	view.Accept(&b, 0)
	return b.finish()
}

// A snapshotBuilder turns nodes into groups that are positioned by the same rules.
type snapshotBuilder struct {
	// keepsAll includes the nodes that cannot affect the view.
	keepsAll bool
	// ops collects the content of the node that is depth levels below the top.
	ops     []display.Op
	depth   int
	tooDeep bool
	// err is the first error of a node's picture.
	err error
}

func (b *snapshotBuilder) finish() (*display.List, error) {
	list := display.Build(b.ops, b.err)
	switch all := list.Summary(); {
	case b.tooDeep || all.Depth > picture.MaxDepth:
		return nil, fmt.Errorf("nodes and groups nest more than %d deep", picture.MaxDepth)
	case all.Ops > picture.MaxOps:
		return nil, fmt.Errorf("the scene draws more than %d shapes", picture.MaxOps)
	}
	return list, nil
}

// VisitNode implements Visitor. From the outside in, a node has a group for its effects, and if
// need be one for its cached layer, one for its scroll and one for its picture.
func (b *snapshotBuilder) VisitNode(v *Visit) bool {
	if b.depth > picture.MaxDepth {
		b.tooDeep = true
		return false
	}
	n := v.Node
	newGroup := func(m geom.Affine, rounding display.Node, e display.Effects, content *display.List) display.Op {
		rounding.Scale = n.scene.Scale
		return display.Op{Transform: m, Shape: &display.Group{Content: content, Effects: e, Node: &rounding}}
	}
	own, effects, scroll := n.currentPicture(), *n.Effects(), n.Scroll()
	effects.BackdropBox = effects.DistinctBackdropBox() // an archive without one has a lower version
	b.err = cmp.Or(b.err, (*picture.Picture)(own).Err(), (*picture.Picture)(effects.Mask).Err())
	rounding := display.Node{Snap: n.Has(Snap), Animating: n.Has(Animating), OnPixel: n.Has(Cached)}
	isLeaf := n.children == nil && !n.Has(Cached)
	if isLeaf && own != nil && scroll == (geom.Point{}) {
		rounding.Rounded = true
		b.ops = append(b.ops, newGroup(n.ToParent(), rounding, effects, own))
		return true
	}

	siblings := b.ops
	b.ops = nil
	if own != nil {
		var fade display.Effects
		if isLeaf && effects.CanFade(own) {
			fade.Transparency, effects.Transparency = effects.Transparency, 0
		}
		b.ops = append(b.ops, newGroup(identity, display.Node{Rounded: true}, fade, own))
	}
	b.depth++
	v.VisitChildren(b, &Query{Area: v.contentArea(0), All: b.keepsAll})
	b.depth--
	content := display.Build(b.ops, nil)
	wrap := func(m geom.Affine, rounding display.Node, e display.Effects) {
		content = display.Build([]display.Op{newGroup(m, rounding, e, content)}, nil)
	}
	if scroll != (geom.Point{}) {
		wrap(geom.Translate(-scroll.X, -scroll.Y), display.Node{Scrolled: true}, display.Effects{})
	}
	if n.Has(Cached) {
		wrap(identity, display.Node{}, display.Effects{Isolate: true})
	}
	b.ops = append(siblings, newGroup(n.ToParent(), rounding, effects, content))
	return true
}
