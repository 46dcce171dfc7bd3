package frame

import (
	"image"
	"math"

	"github.com/lamina-gfx/lamina/geom"
)

// A Rect holds the pixels with X0 <= x < X1 and Y0 <= y < Y1.
type Rect struct{ X0, Y0, X1, Y1 int32 }

// Far bounds the coordinates that [Pixel] gives, so that sums cannot overflow.
const Far = 1 << 28

// Pixel converts a whole number, limiting it to ±Far. NaN gives -Far.
func Pixel(v float64) int32 {
	if v > Far {
		return Far
	}
	if v > -Far {
		return int32(v)
	}
	return -Far
}

// Outer returns the pixels that r touches.
func Outer(r geom.Rect) Rect {
	if r.Empty() {
		return Rect{}
	}
	return Rect{Pixel(math.Floor(r.Min.X)), Pixel(math.Floor(r.Min.Y)), Pixel(math.Ceil(r.Max.X)), Pixel(math.Ceil(r.Max.Y))}
}

// FromImage converts r, whose coordinates must fit.
func FromImage(r image.Rectangle) Rect {
	return Rect{int32(r.Min.X), int32(r.Min.Y), int32(r.Max.X), int32(r.Max.Y)}
}

// Geom converts r.
func (r Rect) Geom() geom.Rect {
	return geom.LTRB(float64(r.X0), float64(r.Y0), float64(r.X1), float64(r.Y1))
}

// Image converts r.
func (r Rect) Image() image.Rectangle {
	return image.Rectangle{Min: image.Pt(int(r.X0), int(r.Y0)), Max: image.Pt(int(r.X1), int(r.Y1))}
}

// Dx returns the width of r.
func (r Rect) Dx() int32 { return r.X1 - r.X0 }

// Dy returns the height of r.
func (r Rect) Dy() int32 { return r.Y1 - r.Y0 }

// Empty reports whether r holds no pixel.
func (r Rect) Empty() bool { return r.X0 >= r.X1 || r.Y0 >= r.Y1 }

// Area returns the number of pixels in r.
func (r Rect) Area() int64 {
	if r.Empty() {
		return 0
	}
	return int64(r.Dx()) * int64(r.Dy())
}

// Add returns r moved by (x, y).
func (r Rect) Add(x, y int32) Rect { return Rect{r.X0 + x, r.Y0 + y, r.X1 + x, r.Y1 + y} }

// Outset returns r grown by x on the left and right, and by y above and below.
func (r Rect) Outset(x, y int32) Rect { return Rect{r.X0 - x, r.Y0 - y, r.X1 + x, r.Y1 + y} }

// Intersect returns the pixels in both r and s. An empty result may be any
// empty rectangle.
func (r Rect) Intersect(s Rect) Rect {
	return Rect{max(r.X0, s.X0), max(r.Y0, s.Y0), min(r.X1, s.X1), min(r.Y1, s.Y1)}
}

// Overlaps reports whether r and s share a pixel.
func (r Rect) Overlaps(s Rect) bool { return !r.Intersect(s).Empty() }

// Union returns the smallest rectangle that holds the pixels of r and s.
func (r Rect) Union(s Rect) Rect {
	if r.Empty() {
		return s
	}
	if s.Empty() {
		return r
	}
	return Rect{min(r.X0, s.X0), min(r.Y0, s.Y0), max(r.X1, s.X1), max(r.Y1, s.Y1)}
}

// In reports whether no edge of r lies outside s.
func (r Rect) In(s Rect) bool { return s.X0 <= r.X0 && s.Y0 <= r.Y0 && r.X1 <= s.X1 && r.Y1 <= s.Y1 }

// Around returns the parts of r above, left of, right of and below hole, which
// is within r and not empty. Some may be empty.
func (r Rect) Around(hole Rect) [4]Rect {
	return [4]Rect{
		{r.X0, r.Y0, r.X1, hole.Y0},
		{r.X0, hole.Y0, hole.X0, hole.Y1},
		{hole.X1, hole.Y0, r.X1, hole.Y1},
		{r.X0, hole.Y1, r.X1, r.Y1},
	}
}
