package compositor_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

const aliasedGridSide = 6

func buildOpenPath(points ...geom.Point) geom.Path {
	var b geom.Builder
	b.MoveTo(points[0])
	for _, p := range points[1:] {
		b.LineTo(p)
	}
	return b.Path()
}

// aliasedTilings each cover the unit square at (x, y) with p.
var aliasedTilings = map[string]func(r *picture.Recorder, x, y float64, p paint.Paint){
	"rects": func(r *picture.Recorder, x, y float64, p paint.Paint) { r.FillRect(geom.XYWH(x, y, 1, 1), p) },
	"translated rects with T-junctions": func(r *picture.Recorder, x, y float64, p paint.Paint) {
		split := 0.1 + 0.13*x
		r.PushTransform(geom.Translate(x, y))
		r.FillRect(geom.LTRB(0, 0, 1, split), p)
		r.FillRect(geom.LTRB(0, split, 1, 1), p)
		r.Pop()
	},
	"strokes": func(r *picture.Recorder, x, y float64, p paint.Paint) {
		r.StrokePath(buildOpenPath(geom.Pt(x, y+0.5), geom.Pt(x+1, y+0.5)), paint.Stroke{Width: 1}, p)
	},
	"triangles": func(r *picture.Recorder, x, y float64, p paint.Paint) {
		r.FillPath(buildOpenPath(geom.Pt(x, y), geom.Pt(x+1, y), geom.Pt(x+1, y+1)), geom.NonZero, p)
		r.FillPath(buildOpenPath(geom.Pt(x, y), geom.Pt(x, y+1), geom.Pt(x+1, y+1)), geom.EvenOdd, p)
	},
	"rounded borders and their holes": func(r *picture.Recorder, x, y float64, p paint.Paint) {
		r.Border(geom.Box{Rect: geom.XYWH(x, y, 1, 1)}, geom.Uniform(0.1), p)
		inner := geom.XYWH(x, y, 1, 1).Outset(-0.1)
		var b geom.Builder
		b.AddRect(inner)
		b.AddBox(geom.Ellipse(inner))
		r.FillPath(b.Path(), geom.EvenOdd, p)
		r.FillEllipse(inner, p)
	},
	"clips": func(r *picture.Recorder, x, y float64, p paint.Paint) {
		r.PushClip(geom.Box{Rect: geom.XYWH(x, y, 1, 1)})
		r.SetAntialias(true)
		r.FillRect(geom.XYWH(x-1, y-1, 3, 3), p)
		r.SetAntialias(false)
		r.Pop()
	},
}

// The tiles are translucent, so that a pixel that two of them cover shows, as does one that none does.
func TestAliasedShapesCoverEachPixelCentreOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	transforms := []geom.Affine{
		geom.Scale(7, 7).WithOffset(geom.Pt(3.5, 2.5)), // every edge passes through pixel centres
		geom.Scale(100.0/9, 100.0/9),
		geom.Scale(60, 60).WithOffset(geom.Pt(-70.25, -90.5)),
		geom.Scale(1e9, 1e9).WithOffset(geom.Pt(40-3e9, 50-3e9)),
	}
	for range 4 {
		scale := 3 + 12*random.Float64()
		m := geom.Scale(scale, scale).Then(geom.Rotate(2 * math.Pi * random.Float64()))
		transforms = append(transforms, m.WithOffset(geom.Pt(50+random.Float64(), 50+random.Float64())))
	}
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		options := compositor.Options{Backend: backend}
		if backend != compositor.CPU && runtime.GOOS == "linux" {
			options.Rasterizer = compositor.RasterizeGPU
		}
		c := scenetest.New(t, options)
		for name, drawTile := range aliasedTilings {
			for i, m := range transforms {
				var r picture.Recorder
				r.SetAntialias(false)
				r.PushTransform(m)
				for tile := range aliasedGridSide * aliasedGridSide {
					drawTile(&r, float64(tile%aliasedGridSide), float64(tile/aliasedGridSide), paint.Solid(paint.RGBA(0x80)))
				}
				p := r.Finish()
				if i%2 == 1 {
					p = p.Static()
				}
				c.Root().SetPicture(p)
				levels, at := scenetest.Difference(scenetest.Image(t, c, 100, 100), sampleAliasedGrid(m))
				if levels != 0 {
					t.Errorf("%s under %v: pixel %v is off by %d levels", name, m, at, levels)
				}
			}
		}
	})
}

// sampleAliasedGrid returns the expected image of the grid under m. A centre on a left or top edge is outside.
func sampleAliasedGrid(m geom.Affine) *image.RGBA {
	inverse, _ := m.Invert()
	expected := image.NewRGBA(image.Rect(0, 0, 100, 100))
	for y := range 100 {
		for x := range 100 {
			sample := inverse.Apply(geom.Pt(float64(x)+0.499999, float64(y)+0.499999))
			if geom.XYWH(0, 0, aliasedGridSide, aliasedGridSide).Contains(sample) {
				expected.SetRGBA(x, y, color.RGBA{A: 0x80})
			}
		}
	}
	return expected
}

func TestAliasedAndAntialiasedCopiesOfAPathAreCachedApart(t *testing.T) {
	triangle := buildOpenPath(geom.Pt(0, 0), geom.Pt(20, 0), geom.Pt(0, 20))
	var r picture.Recorder
	for i := range 4 {
		r.SetAntialias(i%2 == 0)
		r.PushTransform(geom.Translate(float64(30*i), 0))
		r.FillPath(triangle, geom.NonZero, paint.Solid(paint.Black))
		r.Pop()
	}
	c := scenetest.New(t, compositor.Options{Backend: compositor.CPU})
	c.Root().SetPicture(r.Finish())
	img := scenetest.Image(t, c, 120, 20)
	for i, expected := range []uint8{128, 255, 128, 255} {
		if got := img.RGBAAt(30*i+9, 10).A; got != expected {
			t.Errorf("the diagonal of triangle %d has alpha %d, expected %d", i, got, expected)
		}
	}
}
