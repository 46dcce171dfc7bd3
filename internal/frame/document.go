package frame

// A Document is shapes that the WebGPU executor keeps, and whose coverage it computes
// for each pixel. No other executor is given one.
//
// Coordinates in it are whole numbers on a grid, so that the distance from a view's pivot
// is exact at any zoom. An executor copies the slices when it first meets the
// document, and does not read them after that submission.
type Document struct {
	Shapes []Shape
	// Outlines holds the streams of package pathtree, and the pens of strokes.
	Outlines [][4]uint32
	// Gradients map the grid, from a shape's origin, rather than pixels.
	Gradients []Paint
	Intervals []Interval
	// These say what the shapes need of the shader.
	Curves, Strokes, Clips bool
}

// Limits of a document.
const (
	// MaxGrid is above every coordinate, so that differences fit an int32.
	MaxGrid = 1 << 30
	// MaxWords limits each of its tables, in fours of words.
	MaxWords = 1 << 25
)

// A Shape is a filled or stroked outline of a document.
type Shape struct {
	// Bounds is on the grid. A pen that is measured in pixels reaches beyond it.
	Bounds Rect
	// M and Origin map the outline to the grid.
	M      [4]float32
	Origin [2]int32
	// First and End select a stream of Outlines. End also holds the flags.
	First, End uint32
	// A shape with no colour serves only as a clip.
	Color Color
	// Pen is an index in Outlines, or 0 for a fill. The words there are the floats
	// half the width, the least 1+cos of a mitred turn and the reach in half widths,
	// and then cap | join<<8 | PenInPixels. For a clip of several shapes they are 0, the
	// last of those shapes, and the start and end of a pathtree index that holds them.
	Pen uint32
	// Clip, a fill, multiplies the coverage. It and Gradient are one more than an
	// index, or 0.
	Clip, Gradient uint32
}

// ShapeBytes is the size of a [Shape].
const ShapeBytes = 64

// Flags of a shape and of a pen.
const (
	EvenOdd = 1 << 31
	// OnGrid says that the outline is already on the grid, and M is not used.
	OnGrid      = 1 << 30
	PenInPixels = 1 << 16
)

// A View positions part of a document. A point g of the grid is drawn at
// M*(g-Pivot) + Offset from the draw's X and Y.
type View struct {
	Document uint32 // index in Documents
	Shapes   Span   // of Ranges
	Camera
}

// A Camera is all that changes when a document is moved.
type Camera struct {
	M      [4]float32
	Pivot  [2]int32
	Offset [2]float32
}
