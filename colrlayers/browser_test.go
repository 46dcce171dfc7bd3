package colrlayers_test

import (
	"fmt"
	"html"
	"image"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/colrlayers"
	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/browsertest"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

// A sheet is a grid of glyphs of one font, each in a cell of its own.
type sheet struct {
	name, file string
	count      int     // how many glyphs to sample, or 0 for all
	axes       float64 // how far each axis is moved towards its end, from -1 to 1
	palette    int
}

const (
	cellSize, columns = 100, 20
	penX, penY        = 10, 75
	emSize            = 64.0
)

var sheetInk = paint.RGB(0x206040)

func cell(i int) image.Rectangle {
	return image.Rect(0, 0, cellSize, cellSize).Add(image.Pt(i%columns, i/columns).Mul(cellSize))
}

func (s sheet) variations(font *textlayout.Font) (v []textlayout.Variation) {
	for i, a := range font.Axes() {
		if s.axes == 0 {
			break
		}
		// Each axis moves by its own amount, so that a mix-up of two would show.
		k := s.axes * float64(3+i*5%7) / 9
		if k > 0 {
			v = append(v, textlayout.Variation{Tag: a.Tag, Value: a.Default + k*(a.Max-a.Default)})
		} else {
			v = append(v, textlayout.Variation{Tag: a.Tag, Value: a.Default - k*(a.Min-a.Default)})
		}
	}
	return v
}

// page gives each cell a layer. Otherwise Chromium crops ink that passes the font's
// bounding box, where it crosses into another tile.
func (s sheet) page(t *testing.T, font *textlayout.Font, runes []rune) string {
	settings := []string{`"none" 0`}
	for _, v := range s.variations(font) {
		settings = append(settings, fmt.Sprintf("%q %g", v.Tag, v.Value))
	}
	var b strings.Builder
	fmt.Fprintf(&b, `<!doctype html><style>
@font-face { font-family: F; src: url(%q) }
@font-palette-values --p { font-family: F; base-palette: %d }
body { margin: 0; color: #%02x%02x%02x }
div { position: absolute; width: %dpx; height: %[6]dpx; overflow: hidden; white-space: pre; text-indent: %dpx;
	font: %gpx/0 F; font-palette: --p; font-variation-settings: %s; text-rendering: geometricPrecision; will-change: transform }
div::before { content: ""; display: inline-block; height: %dpx }
</style>`, "file://"+filepath.ToSlash(testenv.Corpus(t, "fonts/"+s.file)), s.palette, sheetInk.R, sheetInk.G, sheetInk.B,
		cellSize, penX, emSize, strings.Join(settings, ","), penY)
	for i, r := range runes {
		fmt.Fprintf(&b, `<div style="left:%dpx;top:%dpx">%s</div>`, cell(i).Min.X, cell(i).Min.Y, html.EscapeString(string(r)))
	}
	return b.String()
}

// draw draws the sheet as the compositor draws text: a glyph with no picture is
// its outline.
func (s sheet) draw(t *testing.T, backend compositor.Backend, font *textlayout.Font, runes []rune) *image.RGBA {
	c := scenetest.New(t, compositor.Options{Backend: backend, Background: paint.White})
	cache, face := colrlayers.New(0), styled(textlayout.Style{Font: font, Variations: s.variations(font)})
	for i, r := range runes {
		id, _ := font.Glyph(r)
		g, _ := cache.Glyph(face, id, colrlayers.Options{Palette: s.palette, Foreground: sheetInk})
		if g.Picture == nil {
			g.Picture = outline(face, id, sheetInk)
		}
		box := c.Root().NewChild()
		box.SetOffset(geom.Pt(float64(cell(i).Min.X), float64(cell(i).Min.Y)))
		box.SetClipRect(geom.XYWH(0, 0, cellSize, cellSize))
		n := box.NewChild()
		n.SetTransform(geom.Scale(emSize, emSize).WithOffset(geom.Pt(penX, penY)))
		n.SetPicture(g.Picture)
	}
	return scenetest.Image(t, c, columns*cellSize, cell(len(runes)-1).Max.Y)
}

// matches is the tolerance for a glyph. Chromium puts edges on quarter pixels
// vertically, which accounts for the mean and, in fine detail, a few strays.
func (d difference) matches() bool { return d.mean <= 1.5 && d.flat == 0 && d.strays <= 16 }

// exception says why a glyph of the test_glyphs fonts differs from Chromium's.
func (s sheet) exception(id textlayout.GlyphID) string {
	switch {
	case s.count > 0:
	case id >= 170 && id <= 176:
		return "a plain outline, whose four quarters wind opposite ways and leave a seam"
	case id == 178 || id == 179:
		return "a cycle, for which Chromium draws nothing and we draw the outline"
	}
	return ""
}

func TestGlyphsMatchChromium(t *testing.T) {
	const tests = "color-fonts/test_glyphs-glyf_colr_1"
	for _, s := range []sheet{
		{name: "static", file: tests + ".ttf"},
		{name: "static_unclipped", file: tests + "_no_cliplist.ttf", palette: 1},
		{name: "variable", file: tests + "_variable.ttf", palette: 2},
		{name: "raised", file: tests + "_variable.ttf", axes: 0.3},
		{name: "lowered", file: tests + "_variable.ttf", axes: -0.3},
		{name: "variable_unclipped", file: tests + "_variable_no_cliplist.ttf"},
		{name: "raised_unclipped", file: tests + "_variable_no_cliplist.ttf", axes: 0.15},
		{name: "noto", file: notoV1, count: 200},
		{name: "twemoji", file: twemojiV1, count: 200},
		{name: "twemoji_v0", file: twemojiV0, count: 200},
		{name: "cbdt", file: notoCBDT, count: 200},
		{name: "sbix", file: "color-fonts/twemoji_smiley-sbix.ttf", count: 200},
	} {
		t.Run(s.name, func(t *testing.T) {
			font := corpusFont(t, s.file)
			runes := sample(t, font, s.count)
			if s.count == 0 {
				for r := range font.Runes() {
					runes = append(runes, r)
				}
			}
			want := browsertest.Screenshot(t, s.page(t, font, runes), columns*cellSize, cell(len(runes)-1).Max.Y)
			scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
				got := s.draw(t, backend, font, runes)
				for i, r := range runes {
					id, _ := font.Glyph(r)
					if d := compare(got, want, cell(i)); !d.matches() && s.exception(id) == "" {
						t.Errorf("glyph %d, %U, in cell %v: %+v", id, r, cell(i), d)
					}
				}
				if t.Failed() {
					scenetest.Match(t, got, want, 0) // saves both
				}
			})
		})
	}
}

func TestToleranceRejectsNearMisses(t *testing.T) {
	s := sheet{file: "color-fonts/test_glyphs-glyf_colr_1_variable.ttf"}
	font := corpusFont(t, s.file)
	// A sweep, a linear and a radial gradient, a rotation, a skew and a move.
	runes := []rune{0xF0200, 0xF0500, 0xF0503, 0xF0600, 0xF0700, 0xF0900}
	still := s.draw(t, compositor.CPU, font, runes)
	s.axes = 0.05
	moved := s.draw(t, compositor.CPU, font, runes)
	for i, r := range runes {
		if d := compare(still, moved, cell(i)); d.matches() {
			t.Errorf("%U matches with its axes moved: %+v", r, d)
		}
	}
}
