package frame

import "math"

// A Clip is an anti-aliased upright box in the pixels of a surface. Its
// numbers are multiples of 1/256 below 1<<15, so float32 holds their
// differences exactly.
type Clip struct {
	Left, Top, Right, Bottom float32
	// Radii holds x and y radii clockwise from the top left. Both are zero or
	// both positive, and neighbours fit their side.
	Radii [4][2]float32
}

// Add returns c moved by (x, y).
func (c Clip) Add(x, y int32) Clip {
	dx, dy := float32(x), float32(y)
	c.Left, c.Top, c.Right, c.Bottom = c.Left+dx, c.Top+dy, c.Right+dx, c.Bottom+dy
	return c
}

// Coverage returns how much of pixel (x, y) is in c. It is the area within the
// straight sides, or less by the distance to a corner's ellipse.
func (c *Clip) Coverage(x, y int32) uint8 {
	px, py := float32(x)+0.5, float32(y)+0.5
	left, top, right, bottom := px-c.Left, py-c.Top, c.Right-px, c.Bottom-py
	cover := max(0, min(left, 0.5)+min(right, 0.5)) * max(0, min(top, 0.5)+min(bottom, 0.5))
	for i, d := range [4][2]float32{{left, top}, {right, top}, {right, bottom}, {left, bottom}} {
		r := c.Radii[i]
		if r[0] > 0 && d[0] < r[0] && d[1] < r[1] {
			u, v := (r[0]-d[0])/r[0], (r[1]-d[1])/r[1]
			k := hypot(u, v)
			cover = min(cover, max(0, 0.5-(k-1)*k/hypot(u/r[0], v/r[1])))
		}
	}
	return uint8(float32(cover*255) + 0.5)
}

// The conversions of products, here and in Coverage, keep the compiler from
// fusing them into sums, so that every processor gives the same result.
func hypot(x, y float32) float32 { return float32(math.Sqrt(float64(float32(x*x) + float32(y*y)))) }

// Inside returns two rectangles in which c covers every pixel fully:
// one as wide as the box, and one as tall. Either may be empty.
func (c *Clip) Inside() (wide, tall Rect) {
	r := &c.Radii
	whole := func(left, top, right, bottom float32) Rect {
		return Rect{
			int32(math.Ceil(float64(left))), int32(math.Ceil(float64(top))),
			int32(math.Floor(float64(right))), int32(math.Floor(float64(bottom))),
		}
	}
	return whole(c.Left, c.Top+max(r[0][1], r[1][1]), c.Right, c.Bottom-max(r[2][1], r[3][1])),
		whole(c.Left+max(r[0][0], r[3][0]), c.Top, c.Right-max(r[1][0], r[2][0]), c.Bottom)
}

// LargestInside returns the larger part of r in one of the rectangles of [Clip.Inside].
// It is r if c has no effect there, and may be empty.
func (c *Clip) LargestInside(r Rect) Rect {
	wide, tall := c.Inside()
	wide, tall = wide.Intersect(r), tall.Intersect(r)
	if tall.Area() > wide.Area() {
		return tall
	}
	return wide
}
