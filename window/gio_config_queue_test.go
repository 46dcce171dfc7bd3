//go:build !js

package window

import (
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
)

// A queueFixture is a configQueue with the state of its window.
type queueFixture struct {
	configQueue
	t         *testing.T
	settings  settings
	minimized bool
}

func newQueueFixture(t *testing.T, mode windowMode) *queueFixture {
	return &queueFixture{configQueue: configQueue{mode: mode}, t: t, settings: settings{visible: true}}
}

func (f *queueFixture) update(change func(*settings)) {
	old := f.settings
	change(&f.settings)
	f.add(old, f.settings)
}

func (f *queueFixture) expectChanges(expected ...configChange) {
	f.t.Helper()
	var actual []configChange
	for range len(expected) + 1 {
		if change, ok := f.next(func() bool { return f.minimized }); ok {
			actual = append(actual, change)
		}
	}
	if !slices.Equal(actual, expected) {
		f.t.Errorf("the changes are %+v, expected %+v", actual, expected)
	}
}

func raiseMinSize(s *settings) { s.minSize.X++ }

func TestChangesDoNotRestoreAMinimizedWindow(t *testing.T) {
	f := newQueueFixture(t, modeWindowed)
	f.update(func(s *settings) { s.title, s.cursor = "title", CursorText })
	f.expectChanges()

	f.minimized = true
	f.update(raiseMinSize)
	f.update(func(s *settings) { s.centerCount++ })
	f.size = geom.Pt(30, 20)
	f.expectChanges()
	f.minimized = false
	f.expectChanges(configChange{size: geom.Pt(30, 20), center: true})
}

func TestHiddenWindowStaysMinimized(t *testing.T) {
	f := newQueueFixture(t, modeWindowed)
	f.update(func(s *settings) { s.visible = false })
	f.expectChanges(configChange{mode: modeMinimized})
	f.update(raiseMinSize)
	f.update(func(s *settings) { s.fullScreen = true })
	f.expectChanges()
	f.update(func(s *settings) { s.visible = true })
	f.expectChanges(configChange{mode: modeFullScreen})
}

func TestChangesSurviveFullScreen(t *testing.T) {
	f := newQueueFixture(t, modeWindowed)
	f.update(raiseMinSize)
	f.update(func(s *settings) { s.fullScreen = true })
	f.expectChanges(configChange{}, configChange{mode: modeFullScreen})
	f.update(raiseMinSize)
	f.size = geom.Pt(30, 20)
	f.expectChanges()
	f.update(func(s *settings) { s.fullScreen = false })
	f.expectChanges(configChange{mode: modeWindowed}, configChange{size: geom.Pt(30, 20)})
}

func TestLimitsAreRepeatedAfterMaximizing(t *testing.T) {
	f := newQueueFixture(t, modeMaximized)
	f.update(raiseMinSize)
	f.expectChanges(configChange{})
	f.mode = modeWindowed
	f.expectChanges(configChange{})
}

func TestNoMaximumSizeOnWindows(t *testing.T) {
	none, limit := geom.Point{}, geom.Pt(30, 20)
	for _, test := range []struct {
		goos              string
		maxSize, expected geom.Point
	}{{"windows", none, none}, {"windows", limit, limit}, {"darwin", none, geom.Pt(MaxSize, MaxSize)}} {
		if actual := gioMaxSize(test.maxSize, test.goos); actual != test.expected {
			t.Errorf("%s: %v became %v, expected %v", test.goos, test.maxSize, actual, test.expected)
		}
	}
}
