package geom

import "math"

// An Affine maps (x, y) to (A*x + C*y + E, B*x + D*y + F), as SVG's
// matrix(a b c d e f) does. The zero Affine collapses everything to a point:
// start from [Identity].
type Affine struct{ A, B, C, D, E, F float64 }

// Identity returns the transform that changes nothing.
func Identity() Affine { return Affine{A: 1, D: 1} }

// Translate returns a move by (x, y).
func Translate(x, y float64) Affine { return Affine{1, 0, 0, 1, x, y} }

// Scale returns a scaling about the origin.
func Scale(x, y float64) Affine { return Affine{A: x, D: y} }

// Rotate returns a clockwise turn about the origin. Quarter turns are exact.
func Rotate(angle float64) Affine {
	sin, cos := math.Sincos(angle)
	const noise = 1e-15
	if math.Abs(sin) < noise {
		sin = 0
	}
	if math.Abs(cos) < noise {
		cos = 0
	}
	return Affine{A: cos, B: sin, C: -sin, D: cos}
}

// Skew returns a shear by an angle along each axis.
func Skew(x, y float64) Affine { return Affine{A: 1, B: math.Tan(y), C: math.Tan(x), D: 1} }

// Then returns the transform that applies m first and n second.
func (m Affine) Then(n Affine) Affine {
	return Affine{
		n.A*m.A + n.C*m.B, n.B*m.A + n.D*m.B,
		n.A*m.C + n.C*m.D, n.B*m.C + n.D*m.D,
		n.A*m.E + n.C*m.F + n.E, n.B*m.E + n.D*m.F + n.F,
	}
}

// About returns m acting about p instead of the origin.
func (m Affine) About(p Point) Affine {
	return Translate(-p.X, -p.Y).Then(m).Then(Translate(p.X, p.Y))
}

// Apply returns p transformed.
func (m Affine) Apply(p Point) Point { return Point{m.A*p.X + m.C*p.Y + m.E, m.B*p.X + m.D*p.Y + m.F} }

// ApplyRect returns the bounds of r transformed. An empty r gives the zero Rect.
func (m Affine) ApplyRect(r Rect) Rect {
	if r.Empty() {
		return Rect{}
	}
	p := m.Apply(r.Min)
	out := Rect{p, p}.extend(m.Apply(r.Max))
	if m.B == 0 && m.C == 0 {
		return out
	}
	return out.extend(m.Apply(Point{r.Min.X, r.Max.Y})).extend(m.Apply(Point{r.Max.X, r.Min.Y}))
}

// Offset returns the translation of m.
func (m Affine) Offset() Point { return Point{m.E, m.F} }

// WithOffset returns m with its translation replaced by p.
func (m Affine) WithOffset(p Point) Affine {
	m.E, m.F = p.X, p.Y
	return m
}

// Invert returns the inverse of m, or false if m flattens the plane or its
// determinant overflows.
func (m Affine) Invert() (Affine, bool) {
	det := m.A*m.D - m.B*m.C
	inv := Affine{A: m.D / det, B: -m.B / det, C: -m.C / det, D: m.A / det}
	inv = inv.WithOffset(inv.Apply(Point{-m.E, -m.F}))
	return inv, inv.Finite() && det*0 == 0
}

// MaxScale returns the most that m lengthens any vector.
func (m Affine) MaxScale() float64 {
	return (Point{m.A + m.D, m.B - m.C}.Len() + Point{m.A - m.D, m.B + m.C}.Len()) / 2
}

// KeepsAxes reports whether m maps upright rectangles to upright rectangles.
func (m Affine) KeepsAxes() bool { return m.B == 0 && m.C == 0 || m.A == 0 && m.D == 0 }

// Finite reports whether no coefficient is NaN or infinite.
func (m Affine) Finite() bool { return m.A*0+m.B*0+m.C*0+m.D*0+m.E*0+m.F*0 == 0 }
