package picture

import "github.com/lamina-gfx/lamina/internal/display"

// Unsnapped returns p with its boxes as paths, whose edges stay where they are under a
// snapped node. It suits an icon or a drawing among snapped widgets, where rounding
// some shapes and not others would distort it. Box clips still snap.
func (p *Picture) Unsnapped() *Picture {
	return (*Picture)(unsnapList(p.list(), map[*display.List]*display.List{}))
}

// unsnapList returns list, which may be nil, with its boxes as paths. converted holds the
// results so far, so that each list is converted once, however often it is drawn.
func unsnapList(list *display.List, converted map[*display.List]*display.List) *display.List {
	if list == nil || converted[list] != nil {
		return converted[list]
	}
	visitor := unsnapVisitor{ops: make([]display.Op, 0, len(list.Ops())), converted: converted}
	traversal := list.All()
	traversal.Accept(&visitor)
	result := display.New(visitor.ops, *list.Summary(), list.Err())
	if list.Static() {
		result = result.AsStatic()
	}
	converted[list] = result
	return result
}

// An unsnapVisitor collects the converted operations of one list.
type unsnapVisitor struct {
	ops       []display.Op
	converted map[*display.List]*display.List
}

func (v *unsnapVisitor) VisitShape(op *display.Op) bool {
	result := *op
	if box, ok := op.Shape.(*display.Box); ok && box.Snap == display.SnapWithNode {
		result.Shape = box.Outline()
	}
	v.ops = append(v.ops, result)
	return true
}

func (v *unsnapVisitor) VisitGroup(op *display.Op, group *display.Group) bool {
	result, shape := *op, *group
	shape.Content = unsnapList(group.Content, v.converted)
	shape.Mask = unsnapList(group.Mask, v.converted)
	result.Shape = &shape
	v.ops = append(v.ops, result)
	return true
}
