package compositor_test

import (
	"image"
	"testing"

	"go.uber.org/goleak"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var (
	fonts = textlayout.NewFonts(textlayout.Options{NoSystemFonts: true})

	black  = paint.Solid(paint.Black)
	white  = paint.Solid(paint.White)
	red    = paint.Solid(paint.RGB(0xe11d48))
	blue   = paint.Solid(paint.RGB(0x2563eb))
	green  = paint.Solid(paint.RGB(0x16a34a))
	yellow = paint.Solid(paint.RGB(0xfacc15))
)

func corpusFonts(t testing.TB, names ...string) *textlayout.Fonts {
	t.Helper()
	f := textlayout.NewFonts(textlayout.Options{NoSystemFonts: true})
	for _, name := range names {
		if _, err := f.AddFile(testenv.Corpus(t, "fonts/"+name)); err != nil {
			t.Fatal(err)
		}
	}
	return f
}

func record(draw func(r *picture.Recorder)) *picture.Picture {
	var r picture.Recorder
	draw(&r)
	return r.Finish()
}

// add gives parent a child at (x, y) that shows a drawing.
func add(parent *compositor.Node, x, y float64, draw func(r *picture.Recorder)) *compositor.Node {
	n := parent.NewChild()
	n.SetOffset(geom.Pt(x, y))
	n.SetPicture(record(draw))
	return n
}

func rect(w, h float64, p paint.Paint) func(*picture.Recorder) {
	return func(r *picture.Recorder) { r.FillRect(geom.XYWH(0, 0, w, h), p) }
}

func label(text string, size float64, p paint.Paint) func(*picture.Recorder) {
	return func(r *picture.Recorder) { r.Text(fonts.Layout(text, textlayout.Style{Size: size}), geom.Point{}, p) }
}

func polygon(closed bool, xy ...float64) geom.Path {
	var b geom.Builder
	b.MoveTo(geom.Pt(xy[0], xy[1]))
	for i := 2; i < len(xy); i += 2 {
		b.LineTo(geom.Pt(xy[i], xy[i+1]))
	}
	if closed {
		b.Close()
	}
	return b.Path()
}

func newImage(w, h int) *image.RGBA { return image.NewRGBA(image.Rect(0, 0, w, h)) }

// crop returns a copy of part of img, at the origin.
func crop(img *image.RGBA, x, y, w, h int) *image.RGBA {
	out := newImage(w, h)
	for row := range h {
		copy(out.Pix[row*out.Stride:][:4*w], img.Pix[img.PixOffset(x, y+row):])
	}
	return out
}

// ink returns the area covered within r of a picture on a transparent
// background, and its centre.
func ink(img *image.RGBA, r image.Rectangle) (area float64, center geom.Point) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			a := float64(img.RGBAAt(x, y).A) / 255
			area, center = area+a, center.Add(geom.Pt(float64(x)+0.5, float64(y)+0.5).Mul(a))
		}
	}
	return area, center.Mul(1 / area)
}

func checkBudgets(t testing.TB, m *metrics.Frame) {
	t.Helper()
	c := &m.Caches
	metrics.Limits{
		"caches.glyph_atlas.bytes": c.GlyphAtlas.Budget, "caches.path_atlas.bytes": c.PathAtlas.Budget,
		"caches.compiled_paths.bytes": c.CompiledPaths.Budget, "caches.runs.bytes": c.Runs.Budget, "caches.layers.bytes": c.Layers.Budget,
		"caches.color_atlas.bytes": c.ColorAtlas.Budget, "caches.color_pictures.bytes": c.ColorPictures.Budget, "caches.images.bytes": c.Images.Budget,
		"caches.documents.bytes": c.Documents.Budget,
	}.Assert(t, m)
}
