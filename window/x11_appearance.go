//go:build linux && !gio

package window

import (
	"slices"

	"github.com/jezek/xgb/xproto"
)

// applyAppearance applies changes to the cursor, the icon and the decorations.
func (x *xWindow) applyAppearance(old, now settings) {
	d := x.d
	if now.cursor != old.cursor || now.picture != old.picture {
		x.applyCursor(now)
	}
	if now.icon != old.icon {
		words := []uint32{uint32(now.icon.Rect.Dx()), uint32(now.icon.Rect.Dy())}
		for p := range slices.Chunk(now.icon.Pix, 4) {
			words = append(words, uint32(p[3])<<24|uint32(p[0])<<16|uint32(p[1])<<8|uint32(p[2]))
		}
		d.SetWords(x.id, d.Atom("_NET_WM_ICON"), xproto.AtomCardinal, words...)
	}
	if now.undecorated && !old.undecorated {
		const hasDecorations = 1 << 1
		d.SetWords(x.id, d.Atom("_MOTIF_WM_HINTS"), d.Atom("_MOTIF_WM_HINTS"), hasDecorations, 0, 0, 0, 0)
	}
}

func (x *xWindow) applyCursor(s settings) {
	if s.picture == nil {
		xproto.ChangeWindowAttributes(x.conn, x.id, xproto.CwCursor, []uint32{uint32(x.d.cursor(s.cursor))})
		return
	}
	cursor := x.d.ImageCursor(s.picture.image, s.picture.hot)
	xproto.ChangeWindowAttributes(x.conn, x.id, xproto.CwCursor, []uint32{uint32(cursor)})
	xproto.FreeCursor(x.conn, cursor) // the window keeps a reference
}
