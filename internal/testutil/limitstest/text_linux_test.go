package limitstest

import (
	"bytes"
	"errors"
	"hash/crc32"
	"image"
	"image/png"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/colrlayers"
	ct "github.com/lamina-gfx/lamina/internal/testutil/colrtest"
	"github.com/lamina-gfx/lamina/textlayout"
)

var (
	u16, u32 = ct.U16, ct.U32
	join     = slices.Concat[[]byte]
	square   = ct.Glyph{Outline: ct.Rect(0, 0, 500, 500)}
)

func plain(expected string, work func() error) excess {
	return excess{expected, func(*testing.T) func() error { return work }}
}

func fontFile(expected string, data func() []byte) excess {
	return excess{expected, func(*testing.T) func() error {
		file := data()
		return func() error {
			_, err := textlayout.Parse("file", file)
			return err
		}
	}}
}

// glyph lays out glyph 1 of a font, and makes its colour form.
func glyph(expected string, font func(t *testing.T) ct.Font) excess {
	return excess{expected, func(t *testing.T) func() error {
		f := font(t)
		f.Glyphs[0].Rune, f.Palettes = 'A', ct.Palettes
		return func() error {
			style := textlayout.Style{Font: f.Parse(t)}
			set := textlayout.NewFonts(textlayout.Options{NoSystemFonts: true})
			if err := set.Layout("A", style).Err(); err != nil {
				return err
			}
			_, err := colrlayers.New(0).Glyph(set.Face(style), 1, colrlayers.Options{})
			return err
		}
	}}
}

func painted(expected string, p ct.Paint) excess {
	return glyph(expected, func(*testing.T) ct.Font { return ct.Font{Glyphs: []ct.Glyph{{Paint: p}, square}} })
}

func withTable(tag string, table []byte) ct.Font {
	return ct.Font{Glyphs: make([]ct.Glyph, 1), Tables: map[string][]byte{tag: table}}
}

func svgFont(doc []byte) ct.Font {
	return withTable("SVG ", join(u16(0), u32(10, 0), u16(1, 1, 1), u32(14, len(doc)), doc))
}

// pngHeader returns the start of a file of any size.
func pngHeader(t *testing.T, width, height int) []byte {
	var b bytes.Buffer
	if err := png.Encode(&b, image.NewNRGBA(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	file := b.Bytes()
	copy(file[16:], u32(width, height))
	copy(file[29:], u32(int(crc32.ChecksumIEEE(file[12:29]))))
	return file
}

func init() {
	red := ct.Fill(2, ct.Solid(0, 1))
	maps.Copy(excesses, map[string]excess{
		"text/bytes": plain("text too long", func() error {
			return fonts().Layout(strings.Repeat("a", textlayout.MaxText+1), textlayout.Style{}).Err()
		}),
		"text/size": plain("Size is 1.048577e+06", func() error { return fonts().Layout("a", textlayout.Style{Size: textlayout.MaxSize + 1}).Err() }),
		"font/WOFF": fontFile("unpacks to more than 256 MiB", func() []byte {
			return join([]byte("wOFF"), u32(1<<16, 0, 1<<16), make([]byte, 28), []byte("glyf"), u32(0, 9, 256<<20+1, 0))
		}),
		"font/collection": fontFile("more than 65536 tables", func() []byte {
			const count = 1e5
			return join([]byte("ttcf"), u32(1<<16, count), slices.Repeat(u32(12+4*count), count), ct.Sample().Bytes())
		}),
		"text/direction": plain("", func() error {
			// The override ends within the text, so its last letters are in their own order.
			l := fonts().Layout("\u202e"+strings.Repeat("a", 1e5), textlayout.Style{})
			x := func(offset int) float64 { return l.Caret(textlayout.Position{Offset: offset}).Min.X }
			if x(10) < x(11) || x(9e4) > x(9e4+1) {
				return errors.New("the override ends elsewhere")
			}
			return nil
		}),
		"font/reach": glyph("glyph 1 is damaged", func(*testing.T) ct.Font {
			return ct.Font{Glyphs: []ct.Glyph{{Outline: ct.Rect(0, 0, 32*ct.Em, 9)}, square}}
		}),
		"font/components": glyph("glyph 1 is damaged", func(*testing.T) ct.Font {
			// Each glyph is a hundred of the next.
			glyf, loca := []byte{}, u32(0, 0)
			for g := range 18 {
				glyf = join(glyf, u16(-1, 0, 0, 0, 0), slices.Repeat(u16(0x22, g+2, 0), 99), u16(2, g+2, 0))
				loca = join(loca, u32(len(glyf)))
			}
			return ct.Font{Glyphs: make([]ct.Glyph, 19), Tables: map[string][]byte{"glyf": glyf, "loca": join(loca, u32(len(glyf)))}}
		}),
		"font/overlap": fontFile("too many of its glyphs are damaged", func() []byte {
			tables := map[string][]byte{"glyf": make([]byte, 1<<20), "loca": slices.Repeat(u32(0, 1<<20), 1e4)}
			return ct.Font{Glyphs: make([]ct.Glyph, 1e4), Tables: tables}.Bytes()
		}),
		"colour/depth":     painted("nest more than 64 deep", ct.Include(1)),
		"colour/paints":    painted("more than 65536 paints", join(slices.Repeat([]byte{32, 0, 0, 8, ct.SrcOver, 0, 0, 8}, 40), red)),
		"colour/SVG bytes": glyph("larger than 67108864 bytes", func(t *testing.T) ct.Font { return svgFont(zipped(t, colrlayers.MaxSVGBytes>>20+1)) }),
		"colour/SVG shapes": glyph("more than 65536 shapes", func(*testing.T) ct.Font {
			return svgFont([]byte(`<svg><g id="glyph1">` + repeat(1e5, `<circle r="1"/>`) + `</g></svg>`))
		}),
		"colour/SVG expansion": glyph("more than 131072 elements", func(*testing.T) ct.Font {
			return svgFont([]byte(`<svg><defs>` + repeat(16, doubling) + `<circle id="a16" r="1"/></defs><use id="glyph1" href="#a0"/></svg>`))
		}),
		"colour/bitmap": glyph("more than 2048 a side", func(t *testing.T) ct.Font {
			record := join(u16(0, 0), []byte("png "), pngHeader(t, 60000, 60000))
			return withTable("sbix", join(u16(1, 1), u32(1, 12), u16(100, 72), u32(16, 16, 16+len(record)), record))
		}),
	})
}
