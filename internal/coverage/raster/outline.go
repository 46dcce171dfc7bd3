package raster

import (
	"math"
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/base/scratch"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// One is a pixel in the fixed-point unit of an [Outline].
const (
	fractionBits = 8
	One          = 1 << fractionBits
)

// Guard bounds the pixel coordinates of an outline. It leaves the differences
// of fixed-point coordinates within 31 bits.
const Guard = 1<<22 - 2

// A Vertex is a point in 1/One of a pixel.
type Vertex struct{ X, Y int32 }

// An Outline is a [Polygon] in fixed point. The zero value is empty.
type Outline struct {
	// An edge joins each two neighbours, unless one of them is separator.
	vertices blockList[Vertex]
	min, max Vertex
}

// separator divides contours, and padding copies of it end a block of vertices.
var separator = Vertex{0, math.MinInt32}

const padding = 8

func pad(vertices []Vertex) []Vertex {
	return append(vertices, separator, separator, separator, separator, separator, separator, separator, separator)
}

// Set makes o the polygon p.
func (o *Outline) Set(p *Polygon) {
	o.Reset()
	o.Add(p)
}

// Reset implements [PolygonSink].
func (o *Outline) Reset() {
	o.vertices.reset()
	o.min, o.max = Vertex{math.MaxInt32, math.MaxInt32}, Vertex{math.MinInt32, math.MinInt32}
}

// Add implements [PolygonSink], after a Reset. What lies beyond ±Guard is cut off, and a contour
// that is not finite is left out.
func (o *Outline) Add(p *Polygon) {
	o.vertices.startBlock(len(p.Points) + 2*len(p.Ends) + padding)
	start := int32(0)
	for _, end := range p.Ends {
		points, first := p.Points[start:end], len(o.vertices.last)
		if start = end; o.addWithinGuard(points...) || o.addClampedContour(points) {
			o.vertices.last = append(o.vertices.last, o.vertices.last[first], separator)
		}
	}
	if len(o.vertices.last) > 0 {
		o.vertices.last = pad(o.vertices.last)
	}
}

// addWithinGuard adds points if all are within the guard square.
func (o *Outline) addWithinGuard(points ...geom.Point) bool {
	first, bounds := len(o.vertices.last), [2]Vertex{o.min, o.max}
	o.vertices.last = scratch.Grow(o.vertices.last, len(points)+2) // with the end of its contour
	all := o.vertices.last[:first+len(points)]
	round(all[first:], points, &bounds)
	if min(bounds[0].X, bounds[0].Y) < -Guard*One || max(bounds[1].X, bounds[1].Y) > Guard*One {
		return false
	}
	o.vertices.last, o.min, o.max = all, bounds[0], bounds[1]
	return true
}

// roundGo makes vertices of points and widens bounds to hold them. Only the bounds
// are of use if a coordinate does not fit, and they then reach an end of the range.
func roundGo(dst []Vertex, points []geom.Point, bounds *[2]Vertex) {
	// Adding 1.5×2⁴⁴ leaves a value, rounded to 1/256, in the low bits.
	const shift, shiftBits = 3 << (51 - fractionBits), (1023+52-fractionBits)<<52 | 1<<51
	left, top, right, bottom := int64(bounds[0].X), int64(bounds[0].Y), int64(bounds[1].X), int64(bounds[1].Y)
	dst = dst[:len(points)]
	for i, p := range points {
		x, y := int64(math.Float64bits(p.X+shift)-shiftBits), int64(math.Float64bits(p.Y+shift)-shiftBits)
		dst[i] = Vertex{int32(x), int32(y)}
		left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
	}
	bounds[0] = Vertex{int32(max(left, math.MinInt32)), int32(max(top, math.MinInt32))}
	bounds[1] = Vertex{int32(min(right, math.MaxInt32)), int32(min(bottom, math.MaxInt32))}
}

// addClampedContour adds a contour that leaves the guard square, if it is finite.
func (o *Outline) addClampedContour(points []geom.Point) bool {
	if slices.ContainsFunc(points, func(p geom.Point) bool { return !p.Finite() }) {
		return false
	}
	a := points[len(points)-1]
	for _, b := range points {
		o.addClampedEdge(a, b)
		a = b
	}
	return true
}

// addClampedEdge adds the edge from a to b clamped into the guard square, which changes
// no winding number inside it.
func (o *Outline) addClampedEdge(a, b geom.Point) {
	var buffer [4]geom.Point
	cuts := buffer[:0]
	for _, side := range [2]float64{-Guard, Guard} {
		if (a.X < side) != (b.X < side) {
			cuts = append(cuts, geom.Pt(side, yAt(a, b, side)))
		}
		if (a.Y < side) != (b.Y < side) {
			cuts = append(cuts, geom.Pt(yAt(transpose(a), transpose(b), side), side))
		}
	}
	clamp := func(p geom.Point) geom.Point {
		return geom.Pt(max(-Guard, min(p.X, Guard)), max(-Guard, min(p.Y, Guard)))
	}
	towards := geom.Pt(math.Copysign(1, b.X-a.X), math.Copysign(1, b.Y-a.Y))
	slices.SortFunc(cuts, func(p, q geom.Point) int { return int(math.Copysign(1, clamp(p).Sub(clamp(q)).Dot(towards))) })
	for _, p := range cuts {
		if p = clamp(p); p.Finite() {
			o.addClampedVertex(p)
		}
	}
	o.addClampedVertex(clamp(b))
}

// addClampedVertex adds a clamped point. Of those in a row on one side of the guard square only the
// ends matter, so an edge that lies outside leaves next to nothing.
func (o *Outline) addClampedVertex(p geom.Point) {
	o.addWithinGuard(p)
	n := len(o.vertices.last)
	if n < 3 {
		return
	}
	// No separator is on a side, so other contours are left alone.
	side := func(a, b, c int32) bool { return a == b && b == c && max(a, -a) == Guard*One }
	a, b, c := o.vertices.last[n-3], o.vertices.last[n-2], o.vertices.last[n-1]
	if side(a.X, b.X, c.X) || side(a.Y, b.Y, c.Y) {
		o.vertices.last = append(o.vertices.last[:n-2], c)
	}
}

func transpose(p geom.Point) geom.Point { return geom.Pt(p.Y, p.X) }

// yAt returns where the line through a and b crosses x. The products are kept
// exact, since for far ends they cancel almost wholly.
func yAt(a, b geom.Point, x float64) float64 {
	if a.Y == b.Y {
		return a.Y
	}
	if max(math.Abs(a.X), math.Abs(a.Y), math.Abs(b.X), math.Abs(b.Y)) > 0x1p505 {
		const shrink = 0x1p-520 // exactly, so that no product overflows
		return yAt(a.Mul(shrink), b.Mul(shrink), x*shrink) / shrink
	}
	dx := b.X - a.X
	product := a.X * b.Y
	cross := math.FMA(a.Y, b.X, -product) - math.FMA(a.X, b.Y, -product)
	if y := cross/dx + x*((b.Y-a.Y)/dx); y*0 == 0 {
		return y
	}
	return a.Y + (x-a.X)/dx*(b.Y-a.Y)
}

// Bounds returns the pixels that o touches when moved by shift.
func (o *Outline) Bounds(shift Vertex) frame.Rect {
	if len(o.vertices.block(0)) == 0 {
		return frame.Rect{}
	}
	return frame.Rect{
		X0: (o.min.X + shift.X) >> fractionBits, Y0: (o.min.Y + shift.Y) >> fractionBits,
		X1: (o.max.X + shift.X + One - 1) >> fractionBits, Y1: (o.max.Y + shift.Y + One - 1) >> fractionBits,
	}
}

// Clone returns a copy of o with no spare capacity.
func (o *Outline) Clone() Outline {
	return Outline{blockList[Vertex]{slices.Clip(o.vertices.earlier), slices.Clone(o.vertices.last)}, o.min, o.max}
}

// Bytes returns the size of the arrays of o.
func (o *Outline) Bytes() (n int64) {
	for i := range o.vertices.blockCount() {
		n += int64(cap(o.vertices.block(i))) * 8
	}
	return n
}
