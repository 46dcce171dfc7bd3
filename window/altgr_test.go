//go:build !js

package window

import (
	"strings"
	"testing"
)

// A fakeKeyboard lists the virtual keys that type with AltGr, without and with Shift.
type fakeKeyboard struct {
	unshifted, shifted string
	rightAltDown       bool
}

func (k fakeKeyboard) isRightAltDown() bool { return k.rightAltDown }

func (k fakeKeyboard) typesWithAltGr(virtualKey byte, shift bool) bool {
	if shift {
		return strings.IndexByte(k.shifted, virtualKey) >= 0
	}
	return strings.IndexByte(k.unshifted, virtualKey) >= 0
}

func TestAltGrIsNotControl(t *testing.T) {
	const altGr = Control | Alt
	german := fakeKeyboard{unshifted: "QE\xe2", shifted: "\xdb"}
	germanAltGr := german
	germanAltGr.rightAltDown = true
	press := func(name KeyName, m Modifiers) Key { return Key{Name: name, Down: true, Modifiers: m} }
	for name, test := range map[string]struct {
		keyboard       fakeKeyboard
		sent, expected Key
	}{
		"@":                    {germanAltGr, press("Q", altGr), press("Q", 0)},
		"€, AltGr already up":  {german, press("E", altGr), press("E", 0)},
		"|":                    {german, press(`\`, altGr), press(`\`, 0)},
		"ẞ":                    {german, press("[", altGr|Shift), press("[", Shift)},
		"AltGr+S":              {germanAltGr, press("S", altGr), press("S", 0)},
		"AltGr's Control":      {germanAltGr, press(KeyControl, Control), press("", Control)},
		"AltGr's Alt":          {germanAltGr, press(KeyAlt, altGr), press("", altGr)},
		"Control":              {german, press(KeyControl, Control), press(KeyControl, Control)},
		"Control+Q":            {german, press("Q", Control), press("Q", Control)},
		"Control+Alt+S":        {german, press("S", altGr), press("S", altGr)},
		"Control+Alt+End":      {german, press(KeyEnd, altGr), press(KeyEnd, altGr)},
		"US Control+right Alt": {fakeKeyboard{rightAltDown: true}, press("Q", altGr), press("Q", altGr)},
	} {
		if actual := resolveAltGr(test.sent, test.keyboard); actual != test.expected {
			t.Errorf("%s: %+v, expected %+v", name, actual, test.expected)
		}
	}
}
