//go:build linux && !gio

package window

import (
	"cmp"
	"os"
	"strconv"

	"github.com/jezek/xgb/xproto"
)

// cursorGlyphs holds each cursor's index in the server's cursor font.
var cursorGlyphs = [cursorCount]uint16{
	CursorText: 152, CursorPointer: 60, CursorCrosshair: 34, CursorGrab: 58, CursorGrabbing: 52, CursorMove: 52,
	CursorResizeX: 108, CursorResizeY: 116, CursorNotAllowed: 24, CursorWait: 150,
}

// A cursorKey identifies a cached cursor, whose size follows the display's scale.
type cursorKey struct {
	cursor Cursor
	scale  float64
}

// cursor returns the server's cursor, which lasts as long as the connection. The
// default is none of our own, and so the desktop's.
func (d *xDisplay) cursor(c Cursor) xproto.Cursor {
	d.mu.Lock()
	key := cursorKey{c, d.scale}
	id := d.cursors[key]
	d.mu.Unlock()
	if id != 0 || c == CursorDefault {
		return id
	}
	id = d.newCursor(c)
	d.mu.Lock()
	defer d.mu.Unlock()
	d.cursors[key] = id
	return id
}

func (d *xDisplay) newCursor(c Cursor) xproto.Cursor {
	if c == CursorNone {
		return d.BlankCursor()
	}
	resources := d.resources()
	size, _ := strconv.Atoi(cmp.Or(os.Getenv("XCURSOR_SIZE"), resources["Xcursor.size"]))
	if size <= 0 {
		size = int(24 * d.currentScale())
	}
	if id := d.ThemeCursor(c.String(), cmp.Or(os.Getenv("XCURSOR_THEME"), resources["Xcursor.theme"], "default"), size); id != 0 {
		return id
	}
	return d.FontCursor(cursorGlyphs[c])
}
