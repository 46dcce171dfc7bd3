package pathcache_test

import (
	"image"
	"image/draw"
	"math"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/cache/pathcache"
)

// A canvas collects coverage as it is delivered.
type canvas struct {
	*image.Alpha
	atlas *pathcache.Cache
	spans int
}

func (c *canvas) AddCoverage(b pathcache.Batch) {
	for _, s := range b.Spans {
		mask := c.atlas.Mask(s)
		draw.Draw(c.Alpha, mask.Rect.Add(b.Origin), mask, mask.Rect.Min, draw.Over)
		c.spans++
	}
}

func renderShapes(a *pathcache.Cache, view image.Rectangle, shapes ...pathcache.Shape) *canvas {
	c := &canvas{Alpha: image.NewAlpha(view), atlas: a}
	addShapes(a, shapes, view, c)
	return c
}

type discard struct{}

func (discard) AddCoverage(pathcache.Batch) {}

// newDiamond returns a square that stands on a corner, about (20, 20).
func newDiamond(radius float64) pathcache.Shape {
	return pathcache.Shape{Path: newRegularPolygon(4, radius), Transform: geom.Translate(20, 20)}
}

func newRegularPolygon(sides int, radius float64) geom.Path {
	var b geom.Builder
	b.MoveTo(geom.Pt(radius, 0))
	for i := 1; i < sides; i++ {
		b.LineTo(geom.Rotate(2 * math.Pi * float64(i) / float64(sides)).Apply(geom.Pt(radius, 0)))
	}
	b.Close()
	return b.Path()
}

func assertCoverage(t *testing.T, got, expected *image.Alpha, tolerance int) {
	t.Helper()
	for y := got.Rect.Min.Y; y < got.Rect.Max.Y; y++ {
		for x := got.Rect.Min.X; x < got.Rect.Max.X; x++ {
			if g, w := int(got.AlphaAt(x, y).A), int(expected.AlphaAt(x, y).A); max(g-w, w-g) > tolerance {
				t.Fatalf("coverage is %d at (%d, %d), expected %d within %d", g, x, y, w, tolerance)
			}
		}
	}
}

// addShapes delivers shapes within view to sink, each with its index as id.
func addShapes(c *pathcache.Cache, shapes []pathcache.Shape, view image.Rectangle, sink pathcache.Sink) {
	for i := range shapes {
		c.AddShape(i, &shapes[i], view, sink)
	}
	c.Drain(sink)
}
