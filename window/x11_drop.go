//go:build linux && !gio

package window

import (
	"slices"

	"github.com/jezek/xgb/xproto"

	"github.com/lamina-gfx/lamina/geom"
)

const xdndVersion = 5

// An xDrop is a drag by the XDND protocol that is over the window. It belongs to the
// display's goroutine.
type xDrop struct {
	source xproto.Window
	// accepted is 1 if the source offers a list of URIs.
	accepted uint32
	// rootPosition is the pointer's position on the screen, with x in the high half.
	rootPosition uint32
}

func (x *xWindow) handleDrag(e xproto.ClientMessageEvent) {
	d, words := x.d, e.Data.Data32
	list, source := d.Atom("text/uri-list"), xproto.Window(words[0])
	switch {
	case e.Type == d.Atom("XdndEnter"):
		types := words[2:]
		if words[1]&1 != 0 { // there are more than three
			types = d.Words(source, d.Atom("XdndTypeList"))
		}
		if x.drop = (xDrop{source: source}); slices.Contains(types, uint32(list)) {
			x.drop.accepted = 1
		}
	case source != x.drop.source:
	case e.Type == d.Atom("XdndPosition"):
		x.drop.rootPosition = words[2]
		x.sendDragMessage(source, "XdndStatus", [5]uint32{1: x.drop.accepted, 4: x.drop.accepted * uint32(d.Atom("XdndActionCopy"))})
	case e.Type == d.Atom("XdndDrop") && x.drop.accepted == 1:
		go x.receiveDrop(x.drop, xproto.Timestamp(words[2]))
		x.drop = xDrop{}
	case e.Type == d.Atom("XdndDrop"):
		x.sendDragMessage(source, "XdndFinished", [5]uint32{})
	}
}

// receiveDrop reads the list of URIs that was dropped at a server time. It runs on its own
// goroutine, because the display's delivers the source's response.
func (x *xWindow) receiveDrop(drop xDrop, time xproto.Timestamp) {
	d := x.d
	rootX, rootY := int16(drop.rootPosition>>16), int16(drop.rootPosition)
	position, positionErr := xproto.TranslateCoordinates(x.conn, d.Screen.Root, x.id, rootX, rootY).Reply()
	list, listErr := d.clipboard.Convert(d.Atom("XdndSelection"), d.Atom("text/uri-list"), time)
	var result [5]uint32
	if positionErr == nil && listErr == nil {
		x.w.send(Drop{geom.Pt(float64(position.DstX), float64(position.DstY)), string(list)})
		result[1], result[2] = 1, uint32(d.Atom("XdndActionCopy"))
	}
	x.sendDragMessage(drop.source, "XdndFinished", result)
}

func (x *xWindow) sendDragMessage(source xproto.Window, messageType string, words [5]uint32) {
	words[0] = uint32(x.id)
	x.sendMessage(source, messageType, words)
}
