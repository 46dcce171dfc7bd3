package raster

import (
	"math"
	"slices"

	"github.com/lamina-gfx/lamina/geom"
)

// unitQuarter holds the points of the two curves that a path has for a quarter of the
// unit circle, from (1, 0) to (0, 1).
var unitQuarter = func() [7]geom.Point {
	var b geom.Builder
	b.AddBox(geom.Box{Rect: geom.LTRB(-1, -1, 1, 1), Radii: [4]geom.Point{2: {X: 1, Y: 1}}})
	// The path goes along the top and down the right side first.
	return [7]geom.Point(b.Path().Points()[2:])
}()

// Box appends a finite box whose radii fit it, as Fill would its path, but flattens
// equal corners only once. The result is right within view.
func (p *Polygon) Box(b *geom.Box, view geom.Rect) {
	// A larger corner, as the hole of a shadow may have, is worth flattening only where it shows.
	const maxRadius = 1 << 12
	if slices.ContainsFunc(b.Radii[:], func(r geom.Point) bool { return r.X > maxRadius || r.Y > maxRadius }) {
		var path geom.Builder
		path.AddBox(*b)
		p.Fill(path.Path(), geom.Identity(), view)
		return
	}
	r := &b.Rect
	corners := [4]geom.Point{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}}
	for i, out := range &outwards {
		radii := b.Radii[i]
		if i == 0 || radii != b.Radii[i-1] {
			p.flattenQuarter(radii)
		}
		x, y := corners[i].X-out.X*radii.X, corners[i].Y-out.Y*radii.Y
		start, quarter, across, down := len(p.Points), p.quarter, out.X, out.Y
		p.reserve(len(quarter))
		p.Points = p.Points[:start+len(quarter)]
		points := p.Points[start:][:len(quarter)]
		if i%2 == 0 {
			for j, q := range quarter {
				points[j] = geom.Point{X: x + across*q.X, Y: y + down*q.Y}
			}
		} else {
			for j, q := range quarter {
				points[len(quarter)-1-j] = geom.Point{X: x + across*q.X, Y: y + down*q.Y}
			}
		}
	}
	p.close()
}

var (
	outwards   = [4]geom.Point{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}}
	everywhere = geom.LTRB(math.Inf(-1), math.Inf(-1), math.Inf(1), math.Inf(1))
)

// flattenQuarter makes p.quarter a quarter of an ellipse about the origin.
func (p *Polygon) flattenQuarter(radii geom.Point) {
	q := Polygon{Points: append(p.quarter[:0], geom.Point{X: radii.X})}
	for first := 0; first < 6 && radii.X > 0; first += 3 {
		if first > 0 && radii.X == radii.Y {
			// The second half of a circular quarter mirrors the first.
			for i := len(q.Points) - 2; i >= 0; i-- {
				q.Points = append(q.Points, geom.Point{X: q.Points[i].Y, Y: q.Points[i].X})
			}
			break
		}
		var c cubic
		for i := range c {
			c[i] = geom.Point{X: unitQuarter[first+i].X * radii.X, Y: unitQuarter[first+i].Y * radii.Y}
		}
		q.cubic(&c, &everywhere, 0)
	}
	p.quarter = q.Points
}
