//go:build !js

package window

// A windowsKeyboard gives what Gio's key events omit on Windows.
type windowsKeyboard interface {
	// typesWithAltGr reports whether the layout maps virtualKey, with Control and Alt, to a
	// character or a dead key.
	typesWithAltGr(virtualKey byte, shift bool) bool
	isRightAltDown() bool
}

// punctuationVirtualKeys inverts Gio's names for the keys that type neither a letter nor a digit.
var punctuationVirtualKeys = map[KeyName][]byte{
	KeySpace: {0x20}, ";": {0xba}, "+": {0xbb}, ",": {0xbc}, "-": {0xbd}, ".": {0xbe}, "/": {0xbf},
	"`": {0xc0}, "[": {0xdb}, `\`: {0xdc, 0xe2}, "]": {0xdd}, "'": {0xde},
}

// resolveAltGr removes AltGr from e, since Windows reports that key as Control and Alt. As on
// X11, AltGr is then no modifier, and its own presses have no name.
//
// Control and Alt count as AltGr with a key that they make type, as they do throughout Windows,
// and with any key while the right Alt key of a layout that has AltGr is down.
func resolveAltGr(e Key, keyboard windowsKeyboard) Key {
	const altGr = Control | Alt
	isAltGrDown := func() bool { return keyboard.isRightAltDown() && layoutHasAltGr(keyboard) }
	switch {
	case e.Name == KeyControl || e.Name == KeyAlt:
		if e.Down && isAltGrDown() {
			e.Name = ""
		}
	case e.Modifiers&altGr == altGr && (keyTypesWithAltGr(e, keyboard) || isAltGrDown()):
		e.Modifiers &^= altGr
	}
	return e
}

func keyTypesWithAltGr(e Key, keyboard windowsKeyboard) bool {
	virtualKeys, isPunctuation := punctuationVirtualKeys[e.Name]
	if !isPunctuation && len(e.Name) == 1 && isAlphanumeric(e.Name[0]) {
		virtualKeys = []byte(e.Name)
	}
	for _, virtualKey := range virtualKeys {
		if keyboard.typesWithAltGr(virtualKey, e.Modifiers&Shift != 0) {
			return true
		}
	}
	return false
}

// isAlphanumeric reports whether c is its own virtual key code.
func isAlphanumeric(c byte) bool { return c >= '0' && c <= '9' || c >= 'A' && c <= 'Z' }

func layoutHasAltGr(keyboard windowsKeyboard) bool {
	const firstOEMKey, lastOEMKey = 0xba, 0xe2
	for virtualKey := byte('0'); virtualKey <= lastOEMKey; virtualKey++ {
		if (isAlphanumeric(virtualKey) || virtualKey >= firstOEMKey) && keyboard.typesWithAltGr(virtualKey, false) {
			return true
		}
	}
	return false
}
