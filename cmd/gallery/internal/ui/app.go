// Package ui is the gallery's interface: a sidebar, a scrolling page and some
// instruments. It edits a compositor's scene in answer to events, and so runs the
// same in a window, in a browser and off screen.
package ui

import (
	"time"

	"github.com/lamina-gfx/lamina/cmd/gallery/internal/pages"
	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/window"
)

// A Host is what an App needs of a [window.Window].
type Host interface {
	RequestFrame()
	SetCursor(window.Cursor)
	SetCaret(geom.Rect)
	Clipboard() (string, error)
	SetClipboard(string) error
}

// Options say how an App starts.
type Options struct {
	Assets *pages.Assets
	Page   pages.Page
	Theme  pages.Theme
	Scroll float64
	// Still stops live pages at their first frame.
	Still bool
	// Warn is told of failures that the gallery outlives.
	Warn func(error)
}

// An App is the gallery. It belongs to its compositor's goroutine.
//
// Its state is in plain fields. A new size or theme builds the scene again from
// them; everything else touches only the nodes concerned.
type App struct {
	pages.Theme
	c      *compositor.Compositor
	host   Host
	assets *pages.Assets
	warn   func(error)
	still  bool
	rec    picture.Recorder

	size geom.Point
	page pages.Page
	// stage holds the view, and area is where that is.
	stage *compositor.Node
	area  geom.Rect
	view  *pages.View

	pointer     pointer
	sidebar     sidebar
	search      field
	scroller    scroller
	selection   selection
	instruments instruments
	// lastFrame is zero unless something is moving.
	lastFrame time.Time
}

// New returns a gallery that fills c's scene at its first [window.Resize].
func New(c *compositor.Compositor, host Host, o Options) *App {
	a := &App{Theme: o.Theme, c: c, host: host, assets: o.Assets, warn: o.Warn, page: o.Page, still: o.Still}
	a.pointer.App, a.sidebar.App, a.search.App, a.scroller.App, a.selection.App, a.instruments.App = a, a, a, a, a, a
	a.scroller.target = o.Scroll
	return a
}

// Handle takes the window's events.
func (a *App) Handle(e window.Event) {
	switch e := e.(type) {
	case window.Frame:
		a.animate(e.Time)
		return
	case window.Drawn:
		a.check(e.Rejected)
		a.instruments.observe(e.Frame)
		return
	case window.Resize:
		a.size = e.Size
		a.Rebuild()
	case window.Pointer:
		a.pointer.handle(e)
	case window.Wheel:
		a.pointer.wheel(e)
	case window.Key:
		if e.Down {
			a.key(e)
		}
	case window.Text:
		a.search.typed(e.Text)
	case window.Composition:
		a.search.compose(e.Text)
	}
	a.instruments.stirred = true
}

// Rebuild makes the scene again, as it must be when fonts have been added.
func (a *App) Rebuild() {
	if a.size == (geom.Point{}) {
		return
	}
	a.c.SetBackground(a.Background)
	root := a.c.Root()
	root.RemoveChildren()
	a.pointer.reset()

	a.area = geom.LTRB(sidebarWidth, 0, a.size.X, a.size.Y)
	if a.compact() {
		a.area = geom.LTRB(0, barHeight, a.size.X, max(a.size.Y, barHeight+1))
	}
	a.stage = root.NewChild()
	a.stage.SetOffset(a.area.Min)
	a.scroller.build(root)
	a.instruments.build(root)
	a.sidebar.build(root)
	a.instruments.buildFlashes(root)
	a.open(a.page, a.scroller.target)
}

// compact reports whether the sidebar is a drawer, because the window is narrow.
func (a *App) compact() bool { return a.size.X < 720 }

func (a *App) open(page pages.Page, scroll float64) {
	if a.view != nil {
		a.view.Close()
	}
	a.page, a.view = page, page.Open(a.stage, geom.Pt(a.area.Dx(), a.area.Dy()), a.Theme, a.assets)
	a.check(a.view.Err())
	a.selection.clear()
	a.sidebar.list()
	a.JumpTo(scroll)
	if a.advancePage(0) {
		a.host.RequestFrame()
	}
}

// JumpTo scrolls the page at once.
func (a *App) JumpTo(y float64) {
	a.scroller.aim(y)
	a.scroller.move(a.scroller.target)
}

// MaxScroll returns how far the page scrolls.
func (a *App) MaxScroll() float64 { return a.view.MaxScroll() }

// animate advances whatever moves, and asks for another frame only while some does.
func (a *App) animate(now time.Time) {
	elapsed := time.Second / 60
	if !a.lastFrame.IsZero() {
		elapsed = now.Sub(a.lastFrame)
	}
	scrolling, sliding, showing := a.scroller.advance(elapsed), a.sidebar.advance(elapsed), a.instruments.advance(elapsed)
	live := a.advancePage(elapsed)
	if a.lastFrame = (time.Time{}); live || scrolling || sliding || showing {
		a.lastFrame = now
		a.host.RequestFrame()
	}
}

// advancePage moves a live page on, and reports whether there is one.
func (a *App) advancePage(elapsed time.Duration) bool {
	if a.still || a.view == nil || !a.view.Advance(elapsed) {
		return false
	}
	a.instruments.stirred = true
	return true
}

func (a *App) key(e window.Key) {
	switch shortcut := e.Modifiers.Shortcut(); {
	case shortcut && e.Name == "F":
		a.sidebar.setOpen(true)
		a.search.focus(true)
		a.search.selectAll()
	case e.Name == window.KeyEscape:
		a.selection.clear()
		a.search.dismiss()
		a.sidebar.setOpen(false)
	case e.Name == window.KeyTab && e.Modifiers == window.Shift:
		a.sidebar.step(-1)
	case e.Name == window.KeyTab && e.Modifiers == 0:
		a.sidebar.step(1)
	case a.search.focused:
		a.search.key(e)
	case shortcut && e.Name == "A":
		a.selection.selectAll()
	case shortcut && e.Name == "C":
		a.copyText(a.selection.text())
	default:
		a.scroller.key(e)
	}
}

func (a *App) copyText(text string) {
	if text != "" {
		a.check(a.host.SetClipboard(text))
	}
}

func (a *App) check(err error) {
	if err != nil {
		a.warn(err)
	}
}
