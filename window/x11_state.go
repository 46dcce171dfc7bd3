//go:build linux && !gio

package window

import (
	"slices"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

const (
	// sourceApplication is the source indication of a request to the window manager.
	sourceApplication = 1
	fullScreenState   = "_NET_WM_STATE_FULLSCREEN"
)

// applyState applies changes to the visibility and the full-screen state.
func (x *xWindow) applyState(old, now settings) {
	switch {
	case now.visible && !old.visible:
		// _NET_WM_STATE is the client's to write until the window is mapped. The request
		// covers a manager that is still withdrawing the window, and will clear the property.
		x.writeFullScreenState(now.fullScreen)
		xproto.MapWindow(x.conn, x.id)
		x.requestFullScreen(now.fullScreen)
	case old.visible && !now.visible:
		xproto.UnmapWindow(x.conn, x.id)
		x.sendToRoot(xproto.UnmapNotifyEvent{Event: x.d.Screen.Root, Window: x.id}) // in case it was iconified
	case now.visible && now.fullScreen != old.fullScreen:
		x.requestFullScreen(now.fullScreen)
	}
}

// writeFullScreenState changes one state of an unmapped window, and keeps the others.
func (x *xWindow) writeFullScreenState(fullScreen bool) {
	property, state := x.d.Atom("_NET_WM_STATE"), uint32(x.d.Atom(fullScreenState))
	states := slices.DeleteFunc(x.d.Words(x.id, property), func(atom uint32) bool { return atom == state })
	if fullScreen {
		states = append(states, state)
	}
	x.d.SetWords(x.id, property, xproto.AtomAtom, states...)
}

func (x *xWindow) requestFullScreen(fullScreen bool) {
	const actionRemove, actionAdd = 0, 1
	data := [5]uint32{actionRemove, uint32(x.d.Atom(fullScreenState)), 0, sourceApplication}
	if fullScreen {
		data[0] = actionAdd
	}
	x.sendToRoot(x.newMessage(x.id, "_NET_WM_STATE", data))
}

// hasAnyState reports whether _NET_WM_STATE holds one of the atoms with these names.
func (x *xWindow) hasAnyState(names ...string) bool {
	states := x.d.Words(x.id, x.d.Atom("_NET_WM_STATE"))
	return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(states, uint32(x.d.Atom(name))) })
}

func (x *xWindow) isSizedByManager() bool {
	return x.hasAnyState(fullScreenState, "_NET_WM_STATE_MAXIMIZED_HORZ", "_NET_WM_STATE_MAXIMIZED_VERT")
}

// reportFullScreen sends the state to the window's loop if it has changed. It runs on the
// display's goroutine.
func (x *xWindow) reportFullScreen() {
	if fullScreen := x.hasAnyState(fullScreenState); fullScreen != x.reportedFullScreen {
		x.reportedFullScreen = fullScreen
		x.w.send(fullScreenChanged(fullScreen))
	}
}

func (x *xWindow) raise() {
	xproto.ConfigureWindow(x.conn, x.id, xproto.ConfigWindowStackMode, []uint32{xproto.StackModeAbove})
	if x.d.Managed() {
		x.sendToRoot(x.newMessage(x.id, "_NET_ACTIVE_WINDOW", [5]uint32{sourceApplication, x.d.InputTime.Load()}))
	} else {
		xproto.SetInputFocus(x.conn, xproto.InputFocusPointerRoot, x.id, xproto.TimeCurrentTime)
	}
}

// newMessage returns a client message about window.
func (x *xWindow) newMessage(window xproto.Window, messageType string, words [5]uint32) xgb.Event {
	data := xproto.ClientMessageDataUnionData32New(words[:])
	return xproto.ClientMessageEvent{Format: 32, Window: window, Type: x.d.Atom(messageType), Data: data}
}

// sendMessage sends a client message to the client that created window.
func (x *xWindow) sendMessage(window xproto.Window, messageType string, words [5]uint32) {
	xproto.SendEvent(x.conn, false, window, 0, string(x.newMessage(window, messageType, words).Bytes()))
}

// sendToRoot sends e to the window manager.
func (x *xWindow) sendToRoot(e xgb.Event) {
	const mask = xproto.EventMaskSubstructureRedirect | xproto.EventMaskSubstructureNotify
	xproto.SendEvent(x.conn, false, x.d.Screen.Root, mask, string(e.Bytes()))
}
