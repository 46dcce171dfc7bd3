package fynedriver

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/lamina-gfx/lamina/fynedriver/internal/tree"
	"github.com/lamina-gfx/lamina/window"
)

const (
	// dragThreshold is how far a press moves before it is a drag.
	dragThreshold = 2
	// wheelRatio turns a notch of Lamina's 60 units into Fyne's 25.
	wheelRatio = 25.0 / 60
)

// pointer turns a pointer's events into Fyne's gestures. Fyne's targets are boxes,
// painted or not, so they are found in its tree rather than by the compositor.
type pointer struct {
	c       *Canvas
	hovered desktop.Hoverable
	cursor  desktop.Cursor

	// pressed took the press, and candidate would take a drag. last is where the
	// press was or the drag has come to.
	pressed, candidate tree.Placed
	last               fyne.Position
	dragging           bool
	// start is where the candidate was in its parent.
	start fyne.Position

	// tapped waits for a second tap, until single delivers the first.
	tapped fyne.CanvasObject
	single timer
}

// hits holds the objects under a point, in drawing order.
type hits []tree.Placed

// under looks in the top overlay if there is one, and else in the menu before the content.
func (p *pointer) under(at fyne.Position) hits {
	c := p.c
	if top := c.overlays.Top(); top != nil {
		return tree.Under(nil, top, fyne.Position{}, at)
	}
	if c.menu != nil {
		if h := tree.Under(nil, c.menu, fyne.Position{}, at); len(h) > 0 && h[0].Object == c.menu {
			return h
		}
	}
	return tree.Under(nil, c.content.root, fyne.Position{}, at)
}

// top returns the topmost object that is a T.
func top[T any](h hits) (found T, where tree.Placed) {
	for _, p := range slices.Backward(h) {
		if found, ok := p.Object.(T); ok {
			return found, p
		}
	}
	return found, where
}

// target returns the topmost object that takes presses.
func (h hits) target() tree.Placed {
	for _, p := range slices.Backward(h) {
		switch p.Object.(type) {
		case fyne.Tappable, fyne.SecondaryTappable, fyne.DoubleTappable, fyne.Focusable, desktop.Mouseable:
			return p
		}
	}
	return tree.Placed{}
}

func pointEvent(at fyne.Position, on tree.Placed) fyne.PointEvent {
	return fyne.PointEvent{AbsolutePosition: at, Position: at.Subtract(on.At)}
}

func mouseEvent(e window.Pointer, on tree.Placed, buttons window.Buttons) *desktop.MouseEvent {
	// The first three buttons have the same bits in both.
	return &desktop.MouseEvent{PointEvent: pointEvent(position(e.Position), on), Button: desktop.MouseButton(buttons & 7), Modifier: modifiers(e.Modifiers)}
}

func (p *pointer) handle(e window.Pointer) {
	switch {
	case e.Action == window.Move:
		if e.Buttons&^window.Secondary != 0 {
			p.drag(position(e.Position))
		}
		p.hover(e)
	case e.Action == window.Leave:
		p.endDrag()
		p.pressed = tree.Placed{}
		p.enter(nil, nil)
	case e.Button > window.Middle:
	case e.Action == window.Press:
		p.press(e)
	default:
		p.release(e)
		p.hover(e)
	}
}

func (p *pointer) hover(e window.Pointer) {
	h := p.under(position(e.Position))
	if p.dragging {
		// What is dragged keeps its cursor and its highlight, and gets no moves.
		dragged, _ := p.candidate.Object.(desktop.Hoverable)
		if next, _ := top[desktop.Hoverable](h); dragged != nil && (dragged == p.hovered || dragged == next) {
			return
		}
	}
	var cursor desktop.Cursor = desktop.DefaultCursor
	if c, _ := top[desktop.Cursorable](h); c != nil {
		cursor = c.Cursor()
	}
	p.setCursor(cursor)
	next, where := top[desktop.Hoverable](h)
	if event := mouseEvent(e, where, e.Buttons); next != p.hovered {
		p.enter(next, event)
	} else if next != nil && e.Action == window.Move {
		next.MouseMoved(event)
	}
}

