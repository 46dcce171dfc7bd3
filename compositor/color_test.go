package compositor_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/colrtest"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

var (
	pureRed  = color.RGBA{R: 255, A: 255}
	pureBlue = color.RGBA{B: 255, A: 255}
)

// disc lays out a glyph of the sample font and returns its centre.
func disc(font *textlayout.Font, r rune, size float64, palette uint16) (*textlayout.Layout, geom.Point) {
	l := fonts.Layout(string(r), textlayout.Style{Font: font, Size: size, Palette: palette})
	return l, geom.Pt(0.5*size, l.Baseline()-0.3*size)
}

func expectPixel(t *testing.T, img *image.RGBA, p geom.Point, expected color.RGBA) {
	t.Helper()
	got := img.RGBAAt(int(p.X), int(p.Y))
	for _, d := range []int{int(got.R) - int(expected.R), int(got.G) - int(expected.G), int(got.B) - int(expected.B), int(got.A) - int(expected.A)} {
		if d < -2 || d > 2 {
			t.Fatalf("the pixel at %v is %v, expected %v", p, got, expected)
		}
	}
}

func atlasEntries(m *metrics.Frame) int64 {
	return m.Caches.ColorAtlas.Entries + m.Caches.GlyphAtlas.Entries + m.Caches.PathAtlas.Entries
}

func TestCopiesOfAColorGlyphShareEverything(t *testing.T) {
	routes := map[string]func(*picture.Recorder, *textlayout.Layout, geom.Point, paint.Paint){
		"flattened": (*picture.Recorder).Text, "layers": (*picture.Recorder).VectorText,
	}
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		for name, text := range routes {
			t.Run(name, func(t *testing.T) {
				l, center := disc(colrtest.Sample().Parse(t), colrtest.TwoLayers, 32, 0)
				c, img := scenetest.New(t, compositor.Options{Backend: backend}), newImage(640, 640)
				cell := func(i int) geom.Point { return geom.Pt(float64(i%16*40), float64(i/16*40)) }
				scenetest.Render(t, c, img)

				before := liveHeap()
				add(c.Root(), 0, 0, func(r *picture.Recorder) {
					for i := range 256 {
						text(r, l, cell(i), black)
					}
				})
				m := scenetest.Render(t, c, img).Metrics
				caches := &m.Caches
				// An atlas's bytes are its pages and a few hundred for each entry.
				retained := liveHeap() - before - (caches.ColorAtlas.Bytes+caches.PathAtlas.Bytes)&^(1<<16-1)
				t.Logf("%d entries, %d bytes retained beyond the atlas pages", atlasEntries(&m), retained)
				if atlasEntries(&m) > 2 || retained > 270_000 {
					t.Errorf("%d entries and %d bytes, expected at most 2 and 270,000", atlasEntries(&m), retained)
				}
				for i := range 256 {
					expectPixel(t, img, cell(i).Add(center), pureBlue)
					expectPixel(t, img, cell(i).Add(center).Add(geom.Pt(11, 0)), pureRed)
				}

				add(c.Root(), 7, 9, func(r *picture.Recorder) { text(r, l, geom.Point{}, black) })
				after := scenetest.Render(t, c, img).Metrics.Caches
				for _, pair := range [][2]metrics.Cache{
					{caches.ColorAtlas, after.ColorAtlas}, {caches.PathAtlas, after.PathAtlas},
					{caches.CompiledPaths, after.CompiledPaths}, {caches.ColorPictures, after.ColorPictures},
				} {
					if pair[0].Misses != pair[1].Misses {
						t.Errorf("another copy missed a cache: %+v, then %+v", pair[0], pair[1])
					}
				}
			})
		}
	})
}

func TestEntriesFollowShapesAndPhasesNotPositions(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		l, center := disc(colrtest.Sample().Parse(t), colrtest.TwoLayers, 20, 0)
		c, icon := scenetest.New(t, compositor.Options{Backend: backend}), star(32, 12, 7)
		random := rand.New(rand.NewPCG(4, 4))
		var places []geom.Point
		for i := range 256 {
			at := geom.Pt(float64(i%16*42)+random.Float64(), float64(i/16*26)+random.Float64())
			places = append(places, at)
			add(c.Root(), at.X, at.Y, func(r *picture.Recorder) {
				r.Text(l, geom.Point{}, black)
				r.FillPath(icon, geom.NonZero, black)
			})
		}
		for i, scale := range []float64{1, 1.25, 1.5} {
			c.SetScale(scale)
			img := newImage(1024, 640)
			m := scenetest.Render(t, c, img).Metrics
			metrics.Limits{"caches.color_atlas.entries": int64(4 * (i + 1)), "caches.path_atlas.entries": int64(16 * (i + 1)), "draw_calls": 2}.Assert(t, &m)
			for _, at := range places {
				expectPixel(t, img, at.Add(center).Mul(scale), pureBlue)
				expectPixel(t, img, at.Add(geom.Pt(32, 12)).Mul(scale), color.RGBA{A: 255})
			}
		}
	})
}

