package colrlayers_test

import (
	"image"
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/colrlayers"
	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/colrtest"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

var (
	red, blue, green = paint.RGB(0xff0000), paint.RGB(0x0000ff), paint.RGB(0x00ff00)
	black            = colrlayers.Options{Foreground: paint.Black}
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func corpusFont(t testing.TB, name string) *textlayout.Font {
	t.Helper()
	fonts, err := textlayout.ParseFile(testenv.Corpus(t, "fonts/"+name))
	must(t, err)
	return fonts[0]
}

func styled(style textlayout.Style) *textlayout.Face {
	return textlayout.NewFonts(textlayout.Options{NoSystemFonts: true}).Face(style)
}

func faceOf(font *textlayout.Font) *textlayout.Face { return styled(textlayout.Style{Font: font}) }

func glyph(t testing.TB, c *colrlayers.Cache, face *textlayout.Face, id textlayout.GlyphID, o colrlayers.Options) colrlayers.Glyph {
	t.Helper()
	g, err := c.Glyph(face, id, o)
	must(t, err)
	return g
}

// A view is a glyph drawn on white at 100 pixels an em, with its pen at (50, 130).
type view struct{ *image.RGBA }

func look(t testing.TB, p *picture.Picture) view {
	c := scenetest.New(t, compositor.Options{Backend: compositor.CPU, Threads: 1, Background: paint.White})
	n := c.Root().NewChild()
	n.SetPicture(p)
	n.SetTransform(geom.Scale(100, 100).WithOffset(geom.Pt(50, 130)))
	return view{scenetest.Image(t, c, 200, 200)}
}

// want checks the colour at a point in the units of a test font, y upwards.
func (v view) want(t testing.TB, x, y int, want paint.Color) {
	t.Helper()
	got := v.RGBAAt(50+x/10, 130-y/10)
	if max(gap(got.R, want.R), gap(got.G, want.G), gap(got.B, want.B)) > 3 {
		t.Errorf("at (%d, %d): got %v, want %v", x, y, got, want)
	}
}

func gap(a, b uint8) int { return int(max(a, b) - min(a, b)) }

const (
	twemojiV0  = "twemoji-colrv0/twemoji-colr_0.ttf"
	twemojiV1  = "color-fonts/twemoji-glyf_colr_1.ttf"
	twemojiSVG = "color-fonts/twemoji-picosvgz.ttf"
	notoV1     = "color-fonts/noto_noflags-glyf_colr_1.ttf"
	notoCBDT   = "noto-cbdt/NotoColorEmoji-subset-cbdt.ttf"
)

// sample returns up to n of the characters that a font has in colour, evenly spread.
func sample(t testing.TB, font *textlayout.Font, n int) []rune {
	var all, some []rune
	cache, face := colrlayers.New(0), faceOf(font)
	for r, id := range font.Runes() {
		if n > 0 && r > 0x2100 && glyph(t, cache, face, id, black).Picture != nil {
			all = append(all, r)
		}
	}
	n = min(n, len(all))
	for i := range n {
		some = append(some, all[i*len(all)/n])
	}
	return some
}

func outline(face *textlayout.Face, id textlayout.GlyphID, c paint.Color) *picture.Picture {
	var r picture.Recorder
	r.FillPath(face.Outline(id), geom.NonZero, paint.Solid(c))
	return r.Finish()
}

var (
	u16, u32 = colrtest.U16, colrtest.U32
	join     = slices.Concat[[]byte]
)
