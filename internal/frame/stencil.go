package frame

// The largest size of a [Strip]. The height lets an [Edge] fit 16 bits.
const (
	StripWidth  = 16
	StripHeight = 252
)

// An Edge lies within its strip, in 1/EdgeUnit of a pixel from the top left corner.
// It adds 1 to the winding number of the points below it, or -1 if it runs leftwards.
type Edge struct{ X0, Y0, X1, Y1 uint16 }

// EdgeUnit is a pixel in the coordinates of an [Edge].
const EdgeUnit = 256

// A Strip is a rectangle of a mask page whose coverage the executor computes from edges.
type Strip struct {
	At            Source
	Width, Height int32
	Edges         Span
	// Winding is the winding number above all the edges.
	Winding int32
	EvenOdd bool
	// First marks one strip of each path.
	First bool
}

// Stencils is a queue of strips, which an executor rasterises before any pass and
// then empties. Only the WebGPU executor does, and only if it has agreed to.
type Stencils struct {
	Strips []Strip
	Edges  []Edge
}

// Reset empties s and keeps its storage.
func (s *Stencils) Reset() { s.Strips, s.Edges = s.Strips[:0], s.Edges[:0] }
