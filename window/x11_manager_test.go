//go:build linux && !gio

package window

import (
	"fmt"
	"image"
	"os"
	"slices"
	"testing"

	"github.com/jezek/xgb/xproto"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/xtest"
)

// waitForState waits until the window has a size, a scale and a full-screen state.
func (l *liveWindow) waitForState(size geom.Point, scale float64, fullScreen bool) {
	l.t.Helper()
	xtest.WaitUntil(l.t, fmt.Sprintf("size %v, scale %v, full screen %v", size, scale, fullScreen), func() (matches bool) {
		l.callOnLoop(func() { matches = l.w.Size() == size && l.w.Scale() == scale && l.w.FullScreen() == fullScreen })
		return matches
	})
}

func (l *liveWindow) setDPI(dpi int) {
	c := l.connect()
	c.SetText(c.Screen.Root, xproto.AtomResourceManager, xproto.AtomString, fmt.Sprintf("Xft.dpi:\t%d\n", dpi))
	c.Sync()
}

func TestFullScreenFollowsTheWindowManager(t *testing.T) {
	windowed, screen := geom.Pt(300, 200), geom.Pt(1920, 1200)
	l := openManagedWindow(t, Options{Size: windowed})
	for range 2 { // the second request counts only if the manager's change was seen
		l.callOnLoop(func() { l.w.SetFullScreen(true) })
		l.waitForState(screen, 1, true)
		l.ToggleFullScreen()
		l.waitForState(windowed, 1, false)
	}
	l.ToggleFullScreen()
	l.waitForState(screen, 1, true)
	l.callOnLoop(func() { l.w.SetFullScreen(false) })
	l.waitForState(windowed, 1, false)
}

func TestFullScreenSurvivesHiding(t *testing.T) {
	windowed, screen := geom.Pt(300, 200), geom.Pt(1920, 1200)
	l := openManagedWindow(t, Options{Size: windowed})
	c := l.connect()
	hideAndShow := func(whileHidden func()) {
		l.callOnLoop(func() { l.w.SetVisible(false) })
		xtest.WaitUntil(t, "the window to be withdrawn", func() bool {
			return !slices.Contains(c.Words(c.Screen.Root, c.Atom("_NET_CLIENT_LIST")), uint32(l.ID))
		})
		l.callOnLoop(func() {
			whileHidden()
			l.w.SetVisible(true)
		})
		l.server.Find("live")
	}
	l.callOnLoop(func() { l.w.SetFullScreen(true) })
	l.waitForState(screen, 1, true)
	hideAndShow(func() {})
	l.waitForState(screen, 1, true)
	hideAndShow(func() { l.w.SetFullScreen(false) })
	l.waitForState(windowed, 1, false)
}

func TestScaleChangeKeepsLogicalSizeAndLimits(t *testing.T) {
	size := geom.Pt(300, 200)
	l := openManagedWindow(t, Options{Size: size})
	l.setDPI(144)
	l.waitForState(size, 1.5, false)

	l.callOnLoop(func() { _ = l.w.SetSizeLimits(size, size) })
	l.setDPI(192)
	l.waitForState(size, 2, false)
	l.WaitForSizeLimits(image.Pt(600, 400), image.Pt(600, 400))

	l.callOnLoop(func() {
		_ = l.w.SetSizeLimits(geom.Point{}, geom.Point{})
		l.w.SetFullScreen(true)
	})
	l.waitForState(geom.Pt(960, 600), 2, true)
	l.setDPI(96)
	l.waitForState(geom.Pt(1920, 1200), 1, true)
}

func TestProcessIDHasItsMachine(t *testing.T) {
	l := openLiveWindow(t, Options{})
	c := l.connect()
	hostname, _ := os.Hostname()
	machine, err := xproto.GetProperty(c.Conn, false, l.ID, xproto.AtomWmClientMachine, xproto.AtomString, 0, 256).Reply()
	if err != nil || string(machine.Value) != hostname {
		t.Errorf("WM_CLIENT_MACHINE is %+v, expected %q: %v", machine, hostname, err)
	}
	if pid := c.Words(l.ID, c.Atom("_NET_WM_PID")); !slices.Equal(pid, []uint32{uint32(os.Getpid())}) {
		t.Errorf("_NET_WM_PID is %v", pid)
	}
}
