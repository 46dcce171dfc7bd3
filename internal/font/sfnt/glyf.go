package sfnt

import (
	"encoding/binary"
	"slices"

	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/lamina-gfx/lamina/internal/font/gotext"
)

// maxGlyphPoints limits the points and components of a TrueType glyph, with its
// components expanded. The format counts each in 16 bits.
const maxGlyphPoints = 1 << 17

// glyphHeader is the length of the number of contours and the bounds that start a glyph.
const glyphHeader = 10

// A glyphArray is the data of each glyph, as the glyf and gvar tables hold it.
type glyphArray struct {
	offsets []uint32
	data    []byte
}

func newGlyphArray(offsets []byte, count int, long bool, data []byte) glyphArray {
	parsed, _ := tables.ParseLoca(offsets, count, long)
	return glyphArray{parsed, data}
}

func (a glyphArray) len() int { return max(len(a.offsets)-1, 0) }

// at returns the data of g, or false if its offsets make no sense.
func (a glyphArray) at(g int) ([]byte, bool) {
	switch start, end := a.offsets[g], a.offsets[g+1]; {
	case start == end:
		return nil, true
	case start < end && int64(end) <= int64(len(a.data)):
		return slices.Clip(a.data[start:end]), true
	}
	return nil, false
}

// size returns the bytes of all glyphs, which damaged offsets may make overlap.
func (a glyphArray) size() (n int64) {
	for g := range a.len() {
		data, _ := a.at(g)
		n += int64(len(data))
	}
	return n
}

// without returns 32-bit offsets and the data, with some glyphs made empty.
func (a glyphArray) without(damaged map[uint16]bool) (offsets, data []byte) {
	offsets = make([]byte, 4, 4*len(a.offsets))
	for g := range a.len() {
		if item, _ := a.at(g); !damaged[uint16(g)] {
			data = append(data, item...)
		}
		offsets = binary.BigEndian.AppendUint32(offsets, uint32(len(data)))
	}
	return offsets, data
}

// A glyphValidator finds the TrueType glyphs that have bad offsets, that contain
// themselves or a damaged glyph, or that have too many points. go-text expands
// components twenty deep without counting them.
type glyphValidator struct {
	glyf       glyphArray
	damaged    map[uint16]bool
	points     []int32 // zero until known
	components []bool
}

// validate adds to damaged, and returns which glyphs are components of others.
func (a glyphArray) validate(damaged map[uint16]bool) (components []bool) {
	w := glyphValidator{a, damaged, make([]int32, a.len()), make([]bool, a.len())}
	for g := range a.len() {
		w.visit(g)
	}
	return w.components
}

const tooManyPoints = maxGlyphPoints + 1

func (w *glyphValidator) visit(g int) int {
	if g >= len(w.points) {
		return tooManyPoints
	}
	if w.points[g] == 0 {
		w.points[g] = tooManyPoints // for a component that leads back here
		if n := w.count(g); n < tooManyPoints && !w.damaged[uint16(g)] {
			w.points[g] = int32(n)
		} else {
			w.damaged[uint16(g)] = true
		}
	}
	return int(w.points[g])
}

func (w *glyphValidator) count(g int) int {
	data, ok := w.glyf.at(g)
	if ok && len(data) == 0 {
		return 1
	}
	if len(data) < glyphHeader {
		return tooManyPoints
	}
	u16 := func(at int) int { return int(binary.BigEndian.Uint16(data[at:])) }
	switch contours := int(int16(u16(0))); {
	case contours == 0:
		return 1
	case contours > 0:
		// A point takes a byte or more, unless it repeats the one before.
		if last := glyphHeader + 2*contours - 2; last+2 <= len(data) && u16(last) < 256+8*len(data) {
			return 2 + u16(last)
		}
		return tooManyPoints
	}
	const words, scale, more, twoScales, matrix = 0x01, 0x08, 0x20, 0x40, 0x80
	for at, n := glyphHeader, 1; at+4 <= len(data) && n < tooManyPoints; {
		flags, part := u16(at), u16(at+2)
		if part < len(w.components) {
			w.components[part] = true
		}
		n += w.visit(part)
		if flags&more == 0 {
			return n
		}
		at += 6 + 2*(flags&words)
		switch {
		case flags&scale != 0:
			at += 2
		case flags&twoScales != 0:
			at += 4
		case flags&matrix != 0:
			at += 8
		}
	}
	return tooManyPoints
}

// parseEach adds to damaged the glyphs that go-text cannot parse.
func (a glyphArray) parseEach(damaged map[uint16]bool) {
	parse := func(data []byte) (err error) {
		defer gotext.Recover(&err)
		_, _, err = tables.ParseGlyph(data)
		return err
	}
	for g := range a.len() {
		if data, _ := a.at(g); len(data) > 0 && !damaged[uint16(g)] && parse(data) != nil {
			damaged[uint16(g)] = true
		}
	}
}
