// Package xkb turns an X server's key codes into symbols and text.
//
// The core protocol cannot tell a second layout from AltGr, so this speaks the four
// requests of the XKEYBOARD extension that it needs, for which xgb has no package.
package xkb

import (
	"errors"
	"unicode"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"github.com/lamina-gfx/lamina/window/internal/xconn"
)

// Requests, and their arguments.
const (
	useExtension, selectEvents, getMap, perClientFlags = 0, 1, 8, 21

	coreKeyboard     = 0x100
	newKeyboardOrMap = 1 | 2
	typesAndSymbols  = 1 | 2
	detectableRepeat = 1
)

// A Keyboard follows the server's layouts. It belongs to the goroutine that reads
// the connection's events.
type Keyboard struct {
	conn          *xconn.Conn
	opcode, event byte
	types         []keyType
	keys          [256]key
}

// A keyType says which modifiers choose which level of a key.
type keyType struct {
	mask   byte
	levels map[byte]level
}

type level struct{ index, preserved byte }

type key struct {
	types [4]byte
	// groups counts the layouts in its low bits, and says how others are brought into range.
	groups, width byte
	symbols       []Keysym
}

// New reads the layouts, and asks that a held key repeat without releases.
func New(conn *xconn.Conn) (*Keyboard, error) {
	extension := conn.Extension("XKEYBOARD")
	if extension == nil {
		return nil, errors.New("the server lacks the XKEYBOARD extension")
	}
	k := &Keyboard{conn: conn, opcode: extension.MajorOpcode, event: extension.FirstEvent}
	k.request(useExtension, true, 1, 0)
	k.request(selectEvents, false, coreKeyboard, newKeyboardOrMap, 0, newKeyboardOrMap, typesAndSymbols, typesAndSymbols)
	k.request(perClientFlags, true, coreKeyboard, 0, detectableRepeat, 0, detectableRepeat, 0, 0, 0, 0, 0, 0, 0)
	return k, k.load()
}

func (k *Keyboard) request(minor byte, replies bool, arguments ...uint16) *xgb.Cookie {
	b := make([]byte, 4+2*len(arguments))
	b[0], b[1] = k.opcode, minor
	xgb.Put16(b[2:], uint16(len(b)/4))
	for i, a := range arguments {
		xgb.Put16(b[4+2*i:], a)
	}
	cookie := k.conn.NewCookie(true, replies)
	k.conn.NewRequest(b, cookie)
	return cookie
}

// Handle reports whether e was about the layouts, and if so follows it.
func (k *Keyboard) Handle(e xgb.Event) bool {
	raw, ok := e.(xconn.Event)
	if ok = ok && raw[0]&0x7f == k.event; ok {
		_ = k.load() // the old layouts are the best there is
	}
	return ok
}

func (k *Keyboard) load() error {
	reply, err := k.request(getMap, true, coreKeyboard, typesAndSymbols, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0).Reply()
	if err != nil {
		return err
	}
	short := false
	take := func(n int) []byte {
		if n > len(reply) {
			short = true
			return make([]byte, n)
		}
		b := reply[:n]
		reply = reply[n:]
		return b
	}
	head := take(40)
	types := make([]keyType, head[15])
	for i := range types {
		t := take(8)
		entries, preserved := take(8*int(t[5])), make([]byte, 4*int(t[5]))
		if t[6] != 0 {
			preserved = take(len(preserved))
		}
		types[i] = keyType{t[0], map[byte]level{}}
		for j := int(t[5]) - 1; j >= 0; j-- { // the first that matches counts
			if e := entries[8*j:]; e[0] != 0 {
				types[i].levels[e[1]] = level{e[2], preserved[4*j]}
			}
		}
	}
	var keys [256]key
	for i := range head[20] {
		b := take(8)
		symbols := take(4 * int(xgb.Get16(b[6:])))
		key := key{types: [4]byte(b), groups: b[4], width: b[5]}
		for ; len(symbols) > 0; symbols = symbols[4:] {
			key.symbols = append(key.symbols, Keysym(xgb.Get32(symbols)))
		}
		keys[head[17]+i] = key
	}
	if short {
		return errors.New("the server's keyboard map is cut short")
	}
	k.types, k.keys = types, keys
	return nil
}

// An event's state has its layout in these bits.
const groupShift, groupMask = 13, 3 << 13

// Lookup returns what a key means in the state that its event carries.
func (k *Keyboard) Lookup(code xproto.Keycode, state uint16) Keysym {
	key := &k.keys[code]
	group, groups := int(state&groupMask>>groupShift), int(key.groups&0xf)
	const clamp, redirect = 0x40, 0x80
	switch {
	case groups == 0:
		return 0
	case group < groups:
	case key.groups&clamp != 0:
		group = groups - 1
	case key.groups&redirect != 0:
		group = int(key.groups>>4&3) % groups
	default:
		group %= groups
	}
	if int(key.types[group]) >= len(k.types) {
		return 0
	}
	t := k.types[key.types[group]]
	l := t.levels[byte(state)&t.mask]
	i := group*int(key.width) + int(l.index)
	if i >= len(key.symbols) {
		return 0
	}
	sym, consumed := key.symbols[i], t.mask&^l.preserved
	if r := sym.Rune(); byte(state)&^consumed&xproto.ModMaskLock != 0 && unicode.IsLower(r) {
		return unicodeBase + Keysym(unicode.ToUpper(r))
	}
	return sym
}

// Label returns the keysym that names a key: what it means with no modifier but Num Lock.
// If that is a character of another script, it is what the key means in a Latin layout.
func (k *Keyboard) Label(code xproto.Keycode, state uint16) Keysym {
	const numLock = xproto.ModMask2
	isNonLatin := func(s Keysym) bool { return s.Rune() > unicode.MaxLatin1 && !unicode.Is(unicode.Latin, s.Rune()) }
	sym := k.lookupBase(code, state&(groupMask|numLock))
	if !isNonLatin(sym) {
		return sym
	}
	for group := range uint16(4) {
		if other := k.lookupBase(code, group<<groupShift); !isNonLatin(other) && other.Rune() != 0 {
			return other
		}
	}
	// No layout is Latin.
	for firstCode, row := range qwertyRows {
		if index := int(code) - int(firstCode); index >= 0 && index < len(row) {
			return Keysym(row[index])
		}
	}
	return sym
}

// qwertyRows holds the rows of a US keyboard, by their first key codes.
var qwertyRows = map[xproto.Keycode]string{10: "1234567890-=", 24: "qwertyuiop[]", 38: "asdfghjkl;'`", 52: "zxcvbnm,./"}

// lookupBase is Lookup, except that a key whose Shift level is a digit gives that digit.
// AZERTY, Czech and Slovak layouts have their digits there.
func (k *Keyboard) lookupBase(code xproto.Keycode, state uint16) Keysym {
	if shifted := k.Lookup(code, state|xproto.ModMaskShift); shifted >= '0' && shifted <= '9' {
		return shifted
	}
	return k.Lookup(code, state)
}
