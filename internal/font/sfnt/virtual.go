package sfnt

import (
	"bytes"
	"encoding/binary"
	"maps"
	"slices"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"

	"github.com/lamina-gfx/lamina/internal/font/gotext"
)

// hiddenTables are not shown to go-text, which copies each table that it parses. It would
// also expand every paint graph of COLR into a tree, which for a graph that shares its
// branches may never end, and run the subroutines of CFF without limit.
var hiddenTables = []string{"COLR", "CFF ", "CFF2", "sbix"}

// A virtualFile is a font file for go-text that consists of chosen tables. Only its directory is
// stored. The offset of a table is its index plus virtualOffset, as go-text reads each in one call.
type virtualFile struct {
	*bytes.Reader // the directory
	tags          []string
	tables        map[string][]byte
	editGlyf      func(table []byte)
}

const virtualOffset = 1 << 30

func (v *virtualFile) ReadAt(p []byte, offset int64) (int, error) {
	if offset < virtualOffset {
		return v.Reader.ReadAt(p, offset)
	}
	tag := v.tags[offset-virtualOffset]
	n := copy(p, v.tables[tag])
	// Version 3 of post is version 2 without the names of glyphs, which take a sixth of an emoji font's memory.
	if tag == "post" && bytes.HasPrefix(p, []byte{0, 2, 0, 0}) {
		p[1] = 3
	}
	if tag == "glyf" && v.editGlyf != nil {
		v.editGlyf(p)
	}
	return n, nil
}

// parseVirtualFile parses a font of the given flavor from tables. The result refers to none
// of their bytes. If editGlyf is not nil, it changes go-text's copy of the glyf table.
func parseVirtualFile(flavor ot.Tag, tables map[string][]byte, editGlyf func([]byte)) (_ *font.Font, err error) {
	defer gotext.Recover(&err)
	be, tags := binary.BigEndian, slices.Sorted(maps.Keys(tables))
	directory := be.AppendUint16(be.AppendUint32(nil, uint32(flavor)), uint16(len(tags)))
	directory = append(directory, make([]byte, 6)...)
	for i, tag := range tags {
		directory = be.AppendUint32(append(directory, tag...), 0)
		directory = be.AppendUint32(be.AppendUint32(directory, uint32(virtualOffset+i)), uint32(len(tables[tag])))
	}
	loader, err := ot.NewLoader(&virtualFile{bytes.NewReader(directory), tags, tables, editGlyf})
	if err != nil {
		return nil, err
	}
	return font.NewFont(loader)
}
