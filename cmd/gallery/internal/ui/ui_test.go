package ui_test

import (
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/cmd/gallery/internal/pages"
	"github.com/lamina-gfx/lamina/cmd/gallery/internal/uitest"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/window"
)

const width, height = 900, 720

// The heights of the field, of the first page's row, and of the switches.
const field, firstRow, dark, graph, flashes, atlases = 92, 139, 589, 623, 657, 691

// differs returns the bounds of the pixels that differ.
func differs(a, b *image.RGBA) (bounds image.Rectangle) {
	for y := range a.Rect.Dy() {
		for x := range a.Rect.Dx() {
			if a.RGBAAt(x, y) != b.RGBAAt(x, y) {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

// shows checks that the screen, with the pointer gone, is as if opened on a page.
func shows(t *testing.T, s *uitest.Screen, page string, scroll float64) {
	t.Helper()
	s.App.Handle(window.Pointer{Action: window.Leave})
	got := s.Screenshot()
	fresh := uitest.New(t, page, got.Rect.Dx(), got.Rect.Dy())
	fresh.App.JumpTo(scroll)
	scenetest.Match(t, got, fresh.Screenshot(), 0)
}

func TestChoosingPages(t *testing.T) {
	s := uitest.New(t, "grid", width, height)
	for i, page := range pages.All {
		if s.Click(100, firstRow+34*i); s.Cursor != window.CursorPointer {
			t.Errorf("the cursor over %s is %v", page.Name, s.Cursor)
		}
		shows(t, s, page.Name, 0)
	}
	s.Drag(image.Pt(100, firstRow), image.Pt(100, firstRow+34))
	shows(t, s, "grid", 0)
	s.Key("Tab", "Tab", "shift+Tab")
	shows(t, s, "shapes", 0)
	s.Key("ctrl+f")
	s.Type("MILLION rows")
	s.Key("Return")
	shows(t, s, "grid", 0)

	s.Resize(400, 300)
	s.Click(20, 20)
	s.Click(100, firstRow+34)
	shows(t, s, "vectors", 0)
}

func TestALivePageMovesUntilItIsLeft(t *testing.T) {
	s := uitest.NewLive(t, "chart", width, height)
	for i := range 3 {
		if f, awake := s.Step(); !awake || len(f.Damage) == 0 {
			t.Errorf("frame %d drew %v; awake: %v", i, f.Damage, awake)
		}
	}
	s.Click(100, firstRow)
	shows(t, s, "shapes", 0)
}

func TestTheMapPansZoomsAndPicks(t *testing.T) {
	s := uitest.New(t, "map", width, height)
	home, caption := s.Screenshot(), image.Rect(230, height-34, width, height)
	s.Drag(image.Pt(500, 400), image.Pt(540, 430))
	if panned := s.Screenshot(); panned.RGBAAt(640, 330) != home.RGBAAt(600, 300) || differs(home, panned).Overlaps(caption) {
		t.Errorf("a drag changed %v, and moved %v to %v", differs(home, panned), home.RGBAAt(600, 300), panned.RGBAAt(640, 330))
	}
	s.Drag(image.Pt(540, 430), image.Pt(500, 400))
	s.Scroll(500, 400, -2)
	if differs(home, s.Screenshot()).Empty() {
		t.Error("the wheel did nothing")
	}
	s.Scroll(500, 400, 2)
	scenetest.Match(t, s.Screenshot(), home, 2)
	for x := 400; !differs(home, s.Screenshot()).Overlaps(caption); x += 5 {
		if s.Click(x, 250); x > 500 {
			t.Fatal("no click picked a building")
		}
	}
}

func TestScrolling(t *testing.T) {
	s := uitest.New(t, "grid", width, height)
	s.Settle()
	s.Scroll(500, 300, 5)
	if f, _ := s.Step(); f.Metrics.ScrolledPixels < f.Metrics.DamagedPixels {
		t.Errorf("a step moved %d pixels and drew %d", f.Metrics.ScrolledPixels, f.Metrics.DamagedPixels)
	}
	if n := s.Settle(); n < 8 || n > 30 {
		t.Errorf("the page glided for %d frames", n)
	}
	shows(t, s, "grid", 5*uitest.Notch)
	s.Drag(image.Pt(width-7, 20), image.Pt(width-200, 2*height))
	shows(t, s, "grid", s.App.MaxScroll())
	s.Key("Home", "Down", "Next")
	shows(t, s, "grid", height)
	s.Resize(1000, 700)
	shows(t, s, "grid", height)
}

func TestHoverDrawsOneCard(t *testing.T) {
	s := uitest.New(t, "shapes", width, height)
	before := s.Screenshot()
	s.Move(280, 330)
	f, _ := s.Step()
	if ring := differs(before, s.Pixels()); !image.Pt(280, 330).In(ring) || f.Metrics.DamagedPixels > width*height/6 {
		t.Errorf("hovering changed %v and drew %d pixels", ring, f.Metrics.DamagedPixels)
	}
	shows(t, s, "shapes", 0)
}

func TestDrawingOnAnImage(t *testing.T) {
	s := uitest.New(t, "images", 1280, 880)
	s.Move(700, 400)
	before := s.Screenshot()
	s.Drag(image.Pt(700, 396), image.Pt(780, 396))
	if got, expected := differs(before, s.Screenshot()), image.Rect(696, 392, 784, 400); got != expected {
		t.Errorf("the stroke covers %v, expected %v", got, expected)
	}
}

func TestSelecting(t *testing.T) {
	s := uitest.New(t, "documents", 1280, 880)
	before := s.Screenshot()
	s.Drag(image.Pt(285, 178), image.Pt(338, 212))
	if s.Key("ctrl+c"); s.Copied != "The colours of light\nSunlight" || s.Cursor != window.CursorText {
		t.Errorf("copied %q under the cursor %v", s.Copied, s.Cursor)
	}
	if got := differs(before, s.Screenshot()); got.Empty() || !got.In(image.Rect(280, 160, 470, 226)) {
		t.Errorf("the highlight covers %v", got)
	}
	for _, action := range []window.Action{window.Press, window.Release} {
		s.App.Handle(window.Pointer{Action: action, Position: geom.Pt(350, 178), Button: window.Primary, Clicks: 2})
	}
	if s.Key("ctrl+c"); s.Copied != "colours" {
		t.Errorf("a double click copied %q", s.Copied)
	}
	if s.Key("ctrl+a", "ctrl+c"); !strings.HasPrefix(s.Copied, "Documents\n") || !strings.Contains(s.Copied, "ألوان الضوء") {
		t.Errorf("all is %.40q", s.Copied)
	}
	s.Key("Escape")
	shows(t, s, "documents", 0)
}

func TestEditing(t *testing.T) {
	s := uitest.New(t, "grid", width, height)
	holds := func(expected string) {
		t.Helper()
		if s.Key("ctrl+a", "ctrl+c", "Right"); s.Copied != expected {
			t.Errorf("the field holds %q, expected %q", s.Copied, expected)
		}
		if s.Settle(); !s.Caret.In(geom.XYWH(12, 76, 200, 34)) || s.Caret.Empty() {
			t.Errorf("the caret is at %v", s.Caret)
		}
	}
	s.Type("ignored")
	s.Click(100, field)
	s.Type("a👍🏽é")
	s.Key("Left", "BackSpace")
	holds("aé")
	s.Key("Home", "shift+Right", "ctrl+x", "End", "ctrl+v", "Home", "Delete")
	holds("a")

	before := s.Screenshot()
	if s.App.Handle(window.Composition{Text: "´"}); differs(before, s.Screenshot()).Empty() {
		t.Error("unfinished input is not shown")
	}
	s.App.Handle(window.Composition{})
	s.Copied = "one\r\ntwo " + strings.Repeat("long ", 30)
	s.Key("ctrl+v")
	long := "aone two " + strings.Repeat("long ", 30)
	holds(long)

	s.Copied = strings.Repeat("x", 1<<20)
	if s.Key("ctrl+v"); len(s.Warnings) != 1 {
		t.Errorf("a vast paste gave the warnings %v", s.Warnings)
	}
	s.Warnings = nil
	holds(long)
	s.Key("Home")
	s.Drag(image.Pt(46, field), image.Pt(77, field))
	if s.Key("ctrl+c"); s.Copied != "aone" {
		t.Errorf("dragged over %q", s.Copied)
	}
	if s.Key("Escape"); s.Caret != (geom.Rect{}) {
		t.Errorf("the caret stays at %v", s.Caret)
	}
	shows(t, s, "grid", 0)
}

func TestSwitchesShowAndLeaveNoTrace(t *testing.T) {
	for _, y := range []int{dark, graph, atlases} {
		s := uitest.New(t, "markdown", width, height)
		s.Scroll(500, 300, 2)
		before := s.Screenshot()
		s.Click(100, y)
		after := s.Screenshot()
		if got := differs(before, after); got.Max.X < width/2 || y == dark && paint.Color(after.RGBAAt(230, 5)) != pages.Dark.Background {
			t.Errorf("the switch at %d changed %v", y, got)
		}
		s.Click(100, y)
		shows(t, s, "markdown", 2*uitest.Notch)
	}
}

func TestFlashesMarkOnlyWhatChanged(t *testing.T) {
	s := uitest.New(t, "grid", width, height)
	s.Click(100, flashes)
	s.Click(100, graph)
	s.Move(100, firstRow)
	before := s.Screenshot()
	for i := range 4 {
		s.Move(100, firstRow+34*(1-i%2))
		s.Step()
	}
	s.Step()
	// The graph, which changes too, is at the bottom right.
	rows, outside := image.Rect(0, 115, 224, 200), s.Pixels()
	for y := 302; y < 700; y++ {
		copy(before.Pix[before.PixOffset(608, y):before.PixOffset(880, y)], outside.Pix[outside.PixOffset(608, y):])
	}
	if got := differs(before, outside); got.Empty() || !got.In(rows) {
		t.Errorf("flashed %v, expected a part of %v", got, rows)
	}
	if s.Click(100, firstRow); s.Cursor != window.CursorPointer {
		t.Error("a flash is in the pointer's way")
	}
}

// Whatever is done, with every instrument on, the window comes to rest.
func TestAnyInputComesToRest(t *testing.T) {
	s, random := uitest.New(t, "shapes", width, height), rand.New(rand.NewPCG(7, 7))
	for _, y := range []int{graph, flashes, atlases} {
		s.Click(100, y)
	}
	keys := []string{"Tab", "End", "ctrl+a", "ctrl+c", "ctrl+v", "ctrl+f", "Escape", "Return", "BackSpace", "shift+Left"}
	for range 300 {
		size := s.Pixels().Rect.Max
		at := func() image.Point { return image.Pt(random.IntN(size.X), random.IntN(size.Y)) }
		switch p := at(); random.IntN(12) {
		case 0:
			s.Resize(1+random.IntN(1000), 1+random.IntN(700))
		case 1, 2:
			s.Drag(p, at())
		case 3, 4:
			s.Click(p.X/4, p.Y)
		case 5, 6:
			s.Scroll(p.X, p.Y, random.IntN(21)-8)
		case 7:
			s.Type("e")
		case 8:
			s.Settle()
			if _, awake := s.Step(); awake {
				t.Fatal("the window woke by itself")
			}
		default:
			s.Key(keys[random.IntN(len(keys))])
		}
		s.Step()
	}
}
