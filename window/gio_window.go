//go:build windows || (darwin && !ios && cgo) || (linux && gio)

package window

import (
	"io"
	"sync"
	"time"

	"gioui.org/app"
	"gioui.org/io/system"
	"gioui.org/op"
)

// gioFrameTimeout is how long Gio's frame waits for ours. On some systems the window
// handles no input meanwhile, so a slow frame is shown in a later one of Gio's.
const gioFrameTimeout = 50 * time.Millisecond

// A gioWindow runs one of Gio's windows on a goroutine of its own, which alone may
// use it.
type gioWindow struct {
	w      *Window
	app    app.Window
	custom bool
	tiles  gioTiles
	// view is set before opened has its value, and err before done is closed.
	view            gioView
	err             error
	opened          chan geometry
	done, presented chan struct{}

	// calls wait for Gio's next event. retry runs until then, or if frameRequested
	// until its next frame: Gio ignores an Invalidate that comes as it goes to sleep.
	mu             sync.Mutex
	calls          []func()
	frameRequested bool
	retry          *time.Timer
	backoff        time.Duration

	// These belong to Gio's goroutine.
	input              gioInput
	commands           []gioCommand
	ops                op.Ops
	geometry           geometry
	closing            bool
	settings           settings
	pending            configQueue
	reportedFullScreen bool
}

func newGioWindow(w *Window, custom bool) *gioWindow {
	g := &gioWindow{
		w: w, custom: custom,
		opened: make(chan geometry, 1), done: make(chan struct{}), presented: make(chan struct{}, 1),
	}
	g.input = gioInput{w: w, view: &g.view, pasted: make(chan io.ReadCloser, 1)}
	g.pending.mode = modeWindowed
	g.retry = time.AfterFunc(time.Hour, g.invalidate)
	g.retry.Stop()
	return g
}

func (g *gioWindow) run() {
	defer close(g.done)
	for {
		e := g.app.Event()
		if e, ok := e.(app.DestroyEvent); ok {
			if g.err = e.Err; !g.closing && g.geometry != (geometry{}) {
				g.w.send(ended{e.Err})
			}
			return
		}
		_, isFrame := e.(app.FrameEvent)
		for _, f := range g.takeCalls(isFrame) {
			f()
		}
		switch e := e.(type) {
		case app.ViewEvent:
			if e.Valid() && g.geometry == (geometry{}) {
				g.view.set(e, g.custom)
			}
		case app.ConfigEvent:
			g.handleConfig(e.Config)
		case *app.ClosingEvent:
			if !g.closing {
				e.Abort()
				g.w.send(Close{})
			}
		case app.FrameEvent:
			g.frame(e)
		}
		if g.geometry != (geometry{}) {
			g.applyPending()
		}
	}
}

// frame passes on the input, which Gio delivers only here, and waits for our frame.
func (g *gioWindow) frame(e app.FrameEvent) {
	if now := (geometry{e.Size, float64(e.Metric.PxPerDp)}); g.geometry == (geometry{}) {
		g.geometry = now
		g.opened <- now
	} else if now != g.geometry {
		g.geometry = now
		g.w.send(now)
	}
	g.ops.Reset()
	g.input.frame(e, &g.ops)
	for _, c := range g.commands {
		e.Source.Execute(c.command)
		c.result <- nil
	}
	g.commands = nil

	select {
	case <-g.presented:
	default:
	}
	g.tiles.expect()
	// Gio does not say why it needs a frame, and Wayland gives no more until one is
	// presented. So a surface presents each time.
	g.w.send(exposed{})
	g.w.send(tick(e.Now))
	select {
	case <-g.presented:
	case <-time.After(gioFrameTimeout):
	}
	g.tiles.paint(&g.ops, e.Frame)
}

func (g *gioWindow) ticked() {
	select {
	case g.presented <- struct{}{}:
	default:
	}
}

// destroy closes the window and returns any error that Gio had with it.
func (g *gioWindow) destroy() error {
	g.enqueue(func() {
		g.closing = true
		g.app.Perform(system.ActionClose)
	})
	g.ticked()
	defer g.takeCalls(true)
	select {
	case <-g.done:
		g.view.close()
		return g.err
	case <-time.After(responseTimeout):
		return nil
	}
}

func (g *gioWindow) requestFrame() { g.enqueue(nil) }

// enqueue has f, unless it is nil, called on Gio's goroutine before a frame.
func (g *gioWindow) enqueue(f func()) {
	g.mu.Lock()
	if g.frameRequested, g.backoff = true, time.Millisecond; f != nil {
		g.calls = append(g.calls, f)
	}
	g.mu.Unlock()
	g.invalidate()
}

// invalidate gives up after a second or two: a minimised window has no frames.
func (g *gioWindow) invalidate() {
	g.mu.Lock()
	requested := g.frameRequested
	if g.backoff *= 2; requested && g.backoff < 2*time.Second {
		g.retry.Reset(g.backoff)
	}
	g.mu.Unlock()
	if requested {
		g.app.Invalidate()
	}
}

func (g *gioWindow) takeCalls(isFrame bool) []func() {
	g.mu.Lock()
	defer g.mu.Unlock()
	calls := g.calls
	if g.calls = nil; isFrame {
		g.frameRequested = false
		g.retry.Stop()
	}
	return calls
}
