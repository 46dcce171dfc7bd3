package xconn

import (
	"image"
	"time"

	"github.com/jezek/xgb/randr"
	"github.com/jezek/xgb/xproto"
)

// RefreshInterval returns the time between refreshes of the fastest monitor that
// shows part of w, or a 60th of a second if the server does not say.
func (c *Conn) RefreshInterval(w xproto.Window) time.Duration {
	rate := c.refreshRate(w)
	if rate < 20 || rate > 1000 {
		rate = 60
	}
	return time.Duration(float64(time.Second) / rate)
}

func (c *Conn) refreshRate(w xproto.Window) (rate float64) {
	if c.Extension("RANDR") == nil {
		return 0
	}
	randr.QueryVersion(c.Conn, 1, 3)
	origin, err1 := xproto.TranslateCoordinates(c.Conn, w, c.Screen.Root, 0, 0).Reply()
	size, err2 := xproto.GetGeometry(c.Conn, xproto.Drawable(w)).Reply()
	screen, err3 := randr.GetScreenResourcesCurrent(c.Conn, c.Screen.Root).Reply()
	if err1 != nil || err2 != nil || err3 != nil {
		return 0
	}
	window := rect(origin.DstX, origin.DstY, size.Width, size.Height)
	for _, id := range screen.Crtcs {
		monitor, err := randr.GetCrtcInfo(c.Conn, id, screen.ConfigTimestamp).Reply()
		if err != nil || !window.Overlaps(rect(monitor.X, monitor.Y, monitor.Width, monitor.Height)) {
			continue
		}
		for _, m := range screen.Modes {
			if dots := float64(m.Htotal) * float64(m.Vtotal); m.Id == uint32(monitor.Mode) && dots > 0 {
				rate = max(rate, float64(m.DotClock)/dots)
			}
		}
	}
	return rate
}

// Monitor returns the bounds of the monitor that has the pointer, or of the screen.
func (c *Conn) Monitor() image.Rectangle {
	all := rect(0, 0, c.Screen.WidthInPixels, c.Screen.HeightInPixels)
	if c.Extension("RANDR") == nil {
		return all
	}
	randr.QueryVersion(c.Conn, 1, 3)
	pointer, err1 := xproto.QueryPointer(c.Conn, c.Screen.Root).Reply()
	screen, err2 := randr.GetScreenResourcesCurrent(c.Conn, c.Screen.Root).Reply()
	if err1 != nil || err2 != nil {
		return all
	}
	for _, id := range screen.Crtcs {
		if m, err := randr.GetCrtcInfo(c.Conn, id, screen.ConfigTimestamp).Reply(); err == nil {
			if r := rect(m.X, m.Y, m.Width, m.Height); image.Pt(int(pointer.RootX), int(pointer.RootY)).In(r) {
				return r
			}
		}
	}
	return all
}

func rect(x, y int16, width, height uint16) image.Rectangle {
	return image.Rect(0, 0, int(width), int(height)).Add(image.Pt(int(x), int(y)))
}
