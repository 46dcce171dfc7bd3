package compositor_test

import (
	"bytes"
	"fmt"
	"image"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/picture"
)

// randomDrawing returns a snapshot of a random scene under random pictures, some
// static and some drawn twice.
func randomDrawing(t *testing.T, g *generator) *picture.Picture {
	c := scenetest.New(t, compositor.Options{Backend: compositor.CPU})
	defer c.Close()
	nodes := []*compositor.Node{c.Root().NewChild()}
	for range 12 {
		g.add().apply(c, &nodes)
		pick(g, g.edit, g.placing)().apply(c, &nodes)
	}
	return record(func(r *picture.Recorder) {
		r.Picture(snapshot(t, c, randomWidth, randomHeight))
		for range 5 {
			p := g.picture(0)
			p = pick(g, p, p, p.Static())
			for range pick(g, 1, 2) {
				r.PushTransform(g.transform().WithOffset(g.point(200)))
				r.Picture(p)
				r.Pop()
			}
		}
	})
}

// Each picture is drawn, moved and zoomed by a new compositor, so that the metrics
// also show what its caches keep between frames.
func TestRestoredPicturesGiveTheSamePixelsAndMetrics(t *testing.T) {
	type result struct {
		pixels  *image.RGBA
		metrics metrics.Frame
	}
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		frames := func(t *testing.T, p *picture.Picture) (all []result) {
			c := scenetest.New(t, compositor.Options{Backend: backend, Threads: 1})
			defer c.Close()
			n := c.Root().NewChild()
			n.SetPicture(p)
			for _, m := range []geom.Affine{geom.Identity(), geom.Translate(-7, 3), geom.Scale(1.7, 1.7)} {
				n.SetTransform(m)
				img := newImage(randomWidth, randomHeight)
				f := scenetest.Render(t, c, img)
				f.Metrics.Time = metrics.Times{}
				all = append(all, result{img, f.Metrics})
			}
			return all
		}
		count := *seeds
		if backend == compositor.WebGPU {
			count /= 60 // each takes two devices
		}
		for seed := range count {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				p := randomDrawing(t, newGenerator(t, uint64(seed), 3))
				var file bytes.Buffer
				if err := picture.Write(t.Context(), &file, p); err != nil {
					t.Fatal(err)
				}
				restored, err := picture.Read(&file)
				if err != nil {
					t.Fatal(err)
				}
				if restored.Bounds() != p.Bounds() {
					t.Errorf("the bounds are %v, expected %v", restored.Bounds(), p.Bounds())
				}
				expected := frames(t, p)
				for i, got := range frames(t, restored) {
					if scenetest.Match(t, got.pixels, expected[i].pixels, 0); got.metrics != expected[i].metrics {
						t.Errorf("frame %d has the metrics\n%+v, expected\n%+v", i, got.metrics, expected[i].metrics)
					}
				}
			})
		}
	})
}
