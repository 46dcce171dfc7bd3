// Package xclip reads and owns an X server's CLIPBOARD selection, as text. It also
// reads other selections, such as that of a drop.
package xclip

import (
	"errors"
	"sync"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"golang.org/x/text/encoding/charmap"

	"github.com/lamina-gfx/lamina/window/internal/xconn"
)

// MaxText limits the text that is read, in bytes.
const MaxText = 256 << 20

var errRefused = errors.New("the owner refused")

// A Clipboard may be used by any goroutine but the one that reads the connection's
// events, which calls Handle and End.
type Clipboard struct {
	conn    *xconn.Conn
	timeout time.Duration
	// owner is the window that holds the selection.
	owner                 xproto.Window
	selection, utf8, incr xproto.Atom
	ended                 chan struct{}

	mu   sync.Mutex
	text string
	// acquiredAt is the server time at which the selection was taken.
	acquiredAt xproto.Timestamp
	// requestors holds the event queue of each open requestor.
	requestors map[xproto.Window]chan xgb.Event
	// sending belongs to Handle.
	sending map[address]*transfer
}

// New returns a clipboard that waits up to timeout for each response from another client.
func New(conn *xconn.Conn, timeout time.Duration) (*Clipboard, error) {
	c := &Clipboard{
		conn: conn, timeout: timeout, ended: make(chan struct{}),
		selection: conn.Atom("CLIPBOARD"), utf8: conn.Atom("UTF8_STRING"), incr: conn.Atom("INCR"),
		requestors: map[xproto.Window]chan xgb.Event{}, sending: map[address]*transfer{},
	}
	var err error
	c.owner, err = c.newWindow()
	return c, err
}

func (c *Clipboard) newWindow() (xproto.Window, error) {
	w := xproto.Window(c.conn.ID())
	return w, xproto.CreateWindowChecked(c.conn.Conn, 0, w, c.conn.Screen.Root, 0, 0, 1, 1, 0,
		xproto.WindowClassInputOnly, 0, xproto.CwEventMask, []uint32{xproto.EventMaskPropertyChange}).Check()
}

// End says that the connection is gone.
func (c *Clipboard) End() { close(c.ended) }

// Write takes the selection. The ICCCM requires a real timestamp for that, which is then
// served as the TIMESTAMP target.
func (c *Clipboard) Write(text string) error {
	now, err := c.readServerTime()
	if err != nil {
		return err
	}
	c.mu.Lock()
	c.text, c.acquiredAt = text, now
	c.mu.Unlock()
	return xproto.SetSelectionOwnerChecked(c.conn.Conn, c.owner, c.selection, now).Check()
}

// readServerTime changes a property and returns the timestamp of the notification.
func (c *Clipboard) readServerTime() (xproto.Timestamp, error) {
	r, err := c.openRequestor()
	if err != nil {
		return 0, err
	}
	defer r.close()
	c.conn.SetText(r.window, c.selection, xproto.AtomString, "")
	for {
		e, err := r.waitForEvent()
		if err != nil {
			return 0, err
		}
		if change, ok := e.(xproto.PropertyNotifyEvent); ok {
			return change.Time, nil
		}
	}
}

// Read returns the selection's text, or "" if it has none.
func (c *Clipboard) Read() (string, error) {
	if text, ours := c.owned(); ours {
		return text, nil
	}
	data, err := c.Convert(c.selection, c.utf8, xproto.TimeCurrentTime)
	if errors.Is(err, errRefused) {
		if data, err = c.Convert(c.selection, xproto.AtomString, xproto.TimeCurrentTime); err == nil {
			data, err = charmap.ISO8859_1.NewDecoder().Bytes(data)
		}
	}
	if errors.Is(err, errRefused) {
		return "", nil
	}
	return string(data), err
}

// Save hands our text to the desktop's clipboard manager, if there is one, so that
// it outlasts the connection.
func (c *Clipboard) Save() {
	if _, ours := c.owned(); ours {
		// The error is dropped: without a manager, nothing else could keep the text.
		_, _ = c.Convert(c.conn.Atom("CLIPBOARD_MANAGER"), c.conn.Atom("SAVE_TARGETS"), xproto.TimeCurrentTime)
	}
}

func (c *Clipboard) owned() (string, bool) {
	reply, err := xproto.GetSelectionOwner(c.conn.Conn, c.selection).Reply()
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.text, err == nil && reply.Owner == c.owner
}

// Handle acts on e if it concerns a selection, and reports whether it concerns nothing else.
func (c *Clipboard) Handle(e xgb.Event) bool {
	switch e := e.(type) {
	case xproto.SelectionRequestEvent:
		c.serve(e)
	case xproto.SelectionNotifyEvent:
		c.forwardEvent(e.Requestor, e)
	case xproto.PropertyNotifyEvent:
		if e.State == xproto.PropertyDelete {
			c.sendChunk(address{e.Window, e.Atom})
		} else {
			c.forwardEvent(e.Window, e)
		}
		return false
	default:
		return false
	}
	return true
}
