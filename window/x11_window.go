//go:build linux && !gio

package window

import (
	"image"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/window/internal/ximage"
	"github.com/lamina-gfx/lamina/window/internal/xkb"
)

// An xWindow is the host on X11.
type xWindow struct {
	w     *Window
	d     *xDisplay
	conn  *xgb.Conn
	id    xproto.Window
	image *ximage.Buffer
	// moved says that the window may be on another monitor.
	moved atomic.Bool

	// These belong to the loop's goroutine.
	interval    time.Duration
	measured    time.Time
	pacer       pacer
	xcb         xcbConnection
	sizeRequest sizeRequest

	// These belong to the display's goroutine.
	reportedGeometry   geometry
	reportedFullScreen bool
	composer           xkb.Composer
	drop               xDrop
	// pressedKeys holds the name and location that each key code had at its last press.
	pressedKeys map[xproto.Keycode]Key
}

func openHost(w *Window, size geom.Point, _ string) (host, geometry, error) {
	d, err := openDisplay()
	if err != nil {
		return nil, geometry{}, err
	}
	x := &xWindow{w: w, d: d, conn: d.Conn.Conn, pressedKeys: map[xproto.Keycode]Key{}}
	x.pacer.fire = func(t time.Time) { w.send(tick(t)) }
	g := geometry{x.toPixels(size), d.currentScale()}
	if err := x.create(g); err != nil {
		x.close()
		return nil, geometry{}, err
	}
	return x, g, nil
}

func (x *xWindow) create(g geometry) (err error) {
	if x.id, err = xproto.NewWindowId(x.conn); err != nil {
		return err
	}
	const events = xproto.EventMaskKeyPress | xproto.EventMaskKeyRelease | xproto.EventMaskButtonPress |
		xproto.EventMaskButtonRelease | xproto.EventMaskPointerMotion | xproto.EventMaskEnterWindow | xproto.EventMaskLeaveWindow |
		xproto.EventMaskExposure | xproto.EventMaskStructureNotify | xproto.EventMaskFocusChange | xproto.EventMaskPropertyChange
	// With no background and this gravity, the server keeps the pixels during a resize.
	s := x.d.Screen
	if err := xproto.CreateWindowChecked(x.conn, s.RootDepth, x.id, s.Root, 0, 0, uint16(g.size.X), uint16(g.size.Y), 0,
		xproto.WindowClassInputOutput, s.RootVisual, xproto.CwBitGravity|xproto.CwEventMask,
		[]uint32{xproto.GravityNorthWest, events}).Check(); err != nil {
		return err
	}
	if x.image, err = ximage.New(x.d.Conn, x.id); err != nil {
		return err
	}
	program := filepath.Base(os.Args[0])
	x.d.SetText(x.id, xproto.AtomWmClass, xproto.AtomString, program+"\x00"+program+"\x00")
	x.d.SetWords(x.id, x.d.Atom("WM_PROTOCOLS"), xproto.AtomAtom, uint32(x.d.Atom("WM_DELETE_WINDOW")))
	// EWMH allows a process ID only together with the name of its machine.
	if hostname, err := os.Hostname(); err == nil {
		x.d.SetText(x.id, xproto.AtomWmClientMachine, xproto.AtomString, hostname)
		x.d.SetWords(x.id, x.d.Atom("_NET_WM_PID"), xproto.AtomCardinal, uint32(os.Getpid()))
	}
	x.d.SetWords(x.id, x.d.Atom("XdndAware"), xproto.AtomAtom, xdndVersion)
	const inputHint = 1
	x.d.SetWords(x.id, xproto.AtomWmHints, xproto.AtomWmHints, inputHint, 1, 0, 0, 0, 0, 0, 0, 0)

	x.moved.Store(true)
	x.reportedGeometry = g
	x.d.mu.Lock()
	x.d.windows[x.id] = x
	x.d.mu.Unlock()
	if x.d.isDisconnected() {
		return x.d.connectionLostError()
	}
	return nil
}

func (x *xWindow) close() {
	x.d.mu.Lock()
	delete(x.d.windows, x.id)
	x.d.mu.Unlock()
	x.pacer.stop()
	if x.image != nil {
		x.image.Close()
	}
	x.xcb.close()
	xproto.DestroyWindow(x.conn, x.id)
	x.d.release()
}

func (x *xWindow) configure(old, now settings) {
	if now.title != old.title {
		for _, name := range []xproto.Atom{xproto.AtomWmName, x.d.Atom("_NET_WM_NAME")} {
			x.d.SetText(x.id, name, x.d.Atom("UTF8_STRING"), now.title)
		}
	}
	x.applyAppearance(old, now)
	if now.centerCount != old.centerCount {
		x.center()
	}
	if now.minSize != old.minSize || now.maxSize != old.maxSize || now.centerCount != old.centerCount {
		x.setSizeHints(now)
	}
	x.applyState(old, now)
}

func (x *xWindow) requestTick(last time.Time) {
	if time.Since(x.measured) > time.Second && x.moved.Swap(false) {
		x.interval, x.measured = x.d.RefreshInterval(x.id), time.Now()
	}
	x.pacer.at(last.Add(x.interval))
}

func (x *xWindow) ticked() {}

func (x *xWindow) handles() (compositor.NativeWindow, error) {
	return x.xcb.open(x.d.name, uint32(x.id))
}

func (x *xWindow) show(img *image.RGBA, damage []image.Rectangle) error {
	if x.image.Show(img, damage) != nil {
		return x.d.connectionLostError()
	}
	return nil
}

func (x *xWindow) readClipboard() (string, error)   { return x.d.clipboard.Read() }
func (x *xWindow) writeClipboard(text string) error { return x.d.clipboard.Write(text) }
