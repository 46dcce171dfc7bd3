package raster

import "github.com/lamina-gfx/lamina/geom"

// Winding returns how many times p winds around q.
func (p *Polygon) Winding(q geom.Point) int {
	winding, start := 0, int32(0)
	for _, end := range p.Ends {
		a := p.Points[end-1]
		for _, b := range p.Points[start:end] {
			winding += crossing(a, b, q)
			a = b
		}
		start = end
	}
	return winding
}
