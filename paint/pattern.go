package paint

import (
	"image"

	"github.com/lamina-gfx/lamina/geom"
)

// An Image is an *imagequeue.Image.
type Image interface {
	Size() (size image.Point, known bool)
}

// A Fit says how an image fills a rectangle of another shape.
type Fit uint8

// The fits. Cover and Contain keep the image's shape and centre it.
const (
	Stretch Fit = iota
	Cover
	Contain
)

// A Sampling says how an image's pixels become the device's.
type Sampling uint8

// The samplings.
const (
	// Smooth interpolates, from a mip level when the image is reduced.
	Smooth Sampling = iota
	// Nearest keeps each pixel a sharp square.
	Nearest
)

// A Pattern paints with an image.
type Pattern struct {
	Image Image
	// Rect is where the image lies. If it is empty, the image lies at Rect.Min with
	// a unit for each pixel. Neither needs the image's size to be known yet.
	Rect     geom.Rect
	Fit      Fit
	Sampling Sampling
	// Spread continues the image past its edges. Pad extends the edge pixels, except
	// with Contain, which it leaves transparent.
	Spread Spread
	// Transform maps the pattern into the space of the shape. The zero value stands
	// for the identity.
	Transform geom.Affine
}

// Paint returns a paint of a copy of p.
func (p Pattern) Paint() Paint {
	if p.Transform == (geom.Affine{}) {
		p.Transform = geom.Identity()
	}
	return Paint{color: White, pattern: &p}
}
