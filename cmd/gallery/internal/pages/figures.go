package pages

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
)

// around returns the square that holds a circle.
func around(center geom.Point, radius float64) geom.Rect {
	return geom.Rect{Min: center, Max: center}.Outset(radius)
}

// polar returns the point at a distance from center, some turns clockwise from
// straight up.
func polar(center geom.Point, distance, turns float64) geom.Point {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return center.Add(geom.Pt(sin, -cos).Mul(distance))
}

// polyline returns an open path through n points.
func polyline(n int, point func(i int) geom.Point) geom.Path {
	var b geom.Builder
	b.MoveTo(point(0))
	for i := 1; i < n; i++ {
		b.LineTo(point(i))
	}
	return b.Path()
}

func through(points ...geom.Point) geom.Path {
	return polyline(len(points), func(i int) geom.Point { return points[i] })
}

func star(center geom.Point, outer, inner float64, points int) geom.Path {
	return polyline(2*points, func(i int) geom.Point {
		return polar(center, [2]float64{outer, inner}[i%2], float64(i)/float64(2*points))
	})
}

func heart(center geom.Point, size float64) geom.Path {
	var b geom.Builder
	b.MoveTo(geom.Pt(0, -0.45))
	b.CubicTo(geom.Pt(0.3, -1.15), geom.Pt(1, -0.9), geom.Pt(1, -0.3))
	b.CubicTo(geom.Pt(1, 0.2), geom.Pt(0.4, 0.55), geom.Pt(0, 0.9))
	b.CubicTo(geom.Pt(-0.4, 0.55), geom.Pt(-1, 0.2), geom.Pt(-1, -0.3))
	b.CubicTo(geom.Pt(-1, -0.9), geom.Pt(-0.3, -1.15), geom.Pt(0, -0.45))
	b.Close()
	return b.Path().Transform(geom.Scale(size, size).WithOffset(center))
}
