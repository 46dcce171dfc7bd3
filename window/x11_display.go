//go:build linux && !gio

package window

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"github.com/lamina-gfx/lamina/window/internal/xclip"
	"github.com/lamina-gfx/lamina/window/internal/xconn"
	"github.com/lamina-gfx/lamina/window/internal/xkb"
)

// An xDisplay is a connection that the process's windows share, so that the
// clipboard outlives all but the last. One goroutine reads its events.
type xDisplay struct {
	*xconn.Conn
	name      string
	clipboard *xclip.Clipboard
	keyboard  *xkb.Keyboard
	// referenceCount is guarded by xDisplays. done is closed when the events have ended.
	referenceCount int
	done           chan struct{}

	mu      sync.Mutex
	windows map[xproto.Window]*xWindow
	scale   float64
	cursors map[cursorKey]xproto.Cursor
}

var xDisplays = struct {
	sync.Mutex
	byName map[string]*xDisplay
}{byName: map[string]*xDisplay{}}

func hostMain(run func()) { run() }

// openDisplay returns the connection to $DISPLAY. Release it when done.
func openDisplay() (*xDisplay, error) {
	name := os.Getenv("DISPLAY")
	if name == "" {
		return nil, fmt.Errorf("%w: DISPLAY is not set", ErrNoDisplay)
	}
	xDisplays.Lock()
	defer xDisplays.Unlock()
	if d := xDisplays.byName[name]; d != nil && !d.isDisconnected() {
		d.referenceCount++
		return d, nil
	}
	c, err := xconn.Dial(name, responseTimeout)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoDisplay, err)
	}
	d := &xDisplay{
		Conn: c, name: name, referenceCount: 1, done: make(chan struct{}),
		windows: map[xproto.Window]*xWindow{}, cursors: map[cursorKey]xproto.Cursor{},
	}
	if d.keyboard, err = xkb.New(c); err == nil {
		d.clipboard, err = xclip.New(c, responseTimeout)
	}
	if err != nil {
		c.Close()
		return nil, fmt.Errorf("the X display %s: %w", name, err)
	}
	xproto.ChangeWindowAttributes(c.Conn, c.Screen.Root, xproto.CwEventMask, []uint32{xproto.EventMaskPropertyChange})
	d.updateScale()
	xDisplays.byName[name] = d
	go d.readEvents()
	return d, nil
}

func (d *xDisplay) release() {
	xDisplays.Lock()
	defer xDisplays.Unlock()
	if d.referenceCount--; d.referenceCount > 0 {
		return
	}
	if xDisplays.byName[d.name] == d {
		delete(xDisplays.byName, d.name)
	}
	d.clipboard.Save()
	d.Close()
	<-d.done
}

func (d *xDisplay) isDisconnected() bool {
	select {
	case <-d.done:
		return true
	default:
		return false
	}
}

func (d *xDisplay) connectionLostError() error {
	return errors.New("the connection to X display " + d.name + " was lost")
}

func (d *xDisplay) readEvents() {
	for {
		// Errors are dropped: the requests that matter are checked where they are made,
		// and the rest fail when another client's window goes away.
		e, err := d.WaitForEvent()
		if e == nil && err == nil {
			break
		}
		if e != nil && !d.clipboard.Handle(e) && !d.keyboard.Handle(e) {
			d.dispatch(e)
		}
	}
	d.clipboard.End()
	close(d.done)
	d.forEachWindow(func(x *xWindow) { x.w.send(ended{d.connectionLostError()}) })
}

func (d *xDisplay) dispatch(e xgb.Event) {
	var id xproto.Window
	switch e := e.(type) {
	case xproto.PropertyNotifyEvent:
		if e.Window == d.Screen.Root && e.Atom == xproto.AtomResourceManager {
			d.updateScale()
		}
		id = e.Window
	case xproto.KeyPressEvent:
		id = e.Event
	case xproto.KeyReleaseEvent:
		id = e.Event
	case xproto.ButtonPressEvent:
		id = e.Event
	case xproto.ButtonReleaseEvent:
		id = e.Event
	case xproto.MotionNotifyEvent:
		id = e.Event
	case xproto.EnterNotifyEvent:
		id = e.Event
	case xproto.LeaveNotifyEvent:
		id = e.Event
	case xproto.FocusInEvent:
		id = e.Event
	case xproto.FocusOutEvent:
		id = e.Event
	case xproto.ExposeEvent:
		id = e.Window
	case xproto.ConfigureNotifyEvent:
		id = e.Window
	case xproto.MapNotifyEvent:
		id = e.Window
	case xproto.UnmapNotifyEvent:
		id = e.Window
	case xproto.DestroyNotifyEvent:
		id = e.Window
	case xproto.ClientMessageEvent:
		id = e.Window
	}
	d.mu.Lock()
	x := d.windows[id]
	d.mu.Unlock()
	if x != nil {
		x.handle(e)
	}
}

// forEachWindow calls f for each window, holding d.mu.
func (d *xDisplay) forEachWindow(f func(*xWindow)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, x := range d.windows {
		f(x)
	}
}

func (d *xDisplay) currentScale() float64 {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.scale
}

// updateScale reads Xft.dpi, where desktops publish their scale, and rescales the windows.
func (d *xDisplay) updateScale() {
	scale := 1.0
	if dpi, err := strconv.ParseFloat(d.resources()["Xft.dpi"], 64); err == nil && dpi >= 24 && dpi <= 960 {
		scale = dpi / 96
	}
	d.mu.Lock()
	changed := scale != d.scale
	d.scale = scale
	d.mu.Unlock()
	if changed {
		d.forEachWindow(func(x *xWindow) { x.w.Post(x.rescale) })
	}
}

// resources returns what xrdb has loaded.
func (d *xDisplay) resources() map[string]string {
	values := map[string]string{}
	reply, err := xproto.GetProperty(d.Conn.Conn, false, d.Screen.Root, xproto.AtomResourceManager, xproto.AtomString, 0, 1<<20).Reply()
	if err == nil {
		for line := range strings.Lines(string(reply.Value)) {
			name, value, _ := strings.Cut(line, ":")
			values[strings.TrimSpace(name)] = strings.TrimSpace(value)
		}
	}
	return values
}
