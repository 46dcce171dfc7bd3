package xconn

import (
	"image"
	"slices"

	"github.com/jezek/xgb/render"
	"github.com/jezek/xgb/xproto"
)

// FontCursor returns a new cursor from the server's cursor font.
func (c *Conn) FontCursor(glyph uint16) xproto.Cursor {
	const name, white = "cursor", 0xffff
	font, cursor := xproto.Font(c.ID()), xproto.Cursor(c.ID())
	xproto.OpenFont(c.Conn, font, uint16(len(name)), name)
	xproto.CreateGlyphCursor(c.Conn, cursor, font, font, glyph, glyph+1, 0, 0, 0, white, white, white)
	xproto.CloseFont(c.Conn, font)
	return cursor
}

// BlankCursor returns a new cursor that shows nothing.
func (c *Conn) BlankCursor() xproto.Cursor {
	mask, gc, cursor := xproto.Pixmap(c.ID()), xproto.Gcontext(c.ID()), xproto.Cursor(c.ID())
	xproto.CreatePixmap(c.Conn, 1, mask, xproto.Drawable(c.Screen.Root), 1, 1)
	xproto.CreateGC(c.Conn, gc, xproto.Drawable(mask), xproto.GcForeground, []uint32{0})
	xproto.PolyPoint(c.Conn, xproto.CoordModeOrigin, xproto.Drawable(mask), gc, []xproto.Point{{}})
	xproto.CreateCursor(c.Conn, cursor, mask, mask, 0, 0, 0, 0, 0, 0, 0, 0)
	xproto.FreeGC(c.Conn, gc)
	xproto.FreePixmap(c.Conn, mask)
	return cursor
}

// ImageCursor returns a new cursor that shows a small image, or 0 if the server lacks
// the RENDER extension.
func (c *Conn) ImageCursor(img *image.RGBA, hot image.Point) xproto.Cursor {
	if c.Extension("RENDER") == nil {
		return 0
	}
	render.QueryVersion(c.Conn, 0, 11)
	formats, err := render.QueryPictFormats(c.Conn).Reply()
	if err != nil {
		return 0
	}
	argb := slices.IndexFunc(formats.Formats, func(f render.Pictforminfo) bool {
		return f.Depth == 32 && f.Direct.AlphaShift == 24 && f.Direct.RedShift == 16 && f.Direct.AlphaMask == 0xff
	})
	if argb < 0 {
		return 0
	}
	width, height := uint16(img.Rect.Dx()), uint16(img.Rect.Dy())
	pixmap, gc, picture, cursor := xproto.Pixmap(c.ID()), xproto.Gcontext(c.ID()), render.Picture(c.ID()), xproto.Cursor(c.ID())
	xproto.CreatePixmap(c.Conn, 32, pixmap, xproto.Drawable(c.Screen.Root), width, height)
	xproto.CreateGC(c.Conn, gc, xproto.Drawable(pixmap), 0, nil)
	for y := range int(height) {
		row := slices.Clone(img.Pix[y*img.Stride:][:4*width])
		for p := range slices.Chunk(row, 4) {
			if p[0], p[2] = p[2], p[0]; c.Setup.ImageByteOrder == xproto.ImageOrderMSBFirst {
				slices.Reverse(p)
			}
		}
		xproto.PutImage(c.Conn, xproto.ImageFormatZPixmap, xproto.Drawable(pixmap), gc, width, 1, 0, int16(y), 0, 32, row)
	}
	render.CreatePicture(c.Conn, picture, xproto.Drawable(pixmap), formats.Formats[argb].Id, 0, nil)
	render.CreateCursor(c.Conn, cursor, picture, uint16(hot.X), uint16(hot.Y))
	render.FreePicture(c.Conn, picture)
	xproto.FreeGC(c.Conn, gc)
	xproto.FreePixmap(c.Conn, pixmap)
	return cursor
}
