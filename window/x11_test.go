//go:build linux && !gio

package window

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jezek/xgb/xfixes"
	"github.com/jezek/xgb/xproto"
	"go.uber.org/goleak"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/internal/testutil/xtest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/window/internal/probe"
	"github.com/lamina-gfx/lamina/window/internal/xconn"
)

// A liveWindow is a window whose loop runs on another goroutine than the test's.
type liveWindow struct {
	*xtest.Window
	t      *testing.T
	server *xtest.Server
	w      *Window
	events chan Event
}

func openLiveWindow(t *testing.T, o Options, serverArguments ...string) *liveWindow {
	t.Helper()
	return openOnServer(t, xtest.Start(t, serverArguments...), o)
}

// openManagedWindow opens a window under a window manager.
func openManagedWindow(t *testing.T, o Options) *liveWindow {
	t.Helper()
	server := xtest.Start(t)
	server.StartWindowManager()
	return openOnServer(t, server, o)
}

func openOnServer(t *testing.T, server *xtest.Server, o Options) *liveWindow {
	t.Helper()
	l := &liveWindow{t: t, server: server, events: make(chan Event, 1<<12)}
	t.Setenv("DISPLAY", l.server.Display)
	t.Setenv("XDG_RUNTIME_DIR", t.TempDir())
	if o.Title = "live"; o.Compositor.Backend == compositor.Auto {
		o.Compositor.Backend = compositor.CPU
	}
	scenetest.New(t, o.Compositor).Close()
	var err error
	if l.w, err = Open(o); err != nil {
		t.Fatal(err)
	}
	done := make(chan error)
	go func() { done <- l.w.Run(func(e Event) { l.events <- e }) }()
	t.Cleanup(func() {
		if l.w.Post(l.w.Close); <-done != nil {
			t.Error("Run failed")
		}
	})
	l.Window = l.server.Find("live")
	l.waitForEvent(Focus{true})
	return l
}

// callOnLoop calls f on the window's goroutine.
func (l *liveWindow) callOnLoop(f func()) {
	done := make(chan struct{})
	l.w.Post(func() { f(); close(done) })
	<-done
}

// waitForEvent returns the events up to and including last.
func (l *liveWindow) waitForEvent(last Event) (events []Event) {
	l.t.Helper()
	for limit := time.After(xtest.Timeout); ; {
		select {
		case e := <-l.events:
			if events = append(events, e); e == last {
				return events
			}
		case <-limit:
			l.t.Fatalf("no %#v after %+v", last, events)
		}
	}
}

// drainEvents returns the events of all that has been done so far.
func (l *liveWindow) drainEvents() []Event {
	l.t.Helper()
	l.Key("Escape")
	return l.waitForEvent(Key{Name: KeyEscape})
}

func filterEvents[T Event](events []Event) (matches []T) {
	for _, e := range events {
		if e, ok := e.(T); ok {
			matches = append(matches, e)
		}
	}
	return matches
}

func renderOffscreen(t *testing.T, state probe.State, scale float64) *image.RGBA {
	c := scenetest.New(t, compositor.Options{Backend: compositor.CPU, Background: paint.White, Scale: scale})
	probe.NewScene(c).Show(state)
	return scenetest.Image(t, c, int(state.Size.X*scale), int(state.Size.Y*scale))
}

func (l *liveWindow) connect() *xconn.Conn {
	c, err := xconn.Dial(l.server.Display, xtest.Timeout)
	if err != nil {
		l.t.Fatal(err)
	}
	l.t.Cleanup(c.Close)
	return c
}

func TestPixelsReachAnyServer(t *testing.T) {
	for name, test := range map[string]struct {
		arguments []string
		tolerance int
		segments  int
	}{
		"shared":   {nil, 0, 1},
		"unshared": {[]string{"-extension", "MIT-SHM"}, 0, 0},
		"16 bits":  {[]string{"-screen", "0", "1920x1200x16"}, 5, 1},
	} {
		t.Run(name, func(t *testing.T) {
			l := openLiveWindow(t, Options{}, test.arguments...)
			var scene *probe.Scene
			l.callOnLoop(func() { scene = probe.NewScene(l.w.c) })
			for _, state := range []probe.State{
				{Size: geom.Pt(801, 601)}, {Size: geom.Pt(801, 601), Dot: geom.Pt(795, 301), Scroll: 17, Text: "odd"},
				{Size: geom.Pt(1501, 900)}, {Size: geom.Pt(1, 1)}, {Size: geom.Pt(333, 222)},
			} {
				l.callOnLoop(func() { scene.Show(state); _ = l.w.SetSize(state.Size) })
				l.Await(renderOffscreen(t, state, 1), test.tolerance)
			}
			maps, _ := os.ReadFile("/proc/self/maps")
			if n := strings.Count(string(maps), "/SYSV"); n != test.segments {
				t.Errorf("%d shared segments, expected %d", n, test.segments)
			}
		})
	}
}

