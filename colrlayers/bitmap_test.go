package colrlayers_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/colrlayers"
	ct "github.com/lamina-gfx/lamina/internal/testutil/colrtest"
	"github.com/lamina-gfx/lamina/paint"
)

func square(side int, c paint.Color) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	draw.Draw(img, img.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return img
}

func encode(t testing.TB, img image.Image) []byte {
	var b bytes.Buffer
	must(t, png.Encode(&b, img))
	return b.Bytes()
}

func sbixRecord(x, y int, kind string, data []byte) []byte {
	return join(u16(x, y), []byte(kind), data)
}

func sbixPNG(t testing.TB, x, y, side int, c paint.Color) []byte {
	return sbixRecord(x, y, "png ", encode(t, square(side, c)))
}

// sbixStrike holds the records of glyphs 1 to 3.
func sbixStrike(ppem int, records ...[]byte) []byte {
	head, at := join(u16(ppem, 72), u32(24, 24)), 24
	for _, r := range records {
		at += len(r)
		head = append(head, u32(at)...)
	}
	return join(head, join(records...))
}

func sbixFont(strikes ...[]byte) ct.Font {
	head, at := join(u16(1, 1), u32(len(strikes))), 8+4*len(strikes)
	for _, s := range strikes {
		head, at = append(head, u32(at)...), at+len(s)
	}
	return ct.Font{Glyphs: make([]ct.Glyph, 3), Tables: map[string][]byte{"sbix": join(head, join(strikes...))}}
}

func smallMetrics(side, left, top int) []byte {
	return []byte{byte(side), byte(side), byte(left), byte(top), byte(side)}
}

func cbdtPNG(t testing.TB, metrics []byte, side int, c paint.Color) []byte {
	data := encode(t, square(side, c))
	return join(metrics, u32(len(data)), data)
}

// A strike holds glyph 3 alone, in the second place of its index.
type strike struct {
	ppem, index, format int
	data                []byte
}

func cbdtStrike(ppem, index, format int, data []byte) strike {
	return strike{ppem, index, format, data}
}

// bigMetrics are those of a square from (100, 100) to (500, 500) at 100 pixels an em.
var bigMetrics = append(smallMetrics(40, 10, 50), 0, 0, 0)

func cbdtFont(strikes ...strike) ct.Font {
	head, indexes, cbdt := join(u16(3, 0), u32(len(strikes))), []byte{}, u16(3, 0)
	for _, s := range strikes {
		n := len(s.data)
		index := join(u16(2, 3), u32(8), u16(s.index, s.format), u32(len(cbdt)), [][]byte{
			1: u32(n, n, 2*n), 2: join(u32(n), bigMetrics), 3: u16(n, n, 2*n, 0),
			4: join(u32(1), u16(3, n, 0, 2*n)), 5: join(u32(n), bigMetrics, u32(2), u16(2, 3)),
		}[s.index])
		head = join(head, u32(8+48*len(strikes)+len(indexes), len(index), 1, 0), make([]byte, 24), u16(2, 3), []byte{byte(s.ppem), byte(s.ppem), 32, 1})
		indexes, cbdt = append(indexes, index...), join(cbdt, make([]byte, n), s.data)
	}
	return ct.Font{Glyphs: make([]ct.Glyph, 3), Tables: map[string][]byte{"CBLC": join(head, indexes), "CBDT": cbdt}}
}

