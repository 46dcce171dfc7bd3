package raster

// The markers of a plot are small ellipses, each in a phase of its own, and an outline costs
// many times their pixels. Their exact area has a closed form. Take the ellipse for a unit
// disc, and let Q(u, v) be its signed area between the centre and (u, v). That is uv if the
// corner is inside the disc, and otherwise a quarter disc less what lies beyond u and beyond
// v. A pixel's coverage is the difference of Q over its four corners.

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
)

// MaxEllipse is the largest side of an ellipse for [Ellipse.Draw], and EllipseStride the
// length of its rows.
const (
	MaxEllipse    = 24
	EllipseStride = 32
)

// An Ellipse computes the coverage of small ellipses. It belongs to one goroutine; its zero
// value is ready.
type Ellipse struct {
	// The border i of pixels is at i×step + start on the disc: across, then down.
	step, start [2]float32
	// level is the coverage of a unit of the disc's area.
	level         float32
	width, height int
	rows          borders
	pix           [EllipseStride * EllipseStride]byte
}

// borders describes the lines between rows or columns: for each, its position on the disc, the
// square of half its chord, the area of the quarter disc beyond it, and its sign.
type borders struct{ at, chord, beyond, sign [EllipseStride]float32 }

// Draw returns the coverage of the ellipse that fills r, whose Min is in the first pixel, and
// how many pixels it spans. The texels are valid until the next call.
func (e *Ellipse) Draw(r geom.Rect) (texels []byte, width, height int) {
	e.set(r)
	e.draw()
	return e.pix[:], e.width, e.height
}

func (e *Ellipse) set(r geom.Rect) {
	x, y := 2/r.Dx(), 2/r.Dy()
	e.step[0], e.start[0] = float32(x), float32(-1-float64(r.Min.X*x))
	e.step[1], e.start[1] = float32(y), float32(-1-float64(r.Min.Y*y))
	e.level, e.width, e.height = float32(255.0/4*r.Dx()*r.Dy()), int(math.Ceil(r.Max.X)), int(math.Ceil(r.Max.Y))
}

// set fills in the first n borders. The conversions forbid fused multiplies.
func (b *borders) set(n int, step, start float32) {
	for i := range b.at[:n] {
		u, sign := float32(float32(i)*step)+start, float32(1)
		if u < 0 {
			u, sign = -u, -1
		}
		if u > 1 {
			u = 1
		}
		// The area beyond u, over (1-u)^1.5, is this polynomial to within 2e-6.
		p := float32(u*-0.00154079337) + 0.00765876691
		p = float32(u*p) + -0.0267304504
		p = float32(u*p) + 0.178020873
		p = float32(u*p) + 0.785399673
		rest := 1 - u
		b.at[i], b.chord[i], b.sign[i] = u*sign, 1-float32(u*u), sign
		b.beyond[i] = rest * float32(math.Sqrt(float64(rest))) * p
	}
}

// drawGo writes width×height texels.
func (e *Ellipse) drawGo() {
	var columns borders
	var above [EllipseStride]float32
	rows := &e.rows
	columns.set(e.width+1, e.step[0], e.start[0])
	rows.set(e.height+1, e.step[1], e.start[1])
	for y := range rows.at[:e.height+1] {
		v, chord, beyond, sign := rows.at[y], rows.chord[y], rows.beyond[y], rows.sign[y]
		// The first border writes texels too, which the second replaces.
		out, left := (*[EllipseStride]byte)(e.pix[max(y-1, 0)*EllipseStride:]), float32(0)
		for x, u := range columns.at[:e.width+1] {
			q := float32(u * v)
			if u*u > chord {
				q = float32((math.Pi/4 - columns.beyond[x] - beyond) * (columns.sign[x] * sign))
			}
			if x > 0 {
				strip := q - left
				out[x-1], above[x] = level(float32((strip-above[x])*e.level)), strip
			}
			left = q
		}
	}
}
