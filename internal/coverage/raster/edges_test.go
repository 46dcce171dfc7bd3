package raster

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
)

func TestAddEdgesMatchesItsTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// Lengths and positions are often whole pixels, or slightly off.
	number := func(bits int) int32 {
		v := random.IntN(2<<bits+1) - 1<<bits
		if random.IntN(3) == 0 {
			v = min(max(v&^(One-1)+random.IntN(3)-1, -1<<bits), 1<<bits)
		}
		return int32(v)
	}
	for i := range 3000 {
		var got, expected Rasterizer
		window := frame.Rect{X1: 1 + random.Int32N(90), Y1: 1 + random.Int32N(90)}
		var vertices []Vertex
		for range 1 + random.IntN(9) {
			v := Vertex{number(15 + i%8/7*14), number(15)}
			for vertices = append(vertices, separator, v); random.IntN(5) > 0; vertices = append(vertices, v) {
				v = Vertex{v.X + number(random.IntN(16)), v.Y + number(random.IntN(16))}
			}
		}
		vertices = pad(vertices)
		for _, r := range []*Rasterizer{&got, &expected} {
			r.begin(window)
			r.setWindowRows(Vertex{}, 0, 0, window.Y1)
		}
		var gotLong, expectedLong edgeSet
		if got.addEdges(vertices, &gotLong) != expected.addEdgesGo(vertices, &expectedLong) || gotLong != expectedLong {
			t.Fatalf("case %d: long edges %x, expected %x", i, gotLong, expectedLong)
		}
		for j, c := range got.columns {
			if j%(got.tiles*Tile) < int(window.X1) && c != expected.columns[j] {
				t.Fatalf("case %d: column %d is %v, expected %v", i, j, c, expected.columns[j])
			}
			if c != (column{}) && got.touched[j/Tile] == 0 || expected.columns[j] != (column{}) && expected.touched[j/Tile] == 0 {
				t.Fatalf("case %d: column %d changed in a tile that is not touched", i, j)
			}
		}
	}
}

func TestPixelsDoNotDependOnTheWindow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	var r Rasterizer
	for i := range 1000 {
		// Every other corner is in the window, and the rest at any distance.
		var p Polygon
		for range 3 {
			size := float64(int(1) << random.IntN(24))
			p.Points = append(p.Points, randomPoint(random, 100), randomPoint(random, 2*size).Sub(geom.Pt(size, size)))
		}
		p.close()
		var o Outline
		var c Coverage
		o.Set(&p)
		x, y := random.Int32N(70), random.Int32N(70)
		part := *r.Mask(&c, &o, Vertex{}, geom.EvenOdd, frame.Rect{X0: x, Y0: y, X1: x + 1 + random.Int32N(30), Y1: y + 1 + random.Int32N(30)})
		whole := r.Mask(&c, &o, Vertex{}, geom.EvenOdd, frame.Rect{X1: 100, Y1: 100})
		for row := range part.Height {
			if got, expected := c.Texels(&part)[row*part.Stride:][:part.Width], c.Texels(whole)[(y+row)*whole.Stride+x:][:part.Width]; !bytes.Equal(got, expected) {
				t.Fatalf("case %d, row %d: %v in a part, and %v in the whole", i, row, got, expected)
			}
		}
	}
}

func TestRoundMatchesItsTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 4))
	for i := range 2000 {
		points := make([]geom.Point, 1+random.IntN(9))
		for j := range points {
			points[j] = randomPoint(random, 1<<20).Sub(geom.Pt(1<<19, 1<<19)).Floor().Mul(1.0 / 1024)
		}
		far := []float64{0, 0, 0, 0, -1 << 24, 1 << 25, -1 << 44, 1e300, -1e300, math.Inf(1), math.NaN()}[i%11]
		points[random.IntN(len(points))].Y += far
		got, expected := make([]Vertex, len(points)), make([]Vertex, len(points))
		var gotBounds, expectedBounds [2]Vertex
		round(got, points, &gotBounds)
		roundGo(expected, points, &expectedBounds)
		if far == 0 && (!slices.Equal(got, expected) || gotBounds != expectedBounds) {
			t.Fatalf("%v: got %v in %v, expected %v in %v", points, got, gotBounds, expected, expectedBounds)
		}
		for _, b := range [][2]Vertex{gotBounds, expectedBounds} {
			if far != 0 && b[0].Y >= -Guard*One && b[1].Y <= Guard*One {
				t.Fatalf("%v has the bounds %v", points, b)
			}
		}
	}
}

func TestGeometryAtTheEndOfTheRange(t *testing.T) {
	window := frame.Rect{X0: -20, Y0: -20, X1: 20, Y1: 20}
	area := func(p *Polygon) (sum float64) {
		var o Outline
		var c Coverage
		o.Set(p)
		b := new(Rasterizer).Mask(&c, &o, Vertex{}, geom.NonZero, window)
		for y := range b.Height {
			for _, v := range c.Texels(b)[y*b.Stride:][:b.Width] {
				sum += float64(v) / 255
			}
		}
		return math.Round(sum)
	}
	for _, v := range []float64{1e9, 1e160, 1e308, math.MaxFloat64} {
		var half, bulge Polygon
		half.Fill(polyline(true, -v, -v, v, v, -v, v), geom.Identity(), window.Geom())
		var b geom.Builder
		b.MoveTo(geom.Pt(-v/2, -v))
		b.CubicTo(geom.Pt(v, -v), geom.Pt(v, v), geom.Pt(-v/2, v))
		bulge.Fill(b.Path(), geom.Identity(), window.Geom())
		line := stroked(polyline(false, -v, 5, v, 5), paint.Stroke{Width: 2}, geom.Identity(), window.Geom())
		if got := [3]float64{area(&half), area(&bulge), area(line)}; got != [3]float64{800, 1600, 80} {
			t.Errorf("at %g the areas are %v", v, got)
		}
	}
}
