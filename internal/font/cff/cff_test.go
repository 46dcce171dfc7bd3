package cff_test

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font"

	"github.com/lamina-gfx/lamina/internal/font/cff"
	"github.com/lamina-gfx/lamina/internal/font/cost"
	"github.com/lamina-gfx/lamina/internal/testutil/fuzztest"
)

// Operators of a glyph's program.
const (
	hstemhm, hintmask, rmoveto, rlineto = 18, 19, 21, 5
	callsubr, callgsubr, vsindex, blend = 10, 29, 15, 16
)

var (
	join = slices.Concat[[]byte]
	be   = binary.BigEndian
)

// op returns an operator after its operands.
func op(operator byte, operands ...int) (b []byte) {
	for _, v := range operands {
		b = be.AppendUint16(append(b, 28), uint16(v))
	}
	return append(b, operator)
}

func indexOf(items ...[]byte) []byte {
	b, at := be.AppendUint32(nil, uint32(len(items))), 1
	if len(items) == 0 {
		return b
	}
	b = append(b, 2, 0, 1)
	for _, item := range items {
		at += len(item)
		b = be.AppendUint16(b, uint16(at))
	}
	return join(b, join(items...))
}

// A table has one axis. Its first set of variations has one region, and its second two.
type table struct {
	glyphs, global [][]byte
	locals         [][][]byte // one list for each font dictionary
	selector       []byte
}

func (t table) bytes() []byte {
	const header, topSize = 5, 18
	body := indexOf(t.global...)
	add := func(part []byte) int {
		body = append(body, part...)
		return header + topSize + len(body) - len(part)
	}
	var dicts [][]byte
	for _, local := range append(t.locals, nil)[:max(len(t.locals), 1)] {
		dicts = append(dicts, op(18, 4, add(join(op(19, 4), indexOf(local...)))))
	}
	store := []byte{
		0, 1, 0, 0, 0, 16, 0, 2, 0, 0, 0, 32, 0, 0, 0, 40,
		0, 1, 0, 2, 0, 0, 0x40, 0, 0x40, 0, 0xC0, 0, 0xC0, 0, 0, 0,
		0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 1,
	}
	top := join(op(17, add(indexOf(t.glyphs...))), op(12, add(indexOf(dicts...))), []byte{36},
		op(12, add(t.selector)), []byte{37}, op(24, add(join([]byte{0, byte(len(store))}, store))))
	return join([]byte{2, 0, header, 0, topSize}, top, body)
}

// points returns where each segment of a glyph ends, or "damaged".
func points(t *testing.T, data []byte, g uint16, coords ...font.VarCoord) string {
	t.Helper()
	f, err := cff.Parse(data, &cost.Budget{Remaining: 1 << 20})
	if err != nil {
		t.Fatal(err)
	}
	segments, err := f.Outline(g, coords)
	if again, _ := f.Outline(g, coords); !slices.Equal(again, segments) {
		t.Error("reading a glyph changed it")
	}
	if err != nil {
		return "damaged"
	}
	var ends []string
	for _, s := range segments {
		ends = append(ends, fmt.Sprint(s.Args[0].X, ",", s.Args[0].Y))
	}
	return strings.Join(ends, " ")
}

var (
	move, right, up = op(rmoveto, 1, 2), op(rlineto, 10, 0), op(rlineto, 0, 20)
	local0, global0 = op(callsubr, -107), op(callgsubr, -107)
)

const corner = "1,2 11,2 11,22"

func validTables() map[string]table {
	one := func(parts ...[]byte) [][]byte { return [][]byte{join(parts...)} }
	// The masks hold the bytes of calls. Nine stems make each two bytes long.
	stems := op(hstemhm, slices.Repeat([]int{1}, 18)...)
	return map[string]table{
		"no calls":              {glyphs: one(move, right, up)},
		"after a call":          {glyphs: one(move, local0, up), locals: [][][]byte{{right}}},
		"nested":                {glyphs: one(local0, up), locals: [][][]byte{one(global0, right)}, global: one(move)},
		"index from the caller": {glyphs: one(move, op(callsubr, -107, -107), up), locals: [][][]byte{one([]byte{callgsubr})}, global: one(right)},
		"shared operands":       {glyphs: one(move, op(callgsubr, 10, -107), up), global: one(op(rlineto, 0))},
		"larger bias":           {glyphs: one(move, op(callgsubr, -1131), up), global: append(one(right), make([][]byte, 1239)...)},
		"masks":                 {glyphs: one(global0, []byte{hintmask, callsubr, callgsubr}, move, right, up), global: one(stems)},
		"blended stems": {glyphs: one(op(blend, slices.Concat(slices.Repeat([]int{1}, 32), []int{16})...),
			[]byte{hintmask, callsubr}, move, global0, up), global: one(right)},
	}
}

