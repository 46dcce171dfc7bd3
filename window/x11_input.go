//go:build linux && !gio

package window

import (
	"image"
	"slices"
	"strconv"
	"unicode"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/window/internal/xkb"
)

var (
	xButtons = map[xproto.Button]Buttons{1: Primary, 2: Middle, 3: Secondary, 8: Back, 9: Forward}
	xWheel   = map[xproto.Button]geom.Point{4: {Y: -1}, 5: {Y: 1}, 6: {X: -1}, 7: {X: 1}}
	// xKeys names keysyms. The second of a pair is on the keypad or on the right.
	xKeys = map[xkb.Keysym]KeyName{
		' ': KeySpace, 0xff80: KeySpace, 0xff09: KeyTab, 0xff89: KeyTab, 0xff0d: KeyEnter, 0xff8d: KeyEnter,
		0xff08: KeyBackspace, 0xff1b: KeyEscape, 0xff67: KeyMenu, 0xff13: KeyPause, 0xff61: KeyPrintScreen,
		0xffe5: KeyCapsLock, 0xff7f: KeyNumLock, 0xff14: KeyScrollLock,
		0xffff: KeyDelete, 0xff9f: KeyDelete, 0xff63: KeyInsert, 0xff9e: KeyInsert,
		0xff50: KeyHome, 0xff95: KeyHome, 0xff57: KeyEnd, 0xff9c: KeyEnd,
		0xff51: KeyLeft, 0xff96: KeyLeft, 0xff52: KeyUp, 0xff97: KeyUp,
		0xff53: KeyRight, 0xff98: KeyRight, 0xff54: KeyDown, 0xff99: KeyDown,
		0xff55: KeyPageUp, 0xff9a: KeyPageUp, 0xff56: KeyPageDown, 0xff9b: KeyPageDown,
		0xffe1: KeyShift, 0xffe2: KeyShift, 0xffe3: KeyControl, 0xffe4: KeyControl,
		0xffe7: KeyAlt, 0xffe8: KeyAlt, 0xffe9: KeyAlt, 0xffea: KeyAlt, 0xffeb: KeySuper, 0xffec: KeySuper,
	}
)

func xKeyName(sym xkb.Keysym) KeyName {
	const f1 = 0xffbe
	if name, ok := xKeys[sym]; ok {
		return name
	}
	if sym >= f1 && sym < f1+24 {
		return KeyName("F" + strconv.Itoa(int(sym-f1+1)))
	}
	if r := sym.Rune(); r != 0 {
		return KeyName(unicode.ToUpper(r))
	}
	return ""
}

func xKeyLocation(sym xkb.Keysym) KeyLocation {
	switch {
	case sym >= 0xff80 && sym <= 0xffbd: // KP_Space to KP_Equal
		return LocationKeypad
	case slices.Contains([]xkb.Keysym{0xffe2, 0xffe4, 0xffe8, 0xffea, 0xffec}, sym): // Shift_R to Super_R
		return LocationRight
	}
	return LocationStandard
}

func xModifiers(state uint16) Modifiers {
	return modifiers(state&xproto.ModMaskShift != 0, state&xproto.ModMaskControl != 0, state&xproto.ModMask1 != 0, state&xproto.ModMask4 != 0)
}

