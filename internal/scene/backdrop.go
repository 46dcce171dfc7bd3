package scene

import (
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// ExpandForBackdrops grows damage until each backdrop filter is outside it or within one rectangle.
// The target no longer holds what such a filter reads, so all of that must be drawn again together.
// moves are those of the target.
func (s *Scene) ExpandForBackdrops(damage *Region, moves []Move) {
	if s.Root.outer.content&hasBackdrops == 0 || damage.full || len(damage.rects) == 0 {
		return
	}
	f, view := &s.backdrops, s.View(damage.bounds)
	f.rects = f.rects[:0]
	view.Accept(f, hasBackdrops)
	for _, m := range moves {
		for _, r := range f.rects {
			if r.Overlaps(m.Visible) {
				damage.Add(r)
				damage.Add(r.Add(m.DX, m.DY).Intersect(m.Area))
			}
		}
	}
	for grown := true; grown; {
		grown = false
		for _, r := range f.rects {
			if some, all := damage.touches(r); some && !all {
				damage.addWhole(r)
				grown = true
			}
		}
	}
}

// A backdropFinder collects the rectangles that must each be drawn whole.
type backdropFinder struct {
	rects []frame.Rect
	// transform, pad and area are those of the list being searched.
	transform display.DeviceTransform
	pad       float64
	area      frame.Rect
}

func (f *backdropFinder) add(r frame.Rect) {
	if !r.Empty() {
		f.rects = append(f.rects, r)
	}
}

// isDrawnWhole reports whether a backdrop in the content or the mask of e needs all of what e draws to be drawn with it.
func isDrawnWhole(e *display.Effects) bool {
	return len(e.Filters) > 0 || e.Mask != nil && e.Mask.Summary().Backdrop
}

// VisitNode implements Visitor.
func (f *backdropFinder) VisitNode(v *Visit) bool {
	effects := v.Node.Effects()
	if isDrawnWhole(effects) {
		f.add(v.deviceBounds().Intersect(v.Area))
		return true
	}
	if effects.HasBackdrop() {
		f.add(effects.BackdropArea(new(v.roundedTransform())).Intersect(v.Area))
	}
	area := v.contentArea(0)
	if list := v.Node.picture; list != nil && list.Summary().Backdrop {
		f.transform, f.area = *v.ContentTransform(), area
		f.pad = f.transform.Padded(list.Summary().Extent).Pad
		ops := list.Backdrops()
		ops.Accept(f)
	}
	return v.VisitChildren(f, &Query{Area: area, Required: hasBackdrops})
}

// VisitShape implements display.Visitor.
func (*backdropFinder) VisitShape(*display.Op) bool { return true }

// VisitGroup implements display.Visitor.
func (f *backdropFinder) VisitGroup(op *display.Op, g *display.Group) bool {
	outer, outerArea := f.transform, f.area
	bounds := outer.Pixels(display.Extent{Rect: op.Bounds, Pad: f.pad}).Intersect(outerArea)
	switch {
	case bounds.Empty() || !g.Apply(*g.Content.Summary()).Backdrop:
	case g.HasBackdrop() || isDrawnWhole(&g.Effects):
		f.add(bounds)
	default:
		f.transform, f.area = outer.Concat(op.Transform), bounds
		ops := g.Content.Backdrops()
		ops.Accept(f)
		f.transform, f.area = outer, outerArea
	}
	return true
}
