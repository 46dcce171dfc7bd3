// Package frame is the flat description of drawing that both executors read.
// It knows nothing of nodes, fonts or paths.
//
// Everything drawn is an [Instance]: a rectangle of whole pixels with a colour
// and a source of coverage. All anti-aliasing of shapes is already in the mask
// pages, so the executors share no geometry and agree on every edge. Instances
// outlive frames; a [Draw] translates a slice of them by an offset, so a move
// rewrites no instance.
//
// Pixels are premultiplied 8-bit RGBA. With mul(a, b) for a*b/255, rounded, an
// instance changes the pixel dst by
//
//	cover = mul(coverage of its source, coverage of the clip)
//	src   = its colour, or mul(paint or sprite, its colour's alpha)
//	s     = mul(src, cover)
//	dst   = s + mul(dst, 255-s.alpha)            under paint.Normal
//	dst   = lerp(dst, blend(src, dst), cover)    under any other blend
//
// A pixel's value depends only on its position relative to the draw's offset,
// the paint's origin and the clip: never on the scissor, the surface's size,
// the split between threads, or a clip that covers it fully. That is what lets
// a partly redrawn or scrolled frame equal a fresh one.
package frame

import "github.com/lamina-gfx/lamina/paint"

// MaxSize is the largest width or height of a target or surface.
const MaxSize = 16384

// A Frame is one submission. Passes run in order. A large frame takes several
// submissions, between which pages, instances and surfaces may be reused.
//
// The same Frame value is passed each time, with its slices refilled.
type Frame struct {
	// Uploads are done before any pass.
	Uploads []Upload
	Passes  []Pass
	Draws   []Draw
	// Element 0 of Clips, Paints, Matrices and Views is never used, so that an index of
	// 0 means none.
	Clips     []Clip
	Paints    []Paint
	Matrices  []paint.ColorMatrix
	Intervals []Interval
	Weights   []uint16
	Views     []View
	Ranges    []Span // of a document's shapes

	// The rest persists between submissions.

	Instances Instances
	// Masks holds pages of coverage, a byte a pixel; Sprites holds pages of RGBA.
	// Either may have nil elements, and has at most MaxPages.
	Masks, Sprites []*Page
	// Surfaces gives the size of each intermediate surface by its Surface number.
	// The executor owns their pixels, and keeps them for as long as the size stays
	// the same. New ones hold anything. A zero size frees one. Element 0 stands
	// for the target and is not used.
	Surfaces []Size
	// Documents may have nil elements.
	Documents []*Document
}

// Reset empties what does not persist.
func (f *Frame) Reset() {
	clear(f.Uploads)
	f.Uploads = f.Uploads[:0]
	f.Passes, f.Draws, f.Intervals, f.Weights = f.Passes[:0], f.Draws[:0], f.Intervals[:0], f.Weights[:0]
	f.Clips = append(f.Clips[:0], Clip{})
	f.Views, f.Ranges = append(f.Views[:0], View{}), f.Ranges[:0]
	f.Paints = append(f.Paints[:0], Paint{})
	f.Matrices = append(f.Matrices[:0], paint.ColorMatrix{})
}

// A Surface numbers something that can be drawn into.
type Surface uint32

// Target is the surface that the caller sees. Its top left pixel is (0, 0).
const Target Surface = 0

// A Size is a width and height in pixels.
type Size struct{ W, H int32 }

// A Span selects elements of one of a frame's slices.
type Span struct{ First, Count uint32 }

// Of returns the elements of all that s selects.
func Of[T any](all []T, s Span) []T { return all[s.First : s.First+s.Count] }

// An Upload copies pixels into Area of a surface other than the target. Pix
// starts at the top left pixel, and is not read after the submission.
type Upload struct {
	Surface Surface
	Area    Rect // not empty, and within the surface
	Pix     []byte
	Stride  int
}

// A PassKind says what a pass does.
type PassKind uint8

// The kinds of pass.
const (
	// DrawPass makes the draws in Items, in order.
	DrawPass PassKind = iota
	// ScrollPass gives each pixel (x, y) of Area the value that (x-DX, y-DY) of
	// the same surface had before the pass.
	ScrollPass
	// BlurXPass and BlurYPass convolve Source along one axis. With the 2r+1
	// weights in Items, which are symmetric and add up to 1<<WeightBits, each
	// channel of pixel (x, y) of Area becomes the rounded weighted mean of the
	// 2r+1 source pixels centred on (x-DX, y-DY).
	BlurXPass
	BlurYPass
)

// Limits of a blur pass.
const (
	WeightBits = 14
	MaxRadius  = 24
)

// A Pass changes the pixels in Area of one surface. It reads no surface that it
// writes, other than by scrolling and blending.
type Pass struct {
	Kind    PassKind
	Surface Surface
	Area    Rect // not empty, and within the surface
	Items   Span // of Draws or Weights
	DX, DY  int32
	Source  Image
	// Transient says that a DrawPass sets every pixel of Area, and that only the
	// passes before the surface's next, in this submission, read them. An executor
	// need not store them there.
	Transient bool
}

// An Image is a rectangle of a surface, to be read.
type Image struct {
	Surface Surface
	Area    Rect // not empty
	// Clamp continues the edge pixels outside Area. Otherwise it is transparent
	// there.
	Clamp bool
}

// A Draw puts instances on a surface.
type Draw struct {
	// Instances are drawn in order. If there are none, the draw fills Scissor
	// with Color, as one Solid instance would.
	Instances Span
	Color     Color
	// X and Y are added to each instance's coordinates.
	X, Y int32
	// Scissor limits the draw. It is not empty, lies within the pass's area, and
	// is no larger than the bounds of the instances.
	Scissor Rect
	// Opaque is a part of Scissor, perhaps empty, where the result does not
	// depend on what was there. An executor may skip earlier drawing under it.
	Opaque Rect
	Clip   uint32 // index in Clips
	Paint  uint32 // index in Paints
	// View, if not 0, is an index in Views. The draw then has no instances or paint,
	// and draws those shapes, faded by the alpha of Color.
	View uint32
	// Blend is other than Normal only when there are no instances.
	Blend paint.Blend
}

// Stats counts the work of one submission.
type Stats struct {
	DrawCalls     int64
	UploadedBytes int64
	// StenciledPaths counts the paths rasterised into mask pages.
	StenciledPaths int64
}
