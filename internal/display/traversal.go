package display

import "github.com/lamina-gfx/lamina/geom"

// A Visitor receives the operations of a list from a [Traversal]. A method returns false to
// stop. To go inside a group, it starts another traversal.
type Visitor interface {
	// VisitShape receives an operation whose Shape is not a group.
	VisitShape(op *Op) bool
	// VisitGroup receives an operation whose Shape is group.
	VisitGroup(op *Op, group *Group) bool
}

// A Traversal passes operations of one list to a visitor. It is the only way in which lists are
// walked: compiling, hit testing, finding damage, archives and replay are visitors.
type Traversal struct {
	ops []Op
	// selected lists indexes in ops, rising. It is nil if all are selected.
	selected []int32
	// The positions from first to end are still to be visited.
	first, end int
	current    int
	finder     *Finder
}

// All returns a traversal of every operation of l.
func (l *List) All() Traversal { return Traversal{ops: l.ops, end: len(l.ops)} }

// Overlapping returns a traversal of the operations of l whose bounds overlap view. Close the
// traversals of one finder in the reverse order of their making.
func (f *Finder) Overlapping(l *List, view geom.Rect) Traversal {
	selected := f.find(l, view)
	return Traversal{ops: l.ops, selected: selected, end: len(selected), finder: f}
}

// Backdrops returns a traversal that includes every operation of l with a backdrop filter in it.
func (l *List) Backdrops() Traversal {
	if l.index == nil {
		return l.All()
	}
	return Traversal{ops: l.ops, selected: l.index.backdrops, end: len(l.index.backdrops)}
}

// Close lets go of the list, and gives back the memory of t if it came from a [Finder].
func (t *Traversal) Close() {
	if f := t.finder; f != nil {
		f.found = f.found[:len(f.found)-len(t.selected)]
	}
	t.ops, t.finder = nil, nil
}

// Accept visits operations from the bottom up, and reports whether visitor went through all of them.
// If it stopped, the next call resumes after the operation at which it did.
func (t *Traversal) Accept(visitor Visitor) bool {
	for t.first < t.end {
		t.first++
		if !t.visit(t.first-1, visitor) {
			return false
		}
	}
	return true
}

// AcceptReverse is Accept from the top down.
func (t *Traversal) AcceptReverse(visitor Visitor) bool {
	for t.first < t.end {
		t.end--
		if !t.visit(t.end, visitor) {
			return false
		}
	}
	return true
}

// Index returns the index in the list of the operation that was last passed to a visitor.
func (t *Traversal) Index() int { return t.current }

// Revisit makes the next Accept start with the operation at which the last one stopped.
func (t *Traversal) Revisit() { t.first-- }

// SkipTo leaves out the operations before index.
func (t *Traversal) SkipTo(index int) {
	for t.first < t.end && t.indexAt(t.first) < index {
		t.first++
	}
}

func (t *Traversal) indexAt(position int) int {
	if t.selected == nil {
		return position
	}
	return int(t.selected[position])
}

func (t *Traversal) visit(position int, visitor Visitor) bool {
	t.current = t.indexAt(position)
	op := &t.ops[t.current]
	if group, ok := op.Shape.(*Group); ok {
		return visitor.VisitGroup(op, group)
	}
	return visitor.VisitShape(op)
}
