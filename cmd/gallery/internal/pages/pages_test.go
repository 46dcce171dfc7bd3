package pages

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

// bare returns the assets of a machine with no fonts.
func bare(t *testing.T) *Assets {
	t.Helper()
	assets, err := Load(Sources{NoSystemFonts: true})
	if err != nil {
		t.Fatal(err)
	}
	return assets
}

func newCompositor(t *testing.T, scale float64) *compositor.Compositor {
	return scenetest.New(t, compositor.Options{Backend: compositor.CPU, Scale: scale})
}

func settled(t *testing.T, c *compositor.Compositor, img *image.RGBA) *image.RGBA {
	t.Helper()
	if f, err := c.RenderSettled(t.Context(), img); err != nil || f.Rejected != nil {
		t.Fatal(err, f.Rejected)
	}
	return img
}

// drawnOn returns the bounds of the pixels that differ from an opaque background.
func drawnOn(img *image.RGBA, background paint.Color) (bounds image.Rectangle) {
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if paint.Color(img.RGBAAt(x, y)) != background {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

func TestPagesFitAndDetach(t *testing.T) {
	assets, c := bare(t), newCompositor(t, 0.25)
	for _, page := range All {
		for _, size := range []geom.Point{{X: 320, Y: 240}, {X: 600, Y: 480}, {X: 680, Y: 480}, {X: 1111, Y: 700}, {X: 3840, Y: 2160}, {X: 1, Y: 1}} {
			v := page.Open(c.Root(), size, Dark, assets)
			for _, y := range []float64{0, math.Inf(1)} {
				v.ScrollTo(y)
				img := scenetest.Image(t, c, max(int(size.X/4), 1), max(int(size.Y/4), 1))
				// Nothing reaches the margins: at the sides, nor at the end of the page.
				expected := img.Rect.Inset(3)
				if expected.Min.Y = 0; y == 0 {
					expected.Max.Y = img.Rect.Max.Y
				}
				if got := drawnOn(img, Dark.Background); size.X >= minWidth && (got.Empty() || !got.In(expected)) {
					t.Errorf("%s at %v, scrolled by %g, draws in %v, expected within %v", page.Name, size, v.Scroll(), got, expected)
				}
			}
			if v.Scroll() != v.MaxScroll() {
				t.Errorf("%s stops at %g of %g", page.Name, v.Scroll(), v.MaxScroll())
			}
			if v.Close(); len(slices.Collect(c.Root().Children())) > 0 {
				t.Fatalf("%s stays in the scene", page.Name)
			}
		}
	}
}

// A page that has been scrolled to and fro looks as one opened there.
func TestScrollingLeavesNoTrace(t *testing.T) {
	assets, size := bare(t), geom.Pt(660, 400)
	for _, page := range All {
		t.Run(page.Name, func(t *testing.T) {
			c, got := newCompositor(t, 1.5), image.NewRGBA(image.Rect(0, 0, 990, 600))
			v := page.Open(c.Root(), size, Light, assets)
			for _, y := range []float64{0, 37, 290, 1e9, v.MaxScroll() - 111, 700, 431, 455.5} {
				v.ScrollTo(y)
				settled(t, c, got)
				fresh := newCompositor(t, 1.5)
				page.Open(fresh.Root(), size, Light, assets).ScrollTo(y)
				scenetest.Match(t, got, settled(t, fresh, image.NewRGBA(got.Rect)), 0)
				fresh.Close()
			}
		})
	}
}

func TestDocumentsLeaveOutWhatHasNoFont(t *testing.T) {
	v := documentsPage.Open(newCompositor(t, 1).Root(), geom.Pt(800, 600), Light, bare(t))
	if got, expected := shelve(v, passages, 280), []string{"Hindi", "Hebrew", "Thai", "Chinese", "Korean"}; !slices.Equal(got, expected) {
		t.Errorf("left out %v, expected %v", got, expected)
	}
	for _, text := range append([]string{string(guide), specimenText}, headlines...) {
		if n := v.label(text, bodyStyle).Missing(); n > 0 {
			t.Errorf("%d characters of %.20q have no embedded font", n, text)
		}
	}
}

func TestSpecimensDiffer(t *testing.T) {
	for _, s := range []Sources{{}, {Corpus: testenv.Corpus(t, ".")}} {
		s.NoSystemFonts = true
		assets, err := Load(s)
		if err != nil {
			t.Fatal(err)
		}
		type look struct {
			face    *textlayout.Face
			spacing float64
		}
		looks := map[look]bool{}
		for i := range specimens {
			style, _ := instance(&View{assets: assets}, assets.specimen(), i)
			looks[look{assets.fonts.Face(style), style.LetterSpacing}] = true
		}
		if len(looks) != 112 {
			t.Errorf("%+v gives %d different specimens", s, len(looks))
		}
	}
}