// Each font has a red square from (100, 100) to (500, 500).
func TestBitmapsAreInTheirPlace(t *testing.T) {
	var photo bytes.Buffer
	must(t, jpeg.Encode(&photo, square(40, red), nil))
	right, bgra := sbixPNG(t, 10, 10, 40, red), slices.Repeat([]byte{0, 0, 255, 255}, 40*40)
	outlined := sbixFont(sbixStrike(100, nil, nil, sbixPNG(t, -10, 30, 40, red)))
	outlined.Glyphs[2].Outline = ct.Rect(200, -200, 900, 900)
	fonts := map[string]ct.Font{
		"sbix": sbixFont(sbixStrike(100, nil, nil, right)),
		"sbix strikes": sbixFont(sbixStrike(50, nil, nil, sbixPNG(t, 5, 5, 20, blue)), sbixStrike(200, nil, nil, sbixPNG(t, 20, 20, 80, red)),
			sbixStrike(300, right, nil, nil), sbixStrike(100, nil, nil, sbixPNG(t, 10, 10, 40, blue))),
		"sbix dupe":    sbixFont(sbixStrike(100, right, sbixRecord(0, 0, "dupe", u16(1)), sbixRecord(0, 0, "dupe", u16(2)))),
		"sbix JPEG":    sbixFont(sbixStrike(100, nil, nil, sbixRecord(10, 10, "jpg ", photo.Bytes()))),
		"sbix outline": outlined,
		"CBDT strikes": cbdtFont(cbdtStrike(50, 1, 17, cbdtPNG(t, smallMetrics(20, 5, 25), 20, blue)),
			cbdtStrike(200, 1, 17, cbdtPNG(t, smallMetrics(80, 20, 100), 80, red)), cbdtStrike(250, 1, 17, nil)),
	}
	for _, s := range []strike{
		{100, 1, 18, cbdtPNG(t, bigMetrics, 40, red)}, {100, 3, 17, cbdtPNG(t, bigMetrics[:5], 40, red)},
		{100, 4, 17, cbdtPNG(t, bigMetrics[:5], 40, red)}, {100, 2, 19, cbdtPNG(t, nil, 40, red)}, {100, 5, 19, cbdtPNG(t, nil, 40, red)},
		{100, 1, 1, join(bigMetrics[:5], bgra)}, {100, 1, 6, join(bigMetrics, bgra)}, {100, 2, 5, bgra},
	} {
		fonts[fmt.Sprintf("CBDT index %d format %d", s.index, s.format)] = cbdtFont(s)
	}
	for name, f := range fonts {
		t.Run(name, func(t *testing.T) {
			c, face := colrlayers.New(0), faceOf(f.Parse(t))
			g := glyph(t, c, face, subject, black)
			v := look(t, g.Picture)
			v.want(t, 100, 110, red)
			v.want(t, 490, 500, red)
			for _, p := range []image.Point{{90, 300}, {500, 300}, {300, 100}, {300, 510}} {
				v.want(t, p.X, p.Y, paint.White)
			}
			if g.UsesForeground || glyph(t, c, face, 0, black).Picture != nil {
				t.Error("it uses the foreground, or a glyph with no bitmap has a picture")
			}
		})
	}
}

func TestSbixMirrorsAndDrawsOutlines(t *testing.T) {
	img := square(60, red)
	draw.Draw(img, image.Rect(0, 0, 30, 30), image.NewUniform(blue), image.Point{}, draw.Src)
	f := sbixFont(sbixStrike(100, nil, sbixRecord(0, 0, "png ", encode(t, img)), sbixRecord(0, 0, "flip", u16(2))))
	f.Glyphs[2].Outline, f.Tables["sbix"][3] = ct.Rect(0, 0, 200, 200), 3
	g := glyph(t, colrlayers.New(0), faceOf(f.Parse(t)), subject, colrlayers.Options{Foreground: green})
	v := look(t, g.Picture)
	v.want(t, 500, 500, blue)
	v.want(t, 100, 500, red)
	v.want(t, 100, 100, green)
	if !g.UsesForeground {
		t.Error("the foreground is not reported")
	}
}

func TestBadBitmapsGiveAnError(t *testing.T) {
	one := func(record []byte) ct.Font { return sbixFont(sbixStrike(100, nil, nil, record)) }
	// Only the header of the wide image is there: its size is refused before its pixels are read.
	wide := encode(t, image.NewGray(image.Rect(0, 0, colrlayers.MaxBitmapSide+1, 1)))[:41]
	wantError(t, one(sbixRecord(0, 0, "png ", wide)), colrlayers.ErrLimit, "2049×1")
	wantError(t, one(sbixPNG(t, 0, 0, 40, red)[:60]), colrlayers.ErrDamaged, "png")
	wantError(t, one(sbixRecord(0, 0, "dupe", u16(subject))), colrlayers.ErrLimit, "cycle")
	wantError(t, one(sbixRecord(0, 0, "emjc", u32(0))), errors.ErrUnsupported, "emjc")
	wantError(t, cbdtFont(cbdtStrike(0, 2, 19, cbdtPNG(t, nil, 40, red))), colrlayers.ErrDamaged, "no size")
}
