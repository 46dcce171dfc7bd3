package fynedriver

import (
	"sync/atomic"

	"fyne.io/fyne/v2"

	"github.com/lamina-gfx/lamina/window"
)

// An appWindow is a fyne.Window. It gets its native window when it is first shown in
// a running app.
type appWindow struct {
	d      *driver
	canvas *Canvas
	native *window.Window
	// shared is native for the goroutines that ask for frames.
	shared atomic.Pointer[window.Window]

	// size and zoom are what the native window has, or has been asked for.
	size fyne.Size
	zoom float64
	// fixedSize is the size that a fixed window has outside full screen.
	fixedSize fyne.Size

	title string
	icon  fyne.Resource
	menu  *fyne.MainMenu

	visible, closed, master bool
	fullScreen, fixed       bool
	centered, undecorated   bool
	onClosed, onIntercept   func()
	onDropped               func(fyne.Position, []fyne.URI)
}

func (w *appWindow) Canvas() fyne.Canvas                            { return w.canvas }
func (w *appWindow) Content() fyne.CanvasObject                     { return w.canvas.Content() }
func (w *appWindow) Clipboard() fyne.Clipboard                      { return &w.d.clipboard }
func (w *appWindow) Title() string                                  { return w.title }
func (w *appWindow) FullScreen() bool                               { return w.fullScreen }
func (w *appWindow) FixedSize() bool                                { return w.fixed }
func (w *appWindow) Padded() bool                                   { return w.canvas.padded }
func (w *appWindow) MainMenu() *fyne.MainMenu                       { return w.menu }
func (w *appWindow) SetMaster()                                     { w.master = true }
func (w *appWindow) SetOnClosed(f func())                           { w.onClosed = f }
func (w *appWindow) SetCloseIntercept(f func())                     { w.onIntercept = f }
func (w *appWindow) SetOnDropped(f func(fyne.Position, []fyne.URI)) { w.onDropped = f }

func (w *appWindow) SetContent(obj fyne.CanvasObject) { w.canvas.SetContent(obj) }
func (w *appWindow) SetPadded(padded bool)            { w.canvas.SetPadded(padded) }

func (w *appWindow) SetTitle(title string) {
	w.d.onApp(func() {
		if w.title = title; w.native != nil {
			w.native.SetTitle(title)
		}
	})
}

func (w *appWindow) SetFullScreen(full bool) {
	w.d.onApp(func() {
		if w.fullScreen = full; w.native != nil {
			w.applyLimits()
			w.native.SetFullScreen(full)
		}
	})
}

func (w *appWindow) SetFixedSize(fixed bool) {
	w.d.onApp(func() {
		w.fixed = fixed
		w.recordFixedSize()
		w.applyLimits()
	})
}

func (w *appWindow) Resize(size fyne.Size) {
	w.d.onApp(func() { w.canvas.Resize(size.Max(w.canvas.minSize())) })
}

func (w *appWindow) CenterOnScreen() {
	w.d.onApp(func() {
		if w.centered = true; w.native != nil {
			w.native.Center()
		}
	})
}

func (w *appWindow) RequestFocus() {
	w.d.onApp(func() {
		if w.native != nil && w.visible {
			w.native.Raise()
		}
	})
}

func (w *appWindow) Icon() fyne.Resource {
	if w.icon != nil {
		return w.icon
	}
	return w.d.app.Icon()
}

func (w *appWindow) SetIcon(icon fyne.Resource) {
	w.d.onApp(func() {
		w.icon = icon
		w.applyIcon()
	})
}

func (w *appWindow) SetMainMenu(menu *fyne.MainMenu) {
	w.d.onApp(func() {
		w.menu = menu
		w.canvas.setMenu(menu)
	})
}

func (w *appWindow) Show() {
	w.d.onApp(func() {
		if w.visible = !w.closed; w.native != nil {
			w.native.SetVisible(true)
		} else if w.visible && w.d.running.Load() {
			w.open()
		}
		w.canvas.distrust()
	})
}

func (w *appWindow) Hide() {
	w.d.onApp(func() {
		if w.visible = false; w.native != nil {
			w.native.SetVisible(false)
		}
	})
}

func (w *appWindow) ShowAndRun() {
	w.Show()
	w.d.app.Run()
}

// askToClose is the user's request, which the program may intercept.
func (w *appWindow) askToClose() {
	if w.onIntercept != nil {
		w.onIntercept()
	} else {
		w.Close()
	}
}

func (w *appWindow) Close() {
	w.d.onApp(func() {
		if w.closed {
			return
		}
		w.closed = true
		call(w.onClosed)
		if w.destroy(); w.master {
			w.d.Quit()
		} else if w.d.running.Load() {
			// The program may be about to open another.
			w.d.loop.Post(func() {
				if len(w.d.list()) == 0 {
					w.d.Quit()
				}
			})
		}
	})
}

func (w *appWindow) destroy() {
	w.closed, w.visible = true, false
	w.d.focused(w, false)
	w.d.forget(w)
	w.canvas.close()
	if native := w.native; native != nil {
		w.native = nil
		w.shared.Store(nil)
		native.Close()
	}
}
