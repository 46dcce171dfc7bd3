// Package cff reads the outlines of a CFF or CFF2 table, in place.
//
// go-text runs a CFF glyph's subroutines without counting them, and ends a CFF2 glyph
// where its first subroutine ends. So subroutines are copied into each glyph here,
// within limits, and go-text runs only the result.
package cff

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/go-text/typesetting/font"
	gocff "github.com/go-text/typesetting/font/cff"
	ot "github.com/go-text/typesetting/font/opentype"

	"github.com/lamina-gfx/lamina/internal/font/cost"
	"github.com/lamina-gfx/lamina/internal/font/gotext"
)

// The operators of DICT data.
const opCharStrings, opPrivate, opSubrs, opVsindex, opVstore, opROS, opFDArray, opFDSelect = 17, 18, 19, 22, 24, 1230, 1236, 1237

// A Font is a parsed table. It is safe for concurrent use.
type Font struct {
	glyphs, global index
	privates       []private
	selector       []byte // FDSelect, or nil

	slowGlyphs atomic.Int64 // how often a program has passed a limit

	mu       sync.Mutex  // guards variable.Charstrings
	variable *gocff.CFF2 // nil for version 1
}

type private struct {
	local   index
	vsindex int
}

// Parse reads table, which the Font keeps, and charges budget for it.
func Parse(table []byte, budget *cost.Budget) (_ *Font, err error) {
	defer gotext.Recover(&err)
	table = slices.Clip(table)
	f, isVariable, afterHeader := new(Font), table[0] == 2, table[table[2]:]
	var top map[int][2]int
	countSize := 2
	if isVariable {
		topSize := be.Uint16(table[3:])
		top, countSize = readDict(afterHeader[:topSize]), 4
		f.global, _ = readIndex(afterHeader[topSize:], countSize)
	} else {
		_, rest := readIndex(afterHeader, countSize) // names
		topDicts, rest := readIndex(rest, countSize)
		_, rest = readIndex(rest, countSize) // strings
		top = readDict(topDicts.item(0))
		f.global, _ = readIndex(rest, countSize)
	}
	f.glyphs, _ = readIndex(table[top[opCharStrings][1]:], countSize)
	if _, isCID := top[opROS]; isCID || isVariable {
		fontDicts, _ := readIndex(table[top[opFDArray][1]:], countSize)
		for i := 0; i < fontDicts.count && !budget.Exceeded(); i++ {
			f.addPrivate(table, readDict(fontDicts.item(i)), countSize, budget)
			budget.Remaining -= dictByteCost * int64(len(fontDicts.item(i))+16)
		}
	} else {
		f.addPrivate(table, top, countSize, budget)
	}
	if len(f.privates) > 1 {
		f.selector = table[top[opFDSelect][1]:]
	}
	if offset := top[opVstore][1]; isVariable && offset != 0 {
		budget.ChargeVariationStore(table[offset+2:])
	}
	if budget.Exceeded() {
		return nil, cost.ErrExceeded
	}
	if isVariable {
		f.variable, err = gocff.ParseCFF2(table)
		if err != nil {
			return nil, err
		}
		f.variable.Charstrings = make([][]byte, f.glyphs.count)
	}
	return f, nil
}

// dictByteCost is the cost of parsing one byte of DICT data, and sliceCost that of an item of an INDEX that go-text parses.
const dictByteCost, sliceCost = 8, 24

// addPrivate reads the Private DICT of table that the fields of a Top or Font DICT locate.
func (f *Font) addPrivate(table []byte, parent map[int][2]int, countSize int, budget *cost.Budget) {
	size, offset := parent[opPrivate][0], parent[opPrivate][1]
	fields := readDict(table[offset:][:size])
	p := private{vsindex: fields[opVsindex][1]}
	if at := fields[opSubrs][1]; at != 0 {
		p.local, _ = readIndex(table[offset+at:], countSize)
	}
	f.privates = append(f.privates, p)
	budget.Remaining -= dictByteCost*int64(size) + sliceCost*int64(p.local.count)
}

// Outline returns the segments of glyph g at the normalised coords.
func (f *Font) Outline(g uint16, coords []font.VarCoord) (segments []ot.Segment, err error) {
	defer gotext.Recover(&err) // a program that ends early, or calls what is not there
	in := inliners.Get().(*inliner)
	*in = inliner{font: f, private: f.privates[f.getPrivateIndex(int(g))], out: in.out[:0], stack: in.stack[:0]}
	defer func() {
		in.font, in.private = nil, private{}
		inliners.Put(in)
	}()
	in.stepsLeft = maxSteps
	if f.slowGlyphs.Load() >= maxSlowGlyphs {
		in.stepsLeft = reducedSteps
	}
	if err := in.inline(f.glyphs.item(int(g)), 0); err != nil {
		f.slowGlyphs.Add(1)
		return nil, err
	}
	if f.variable == nil {
		segments, _, err = NewTable([][]byte{in.out}).LoadGlyph(0)
		return segments, err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.variable.Charstrings[g] = in.out
	defer func() { f.variable.Charstrings[g] = nil }()
	segments, _, err = f.variable.LoadGlyph(g, coords)
	return segments, err
}

func (f *Font) getPrivateIndex(g int) int {
	if f.selector == nil {
		return 0
	}
	if f.selector[0] == 0 {
		return int(f.selector[1+g])
	}
	// Formats 3 and 4 list ranges, with fields twice as wide in the latter.
	w := int(f.selector[0]) - 2
	ranges := f.selector[1+2*w:]
	for readNumber(ranges[3*w:5*w]) <= g {
		ranges = ranges[3*w:]
	}
	return readNumber(ranges[2*w : 3*w])
}
