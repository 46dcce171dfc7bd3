package limitstest

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

// leftOut checks that a path is kept out of the document of a static picture, and drawn
// as in an ordinary one.
func leftOut(path func(r *picture.Recorder)) excess {
	return excess{"", func(t *testing.T) func() error {
		// The driver shares the cap, and each of its threads takes a part.
		t.Setenv("LP_NUM_THREADS", "2")
		draw := func(p *picture.Picture) (*image.RGBA, int64) {
			c, img := scenetest.New(t, compositor.Options{Backend: compositor.WebGPU}), image.NewRGBA(image.Rect(0, 0, 32, 32))
			defer c.Close()
			c.Root().SetPicture(p)
			return img, scenetest.Render(t, c, img).Metrics.Caches.Documents.Bytes
		}
		p := record(path)
		expected, _ := draw(p)
		return func() error {
			got, bytes := draw(p.Static())
			if scenetest.Match(t, got, expected, 0); slices.Max(got.Pix) == 0 {
				return errors.New("nothing was drawn")
			}
			if bytes == 0 || bytes > 4096 {
				return fmt.Errorf("the document takes %d bytes", bytes)
			}
			return nil
		}
	}}
}

func init() {
	maps.Copy(excesses, map[string]excess{
		"static/segments": leftOut(func(r *picture.Recorder) {
			var b geom.Builder
			b.MoveTo(geom.Pt(0, 30))
			for i := range 1<<20 + 10 {
				b.LineTo(geom.Pt(float64(i), float64(i%2)))
			}
			r.FillPath(b.Path(), geom.NonZero, black)
		}),
		"static/steps": leftOut(func(r *picture.Recorder) {
			var b geom.Builder
			for i := range 20_000 {
				b.MoveTo(geom.Pt(float64(i)/2000, 0))
				b.LineTo(geom.Pt(float64(i)/2000+20, 30))
			}
			r.StrokePath(b.Path(), paint.Stroke{Width: 0.002}, black)
		}),
		"static/dashes": leftOut(func(r *picture.Recorder) {
			var b geom.Builder
			b.MoveTo(geom.Pt(0, 9))
			b.LineTo(geom.Pt(2<<14+1, 9))
			r.StrokePath(b.Path(), paint.Stroke{Width: 2, Dashes: []float64{1}}, black)
		}),
	})
}
