//go:build linux && !gio

package window

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jezek/xgb/xproto"
	fake "github.com/jezek/xgb/xtest"
)

func TestLayouts(t *testing.T) {
	l := openLiveWindow(t, Options{})
	// These are a PC keyboard's codes. 50 is Shift, 37 Control, 64 Alt, 66 Caps Lock and 77 Num Lock.
	const a, c, e, q, u, y, two, altGr, acute, circumflex, space, keypad1 = "38", "54", "26", "24", "30", "29", "11", "108", "21", "49", "65", "87"
	for _, test := range []struct {
		layout string
		keys   []string
		text   string
		first  KeyName
	}{
		{"us", []string{a, "50+" + a, two, "50+" + two}, "aA2@", "A"},
		{"us", []string{"66", a, two, "50+" + a, "66", a}, "A2aa", KeyCapsLock},
		{"us", []string{keypad1, "77", keypad1, "77"}, "1", KeyEnd},
		{"us", []string{"37+" + c, "64+" + c}, "", KeyControl},
		{"de", []string{y, "47", "50+47", altGr + "+" + q, altGr + "+" + e}, "zöÖ@€", "Z"},
		{"de", []string{acute, e, "50+" + acute, "50+" + a, circumflex, u}, "éÀû", "E"},
		{"de", []string{circumflex, space, circumflex, circumflex, circumflex, q, circumflex, "22", a}, "^^^qa", KeySpace},
		{"de", []string{circumflex, acute, e}, "^´e", "E"},
		{"de", []string{acute, circumflex, e}, "ế", "E"},
		{"fr", []string{q, two, "50+" + two, "66", two, "66"}, "aé2É", "A"},
		{"ru", []string{c, "50+" + c}, "сС", "C"},
		{"gr", []string{"47", a}, "ά", "A"},
		{"fr,ru", []string{"66", q, "66", q}, "йa", "A"},
	} {
		option := ""
		if strings.Contains(test.layout, ",") {
			option = "grp:caps_toggle"
		}
		l.server.Run("setxkbmap", "-layout", test.layout, "-option", option)
		l.pressKeyCodes(test.keys)
		events, text := l.drainEvents(), ""
		for _, e := range filterEvents[Text](events) {
			text += e.Text
		}
		if first := filterEvents[Key](events)[0].Name; text != test.text || first != test.first {
			t.Errorf("%s %v: typed %q from key %q, expected %q from %q", test.layout, test.keys, text, first, test.text, test.first)
		}
	}
}

// pressKeyCodes presses chords of key codes. It goes to XTEST, as xdotool would set the layout.
func (l *liveWindow) pressKeyCodes(chords []string) {
	c := l.connect()
	c.Extension("XTEST")
	for _, chord := range chords {
		var codes []byte
		for part := range strings.SplitSeq(chord, "+") {
			codes = append(codes, 0)
			_, _ = fmt.Sscan(part, &codes[len(codes)-1])
		}
		for _, kind := range []byte{xproto.KeyPress, xproto.KeyRelease} {
			for _, code := range codes {
				fake.FakeInput(c.Conn, kind, code, 0, 0, 0, 0, 0)
			}
			slices.Reverse(codes)
		}
	}
	c.Sync()
}

func TestHeldKeyRepeats(t *testing.T) {
	l := openLiveWindow(t, Options{}, "-ardelay", "50")
	l.server.Run("xdotool", "keydown", "a")
	events := l.waitForEvent(Key{Name: "A", Down: true, Repeat: true})
	if slices.Contains(events, Event(Key{Name: "A"})) {
		t.Errorf("the key was released: %v", events)
	}
}

func TestKeyNamesAndLocations(t *testing.T) {
	l := openLiveWindow(t, Options{})
	const digitRow = "10 11 12 13 14 15 16 17 18 19"
	for _, test := range []struct {
		layout, codes, expected string
		location                KeyLocation
	}{
		{"fr", digitRow + " 20 24", "1 2 3 4 5 6 7 8 9 0 ) A", LocationStandard},
		{"cz", digitRow, "1 2 3 4 5 6 7 8 9 0", LocationStandard},
		{"ir", digitRow, "1 2 3 4 5 6 7 8 9 0", LocationStandard},
		{"ir,fr", digitRow, "1 2 3 4 5 6 7 8 9 0", LocationStandard},
		{"us", "127 107 78 77 77 36 50", "Pause PrintScreen ScrollLock NumLock NumLock Enter Shift", LocationStandard},
		{"us", "104 87 86", "Enter End +", LocationKeypad},
		{"us", "62 105 108 134", "Shift Control Alt Super", LocationRight},
	} {
		l.server.Run("setxkbmap", "-layout", test.layout)
		l.pressKeyCodes(strings.Fields(test.codes))
		var expected []Key
		for name := range strings.FieldsSeq(test.expected) {
			key := Key{Name: KeyName(name), Location: test.location}
			press := key
			press.Down, press.Modifiers = true, modifierBit(key.Name)
			expected = append(expected, press, key)
		}
		actual := slices.DeleteFunc(filterEvents[Key](l.drainEvents()), func(k Key) bool { return k.Name == KeyEscape })
		if !slices.Equal(actual, expected) {
			t.Errorf("%s: codes %s gave %v, expected %v", test.layout, test.codes, actual, expected)
		}
	}
}
