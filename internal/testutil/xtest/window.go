package xtest

import (
	"fmt"
	"image"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
)

func init() { xgb.Logger.SetOutput(io.Discard) }

// A Window is a program's window on a Server.
type Window struct {
	ID xproto.Window
	s  *Server
}

// Find waits for a visible window with a title, and gives it the keyboard.
func (s *Server) Find(title string) *Window {
	s.t.Helper()
	w := &Window{s: s}
	s.Connect(func(c *xgb.Conn) error {
		name, root := internAtom(c, "_NET_WM_NAME"), xproto.Setup(c).DefaultScreen(c).Root
		WaitUntil(s.t, "a window called "+title, func() bool {
			return slices.ContainsFunc(listDescendants(c, root), func(id xproto.Window) bool {
				w.ID = id
				p, err1 := xproto.GetProperty(c, false, id, name, xproto.GetPropertyTypeAny, 0, 1<<10).Reply()
				a, err2 := xproto.GetWindowAttributes(c, id).Reply()
				return err1 == nil && err2 == nil && string(p.Value) == title && a.MapState == xproto.MapStateViewable
			})
		})
		return nil
	})
	w.Do("windowfocus")
	return w
}

// listDescendants returns the windows below parent, including those in a manager's frames.
func listDescendants(c *xgb.Conn, parent xproto.Window) (windows []xproto.Window) {
	tree, err := xproto.QueryTree(c, parent).Reply()
	if err != nil {
		return nil
	}
	for _, child := range tree.Children {
		windows = append(append(windows, child), listDescendants(c, child)...)
	}
	return windows
}

// Do runs an xdotool command that takes a window, such as windowunmap, and returns
// what it printed.
func (w *Window) Do(command string, arguments ...int) string {
	w.s.t.Helper()
	words := []string{command, strconv.Itoa(int(w.ID))}
	for _, a := range arguments {
		words = append(words, strconv.Itoa(a))
	}
	return strings.TrimSpace(w.s.Run("xdotool", words...))
}

// At moves the pointer and then runs any xdotool commands, such as "mousedown", "1".
func (w *Window) At(x, y int, commands ...string) {
	w.s.t.Helper()
	w.s.Run("xdotool", append([]string{"mousemove", "--window", strconv.Itoa(int(w.ID)), strconv.Itoa(x), strconv.Itoa(y)}, commands...)...)
}

// Click clicks the first button.
func (w *Window) Click(x, y int) { w.s.t.Helper(); w.At(x, y, "mousedown", "1", "mouseup", "1") }

// Drag moves the pointer with the first button held.
func (w *Window) Drag(from, to image.Point) {
	w.s.t.Helper()
	w.At(from.X, from.Y, "mousedown", "1")
	w.At(to.X, to.Y, "mouseup", "1")
}

// Scroll turns the wheel, towards the end of a page if notches is positive.
func (w *Window) Scroll(x, y, notches int) {
	w.s.t.Helper()
	button := "5"
	if notches < 0 {
		button, notches = "4", -notches
	}
	w.At(x, y, "click", "--repeat", strconv.Itoa(notches), "--delay", "5", button)
}

// Type types text. Characters that the layout lacks may be lost on a busy machine.
func (w *Window) Type(text string) { w.s.t.Helper(); w.s.Run("xdotool", "type", "--", text) }

// Key presses and releases keys, such as "Return" or "ctrl+v".
func (w *Window) Key(keys ...string) {
	w.s.t.Helper()
	w.s.Run("xdotool", append([]string{"key"}, keys...)...)
}

// Resize sets the size.
func (w *Window) Resize(width, height int) { w.s.t.Helper(); w.Do("windowsize", width, height) }

// Close asks the window to close, as a window manager does.
func (w *Window) Close() {
	w.s.t.Helper()
	w.s.Connect(func(c *xgb.Conn) error {
		message := w.encodeMessage(c, "WM_PROTOCOLS", [5]uint32{uint32(internAtom(c, "WM_DELETE_WINDOW"))})
		return xproto.SendEventChecked(c, false, w.ID, 0, message).Check()
	})
}