func TestOnlyForegroundLayersTakeTheTextColor(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		font, c := colrtest.Sample().Parse(t), scenetest.New(t, compositor.Options{Backend: backend})
		pureGreen := paint.Solid(paint.RGB(0x00ff00))
		for _, size := range []float64{40, 200} {
			for _, test := range []struct {
				r           rune
				palette     uint16
				text        paint.Paint
				ring, inner color.RGBA
			}{
				{colrtest.TwoLayers, 0, black, pureRed, pureBlue},
				{colrtest.TwoLayers, 0, pureGreen, pureRed, pureBlue},
				{colrtest.TwoLayers, 1, black, color.RGBA{G: 255, A: 255}, color.RGBA{R: 255, G: 255, A: 255}},
				{colrtest.TwoLayers, 0, pureGreen.Fade(0.5), color.RGBA{R: 128, A: 128}, color.RGBA{B: 128, A: 128}},
				{colrtest.Tinted, 0, black, pureRed, color.RGBA{A: 255}},
				{colrtest.Tinted, 0, pureGreen, pureRed, color.RGBA{G: 255, A: 255}},
				{colrtest.Tinted, 0, pureGreen.Fade(0.5), color.RGBA{R: 128, A: 128}, color.RGBA{G: 128, A: 128}},
				{colrtest.Plain, 0, pureGreen, color.RGBA{G: 255, A: 255}, color.RGBA{G: 255, A: 255}},
			} {
				l, center := disc(font, test.r, size, test.palette)
				c.Root().SetPicture(record(func(r *picture.Recorder) { r.Text(l, geom.Point{}, test.text) }))
				img := scenetest.Image(t, c, 200, 200)
				expectPixel(t, img, center, test.inner)
				expectPixel(t, img, center.Add(geom.Pt(0.35*size, 0)), test.ring)
			}
		}
		// Two palettes of one glyph, and two colours of the other.
		if entries := scenetest.Render(t, c, newImage(1, 1)).Metrics.Caches.ColorAtlas.Entries; entries != 4 {
			t.Errorf("%d flattened glyphs, expected 4", entries)
		}
	})
}

func TestACyclicGlyphFallsBackToItsOutline(t *testing.T) {
	font := colrtest.Font{Palettes: colrtest.Palettes, Glyphs: []colrtest.Glyph{
		{Rune: 'A', Outline: colrtest.Disc(500, 300, 400, 32), Paint: colrtest.Include(1)},
	}}.Parse(t)
	c := scenetest.New(t, compositor.Options{Backend: compositor.CPU})
	l, center := disc(font, 'A', 40, 0)
	add(c.Root(), 0, 0, func(r *picture.Recorder) { r.Text(l, geom.Point{}, black) })
	img := newImage(50, 50)
	if broken := scenetest.Render(t, c, img).Metrics.BrokenGlyphs; broken != 1 {
		t.Errorf("%d broken glyphs, expected 1", broken)
	}
	expectPixel(t, img, center, color.RGBA{A: 255})
}

const smileys = "☺😁😃😄😅😆😇😈😊😍😎😏😙🙂🥰"

var smileyFonts = []string{
	"color-fonts/twemoji_smiley-glyf_colr_1.ttf", "color-fonts/twemoji_smiley-cff_colr_1.otf", "color-fonts/twemoji_smiley-cff2_colr_1.otf",
	"color-fonts/twemoji_smiley-picosvg.ttf", "color-fonts/twemoji_smiley-picosvgz.ttf", "color-fonts/twemoji_smiley-untouchedsvg.ttf",
	"color-fonts/twemoji_smiley-untouchedsvgz.ttf", "color-fonts/twemoji_smiley-sbix.ttf", "twemoji-colrv0/twemoji_smiley-colr_0.ttf",
	"noto-cbdt/NotoColorEmoji-subset-cbdt.ttf",
}

// colorful counts the pixels of img that are far from grey.
func colorful(img *image.RGBA) (n int) {
	for i := 0; i < len(img.Pix); i += 4 {
		if p := img.Pix[i:]; max(p[0], p[1], p[2])-min(p[0], p[1], p[2]) > 40 {
			n++
		}
	}
	return n
}

