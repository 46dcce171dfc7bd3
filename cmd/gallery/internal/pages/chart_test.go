package pages

import (
	"image"
	"testing"
	"time"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/metrics"
)

const refresh = time.Second / 60

// chartSetups are the ways to draw the chart.
var chartSetups = []struct {
	name string
	compositor.Options
}{
	{"backend=cpu/rasterizer=cpu", compositor.Options{Backend: compositor.CPU}},
	{"backend=webgpu/rasterizer=cpu", compositor.Options{Backend: compositor.WebGPU, Rasterizer: compositor.RasterizeCPU}},
	{"backend=webgpu/rasterizer=gpu", compositor.Options{Backend: compositor.WebGPU, Rasterizer: compositor.RasterizeGPU}},
}

func TestChartIsLive(t *testing.T) {
	const frames, w, h = 5, 900, 600
	assets, reference := bare(t), newCompositor(t, 1)
	chartPage.Open(reference.Root(), geom.Pt(w, h), Light, assets).Advance(frames * refresh)
	expected := scenetest.Image(t, reference, w, h)
	for _, setup := range chartSetups {
		t.Run(setup.name, func(t *testing.T) {
			c, img := scenetest.New(t, setup.Options), image.NewRGBA(expected.Rect)
			v := chartPage.Open(c.Root(), geom.Pt(w, h), Light, assets)
			var before, m metrics.Frame
			for range frames {
				if !v.Advance(refresh) {
					t.Fatal("the chart is at rest")
				}
				before, m = m, scenetest.Render(t, c, img).Metrics
			}
			scenetest.Match(t, img, expected, 2)
			if now, then := m.Caches.PathAtlas, before.Caches.PathAtlas; now.Entries != then.Entries || now.Misses != then.Misses+10 {
				t.Errorf("the path atlas went from %+v to %+v, expected ten misses and no entry", then, now)
			}
			if got := m.StenciledPaths; got != map[bool]int64{true: 10}[setup.Rasterizer == compositor.RasterizeGPU] {
				t.Errorf("the GPU rasterised %d paths", got)
			}
		})
	}
}

// BenchmarkChart times whole frames at 1920×1080, from the new samples until the GPU
// is done. render-ms is the part of that spent in Render.
func BenchmarkChart(b *testing.B) {
	assets, err := Load(Sources{NoSystemFonts: true})
	if err != nil {
		b.Fatal(err)
	}
	for _, setup := range chartSetups {
		b.Run(setup.name, func(b *testing.B) {
			c := scenetest.New(b, setup.Options)
			v := chartPage.Open(c.Root(), geom.Pt(1920, 1080), Light, assets)
			target, err := c.NewTexture(1920, 1080)
			if err != nil {
				b.Fatal(err)
			}
			frame := func() metrics.Frame {
				v.Advance(refresh)
				m := scenetest.Render(b, c, target).Metrics
				if err := c.Wait(); err != nil {
					b.Fatal(err)
				}
				return m
			}
			for range 6 {
				frame()
			}
			var render time.Duration
			var uploaded int64
			for b.Loop() {
				m := frame()
				render, uploaded = render+m.Time.Total, uploaded+m.UploadedBytes
			}
			b.ReportMetric(render.Seconds()*1000/float64(b.N), "render-ms/op")
			b.ReportMetric(float64(uploaded)/float64(b.N), "uploaded-B/op")
		})
	}
}
