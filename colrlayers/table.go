package colrlayers

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/lamina-gfx/lamina/internal/base/corrupt"
	"github.com/lamina-gfx/lamina/internal/font/colr"
)

// The causes of an error from [Cache.Glyph], with [errors.ErrUnsupported].
var (
	// ErrDamaged marks a glyph whose data makes no sense. It matches picture.ErrCorrupt.
	ErrDamaged = corrupt.Mark(errors.New("damaged colour glyph"))
	// ErrLimit marks a glyph that is too large, too deep or cyclic.
	ErrLimit = errors.New("colour glyph past a limit")
)

// A fault abandons the glyph being read. It is raised by panic, so that the
// reading of each field needs no check of its own, and never leaves the package.
type fault struct{ error }

func fail(cause error, format string, args ...any) {
	check(fmt.Errorf("%w: %w", cause, fmt.Errorf(format, args...)))
}

// check makes a fault of an error that already names its cause.
func check(err error) {
	if err != nil {
		panic(fault{err})
	}
}

// rescue, when deferred, turns a fault or any other panic into *err.
func rescue(err *error) {
	switch r := recover().(type) {
	case nil:
	case fault:
		*err = r.error
	case error:
		*err = fmt.Errorf("%w: %w", ErrDamaged, r)
	default:
		*err = fmt.Errorf("%w: %v", ErrDamaged, r)
	}
}

// A table is big-endian font data, from some structure to the end of its
// OpenType table. Reading past the end is a fault.
type table []byte

func (t table) bytes(at, n int) table {
	if at < 0 || n < 0 || n > len(t)-at {
		fail(ErrDamaged, "%w", colr.ErrOutOfRange)
	}
	return t[at : at+n]
}

func (t table) from(at int) table { return t.bytes(at, len(t)-at) }

func (t table) u8(at int) int  { return int(t.bytes(at, 1)[0]) }
func (t table) u16(at int) int { return int(binary.BigEndian.Uint16(t.bytes(at, 2))) }
func (t table) i16(at int) int { return int(int16(t.u16(at))) }
func (t table) u24(at int) int { return t.u8(at)<<16 | t.u16(at+1) }
func (t table) u32(at int) int { return int(binary.BigEndian.Uint32(t.bytes(at, 4))) }
func (t table) i32(at int) int { return int(int32(t.u32(at))) }

// optional follows the 32-bit offset at a place, and returns nil if it is null.
func (t table) optional(at int) table {
	if offset := t.u32(at); offset != 0 {
		return t.from(offset)
	}
	return nil
}

// find is [colr.FindRange] on the records that t starts with.
func (t table) find(count, recordSize, lastGlyphOffset, glyphID int) table {
	return requireIntact(colr.FindRange(t, count, recordSize, lastGlyphOffset, glyphID))
}

// requireIntact returns value, the result of a lookup, or raises a fault that wraps ErrDamaged and err.
func requireIntact[T any](value T, err error) T {
	if err != nil {
		fail(ErrDamaged, "%w", err)
	}
	return value
}
