//go:build (amd64 || arm64) && !nowebgpu

package xconn

import (
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
	"github.com/jezek/xgb/render"
	"github.com/jezek/xgb/xproto"
)

// xcursorImage is libXcursor's XcursorImage. Its pixels are premultiplied ARGB.
type xcursorImage struct {
	_, _, width, height, hotX, hotY, _ uint32
	pixels                             *byte
}

// xcursor holds the functions of libXcursor that find and read a theme's files.
// They need no connection.
type xcursor struct {
	load    func(name, theme string, size int32) *xcursorImage
	destroy func(*xcursorImage)
}

var loadXcursor = sync.OnceValue(func() *xcursor {
	library, err := purego.Dlopen("libXcursor.so.1", purego.RTLD_NOW)
	if err != nil {
		return nil
	}
	var x xcursor
	purego.RegisterLibFunc(&x.load, library, "XcursorLibraryLoadImage")
	purego.RegisterLibFunc(&x.destroy, library, "XcursorImageDestroy")
	return &x
})

// ThemeCursor returns a new cursor from a theme, near to a size in pixels. It
// returns 0 if the theme, libXcursor or the server's RENDER extension is missing.
func (c *Conn) ThemeCursor(name, theme string, size int) xproto.Cursor {
	lib := loadXcursor()
	if lib == nil {
		return 0
	}
	img := lib.load(name, theme, int32(size))
	if img == nil {
		return 0
	}
	defer lib.destroy(img)
	format, n := c.argbFormat(), 4*int(img.width)*int(img.height)
	if format == 0 || n > c.MaxData() || c.Setup.ImageByteOrder != xproto.ImageOrderLSBFirst {
		return 0
	}
	const depth = 32
	pixmap, gc, picture, cursor := xproto.Drawable(c.ID()), xproto.Gcontext(c.ID()), render.Picture(c.ID()), xproto.Cursor(c.ID())
	width, height := uint16(img.width), uint16(img.height)
	xproto.CreatePixmap(c.Conn, depth, xproto.Pixmap(pixmap), xproto.Drawable(c.Screen.Root), width, height)
	xproto.CreateGC(c.Conn, gc, pixmap, 0, nil)
	xproto.PutImage(c.Conn, xproto.ImageFormatZPixmap, pixmap, gc, width, height, 0, 0, 0, depth, unsafe.Slice(img.pixels, n))
	render.CreatePicture(c.Conn, picture, pixmap, format, 0, nil)
	err := render.CreateCursorChecked(c.Conn, cursor, picture, uint16(img.hotX), uint16(img.hotY)).Check()
	render.FreePicture(c.Conn, picture)
	xproto.FreeGC(c.Conn, gc)
	xproto.FreePixmap(c.Conn, xproto.Pixmap(pixmap))
	if err != nil {
		return 0
	}
	return cursor
}

func (c *Conn) argbFormat() render.Pictformat {
	if c.Extension("RENDER") == nil {
		return 0
	}
	argb := render.Directformat{
		AlphaShift: 24, RedShift: 16, GreenShift: 8, AlphaMask: 0xff, RedMask: 0xff, GreenMask: 0xff, BlueMask: 0xff,
	}
	if reply, err := render.QueryPictFormats(c.Conn).Reply(); err == nil {
		for _, f := range reply.Formats {
			if f.Direct == argb {
				return f.Id
			}
		}
	}
	return 0
}
