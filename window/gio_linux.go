//go:build gio

package window

import (
	"image"
	"math"
	"os"
	"time"

	"gioui.org/app"
	"gioui.org/unit"
	"github.com/ebitengine/purego"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
)

func hostMain(run func()) { run() }

// A gioView is what differs between the systems under Gio.
type gioView struct {
	wayland compositor.WaylandWindow
	x11     uint32
	xcb     xcbConnection
	// marshal is libwayland's wl_proxy_marshal, if we present to Wayland.
	marshal uintptr
	// limits holds the minimum and maximum sizes at the last resetLimits.
	limits [2]geom.Point
}

func (v *gioView) set(e app.ViewEvent, custom bool) {
	switch e := e.(type) {
	case app.X11ViewEvent:
		v.x11 = uint32(e.Window)
	case app.WaylandViewEvent:
		if v.wayland = (compositor.WaylandWindow{Display: uintptr(e.Display), Surface: uintptr(e.Surface)}); custom {
			v.marshal, _ = purego.Dlsym(purego.RTLD_DEFAULT, "wl_proxy_marshal") // Gio links it
		}
	}
}

func (v *gioView) handles() (compositor.NativeWindow, error) {
	if v.x11 != 0 {
		return v.xcb.open(os.Getenv("DISPLAY"), v.x11)
	}
	return v.wayland, nil
}

// interval is the least time between frames, where presenting may not wait.
func (v *gioView) interval() time.Duration {
	if v.x11 != 0 {
		return time.Second / 60
	}
	return 0
}

// scrollFactor turns Gio's scrolling into pixels. On X11 its notch is 20.
func (v *gioView) scrollFactor(scale float64) float64 {
	if v.x11 != 0 {
		return scale * wheelNotch / 20
	}
	return 1
}

// skipFrame lets Gio have another frame although none was presented.
func (v *gioView) skipFrame() {
	const commit = 6 // wl_surface's request
	if v.marshal != 0 {
		purego.SyscallN(v.marshal, v.wayland.Surface, commit)
	}
}

func (*gioView) correctKey(e Key) Key { return e }

// setTitle leaves the title to Gio, whose options restore no window on Linux.
func (g *gioWindow) setTitle(string) { g.pending.optionsChanged = true }

// isMinimized is false for the same reason.
func (*gioWindow) isMinimized() bool { return false }

// resetLimits makes both of the next limits differ from Gio's last ones. On X11 it writes only
// those that differ, and so would remove the other.
func (g *gioWindow) resetLimits() {
	limits := [2]geom.Point{g.settings.minSize, g.settings.maxSize}
	if g.view.x11 == 0 || limits == g.view.limits {
		return
	}
	g.view.limits = limits
	g.app.Option(func(_ unit.Metric, config *app.Config) {
		config.MinSize, config.MaxSize = image.Point{}, image.Pt(math.MaxInt16, math.MaxInt16)
	})
}

func (v *gioView) close() { v.xcb.close() }
