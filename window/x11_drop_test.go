//go:build linux && !gio

package window

import (
	"slices"
	"strings"
	"testing"

	"github.com/jezek/xgb/xproto"

	"github.com/lamina-gfx/lamina/geom"
)

const droppedList = "# two files\r\nfile:///tmp/a%20b.txt\r\nfile:///tmp/c\r\n"

func TestDrop(t *testing.T) {
	l := openLiveWindow(t, Options{})
	drop := Drop{geom.Pt(30, 40), droppedList}
	for _, incremental := range []bool{false, true} {
		l.dropList(incremental)
		l.waitForEvent(drop)
	}
	if !slices.Equal(drop.URIs(), []string{"file:///tmp/a%20b.txt", "file:///tmp/c"}) {
		t.Errorf("the URIs are %q", drop.URIs())
	}
}

// dropList acts as an XDND source. If incremental, it sends the list a line at a time by INCR.
func (l *liveWindow) dropList(incremental bool) {
	c := l.connect()
	source, listType := xproto.Window(c.ID()), c.Atom("text/uri-list")
	xproto.CreateWindow(c.Conn, 0, source, c.Screen.Root, 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, 0, nil)
	xproto.SetSelectionOwner(c.Conn, source, c.Atom("XdndSelection"), xproto.TimeCurrentTime)
	sendMessage := func(messageType string, words [5]uint32) {
		words[0] = uint32(source)
		data := xproto.ClientMessageDataUnionData32New(words[:])
		e := xproto.ClientMessageEvent{Format: 32, Window: l.ID, Type: c.Atom(messageType), Data: data}
		xproto.SendEvent(c.Conn, false, l.ID, 0, string(e.Bytes()))
	}
	sendMessage("XdndEnter", [5]uint32{1: xdndVersion << 24, 3: uint32(listType)})
	sendMessage("XdndPosition", [5]uint32{2: 30<<16 | 40})
	sendMessage("XdndDrop", [5]uint32{})
	chunks := strings.SplitAfter(droppedList, "\n") // the last is empty
	for responseCount := 0; responseCount < 2; {
		switch e, _ := c.WaitForEvent(); e := e.(type) {
		case xproto.SelectionRequestEvent:
			if incremental {
				xproto.ChangeWindowAttributes(c.Conn, e.Requestor, xproto.CwEventMask, []uint32{xproto.EventMaskPropertyChange})
				c.SetWords(e.Requestor, e.Property, c.Atom("INCR"), uint32(len(droppedList)))
			} else {
				c.SetText(e.Requestor, e.Property, e.Target, droppedList)
			}
			notification := xproto.SelectionNotifyEvent{
				Requestor: e.Requestor, Selection: e.Selection, Target: e.Target, Property: e.Property,
			}
			xproto.SendEvent(c.Conn, false, e.Requestor, 0, string(notification.Bytes()))
		case xproto.PropertyNotifyEvent:
			if e.State == xproto.PropertyDelete && len(chunks) > 0 {
				c.SetText(e.Window, e.Atom, listType, chunks[0])
				chunks = chunks[1:]
			}
		case xproto.ClientMessageEvent:
			responseCount++
			if e.Data.Data32[1] != 1 {
				l.t.Fatalf("response %d refuses the drop", responseCount)
			}
		}
	}
}
