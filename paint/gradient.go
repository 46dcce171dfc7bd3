package paint

import (
	"math"
	"slices"

	"github.com/lamina-gfx/lamina/geom"
)

// A Stop is a colour at an offset from 0 to 1 along a gradient.
type Stop struct {
	Offset float64
	Color  Color
}

// A Spread says how a gradient or a pattern continues past its ends.
type Spread uint8

// The spreads.
const (
	Pad Spread = iota
	Repeat
	Reflect
)

// A GradientKind is the shape of a gradient.
type GradientKind uint8

// The kinds of gradient. A radial gradient is a conical one with one centre.
const (
	LinearGradient GradientKind = iota
	ConicalGradient
	SweepGradient
)

// A Gradient describes a gradient in full. [Linear], [Radial], [Conical] and
// [Sweep] make the common ones.
//
// A gradient whose two ends coincide paints the colour of its last stop.
type Gradient struct {
	Kind GradientKind
	// From and To are the ends of a linear gradient or the centres of a conical
	// one's circles. A sweep turns about From.
	From, To geom.Point
	// Start and End are the radii of a conical gradient or the angles of a sweep,
	// which is sampled from 0 to 2π clockwise from the x axis.
	Start, End float64
	// Stops are taken in order; an offset below the one before it is raised.
	Stops  []Stop
	Spread Spread
	// Transform maps the gradient into the space of the shape. The zero value
	// stands for the identity.
	Transform geom.Affine
	// Straight interpolates colour and alpha apart, as SVG does. By default
	// colours are premultiplied first, as in CSS, so that a fade to transparent
	// does not darken.
	Straight bool
}

// Paint returns a paint of a copy of g. With no stops it is transparent.
func (g Gradient) Paint() Paint {
	switch len(g.Stops) {
	case 0:
		return Paint{}
	case 1:
		return Solid(g.Stops[0].Color)
	}
	if g.Transform == (geom.Affine{}) {
		g.Transform = geom.Identity()
	}
	g.Stops = slices.Clone(g.Stops)
	low := 0.0
	for i := range g.Stops {
		low = max(low, min(g.Stops[i].Offset, 1))
		g.Stops[i].Offset = low
	}
	return Paint{color: White, gradient: &g}
}

// Linear returns a gradient along the line between two points.
func Linear(from, to geom.Point, stops ...Stop) Paint {
	return Gradient{From: from, To: to, Stops: stops}.Paint()
}

// Radial returns a gradient from a centre out to a circle.
func Radial(center geom.Point, radius float64, stops ...Stop) Paint {
	return Conical(center, 0, center, radius, stops...)
}

// Conical returns a gradient from one circle to another. Points that no circle
// of the cone passes through are transparent.
func Conical(from geom.Point, fromRadius float64, to geom.Point, toRadius float64, stops ...Stop) Paint {
	return Gradient{Kind: ConicalGradient, From: from, To: to, Start: fromRadius, End: toRadius, Stops: stops}.Paint()
}

// Sweep returns a gradient that makes one clockwise turn about a centre,
// starting at an angle from the x axis.
func Sweep(center geom.Point, angle float64, stops ...Stop) Paint {
	turn := geom.Rotate(angle).About(center)
	return Gradient{Kind: SweepGradient, From: center, End: 2 * math.Pi, Stops: stops, Transform: turn}.Paint()
}
