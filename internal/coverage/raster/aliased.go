package raster

import (
	"math"
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// sampleX and sampleY are the sample position within a pixel: just above and left of its centre, so
// that a centre on an edge belongs to the shape on its left or above it, as in Skia. The offsets
// far exceed the rounding error of a coordinate, and their ratio is irrational, so that an edge
// through a centre misses the sample whatever its slope.
const (
	sampleX = 0.5 - math.Pi*1e-6
	sampleY = 0.5 - math.Sqrt2*1e-6
)

// An AliasedOutline is a [Polygon] that wholly covers the pixels whose centres it contains, and
// no others. It keeps floating-point coordinates: rounding would move a vertex off the edge of an
// abutting shape, and leave a gap or an overlap. The zero value is empty.
type AliasedOutline struct {
	// An edge joins each two neighbours, unless one of them is NaN.
	points blockList[geom.Point]
	bounds frame.Rect
}

// Reset implements [PolygonSink].
func (o *AliasedOutline) Reset() {
	o.points.reset()
	o.bounds = frame.Rect{}
}

// Add implements [PolygonSink]. A contour that is not finite is left out.
func (o *AliasedOutline) Add(p *Polygon) {
	o.points.startBlock(len(p.Points) + 2*len(p.Ends))
	start := int32(0)
	for _, end := range p.Ends {
		contour := p.Points[start:end]
		start = end
		if slices.ContainsFunc(contour, func(q geom.Point) bool { return !q.Finite() }) {
			continue
		}
		low, high := contour[0], contour[0]
		for _, q := range contour {
			low, high = geom.Pt(min(low.X, q.X), min(low.Y, q.Y)), geom.Pt(max(high.X, q.X), max(high.Y, q.Y))
		}
		o.bounds = o.bounds.Union(frame.Rect{
			X0: firstSample(low.X, sampleX), Y0: firstSample(low.Y, sampleY),
			X1: firstSample(high.X, sampleX), Y1: firstSample(high.Y, sampleY),
		})
		o.points.last = append(append(o.points.last, contour...), contour[0], geom.Pt(math.NaN(), math.NaN()))
	}
}

// firstSample returns the first pixel, within ±Guard, whose sample at offset is not before position.
func firstSample(position, offset float64) int32 {
	return int32(math.Ceil(max(-Guard, min(position-offset, Guard))))
}

// Bounds returns a rectangle that holds the pixels that o covers.
func (o *AliasedOutline) Bounds() frame.Rect { return o.bounds }

// accumulate implements [EdgeSource]. The grid must lie on whole pixels.
func (o *AliasedOutline) accumulate(r *Rasterizer) {
	for i := range o.points.blockCount() {
		r.addAliasedEdges(o.points.block(i))
	}
}

func (g *grid) addAliasedEdges(points []geom.Point) {
	top := float64(g.low.Y>>fractionBits) + sampleY
	bottom := top + float64(g.height-1)
	for i := 1; i < len(points); i++ {
		switch a, b := points[i-1], points[i]; {
		case a.Y < b.Y && a.Y <= bottom && b.Y > top:
			g.addAliasedEdge(a, b, full)
		case b.Y < a.Y && b.Y <= bottom && a.Y > top:
			g.addAliasedEdge(b, a, -full)
		}
	}
}

// addAliasedEdge adds area to the first pixel to the right of the edge from upper to lower, in each
// row whose sample it crosses.
func (g *grid) addAliasedEdge(upper, lower geom.Point, area int) {
	left, top := g.low.X>>fractionBits, g.low.Y>>fractionBits
	endRow := min(firstSample(lower.Y, sampleY), top+g.height)
	slope := (lower.X - upper.X) / (lower.Y - upper.Y)
	isNear := max(math.Abs(upper.X), math.Abs(upper.Y), math.Abs(lower.X), math.Abs(lower.Y)) < Guard
	for row := max(firstSample(upper.Y, sampleY), top); row < endRow; row++ {
		y := float64(row) + sampleY
		x := upper.X + (y-upper.Y)*slope
		if !isNear {
			x = yAt(transpose(upper), transpose(lower), y)
		}
		pixel, gridRow := min(max(firstSample(x, sampleX)-left, 0), g.width), int(row-top)
		g.deposit(gridRow>>tileBits*g.tiles*Tile, int(pixel)*One, uint(g.width)*One, gridRow&(Tile-1), area)
	}
}
