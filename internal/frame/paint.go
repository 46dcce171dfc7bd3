package frame

import "github.com/lamina-gfx/lamina/paint"

// A PaintKind says how a paint finds a colour for the point p.
type PaintKind uint8

// The kinds of paint. A gradient computes t, with K for the paint's constants.
const (
	// Linear: t = p.x.
	Linear PaintKind = iota
	// Radial: t = |p|*K[0] + K[1].
	Radial
	// Conical: t is the largest value for which the circle with centre (t*K[0], 0)
	// and radius K[1] + t*K[2] passes through p, with that radius not negative.
	// Without one the pixel is transparent. K[3] is K[0]²-K[2]², the coefficient
	// of t², and is exactly 0 when the equation is to be solved as linear.
	Conical
	// Sweep: t = turns*K[0] + K[1], with turns in [0, 1) the angle of p from the x
	// axis towards the y axis.
	Sweep
	// Copy: pixel (x, y) takes pixel (x-X, y-Y) of Image. M is not used.
	Copy
	// Smooth: Image is sampled bilinearly at p, in the pixels of its surface,
	// whose centres are at halves. Weights may be rounded to 1/256.
	Smooth
	// Nearest: the pixel of Image's surface that holds p. Package reduce breaks ties.
	Nearest
)

// A Paint gives each pixel its own colour. For pixel (x, y), with u = x-X+0.5
// and v = y-Y+0.5, it is evaluated at
//
//	p = (M[0]*u + M[2]*v + M[4], M[1]*u + M[3]*v + M[5])
//
// Every number is finite.
type Paint struct {
	Kind PaintKind
	X, Y int32
	M    [6]float32
	K    [4]float32

	// Repeat and Reflect fold t into [0, 1]; Pad leaves it.
	Spread paint.Spread
	// Straight says that the intervals' colours have yet to be premultiplied.
	Straight bool
	// Opaque says that every pixel of the paint is.
	Opaque    bool
	Intervals Span

	Image Image
	// Tile, if not empty, applies to Smooth and Nearest: the coordinates of each
	// pixel to be read are first brought into it, by Spread, with Pad clamping them.
	// It may reach outside the surface; Image.Clamp is then false.
	Tile Rect
	// Smooth and Nearest add ShiftX and ShiftY to each pixel read, last of all,
	// so that the arithmetic does not depend on where an image lies on a shared
	// surface. They are even, and below MaxShift.
	ShiftX, ShiftY int32
	// Matrix is an index in Matrices, applied to what is read from Image.
	Matrix uint32
}

// MaxShift bounds the shift of a paint.
const MaxShift = 1024

// An Interval is the part of a gradient from Start up to the next interval's
// Start, where the colour is Base + (t-Start)*Slope, in RGBA from 0 to 255.
// A gradient has at least two, in rising order. The first also holds every t
// below its Start. The first and the last have no slope.
type Interval struct {
	Start       float32
	Base, Slope [4]float32
}
