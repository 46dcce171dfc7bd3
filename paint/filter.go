package paint

import "github.com/lamina-gfx/lamina/geom"

// A Filter changes the pixels of a group. It is a [Blur], a [DropShadow] or a
// [ColorMatrix].
type Filter interface{ filter() }

// A Blur is a Gaussian blur with this standard deviation, as CSS's blur().
type Blur float64

// A DropShadow puts a blurred, tinted copy of a group's alpha beneath it.
type DropShadow struct {
	// Offset is rounded to whole device pixels.
	Offset geom.Point
	Sigma  float64
	Color  Color
}

// A ColorMatrix maps straight R, G, B and A, each from 0 to 1, as SVG's
// feColorMatrix: a row for each result, holding four weights and a constant.
// Fully transparent pixels stay transparent.
type ColorMatrix [4][5]float32

func (Blur) filter()        {}
func (DropShadow) filter()  {}
func (ColorMatrix) filter() {}

// Saturate returns the matrix of CSS's saturate(): 0 gives grey, 1 no change.
func Saturate(s float32) ColorMatrix {
	m := ColorMatrix{3: {3: 1}}
	for row := range 3 {
		for col, weight := range [3]float32{0.213, 0.715, 0.072} {
			m[row][col] = weight * (1 - s)
		}
		m[row][row] += s
	}
	return m
}

// A Shadow is the shadow of a box, as CSS's box-shadow, whose blur radius is
// twice Sigma.
type Shadow struct {
	Offset geom.Point
	Sigma  float64
	// Spread grows the shape that casts an outer shadow, and thickens an inset one.
	Spread float64
	Color  Color
	// Inset draws the shadow inside the box. An outer shadow is drawn only
	// outside it.
	Inset bool
}
