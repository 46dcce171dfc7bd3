//go:build linux && !gio

package window

import (
	"slices"
	"strings"
	"testing"

	"github.com/jezek/xgb/xproto"
)

func TestClipboard(t *testing.T) {
	l := openLiveWindow(t, Options{})
	read := func() (text string) {
		var err error
		if l.callOnLoop(func() { text, err = l.w.Clipboard() }); err != nil {
			t.Fatal(err)
		}
		return text
	}
	if text := read(); text != "" {
		t.Errorf("an empty clipboard holds %q", text)
	}
	for _, n := range []int{1, 20_000, 300_000} { // the longest goes in pieces both ways
		ours, theirs := strings.Repeat("ours é😀\n", n), strings.Repeat("theirs Ω\r\n", n)
		l.callOnLoop(func() { _ = l.w.SetClipboard(ours) })
		if actual := l.server.Clipboard(); actual != ours || read() != ours {
			t.Errorf("xclip read %d bytes of %d", len(actual), len(ours))
		}
		l.server.SetClipboard(theirs)
		if actual := read(); actual != theirs {
			t.Errorf("read %d bytes of xclip's %d", len(actual), len(theirs))
		}
	}
	l.callOnLoop(func() { _ = l.w.SetClipboard("é") })
	if actual := l.server.Run("xclip", "-selection", "clipboard", "-out", "-target", "STRING"); actual != "\xe9" {
		t.Errorf("as Latin-1 it is %q", actual)
	}
}

func TestClipboardTimestamp(t *testing.T) {
	l := openLiveWindow(t, Options{})
	c := l.connect()
	requestor, property := xproto.Window(c.ID()), c.Atom("RESULT")
	xproto.CreateWindow(c.Conn, 0, requestor, c.Screen.Root, 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0,
		xproto.CwEventMask, []uint32{xproto.EventMaskPropertyChange})
	readServerTime := func() uint32 {
		c.SetText(requestor, xproto.AtomWmName, xproto.AtomString, "")
		for {
			e, _ := c.WaitForEvent()
			if change, ok := e.(xproto.PropertyNotifyEvent); ok && change.Atom == xproto.AtomWmName {
				return uint32(change.Time)
			}
		}
	}
	convert := func(target string, timestamp uint32) (words []uint32, accepted bool) {
		xproto.ConvertSelection(c.Conn, requestor, c.Atom("CLIPBOARD"), c.Atom(target), property, xproto.Timestamp(timestamp))
		for {
			e, _ := c.WaitForEvent()
			if notification, ok := e.(xproto.SelectionNotifyEvent); ok {
				return c.Words(requestor, property), notification.Property == property
			}
		}
	}

	before := readServerTime()
	l.callOnLoop(func() { _ = l.w.SetClipboard("text") })
	after := readServerTime()
	if targets, _ := convert("TARGETS", 0); !slices.Contains(targets, uint32(c.Atom("TIMESTAMP"))) {
		t.Errorf("TIMESTAMP is not among the targets %v", targets)
	}
	timestamp, _ := convert("TIMESTAMP", after)
	if len(timestamp) != 1 || timestamp[0]-before > after-before {
		t.Fatalf("the timestamp is %v, expected one from %d to %d", timestamp, before, after)
	}
	if _, accepted := convert("UTF8_STRING", timestamp[0]-1); accepted {
		t.Error("a request from before the selection was taken was accepted")
	}
	xproto.DeleteProperty(c.Conn, requestor, property)
	if _, accepted := convert("MULTIPLE", after); accepted {
		t.Error("MULTIPLE without a list of targets was accepted")
	}
}