func TestOnlyDamageIsPresentedAndExposeDrawsNothing(t *testing.T) {
	l := openLiveWindow(t, Options{Size: geom.Pt(320, 240)})
	state := probe.State{Size: geom.Pt(320, 240), Dot: geom.Pt(50, 30)}
	var scene *probe.Scene
	l.callOnLoop(func() { scene = probe.NewScene(l.w.c); scene.Show(state) })
	l.Await(renderOffscreen(t, state, 1), 0)

	c := l.connect()
	gc := xproto.Gcontext(c.ID())
	xproto.CreateGC(c.Conn, gc, xproto.Drawable(l.ID), xproto.GcForeground, []uint32{0xff00ff})
	xproto.PolyPoint(c.Conn, xproto.CoordModeOrigin, xproto.Drawable(l.ID), gc, []xproto.Point{{X: 250, Y: 200}})
	c.Sync()
	state.Dot.X += 20
	l.callOnLoop(func() { scene.Show(state) })
	marked := renderOffscreen(t, state, 1)
	marked.SetRGBA(250, 200, color.RGBA{0xff, 0, 0xff, 0xff})
	l.Await(marked, 0)

	l.drainEvents()
	xproto.ClearArea(c.Conn, true, l.ID, 0, 0, 0, 0)
	l.Await(renderOffscreen(t, state, 1), 0)
	if drawn := filterEvents[Drawn](l.drainEvents()); len(drawn) > 0 {
		t.Errorf("an expose drew %d frames", len(drawn))
	}
}

func TestScaleFollowsTheDesktop(t *testing.T) {
	l := openLiveWindow(t, Options{Size: geom.Pt(300, 240)})
	c := l.connect()
	c.SetText(c.Screen.Root, xproto.AtomResourceManager, xproto.AtomString, "Xft.antialias:\t1\nXft.dpi:\t192\n")
	resizes := filterEvents[Resize](l.waitForEvent(Resize{geom.Pt(300, 240), 2}))
	if len(resizes) != 1 {
		t.Errorf("the logical size changed on the way: %v", resizes)
	}
	state := probe.State{Size: geom.Pt(300, 240), Text: "twice"}
	l.callOnLoop(func() { probe.NewScene(l.w.c).Show(state) })
	l.Await(renderOffscreen(t, state, 2), 0)
	l.Scroll(100, 50, 1)
	l.waitForEvent(Wheel{Position: geom.Pt(50, 25), Delta: geom.Pt(0, wheelNotch)})
	l.callOnLoop(func() { _ = l.w.SetZoom(1.5) })
	l.waitForEvent(Resize{geom.Pt(200, 160), 3})
	l.callOnLoop(func() { _ = l.w.SetSize(geom.Pt(100, 50)) })
	l.waitForEvent(Resize{geom.Pt(100, 50), 3})
}

func TestCursorsDiffer(t *testing.T) {
	l := openLiveWindow(t, Options{})
	l.At(50, 50)
	c := l.connect()
	c.Extension("XFIXES")
	xfixes.QueryVersion(c.Conn, 4, 0)
	seen := map[string]bool{}
	for _, cursor := range []Cursor{CursorText, CursorPointer, CursorResizeX, CursorResizeY, CursorNone, CursorDefault} {
		l.callOnLoop(func() { l.w.SetCursor(cursor); l.w.host.(*xWindow).conn.Sync() })
		img, err := xfixes.GetCursorImage(c.Conn).Reply()
		if err != nil {
			t.Fatal(err)
		}
		pixels := fmt.Sprint(img.CursorImage)
		if blank := slices.Max(img.CursorImage) == 0; cursor != CursorDefault && (seen[pixels] || blank != (cursor == CursorNone)) {
			t.Errorf("%v: seen before %v, blank %v", cursor, seen[pixels], blank)
		}
		seen[pixels] = true
	}
}

