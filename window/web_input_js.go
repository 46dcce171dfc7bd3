package window

import (
	"strings"
	"syscall/js"
	"unicode"
	"unicode/utf8"

	"github.com/lamina-gfx/lamina/geom"
)

func domModifiers(e js.Value) Modifiers {
	// Windows reports AltGr as Control and Alt.
	altGr := e.Call("getModifierState", "AltGraph").Bool() && !apple
	return modifiers(e.Get("shiftKey").Bool(), e.Get("ctrlKey").Bool() && !altGr, e.Get("altKey").Bool() && !altGr, e.Get("metaKey").Bool())
}

func (p *page) pointer(e js.Value) Pointer {
	box := p.box.Call("getBoundingClientRect")
	at := geom.Pt(e.Get("clientX").Float()-box.Get("left").Float(), e.Get("clientY").Float()-box.Get("top").Float())
	return Pointer{Position: at.Mul(p.geometry.scale), Modifiers: domModifiers(e)}
}

func (p *page) listenToPointer() {
	prevent := func(e js.Value) { e.Call("preventDefault") }
	p.listen(p.box, "contextmenu", prevent)
	p.listen(p.box, "mousedown", prevent) // it would take the focus from the field
	for _, kind := range []string{"pointerdown", "pointermove", "pointerup"} {
		p.listen(p.box, kind, func(e js.Value) {
			held := Buttons(e.Get("buttons").Int()) & (2*Forward - 1) // the bits are the same
			switch {
			case !e.Get("isPrimary").Bool():
				return
			case kind == "pointerdown":
				if p.raise(); e.Get("isTrusted").Bool() {
					p.box.Call("setPointerCapture", e.Get("pointerId"))
				}
			case p.held == 0: // a drag that began elsewhere
				held = 0
			}
			p.held.update(p.w, p.pointer(e), held)
		})
	}
	for _, kind := range []string{"pointerleave", "pointercancel"} {
		p.listen(p.box, kind, func(e js.Value) {
			if leave := p.pointer(e); e.Get("isPrimary").Bool() {
				p.held, leave.Action = 0, Leave
				p.w.send(leave)
			}
		})
	}
	p.listen(p.box, "wheel", func(e js.Value) {
		prevent(e)
		at, g := p.pointer(e), p.geometry
		pixelLineOrPage := [...]float64{g.scale, g.scale * wheelNotch / 3, float64(g.size.Y)}
		unit := pixelLineOrPage[e.Get("deltaMode").Int()%3]
		p.w.send(Wheel{at.Position, geom.Pt(e.Get("deltaX").Float(), e.Get("deltaY").Float()).Mul(unit), at.Modifiers})
	})
}

func (p *page) listenToKeys() {
	p.listen(p.field, "focus", func(js.Value) { p.w.send(Focus{true}) })
	p.listen(p.field, "blur", func(js.Value) { p.w.send(Focus{false}) })
	p.listen(p.field, "keydown", p.keyDown)
	p.listen(p.field, "keyup", func(e js.Value) {
		if !e.Get("key").Truthy() { // autofill sends events that are not KeyboardEvents
			return
		}
		code := e.Get("code").String()
		p.w.send(Key{Name: p.names[code], Modifiers: domModifiers(e), Location: domLocations[e.Get("location").Int()]})
		delete(p.names, code)
	})
	p.listen(p.field, "paste", p.paste.take)
	// The field is empty but for a composition, so all that it holds is new.
	commit := func(js.Value) {
		p.w.send(Text{p.field.Get("value").String()})
		p.field.Set("value", "")
	}
	p.listen(p.field, "compositionend", commit)
	p.listen(p.field, "input", func(e js.Value) {
		if e.Get("isComposing").Truthy() {
			p.w.send(Composition{p.field.Get("value").String()})
		} else {
			commit(e)
		}
	})
}

func (p *page) keyDown(e js.Value) {
	const toInputMethod = 229
	if !e.Get("key").Truthy() || e.Get("isComposing").Bool() || e.Get("keyCode").Int() == toInputMethod {
		return
	}
	key, code, m := e.Get("key").String(), e.Get("code").String(), domModifiers(e)
	k := Key{Name: domKeyName(key, code, m), Down: true, Modifiers: m, Location: domLocations[e.Get("location").Int()]}
	if p.names[code] = k.Name; k.Name == "V" && m.Shortcut() || k.Name == KeyInsert && m == Shift {
		p.paste.expect()
	} else if !isBrowserKey(k, key) {
		e.Call("preventDefault")
	}
	p.w.send(k)
}

// isBrowserKey reports whether the browser should act on k too: by typing it, or by
// reloading, zooming, going to its address bar or opening its tools. domKey is the
// event's key, which on AZERTY is "-" for the key named "6".
func isBrowserKey(k Key, domKey string) bool {
	switch types := utf8.RuneCountInString(string(k.Name)) == 1 || k.Name == KeySpace; {
	case k.Name == "", k.Name == "F5", k.Name == "F11", k.Name == "F12":
		return true
	case types && k.Modifiers.Shortcut():
		return strings.Contains("RL+=-0", string(k.Name)) || domKey == "-" || domKey == "+" ||
			k.Name == "I" && k.Modifiers&(Shift|Alt) != 0
	default:
		return types
	}
}

// domLocations maps KeyboardEvent.location.
var domLocations = map[int]KeyLocation{2: LocationRight, 3: LocationKeypad}

// domPunctuation holds what keys type without Shift on a US keyboard.
var domPunctuation = map[string]KeyName{
	"Backquote": "`", "Minus": "-", "Equal": "=", "BracketLeft": "[", "BracketRight": "]", "Backslash": `\`,
	"Semicolon": ";", "Quote": "'", "Comma": ",", "Period": ".", "Slash": "/",
}

// domKeyName names a key by its meaning, or by its position if that is in the digit row,
// or the meaning is hidden by a modifier or is not Latin.
func domKeyName(key, code string, m Modifiers) KeyName {
	r, size := utf8.DecodeRuneInString(key)
	switch {
	case strings.HasPrefix(code, "Digit"):
		return KeyName(strings.TrimPrefix(code, "Digit"))
	case key == " ":
		return KeySpace
	case key == "Meta":
		return KeySuper
	case key == "Dead", key == "Unidentified", key == "AltGraph":
		return ""
	case size < len(key):
		return KeyName(key)
	}
	if unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) || !unicode.IsLetter(r) && m&Shift != 0 || apple && m&Alt != 0 {
		if letter := strings.TrimPrefix(code, "Key"); len(letter) == 1 {
			return KeyName(letter)
		} else if name, ok := domPunctuation[code]; ok {
			return name
		}
	}
	return KeyName(unicode.ToUpper(r))
}
