package frame

import "github.com/lamina-gfx/lamina/paint"

// A Color is premultiplied RGBA, with red in the lowest byte.
type Color uint32

// White is opaque white.
const White Color = 0xffffffff

// Premultiply converts c.
func Premultiply(c paint.Color) Color {
	return (Color(c.R) | Color(c.G)<<8 | Color(c.B)<<16 | 0xff<<24).Scale(c.A)
}

// Alpha returns the alpha of c.
func (c Color) Alpha() uint8 { return uint8(c >> 24) }

// Scale returns c with each channel multiplied by a/255, rounded.
func (c Color) Scale(a uint8) Color {
	const even = 0x00ff00ff
	rb, ga := c&even*Color(a)+0x00800080, c>>8&even*Color(a)+0x00800080
	return (rb+rb>>8&even)>>8&even | (ga+ga>>8&even)&^even
}

// An Instance is a rectangle of pixels, not empty, in the space of its draw.
type Instance struct {
	X0, Y0, X1, Y1 int16
	Color          Color
	Source         Source
}

// Rect returns the pixels of s.
func (s Instance) Rect() Rect { return Rect{int32(s.X0), int32(s.Y0), int32(s.X1), int32(s.Y1)} }

// Set makes s the part of r that is in window, whose coordinates fit an instance,
// with source at the top left of r. It reports false if nothing is left.
func (s *Instance) Set(c Color, source Source, r Rect, window *Rect) bool {
	if !r.In(*window) {
		cut := r.Intersect(*window)
		dx, dy := int(cut.X0-r.X0), int(cut.Y0-r.Y0)
		switch source.Kind() {
		case StretchX:
			dx = 0
		case StretchY:
			dy = 0
		case Solid:
			dx, dy = 0, 0
		}
		r, source = cut, source.Move(dx, dy)
	}
	s.X0, s.Y0, s.X1, s.Y1, s.Color, s.Source = int16(r.X0), int16(r.Y0), int16(r.X1), int16(r.Y1), c, source
	return !r.Empty()
}

// InstanceBytes is the size of an [Instance].
const InstanceBytes = 16

// A Source is a [Kind] and the position of a top left texel, packed from the top
// bit down as kind (3 bits), page (13), v (8) and u (8).
type Source uint32

// A Kind says where an instance's coverage comes from. Below, (x, y) is a
// pixel's position within the instance.
type Kind uint32

// The kinds of instance.
const (
	Mask     Kind = iota // Masks[page] at (u+x, v+y)
	Solid                // full coverage
	StretchX             // Masks[page] at (u, v+y)
	StretchY             // Masks[page] at (u+x, v)
	Sprite               // full coverage, and the colour of Sprites[page] at (u+x, v+y); never with a paint
)

// SolidSource is the source of every Solid instance.
const SolidSource = Source(Solid << 29)

// At returns a Mask source.
func At(page, u, v int) Source { return Source(page<<16 | v<<8 | u) }

// As returns s with another kind.
func (s Source) As(k Kind) Source { return s&(1<<29-1) | Source(k<<29) }

// Move returns the source of the texel dx to the right of s and dy below it.
func (s Source) Move(dx, dy int) Source { return s + Source(dy*PageSize+dx) }

// Kind returns the kind of s.
func (s Source) Kind() Kind { return Kind(s >> 29) }

// Page returns the page of s.
func (s Source) Page() int { return int(s >> 16 & (1<<13 - 1)) }

// Texel returns v*PageSize + u.
func (s Source) Texel() int { return int(s & 0xffff) }

// Sizes of pages. A page is the unit of eviction, so it is small; the GPU
// executor tiles all the pages of one format into one texture.
const (
	PageSize = 256
	MaxPages = 1024
	// PageSlack is how many bytes follow the last row of a page, so that a kernel
	// may read a whole vector at any texel.
	PageSlack = 64
)

// A Page is a square of texels, PageSize on a side.
type Page struct {
	Pix []byte
	// Dirty bounds the texels written. An executor that keeps a copy empties it.
	Dirty Rect
	// Stencils, if not nil, says that the texels are on the GPU alone, and Pix holds
	// anything. They are made from that queue, which all such pages share.
	Stencils *Stencils
}
