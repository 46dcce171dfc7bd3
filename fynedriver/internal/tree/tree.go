// Package tree reads Fyne's tree of objects, through its public API alone.
package tree

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
)

// Renderer returns the renderer that Fyne has cached for w, and keeps it from expiring.
func Renderer(w fyne.Widget) fyne.WidgetRenderer { return test.WidgetRenderer(w) }

// Children returns the objects within obj, and whether it clips them. Some may be nil.
func Children(obj fyne.CanvasObject) (children []fyne.CanvasObject, clips bool) {
	_, clips = obj.(fyne.Scrollable)
	switch obj := obj.(type) {
	case *fyne.Container:
		return obj.Objects, false
	case fyne.Widget:
		if r := Renderer(obj); r != nil {
			_, asks := r.(interface{ IsClip() })
			return r.Objects(), clips || asks
		}
	}
	return nil, clips
}

// Layout lays obj out again at its present size.
func Layout(obj fyne.CanvasObject) {
	switch obj := obj.(type) {
	case *fyne.Container:
		if obj.Layout != nil {
			obj.Layout.Layout(obj.Objects, obj.Size())
		}
	case fyne.Widget:
		if r := Renderer(obj); r != nil {
			r.Layout(obj.Size())
		}
	}
}

// Restyle lays out and refreshes obj and all within it, hidden or not, inside first.
func Restyle(obj fyne.CanvasObject) {
	if obj == nil {
		return
	}
	children, _ := Children(obj)
	for _, child := range children {
		Restyle(child)
	}
	Layout(obj)
	obj.Refresh()
}

// A Placed is an object with its place on the canvas.
type Placed struct {
	Object fyne.CanvasObject
	At     fyne.Position
}

// Walk calls visit for root and the visible objects within it in drawing order, until
// it returns false. Walk reports whether it came to the end.
func Walk(root fyne.CanvasObject, visit func(Placed) bool) bool {
	return walk(root, fyne.Position{}, visit)
}

func walk(obj fyne.CanvasObject, origin fyne.Position, visit func(Placed) bool) bool {
	if obj == nil || !obj.Visible() {
		return true
	}
	at := obj.Position().Add(origin)
	if !visit(Placed{obj, at}) {
		return false
	}
	children, _ := Children(obj)
	for _, child := range children {
		if !walk(child, at, visit) {
			return false
		}
	}
	return true
}

// Find returns the place of obj, if it is visible within root.
func Find(root, obj fyne.CanvasObject) (at fyne.Position, found bool) {
	found = !Walk(root, func(p Placed) bool {
		at = p.At
		return p.Object != obj
	})
	return at, found
}

// Under appends the visible objects whose boxes hold a point, in drawing order.
// Children may lie outside their parent unless it clips.
func Under(hits []Placed, obj fyne.CanvasObject, origin, point fyne.Position) []Placed {
	if obj == nil || !obj.Visible() {
		return hits
	}
	at, size := obj.Position().Add(origin), obj.Size()
	children, clips := Children(obj)
	if point.X >= at.X && point.Y >= at.Y && point.X < at.X+size.Width && point.Y < at.Y+size.Height {
		hits = append(hits, Placed{obj, at})
	} else if clips {
		return hits
	}
	for _, child := range children {
		hits = Under(hits, child, at, point)
	}
	return hits
}

// WithTheme calls f while theme.Current returns th. Fyne does that only while an
// override measures its content, so f stands in for the content.
func WithTheme(th fyne.Theme, f func()) {
	(&container.ThemeOverride{Theme: th, Content: &fyne.Container{Layout: probe(f)}}).CreateRenderer().MinSize()
}

type probe func()

func (probe) Layout([]fyne.CanvasObject, fyne.Size) {}

func (p probe) MinSize([]fyne.CanvasObject) fyne.Size {
	p()
	return fyne.Size{}
}

// Expire has Fyne destroy the renderers that nobody has asked for in a minute, which
// it does when one of its own canvases is captured, at most every ten seconds.
func Expire() {
	c := test.NewTransparentCanvasWithPainter(nil)
	c.Resize(fyne.Size{})
	c.Capture()
}
