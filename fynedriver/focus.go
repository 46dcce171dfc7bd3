package fynedriver

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/lamina-gfx/lamina/fynedriver/internal/tree"
)

// A layer is the content or an overlay. Each remembers its focus, and the top one's counts.
type layer struct {
	root    fyne.CanvasObject
	focused fyne.Focusable
}

func (l *layer) focus(f fyne.Focusable) {
	last := l.focused
	if f == last {
		return
	}
	if l.focused = f; last != nil {
		last.FocusLost()
	}
	if f != nil && l.focused == f {
		f.FocusGained()
	}
}

func (l *layer) shows(f fyne.Focusable) bool {
	obj, ok := f.(fyne.CanvasObject)
	if ok {
		_, ok = tree.Find(l.root, obj)
	}
	return ok
}

func disabled(f fyne.Focusable) bool {
	d, ok := f.(fyne.Disableable)
	return ok && d.Disabled()
}

// selectable is text that can be copied even when it is disabled.
type selectable interface{ SelectedText() string }

// step moves the focus by one place in drawing order, wrapping round.
func (l *layer) step(back bool) {
	var order []fyne.Focusable
	tree.Walk(l.root, func(p tree.Placed) bool {
		if f, ok := p.Object.(fyne.Focusable); ok && (!disabled(f) || f == l.focused) {
			order = append(order, f)
		}
		return true
	})
	if back {
		slices.Reverse(order)
	}
	if len(order) > 0 {
		l.focus(order[(slices.Index(order, l.focused)+1)%len(order)])
	}
}

func (c *Canvas) topLayer() *layer {
	if n := len(c.overlays.layers); n > 0 {
		return c.overlays.layers[n-1]
	}
	return &c.content
}

// Focus implements fyne.Canvas. It ignores an object that is not visible on the canvas.
func (c *Canvas) Focus(f fyne.Focusable) {
	if f == nil {
		c.Unfocus()
		return
	}
	if _, ok := f.(selectable); disabled(f) && !ok {
		return
	}
	for _, l := range slices.Backward(append([]*layer{&c.content}, c.overlays.layers...)) {
		if l.shows(f) {
			l.focus(f)
			return
		}
	}
}

// Focused implements fyne.Canvas.
func (c *Canvas) Focused() fyne.Focusable { return c.topLayer().focused }

// Unfocus implements fyne.Canvas.
func (c *Canvas) Unfocus() { c.topLayer().focus(nil) }

// FocusNext implements fyne.Canvas.
func (c *Canvas) FocusNext() { c.topLayer().step(false) }

// FocusPrevious implements fyne.Canvas.
func (c *Canvas) FocusPrevious() { c.topLayer().step(true) }

// focusWindow follows the window's gain or loss of the keyboard.
func (c *Canvas) focusWindow(has bool) {
	c.d.focused(c.w, has)
	c.keyboard.altAlone = false
	if f := c.Focused(); f != nil && has {
		f.FocusGained()
	} else if f != nil {
		f.FocusLost()
	}
}
