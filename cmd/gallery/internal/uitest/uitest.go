// Package uitest runs the gallery's interface off screen, with a clock of its own.
package uitest

import (
	"cmp"
	"image"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lamina-gfx/lamina/cmd/gallery/internal/pages"
	"github.com/lamina-gfx/lamina/cmd/gallery/internal/ui"
	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/window"
)

// Notch is how far a notch of the wheel scrolls.
const Notch = 60

// bare loads the assets of a machine with no fonts and no corpus.
var bare = sync.OnceValues(func() (*pages.Assets, error) { return pages.Load(pages.Sources{NoSystemFonts: true}) })

// A Screen stands in for a window. Its input methods are those of the packages
// xtest and browsertest. It belongs to its test's goroutine.
type Screen struct {
	App *ui.App
	// Cursor, Caret and Copied are what the gallery last set.
	Cursor window.Cursor
	Caret  geom.Rect
	Copied string
	// Warnings collects the gallery's. Any that are left at the end fail the test.
	Warnings []error

	t         testing.TB
	c         *compositor.Compositor
	image     *image.RGBA
	now       time.Time
	requested bool
}

// New opens a page on the CPU back end, in the light theme, with embedded fonts only.
// Live pages stand still.
func New(t testing.TB, name string, width, height int) *Screen {
	t.Helper()
	return open(t, name, width, height, true)
}

// NewLive is New with live pages moving, on which the screen never settles.
func NewLive(t testing.TB, name string, width, height int) *Screen {
	t.Helper()
	return open(t, name, width, height, false)
}

func open(t testing.TB, name string, width, height int, still bool) *Screen {
	t.Helper()
	assets, err := bare()
	if err != nil {
		t.Fatal(err)
	}
	page, err := pages.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	s := &Screen{t: t, c: scenetest.New(t, compositor.Options{Backend: compositor.CPU}), now: time.Unix(0, 0)}
	s.App = ui.New(s.c, (*host)(s), ui.Options{Assets: assets, Page: page, Theme: pages.Light, Still: still, Warn: func(err error) {
		s.Warnings = append(s.Warnings, err)
	}})
	t.Cleanup(func() {
		if len(s.Warnings) > 0 {
			t.Errorf("the gallery warned: %v", s.Warnings)
		}
	})
	s.Resize(width, height)
	return s
}

type host Screen

func (h *host) RequestFrame()              { h.requested = true }
func (h *host) SetCursor(c window.Cursor)  { h.Cursor = c }
func (h *host) SetCaret(r geom.Rect)       { h.Caret = r }
func (h *host) Clipboard() (string, error) { return h.Copied, nil }

func (h *host) SetClipboard(text string) error {
	h.Copied = text
	return nil
}

// Step does what a window does at a refresh of the display. It returns the frame,
// and whether a window would go on to another.
func (s *Screen) Step() (f compositor.Frame, awake bool) {
	s.t.Helper()
	if s.now = s.now.Add(time.Second / 60); s.requested {
		s.requested = false
		s.App.Handle(window.Frame{Time: s.now})
	}
	f, err := s.c.RenderSettled(s.t.Context(), s.image)
	if err != nil {
		s.t.Fatal(err)
	}
	if len(f.Damage) > 0 || f.Rejected != nil {
		s.App.Handle(window.Drawn{Frame: &f})
	}
	return f, s.requested || len(f.Damage) > 0
}

// Settle steps until a window would rest, and returns the number of frames drawn.
func (s *Screen) Settle() (drawn int) {
	s.t.Helper()
	for range 300 {
		f, awake := s.Step()
		if !awake {
			return drawn
		}
		drawn += min(len(f.Damage), 1)
	}
	s.t.Fatal("the gallery never comes to rest")
	return drawn
}

// Pixels returns what the frames so far have left on the screen, until the next.
func (s *Screen) Pixels() *image.RGBA { return s.image }

// Screenshot settles, and returns a copy of the screen.
func (s *Screen) Screenshot() *image.RGBA {
	s.t.Helper()
	s.Settle()
	img := image.NewRGBA(s.image.Rect)
	copy(img.Pix, s.image.Pix)
	return img
}

// Resize sets the size.
func (s *Screen) Resize(width, height int) {
	s.image = image.NewRGBA(image.Rect(0, 0, width, height))
	s.App.Handle(window.Resize{Size: point(width, height), Scale: 1})
}

func point(x, y int) geom.Point { return geom.Pt(float64(x), float64(y)) }

// Move moves the pointer.
func (s *Screen) Move(x, y int) {
	s.App.Handle(window.Pointer{Action: window.Move, Position: point(x, y)})
}

// Click clicks the first button.
func (s *Screen) Click(x, y int) { s.Drag(image.Pt(x, y), image.Pt(x, y)) }

// Drag moves the pointer with the first button held.
func (s *Screen) Drag(from, to image.Point) {
	s.Move(from.X, from.Y)
	s.App.Handle(window.Pointer{Action: window.Press, Position: point(from.X, from.Y), Button: window.Primary, Buttons: window.Primary, Clicks: 1})
	if to != from {
		s.App.Handle(window.Pointer{Action: window.Move, Position: point(to.X, to.Y), Buttons: window.Primary})
	}
	s.App.Handle(window.Pointer{Action: window.Release, Position: point(to.X, to.Y), Button: window.Primary, Clicks: 1})
}

// Scroll turns the wheel, towards the end of a page if notches is positive.
func (s *Screen) Scroll(x, y, notches int) {
	s.Move(x, y)
	s.App.Handle(window.Wheel{Position: point(x, y), Delta: point(0, notches*Notch)})
}

// Type types text.
func (s *Screen) Type(text string) {
	for _, r := range text {
		s.App.Handle(window.Text{Text: string(r)})
	}
}

var keyNames = map[string]window.KeyName{
	"Return": window.KeyEnter, "BackSpace": window.KeyBackspace, "Left": window.KeyLeft, "Right": window.KeyRight,
	"Down": window.KeyDown, "Next": window.KeyPageDown,
}

// Key presses keys by xdotool's names, such as "Return" or "ctrl+v".
func (s *Screen) Key(keys ...string) {
	for _, key := range keys {
		e, names := window.Key{Down: true}, strings.Split(key, "+")
		for _, name := range names[:len(names)-1] {
			if name == "shift" {
				e.Modifiers |= window.Shift
			} else if window.Super.Shortcut() {
				e.Modifiers |= window.Super
			} else {
				e.Modifiers |= window.Control
			}
		}
		name := names[len(names)-1]
		e.Name = cmp.Or(keyNames[name], window.KeyName(strings.ToUpper(name[:1])+name[1:]))
		s.App.Handle(e)
	}
}
