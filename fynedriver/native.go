package fynedriver

import (
	"bytes"
	"errors"
	"image"
	_ "image/gif" // Registers the format, for icons.

	"fyne.io/fyne/v2"
	_ "golang.org/x/image/bmp" // Likewise.

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/svg"
	"github.com/lamina-gfx/lamina/window"
)

// open gives w its native window. A failure stops the app.
func (w *appWindow) open() {
	if w.d.headless || w.d.failure != nil {
		return
	}
	c := w.canvas
	c.layOut(true)
	o := window.Options{Title: w.title, Size: w.nativeSize(c.size), Undecorated: w.undecorated, Compositor: w.d.options}
	o.Compositor.Scale = w.d.zoom()
	native, err := w.d.loop.Open(o)
	if err != nil {
		w.d.failure = err
		w.d.Quit()
		return
	}
	c.closeOffscreen()
	w.native, w.size, w.zoom = native, c.size, o.Compositor.Scale
	w.fixedSize = c.size
	w.shared.Store(native)
	native.Handle(w.handle)
	native.SetFullScreen(w.fullScreen)
	w.applyLimits()
	if w.applyIcon(); w.centered {
		native.Center()
	}
	w.d.clipboard.send()
	c.distrust()
}

func (w *appWindow) handle(e window.Event) {
	if fullScreen := w.native.FullScreen(); fullScreen != w.fullScreen {
		w.fullScreen = fullScreen
		w.applyLimits()
	}
	switch e := e.(type) {
	case window.Frame:
		w.d.animate(leastTick)
		if !w.closed {
			w.canvas.update(w.native.Compositor())
		}
	case window.Drawn:
		w.canvas.drawn(e.Frame)
	case window.Close:
		w.native.KeepOpen()
		w.askToClose()
		w.d.distrust()
	case window.Resize:
		w.canvas.Send(e)
		w.size = w.canvas.size
	case window.Destroyed:
		w.Close()
	default:
		w.canvas.Send(e)
	}
}

// requestFrame may be called from any goroutine.
func (w *appWindow) requestFrame() {
	if native := w.shared.Load(); native != nil {
		native.RequestFrame()
	}
}

// nativeSize brings a size within what a window can have.
func (w *appWindow) nativeSize(s fyne.Size) geom.Point {
	side := func(v float32) float64 { return min(max(float64(v), 1), window.MaxSize/max(w.d.zoom(), 1)) }
	return geom.Pt(side(s.Width), side(s.Height))
}

func (w *appWindow) recordFixedSize() {
	if !w.fullScreen {
		w.fixedSize = w.canvas.size
	}
}

func (w *appWindow) applySize() {
	w.recordFixedSize()
	w.applyLimits()
	if w.native != nil && !w.fullScreen && w.size != w.canvas.size {
		w.size = w.canvas.size
		logFailure("resize the window", w.native.SetSize(w.nativeSize(w.size)))
	}
}

func (w *appWindow) applyLimits() {
	if w.native == nil {
		return
	}
	minSize, maxSize := w.nativeSize(w.canvas.minSize()), geom.Point{}
	if w.fixed && !w.fullScreen {
		minSize = w.nativeSize(w.fixedSize.Max(w.canvas.minSize()))
		maxSize = minSize
	}
	logFailure("limit the window's size", w.native.SetSizeLimits(minSize, maxSize))
}

// applyZoom keeps the canvas's size, and so changes the window's.
func (w *appWindow) applyZoom() {
	if zoom := w.d.zoom(); w.native != nil && zoom != w.zoom {
		w.zoom, w.size = zoom, fyne.Size{}
		logFailure("scale the window", w.native.SetZoom(zoom))
		w.applySize()
	}
}

func (w *appWindow) applyIcon() {
	if icon := w.Icon(); w.native != nil && icon != nil {
		img, err := iconImage(icon.Content())
		if err == nil {
			err = w.native.SetIcon(img)
		}
		logFailure("use the icon "+icon.Name(), err)
	}
}

func iconImage(content []byte) (image.Image, error) {
	const side = 128
	img, _, err := image.Decode(bytes.NewReader(content))
	if !errors.Is(err, image.ErrFormat) {
		return img, err
	}
	doc, err := svg.Parse(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	drawing, err := doc.Draw(svg.Options{Size: geom.Pt(side, side)})
	if err != nil {
		return nil, err
	}
	c, err := compositor.New(compositor.Options{Backend: compositor.CPU, Threads: 1})
	if err != nil {
		return nil, err
	}
	defer c.Close()
	c.Root().SetPicture(drawing.Picture)
	icon := image.NewRGBA(image.Rect(0, 0, side, side))
	_, err = c.Render(icon)
	return icon, err
}

func logFailure(doing string, err error) {
	if err != nil {
		fyne.LogError("Failed to "+doing, err)
	}
}
