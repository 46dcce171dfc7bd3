// Package ximage shows the changed parts of an image in an X window, through shared
// memory where the server allows and otherwise through the connection.
package ximage

import (
	"image"
	"sync"

	"github.com/jezek/xgb/shm"
	"github.com/jezek/xgb/xproto"

	"github.com/lamina-gfx/lamina/window/internal/xconn"
)

// A Buffer holds a window's pixels as the server wants them. Repair may be called
// from any goroutine, and the rest from one.
type Buffer struct {
	conn   *xconn.Conn
	window xproto.Drawable
	gc     xproto.Gcontext
	format format
	// shareable is cleared once the server has refused shared memory.
	shareable bool
	// read is answered when the server has read the last frame.
	read xproto.GetInputFocusCookie

	mu      sync.Mutex
	bounds  image.Rectangle
	pixels  []byte
	segment shm.Seg // 0 unless the pixels are shared
	scratch []byte
}

// New returns an empty buffer for a window that has its screen's visual.
func New(conn *xconn.Conn, window xproto.Window) (*Buffer, error) {
	f, err := screenFormat(conn.Setup, conn.Screen)
	if err != nil {
		return nil, err
	}
	b := &Buffer{conn: conn, window: xproto.Drawable(window), gc: xproto.Gcontext(conn.ID()), format: f, shareable: conn.Extension("MIT-SHM") != nil}
	xproto.CreateGC(conn.Conn, b.gc, b.window, xproto.GcGraphicsExposures, []uint32{0})
	return b, nil
}

// Show copies parts of img, whose origin is zero, to the window. After a change of
// size they must cover it. It fails only if the connection does.
func (b *Buffer) Show(img *image.RGBA, parts []image.Rectangle) error {
	// Waiting keeps us off the memory that the server is reading, and keeps frames
	// from piling up on a slow connection.
	if b.read.Cookie != nil {
		if _, err := b.read.Reply(); err != nil {
			return err
		}
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.resize(img.Rect)
	stride := b.format.stride(b.bounds.Dx())
	for _, r := range parts {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			b.format.convert(b.pixels[y*stride+r.Min.X*b.format.size:], img.Pix[img.PixOffset(r.Min.X, y):][:4*r.Dx()])
		}
		b.put(r)
	}
	b.read = xproto.GetInputFocus(b.conn.Conn)
	return nil
}

// Repair shows part of the last image again, and reports whether there was one.
func (b *Buffer) Repair(r image.Rectangle) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if r = r.Intersect(b.bounds); !r.Empty() {
		b.put(r)
	}
	return b.pixels != nil
}

// Close frees the buffer.
func (b *Buffer) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.free()
	xproto.FreeGC(b.conn.Conn, b.gc)
}

func (b *Buffer) resize(bounds image.Rectangle) {
	n, old := b.format.stride(bounds.Dx())*bounds.Dy(), len(b.pixels)
	if n > old || n < old/4 {
		b.free()
		n += min(old, n) / 4 // so that a drag does not allocate at each step
		if b.shareable = b.shareable && b.share(n); !b.shareable {
			b.pixels = make([]byte, n)
		}
	}
	b.bounds = bounds
}

func (b *Buffer) free() {
	if b.segment != 0 {
		b.unshare()
	}
	b.pixels, b.bounds = nil, image.Rectangle{}
}

func (b *Buffer) put(r image.Rectangle) {
	conn, depth := b.conn.Conn, b.conn.Screen.RootDepth
	if b.segment != 0 {
		shm.PutImage(conn, b.window, b.gc, uint16(b.bounds.Dx()), uint16(b.bounds.Dy()), uint16(r.Min.X), uint16(r.Min.Y),
			uint16(r.Dx()), uint16(r.Dy()), int16(r.Min.X), int16(r.Min.Y), depth, xproto.ImageFormatZPixmap, 0, b.segment, 0)
		return
	}
	if b.scratch == nil {
		b.scratch = make([]byte, b.conn.MaxData())
	}
	from, size := b.format.stride(b.bounds.Dx()), b.format.size
	for x, width := r.Min.X, 0; x < r.Max.X; x += width {
		width = min(r.Max.X-x, len(b.scratch)/4)
		to := b.format.stride(width)
		for y, rows := r.Min.Y, 0; y < r.Max.Y; y += rows {
			rows = min(r.Max.Y-y, len(b.scratch)/to)
			for i := range rows {
				copy(b.scratch[i*to:], b.pixels[(y+i)*from+x*size:][:width*size])
			}
			xproto.PutImage(conn, xproto.ImageFormatZPixmap, b.window, b.gc, uint16(width), uint16(rows), int16(x), int16(y), 0, depth, b.scratch[:rows*to])
		}
	}
}
