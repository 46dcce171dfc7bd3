package raster

import "github.com/lamina-gfx/lamina/geom"

// An EdgeTable holds the edges of an outline by horizontal band, so that a
// winding number needs only a few of them. It is immutable.
type EdgeTable struct {
	top, bandHeight int64
	// The edges of band i are edges[starts[i]:starts[i+1]].
	starts []int32
	edges  [][2]Vertex
}

// eachEdge calls f for every edge of o that is not horizontal.
func (o *Outline) eachEdge(f func(a, b Vertex)) {
	a := separator
	for i := range o.vertices.blockCount() {
		for _, b := range o.vertices.block(i) {
			if a.Y != b.Y && a != separator && b != separator {
				f(a, b)
			}
			a = b
		}
	}
}

// WindingAtOrigin returns how many times o winds around (0, 0).
func (o *Outline) WindingAtOrigin() (winding int) {
	o.eachEdge(func(a, b Vertex) { winding += crossing(a.point(), b.point(), geom.Point{}) })
	return winding
}

func (v Vertex) point() geom.Point { return geom.Pt(float64(v.X), float64(v.Y)) }

// Table returns the edge table of o.
func (o *Outline) Table() *EdgeTable {
	var count, rise int64
	o.eachEdge(func(a, b Vertex) {
		count++
		rise += int64(max(a.Y, b.Y)) - int64(min(a.Y, b.Y))
	})
	if count == 0 {
		return &EdgeTable{bandHeight: 1}
	}
	// Bands at least twice as tall as the mean edge list an edge 1.5 times on
	// average, and there is at most one for each eight edges.
	height := int64(o.max.Y) - int64(o.min.Y)
	t := &EdgeTable{top: int64(o.min.Y), bandHeight: max(2*rise/count, 8*height/count) + 1}
	t.starts = make([]int32, height/t.bandHeight+2)
	eachListing := func(f func(band int64, edge [2]Vertex)) {
		o.eachEdge(func(a, b Vertex) {
			for band := t.band(int64(min(a.Y, b.Y))); band <= t.band(int64(max(a.Y, b.Y))); band++ {
				f(band, [2]Vertex{a, b})
			}
		})
	}
	eachListing(func(band int64, _ [2]Vertex) { t.starts[band]++ })
	for i := 1; i < len(t.starts); i++ {
		t.starts[i] += t.starts[i-1]
	}
	t.edges = make([][2]Vertex, t.starts[len(t.starts)-1])
	eachListing(func(band int64, edge [2]Vertex) {
		t.starts[band]--
		t.edges[t.starts[band]] = edge
	})
	return t
}

func (t *EdgeTable) band(y int64) int64 { return (y - t.top) / t.bandHeight }

// Winding returns how many times the outline winds around p, given in pixels.
func (t *EdgeTable) Winding(p geom.Point) int {
	p = p.Mul(One)
	band := (p.Y - float64(t.top)) / float64(t.bandHeight)
	if !(band >= 0 && band < float64(len(t.starts)-1)) {
		return 0
	}
	winding := 0
	for _, e := range t.edges[t.starts[int(band)]:t.starts[int(band)+1]] {
		winding += crossing(e[0].point(), e[1].point(), p)
	}
	return winding
}

// Bytes returns the size of t.
func (t *EdgeTable) Bytes() int64 { return 64 + int64(cap(t.starts))*4 + int64(cap(t.edges))*16 }

// crossing returns 1 or -1, by its direction, if the edge from a to b passes
// to the left of q or through it, and otherwise 0.
func crossing(a, b, q geom.Point) int {
	direction := 1
	if a.Y > b.Y {
		a, b, direction = b, a, -1
	}
	if a.Y <= q.Y && q.Y < b.Y && b.Sub(a).Cross(q.Sub(a)) <= 0 {
		return direction
	}
	return 0
}
