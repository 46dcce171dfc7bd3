package window

import (
	"image"
	"time"

	"github.com/lamina-gfx/lamina/geom"
)

// A host is one system's window. Each build has one openHost that makes it.
//
// Its methods are called on the loop's goroutine. It reports through [Window.send],
// from any goroutine, with positions and distances in device pixels. Clicks, key
// repeats and modifier keys' own bits are filled in by [input].
type host interface {
	screen
	// configure applies what differs.
	configure(old, now settings)
	// resize takes the display's own units: pixels divided by its scale.
	resize(size geom.Point)
	raise()
	// requestTick asks for one tick when the display can next take a frame. The
	// last frame's tick was at last.
	requestTick(last time.Time)
	// ticked says that the last tick's frame, if there was one, has been presented.
	ticked()
	readClipboard() (string, error)
	writeClipboard(text string) error
	close()
}

// settings is what a program has requested for its window, except that fullScreen also
// follows the system. Lengths are in the display's own units.
type settings struct {
	title               string
	cursor              Cursor
	minSize, maxSize    geom.Point
	caret               geom.Rect
	visible, fullScreen bool
	undecorated         bool
	// centerCount counts the requests to centre the window.
	centerCount int
	icon        *image.NRGBA
	// picture, if not nil, replaces the cursor.
	picture *cursorPicture
}

// What hosts send besides the public events.
type (
	// geometry is the window's size in pixels, and the display's scale.
	geometry struct {
		size  image.Point
		scale float64
	}
	// tick answers requestTick. A host may send more.
	tick time.Time
	// exposed says that the window has lost what was presented to its surface.
	exposed struct{}
	// iconified says whether the window is off the screen and needs no frames.
	iconified bool
	// fullScreenChanged says that the system has put the window into full screen or taken
	// it out, whether or not the program requested that.
	fullScreenChanged bool
	// ended says that the window is gone, and why if that is a failure.
	ended struct{ err error }
	// posted is a function to call.
	posted func()
)

func (geometry) event()          {}
func (tick) event()              {}
func (exposed) event()           {}
func (iconified) event()         {}
func (fullScreenChanged) event() {}
func (ended) event()             {}
func (posted) event()            {}

const (
	// wheelNotch is how far a wheel's notch scrolls, in the display's own units,
	// where the system does not say: three lines of text.
	wheelNotch = 60
	// responseTimeout is how long another process may take to respond.
	responseTimeout = 5 * time.Second
)
