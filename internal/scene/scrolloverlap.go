package scene

import (
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// A scrollOverlapScan finds what shows in the area of a move without scrolling with it. It leaves
// out what looks the same all along the direction of the move, as a background or a column rule does.
type scrollOverlapScan struct {
	scene *Scene
	move  Move
	found Region
	rects []frame.Rect
	// above is set once the scrolled node has been passed.
	above bool
	// transform and pad are those of the picture being scanned.
	transform display.DeviceTransform
	pad       float64
}

// findOverlaps returns damaged, followed by the overlaps of m in s. The result is valid until the next call.
func (o *scrollOverlapScan) findOverlaps(s *Scene, m Move, damaged []frame.Rect) []frame.Rect {
	o.scene, o.move, o.above = s, m, false
	o.found.Reset(m.Area)
	view := s.View(m.Area)
	view.Accept(o, 0)
	o.move.node = nil
	o.rects = append(append(o.rects[:0], damaged...), o.found.rects...)
	return o.rects
}

// VisitNode implements Visitor.
func (o *scrollOverlapScan) VisitNode(v *Visit) bool {
	n, area := v.Node, o.move.Area
	if n == o.move.node {
		o.above = true
		return true
	}
	if o.found.full && o.above {
		return false
	}
	o.scene.VisitedCount++
	direct := n.drawsDirectly()
	if shape := n.Effects().Clip; direct && shape != nil {
		rounded := v.roundedTransform()
		clip, upright := rounded.Clip(shape)
		direct = upright && clip.ClearsEdges(area)
	}
	if !direct {
		o.found.Add(v.deviceBounds())
		return true
	}
	if n.picture != nil {
		o.transform = *v.PictureTransform()
		o.pad = o.transform.Padded(n.picture.Summary().Extent).Pad
		ops := o.scene.finder.Overlapping(n.picture, o.transform.Query(area.Geom(), o.pad))
		ops.Accept(o)
		ops.Close()
	}
	v.VisitChildren(o, &Query{Area: area})
	return true
}

// VisitShape implements display.Visitor.
func (o *scrollOverlapScan) VisitShape(op *display.Op) bool {
	if box, ok := op.Shape.(*display.Box); !ok || !op.Paint.IsSolid() || !o.scanSolidBox(box, op) {
		o.found.Add(o.transform.Pixels(display.Extent{Rect: op.Bounds, Pad: o.pad}))
	}
	return true
}

// VisitGroup implements display.Visitor.
func (o *scrollOverlapScan) VisitGroup(op *display.Op, _ *display.Group) bool {
	return o.VisitShape(op)
}

// scanSolidBox reports whether the move changes no pixel of box, the shape of op. A box that hides
// everything beneath the scrolled node also clears what was found.
func (o *scrollOverlapScan) scanSolidBox(box *display.Box, op *display.Op) bool {
	outer, hole, upright := o.transform.Box(box, op.Transform)
	if !upright {
		return false
	}
	area := o.move.Area.Geom().Add(o.transform.Pixel.Mul(-1))
	across, down := liesBetweenCorners(outer, area)
	if !hole.Rect.Empty() {
		holeAcross, holeDown := liesBetweenCorners(hole, area)
		across, down = across && holeAcross, down && holeDown
	}
	covers := area.In(outer.Rect) && (across || down) && hole.Rect.Empty()
	if covers && op.Paint.Color().A == 255 && !o.above {
		o.found.Reset(o.move.Area)
	}
	return covers || (across || o.move.DX == 0) && (down || o.move.DY == 0)
}

// liesBetweenCorners reports whether r lies between the corners of b, across and down.
func liesBetweenCorners(b geom.Box, r geom.Rect) (across, down bool) {
	c := &b.Radii
	return b.Rect.Min.X+max(c[0].X, c[3].X) <= r.Min.X && r.Max.X <= b.Rect.Max.X-max(c[1].X, c[2].X),
		b.Rect.Min.Y+max(c[0].Y, c[1].Y) <= r.Min.Y && r.Max.Y <= b.Rect.Max.Y-max(c[2].Y, c[3].Y)
}
