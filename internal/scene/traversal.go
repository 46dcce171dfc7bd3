package scene

import (
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/cache"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// A Visitor receives nodes. Drawing, hit testing, snapshots and the searches for text blocks,
// images, backdrops and overlaps with scrolling are visitors.
type Visitor interface {
	// VisitNode handles v.Node, and calls v.VisitChildren if it is to go further. It returns false
	// to leave out the siblings that would follow.
	VisitNode(v *Visit) bool
}

// A View is a tree, which has been diffed, as a target shows it.
type View struct {
	Top *Node
	// Transform is that of the parent of Top.
	Transform display.DeviceTransform
	Bounds    frame.Rect
}

// A Visit is a node with its position on the device, valid during one call of a visitor.
//
// Transforms are worked out on the way down and never stored, so moving a node costs nothing for
// its descendants. They are exact: each node is rounded once, so rounding does not add up with depth.
type Visit struct {
	Node *Node
	// Transform is that of the node's effects.
	Transform display.DeviceTransform
	// Area is the device pixels that are of interest outside the node's effects.
	Area frame.Rect

	// parentContent is the transform of the parent's content.
	parentContent *display.DeviceTransform
	// scrolled and rounded back the results of ContentTransform and PictureTransform.
	scrolled, rounded display.DeviceTransform
	// child serves the visits of the children.
	child *Visit
}

// A Query selects children.
type Query struct {
	// Area is the device pixels that they may touch, unless All is set.
	Area frame.Rect
	All  bool
	// Point, if Reverse is set, takes the place of Area. The children then come from the top down.
	Point   geom.Point
	Reverse bool
	// Required is the kinds of drawing that they have.
	Required Content
}

// Accept passes the top node of view to visitor, unless it is hidden or lacks any of required.
// A visitor must not start another traversal of the same scene.
func (view *View) Accept(visitor Visitor, required Content) {
	n := view.Top
	if n.Has(Hidden) || n.outer.content&required != required {
		return
	}
	v := &n.scene.rootVisit
	n.scene.rootTransform = view.Transform
	v.parentContent, v.Area = &n.scene.rootTransform, view.Bounds
	v.accept(n, visitor)
	v.Node = nil
}

func (v *Visit) accept(n *Node, visitor Visitor) bool {
	v.Node = n
	n.setDeviceTransform(&v.Transform, v.parentContent)
	return visitor.VisitNode(v)
}

// VisitChildren passes the visible children that query selects to visitor, and reports whether
// visitor went through all of them.
func (v *Visit) VisitChildren(visitor Visitor, query *Query) bool {
	return v.Node.children == nil || v.visitChildren(visitor, query)
}

func (v *Visit) visitChildren(visitor Visitor, query *Query) bool {
	children, s := v.Node.children, v.Node.scene
	if v.child == nil {
		v.child = new(Visit)
	}
	child, first := v.child, len(s.found)
	child.parentContent, child.Area = v.ContentTransform(), query.Area
	if query.All {
		s.found = slices.AppendSeq(s.found, v.Node.Children())
	} else {
		area := query.Area.Geom()
		if query.Reverse {
			area = aroundPoint(query.Point)
		}
		pad := child.parentContent.Padded(children.root.extent()).Pad
		s.found = children.find(s.found, child.parentContent.Query(area, pad), query.Required)
	}
	found, completed := s.found[first:], true
	if query.Reverse {
		slices.Reverse(found)
	}
	for i := 0; i < len(found) && completed; i++ {
		completed = found[i].Has(Hidden) || child.accept(found[i], visitor)
	}
	child.Node = nil
	for i := first; i < len(s.found); i++ { // too few to be worth a call of clear
		s.found[i] = nil
	}
	s.found = s.found[:first]
	return completed
}

func aroundPoint(p geom.Point) geom.Rect { return geom.Rect{Min: p, Max: p}.Outset(0.5) }

// ContentTransform returns the exact transform of the node's picture and children.
func (v *Visit) ContentTransform() *display.DeviceTransform {
	if v.Node.rare == nil || !v.Node.rare.scrolls {
		return &v.Transform
	}
	v.scrolled = v.Transform
	v.scrolled.Scroll(v.Node.rare.scroll)
	return &v.scrolled
}

// PictureTransform returns the transform at which the node's picture is drawn. For a leaf with no
// effects, nothing else needs v.Transform, which it rounds in place.
func (v *Visit) PictureTransform() *display.DeviceTransform {
	t := &v.Transform
	if v.Node.children != nil || v.Node.rare != nil {
		v.rounded = *v.ContentTransform()
		t = &v.rounded
	}
	t.Round(v.Node.scene.Scale)
	return t
}

// roundedTransform returns the transform at which the node's effects are drawn.
func (v *Visit) roundedTransform() display.DeviceTransform {
	return v.Transform.Rounded(v.Node.scene.Scale)
}

// contentArea returns the pixels of the node's content that can affect v.Area, with its clip
// widened by margin.
func (v *Visit) contentArea(margin int32) frame.Rect {
	if v.Node.rare == nil {
		return v.Area
	}
	return v.Node.rare.effects.VisibleArea(new(v.roundedTransform()), v.Area, margin)
}

// deviceBounds returns the pixels that the node may change.
func (v *Visit) deviceBounds() frame.Rect {
	return v.parentContent.Pixels(v.parentContent.Padded(v.Node.outer.reach()))
}

// NodeEffects is what it takes to draw a node that is more than a picture and children.
type NodeEffects struct {
	display.Effects
	Handles *EffectHandles
	// Input describes what the effects apply to, and Content the picture and the children.
	Input, Content display.Summary
	// ShapeOpacity fades the picture's shape in place of the effects. ClipsShape says that the
	// content is that one shape.
	ShapeOpacity uint8
	ClipsShape   bool
	// Layer names the node's cached pixels. It is nil unless the node is cached.
	Layer *cache.Handle
}

// HasEffects reports whether [Visit.Effects] is to be called.
func (v *Visit) HasEffects() bool { return v.Node.rare != nil }

// Effects sets e to the effects of the node.
func (v *Visit) Effects(e *NodeEffects) {
	n, rare := v.Node, v.Node.rare
	var content summary
	n.summarizeContent(&content)
	*e = NodeEffects{
		Effects: rare.effects, Handles: &rare.handles, Input: n.effectInput(&content), Content: content.display(),
		ShapeOpacity: 255, ClipsShape: rare.style.clipsShape,
	}
	if rare.style.fadesShape {
		e.Transparency, e.ShapeOpacity = 0, e.Opacity()
	}
	if n.Has(Cached) {
		e.Layer = &rare.layer
	}
	if rare.scrolls {
		// The layers need only hold what is there at this offset.
		inverse, _ := v.Transform.Local.WithOffset(geom.Point{}).Invert()
		offset := inverse.Apply(v.Transform.WholePixels(rare.scroll).Mul(-1))
		e.Input.Extent = content.extent().Transform(geom.Identity().WithOffset(offset))
	}
	// The content is rounded on its own, and the effects another way.
	e.Input.Extent = v.Transform.Padded(v.Transform.Padded(e.Input.Extent))
	e.Content.Extent = v.Transform.Padded(e.Content.Extent)
}

// setDeviceTransform sets t to the exact transform of the effects of n, given that of its parent's content.
func (n *Node) setDeviceTransform(t, parentContent *display.DeviceTransform) {
	t.SetConcat(parentContent, n.Transform(), n.offset)
	t.Snap, t.Animating = t.Snap || n.Has(Snap), t.Animating || n.Has(Animating)
	if n.Has(Cached) {
		t.RoundToPixel()
	}
}

// contentTransform returns the exact transform of the content of n, from the top of its tree down.
func (n *Node) contentTransform() (t display.DeviceTransform) {
	parentContent := n.scene.transform()
	if parent := n.Parent(); parent != nil {
		parentContent = parent.contentTransform()
	}
	n.setDeviceTransform(&t, &parentContent)
	t.Scroll(n.Scroll())
	return t
}

// ContentView returns the content of n alone, without its own transform, scroll, effects or
// visibility. The point origin is at the top left of bounds, with scale pixels to a unit. Call
// release when the view has been drawn.
func (n *Node) ContentView(origin geom.Point, scale float64, bounds frame.Rect) (view View, release func()) {
	n.refreshBlock()
	s := n.scene
	proxy := &Node{scene: s, children: n.children, picture: n.picture, offset: origin.Mul(-1)}
	proxy.flags = n.flags & (Snap | Animating)
	view = View{proxy, display.DeviceTransform{Local: geom.Scale(scale, scale)}, bounds}
	update := func() {
		s.diffTree(n.top())
		proxy.summarize()
	}
	update()
	s.Blocks.refresh(&view)
	update()
	return view, func() {
		s.releasePicture(&proxy.compiled)
		if top := n.top(); top != &s.Root {
			top.release()
		}
	}
}
