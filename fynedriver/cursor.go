package fynedriver

import (
	"image"
	"reflect"

	"fyne.io/fyne/v2/driver/desktop"

	"github.com/lamina-gfx/lamina/window"
)

var cursors = map[desktop.StandardCursor]window.Cursor{
	desktop.TextCursor: window.CursorText, desktop.CrosshairCursor: window.CursorCrosshair, desktop.PointerCursor: window.CursorPointer,
	desktop.HResizeCursor: window.CursorResizeX, desktop.VResizeCursor: window.CursorResizeY, desktop.HiddenCursor: window.CursorNone,
}

// Cursor returns the cursor that the object under the pointer has asked for.
func (c *Canvas) Cursor() desktop.Cursor {
	if c.pointer.cursor == nil {
		return desktop.DefaultCursor
	}
	return c.pointer.cursor
}

func (p *pointer) setCursor(c desktop.Cursor) {
	if c == nil {
		c = desktop.DefaultCursor
	}
	if reflect.ValueOf(c).Comparable() && c == p.cursor {
		return
	}
	p.cursor = c
	native := p.c.w.native
	if native == nil {
		return
	}
	if standard, ok := c.(desktop.StandardCursor); ok {
		native.SetCursor(cursors[standard])
	} else if img, x, y := c.Image(); img == nil {
		native.SetCursor(window.CursorNone)
	} else {
		logFailure("use a cursor", native.SetCursorImage(img, image.Pt(x, y)))
	}
}
