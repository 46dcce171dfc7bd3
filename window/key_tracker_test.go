package window

import (
	"strings"
	"testing"
)

// trackKeys takes presses and releases, such as "+A/Super" and "-A", and returns those that
// are delivered. ">" marks a key on the right, and "*" a repeat.
func trackKeys(tracker keyTracker, sent string) string {
	var delivered []string
	for word := range strings.FieldsSeq(sent) {
		name, modifierNames, _ := strings.Cut(word[1:], "/")
		name, isRight := strings.CutPrefix(name, ">")
		e := Key{Name: KeyName(name), Down: word[0] == '+'}
		if isRight {
			e.Location = LocationRight
		}
		for modifier := range strings.SplitSeq(modifierNames, "+") {
			e.Modifiers |= modifierBit(KeyName(modifier))
		}
		tracker.translate(e, func(e Event) { delivered = append(delivered, formatKey(e.(Key))) })
	}
	return strings.Join(delivered, " ")
}

func formatKey(k Key) string {
	prefix := "-"
	if k.Repeat {
		prefix = "*"
	} else if k.Down {
		prefix = "+"
	}
	if k.Location == LocationRight {
		prefix += ">"
	}
	return strings.TrimSuffix(prefix+string(k.Name)+"/"+k.Modifiers.String(), "/")
}

func TestNoKeyStaysDown(t *testing.T) {
	macOS, gio := keyTracker{commandHidesReleases: true}, keyTracker{namesFollowModifiers: true}
	for name, test := range map[string]struct {
		tracker        keyTracker
		sent, expected string
	}{
		"Command+Z twice": {
			macOS, "+Super +Z/Super +Z/Super -Super +Z -Z",
			"+Super/Super +Z/Super -Z/Super +Z/Super -Z/Super -Super +Z -Z",
		},
		"released under Command": {macOS, "+W +Super -Super", "+W +Super/Super -Super -W"},
		"Shift outlasts Command": {
			macOS, "+Super +Shift -Super -Shift",
			"+Super/Super +Shift/Shift+Super -Super/Shift -Shift",
		},
		"Super elsewhere": {
			keyTracker{}, "+Super +Z/Super +Z/Super -Super/Super -Z",
			"+Super/Super +Z/Super *Z/Super -Super -Z",
		},
		"both Shift keys": {
			keyTracker{}, "+Shift +>Shift/Shift -Shift/Shift ->Shift/Shift",
			"+Shift/Shift +>Shift/Shift -Shift/Shift ->Shift",
		},
		"Shift released first": {
			gio, "+Shift +W/Shift +!/Shift -Shift -1 -W",
			"+Shift/Shift +W/Shift +!/Shift -Shift -! -W",
		},
		"AltGr released first": {gio, "+@ -Q +@", "+@ -@ +@"},
	} {
		if actual := trackKeys(test.tracker, test.sent); actual != test.expected {
			t.Errorf("%s: delivered %q, expected %q", name, actual, test.expected)
		}
	}
}