func (p *pointer) enter(next desktop.Hoverable, e *desktop.MouseEvent) {
	last := p.hovered
	if p.hovered = next; last != nil {
		last.MouseOut()
	}
	if next != nil {
		next.MouseIn(e)
	}
}

func (p *pointer) press(e window.Pointer) {
	at := position(e.Position)
	h := p.under(at)
	if p.pressed = h.target(); !p.dragging {
		p.last = at
		if _, p.candidate = top[fyne.Draggable](h); p.candidate.Object != nil {
			p.start = p.candidate.Object.Position()
		}
	}
	if p.tapped != p.pressed.Object {
		p.deliverSingle()
	}
	if m, ok := p.pressed.Object.(desktop.Mouseable); ok {
		m.MouseDown(mouseEvent(e, p.pressed, e.Button))
	}
	// A widget takes the focus itself. The menu bar leaves it, for Cut and Paste.
	if f, _ := top[fyne.Focusable](h); f == nil && (len(h) == 0 || p.c.menu == nil || h[0].Object != p.c.menu) {
		p.c.Unfocus()
	}
}

func (p *pointer) release(e window.Pointer) {
	at, pressed, dragged := position(e.Position), p.pressed, p.dragging
	target := p.under(at).target()
	p.pressed = tree.Placed{}
	up := target
	if _, ok := p.candidate.Object.(desktop.Mouseable); ok && dragged {
		up = p.candidate
	}
	if m, ok := up.Object.(desktop.Mouseable); ok {
		m.MouseUp(mouseEvent(e, up, e.Button))
	}
	p.endDrag()
	if dragged || target.Object == nil || target.Object != pressed.Object {
		return
	}
	event := pointEvent(at, target)
	if s, ok := target.Object.(fyne.SecondaryTappable); ok && e.Button == window.Secondary {
		s.TappedSecondary(&event)
	} else if e.Button == window.Primary {
		p.tap(target.Object, &event)
	}
}

// tap holds a tap back where a second would make a double one.
func (p *pointer) tap(obj fyne.CanvasObject, e *fyne.PointEvent) {
	single := func() {
		p.tapped = nil
		if t, ok := obj.(fyne.Tappable); ok {
			t.Tapped(e)
			p.c.d.distrust()
		}
	}
	switch double, ok := obj.(fyne.DoubleTappable); {
	case !ok:
		single()
	case p.tapped == obj:
		p.tapped = nil
		p.c.d.clock.cancel(&p.single)
		double.DoubleTapped(e)
	default:
		p.tapped = obj
		p.c.d.clock.after(&p.single, doubleTapDelay, single)
	}
}

// deliverSingle delivers a tap that was held back, so that events keep their order.
func (p *pointer) deliverSingle() {
	if f := p.single.f; f != nil {
		p.c.d.clock.cancel(&p.single)
		f()
	}
}

func (p *pointer) drag(at fyne.Position) {
	d, ok := p.candidate.Object.(fyne.Draggable)
	by := at.Subtract(p.last)
	if !ok || !p.dragging && max(by.X, -by.X, by.Y, -by.Y) < dragThreshold {
		return
	}
	p.dragging, p.last = true, at
	e := &fyne.DragEvent{PointEvent: pointEvent(at, p.candidate), Dragged: fyne.NewDelta(by.X, by.Y)}
	e.Position = e.Position.Add(p.start.Subtract(p.candidate.Object.Position()))
	d.Dragged(e)
}

func (p *pointer) endDrag() {
	d, _ := p.candidate.Object.(fyne.Draggable)
	dragged := p.dragging
	if p.candidate, p.dragging = (tree.Placed{}), false; dragged {
		d.DragEnd()
	}
}

func (p *pointer) wheel(e window.Wheel) {
	at, by := position(e.Position), position(e.Delta.Mul(-wheelRatio))
	if s, where := top[fyne.Scrollable](p.under(at)); s != nil && e.Delta.Finite() {
		s.Scrolled(&fyne.ScrollEvent{PointEvent: pointEvent(at, where), Scrolled: fyne.NewDelta(by.X, by.Y)})
	}
}
