package window

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

// A keyTracker records which keys are down. It sets Key.Repeat and the modifier keys' own
// bits, and synthesises the releases that a system does not report.
type keyTracker struct {
	// held holds the name and location of each key that is down.
	held []Key
	// commandHidesReleases says that no release of another key is reported while Command is
	// down, as on Apple's systems.
	commandHidesReleases bool
	// namesFollowModifiers says that the host names a key for the character that it types,
	// so that a key can go down as "!" and up as "1".
	namesFollowModifiers bool
}

// translate delivers e, unless it has no name or releases a key that is not down, and any
// releases that e implies.
func (t *keyTracker) translate(e Key, deliver func(Event)) {
	identity := Key{Name: e.Name, Location: e.Location}
	index := slices.Index(t.held, identity)
	switch {
	case e.Name == "":
		return
	case index < 0 && !e.Down:
		if t.namesFollowModifiers && isCharacterKey(e) {
			t.releaseMatching(isSymbolKey, e.Modifiers, deliver)
		}
		return
	case index < 0:
		t.held = append(t.held, identity)
	case e.Down:
		e.Repeat = true
	default:
		t.held = slices.Delete(t.held, index, index+1)
	}
	if isModifierKey(e) {
		e.Modifiers = t.correctModifiers(e)
	}
	deliver(e)

	switch {
	case t.commandHidesReleases && (e.Name == KeySuper && !e.Down || e.Modifiers&Super != 0 && !isModifierKey(e)):
		// Releasing at once keeps a second press of the same key from counting as a repeat.
		t.releaseMatching(func(k Key) bool { return !isModifierKey(k) }, e.Modifiers, deliver)
	case t.namesFollowModifiers && e.Name == KeyShift && !e.Repeat:
		t.releaseMatching(isSymbolKey, e.Modifiers, deliver)
	}
}

// correctModifiers returns the modifiers after e, which is for a modifier key. X11 reports
// those before the event, and Gio on macOS reports none.
func (t *keyTracker) correctModifiers(e Key) Modifiers {
	m := e.Modifiers &^ modifierBit(e.Name)
	for _, k := range t.held {
		if k.Name == e.Name || t.commandHidesReleases {
			m |= modifierBit(k.Name)
		}
	}
	return m
}

func (t *keyTracker) releaseAll(deliver func(Event)) {
	t.releaseMatching(func(Key) bool { return true }, 0, deliver)
}

// releaseMatching delivers a release, with modifiers m, for each held key that matches.
func (t *keyTracker) releaseMatching(matches func(Key) bool, m Modifiers, deliver func(Event)) {
	for _, k := range t.held {
		if matches(k) {
			k.Modifiers = m
			deliver(k)
		}
	}
	t.held = slices.DeleteFunc(t.held, matches)
}

// modifierBit returns the modifier that the key with name controls, or 0.
func modifierBit(name KeyName) Modifiers {
	if bit := slices.Index(modifierKeys[:], name); bit >= 0 {
		return 1 << bit
	}
	return 0
}

func isModifierKey(k Key) bool  { return modifierBit(k.Name) != 0 }
func isCharacterKey(k Key) bool { return utf8.RuneCountInString(string(k.Name)) == 1 }

// isSymbolKey reports whether k is named for a character that is not a letter. A letter's
// name is the same with and without Shift.
func isSymbolKey(k Key) bool {
	r, _ := utf8.DecodeRuneInString(string(k.Name))
	return isCharacterKey(k) && !unicode.IsLetter(r)
}
