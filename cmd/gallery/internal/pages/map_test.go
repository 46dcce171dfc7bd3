package pages

import (
	"image"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
)

// openMap returns the part of the map page that pans.
func openMap(t testing.TB, c *compositor.Compositor, size image.Point, assets *Assets) Part {
	for _, part := range mapPage.Open(c.Root(), geom.Pt(float64(size.X), float64(size.Y)), Light, assets).parts {
		if part.Pan != nil {
			return part
		}
	}
	t.Fatal("nothing pans")
	return Part{}
}

func TestMovingTheMapUploadsAlmostNothing(t *testing.T) {
	// The map's view and each of the four edge layers of its rounded clip upload their own parameters.
	const limitBytes = 5 * 256
	for name, file := range map[string]func() string{
		"city":  func() string { return "" },
		"world": func() string { return testenv.Corpus(t, "svg/art/world/world.svg") },
	} {
		assets, err := Load(Sources{NoSystemFonts: true, Map: file()})
		if err != nil {
			t.Fatal(err)
		}
		size := image.Pt(360, 300)
		gpu, cpu := scenetest.New(t, compositor.Options{Backend: compositor.WebGPU}), newCompositor(t, 1)
		got, expected := image.NewRGBA(image.Rectangle{Max: size}), image.NewRGBA(image.Rectangle{Max: size})
		parts := []Part{openMap(t, gpu, size, assets), openMap(t, cpu, size, assets)}
		var before compositor.Frame
		// From 0.1 to 1,000 times the first view.
		for i, factor := range []float64{1, 1, 0.1, 10, 10, 1, 10, 10} {
			for _, part := range parts {
				part.Zoom(geom.Pt(170, 90), factor)
				part.Pan(geom.Pt(3.3, -1.7))
			}
			f := scenetest.Render(t, gpu, got)
			now, then := &f.Metrics.Caches, &before.Metrics.Caches
			if i > 0 && (f.Metrics.UploadedBytes > limitBytes || now.PathAtlas.Misses != then.PathAtlas.Misses || now.GlyphAtlas.Misses != then.GlyphAtlas.Misses) {
				t.Errorf("%s, frame %d: %v", name, i, f.Metrics)
			}
			before = f
			scenetest.Render(t, cpu, expected)
			scenetest.Match(t, got, expected, 8)
		}
	}
}

// BenchmarkMap times whole frames of the city at 1920×1080 while it is zoomed, with all
// of it in view and with a few streets.
func BenchmarkMap(b *testing.B) {
	assets, err := Load(Sources{NoSystemFonts: true})
	if err != nil {
		b.Fatal(err)
	}
	for _, backend := range []compositor.Backend{compositor.CPU, compositor.WebGPU} {
		for name, zoom := range map[string]float64{"all": 0.08, "streets": 1} {
			b.Run(backend.String()+"/"+name, func(b *testing.B) {
				c := scenetest.New(b, compositor.Options{Backend: backend})
				part := openMap(b, c, image.Pt(1920, 1080), assets)
				target, err := c.NewTexture(1920, 1080)
				if err != nil {
					b.Fatal(err)
				}
				part.Zoom(geom.Pt(920, 450), zoom)
				scenetest.Render(b, c, target)
				var render float64
				for b.Loop() {
					part.Zoom(geom.Pt(920, 450), 1.0001)
					render += scenetest.Render(b, c, target).Metrics.Time.Total.Seconds()
					if err := c.Wait(); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(render*1000/float64(b.N), "render-ms/op")
			})
		}
	}
}
