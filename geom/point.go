package geom

import "math"

// A Point is a position or a vector.
type Point struct{ X, Y float64 }

// Pt returns Point{x, y}.
func Pt(x, y float64) Point { return Point{x, y} }

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p-q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by s.
func (p Point) Mul(s float64) Point { return Point{p.X * s, p.Y * s} }

// Dot returns the dot product of p and q.
func (p Point) Dot(q Point) float64 { return p.X*q.X + p.Y*q.Y }

// Cross returns the z component of the cross product of p and q.
func (p Point) Cross(q Point) float64 { return p.X*q.Y - p.Y*q.X }

// Len returns the length of p.
func (p Point) Len() float64 { return math.Sqrt(p.Dot(p)) }

// Lerp returns the point a fraction t of the way from p to q.
func (p Point) Lerp(q Point, t float64) Point { return p.Add(q.Sub(p).Mul(t)) }

// Floor returns p with each coordinate rounded down.
func (p Point) Floor() Point { return Point{math.Floor(p.X), math.Floor(p.Y)} }

// Finite reports whether neither coordinate is NaN or infinite.
func (p Point) Finite() bool { return p.X*0+p.Y*0 == 0 }
