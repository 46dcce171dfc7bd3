package geom

// A Box is a rectangle whose corners may be rounded, each by its own ellipse.
// Radii too large for the sides are scaled down together, as in CSS.
type Box struct {
	Rect Rect
	// Radii holds the horizontal and vertical radius of each corner,
	// clockwise from the top left.
	Radii [4]Point
}

// Insets are distances inwards from the four sides of a rectangle.
type Insets struct{ Top, Right, Bottom, Left float64 }

// Uniform returns insets of d on every side.
func Uniform(d float64) Insets { return Insets{d, d, d, d} }

// Rounded returns r with the same radius at every corner.
func Rounded(r Rect, radius float64) Box { return Corners(r, radius, radius, radius, radius) }

// Corners returns r with a circular radius for each corner.
func Corners(r Rect, topLeft, topRight, bottomRight, bottomLeft float64) Box {
	return Box{r, [4]Point{{topLeft, topLeft}, {topRight, topRight}, {bottomRight, bottomRight}, {bottomLeft, bottomLeft}}}
}

// Ellipse returns the ellipse that fills r.
func Ellipse(r Rect) Box {
	radii := Point{r.Dx() / 2, r.Dy() / 2}
	return Box{r, [4]Point{radii, radii, radii, radii}}
}

// Finite reports whether no coordinate or radius is NaN or infinite.
func (b Box) Finite() bool {
	return b.Rect.Finite() && b.Radii[0].Finite() && b.Radii[1].Finite() && b.Radii[2].Finite() && b.Radii[3].Finite()
}

// Sharp reports whether every radius is zero.
func (b Box) Sharp() bool { return b.Radii == [4]Point{} }

// Fit returns b with the radii that are drawn: none negative, none zero on one
// axis only, and neighbours no longer together than their side.
func (b Box) Fit() Box {
	r := &b.Radii
	for i := range r {
		if !(r[i].X > 0 && r[i].Y > 0) || b.Rect.Empty() {
			r[i] = Point{}
		}
	}
	// The sums are of halves, so that they cannot overflow.
	across, down := greater(r[0].X/2+r[1].X/2, r[3].X/2+r[2].X/2), greater(r[0].Y/2+r[3].Y/2, r[1].Y/2+r[2].Y/2)
	if across > 0 && !(across <= b.Rect.Dx()/2 && down <= b.Rect.Dy()/2) {
		scale := min(1, b.Rect.Dx()/across/2, b.Rect.Dy()/down/2)
		for i := range r {
			r[i] = r[i].Mul(scale)
		}
	}
	return b
}

// Inset returns the inner edge of a border of the given widths. Negative
// insets grow the box; sharp corners stay sharp.
func (b Box) Inset(in Insets) Box {
	b = b.Fit()
	b.Rect = LTRB(b.Rect.Min.X+in.Left, b.Rect.Min.Y+in.Top, b.Rect.Max.X-in.Right, b.Rect.Max.Y-in.Bottom)
	for i, d := range [4]Point{{in.Left, in.Top}, {in.Right, in.Top}, {in.Right, in.Bottom}, {in.Left, in.Bottom}} {
		if b.Radii[i] != (Point{}) {
			b.Radii[i] = b.Radii[i].Sub(d)
		}
	}
	return b.Fit()
}

// Contains reports whether p is inside b.
func (b Box) Contains(p Point) bool {
	if !b.Rect.Contains(p) {
		return false
	}
	near, far := p.Sub(b.Rect.Min), b.Rect.Max.Sub(p)
	radii := b.Fit().Radii
	for i, d := range [4]Point{near, {far.X, near.Y}, far, {near.X, far.Y}} {
		if r := radii[i]; d.X < r.X && d.Y < r.Y && Pt(1-d.X/r.X, 1-d.Y/r.Y).Len() > 1 {
			return false
		}
	}
	return true
}
