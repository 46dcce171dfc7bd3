package window

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/lamina-gfx/lamina/geom"
)

// Size returns the size of the content.
func (w *Window) Size() geom.Point {
	return geom.Pt(float64(w.geometry.size.X)/w.Scale(), float64(w.geometry.size.Y)/w.Scale())
}

// Scale returns the number of device pixels in a unit.
func (w *Window) Scale() float64 { return w.geometry.scale * w.zoom }

// SetZoom sets what the display's scale is multiplied by, from 1/8 to 8. The window
// keeps its pixels, and a [Resize] follows.
func (w *Window) SetZoom(zoom float64) error {
	if w.closed.Load() {
		return ErrClosed
	}
	if !(zoom >= 1.0/8 && zoom <= 8) {
		return fmt.Errorf("window: a zoom of %v is not between 1/8 and 8", zoom)
	}
	ratio := zoom / w.zoom
	w.set(func(s *settings) { s.minSize, s.maxSize = s.minSize.Mul(ratio), s.maxSize.Mul(ratio) })
	w.zoom = zoom
	return nil
}

// SetSize asks for a size of the content. A [Resize] follows if it is granted.
func (w *Window) SetSize(size geom.Point) error {
	if w.closed.Load() {
		return ErrClosed
	}
	err := checkSize(size, 1)
	if err == nil {
		w.host.resize(w.toDisplay(size))
	}
	return err
}

// SetSizeLimits keeps the user from resizing the window beyond two sizes. A zero
// size is no limit, and equal ones fix the window's size.
func (w *Window) SetSizeLimits(minSize, maxSize geom.Point) error {
	if w.closed.Load() {
		return ErrClosed
	}
	if err := checkSize(minSize, 0); err != nil {
		return err
	}
	if maxSize != (geom.Point{}) {
		if err := checkSize(maxSize, 1); err != nil {
			return err
		}
		if maxSize.X < minSize.X || maxSize.Y < minSize.Y {
			return fmt.Errorf("window: the minimum size, %v×%v, exceeds the maximum, %v×%v",
				minSize.X, minSize.Y, maxSize.X, maxSize.Y)
		}
	}
	w.set(func(s *settings) { s.minSize, s.maxSize = w.toDisplay(minSize), w.toDisplay(maxSize) })
	return nil
}

// SetTitle sets the title.
func (w *Window) SetTitle(title string) { w.set(func(s *settings) { s.title = sanitizeTitle(title) }) }

// SetCursor sets the pointer's shape over the window.
func (w *Window) SetCursor(c Cursor) {
	if c >= cursorCount {
		c = CursorDefault
	}
	w.set(func(s *settings) { s.cursor, s.picture = c, nil })
}

// SetCaret says where text is being edited, so that an input method can put its
// candidates there and a touch screen can show its keyboard. The zero Rect says
// that none is. [Text] arrives either way.
func (w *Window) SetCaret(r geom.Rect) {
	if r.Finite() {
		w.set(func(s *settings) { s.caret = geom.Rect{Min: w.toDisplay(r.Min), Max: w.toDisplay(r.Max)} })
	}
}

// SetFullScreen asks for the whole screen, or gives it back.
func (w *Window) SetFullScreen(full bool) { w.set(func(s *settings) { s.fullScreen = full }) }

// FullScreen reports the latest of what SetFullScreen requested and what the system did,
// as when the user leaves full screen with the desktop's shortcut.
func (w *Window) FullScreen() bool { return w.settings.fullScreen }

// followFullScreen records the system's state. A hidden window keeps its requested state,
// which window managers discard while it is withdrawn.
func (w *Window) followFullScreen(fullScreen bool) {
	if w.settings.visible && fullScreen != w.settings.fullScreen {
		w.settings.fullScreen = fullScreen
		w.lastResize = Resize{}
		w.deliverResize()
	}
}

// Center asks for the window to be moved to the middle of its screen. Wayland and
// browsers place windows themselves.
func (w *Window) Center() { w.set(func(s *settings) { s.centerCount++ }) }

// SetVisible shows or hides the window. A hidden window draws nothing.
func (w *Window) SetVisible(visible bool) { w.hidden = !visible }

// Raise asks for the window to come to the front and get the keyboard.
func (w *Window) Raise() {
	if w.applyVisible(); !w.closed.Load() {
		w.host.raise()
	}
}

// Clipboard returns the text on the clipboard, or "" if it has none. It waits for
// the program that owns the text, but not for long.
func (w *Window) Clipboard() (string, error) {
	if w.closed.Load() {
		return "", ErrClosed
	}
	text, err := w.host.readClipboard()
	if err != nil {
		return "", fmt.Errorf("window: reading the clipboard: %w", err)
	}
	return strings.ToValidUTF8(text, "\uFFFD"), nil
}

// SetClipboard puts text on the clipboard.
func (w *Window) SetClipboard(text string) error {
	if w.closed.Load() {
		return ErrClosed
	}
	if err := w.host.writeClipboard(text); err != nil {
		return fmt.Errorf("window: writing the clipboard: %w", err)
	}
	return nil
}

func (w *Window) applyVisible() { w.set(func(s *settings) { s.visible = !w.hidden }) }

func (w *Window) set(change func(*settings)) {
	old := w.settings
	if change(&w.settings); w.settings != old && !w.closed.Load() {
		w.host.configure(old, w.settings)
	}
}

func (w *Window) toDisplay(p geom.Point) geom.Point { return p.Mul(w.zoom) }

func checkSize(s geom.Point, minLength float64) error {
	if !(s.X >= minLength && s.Y >= minLength && s.X <= MaxSize && s.Y <= MaxSize) {
		return fmt.Errorf("window: a size of %v×%v is not between %v and %d on each side", s.X, s.Y, minLength, MaxSize)
	}
	return nil
}

// sanitizeTitle makes a title that every system can show.
func sanitizeTitle(title string) string {
	const maxLength = 1024 // characters; far more than a title bar holds
	return fmt.Sprintf("%.*s", maxLength, strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, title))
}
