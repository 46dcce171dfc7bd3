package cff

import (
	"sync"

	gocff "github.com/go-text/typesetting/font/cff"
	ot "github.com/go-text/typesetting/font/opentype"
)

// getEmptyTable returns a parsed table with one empty glyph and no subroutines.
var getEmptyTable = sync.OnceValue(func() *gocff.CFF {
	const charStringsOffset = 21
	table, err := gocff.Parse([]byte{
		1, 0, 4, 1, // header
		0, 1, 1, 1, 2, 'a', // names
		0, 1, 1, 1, 3, 139 + charStringsOffset, opCharStrings, // Top DICTs
		0, 0, 0, 0, // strings and global subroutines
		0, 1, 1, 1, 2, opEndChar,
	})
	if err != nil {
		panic(err) // the data is a constant
	}
	return table
})

// NewTable returns a table for go-text whose glyphs are programs. It has no
// subroutines, so running a program takes time in proportion to its length.
func NewTable(programs [][]byte) *gocff.CFF {
	table := *getEmptyTable()
	table.Charstrings = programs
	return &table
}

// BoundsProgram returns a program, never empty, that has the bounds of the control points of segments.
func BoundsProgram(segments []ot.Segment) (program []byte) {
	const opRMoveTo, opRLineTo, fixedOperand = 21, 5, 255
	var low, high ot.SegmentPoint
	for i := range segments {
		if i == 0 {
			low, high = segments[0].Args[0], segments[0].Args[0]
		}
		for _, p := range segments[i].ArgsSlice() {
			low = ot.SegmentPoint{X: min(low.X, p.X), Y: min(low.Y, p.Y)}
			high = ot.SegmentPoint{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
		}
	}
	appendOperator := func(x, y float32, operator byte) {
		program = be.AppendUint32(append(program, fixedOperand), uint32(int32(x*(1<<16))))
		program = be.AppendUint32(append(program, fixedOperand), uint32(int32(y*(1<<16))))
		program = append(program, operator)
	}
	appendOperator(low.X, low.Y, opRMoveTo)
	appendOperator(high.X-low.X, high.Y-low.Y, opRLineTo)
	return append(program, opEndChar)
}
