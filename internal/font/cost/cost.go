// Package cost estimates what go-text would spend on a font's tables, without parsing them.
//
// Any number of offsets may point at the same bytes, and go-text parses those again for
// each, so a few kilobytes can expand to gigabytes. A [Budget] follows the same offsets
// and stops at a limit. Its unit is about one byte of parsed data.
package cost

import (
	"encoding/binary"
	"errors"
	"iter"
)

// ErrExceeded marks a table whose cost exceeds the budget.
var ErrExceeded = errors.New("its structures expand past the limit on parsing")

// structureCost is charged for each structure that an offset leads to.
const structureCost = 64

// A Budget is the cost that may still be spent. It is exceeded once it is negative.
type Budget struct{ Remaining int64 }

// Exceeded reports whether more was charged than b allowed.
func (b *Budget) Exceeded() bool { return b.Remaining < 0 }

func (b *Budget) charge(count, size int) { b.Remaining -= int64(count) * int64(size) }

// A table is big-endian data from some structure to the end of its OpenType table.
// Fields past the end read as zero: go-text stops there, which costs nothing more.
type table []byte

func (t table) u16(at int) int {
	if at+2 > len(t) {
		return 0
	}
	return int(binary.BigEndian.Uint16(t[at:]))
}

// u32 clamps its result to the range of a 32-bit int.
func (t table) u32(at int) int { return min(t.u16(at), 0x7FFF)<<16 | t.u16(at+2) }

// follow returns the structure at offset, or nil if offset is null or out of range.
func (t table) follow(offset int) table {
	if offset == 0 || offset > len(t) {
		return nil
	}
	return t[offset:]
}

// child follows the 16-bit offset in the field at.
func (t table) child(at int) table { return t.follow(t.u16(at)) }

// fit returns count, or zero if that many elements of size bytes from start do not fit in t.
func (t table) fit(count, start, size int) int {
	if count > (len(t)-start)/size {
		return 0
	}
	return count
}

// array charges for the elements of size bytes that follow the count in the field at, and returns that count.
func (b *Budget) array(t table, at, size int) int {
	count := t.fit(t.u16(at), at+2, size)
	b.charge(count, size)
	return count
}

// records yields the positions of count records of size bytes from start, until b is exceeded.
func (b *Budget) records(t table, count, start, size int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range t.fit(count, start, size) {
			b.charge(1, structureCost)
			if b.Exceeded() || !yield(start+i*size) {
				return
			}
		}
	}
}

// children yields the structures of the 16-bit offsets that follow the count in the field at, until b is exceeded.
func (b *Budget) children(t table, at int) iter.Seq[table] {
	return func(yield func(table) bool) {
		count := t.fit(t.u16(at), at+2, 2)
		b.charge(count, structureCost)
		for i := range count {
			if b.Exceeded() || !yield(t.child(at+2+2*i)) {
				return
			}
		}
	}
}

// ChargeTable charges for the table with the given tag and data. It returns the cost of
// applying each lookup of GSUB or GPOS, and nil for other tables.
func (b *Budget) ChargeTable(tag string, data []byte) []Lookup {
	t := table(data)
	b.charge(len(t), 1)
	switch tag {
	case "GSUB":
		return b.chargeLayout(t, b.chargeSubstitution)
	case "GPOS":
		return b.chargeLayout(t, b.chargePositioning)
	case "GDEF":
		b.chargeDefinitions(t)
	case "HVAR", "VVAR":
		b.ChargeVariationStore(t.follow(t.u32(4)))
	case "MVAR":
		b.ChargeVariationStore(t.child(10))
	case "cmap":
		for record := range b.records(t, t.u16(2), 4, 8) {
			b.chargeCharacterMap(t.follow(t.u32(record + 4)))
		}
	case "morx":
		b.chargeMetamorphosis(t)
	case "kern", "kerx":
		if t.u16(0) == 0 {
			b.chargeAppleSubtables(t, t.u16(2))
		} else {
			b.chargeAppleSubtables(t, t.u32(4))
		}
	}
	return nil
}
