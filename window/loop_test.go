package window

import (
	"errors"
	"image"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

// A fakeHost ticks at once and notes what it is shown.
type fakeHost struct {
	w        *Window
	settings settings
	shown    [][]image.Rectangle
	ticks    int
	err      error
	events   []Event
}

func (h *fakeHost) handles() (compositor.NativeWindow, error) { return nil, errors.ErrUnsupported }
func (h *fakeHost) configure(_, now settings)                 { h.settings = now }
func (h *fakeHost) resize(geom.Point)                         {}
func (h *fakeHost) raise()                                    {}
func (h *fakeHost) requestTick(time.Time)                     { h.ticks++; h.w.send(tick(time.Now())) }
func (h *fakeHost) ticked()                                   {}
func (h *fakeHost) readClipboard() (string, error)            { return "a\xffb", h.err }
func (h *fakeHost) writeClipboard(string) error               { return h.err }
func (h *fakeHost) close()                                    {}

func (h *fakeHost) show(_ *image.RGBA, damage []image.Rectangle) error {
	h.shown = append(h.shown, slices.Clone(damage))
	return h.err
}

// newFake returns a settled window of 100×50 units at a scale of 2.
func newFake(t *testing.T) (*Window, *fakeHost) {
	t.Helper()
	return openFake(t, new(Loop))
}

func openFake(t *testing.T, l *Loop) (*Window, *fakeHost) {
	t.Helper()
	h := openFakeWithOptions(t, l, compositor.Options{Backend: compositor.CPU})
	return h.w, h
}

func openFakeWithOptions(t *testing.T, l *Loop, options compositor.Options) *fakeHost {
	t.Helper()
	h := new(fakeHost)
	w, err := l.open(Options{Compositor: options},
		func(w *Window, _ geom.Point, _ string) (host, geometry, error) {
			h.w = w
			return h, geometry{image.Pt(200, 100), 2}, nil
		})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	w.Handle(func(e Event) { h.events = append(h.events, e) })
	if events := h.play(); len(events) != 2 || events[0] != (Resize{geom.Pt(100, 50), 2}) {
		t.Fatalf("the first events are %v", events)
	}
	return h
}

// play sends events, runs the loop for more turns than it needs, and returns what was delivered.
func (h *fakeHost) play(events ...Event) []Event {
	h.events, h.shown, h.ticks = nil, nil, 0
	for _, e := range events {
		h.w.send(e)
	}
	l, start := h.w.loop, h.w.loop.iterationCount
	h.err = l.run(func() bool {
		l.wake()
		return l.iterationCount > start+20
	})
	return h.events
}

func TestInputIsTheSameOnEveryHost(t *testing.T) {
	at := geom.Pt
	for name, test := range map[string]struct{ sent, expected []Event }{
		"clicks": {
			[]Event{
				Pointer{Action: Release, Button: Middle},
				Pointer{Action: Press, Button: Primary, Position: at(20, 20)}, Pointer{Action: Release, Button: Primary},
				Pointer{Action: Press, Button: Primary, Position: at(26, 20)}, Pointer{Action: Press, Button: Secondary, Position: at(26, 20)},
				Pointer{Position: at(2, 2)}, Pointer{Position: at(4, 4)}, Pointer{Action: Leave},
			},
			[]Event{
				Pointer{Press, at(10, 10), Primary, Primary, 1, 0}, Pointer{Release, at(0, 0), Primary, 0, 1, 0},
				Pointer{Press, at(13, 10), Primary, Primary, 2, 0}, Pointer{Press, at(13, 10), Secondary, Primary | Secondary, 1, 0},
				Pointer{Position: at(2, 2), Buttons: Primary | Secondary}, Pointer{Action: Leave},
			},
		},
		"wheel": {
			[]Event{Wheel{at(8, 8), at(0, 120), 0}, Wheel{at(8, 8), at(0, 120), Shift}},
			[]Event{Wheel{at(4, 4), at(0, 60), 0}, Wheel{at(4, 4), at(60, 0), Shift}},
		},
		"keys": {
			[]Event{
				Focus{true}, Focus{true}, Key{Name: "B"}, Key{Down: true}, Key{Name: KeyShift, Down: true},
				Key{Name: "A", Down: true, Modifiers: Shift}, Key{Name: "A", Down: true, Modifiers: Shift},
				Key{Name: KeyShift, Modifiers: Shift}, Composition{"^"}, Focus{false},
			},
			[]Event{
				Focus{true}, Key{Name: KeyShift, Down: true, Modifiers: Shift}, Key{Name: "A", Down: true, Modifiers: Shift},
				Key{Name: "A", Down: true, Repeat: true, Modifiers: Shift},
				Key{Name: KeyShift}, Composition{"^"}, Composition{}, Key{Name: "A"}, Focus{false},
			},
		},
		"text": {
			[]Event{Composition{}, Text{"\r"}, Composition{"´"}, Text{"é\x1b"}, Composition{}},
			[]Event{Composition{"´"}, Composition{}, Text{"é"}},
		},
	} {
		_, h := newFake(t)
		if actual := h.play(test.sent...); !reflect.DeepEqual(actual, test.expected) {
			t.Errorf("%s:\n actual %+v\nexpected %+v", name, actual, test.expected)
		}
	}
}

func TestSlowClicksAreSingle(t *testing.T) {
	var in input
	for i := range 2 {
		e := Pointer{Action: Press, Button: Primary}
		if in.pointer(&e, time.Unix(int64(i), 0)); e.Clicks != 1 {
			t.Errorf("%d clicks", e.Clicks)
		}
	}
}

func TestFramesComeOnDemand(t *testing.T) {
	w, h := newFake(t)
	var r picture.Recorder
	r.FillRect(geom.XYWH(10, 10, 5, 5), paint.Solid(paint.Black))
	h.play(posted(func() { w.c.Root().NewChild().SetPicture(r.Finish()) }))
	if len(h.shown) != 1 || len(h.shown[0]) != 1 || !h.shown[0][0].In(image.Rect(16, 16, 34, 34)) || h.ticks > 3 {
		t.Errorf("a small change showed %v in %d ticks", h.shown, h.ticks)
	}
	if h.play(Pointer{}, exposed{}, geometry{image.Pt(200, 100), 2}); len(h.shown) > 0 || len(h.events) != 1 {
		t.Errorf("no change showed %v and delivered %v", h.shown, h.events)
	}
	if h.play(geometry{image.Pt(0, 0), 2}); len(h.shown) > 0 || h.err != nil {
		t.Errorf("an empty window showed %v: %v", h.shown, h.err)
	}
	w.SetVisible(false)
	w.RequestFrame()
	w.RequestFrame()
	if events := h.play(); len(events) > 0 || h.settings.visible {
		t.Errorf("a hidden window actual %v", events)
	}
	w.SetVisible(true)
	if events := h.play(); len(events) != 1 || events[0].(Frame).Time.IsZero() {
		t.Errorf("two requests gave %v", events)
	}
}

func TestFullScreenFollowsTheSystem(t *testing.T) {
	w, h := newFake(t)
	events := h.play(fullScreenChanged(true))
	if !w.FullScreen() || h.settings.fullScreen || len(events) != 1 || events[0] != (Resize{geom.Pt(100, 50), 2}) {
		t.Errorf("full screen is %v, was requested %v, and gave %v", w.FullScreen(), h.settings.fullScreen, events)
	}
	w.SetVisible(false)
	h.play(fullScreenChanged(false))
	if !w.FullScreen() {
		t.Error("hiding the window ended full screen")
	}
}

func TestPostKeepsOrder(t *testing.T) {
	w, _ := newFake(t)
	const senders, posts = 4, 1000
	var seen [senders]int
	go func() {
		var group sync.WaitGroup
		for s := range senders {
			group.Go(func() {
				for i := range posts {
					w.Post(func() {
						if seen[s] == i {
							seen[s]++
						}
					})
				}
			})
		}
		group.Wait()
		w.Post(nil)
		w.loop.Stop()
	}()
	if err := w.loop.Run(); err != nil || seen != [senders]int{posts, posts, posts, posts} {
		t.Errorf("%v in order: %v", seen, err)
	}
}

func TestFailureClosesTheWindow(t *testing.T) {
	w, h := newFake(t)
	cause := errors.New("cause")
	h.err = cause
	w.c.Invalidate()
	if h.play(); !errors.Is(h.err, cause) || !errors.Is(w.Run(nil), ErrClosed) {
		t.Errorf("Run returned %v", h.err)
	}
	_, err := w.Clipboard()
	for _, err := range []error{err, w.SetClipboard(""), w.SetSize(geom.Pt(9, 9))} {
		if !errors.Is(err, ErrClosed) {
			t.Errorf("a closed window returned %v", err)
		}
	}
}

func TestBadArguments(t *testing.T) {
	w, h := newFake(t)
	before := h.settings
	_, size := Open(Options{Size: geom.Pt(-1, 10)})
	_, scale := Open(Options{Compositor: compositor.Options{Scale: math.NaN()}})
	var nested error
	h.play(posted(func() { nested = w.Run(nil) }))
	w.SetCaret(geom.XYWH(math.Inf(1), 0, 1, 1))
	w.SetCursor(200)
	for i, err := range []error{
		size, scale, nested, w.SetSize(geom.Pt(math.NaN(), 1)), w.SetSize(geom.Pt(MaxSize+1, 1)), w.SetZoom(0),
		w.SetSizeLimits(geom.Pt(9, 9), geom.Pt(8, 10)),
	} {
		if err == nil || errors.Is(err, ErrNoDisplay) || h.settings != before {
			t.Errorf("call %d: %v, with %+v", i, err, h.settings)
		}
	}
	if w.SetTitle("a\x00b\n" + strings.Repeat("é", 1<<20)); len(h.settings.title) > 4096 || !strings.HasPrefix(h.settings.title, "a b é") {
		t.Errorf("the title is %.20q…", h.settings.title)
	}
	if text, _ := w.Clipboard(); text != "a\uFFFDb" {
		t.Errorf("the clipboard holds %q", text)
	}
}
