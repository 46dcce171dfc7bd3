package compositor_test

import (
	"image"
	"math"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

func TestALongChartScrollsToThePixelsOfAFreshFrame(t *testing.T) {
	const pointCount = 40_000
	var b geom.Builder
	for i := range pointCount {
		p := geom.Pt(1.3*float64(i), 50+40*math.Sin(float64(i)*0.3))
		if i%3 == 0 {
			b.QuadTo(p.Add(geom.Pt(-1, 3)), p)
		} else {
			b.LineTo(p)
		}
	}
	b.LineTo(geom.Pt(1.3*pointCount, 7))
	b.Close()
	chart := b.Path()
	var r picture.Recorder
	r.FillPath(chart, geom.NonZero, paint.Solid(paint.RGBA(0x2563eb40)))
	r.StrokePath(chart, paint.Stroke{Width: 3}, paint.Solid(paint.RGBA(0xe11d4880)))
	r.StrokePath(chart, paint.Stroke{Width: 1.5, Cap: paint.RoundCap, Dashes: []float64{7, 4}}, paint.Solid(paint.Black))
	r.SetAntialias(false)
	r.StrokePath(chart, paint.Stroke{Width: 6}, paint.Solid(paint.RGBA(0x16a34a40)))
	p := r.Finish()

	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		options := compositor.Options{Backend: backend}
		c, fresh := scenetest.New(t, options), scenetest.New(t, options)
		node, got := c.Root().NewChild(), image.NewRGBA(image.Rect(0, 0, 300, 100))
		node.SetPicture(p)
		for _, x := range []float64{0, 70, 250, 21_000, 21_200, 21_130, 51_700, 51_800} {
			node.SetScroll(geom.Pt(x, 0))
			scenetest.Render(t, c, got)
			fresh.Root().RemoveChildren()
			freshNode := fresh.Root().NewChild()
			freshNode.SetPicture(p)
			freshNode.SetScroll(geom.Pt(x, 0))
			scenetest.Match(t, got, scenetest.Image(t, fresh, 300, 100), 0)
		}
	})
}
