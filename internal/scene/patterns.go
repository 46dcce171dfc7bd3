package scene

import (
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
)

// A PatternUse is one shape that is painted with an image.
type PatternUse struct {
	Pattern *paint.Pattern
	// ToDevice maps the pattern to device pixels.
	ToDevice geom.Affine

	node *Node
	// affected is what a change of the image affects in the node's content. It is empty in a mask.
	affected display.Extent
}

// Damage marks what a change of the image affects, for the next update.
func (u *PatternUse) Damage() {
	if u.affected.Rect.Empty() {
		u.node.markDirty(dirtyAll)
	} else {
		u.node.damageContent(u.affected)
	}
}

// HasImages reports whether anything in the tree of view, seen or not, is painted with an image.
func (view *View) HasImages() bool { return view.Top.outer.content&hasImages != 0 }

// FindPatterns returns the patterns that may show in view, in drawing order. The result is valid
// until the next call or the end of the frame.
func (view *View) FindPatterns() []PatternUse {
	f := &view.Top.scene.patterns
	f.reset()
	view.Accept(f, hasImages)
	return f.uses
}

// A patternFinder collects the uses of patterns.
type patternFinder struct {
	uses []PatternUse
	node *Node
	// pad is that of the node's picture or mask, and inMask says which is being searched.
	pad    float64
	inMask bool
	patternScope
}

// A patternScope is a list being searched.
type patternScope struct {
	toNode, toDevice geom.Affine
	area             frame.Rect
	// filtered is the bounds, in the node's content, of the filtered group around the list, if any.
	filtered geom.Rect
}

func (f *patternFinder) reset() {
	clear(f.uses)
	f.uses, f.node = f.uses[:0], nil
}

// VisitNode implements Visitor.
func (f *patternFinder) VisitNode(v *Visit) bool {
	search := func(list *display.List, t *display.DeviceTransform, area frame.Rect, inMask bool) {
		if list != nil {
			f.node, f.pad, f.inMask = v.Node, list.Summary().Pad, inMask
			f.searchList(list, patternScope{toNode: geom.Identity(), toDevice: t.Matrix(), area: area})
		}
	}
	area := v.contentArea(0)
	search(v.Node.picture, v.ContentTransform(), area, false)
	search(v.Node.Effects().Mask, &v.Transform, v.Area, true)
	return v.VisitChildren(f, &Query{Area: area, Required: hasImages})
}

func (f *patternFinder) searchList(list *display.List, scope patternScope) {
	if list == nil || !list.Summary().Images {
		return
	}
	outer := f.patternScope
	f.patternScope = scope
	query := display.Extent{Pad: f.pad + display.SnapPad}.Local(scope.area.Geom(), scope.toDevice)
	ops := f.node.scene.finder.Overlapping(list, query)
	ops.Accept(f)
	ops.Close()
	f.patternScope = outer
}

// affectedBy returns what a change in op affects in the node's content.
func (f *patternFinder) affectedBy(op *display.Op) display.Extent {
	if f.inMask {
		return display.Extent{}
	}
	affected := display.Extent{Rect: op.Bounds, Pad: f.pad}.Transform(f.toNode)
	affected.Rect = affected.Rect.Union(f.filtered)
	return affected
}

// VisitShape implements display.Visitor.
func (f *patternFinder) VisitShape(op *display.Op) bool {
	if pattern := op.Paint.Pattern(); pattern != nil {
		toDevice := pattern.Transform.Then(op.Transform.Then(f.toDevice))
		f.uses = append(f.uses, PatternUse{pattern, toDevice, f.node, f.affectedBy(op)})
	}
	return true
}

// VisitGroup implements display.Visitor.
func (f *patternFinder) VisitGroup(op *display.Op, g *display.Group) bool {
	inner := patternScope{op.Transform.Then(f.toNode), op.Transform.Then(f.toDevice), f.area, f.filtered}
	f.searchList(g.Mask, inner)
	if len(g.Filters) > 0 {
		inner.filtered = f.affectedBy(op).Rect
	}
	// The margin covers a clip that is snapped or rounded.
	const margin = 2
	inner.area = g.VisibleArea(new((&display.DeviceTransform{Local: identity}).Concat(inner.toDevice)), f.area, margin)
	f.searchList(g.Content, inner)
	return true
}
