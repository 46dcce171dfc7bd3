package scene

import (
	"cmp"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
)

// Pick returns the topmost node whose picture has a shape at p, in the units of the scene, and the
// tag of that shape. The node is nil if there is none.
func (s *Scene) Pick(p geom.Point) (*Node, uint64) {
	s.Update()
	s.picker = picker{scene: s, point: p.Mul(s.Scale)}
	view := s.View(display.AllPixels)
	view.Accept(&s.picker, 0)
	node, tag := s.picker.node, s.picker.tag
	s.picker.node = nil
	return node, tag
}

// A picker looks for what is at a device point. As a visitor, it stops at a hit.
type picker struct {
	scene *Scene
	point geom.Point
	node  *Node
	tag   uint64
	// transform is that of the list being searched.
	transform display.DeviceTransform
}

// VisitNode implements Visitor.
func (h *picker) VisitNode(v *Visit) bool {
	n := v.Node
	if n.Has(Unhittable) {
		return true
	}
	if clip := n.Effects().Clip; clip != nil && !h.hitsShape(clip, identity, new(v.roundedTransform())) {
		return true
	}
	if !v.VisitChildren(h, &Query{Point: h.point, Reverse: true}) {
		return false
	}
	n.refreshBlock()
	if n.picture != nil && h.hitsList(n.picture, v.PictureTransform()) {
		h.node = n
	}
	return h.node == nil
}

// hitsList reports whether the point is in a shape of list under t.
func (h *picker) hitsList(list *display.List, t *display.DeviceTransform) bool {
	outer := h.transform
	h.transform = *t
	ops := h.scene.finder.Overlapping(list, t.Query(aroundPoint(h.point), t.Padded(list.Summary().Extent).Pad))
	missed := ops.AcceptReverse(h)
	ops.Close()
	h.transform = outer
	return !missed
}

// VisitShape implements display.Visitor.
func (h *picker) VisitShape(op *display.Op) bool {
	hit := h.hitsShape(op.Shape, op.Transform, &h.transform)
	if hit {
		h.tag = op.Tag
	}
	return !hit
}

// VisitGroup implements display.Visitor.
func (h *picker) VisitGroup(op *display.Op, g *display.Group) bool {
	effects, content := h.transform.EnterGroup(g, op.Transform)
	if g.Clip != nil && !h.hitsShape(g.Clip, identity, &effects) {
		return true
	}
	hit := h.hitsList(g.Content, &content)
	if !hit && g.HasBackdrop() && g.Node == nil {
		hit = g.BackdropBox == nil || h.hitsShape(g.BackdropBox, identity, &effects)
	}
	if hit {
		h.tag = cmp.Or(h.tag, op.Tag)
	}
	return !hit
}

// hitsShape reports whether the point is in shape, which is not a group, under m and then t.
func (h *picker) hitsShape(shape display.Shape, m geom.Affine, t *display.DeviceTransform) bool {
	toDevice, p := m.Then(t.Local), h.point.Sub(t.Pixel)
	inverse, ok := toDevice.Invert()
	if !ok {
		return false
	}
	switch s := shape.(type) {
	case *display.Box:
		if outer, hole, upright := t.Box(s, m); upright {
			return outer.Contains(p) && !hole.Contains(p)
		}
		p = inverse.Apply(p)
		return s.Contains(p) && (s.Border == nil || !s.Inset(*s.Border).Contains(p))
	case *display.Fill, *display.Stroke:
		return h.scene.Host.Contains(shape, toDevice, p)
	case display.Glyphs, display.VectorGlyphs:
		return s.Extent().Rect.Contains(inverse.Apply(p))
	}
	return false
}