func TestWindowsShareALoop(t *testing.T) {
	l := openLiveWindow(t, Options{Size: geom.Pt(200, 200)})
	state := probe.State{Size: geom.Pt(200, 200), Text: "first"}
	var second *Window
	var err error
	l.callOnLoop(func() {
		if second, err = l.w.loop.Open(Options{Title: "second", Compositor: compositor.Options{Backend: compositor.CPU}}); err != nil {
			return
		}
		_ = second.SetSizeLimits(geom.Pt(30, 40), geom.Pt(900, 700))
		second.Handle(func(e Event) {
			if e == (Text{"x"}) {
				probe.NewScene(l.w.c).Show(state)
				_ = second.SetClipboard("outlives its window")
				second.Close()
				l.w.Raise()
			}
		})
	})
	if err != nil {
		t.Fatal(err)
	}
	other := l.server.Find("second")
	l.waitForEvent(Focus{false})
	other.WaitForSizeLimits(image.Pt(30, 40), image.Pt(900, 700))
	other.Type("x")
	l.waitForEvent(Focus{true})
	l.Await(renderOffscreen(t, state, 1), 0)
	if actual := l.server.Clipboard(); actual != "outlives its window" {
		t.Errorf("the clipboard holds %q", actual)
	}
}

func TestIdleWindowDoesNothing(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		l := openLiveWindow(t, Options{Size: geom.Pt(320, 240), Compositor: compositor.Options{Backend: backend}})
		state := probe.State{Size: geom.Pt(320, 240), Text: "idle"}
		l.callOnLoop(func() { probe.NewScene(l.w.c).Show(state); l.w.RequestFrame() })
		l.Await(renderOffscreen(t, state, 1), 2)
		l.drainEvents()

		var before, after runtime.MemStats
		var iterationCount int64
		l.callOnLoop(func() { iterationCount = l.w.loop.iterationCount })
		// The runtime and the test's own processes allocate now and then; a window that
		// polled would do so in every interval.
		const intervalCount = 5
		for range intervalCount {
			runtime.ReadMemStats(&before)
			time.Sleep(300 * time.Millisecond)
			if runtime.ReadMemStats(&after); after.Mallocs == before.Mallocs {
				break
			}
		}
		l.callOnLoop(func() { iterationCount = l.w.loop.iterationCount - iterationCount })
		// Each of our two posts is an iteration and a check of the scene, and each may be signalled twice.
		if n := after.Mallocs - before.Mallocs; n != 0 || iterationCount > 5 || len(l.events) > 0 {
			t.Errorf("%d allocations, %d iterations and %d events", n, iterationCount, len(l.events))
		}
	})
}

func TestCloseLeavesNothing(t *testing.T) {
	t.Setenv("DISPLAY", xtest.Start(t).Display)
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	for range 5 {
		w, err := Open(Options{Compositor: compositor.Options{Backend: compositor.CPU}})
		if err == nil {
			err = w.Run(func(e Event) {
				if _, ok := e.(Drawn); ok {
					w.Close()
				}
			})
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if maps, _ := os.ReadFile("/proc/self/maps"); strings.Contains(string(maps), "/SYSV") || len(xDisplays.byName) > 0 {
		t.Error("shared memory or a connection remains")
	}
}

// Each window has its own connection to the server, and the device must outlive that of the first.
func TestWindowPresentsAfterAnotherOnItsDeviceCloses(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		options := Options{Size: geom.Pt(200, 200), Compositor: compositor.Options{Backend: backend}}
		first := openLiveWindow(t, options)
		state := probe.State{Size: options.Size, Text: "shared"}
		first.callOnLoop(func() { probe.NewScene(first.w.c).Show(state) })
		first.Await(renderOffscreen(t, state, 1), 2)

		options.Title = "second"
		second, err := Open(options)
		if err != nil {
			t.Fatal(err)
		}
		finished := make(chan error)
		go func() { finished <- second.Run(nil) }()
		defer func() {
			second.Post(second.Close)
			if err := <-finished; err != nil {
				t.Error(err)
			}
		}()
		onScreen := first.server.Find("second")
		first.callOnLoop(first.w.Close)
		second.Post(func() { probe.NewScene(second.c).Show(state) })
		onScreen.Await(renderOffscreen(t, state, 1), 2)
	})
}
