package geom

import (
	"errors"
	"math"
	"slices"
)

// A Verb is one step of a path.
type Verb uint8

// The verbs. Every contour starts with Move.
const (
	Move  Verb = iota // one point
	Line              // one point
	Quad              // a control point and an end
	Cubic             // two control points and an end
	Close             // no point
)

// Points returns how many points v takes.
func (v Verb) Points() int { return [...]int{1, 1, 2, 3, 0}[v] }

// A FillRule says which points are inside a path that overlaps itself.
type FillRule uint8

// The fill rules.
const (
	NonZero FillRule = iota
	EvenOdd
)

// ErrNotFinite marks geometry that holds a NaN or an infinity.
var ErrNotFinite = errors.New("a value is NaN or infinite")

// A Path is an immutable sequence of contours, made by a [Builder]. Copying one
// is free. The zero Path is empty.
type Path struct{ data *pathData }

type pathData struct {
	verbs  []Verb
	points []Point
	bounds Rect
	hash   uint64
	// raw is nil unless the builder was given a value that is not finite.
	raw *rawPath
}

var emptyPath pathData

func (p Path) get() *pathData {
	if p.data == nil {
		return &emptyPath
	}
	return p.data
}

// Verbs returns the steps of p. The caller must not change them.
func (p Path) Verbs() []Verb { return p.get().verbs }

// Points returns the points that the verbs take, in order. The caller must not
// change them.
func (p Path) Points() []Point { return p.get().points }

// Empty reports whether p has no step.
func (p Path) Empty() bool { return len(p.get().verbs) == 0 }

// Bounds returns the tight bounds of the curves of p.
func (p Path) Bounds() Rect { return p.get().bounds }

// Err returns [ErrNotFinite] if the builder was given a NaN or an infinity.
// Such a path holds the other segments, and its points are all finite.
func (p Path) Err() error {
	if p.get().raw != nil {
		return ErrNotFinite
	}
	return nil
}

// ForFill returns the outline that a fill or a clip of p has. That is p unless [Path.Err]
// is set: a line then spans each gap, since closing the parts one by one would distort the area.
func (p Path) ForFill() Path {
	if raw := p.get().raw; raw != nil {
		return raw.bridged()
	}
	return p
}

// Hash returns a digest of the content: equal paths have equal hashes.
func (p Path) Hash() uint64 { return p.get().hash }

// Equal reports whether p and q have the same content.
func (p Path) Equal(q Path) bool {
	a, b := p.get(), q.get()
	return a.equalSteps(b) && (a.raw == nil && b.raw == nil || p.ForFill().get().equalSteps(q.ForFill().get()))
}

func (a *pathData) equalSteps(b *pathData) bool {
	return a == b || a.hash == b.hash && slices.Equal(a.verbs, b.verbs) && slices.Equal(a.points, b.points)
}

// Transform returns p with m applied to every point.
func (p Path) Transform(m Affine) Path {
	var b Builder
	b.AddPath(p, m)
	return b.Path()
}

// newPath takes finite points.
func newPath(verbs []Verb, points []Point) Path {
	mix := func(hash, v uint64) uint64 {
		hash = (hash ^ v) * 0x9e3779b97f4a7c15
		return hash ^ hash>>32
	}
	// The three digests do not wait for each other.
	var ofVerbs, ofX, ofY uint64
	for _, p := range points {
		// Adding zero turns -0 into 0.
		ofX, ofY = mix(ofX+1, math.Float64bits(p.X+0)), mix(ofY+1, math.Float64bits(p.Y+0))
	}
	bounds, at := Rect{points[0], points[0]}, 0
	for _, v := range verbs {
		ofVerbs, at = mix(ofVerbs+1, uint64(v)), at+v.Points()
		bounds = bounds.extend(points[at-1])
	}
	// Few curves have a control point outside all the ends.
	at = 0
	outside := func(p Point) bool { return !Rect{p, p}.In(bounds) }
	for _, v := range verbs {
		switch at += v.Points(); {
		case v == Quad && outside(points[at-2]):
			p0, p1, p2 := points[at-3], points[at-2], points[at-1]
			bounds = extendByCubic(bounds, p0, p0.Lerp(p1, 2.0/3), p2.Lerp(p1, 2.0/3), p2)
		case v == Cubic && (outside(points[at-3]) || outside(points[at-2])):
			bounds = extendByCubic(bounds, points[at-4], points[at-3], points[at-2], points[at-1])
		}
	}
	return Path{&pathData{verbs: slices.Clone(verbs), points: slices.Clone(points), bounds: bounds, hash: mix(mix(ofVerbs, ofX), ofY)}}
}

// extendByCubic grows r, which holds both ends, to the curve's extrema.
func extendByCubic(r Rect, p0, p1, p2, p3 Point) Rect {
	// The derivative is 3(at² + 2bt + c).
	c := p1.Sub(p0)
	b := p2.Sub(p1).Sub(c)
	a := p3.Sub(p2).Sub(c).Sub(b.Mul(2))
	for _, k := range [2][3]float64{{a.X, b.X, c.X}, {a.Y, b.Y, c.Y}} {
		q := -(k[1] + math.Copysign(math.Sqrt(k[1]*k[1]-k[0]*k[2]), k[1]))
		for _, t := range [2]float64{q / k[0], k[2] / q} {
			if t > 0 && t < 1 {
				r = r.extend(a.Mul(t).Add(b.Mul(3)).Mul(t).Add(c.Mul(3)).Mul(t).Add(p0))
			}
		}
	}
	return r
}