func TestSubroutines(t *testing.T) {
	for name, table := range validTables() {
		if got := points(t, table.bytes(), 0); got != corner {
			t.Errorf("%s: got %s, expected %s", name, got, corner)
		}
	}
}

func TestEachGlyphCallsItsOwnSubroutines(t *testing.T) {
	glyph := join(move, local0)
	for _, selector := range [][]byte{
		{0, 0, 1},
		{3, 0, 2, 0, 0, 0, 0, 1, 1, 0, 2},
		{4, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 2},
	} {
		data := table{glyphs: [][]byte{glyph, glyph}, locals: [][][]byte{{right}, {up}}, selector: selector}.bytes()
		if a, b := points(t, data, 0), points(t, data, 1); a != "1,2 11,2" || b != "1,2 1,22" {
			t.Errorf("format %d: got %s and %s", selector[0], a, b)
		}
	}
}

func varied() table {
	return table{
		glyphs: [][]byte{join(op(vsindex, 1), move, global0, up)},
		global: [][]byte{join(op(blend, 10, 100, -4, 1), op(rlineto, 0))},
	}
}

func TestVariations(t *testing.T) {
	for coord, expected := range map[font.VarCoord]string{0: corner, 1 << 13: "1,2 61,2 61,22", -1 << 14: "1,2 7,2 7,22"} {
		if got := points(t, varied().bytes(), 0, coord); got != expected {
			t.Errorf("at %d: got %s, expected %s", coord, got, expected)
		}
	}
}

func TestADamagedGlyphIsAlone(t *testing.T) {
	// Each subroutine calls the next many times.
	var fan [][]byte
	for i := range 8 {
		fan = append(fan, slices.Repeat(op(callsubr, i-106), 20))
	}
	for name, program := range map[string][]byte{
		"cycle":        global0,
		"explosion":    local0,
		"missing call": op(callgsubr, 5),
		"no operand":   {callgsubr},
		"cut short":    {28, 0},
		"missing set":  join(op(vsindex, 9), op(blend, 1, 1, 1)),
		"long masks":   join(slices.Repeat(op(callgsubr, -106), 99), slices.Repeat(op(callgsubr, -105), 2000)),
	} {
		data := table{
			glyphs: [][]byte{program, join(move, right, up)}, locals: [][][]byte{append(fan, right)},
			global: [][]byte{global0, op(hstemhm, make([]int, 160)...), append([]byte{hintmask}, make([]byte, 990)...)},
		}.bytes()
		if a, b := points(t, data, 0), points(t, data, 1); a != "damaged" || b != corner {
			t.Errorf("%s: got %.40s and %s", name, a, b)
		}
	}
}

func TestAStraySelectorIsIgnored(t *testing.T) {
	stray := validTables()["no calls"]
	stray.selector = []byte{2}
	if got := points(t, stray.bytes(), 0); got != corner {
		t.Errorf("got %s", got)
	}
}

func FuzzTable(f *testing.F) {
	for _, table := range validTables() {
		f.Add(table.bytes(), int16(0))
	}
	f.Add(varied().bytes(), int16(99))
	f.Add(table{glyphs: [][]byte{local0, local0}, locals: [][][]byte{{move}, {up}}, selector: []byte{3, 0, 2, 0, 0, 0, 0, 1, 1, 0, 2}}.bytes(), int16(0))
	f.Fuzz(func(t *testing.T, data []byte, coord int16) {
		fuzztest.Frugal(t)
		if parsed, err := cff.Parse(data, &cost.Budget{Remaining: 1 << 20}); err == nil {
			for g := range uint16(3) {
				if segments, _ := parsed.Outline(g, []font.VarCoord{font.VarCoord(coord)}); len(segments) > 1<<18 {
					t.Errorf("%d segments", len(segments))
				}
			}
		}
	})
}
