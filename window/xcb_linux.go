//go:build (amd64 || arm64) && !nowebgpu

package window

import (
	"errors"
	"sync"

	"github.com/ebitengine/purego"

	"github.com/lamina-gfx/lamina/compositor"
)

// xcb holds the functions of libxcb. A graphics driver cannot use xgb's connection,
// and would take events from Gio's, so a window with a surface opens one for it.
type xcb struct {
	connect    func(display string, screen *int32) uintptr
	hasError   func(connection uintptr) int32
	disconnect func(connection uintptr)
}

var loadXCB = sync.OnceValues(func() (*xcb, error) {
	library, err := purego.Dlopen("libxcb.so.1", purego.RTLD_NOW)
	if err != nil {
		return nil, err
	}
	var x xcb
	purego.RegisterLibFunc(&x.connect, library, "xcb_connect")
	purego.RegisterLibFunc(&x.hasError, library, "xcb_connection_has_error")
	purego.RegisterLibFunc(&x.disconnect, library, "xcb_disconnect")
	return &x, nil
})

// An xcbConnection is libxcb's, or 0.
type xcbConnection uintptr

// open connects, and returns the handles of a window of the display.
func (c *xcbConnection) open(display string, window uint32) (compositor.NativeWindow, error) {
	lib, err := loadXCB()
	if err != nil {
		return nil, err
	}
	if *c = xcbConnection(lib.connect(display, nil)); lib.hasError(uintptr(*c)) != 0 {
		return nil, errors.New("libxcb cannot connect to " + display)
	}
	return compositor.XCBWindow{Connection: uintptr(*c), Window: window}, nil
}

func (c *xcbConnection) close() {
	if *c != 0 {
		lib, _ := loadXCB()
		lib.disconnect(uintptr(*c))
		*c = 0
	}
}
