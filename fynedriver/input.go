package fynedriver

import (
	"net/url"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/window"
)

// Send delivers an event as if the canvas's window had: a Pointer, Wheel, Key, Text,
// Drop, Focus or Resize. It ignores the rest.
func (c *Canvas) Send(e window.Event) {
	if c.w.closed {
		return
	}
	switch e := e.(type) {
	case window.Wheel:
		c.d.modifiers = modifiers(e.Modifiers)
		c.pointer.wheel(e)
		c.trusted = true
		return
	case window.Pointer:
		c.d.modifiers = modifiers(e.Modifiers)
		if e.Action == window.Press {
			c.catchUp()
		}
		if c.pointer.handle(e); e.Action == window.Move && e.Buttons == 0 && !c.dirty.Load() {
			return
		}
	case window.Key:
		c.d.modifiers = modifiers(e.Modifiers)
		if e.Down && len(e.Name) > 1 {
			c.catchUp()
		}
		c.keyboard.key(e)
	case window.Text:
		c.keyboard.text(e.Text)
	case window.Focus:
		c.focusWindow(e.Focused)
	case window.Drop:
		c.drop(e)
	case window.Resize:
		if e.Size.Finite() {
			c.arrange(fyne.NewSize(float32(e.Size.X), float32(e.Size.Y)))
		}
	default:
		return
	}
	c.d.distrust()
}

// catchUp is for the events that work widgets. They can come faster than frames, and
// must find new objects in their places and on their canvas.
func (c *Canvas) catchUp() {
	if c.thorough {
		c.layOut(true)
	}
}

func (c *Canvas) drop(e window.Drop) {
	var uris []fyne.URI
	for _, s := range e.URIs() {
		if u, err := url.Parse(s); err == nil && u.Scheme == "file" {
			uris = append(uris, storage.NewFileURI(u.Path))
		} else if u, err := storage.ParseURI(s); err == nil {
			uris = append(uris, u)
		}
	}
	if c.w.onDropped != nil && len(uris) > 0 {
		c.w.onDropped(position(e.Position), uris)
	}
}

func position(p geom.Point) fyne.Position { return fyne.NewPos(float32(p.X), float32(p.Y)) }

func modifiers(m window.Modifiers) (out fyne.KeyModifier) {
	// In the order of window's bits.
	for bit, modifier := range [...]fyne.KeyModifier{fyne.KeyModifierShift, fyne.KeyModifierControl, fyne.KeyModifierAlt, fyne.KeyModifierSuper} {
		if m&(1<<bit) != 0 {
			out |= modifier
		}
	}
	return out
}
