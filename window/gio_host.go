//go:build windows || (darwin && !ios && cgo) || (linux && gio)

package window

import (
	"errors"
	"fmt"
	"image"
	"runtime"
	"time"

	"gioui.org/app"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
)

// A gioHost is the host where Gio makes the window. A Gio window has a custom
// renderer or Gio's painter from the start, so it is replaced if WebGPU fails.
type gioHost struct {
	*gioWindow
	pacer pacer
}

func openHost(w *Window, size geom.Point, _ string) (host, geometry, error) {
	h := new(gioHost)
	w.settings.visible = true // Gio shows a window as it opens
	w.input.keys.namesFollowModifiers = runtime.GOOS != "windows"
	g, err := h.open(w, size, w.c.Info().Backend == compositor.WebGPU)
	if err != nil {
		return nil, g, fmt.Errorf("%w: %w", ErrNoDisplay, err)
	}
	return h, g, nil
}

func (h *gioHost) open(w *Window, size geom.Point, custom bool) (geometry, error) {
	g := newGioWindow(w, custom)
	g.app.Option(app.Title(w.settings.title), app.Size(toDp(size)),
		app.CustomRenderer(custom), app.Decorated(!w.settings.undecorated))
	go g.run()
	select {
	case first := <-g.opened:
		h.pacer.stop()
		h.gioWindow, h.pacer = g, pacer{fire: func(time.Time) { g.requestFrame() }}
		return first, nil
	case <-g.done:
		return geometry{}, errors.Join(errors.New("the window did not open"), g.err)
	case <-time.After(6 * responseTimeout):
		_ = g.destroy() // the delay is the cause
		return geometry{}, errors.New("the window did not open in time; does main call window.Main?")
	}
}

func (h *gioHost) close() {
	h.pacer.stop()
	h.w.report(h.destroy())
}

func (h *gioHost) requestTick(last time.Time) { h.pacer.at(last.Add(h.view.interval())) }

func (h *gioHost) handles() (compositor.NativeWindow, error) { return h.view.handles() }

func (h *gioHost) show(img *image.RGBA, damage []image.Rectangle) error {
	if h.custom {
		w := h.w
		if err := h.destroy(); err != nil {
			return err
		}
		g, err := h.open(w, w.toDisplay(w.Size()), false)
		if err != nil {
			return err
		}
		w.send(g)
		h.configure(settings{}, w.settings)
	}
	if waiting := h.tiles.update(img, damage); !waiting {
		h.requestFrame()
	}
	return nil
}
