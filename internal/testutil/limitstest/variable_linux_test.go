package limitstest

import (
	"maps"
	"slices"
	"testing"

	ct "github.com/lamina-gfx/lamina/internal/testutil/colrtest"
	"github.com/lamina-gfx/lamina/textlayout"
)

func cff2Index(items ...[]byte) []byte {
	offsets, end := u32(1), 1
	for _, item := range items {
		end += len(item)
		offsets = append(offsets, u32(end)...)
	}
	return join(u32(len(items)), []byte{4}, offsets, join(items...))
}

// moveTo is the program "0 0 rmoveto".
var moveTo = []byte{139, 139, 21}

// calls is a program that calls a global subroutine so many times.
func calls(subroutine, times int) []byte {
	const zero, bias, callgsubr = 139, 107, 29
	return slices.Repeat([]byte{byte(zero - bias + subroutine), callgsubr}, times)
}

// cff2Program is a font whose glyph 1 is past a limit, and whose glyph 2 is within it.
func cff2Program(past, within []byte, subroutines ...[]byte) excess {
	return glyph("glyph 1 is damaged", func(t *testing.T) ct.Font {
		const header, topSize = 5, 13
		global, glyphs := cff2Index(subroutines...), cff2Index(moveTo, join(past, moveTo), join(within, moveTo))
		at := header + topSize + len(global)
		top := join([]byte{29}, u32(at), []byte{17, 29}, u32(at+len(glyphs)), []byte{12, 36}) // CharStrings, FDArray
		table := join([]byte{2, 0, header, 0, topSize}, top, global, glyphs, cff2Index([]byte{139, 139, 18}))
		f := ct.Font{Glyphs: make([]ct.Glyph, 2), Tables: map[string][]byte{"CFF2": table, "glyf": nil, "loca": nil}}
		if err := fonts().Face(textlayout.Style{Font: f.Parse(t)}).Err(2); err != nil {
			t.Fatal(err)
		}
		return f
	})
}

// varied is a font of one axis, whose glyphs have their variations at offsets in data.
func varied(data []byte, offsets ...int) []byte {
	count := len(offsets) - 1
	return ct.Font{Glyphs: slices.Repeat([]ct.Glyph{square}, count-1), Tables: map[string][]byte{
		"fvar": join(u16(1, 0, 16, 2, 1, 20, 0, 8), []byte("wght"), u32(100<<16, 400<<16, 900<<16), u16(0, 256)),
		"gvar": join(u16(1, 0, 1, 0), u32(20), u16(count, 1), u32(20+4*len(offsets)), u32(offsets...), data),
	}}.Bytes()
}

// damagedVariations is a font in which so many glyphs have them.
func damagedVariations(count int) []byte {
	offsets := []int{0}
	for g := range 1 + count {
		offsets = append(offsets, 4*g)
	}
	return varied(slices.Repeat([]byte{0x7f}, 4*count), offsets...)
}

func init() {
	var chain [][]byte
	for i := range 10 {
		chain = append(chain, calls(i+1, 1))
	}
	// Once 800 stems are declared, each hint mask takes 100 bytes in one step.
	stems, mask := slices.Repeat(append(slices.Repeat([]byte{140}, 160), 18), 10), append([]byte{19}, make([]byte, 100)...)
	maps.Copy(excesses, map[string]excess{
		"font/CFF2 depth": cff2Program(calls(0, 1), calls(1, 1), append(chain, moveTo)...),
		"font/CFF2 steps": cff2Program(calls(0, 132), calls(0, 130), calls(1, 1000), nil),
		"font/CFF2 bytes": cff2Program(join(stems, calls(0, 105)), join(stems, calls(0, 103)), slices.Repeat(mask, 100)),
		"font/variations": {"too many of its glyphs are damaged", func(t *testing.T) func() error {
			if _, err := textlayout.Parse("file", damagedVariations(8)); err != nil {
				t.Fatal(err)
			}
			return fontFile("", func() []byte { return damagedVariations(9) }).make(t)
		}},
		"font/variation overlap": fontFile("too many of its glyphs are damaged", func() []byte {
			return varied(make([]byte, 1<<20), slices.Repeat([]int{0, 1 << 20}, 5000)...)
		}),
	})
}
