package scene

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/fynedriver/internal/tree"
	"github.com/lamina-gfx/lamina/picture"
)

// A Scene mirrors one canvas. It belongs to the app's goroutine.
type Scene struct {
	*Registry
	canvas fyne.Canvas
	wake   func()
	// root has no object. Its children are the content, the menu and the overlays.
	root     element
	reported []*element
	spare    []*element

	// These last for one Layout.
	busy, thorough, again, resized bool
	// laidOutAt is the scale of the last Layout.
	laidOutAt float32

	c        *compositor.Compositor
	scale    float64
	recorder picture.Recorder
	// Counts are those since the scene was made, apart from Nodes.
	Counts struct{ Nodes, Examined, Recorded int }
}

// An element is the mirror of one object at one place in the tree.
type element struct {
	obj          fyne.CanvasObject
	scene        *Scene
	parent, twin *element
	children     []*element
	// overridden says that it is, or is within, a theme override.
	overridden bool

	// What Layout last saw.
	at             fyne.Position
	size, min      fyne.Size
	visible, clips bool

	report Report
	// marked leads Layout here, and deep makes it compare all within as well.
	marked, deep bool
	// pending leads Paint here. refreshed is for the object's own Refresh, and
	// stale for that or an ancestor's.
	pending, refreshed, stale bool
	// reordered says that the children's nodes are out of order.
	reordered, kept bool
	// rank is the node's place among its siblings, from 1.
	rank int

	node *compositor.Node
	// place and leaf are what the node was last given.
	place place
	leaf  *leaf
}

// New returns an empty scene for a canvas. Wake asks for a frame, from any goroutine.
func (r *Registry) New(c fyne.Canvas, wake func()) *Scene {
	return &Scene{Registry: r, canvas: c, wake: wake}
}

// Clear lets go of every object and node, and of the compositor.
func (s *Scene) Clear() {
	s.adopt(&s.root, nil)
	s.takeReports()
	s.forgetDeparted(func(d departure) bool { return d.canvas == s.canvas })
	s.c, s.root.node = nil, nil
}

// KeepAlive keeps Fyne from expiring the renderers of the scene's widgets.
func (s *Scene) KeepAlive() {
	s.root.each(func(e *element) {
		if w, ok := e.obj.(fyne.Widget); ok && (e.visible || len(e.children) > 0) {
			tree.Renderer(w)
		}
	})
}

func (e *element) each(f func(*element)) {
	f(e)
	for _, child := range e.children {
		child.each(f)
	}
}

func (e *element) mark() {
	for ; e != nil; e = e.parent {
		e.marked = true
	}
}

// takeReports turns the reports into marks.
func (s *Scene) takeReports() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.reported {
		if e.report&Refreshed != 0 {
			e.deep, e.refreshed = true, true
		}
		e.report = 0
		e.mark()
	}
	clear(s.reported)
	s.reported = s.reported[:0]
}

// adopt makes the children of e those of objects, and reports whether they differed.
func (s *Scene) adopt(e *element, objects []fyne.CanvasObject) bool {
	if e.holds(objects) {
		return false
	}
	old := append(s.spare[:0], e.children...)
	clear(e.children)
	e.children = slices.Grow(e.children[:0], len(objects))
	for _, obj := range objects {
		if obj == nil {
			continue
		}
		child := s.unclaimed(obj, e)
		if child == nil {
			child = &element{obj: obj, scene: s, parent: e, overridden: e.overridden, marked: true, deep: true, refreshed: true}
			s.add(child)
		}
		child.kept = true
		e.children = append(e.children, child)
	}
	for _, child := range old {
		if !child.kept {
			s.drop(child)
		}
	}
	for _, child := range e.children {
		child.kept = false
	}
	clear(old)
	s.spare, e.reordered = old, true
	return true
}

func (e *element) holds(objects []fyne.CanvasObject) bool {
	n := 0
	for _, obj := range objects {
		if obj == nil {
			continue
		}
		if n == len(e.children) || e.children[n].obj != obj {
			return false
		}
		n++
	}
	return n == len(e.children)
}

func (s *Scene) drop(e *element) {
	s.release(e)
	e.each(s.remove)
	e.parent = nil
}

// release lets go of the nodes of e and all within it.
func (s *Scene) release(e *element) {
	if e.node == nil {
		return
	}
	e.node.Remove()
	e.each(func(e *element) {
		if e.node != nil {
			s.Counts.Nodes--
		}
		if e.leaf != nil {
			e.leaf.free()
		}
		e.node, e.leaf, e.place, e.rank = nil, nil, place{}, 0
	})
}
