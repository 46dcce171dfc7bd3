//go:build linux && !gio

package window

import (
	"image"
	"math"
	"time"

	"github.com/jezek/xgb/xproto"

	"github.com/lamina-gfx/lamina/geom"
)

// A sizeRequest is the last size that was requested, in the display's own units.
type sizeRequest struct {
	size geom.Point
	// previous is the window's geometry at sentAt.
	previous geometry
	sentAt   time.Time
}

// toPixels converts size from the display's own units.
func (x *xWindow) toPixels(size geom.Point) image.Point {
	scale := x.d.currentScale()
	convert := func(length float64) int { return int(min(max(math.Round(length*scale), 1), MaxSize)) }
	return image.Pt(convert(size.X), convert(size.Y))
}

// expectedSize returns the window's size in the display's own units, or the requested
// size while the window manager may still respond to the request.
func (x *xWindow) expectedSize() geom.Point {
	current := x.w.geometry
	if r := x.sizeRequest; r.previous == current && time.Since(r.sentAt) < time.Second {
		return r.size
	}
	return geom.Pt(float64(current.size.X), float64(current.size.Y)).Mul(1 / current.scale)
}

func (x *xWindow) resize(size geom.Point) {
	x.sizeRequest = sizeRequest{size, x.w.geometry, time.Now()}
	pixels := x.toPixels(size)
	xproto.ConfigureWindow(x.conn, x.id, xproto.ConfigWindowWidth|xproto.ConfigWindowHeight,
		[]uint32{uint32(pixels.X), uint32(pixels.Y)})
}

// rescale keeps the window's logical size and limits after the display's scale has
// changed. The new scale is reported with the ConfigureNotify that follows, which the
// ICCCM requires of a window manager even if it refuses the size.
func (x *xWindow) rescale() {
	x.applyCursor(x.w.settings)
	x.setSizeHints(x.w.settings)
	size := x.expectedSize()
	if !x.isSizedByManager() && x.toPixels(size) != x.w.geometry.size {
		x.resize(size)
		return
	}
	// The display's goroutine alone reports geometry, so that reports stay in order.
	x.sendMessage(x.id, rescaleMessage, [5]uint32{})
}

// rescaleMessage is the type of a client message that requests a report of the geometry.
const rescaleMessage = "_LAMINA_RESCALE"

// reportGeometry sends size and the current scale to the window's loop if either has
// changed. It runs on the display's goroutine.
func (x *xWindow) reportGeometry(size image.Point) {
	if g := (geometry{size, x.d.currentScale()}); g != x.reportedGeometry {
		x.reportedGeometry = g
		x.w.send(g)
	}
}

func (x *xWindow) setSizeHints(s settings) {
	const hasPosition, hasMinSize, hasMaxSize = 1<<0 | 1<<2, 1 << 4, 1 << 5
	minSize, maxSize := x.toPixels(s.minSize), x.toPixels(s.maxSize)
	hints := [18]uint32{hasMinSize, 5: uint32(minSize.X), uint32(minSize.Y), uint32(maxSize.X), uint32(maxSize.Y)}
	if s.maxSize != (geom.Point{}) {
		hints[0] |= hasMaxSize
	}
	if s.centerCount > 0 {
		hints[0] |= hasPosition
	}
	x.d.SetWords(x.id, xproto.AtomWmNormalHints, xproto.AtomWmSizeHints, hints[:]...)
}

func (x *xWindow) center() {
	monitor := x.d.Monitor()
	offset := monitor.Size().Sub(x.toPixels(x.expectedSize())).Div(2)
	xproto.ConfigureWindow(x.conn, x.id, xproto.ConfigWindowX|xproto.ConfigWindowY,
		[]uint32{uint32(monitor.Min.X + max(offset.X, 0)), uint32(monitor.Min.Y + max(offset.Y, 0))})
}
