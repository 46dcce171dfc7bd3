// Package xconn adds to an X connection what the parts of a window all need.
package xconn

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// An Event is an extension's event, as it was sent.
type Event []byte

// Bytes implements xgb.Event.
func (e Event) Bytes() []byte  { return e }
func (e Event) String() string { return fmt.Sprintf("X event %d", e[0]) }

type extensionError []byte

func (e extensionError) SequenceId() uint16 { return xgb.Get16(e[2:]) } //nolint:revive // xgb's name
func (e extensionError) BadId() uint32      { return xgb.Get32(e[4:]) } //nolint:revive // xgb's name
func (e extensionError) Error() string      { return fmt.Sprintf("X error %d", e[1]) }

// The Init functions of xgb's extensions write to maps that every connection reads
// without a lock. So they are never called, and the maps are filled here instead.
func init() {
	for code := 64; code < 128; code++ {
		xgb.NewEventFuncs[code] = func(b []byte) xgb.Event { return Event(b) }
	}
	for code := 128; code < 256; code++ {
		xgb.NewErrorFuncs[code] = func(b []byte) xgb.Error { return extensionError(b) }
	}
	xgb.Logger.SetOutput(io.Discard) // it repeats the errors that it returns
}

// A Conn is a connection to one screen. Any goroutine may use it.
type Conn struct {
	*xgb.Conn
	Setup  *xproto.SetupInfo
	Screen *xproto.ScreenInfo
	// InputTime is the server's time of the user's last key or button.
	InputTime atomic.Uint32

	atoms sync.Map // from string to xproto.Atom
}

// Dial connects to a display, unless it is silent for too long.
func Dial(display string, timeout time.Duration) (*Conn, error) {
	type result struct {
		conn *xgb.Conn
		err  error
	}
	results, timedOut := make(chan result), make(chan struct{})
	go func() {
		conn, err := connect(display)
		select {
		case results <- result{conn, err}:
		case <-timedOut:
			if err == nil {
				conn.Close()
			}
		}
	}()
	var r result
	select {
	case r = <-results:
	case <-time.After(timeout):
		close(timedOut)
		r.err = fmt.Errorf("no answer in %v", timeout)
	}
	if r.err != nil {
		return nil, fmt.Errorf("the X display %s: %w", display, r.err)
	}
	c := &Conn{Conn: r.conn, Setup: xproto.Setup(r.conn)}
	if c.DefaultScreen < 0 || c.DefaultScreen >= len(c.Setup.Roots) {
		c.Close()
		return nil, fmt.Errorf("the X display %s has no screen %d", display, c.DefaultScreen)
	}
	c.Screen = c.Setup.DefaultScreen(c.Conn)
	return c, nil
}

// Extension lets xgb's package for an extension be used on c, and returns its
// numbers, or nil if the server lacks it.
func (c *Conn) Extension(name string) *xproto.QueryExtensionReply {
	reply, err := xproto.QueryExtension(c.Conn, uint16(len(name)), name).Reply()
	if err != nil || !reply.Present {
		return nil
	}
	c.ExtLock.Lock()
	defer c.ExtLock.Unlock()
	c.Extensions[name] = reply.MajorOpcode
	return reply
}

// ID returns a new resource's number. On a dead connection it is 0.
func (c *Conn) ID() uint32 {
	id, _ := c.NewId()
	return id
}

// Atom returns a name's number. On a dead connection it is 0.
func (c *Conn) Atom(name string) xproto.Atom {
	if atom, ok := c.atoms.Load(name); ok {
		return atom.(xproto.Atom)
	}
	reply, err := xproto.InternAtom(c.Conn, false, uint16(len(name)), name).Reply()
	if err != nil {
		return 0
	}
	c.atoms.Store(name, reply.Atom)
	return reply.Atom
}

// MaxData is how many bytes of data one request can hold.
func (c *Conn) MaxData() int { return 4*int(c.Setup.MaximumRequestLength) - 32 }

// SetText sets a property of bytes.
func (c *Conn) SetText(w xproto.Window, property, kind xproto.Atom, text string) {
	xproto.ChangeProperty(c.Conn, xproto.PropModeReplace, w, property, kind, 8, uint32(len(text)), []byte(text))
}

// SetWords sets a property of 32-bit values.
func (c *Conn) SetWords(w xproto.Window, property, kind xproto.Atom, words ...uint32) {
	data := make([]byte, 4*len(words))
	for i, word := range words {
		xgb.Put32(data[4*i:], word)
	}
	xproto.ChangeProperty(c.Conn, xproto.PropModeReplace, w, property, kind, 32, uint32(len(words)), data)
}

// Words returns up to 65,536 values of a 32-bit property, or nil if w has no such property.
func (c *Conn) Words(w xproto.Window, property xproto.Atom) []uint32 {
	reply, err := xproto.GetProperty(c.Conn, false, w, property, xproto.GetPropertyTypeAny, 0, 1<<16).Reply()
	if err != nil || reply.Format != 32 {
		return nil
	}
	words := make([]uint32, len(reply.Value)/4)
	for i := range words {
		words[i] = xgb.Get32(reply.Value[4*i:])
	}
	return words
}

// Managed reports whether a window manager is running.
func (c *Conn) Managed() bool {
	reply, err := xproto.GetWindowAttributes(c.Conn, c.Screen.Root).Reply()
	return err == nil && reply.AllEventMasks&xproto.EventMaskSubstructureRedirect != 0
}
