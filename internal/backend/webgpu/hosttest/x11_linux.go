package hosttest

import (
	"testing"

	"github.com/ebitengine/purego"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
	"github.com/lamina-gfx/lamina/internal/testutil/xtest"
)

// A Window is a window of libX11's on an Xvfb of its own. Both last as long as the test.
type Window struct {
	*xtest.Window
	Xlib compositor.XlibWindow
	XCB  compositor.XCBWindow
	// Call calls a function of libX11 with the display, the window and more
	// arguments, and waits for the server.
	Call func(name string, args ...uintptr)
}

// NewWindow shows a black window of the scene's size.
func NewWindow(t testing.TB) *Window {
	t.Helper()
	lib, err := purego.Dlopen("libX11-xcb.so.1", purego.RTLD_NOW)
	x11, err2 := purego.Dlopen("libX11.so.6", purego.RTLD_NOW)
	if err != nil || err2 != nil {
		testenv.Missing(t, "libX11 and libX11-xcb are needed")
	}
	call := func(name string, args ...uintptr) uintptr {
		fn, err := purego.Dlsym(x11, name)
		if err != nil {
			t.Fatal(err)
		}
		result, _, _ := purego.SyscallN(fn, args...)
		return result
	}
	var (
		open       func(name string) uintptr
		connection func(display uintptr) uintptr
		atom       func(display uintptr, name string, onlyIfExists bool) uintptr
		setText    func(display, window, property, kind uintptr, bits, mode int32, text string, length int32)
	)
	purego.RegisterLibFunc(&open, x11, "XOpenDisplay")
	purego.RegisterLibFunc(&atom, x11, "XInternAtom")
	purego.RegisterLibFunc(&setText, x11, "XChangeProperty")
	purego.RegisterLibFunc(&connection, lib, "XGetXCBConnection")

	server := xtest.Start(t)
	display := open(server.Display)
	if display == 0 {
		t.Fatal("cannot open " + server.Display)
	}
	t.Cleanup(func() { call("XCloseDisplay", display) })
	id := call("XCreateSimpleWindow", display, call("XDefaultRootWindow", display), 0, 0, Width, Height, 0, 0, 0)
	w := &Window{
		Xlib: compositor.XlibWindow{Display: display, Window: uint64(id)},
		XCB:  compositor.XCBWindow{Connection: connection(display), Window: uint32(id)},
		Call: func(name string, args ...uintptr) {
			call(name, append([]uintptr{display, id}, args...)...)
			call("XSync", display, 0)
		},
	}
	const title = "test"
	setText(display, id, atom(display, "_NET_WM_NAME", false), atom(display, "UTF8_STRING", false), 8, 0, title, int32(len(title)))
	w.Call("XMapWindow")
	w.Window = server.Find(title)
	return w
}
