package render

import (
	"math"

	"github.com/lamina-gfx/lamina/internal/cache"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// clipBandHeight is how many rows of a corner share their edge rectangles. A corner up to that
// radius is one rectangle, and a large circle has edge rectangles only near its outline.
const clipBandHeight = 64

// splitClip divides the part of c within scissor into rectangles that c covers fully, and
// rectangles along its outline, no larger than cache.MaxPackedSide. The former include all of
// c.Wide and c.Tall. Which kind a pixel is in does not depend on scissor. If tight is set,
// what lies well outside the corners is in neither.
func splitClip(c *display.BoxClip, scissor frame.Rect, tight bool, interior, edge func(frame.Rect)) {
	const side = cache.MaxPackedSide
	addEdge := func(r frame.Rect) {
		r = r.Intersect(scissor)
		for y := r.Y0; y < r.Y1 && r.X0 < r.X1; y += side {
			for x := r.X0; x < r.X1; x += side {
				edge(frame.Rect{X0: x, Y0: y, X1: x + side, Y1: y + side}.Intersect(r))
			}
		}
	}
	// addBand takes the rows y0 to y1, which c covers within x0 to x1, and fully from innerX0 to innerX1.
	addBand := func(y0, y1, x0, innerX0, innerX1, x1 int32) {
		if innerX0 >= innerX1 {
			innerX0, innerX1 = x1, x1
		}
		if r := (frame.Rect{X0: innerX0, Y0: y0, X1: innerX1, Y1: y1}).Intersect(scissor); !r.Empty() {
			interior(r)
		}
		addEdge(frame.Rect{X0: x0, Y0: y0, X1: innerX0, Y1: y1})
		addEdge(frame.Rect{X0: innerX1, Y0: y0, X1: x1, Y1: y1})
	}
	addCorners := func(top, bottom int32) {
		for y0 := top; y0 < bottom; y0 += clipBandHeight {
			// The margins of a pixel cover the executors' formula.
			y1 := min(y0+clipBandHeight, bottom)
			var outerLeft, outerRight int32
			if tight {
				outerLeft, outerRight = cornerInsets(c, y1+1, y0-1)
			}
			innerLeft, innerRight := cornerInsets(c, y0-1, y1+1)
			addBand(y0, y1, c.Outer.X0+max(outerLeft-1, 0), min(c.Wide.X0+innerLeft+2, c.Tall.X0),
				max(c.Wide.X1-innerRight-2, c.Tall.X1), c.Outer.X1-max(outerRight-1, 0))
		}
	}
	top := min(c.Tall.Y0, c.Outer.Y1)
	bottom := max(c.Tall.Y1, top)
	straightTop := min(c.Wide.Y0, bottom)
	straightBottom := max(c.Wide.Y1, straightTop)
	addBand(c.Outer.Y0, top, c.Outer.X0, 0, 0, c.Outer.X1)
	addCorners(top, straightTop)
	addBand(straightTop, straightBottom, c.Outer.X0, c.Wide.X0, c.Wide.X1, c.Outer.X1)
	addCorners(straightBottom, bottom)
	addBand(bottom, c.Outer.Y1, c.Outer.X0, 0, 0, c.Outer.X1)
}

// cornerInsets returns how many whole pixels the corners take from the left and right sides: the top
// corners at upperY, or the bottom corners at lowerY if they take more.
func cornerInsets(c *display.BoxClip, upperY, lowerY int32) (left, right int32) {
	inset := func(corner int, depth float32) int32 {
		radii := c.Radii[corner]
		if radii[1] == 0 {
			return 0
		}
		v := float64(1 - min(max(depth/radii[1], 0), 1))
		return int32(float64(radii[0]) * (1 - math.Sqrt((1-v)*(1+v))))
	}
	top, bottom := float32(upperY)-c.Top, c.Bottom-float32(lowerY)
	return max(inset(0, top), inset(3, bottom)), max(inset(1, top), inset(2, bottom))
}
