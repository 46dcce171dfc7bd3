//go:build linux && !gio

package window

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/jezek/xgb/xfixes"
	"github.com/jezek/xgb/xproto"

	"github.com/lamina-gfx/lamina/geom"
)

func TestIconCursorAndPosition(t *testing.T) {
	l := openLiveWindow(t, Options{Size: geom.Pt(400, 200), Undecorated: true})
	img := image.NewNRGBA(image.Rect(5, 5, 7, 6))
	img.Set(5, 5, color.NRGBA{0x11, 0x22, 0x33, 0xff})
	l.callOnLoop(func() {
		if l.w.SetIcon(nil) == nil || l.w.SetCursorImage(image.White, image.Point{}) == nil {
			t.Error("a bad image was taken")
		}
		if l.w.SetIcon(img) != nil || l.w.SetCursorImage(img, image.Pt(9, 0)) != nil {
			t.Error("a good image was refused")
		}
		l.w.Center()
		l.w.host.(*xWindow).conn.Sync()
	})
	c := l.connect()
	words := func(name string) []uint32 { return c.Words(l.ID, c.Atom(name)) }
	if actual := words("_NET_WM_ICON"); !slices.Equal(actual, []uint32{2, 1, 0xff112233, 0}) {
		t.Errorf("the icon is %x", actual)
	}
	if actual := words("_MOTIF_WM_HINTS"); !slices.Equal(actual, []uint32{2, 0, 0, 0, 0}) {
		t.Errorf("the decorations are %v", actual)
	}
	if g, err := xproto.GetGeometry(c.Conn, xproto.Drawable(l.ID)).Reply(); err != nil || g.X != 760 || g.Y != 500 {
		t.Errorf("the window is at %+v, %v", g, err)
	}
	l.At(50, 50)
	c.Extension("XFIXES")
	xfixes.QueryVersion(c.Conn, 4, 0)
	actual, err := xfixes.GetCursorImage(c.Conn).Reply()
	if err != nil || actual.Xhot != 1 || !slices.Equal(actual.CursorImage, []uint32{0xff112233, 0}) {
		t.Errorf("the cursor is %+v, %v", actual, err)
	}
	xproto.DestroyWindow(c.Conn, l.ID)
	l.waitForEvent(Destroyed{})
}
