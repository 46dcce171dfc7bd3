package compositor

import (
	"errors"
	"fmt"

	"github.com/lamina-gfx/lamina/internal/backend/webgpu"
)

// A NativeWindow holds the handles of a window that the program owns. It is an
// [XlibWindow], [XCBWindow], [WaylandWindow], [Win32Window] or [MetalLayer], or in
// a browser a Canvas. Handles must be real: only null ones can be told from good.
type NativeWindow interface {
	source() (webgpu.SurfaceSource, error)
}

// An XlibWindow is a Display* and a Window of that display.
type XlibWindow struct {
	Display uintptr
	Window  uint64
}

// An XCBWindow is an xcb_connection_t* and an xcb_window_t of that display.
type XCBWindow struct {
	Connection uintptr
	Window     uint32
}

// A WaylandWindow is a wl_display* and a wl_surface*.
type WaylandWindow struct{ Display, Surface uintptr }

// A Win32Window is an HINSTANCE and an HWND.
type Win32Window struct{ Instance, Window uintptr }

// A MetalLayer is a CAMetalLayer*.
type MetalLayer struct{ Layer uintptr }

func (w XlibWindow) source() (webgpu.SurfaceSource, error) {
	return nativeSource(webgpu.WindowXlib, w.Display, w.Window)
}

func (w XCBWindow) source() (webgpu.SurfaceSource, error) {
	return nativeSource(webgpu.WindowXCB, w.Connection, uint64(w.Window))
}

func (w WaylandWindow) source() (webgpu.SurfaceSource, error) {
	return nativeSource(webgpu.WindowWayland, w.Display, uint64(w.Surface))
}

func (w Win32Window) source() (webgpu.SurfaceSource, error) {
	return nativeSource(webgpu.WindowWin32, w.Instance, uint64(w.Window))
}

func (w MetalLayer) source() (webgpu.SurfaceSource, error) {
	return nativeSource(webgpu.WindowMetal, w.Layer, uint64(w.Layer))
}

var errNilWindow = errors.New("the window is nil")

func nativeSource(kind webgpu.WindowKind, display uintptr, window uint64) (webgpu.SurfaceSource, error) {
	if display == 0 || window == 0 {
		return webgpu.SurfaceSource{}, fmt.Errorf("a handle of the %s is null", kind)
	}
	return webgpu.SurfaceSource{Kind: kind, Display: display, Window: window}, nil
}
