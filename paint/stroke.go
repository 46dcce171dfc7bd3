package paint

import (
	"math"
	"slices"
)

// A Cap is the shape of a stroke's open ends.
type Cap uint8

// The caps.
const (
	ButtCap Cap = iota
	RoundCap
	SquareCap
)

// A Join is the shape of a stroke's corners.
type Join uint8

// The joins.
const (
	MiterJoin Join = iota
	RoundJoin
	BevelJoin
)

// A Stroke describes the line drawn along a path, by the rules of SVG.
type Stroke struct {
	// Width is in the units of the path, and follows its transform.
	Width float64
	// Hairline keeps the line's width on the screen under any transform: Width is then
	// in device pixels, with 0 standing for 1. Dashes stay in the units of the path.
	Hairline bool
	Cap      Cap
	Join     Join
	// MiterLimit is the longest miter, in widths, before it is bevelled. Values
	// below 1 stand for 4.
	MiterLimit float64
	// Dashes alternates lengths drawn and skipped; an odd count is repeated. With
	// a negative length, or none above zero, the line is solid.
	Dashes []float64
	// DashOffset is how far into the pattern each contour starts.
	DashOffset float64
}

// Thickness returns the width in force.
func (s *Stroke) Thickness() float64 {
	if s.Hairline && !(s.Width > 0) {
		return 1
	}
	return s.Width
}

// Limit returns the miter limit in force.
func (s *Stroke) Limit() float64 {
	if s.MiterLimit >= 1 {
		return s.MiterLimit
	}
	return 4
}

// Reach returns the furthest that the stroke gets from its path, in widths.
func (s *Stroke) Reach() float64 {
	reach := 1.0
	if s.Cap == SquareCap {
		reach = math.Sqrt2
	}
	if s.Join == MiterJoin {
		reach = max(reach, s.Limit())
	}
	return reach / 2
}

// Equal reports whether s and t have the same fields.
func (s *Stroke) Equal(t *Stroke) bool {
	return s.Width == t.Width && s.Hairline == t.Hairline && s.Cap == t.Cap && s.Join == t.Join &&
		s.MiterLimit == t.MiterLimit && s.DashOffset == t.DashOffset && slices.Equal(s.Dashes, t.Dashes)
}
