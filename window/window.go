package window

import (
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/devicepool"
	"github.com/lamina-gfx/lamina/paint"
)

var (
	// ErrNoDisplay is in Open's error when there is nowhere to put a window.
	ErrNoDisplay = errors.New("no display")
	// ErrClosed is returned by a window that has been closed.
	ErrClosed = errors.New("window: closed")
)

// MaxSize limits each side of a size that a program asks for.
const MaxSize = 1 << 14

// Options configure a Window. The zero value is the default.
type Options struct {
	Title string
	// Size is that of the content, by default 800×600. A browser ignores it.
	Size geom.Point
	// Undecorated leaves out the title bar and the border, as for a splash screen.
	Undecorated bool
	// Element is the id of the element that the window fills in a browser. By
	// default it fills the page.
	Element string
	// Compositor configures the window's compositor. Its Scale multiplies the
	// display's. Its Background is white by default: windows are opaque. Unless its Device is set,
	// the window shares one with every other whose DeviceOptions are equal.
	Compositor compositor.Options
}

// A Window shows a compositor's scene. Post and RequestFrame may be called from any
// goroutine. The rest, like the compositor, belongs to the one that runs it. On a
// closed window, the methods that return no error do nothing.
type Window struct {
	loop      *Loop
	host      host
	c         *compositor.Compositor
	presenter presenter
	input     input
	handler   func(Event)
	// closeCompositor closes c and releases its device.
	closeCompositor func()

	settings settings
	geometry geometry
	zoom     float64
	// lastResize is the last Resize delivered.
	lastResize Resize
	// hidden is what SetVisible asked for. The host gets it in the loop's next
	// iteration, so that a window appears with its content.
	hidden, iconified, keepOpen bool
	closed                      atomic.Bool

	// stale says that a Render is needed, and animating that a Frame is.
	stale, animating atomic.Bool
	// tickRequested says that a tick is pending. due is the time of one that has come,
	// and last that of the last one that was put to use.
	tickRequested bool
	due, last     time.Time
	drawn         compositor.Frame
}

// Open returns a window with a loop of its own. It appears when it is run.
func Open(o Options) (*Window, error) { return new(Loop).Open(o) }

// Open returns a window that l serves. Give it a handler with [Window.Handle].
func (l *Loop) Open(o Options) (*Window, error) { return l.open(o, openHost) }

// An opener makes a host of a size in the display's own units.
type opener func(w *Window, size geom.Point, element string) (host, geometry, error)

func (l *Loop) open(o Options, open opener) (*Window, error) {
	w := &Window{loop: l, zoom: 1}
	w.input.keys.commandHidesReleases = apple
	if o.Size == (geom.Point{}) {
		o.Size = geom.Pt(800, 600)
	}
	if err := checkSize(o.Size, 1); err != nil {
		return nil, err
	}
	if o.Compositor.Background == (paint.Color{}) {
		o.Compositor.Background = paint.White
	}
	wake := o.Compositor.Wake
	o.Compositor.Wake = func() {
		w.stale.Store(true)
		if l.wake(); wake != nil {
			wake()
		}
	}
	var err error
	w.c, w.closeCompositor, err = devicepool.NewCompositor(o.Compositor)
	if err != nil {
		return nil, fmt.Errorf("window: %w", err)
	}
	w.zoom, w.settings = w.c.Scale(), settings{title: sanitizeTitle(o.Title), undecorated: o.Undecorated}
	if w.host, w.geometry, err = open(w, w.toDisplay(o.Size), o.Element); err != nil {
		w.closed.Store(true)
		w.closeCompositor()
		return nil, fmt.Errorf("window: %w", err)
	}
	w.host.configure(settings{}, w.settings)
	w.c.SetScale(w.Scale())
	w.presenter = presenter{c: w.c, screen: w.host}
	l.windows = append(l.windows, w)
	l.wake()
	return w, nil
}

// Compositor returns the compositor, which the window renders and closes.
func (w *Window) Compositor() *compositor.Compositor { return w.c }

// Handle sets the function that gets the window's events. It may be nil.
func (w *Window) Handle(handler func(Event)) { w.handler = handler }

