package geom

// A Rect holds the points with Min.X <= X < Max.X and Min.Y <= Y < Max.Y.
type Rect struct{ Min, Max Point }

// XYWH returns the rectangle with its top left corner at (x, y).
func XYWH(x, y, w, h float64) Rect { return Rect{Point{x, y}, Point{x + w, y + h}} }

// LTRB returns the rectangle with the given edges.
func LTRB(left, top, right, bottom float64) Rect {
	return Rect{Point{left, top}, Point{right, bottom}}
}

// Dx returns the width of r.
func (r Rect) Dx() float64 { return r.Max.X - r.Min.X }

// Dy returns the height of r.
func (r Rect) Dy() float64 { return r.Max.Y - r.Min.Y }

// Size returns the width and height of r.
func (r Rect) Size() Point { return r.Max.Sub(r.Min) }

// Center returns the middle of r.
func (r Rect) Center() Point { return r.Min.Add(r.Max).Mul(0.5) }

// Empty reports whether r holds no point. A rectangle with a NaN is empty.
func (r Rect) Empty() bool { return !(r.Min.X < r.Max.X && r.Min.Y < r.Max.Y) }

// Finite reports whether no coordinate is NaN or infinite.
func (r Rect) Finite() bool { return r.Min.Finite() && r.Max.Finite() }

// Add returns r moved by p.
func (r Rect) Add(p Point) Rect { return Rect{r.Min.Add(p), r.Max.Add(p)} }

// Outset returns r grown by d on every side; a negative d shrinks it.
func (r Rect) Outset(d float64) Rect { return LTRB(r.Min.X-d, r.Min.Y-d, r.Max.X+d, r.Max.Y+d) }

// Contains reports whether r holds p.
func (r Rect) Contains(p Point) bool {
	return r.Min.X <= p.X && p.X < r.Max.X && r.Min.Y <= p.Y && p.Y < r.Max.Y
}

// In reports whether no edge of r lies outside s.
func (r Rect) In(s Rect) bool {
	return s.Min.X <= r.Min.X && r.Max.X <= s.Max.X && s.Min.Y <= r.Min.Y && r.Max.Y <= s.Max.Y
}

// Overlaps reports whether r and s share a point.
func (r Rect) Overlaps(s Rect) bool {
	return r.Min.Y < s.Max.Y && s.Min.Y < r.Max.Y && r.Min.X < s.Max.X && s.Min.X < r.Max.X && !r.Empty() && !s.Empty()
}

// Intersect returns the points in both r and s, or the zero Rect.
func (r Rect) Intersect(s Rect) Rect {
	r = LTRB(greater(r.Min.X, s.Min.X), greater(r.Min.Y, s.Min.Y), lesser(r.Max.X, s.Max.X), lesser(r.Max.Y, s.Max.Y))
	if r.Empty() || s.Empty() {
		return Rect{}
	}
	return r
}

// Union returns the smallest rectangle that holds the points of r and s.
func (r Rect) Union(s Rect) Rect {
	switch {
	case s.Empty():
		return r
	case r.Empty():
		return s
	}
	return LTRB(lesser(r.Min.X, s.Min.X), lesser(r.Min.Y, s.Min.Y), greater(r.Max.X, s.Max.X), greater(r.Max.Y, s.Max.Y))
}

// extend returns r grown to reach p.
func (r Rect) extend(p Point) Rect {
	return LTRB(lesser(r.Min.X, p.X), lesser(r.Min.Y, p.Y), greater(r.Max.X, p.X), greater(r.Max.Y, p.Y))
}

// lesser and greater skip the NaN and signed-zero handling that makes the
// built-in min and max several instructions long.
func lesser(a, b float64) float64 {
	if b < a {
		return b
	}
	return a
}

func greater(a, b float64) float64 {
	if b > a {
		return b
	}
	return a
}
