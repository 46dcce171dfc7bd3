package xclip

import (
	"maps"
	"time"

	"github.com/jezek/xgb/xproto"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
)

// An address is the property in which another client expects the text.
type address struct {
	window   xproto.Window
	property xproto.Atom
}

// A transfer is what remains of text too long for one request.
type transfer struct {
	kind xproto.Atom
	rest string
	last time.Time
}

func (c *Clipboard) serve(e xproto.SelectionRequestEvent) {
	to := address{e.Requestor, e.Property}
	if to.property == xproto.AtomNone { // an old client
		to.property = e.Target
	}
	c.mu.Lock()
	age := int32(e.Time - c.acquiredAt) // timestamps wrap around
	c.mu.Unlock()
	var converted bool
	switch {
	case e.Time != xproto.TimeCurrentTime && age < 0: // the request was for an earlier owner
	case e.Target == c.conn.Atom("MULTIPLE"):
		converted = c.writeMultiple(address{e.Requestor, e.Property})
	default:
		converted = c.write(to, e.Target)
	}
	if !converted {
		to.property = xproto.AtomNone
	}
	notification := xproto.SelectionNotifyEvent{
		Time: e.Time, Requestor: e.Requestor, Selection: e.Selection, Target: e.Target, Property: to.property,
	}
	xproto.SendEvent(c.conn.Conn, false, e.Requestor, 0, string(notification.Bytes()))
}

// writeMultiple serves a list of pairs of a target and a property, as clipboard managers
// send. It reports whether the list exists.
func (c *Clipboard) writeMultiple(list address) bool {
	pairs := c.conn.Words(list.window, list.property)
	if pairs == nil {
		return false
	}
	for i := 0; i+1 < len(pairs); i += 2 {
		if !c.write(address{list.window, xproto.Atom(pairs[i+1])}, xproto.Atom(pairs[i])) {
			pairs[i+1] = xproto.AtomNone
		}
	}
	c.conn.SetWords(list.window, list.property, c.conn.Atom("ATOM_PAIR"), pairs...)
	return true
}

// write reports whether we have the target, and if so starts to send it.
func (c *Clipboard) write(to address, target xproto.Atom) bool {
	c.mu.Lock()
	text, acquiredAt := c.text, c.acquiredAt
	c.mu.Unlock()
	targets, timestamp, multiple := c.conn.Atom("TARGETS"), c.conn.Atom("TIMESTAMP"), c.conn.Atom("MULTIPLE")
	mime, anyText := c.conn.Atom("text/plain;charset=utf-8"), c.conn.Atom("TEXT")
	switch target {
	case targets:
		c.conn.SetWords(to.window, to.property, xproto.AtomAtom, uint32(targets), uint32(timestamp), uint32(multiple),
			uint32(c.utf8), uint32(mime), uint32(anyText), xproto.AtomString)
		return true
	case timestamp:
		c.conn.SetWords(to.window, to.property, xproto.AtomInteger, uint32(acquiredAt))
		return true
	case c.utf8, mime:
	case anyText:
		target = c.utf8
	case xproto.AtomString:
		text, _ = encoding.ReplaceUnsupported(charmap.ISO8859_1.NewEncoder()).String(text) // it replaces what it cannot encode
	default:
		return false
	}
	if len(text) <= c.conn.MaxData() {
		c.conn.SetText(to.window, to.property, target, text)
		return true
	}
	maps.DeleteFunc(c.sending, func(_ address, t *transfer) bool { return time.Since(t.last) > c.timeout })
	c.sending[to] = &transfer{target, text, time.Now()}
	xproto.ChangeWindowAttributes(c.conn.Conn, to.window, xproto.CwEventMask, []uint32{xproto.EventMaskPropertyChange})
	c.conn.SetWords(to.window, to.property, c.incr, uint32(len(text)))
	return true
}

// sendChunk continues a transfer whose last chunk has been read. An empty chunk ends it.
func (c *Clipboard) sendChunk(to address) {
	t := c.sending[to]
	if t == nil {
		return
	}
	n := min(len(t.rest), c.conn.MaxData())
	c.conn.SetText(to.window, to.property, t.kind, t.rest[:n])
	if t.rest, t.last = t.rest[n:], time.Now(); n == 0 {
		delete(c.sending, to)
	}
}
