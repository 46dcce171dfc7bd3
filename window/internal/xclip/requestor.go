package xclip

import (
	"fmt"
	"io"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// A requestor is a window that receives the responses to one request, so that a late
// response cannot be mistaken for that of the next request.
type requestor struct {
	clipboard *Clipboard
	window    xproto.Window
	events    chan xgb.Event
}

func (c *Clipboard) openRequestor() (requestor, error) {
	window, err := c.newWindow()
	if err != nil {
		return requestor{}, err
	}
	r := requestor{c, window, make(chan xgb.Event, 16)}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.requestors[window] = r.events
	return r, nil
}

func (r requestor) close() {
	c := r.clipboard
	xproto.DestroyWindow(c.conn.Conn, r.window)
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.requestors, r.window)
}

func (r requestor) waitForEvent() (xgb.Event, error) {
	select {
	case <-r.clipboard.ended:
		return nil, io.ErrUnexpectedEOF
	case <-time.After(r.clipboard.timeout):
		return nil, fmt.Errorf("no response in %v", r.clipboard.timeout)
	case e := <-r.events:
		return e, nil
	}
}

// forwardEvent queues e for the requestor that has window, if there is one.
func (c *Clipboard) forwardEvent(window xproto.Window, e xgb.Event) {
	c.mu.Lock()
	defer c.mu.Unlock()
	select {
	case c.requestors[window] <- e:
	default:
	}
}

// Convert returns up to MaxText bytes of the target that selection had at a server time.
// It follows the INCR protocol if the owner sends the data in chunks.
func (c *Clipboard) Convert(selection, target xproto.Atom, timestamp xproto.Timestamp) ([]byte, error) {
	r, err := c.openRequestor()
	if err != nil {
		return nil, err
	}
	defer r.close()

	xproto.ConvertSelection(c.conn.Conn, r.window, selection, target, c.selection, timestamp)
	var data []byte
	for incremental := false; ; {
		e, err := r.waitForEvent()
		if err != nil {
			return nil, err
		}
		notification, isNotification := e.(xproto.SelectionNotifyEvent)
		if isNotification && notification.Property == xproto.AtomNone {
			return nil, errRefused
		}
		if isNotification == incremental {
			continue
		}
		// Deleting the property requests the next chunk.
		p, err := xproto.GetProperty(c.conn.Conn, true, r.window, c.selection, xproto.GetPropertyTypeAny, 0, MaxText/4).Reply()
		switch {
		case err != nil:
			return nil, err
		case p.BytesAfter > 0 || len(data)+len(p.Value) > MaxText:
			return nil, fmt.Errorf("it holds more than %d MiB", MaxText>>20)
		case p.Type == c.incr:
			incremental = true
		case p.Type == xproto.AtomNone && incremental: // two changes were read as one
		case !incremental && p.Type != target && p.Type != c.utf8:
			return nil, errRefused
		case !incremental || len(p.Value) == 0:
			return append(data, p.Value...), nil
		default:
			data = append(data, p.Value...)
		}
	}
}