// ToggleFullScreen has the window manager do what a desktop's shortcut does.
func (w *Window) ToggleFullScreen() {
	w.s.t.Helper()
	w.s.Connect(func(c *xgb.Conn) error {
		const actionToggle, sourcePager = 2, 2
		state, root := uint32(internAtom(c, "_NET_WM_STATE_FULLSCREEN")), xproto.Setup(c).DefaultScreen(c).Root
		message := w.encodeMessage(c, "_NET_WM_STATE", [5]uint32{actionToggle, state, 0, sourcePager})
		return xproto.SendEventChecked(c, false, root, xproto.EventMaskSubstructureRedirect, message).Check()
	})
}

func (w *Window) encodeMessage(c *xgb.Conn, messageType string, words [5]uint32) string {
	data := xproto.ClientMessageDataUnionData32New(words[:])
	return string(xproto.ClientMessageEvent{Format: 32, Window: w.ID, Type: internAtom(c, messageType), Data: data}.Bytes())
}

// WaitForSizeLimits waits until WM_NORMAL_HINTS holds minSize and maxSize.
func (w *Window) WaitForSizeLimits(minSize, maxSize image.Point) {
	w.s.t.Helper()
	w.s.Connect(func(c *xgb.Conn) error {
		WaitUntil(w.s.t, fmt.Sprintf("size limits of %v and %v", minSize, maxSize), func() bool {
			hints, err := xproto.GetProperty(c, false, w.ID, xproto.AtomWmNormalHints, 0, 5, 4).Reply()
			if err != nil || len(hints.Value) < 16 {
				return false
			}
			readSize := func(b []byte) image.Point { return image.Pt(int(xgb.Get32(b)), int(xgb.Get32(b[4:]))) }
			return readSize(hints.Value) == minSize && readSize(hints.Value[8:]) == maxSize
		})
		return nil
	})
}

// internAtom returns a name's number, or on a dead connection 0.
func internAtom(c *xgb.Conn, name string) xproto.Atom {
	reply, err := xproto.InternAtom(c, false, uint16(len(name)), name).Reply()
	if err != nil {
		return 0
	}
	return reply.Atom
}

// Connect calls f with a connection to the server. An error fails the test.
func (s *Server) Connect(f func(*xgb.Conn) error) {
	s.t.Helper()
	c, err := xgb.NewConnDisplay(s.Display)
	if err == nil {
		defer c.Close()
		err = f(c)
	}
	if err != nil {
		s.t.Fatal(err)
	}
}

// Screenshot returns what the window shows. The screen's depth must be 24 or 16.
func (w *Window) Screenshot() (img *image.RGBA) {
	w.s.t.Helper()
	w.s.Connect(func(c *xgb.Conn) error {
		xproto.GrabServer(c) // so that the size holds; closing releases it
		size, err := xproto.GetGeometry(c, xproto.Drawable(w.ID)).Reply()
		if err != nil {
			return err
		}
		shot, err := xproto.GetImage(c, xproto.ImageFormatZPixmap, xproto.Drawable(w.ID), 0, 0, size.Width, size.Height, 1<<32-1).Reply()
		if err != nil {
			return err
		}
		img = image.NewRGBA(image.Rect(0, 0, int(size.Width), int(size.Height)))
		for y := range int(size.Height) {
			from, to := shot.Data[y*(len(shot.Data)/int(size.Height)):], img.Pix[y*img.Stride:]
			for x := range int(size.Width) {
				if p := to[4*x:]; shot.Depth == 16 {
					v := int(xgb.Get16(from[2*x:]))
					p[0], p[1], p[2], p[3] = byte(v>>11*255/31), byte(v>>5&63*255/63), byte(v&31*255/31), 255
				} else {
					p[0], p[1], p[2], p[3] = from[4*x+2], from[4*x+1], from[4*x], 255
				}
			}
		}
		return nil
	})
	return img
}

// Await waits until the window shows expected, to within tolerance levels.
func (w *Window) Await(expected *image.RGBA, tolerance int) {
	w.s.t.Helper()
	var actual *image.RGBA
	if !poll(func() bool {
		if actual = w.Screenshot(); actual.Rect != expected.Rect {
			return false
		}
		levels, _ := scenetest.Difference(actual, expected)
		return levels <= tolerance
	}) {
		scenetest.Match(w.s.t, actual, expected, tolerance)
		w.s.t.FailNow()
	}
}
