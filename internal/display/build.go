package display

import "github.com/lamina-gfx/lamina/geom"

// Summarise describes op in the zero summary s, and sets its Bounds.
func (op *Op) Summarise(s *Summary) {
	switch shape := op.Shape.(type) {
	case *Group:
		*s = shape.Apply(shape.Content.summary)
	default:
		s.Extent, s.Ops, s.Images = shape.Extent(), 1, op.Paint.Pattern() != nil
	}
	s.Move(&op.Transform, geom.Point{})
	op.Bounds = s.Reach().Rect
}

// Build returns a list that owns ops, whose bounds and summary it works out.
// Those that cannot be seen are left out.
func Build(ops []Op, err error) *List {
	var all Summary
	kept := ops[:0]
	for _, op := range ops {
		var s Summary
		if op.Summarise(&s); !op.Bounds.Empty() {
			kept = append(kept, op)
			all.Add(&s)
		}
	}
	return New(kept, all, err)
}