func TestEveryColorFormatKeepsItsPalette(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		c := scenetest.New(t, compositor.Options{Backend: backend})
		for _, name := range smileyFonts {
			set := corpusFonts(t, name)
			for _, size := range []float64{24, 140} {
				draw := func(text string, p paint.Paint) *image.RGBA {
					c.Root().SetPicture(record(func(r *picture.Recorder) { r.Text(set.Layout(text, textlayout.Style{Size: size}), geom.Pt(2, 2), p) }))
					return scenetest.Image(t, c, int(1.4*size), int(1.4*size))
				}
				for _, r := range smileys {
					if n := colorful(draw(string(r)+"\ufe0f", black)); n < int(size*size/3) {
						t.Errorf("%s: %c at %v px has %d coloured pixels", name, r, size, n)
					}
				}
				inBlack := draw("😍", black)
				scenetest.Match(t, draw("😍", red), inBlack, 0)
				for i, v := range inBlack.Pix {
					inBlack.Pix[i] = uint8((int(v) + 1) / 2)
				}
				scenetest.Match(t, draw("😍", red.Fade(0.5)), inBlack, 2)
			}
		}

		set := corpusFonts(t, "color-fonts/test_glyphs-glyf_colr_1_variable.ttf")
		c.Root().SetPicture(record(func(r *picture.Recorder) {
			r.Text(set.Layout("\U000f0100", textlayout.Style{Size: 40}), geom.Point{}, black)
		}))
		if n := colorful(scenetest.Image(t, c, 60, 60)); n < 200 {
			t.Errorf("the variable font has %d coloured pixels", n)
		}
	})
}

func TestBoundsCoverOverhangingInk(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		c := scenetest.New(t, compositor.Options{Backend: backend})
		for _, name := range smileyFonts {
			set := corpusFonts(t, "inter/Inter-italic.var.ttf", name)
			l := set.Layout("jf😅f", textlayout.Style{Size: 56, Italic: true})
			c.Root().RemoveChildren()
			n := add(c.Root(), 30, 20, func(r *picture.Recorder) { r.Text(l, geom.Point{}, black) })
			expected := scenetest.Image(t, c, 260, 130)
			for i, v := range expected.Pix {
				expected.Pix[i] = uint8((int(v)*204 + 127) / 255)
			}

			n.SetOpacity(0.8)
			got := newImage(260, 130)
			for _, at := range []geom.Point{{X: 50.3, Y: 40.6}, {X: 11, Y: 5}, {X: 30, Y: 20}} {
				n.SetOffset(at)
				scenetest.Render(t, c, got)
			}
			scenetest.Match(t, got, expected, 2)
		}
	})
}

func TestPresentationChoosesTheFont(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		c := scenetest.New(t, compositor.Options{Backend: backend})
		for _, emoji := range []string{"noto-cbdt/NotoColorEmoji-subset-cbdt.ttf", "twemoji-colrv0/twemoji-colr_0.ttf"} {
			set := corpusFonts(t, "inter/Inter-roman.var.ttf", emoji)
			for text, expectedColor := range map[string]bool{
				"\u2764\ufe0f": true, "\u2764\ufe0e": false, "1\ufe0f\u20e3": true, "👨\u200d👩\u200d👧\u200d👦": true, "👍🏽": true, "🇯🇵": true, "1": false,
			} {
				l := set.Layout(text, textlayout.Style{Size: 40})
				c.Root().SetPicture(record(func(r *picture.Recorder) { r.Text(l, geom.Point{}, black) }))
				img := scenetest.Image(t, c, 120, 60)
				area, _ := ink(img, img.Rect)
				// Black text has no red, green or blue.
				colored := slices.ContainsFunc(slices.Collect(slices.Chunk(img.Pix, 4)), func(p []byte) bool { return p[0]|p[1]|p[2] != 0 })
				if len(l.Runs()) != 1 || l.Size().X > 56 || area < 20 || colored != expectedColor {
					t.Errorf("%s: %+q is %d runs, %v wide, with %.0f pixels of ink; coloured: %v", emoji, text, len(l.Runs()), l.Size().X, area, colored)
				}
			}
		}
	})
}

// Flattened or layer by layer, under a small atlas or a large one, every glyph is
// drawn and none is broken.
func TestWholeColorFontsDrawWithinBudgets(t *testing.T) {
	for _, name := range []string{
		"color-fonts/noto_noflags-glyf_colr_1.ttf", "color-fonts/twemoji-glyf_colr_1.ttf", "color-fonts/twemoji-picosvgz.ttf", "twemoji-colrv0/twemoji-colr_0.ttf",
	} {
		set := corpusFonts(t, name)
		face := set.Face(textlayout.Style{})
		c := scenetest.New(t, compositor.Options{Backend: compositor.CPU, ColorAtlasBudget: 1 << 20, ColorPictureBudget: 16 << 20})
		img := newImage(64*20, 32*20)
		for first := 0; first < face.Font().NumGlyphs(); first += 2048 {
			var glyphs []textlayout.Glyph
			for i := range min(2048, face.Font().NumGlyphs()-first) {
				glyphs = append(glyphs, textlayout.Glyph{ID: textlayout.GlyphID(first + i), X: float32(i % 64 * 20), Y: float32(i / 64 * 20)})
			}
			c.Root().SetPicture(record(func(r *picture.Recorder) {
				r.Glyphs(textlayout.GlyphRun{Face: face, Size: 16, Origin: geom.Pt(0, 16), Glyphs: glyphs}, black)
			}))
			m := scenetest.Render(t, c, img).Metrics
			checkBudgets(t, &m)
			metrics.Limits{"broken_glyphs": 0}.Assert(t, &m)
		}
	}
}
