package ui

import (
	"math"

	"github.com/lamina-gfx/lamina/cmd/gallery/internal/pages"
	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/window"
)

// A control says what a node and its descendants do under the pointer. Any of its
// functions may be nil.
type control struct {
	cursor window.Cursor
	hover  func(over bool)
	// drag gets a press, and each move until the release.
	drag  func(window.Pointer)
	click func()
	// wheel takes the wheel from the page.
	wheel func(window.Wheel)
}

// A pointer finds controls by hit testing: the gallery keeps no rectangles for them.
type pointer struct {
	*App
	controls map[*compositor.Node]control
	at       geom.Point
	inside   bool
	// over is the node of the control under the pointer. While held is set, it is
	// that of the control that was pressed.
	over   *compositor.Node
	active control
	held   bool
}

func (p *pointer) reset() {
	p.controls, p.over, p.active, p.held = map[*compositor.Node]control{}, nil, control{}, false
}

// find returns the innermost control under the pointer.
func (p *pointer) find() (*compositor.Node, control) {
	if !p.inside {
		return nil, control{}
	}
	for n, _ := p.c.HitTest(p.at); n != nil; n = n.Parent() {
		if c, ok := p.controls[n]; ok {
			return n, c
		}
		if c, ok := p.pageControl(n); ok {
			return n, c
		}
	}
	return nil, control{}
}

// pageControl returns the control for a part of the page.
func (p *pointer) pageControl(n *compositor.Node) (control, bool) {
	switch part := p.view.Part(n); {
	case part.Touch != nil:
		var last geom.Point
		return control{cursor: window.CursorCrosshair, drag: func(e window.Pointer) {
			at := local(n, e.Position)
			if e.Action == window.Press {
				last = at
			}
			// Moves come far apart when the pointer is quick.
			steps := int(at.Sub(last).Len()/4) + 1
			for i := range steps {
				part.Touch(last.Lerp(at, float64(i+1)/float64(steps)))
			}
			last = at
		}}, true
	case part.Pan != nil:
		return p.mapControl(n, part), true
	case !part.Card.Rect.Empty():
		var ring *compositor.Node
		return control{hover: func(over bool) {
			if !over {
				ring.Remove()
				return
			}
			p.rec.Border(part.Card, geom.Uniform(1.5), solid(p.Accent))
			ring = p.addNode(n, 0, 0)
		}}, true
	}
	return control{cursor: window.CursorText, drag: p.selection.drag}, p.selection.index(n) >= 0
}

// mapControl pans and zooms a part. A press that does not drag it picks.
func (p *pointer) mapControl(n *compositor.Node, part pages.Part) control {
	const slop, wheelPerDoubling = 4, 240
	var last geom.Point
	var travelled float64
	return control{
		cursor: window.CursorMove,
		drag: func(e window.Pointer) {
			if e.Action == window.Press {
				last, travelled = e.Position, 0
			}
			part.Pan(e.Position.Sub(last))
			last, travelled = e.Position, travelled+e.Position.Sub(last).Len()
		},
		click: func() {
			if hit, _ := p.c.Pick(p.at); travelled < slop {
				part.Pick(hit.Tag)
			}
		},
		wheel: func(e window.Wheel) { part.Zoom(local(n, e.Position), math.Exp2(-e.Delta.Y/wheelPerDoubling)) },
	}
}

// refresh is called when the pointer has moved, or the scene beneath it.
func (p *pointer) refresh() {
	if p.held {
		return
	}
	n, c := p.find()
	if n == p.over {
		return
	}
	if p.active.hover != nil {
		p.active.hover(false)
	}
	if p.over, p.active = n, c; c.hover != nil {
		c.hover(true)
	}
	p.host.SetCursor(c.cursor)
}

func (p *pointer) handle(e window.Pointer) {
	if p.at, p.inside = e.Position, e.Action != window.Leave; !p.inside {
		p.held = false
	}
	p.refresh()
	switch {
	case e.Action == window.Press && e.Button == window.Primary:
		p.held = true
		p.search.focus(p.over == p.search.node)
		if p.selection.index(p.over) < 0 {
			p.selection.clear()
		}
		fallthrough
	case e.Action == window.Move && p.held:
		if p.active.drag != nil {
			p.active.drag(e)
		}
	case e.Action == window.Release && e.Button == window.Primary && p.held:
		p.held = false
		if n, _ := p.find(); n == p.over && p.active.click != nil {
			p.active.click()
		}
		p.refresh()
	}
}

func (p *pointer) wheel(e window.Wheel) {
	p.at, p.inside = e.Position, true
	switch p.refresh(); {
	case p.sidebar.covers(e.Position):
		p.sidebar.scrollBy(e.Delta.Y)
	case p.active.wheel != nil:
		p.active.wheel(e)
	default:
		p.scroller.glideTo(p.scroller.target + e.Delta.Y)
	}
	p.refresh()
}
