package window

import (
	"strings"
	"time"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
)

// An Event is a [Resize], [Pointer], [Wheel], [Key], [Text], [Composition], [Focus],
// [Drop], [Frame], [Drawn], [Close] or [Destroyed]. All but Drawn are plain values.
type Event interface{ event() }

// Resize is the first event. It follows each change of size or scale, and each change
// that the system makes to [Window.FullScreen].
type Resize struct {
	Size geom.Point
	// Scale is the number of device pixels in a unit.
	Scale float64
}

// Pointer reports a mouse, a pen or the first finger. While a button is held the
// window gets every move, inside it or not. Moves that pile up are merged.
type Pointer struct {
	Action   Action
	Position geom.Point
	// Button was pressed or released. Buttons are those held afterwards.
	Button, Buttons Buttons
	// Clicks is 1 for a Press and its Release, 2 for the second of a double click,
	// and so on.
	Clicks    int
	Modifiers Modifiers
}

// An Action is what a pointer did.
type Action uint8

// The actions.
const (
	Move Action = iota
	Press
	Release
	// Leave says that the pointer has left the window with no button held, or that
	// the system has taken it away.
	Leave
)

// String returns "move", "press", "release" or "leave".
func (a Action) String() string { return [...]string{"move", "press", "release", "leave"}[a&3] }

// Buttons is a set of a pointer's buttons.
type Buttons uint8

// The buttons. Primary is the left one of a right-handed mouse.
const (
	Primary Buttons = 1 << iota
	Secondary
	Middle
	Back
	Forward
)

// Wheel reports scrolling by a wheel or a touchpad.
type Wheel struct {
	Position geom.Point
	// Delta is what to add to a scroll offset: Y is positive towards the end of a
	// page. With Shift held, a wheel scrolls sideways.
	Delta     geom.Point
	Modifiers Modifiers
}

// Key reports a key going down or up. Use it for commands, and [Text] for typing.
type Key struct {
	Name KeyName
	Down bool
	// Repeat says that the key was already down.
	Repeat    bool
	Modifiers Modifiers
	// Location distinguishes keys that share a Name.
	Location KeyLocation
}

// Text is what was typed, after the layout, dead keys and any input method. It
// follows its [Key], if it has one, and holds no control characters.
type Text struct{ Text string }

// Composition is unfinished input, such as a dead key's accent, to be shown at the
// caret in place of the last. An empty one ends it, before the [Text] it made.
type Composition struct{ Text string }

// Focus says whether the window now gets the keyboard. Keys that are down are
// released before it is lost.
type Focus struct{ Focused bool }

// Drop says that files or links have been dropped on the window. Only the X11 host
// sends it.
type Drop struct {
	Position geom.Point
	// List is the text/uri-list that was dropped. See [Drop.URIs].
	List string
}

// URIs returns what was dropped, such as "file:///tmp/a%20b.txt".
func (d Drop) URIs() (uris []string) {
	for line := range strings.Lines(d.List) {
		if line = strings.Trim(line, " \r\n\x00"); line != "" && line[0] != '#' {
			uris = append(uris, line)
		}
	}
	return uris
}

// Frame answers [Window.RequestFrame], just before the scene is rendered.
type Frame struct{ Time time.Time }

// Drawn follows each frame that drew or rejected something. The frame is valid
// until the handler returns. Changing the scene now causes another frame.
type Drawn struct{ *compositor.Frame }

// Close says that the user has asked to close the window, or on macOS to quit. The
// window closes when the handler returns, unless that calls [Window.KeepOpen].
type Close struct{}

// Destroyed says that the system has taken the window away without asking, or that the
// display is lost. The window closes when the handler returns.
type Destroyed struct{}

func (Drop) event()        {}
func (Destroyed) event()   {}
func (Resize) event()      {}
func (Pointer) event()     {}
func (Wheel) event()       {}
func (Key) event()         {}
func (Text) event()        {}
func (Composition) event() {}
func (Focus) event()       {}
func (Frame) event()       {}
func (Drawn) event()       {}
func (Close) event()       {}
