package paint

// A Blend says how a group is combined with what lies beneath it, by the
// formulas of W3C Compositing and Blending Level 1.
type Blend uint8

// The Porter-Duff operators, then the CSS blend modes.
const (
	Normal Blend = iota // source over destination
	Clear
	Src
	Dst
	DstOver
	SrcIn
	DstIn
	SrcOut
	DstOut
	SrcAtop
	DstAtop
	Xor
	Plus

	Multiply
	Screen
	Overlay
	Darken
	Lighten
	ColorDodge
	ColorBurn
	HardLight
	SoftLight
	Difference
	Exclusion
	Hue
	Saturation
	Colorize // CSS's "color"
	Luminosity
)

// Unbounded reports whether b also erases the destination where the source is
// transparent. Such a blend reaches as far as the enclosing clip or group.
func (b Blend) Unbounded() bool {
	return b == Clear || b == Src || b == SrcIn || b == DstIn || b == SrcOut || b == DstAtop
}

// A MaskMode says which part of a mask's pixels lets content through.
type MaskMode uint8

// The mask modes.
const (
	AlphaMask     MaskMode = iota
	LuminanceMask          // luminance times alpha, as SVG's mask element
)