// Run sets the handler and runs the window's loop until the window is closed. It
// returns an error if the display or the compositor fails.
func (w *Window) Run(handler func(Event)) error {
	if w.closed.Load() {
		return ErrClosed
	}
	if !w.loop.running {
		w.Handle(handler)
	}
	return w.loop.run(w.closed.Load)
}

// Post has f called on the window's goroutine, after what was posted before, unless
// the window closes first. It never blocks.
func (w *Window) Post(f func()) { w.send(posted(f)) }

// RequestFrame asks for one [Frame] event, at the display's next refresh. A window
// that is off the screen gets it when it returns.
func (w *Window) RequestFrame() {
	if !w.animating.Swap(true) {
		w.loop.wake()
	}
}

// KeepOpen refuses the [Close] event that is being handled.
func (w *Window) KeepOpen() { w.keepOpen = true }

// Close removes the window and closes its compositor. No events follow.
func (w *Window) Close() {
	if w.closed.Swap(true) {
		return
	}
	w.loop.removeWindow(w)
	w.presenter.release()
	w.closeCompositor()
	w.host.close()
}

func (w *Window) fail(err error) {
	w.report(err)
	w.Close()
}

// report makes Run return err, unless that is nil or there was one before.
func (w *Window) report(err error) {
	if err != nil && w.loop.err == nil {
		w.loop.err = fmt.Errorf("window: %w", err)
	}
}

// send queues an event from the host. It may be called from any goroutine, and
// never blocks.
func (w *Window) send(e Event) {
	if !w.closed.Load() {
		w.loop.send(w, e)
	}
}

func (w *Window) receive(e Event, at time.Time) {
	if w.closed.Load() {
		return
	}
	if _, ok := e.(geometry); !ok {
		w.deliverResize()
	}
	switch e := e.(type) {
	case posted:
		w.loop.call(e)
	case geometry:
		w.geometry = e
		w.deliverResize()
	case tick:
		w.tickRequested, w.due = false, time.Time(e)
	case exposed:
		w.presenter.expose()
		w.stale.Store(true)
	case iconified:
		w.iconified = bool(e)
	case fullScreenChanged:
		w.followFullScreen(bool(e))
	case ended:
		w.deliver(Destroyed{})
		w.fail(e.err)
	case Close:
		w.requestClose()
	default:
		w.input.translate(e, at, w.Scale(), w.deliver)
	}
}

// requestClose delivers a Close, and closes the window unless the handler refuses.
func (w *Window) requestClose() {
	w.keepOpen = false
	w.deliver(Close{})
	if !w.keepOpen {
		w.Close()
	}
}

// deliverResize delivers a Resize if the size or the scale has changed.
func (w *Window) deliverResize() {
	if r := (Resize{w.Size(), w.Scale()}); r != w.lastResize {
		w.lastResize = r
		w.c.SetScale(r.Scale)
		w.stale.Store(true)
		w.deliver(r)
	}
}

func (w *Window) deliver(e Event) {
	if w.handler != nil && !w.closed.Load() {
		w.loop.sceneMayHaveChanged = true
		w.handler(e)
	}
}

// schedule asks the host for a tick if there may be something to draw. Whether the
// program changed the scene is left to Render, which costs little if it did not.
func (w *Window) schedule(sceneMayHaveChanged bool) {
	if sceneMayHaveChanged {
		w.stale.Store(true)
	}
	w.applyVisible()
	if (w.stale.Load() || w.animating.Load()) && !w.tickRequested && !w.hidden && !w.iconified {
		w.tickRequested = true
		w.host.requestTick(w.last)
	}
}

// draw renders a frame if a tick has come.
func (w *Window) draw() {
	now := w.due
	if w.due = (time.Time{}); now.IsZero() {
		return
	}
	if w.deliverResize(); w.animating.Swap(false) {
		w.last = now
		w.deliver(Frame{now})
	}
	if w.closed.Load() {
		return
	}
	w.stale.Store(false)
	var err error
	w.drawn, err = w.presenter.present(w.geometry.size)
	if w.host.ticked(); err != nil {
		w.fail(err)
	} else if len(w.drawn.Damage) > 0 || w.drawn.Rejected != nil {
		w.last = now
		w.deliver(Drawn{&w.drawn})
	}
}
