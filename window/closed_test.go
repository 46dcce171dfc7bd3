package window

import (
	"errors"
	"image"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
)

func TestClosedWindowDoesNothing(t *testing.T) {
	w, h := newFake(t)
	before := h.settings
	w.Close()
	w.Close()
	w.Post(func() { t.Error("a posted function ran") })
	w.RequestFrame()
	w.KeepOpen()
	w.SetTitle("closed")
	w.SetCursor(CursorText)
	w.SetCaret(geom.XYWH(1, 1, 1, 9))
	w.SetFullScreen(true)
	w.SetVisible(false)
	w.Raise()
	_, read := w.Clipboard()
	for call, err := range map[string]error{
		"SetZoom": w.SetZoom(2), "SetSizeLimits": w.SetSizeLimits(geom.Pt(9, 9), geom.Point{}),
		"Run": w.Run(nil), "SetSize": w.SetSize(geom.Pt(9, 9)), "Clipboard": read, "SetClipboard": w.SetClipboard("text"),
	} {
		if !errors.Is(err, ErrClosed) {
			t.Errorf("%s gave %v, expected ErrClosed", call, err)
		}
	}
	if _, err := w.Compositor().Render(image.NewRGBA(image.Rect(0, 0, 1, 1))); !errors.Is(err, compositor.ErrClosed) {
		t.Errorf("its compositor gave %v, expected ErrClosed", err)
	}
	if events := h.play(); len(events) > 0 || h.ticks > 0 || h.settings != before {
		t.Errorf("there were the events %v and %d ticks, and the settings are %+v", events, h.ticks, h.settings)
	}
}

func TestClosingItsCompositorEndsAWindow(t *testing.T) {
	w, _ := newFake(t)
	w.Post(w.Compositor().Close)
	if err := w.Run(nil); !errors.Is(err, compositor.ErrClosed) {
		t.Errorf("Run gave %v, expected the compositor's ErrClosed", err)
	}
}

func TestPostingNilDoesNothing(t *testing.T) {
	w, _ := newFake(t)
	w.Post(nil)
	w.Post(w.Close)
	if err := w.Run(nil); err != nil {
		t.Error(err)
	}
}
