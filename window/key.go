package window

import "strings"

// A KeyName names a key. A key that types is named for what it types without
// Shift, in upper case: "A", "7", "/". On a layout that is not Latin it has the
// name that the same key has on a Latin one, so that shortcuts work. A key
// that types a digit with Shift, as on AZERTY, is named for the digit. The others
// are "F1" to "F24" and the constants here.
type KeyName string

// The keys that type nothing visible.
const (
	KeyEnter       KeyName = "Enter"
	KeyTab         KeyName = "Tab"
	KeySpace       KeyName = "Space"
	KeyEscape      KeyName = "Escape"
	KeyBackspace   KeyName = "Backspace"
	KeyDelete      KeyName = "Delete"
	KeyInsert      KeyName = "Insert"
	KeyLeft        KeyName = "ArrowLeft"
	KeyRight       KeyName = "ArrowRight"
	KeyUp          KeyName = "ArrowUp"
	KeyDown        KeyName = "ArrowDown"
	KeyHome        KeyName = "Home"
	KeyEnd         KeyName = "End"
	KeyPageUp      KeyName = "PageUp"
	KeyPageDown    KeyName = "PageDown"
	KeyMenu        KeyName = "ContextMenu"
	KeyCapsLock    KeyName = "CapsLock"
	KeyNumLock     KeyName = "NumLock"
	KeyScrollLock  KeyName = "ScrollLock"
	KeyPause       KeyName = "Pause"
	KeyPrintScreen KeyName = "PrintScreen"
	KeyShift       KeyName = "Shift"
	KeyControl     KeyName = "Control"
	KeyAlt         KeyName = "Alt"
	KeySuper       KeyName = "Super"
)

// A KeyLocation distinguishes keys that share a name, such as the two Enter keys.
type KeyLocation uint8

// The locations. LocationStandard includes the left key of a pair of modifiers, and any
// key whose location the host does not report.
const (
	LocationStandard KeyLocation = iota
	LocationRight
	LocationKeypad
)

// Modifiers is the set of modifier keys that are held.
type Modifiers uint8

// The modifiers. Super is the Windows or Command key.
const (
	Shift Modifiers = 1 << iota
	Control
	Alt
	Super
)

// modifierKeys holds the key of each modifier, by bit.
var modifierKeys = [...]KeyName{KeyShift, KeyControl, KeyAlt, KeySuper}

// Shortcut reports whether m holds the modifier of shortcuts such as Copy: Command
// on Apple's systems and Control elsewhere.
func (m Modifiers) Shortcut() bool {
	if apple {
		return m&Super != 0
	}
	return m&Control != 0
}

// String returns names joined as in "Shift+Control".
func (m Modifiers) String() string {
	var names []string
	for bit, name := range modifierKeys {
		if m&(1<<bit) != 0 {
			names = append(names, string(name))
		}
	}
	return strings.Join(names, "+")
}

// modifiers returns the set of those that are held.
func modifiers(shift, control, alt, super bool) (m Modifiers) {
	for bit, held := range [...]bool{shift, control, alt, super} {
		if held {
			m |= 1 << bit
		}
	}
	return m
}
