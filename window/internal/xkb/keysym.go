package xkb

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

//go:generate go run gen.go /usr/include/X11/keysymdef.h

// A Keysym is X's number for what a key means.
type Keysym uint32

const (
	unicodeBase          = 0x1000000
	backspace, escape    = 0xff08, 0xff1b
	keypad, keypadEquals = 0xff80, 0xffbd
)

// Rune returns the character that s types, or 0.
func (s Keysym) Rune() rune {
	switch {
	case s >= ' ' && s <= '~', s >= 0xa0 && s <= 0xff:
		return rune(s)
	case s >= unicodeBase+' ' && s <= unicodeBase+0x10ffff:
		return rune(s - unicodeBase)
	case s == keypad:
		return ' '
	case s >= keypad+'*' && s <= keypad+'9', s == keypadEquals:
		return rune(s - keypad)
	}
	return legacy[s]
}

// An accent is what a dead key adds to a letter, and what it types alone.
type accent struct{ mark, alone rune }

var deadKeys = map[Keysym]accent{
	0xfe50: {0x300, '`'}, 0xfe51: {0x301, '´'}, 0xfe52: {0x302, '^'}, 0xfe53: {0x303, '~'}, 0xfe54: {0x304, '¯'},
	0xfe55: {0x306, '˘'}, 0xfe56: {0x307, '˙'}, 0xfe57: {0x308, '¨'}, 0xfe58: {0x30a, '°'}, 0xfe59: {0x30b, '˝'},
	0xfe5a: {0x30c, 'ˇ'}, 0xfe5b: {0x327, '¸'}, 0xfe5c: {0x328, '˛'}, 0xfe5d: {0x345, 'ͺ'}, 0xfe5e: {0x3099, '゛'},
	0xfe5f: {0x309a, '゜'}, 0xfe60: {0x323, '.'}, 0xfe61: {0x309, 'ˀ'}, 0xfe62: {0x31b, 'ʼ'}, 0xfe63: {0x338, '/'},
	0xfe64: {0x313, '᾿'}, 0xfe65: {0x314, '῾'}, 0xfe66: {0x30f, '˵'}, 0xfe67: {0x325, '˳'}, 0xfe68: {0x331, 'ˍ'},
	0xfe6e: {0x326, ','},
}

// exceptions are the pairs that keyboards compose and Unicode does not. With a
// space, two accents give the ASCII quotes whose keys they have taken.
var exceptions = strings.NewReplacer(
	" \u0301", "'", " \u0308", `"`,
	"o\u0338", "ø", "O\u0338", "Ø", "l\u0338", "ł", "L\u0338", "Ł", "d\u0338", "đ", "D\u0338", "Đ", "h\u0338", "ħ", "H\u0338", "Ħ",
)

// A Composer joins dead keys to what follows them. The zero value is ready.
type Composer struct{ pending []accent }

// Pending returns the accents that wait for a letter.
func (c *Composer) Pending() (text string) {
	for _, a := range c.pending {
		text += string(a.alone)
	}
	return text
}

// Cancel reports whether s takes back pending accents, and so means nothing else.
func (c *Composer) Cancel(s Keysym) bool {
	if len(c.pending) == 0 || s != backspace && s != escape {
		return false
	}
	c.pending = nil
	return true
}

// Type returns the text that s completes, if any. Accents that do not fit a
// character are typed before it.
func (c *Composer) Type(s Keysym) string {
	const most = 3 // as in polytonic Greek
	a, dead := deadKeys[s]
	r, n := s.Rune(), len(c.pending)
	switch {
	case dead && n < most && (n == 0 || c.pending[n-1] != a):
		c.pending = append(c.pending, a)
		return ""
	case dead:
		r = 0
	case r == 0:
		if modifier := s >= 0xffe1 && s <= 0xffee || s >= 0xfe01 && s <= 0xfe13 || s == 0xff7e || s == 0xff7f; !modifier {
			c.pending = nil
		}
		return ""
	case n == 0:
		return string(r)
	}
	alone, joined := c.Pending(), string(r)
	for i := range c.pending {
		joined += string(c.pending[n-1-i].mark)
	}
	c.pending = nil
	if joined = norm.NFC.String(exceptions.Replace(joined)); len([]rune(joined)) == 1 {
		return joined
	}
	if r == 0 || r == ' ' {
		return alone
	}
	return alone + string(r)
}
