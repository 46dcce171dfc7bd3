package fynedriver

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/lang"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/fynedriver/internal/scene"
	"github.com/lamina-gfx/lamina/fynedriver/internal/tree"
	"github.com/lamina-gfx/lamina/textlayout"
)

const doubleTapDelay = 300 * time.Millisecond

type driver struct {
	app      *app
	headless bool
	options  compositor.Options
	registry *scene.Registry

	runner
	clock      clock
	animations animations
	clipboard  clipboard
	sweeper    sweeper

	// windows is replaced, never changed, and mu guards it.
	mu      sync.Mutex
	windows []*appWindow
	// front is the window that has the keyboard.
	front     *appWindow
	modifiers fyne.KeyModifier
}

var _ desktop.Driver = (*driver)(nil)

func newDriver(a *app, o Options, fonts textlayout.Options) *driver {
	d := &driver{app: a, headless: o.Headless, options: o.Compositor, registry: scene.NewRegistry(a.settings.Theme, fonts)}
	d.clipboard.d, d.clock.d = d, d
	d.owner.Store(goroutine())
	return d
}

func (d *driver) list() []*appWindow {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.windows
}

func (d *driver) CreateWindow(title string) fyne.Window {
	return d.newWindow(cmp.Or(title, "Fyne Application"))
}

func (d *driver) CreateSplashWindow() fyne.Window {
	w := d.newWindow("")
	w.undecorated = true
	w.SetPadded(false)
	w.CenterOnScreen()
	return w
}

func (d *driver) newWindow(title string) *appWindow {
	d.adopt()
	w := &appWindow{d: d, title: title}
	w.canvas = newCanvas(w)
	d.mu.Lock()
	defer d.mu.Unlock()
	d.windows = append(slices.Clip(d.windows), w)
	return w
}

func (d *driver) forget(w *appWindow) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.windows = slices.DeleteFunc(slices.Clone(d.windows), func(v *appWindow) bool { return v == w })
}

func (d *driver) AllWindows() (all []fyne.Window) {
	for _, w := range d.list() {
		all = append(all, w)
	}
	return all
}

// CanvasForObject is how Fyne starts every report. A move says no more than "repaint"
// to the canvas that is returned, so the object is noted here.
func (d *driver) CanvasForObject(obj fyne.CanvasObject) fyne.Canvas {
	c := d.registry.Report(obj, scene.Touched)
	if c == nil && d.headless {
		// No frame need have been drawn, so take the last window, as Fyne's tests do.
		if all := d.list(); len(all) > 0 {
			return all[len(all)-1].canvas
		}
	}
	return c
}

func (d *driver) AbsolutePositionForObject(obj fyne.CanvasObject) fyne.Position {
	if c, ok := d.CanvasForObject(obj).(*Canvas); ok {
		for _, root := range c.roots(nil) {
			if at, ok := tree.Find(root, obj); ok {
				return at
			}
		}
	}
	return fyne.Position{}
}

func (d *driver) RenderedTextSize(text string, size float32, style fyne.TextStyle, source fyne.Resource) (fyne.Size, float32) {
	return d.registry.Measure(text, size, style, source)
}

func (d *driver) Device() fyne.Device                   { return device{} }
func (d *driver) DoubleTapDelay() time.Duration         { return doubleTapDelay }
func (d *driver) CurrentKeyModifiers() fyne.KeyModifier { return d.modifiers }
func (d *driver) SetDisableScreenBlanking(bool)         {}

// zoom is what the display's scale is multiplied by.
func (d *driver) zoom() float64 {
	return min(max(float64(d.app.settings.Scale())*cmp.Or(d.options.Scale, 1), 1.0/8), 8)
}

func (d *driver) settingsChanged() {
	d.onApp(func() {
		d.registry.Trim()
		d.app.settings.notify()
		for _, w := range d.list() {
			w.applyZoom()
			w.canvas.restyle()
		}
	})
}

// focused follows the keyboard from window to window.
func (d *driver) focused(w *appWindow, has bool) {
	if was := d.front; has {
		if d.front = w; was == nil {
			call(d.app.lifecycle.entered)
		}
	} else if was == w {
		d.front = nil
		call(d.app.lifecycle.exited)
	}
}

type device struct{}

func (device) Orientation() fyne.DeviceOrientation { return fyne.OrientationHorizontalLeft }
func (device) IsMobile() bool                      { return false }
func (device) IsBrowser() bool                     { return false }
func (device) HasKeyboard() bool                   { return true }
func (device) Locale() fyne.Locale                 { return lang.SystemLocale() }

func (device) SystemScaleForWindow(w fyne.Window) float32 {
	if w, ok := w.(*appWindow); ok && w.native != nil {
		return float32(w.native.Scale() / w.zoom)
	}
	return 1
}
