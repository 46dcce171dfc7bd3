package fynedriver

import (
	"math"
	"sync/atomic"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/lamina-gfx/lamina/fynedriver/internal/menubar"
	"github.com/lamina-gfx/lamina/fynedriver/internal/scene"
	"github.com/lamina-gfx/lamina/fynedriver/internal/tree"
)

// A Canvas is the canvas of a window, on the screen or off it. It is a desktop.Canvas
// and a test.WindowlessCanvas. Refresh and SetDirty may be called from any goroutine;
// the rest belongs to the app's.
type Canvas struct {
	fyne.ShortcutHandler
	w     *appWindow
	d     *driver
	scene *scene.Scene

	content  layer
	overlays overlays
	menu     *menubar.Bar
	size     fyne.Size
	padded   bool

	// dirty says that something was reported.
	dirty atomic.Bool
	frames
	offscreen
	pointer  pointer
	keyboard keyboard
}

var (
	_ desktop.Canvas        = (*Canvas)(nil)
	_ test.WindowlessCanvas = (*Canvas)(nil)
)

// CanvasOf returns the canvas of a window of this package's apps, and otherwise nil.
func CanvasOf(w fyne.Window) *Canvas {
	c, _ := w.Canvas().(*Canvas)
	return c
}

func newCanvas(w *appWindow) *Canvas {
	c := &Canvas{w: w, d: w.d, padded: true}
	c.overlays.c, c.pointer.c, c.keyboard.c = c, c, c
	c.content.root = canvas.NewRectangle(theme.Color(theme.ColorNameBackground))
	c.scene = w.d.registry.New(c, c.SetDirty)
	c.size = c.minSize()
	return c
}

// Content implements fyne.Canvas.
func (c *Canvas) Content() fyne.CanvasObject { return c.content.root }

// SetContent implements fyne.Canvas. The canvas grows to hold the content.
func (c *Canvas) SetContent(obj fyne.CanvasObject) {
	if obj == nil {
		obj = &fyne.Container{}
	}
	c.d.onApp(func() {
		if c.content.root = obj; c.content.focused != nil && !c.content.shows(c.content.focused) {
			c.content.focus(nil)
		}
		obj.Resize(obj.MinSize()) // wrapped text has no height before it has a width
		c.Resize(c.size.Max(c.minSize()))
		c.layOut(true)
		c.d.sweepLater() // a hidden window has no frame to do so
	})
}

// Size implements fyne.Canvas.
func (c *Canvas) Size() fyne.Size { return c.size }

// InteractiveArea implements fyne.Canvas.
func (c *Canvas) InteractiveArea() (fyne.Position, fyne.Size) { return fyne.Position{}, c.size }

// Resize sets the size of the canvas and asks that of its window.
func (c *Canvas) Resize(size fyne.Size) {
	if !(size.Width >= 0 && size.Height >= 0) || math.IsInf(float64(size.Width+size.Height), 0) {
		fyne.LogError("Ignoring a size that is negative or not finite", nil)
		return
	}
	c.arrange(size)
	c.w.applySize()
}

// arrange gives the canvas a size, and the roots their places.
func (c *Canvas) arrange(size fyne.Size) {
	c.size = fyne.NewSize(float32(math.Ceil(float64(size.Width))), float32(math.Ceil(float64(size.Height))))
	for _, overlay := range c.overlays.List() {
		if popUp, ok := overlay.(*widget.PopUp); ok {
			popUp.Refresh() // its Resize is for what it shows
		} else {
			overlay.Resize(c.size)
		}
	}
	at, margin := c.margins()
	c.content.root.Resize(c.size.Subtract(margin))
	if c.content.root.Move(at); c.menu != nil {
		c.menu.Fit()
	}
	c.distrust()
}

// margins returns the place of the content, and how much smaller it is than the canvas.
func (c *Canvas) margins() (at fyne.Position, margin fyne.Size) {
	var pad, bar float32
	if c.padded {
		pad = theme.Padding()
	}
	if c.menu != nil {
		bar = c.menu.MinSize().Height
	}
	return fyne.NewPos(pad, pad+bar), fyne.NewSize(2*pad, 2*pad+bar)
}

func (c *Canvas) minSize() fyne.Size {
	_, margin := c.margins()
	return c.content.root.MinSize().Add(margin)
}

// Padded reports whether the theme's padding surrounds the content.
func (c *Canvas) Padded() bool { return c.padded }

// SetPadded sets whether the theme's padding surrounds the content.
func (c *Canvas) SetPadded(padded bool) {
	c.padded = padded
	c.Resize(c.size.Max(c.minSize()))
}

func (c *Canvas) setMenu(menu *fyne.MainMenu) {
	if c.menu = nil; menu != nil && len(menu.Items) > 0 {
		c.menu = menubar.New(menu, c, func() {
			for _, w := range c.d.list() {
				w.askToClose()
			}
		})
	}
	c.Resize(c.size.Max(c.minSize()))
}

func (c *Canvas) menuIsOpen() bool { return c.menu != nil && c.menu.IsOpen() }

// roots appends the trees of objects, from bottom to top.
func (c *Canvas) roots(to []fyne.CanvasObject) []fyne.CanvasObject {
	if to = append(to, c.content.root); c.menu != nil {
		to = append(to, c.menu)
	}
	for _, l := range c.overlays.layers {
		to = append(to, l.root)
	}
	return to
}

func (c *Canvas) restyle() {
	for _, root := range c.roots(nil) {
		tree.Restyle(root)
	}
	c.arrange(c.size)
}

// Refresh implements fyne.Canvas.
func (c *Canvas) Refresh(obj fyne.CanvasObject) {
	c.d.registry.Report(obj, scene.Refreshed)
	c.SetDirty()
}

// SetDirty asks for a frame. Fyne calls it when an object has been moved or hidden.
func (c *Canvas) SetDirty() {
	c.dirty.Store(true)
	c.w.requestFrame()
}

// Scale implements fyne.Canvas.
func (c *Canvas) Scale() float32 { return float32(c.scale()) }

// PixelCoordinateForPosition implements fyne.Canvas.
func (c *Canvas) PixelCoordinateForPosition(p fyne.Position) (x, y int) {
	return int(math.Round(float64(p.X) * c.scale())), int(math.Round(float64(p.Y) * c.scale()))
}
