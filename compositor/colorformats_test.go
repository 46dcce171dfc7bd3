package compositor_test

import (
	"image"
	"image/color"
	"os"
	"slices"
	"testing"
	"weak"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/colrtest"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

func TestGraphsAndDocumentsTakeTheTextColorOnlyWhereTheyAsk(t *testing.T) {
	// Each is the sample's tinted glyph in another format.
	const sourceOver = 3
	const document = `<svg><g id="glyph2"><circle cx="500" cy="-300" r="450" fill="red"/><circle cx="500" cy="-300" r="250" fill="currentColor"/></g></svg>`
	graph, drawn := colrtest.Sample(), colrtest.Sample()
	graph.Glyphs[1].Layers, drawn.Glyphs[1].Layers = nil, nil
	graph.Glyphs[1].Paint = colrtest.Composite(colrtest.Fill(4, colrtest.Solid(colrtest.Foreground, 1)), sourceOver, colrtest.Fill(3, colrtest.Solid(0, 1)))
	drawn.Tables = map[string][]byte{"SVG ": slices.Concat(
		colrtest.U16(0), colrtest.U32(10, 0), colrtest.U16(1, 2, 2), colrtest.U32(14, len(document)), []byte(document))}

	onStage(t, compositor.Options{}, 200, 200, func(t *testing.T, s *stage) {
		pureGreen := paint.Solid(paint.RGB(0x00ff00))
		for _, font := range []*textlayout.Font{graph.Parse(t), drawn.Parse(t)} {
			for _, size := range []float64{40, 200} { // flattened, and in layers
				l, center := disc(font, colrtest.Tinted, size, 0)
				for _, c := range []struct {
					text        paint.Paint
					ring, inner color.RGBA
				}{
					{black, pureRed, color.RGBA{A: 255}},
					{pureGreen, pureRed, color.RGBA{G: 255, A: 255}},
					{pureGreen.Fade(0.5), color.RGBA{R: 128, A: 128}, color.RGBA{G: 128, A: 128}},
				} {
					img := s.show(t, drawing(func(r *picture.Recorder) { r.Text(l, geom.Point{}, c.text) }))
					expectPixel(t, img, center, c.inner)
					expectPixel(t, img, center.Add(geom.Pt(0.35*size, 0)), c.ring)
				}
			}
		}
	})
}

func TestVariableColorFontAtItsDefaultsIsTheStaticOne(t *testing.T) {
	const columns, cell = 16, 24
	onStage(t, compositor.Options{}, columns*cell, columns*cell, func(t *testing.T, s *stage) {
		sheet := func(file string) *image.RGBA {
			face := corpusFonts(t, "color-fonts/"+file).Face(textlayout.Style{})
			run := textlayout.GlyphRun{Face: face, Size: 20, Origin: geom.Pt(2, 20)}
			for _, id := range face.Font().Runes() {
				i := len(run.Glyphs)
				run.Glyphs = append(run.Glyphs, textlayout.Glyph{ID: id, X: float32(i % columns * cell), Y: float32(i / columns * cell)})
			}
			return s.show(t, drawing(func(r *picture.Recorder) { r.Glyphs(run, black) }))
		}
		expected := sheet("test_glyphs-glyf_colr_1.ttf")
		if n := colorful(expected); n < 20_000 {
			t.Fatalf("the static font has %d coloured pixels", n)
		}
		scenetest.Match(t, sheet("test_glyphs-glyf_colr_1_variable.ttf"), expected, 1)
	})
}

func TestDroppedColorFontsAreCollected(t *testing.T) {
	onStage(t, compositor.Options{}, 64, 32, func(t *testing.T, s *stage) {
		dropped := map[string]weak.Pointer[textlayout.Font]{}
		for _, name := range smileyFonts {
			data, err := os.ReadFile(testenv.Corpus(t, "fonts/"+name))
			succeed(t, err)
			parsed, err := textlayout.Parse(name, data)
			succeed(t, err)
			set := textlayout.NewFonts(textlayout.Options{NoSystemFonts: true})
			set.Add(parsed...)
			if colorful(s.show(t, drawing(func(r *picture.Recorder) {
				l := set.Layout("😍", textlayout.Style{Size: 24})
				r.Text(l, geom.Point{}, black)
				r.VectorText(l, geom.Pt(32, 0), black)
			}))) == 0 {
				t.Errorf("%s drew no colour", name)
			}
			dropped[name] = weak.Make(parsed[0])
		}
		s.show(t, func(*compositor.Node) {})
		liveHeap()
		for name, font := range dropped {
			if font.Value() != nil {
				t.Errorf("%s is still alive", name)
			}
		}
	})
}
