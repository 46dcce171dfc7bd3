// Package colr finds the records of a glyph in an OpenType COLR table. Text layout takes bounds from them, and
// colrlayers draws them.
package colr

import (
	"encoding/binary"
	"errors"
	"iter"
	"sort"
)

// ErrOutOfRange is the error of every lookup that fails.
var ErrOutOfRange = errors.New("an offset or count leads outside its table")

// The offsets of the header's fields. Those from baseGlyphListField on exist from version 1.
const (
	versionField          = 0
	baseGlyphCountField   = 2
	baseGlyphRecordsField = 4
	layerRecordsField     = 8
	layerCountField       = 12
	baseGlyphListField    = 14
	clipListField         = 22
)

// A Table is the bytes of a COLR table.
type Table []byte

// FindPaint returns the table from the root paint of glyphID on, or nil if glyphID is not a version 1 glyph.
func (t Table) FindPaint(glyphID int) ([]byte, error) {
	var r reader
	if r.uint16(t, versionField) == 0 || r.uint32(t, baseGlyphListField) == 0 {
		return nil, r.err
	}
	list := r.from(t, r.uint32(t, baseGlyphListField))
	record := r.findRange(r.from(list, 4), r.uint32(list, 0), 6, 0, glyphID)
	if record == nil {
		return nil, r.err
	}
	paint := r.from(list, r.uint32(record, 2))
	return paint, r.err
}

// FindClipBox returns the table from the clip box of glyphID on, or nil if it has none. The box is a format byte,
// which is 2 if a variation index follows, and four 16-bit coordinates; they are within the result.
// t must have version 1 or later.
func (t Table) FindClipBox(glyphID int) ([]byte, error) {
	const boxBytes = 9
	var r reader
	if r.uint32(t, clipListField) == 0 {
		return nil, r.err
	}
	list := r.from(t, r.uint32(t, clipListField))
	record := r.findRange(r.from(list, 5), r.uint32(list, 1), 7, 2, glyphID)
	if record == nil {
		return nil, r.err
	}
	box := r.from(list, r.uint32(record, 3)&0xFFFFFF)
	r.slice(box, 0, boxBytes)
	return box, r.err
}

// Layers is the layer records of a version 0 glyph.
type Layers []byte

// FindLayers returns the layers of glyphID, or nil if it is not a version 0 glyph.
func (t Table) FindLayers(glyphID int) (Layers, error) {
	var r reader
	records := r.from(t, r.uint32(t, baseGlyphRecordsField))
	record := r.findRange(records, r.uint16(t, baseGlyphCountField), 6, 0, glyphID)
	if record == nil {
		return nil, r.err
	}
	if r.uint16(record, 4) == 0 {
		return Layers{}, r.err
	}
	allLayers := r.slice(t, r.uint32(t, layerRecordsField), 4*r.uint16(t, layerCountField))
	layers := r.slice(allLayers, 4*r.uint16(record, 2), 4*r.uint16(record, 4))
	return layers, r.err
}

// All yields the glyph ID and the palette entry of each layer, from the bottom up.
func (l Layers) All() iter.Seq2[int, int] {
	return func(yield func(glyphID, paletteEntry int) bool) {
		for rest := l; len(rest) > 0; rest = rest[4:] {
			if !yield(int(binary.BigEndian.Uint16(rest)), int(binary.BigEndian.Uint16(rest[2:]))) {
				return
			}
		}
	}
}

// FindRange searches count sorted records of recordSize bytes for the one whose range contains glyphID, and returns
// records from that one on, or nil. A range's first glyph is at offset 0 and its last at lastGlyphOffset.
// The other tables of colour glyphs have such records too.
func FindRange(records []byte, count, recordSize, lastGlyphOffset, glyphID int) ([]byte, error) {
	var r reader
	record := r.findRange(records, count, recordSize, lastGlyphOffset, glyphID)
	return record, r.err
}

// A reader reads big-endian fields. A read that is out of range returns zero or nil, and sets err.
type reader struct{ err error }

func (r *reader) slice(data []byte, offset, length int) []byte {
	if offset < 0 || length < 0 || length > len(data)-offset {
		r.err = ErrOutOfRange
		return nil
	}
	return data[offset : offset+length]
}

func (r *reader) from(data []byte, offset int) []byte { return r.slice(data, offset, len(data)-offset) }

func (r *reader) uint16(data []byte, offset int) int {
	field := r.slice(data, offset, 2)
	if field == nil {
		return 0
	}
	return int(binary.BigEndian.Uint16(field))
}

func (r *reader) uint32(data []byte, offset int) int {
	return r.uint16(data, offset)<<16 | r.uint16(data, offset+2)
}

func (r *reader) findRange(records []byte, count, recordSize, lastGlyphOffset, glyphID int) []byte {
	i := sort.Search(count, func(i int) bool { return r.uint16(records, i*recordSize+lastGlyphOffset) >= glyphID })
	if i == count || r.uint16(records, i*recordSize) > glyphID || r.err != nil {
		return nil
	}
	return records[i*recordSize:]
}