// handle runs on the display's goroutine.
func (x *xWindow) handle(e xgb.Event) {
	switch e := e.(type) {
	case xproto.KeyPressEvent:
		x.handleKeyPress(e)
	case xproto.KeyReleaseEvent:
		key := x.pressedKeys[e.Detail]
		key.Modifiers = xModifiers(e.State)
		x.w.send(key)
	case xproto.ButtonPressEvent:
		x.handleButton(Press, e)
	case xproto.ButtonReleaseEvent:
		x.handleButton(Release, xproto.ButtonPressEvent(e))
	case xproto.MotionNotifyEvent:
		x.w.send(xPointer(Move, e.EventX, e.EventY, e.State))
	case xproto.EnterNotifyEvent:
		x.w.send(xPointer(Move, e.EventX, e.EventY, e.State))
	case xproto.LeaveNotifyEvent:
		const held = xproto.ButtonMask1 | xproto.ButtonMask2 | xproto.ButtonMask3
		if e.State&held == 0 || e.Mode != xproto.NotifyModeNormal {
			x.w.send(xPointer(Leave, e.EventX, e.EventY, e.State))
		}
	case xproto.FocusInEvent:
		x.handleFocus(true, e)
	case xproto.FocusOutEvent:
		x.handleFocus(false, xproto.FocusInEvent(e))
	case xproto.ExposeEvent:
		r := image.Rect(0, 0, int(e.Width), int(e.Height)).Add(image.Pt(int(e.X), int(e.Y)))
		if !x.image.Repair(r) && e.Count == 0 {
			x.w.send(exposed{})
		}
	case xproto.ConfigureNotifyEvent:
		x.moved.Store(true)
		x.reportGeometry(image.Pt(int(e.Width), int(e.Height)))
	case xproto.PropertyNotifyEvent:
		if e.Atom == x.d.Atom("_NET_WM_STATE") {
			x.reportFullScreen()
		}
	case xproto.MapNotifyEvent:
		x.w.send(iconified(false))
	case xproto.UnmapNotifyEvent:
		x.w.send(iconified(true))
	case xproto.DestroyNotifyEvent:
		x.w.send(ended{})
	case xproto.ClientMessageEvent:
		switch {
		case e.Type == x.d.Atom("WM_PROTOCOLS") && xproto.Atom(e.Data.Data32[0]) == x.d.Atom("WM_DELETE_WINDOW"):
			x.w.send(Close{})
		case e.Type == x.d.Atom(rescaleMessage):
			x.reportGeometry(x.reportedGeometry.size)
		default:
			x.handleDrag(e)
		}
	}
}

func xPointer(action Action, x, y int16, state uint16) Pointer {
	return Pointer{Action: action, Position: geom.Pt(float64(x), float64(y)), Modifiers: xModifiers(state)}
}

func (x *xWindow) handleButton(action Action, e xproto.ButtonPressEvent) {
	x.d.InputTime.Store(uint32(e.Time))
	p := xPointer(action, e.EventX, e.EventY, e.State)
	if p.Button = xButtons[e.Detail]; p.Button != 0 {
		x.w.send(p)
	} else if direction, ok := xWheel[e.Detail]; ok && action == Press {
		x.w.send(Wheel{p.Position, direction.Mul(wheelNotch * x.d.currentScale()), p.Modifiers})
	}
}

func (x *xWindow) handleKeyPress(e xproto.KeyPressEvent) {
	x.d.InputTime.Store(uint32(e.Time))
	keyboard, m := x.d.keyboard, xModifiers(e.State)
	// The name is kept for the release, when the layout may be another.
	label := keyboard.Label(e.Detail, e.State)
	key := Key{Name: xKeyName(label), Location: xKeyLocation(label)}
	x.pressedKeys[e.Detail] = key
	sym := keyboard.Lookup(e.Detail, e.State)
	if x.composer.Cancel(sym) {
		x.w.send(Composition{})
		return
	}
	key.Down, key.Modifiers = true, m
	x.w.send(key)
	if m&^Shift != 0 {
		return
	}
	if text := x.composer.Type(sym); text != "" {
		x.w.send(Text{text})
	}
	x.w.send(Composition{x.composer.Pending()})
}

func (x *xWindow) handleFocus(focused bool, e xproto.FocusInEvent) {
	switch e.Mode {
	case xproto.NotifyModeNormal, xproto.NotifyModeWhileGrabbed:
		x.composer = xkb.Composer{}
		x.w.send(Focus{focused})
	case xproto.NotifyModeGrab:
		// The window manager has the keyboard for a shortcut, and will get the releases.
		for _, key := range x.pressedKeys {
			x.w.send(key)
		}
		clear(x.pressedKeys)
	}
}
