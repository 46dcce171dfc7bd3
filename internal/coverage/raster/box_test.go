package raster

import (
	"math/rand/v2"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/frame"
)

func TestAHugeBoxCostsWhatIsInView(t *testing.T) {
	var p Polygon
	var o Outline
	var c Coverage
	window := frame.Rect{X1: 8, Y1: 8}
	p.Box(new(geom.Ellipse(geom.XYWH(4, -1e11, 2e11, 2e11))), window.Geom())
	o.Set(&p)
	row := c.Texels(new(Rasterizer).Mask(&c, &o, Vertex{}, geom.NonZero, window))
	if len(p.Points) > 500 || row[3] != 0 || row[4] != 255 {
		t.Errorf("%d points, and the first row is %v", len(p.Points), row[:8])
	}
}

func TestBoxCoversWhatItsPathDoes(t *testing.T) {
	random, window := rand.New(rand.NewPCG(3, 4)), frame.Rect{X1: 64, Y1: 64}
	mask := func(p *Polygon) []byte {
		var o Outline
		var c Coverage
		o.Set(p)
		return c.Texels(new(Rasterizer).Mask(&c, &o, Vertex{}, geom.NonZero, window))
	}
	for range 300 {
		point := func(limit float64) geom.Point { return geom.Pt(random.Float64(), random.Float64()).Mul(limit) }
		box, radii := geom.Box{Rect: geom.Rect{Min: point(4), Max: point(59).Add(geom.Pt(4, 4))}}, point(30)
		for i := range box.Radii {
			radii = [5]geom.Point{radii, radii, point(30), {X: radii.X, Y: radii.X}, {}}[random.IntN(5)]
			box.Radii[i] = radii
		}
		box = box.Fit()
		var b geom.Builder
		var direct, path Polygon
		b.AddBox(box)
		direct.Box(&box, window.Geom())
		path.Fill(b.Path(), geom.Identity(), window.Geom())
		expected := mask(&path)
		for i, v := range mask(&direct) {
			if d := int(v) - int(expected[i]); d < -1 || d > 1 {
				t.Fatalf("%+v: texel %d is %d, expected %d", box, i, v, expected[i])
			}
		}
	}
}
