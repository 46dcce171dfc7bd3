package cpu

import (
	"image"
	"unsafe"

	"github.com/lamina-gfx/lamina/internal/frame"
)

// A plane is rows of pixels or of coverage. A stride of 0 repeats one row.
type plane struct {
	pix    []byte
	stride int
}

// at returns the plane of pixels that starts at (x, y).
func (p plane) at(x, y int32) plane { return plane{p.pix[int(y)*p.stride+int(x)*4:], p.stride} }

// row returns the first n pixels of row y.
func (p plane) row(y, n int) []uint32 {
	return unsafe.Slice((*uint32)(unsafe.Pointer(unsafe.SliceData(p.pix[y*p.stride:][:n*4]))), n)
}

// bytes returns the first n bytes of row y.
func (p plane) bytes(y, n int) []byte { return p.pix[y*p.stride:][:n] }

// planeOf views pixels as rows that start pitch pixels apart.
func planeOf(pixels []uint32, pitch int) plane {
	return plane{unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(pixels))), len(pixels)*4), pitch * 4}
}

type surface struct {
	plane
	size          frame.Size
	writableWidth int32 // how many pixels of a row may be read and written
	top           int32 // the row at which the plane starts
}

func (s *surface) at(x, y int32) plane { return s.plane.at(x, y-s.top) }

func (s *surface) bounds() frame.Rect { return frame.Rect{X1: s.size.W, Y1: s.size.H} }

func newSurface(size frame.Size) surface {
	if size.W <= 0 || size.H <= 0 {
		return surface{size: size}
	}
	pitch := pitchFor(size.W)
	pixels := planeOf(make([]uint32, pitch*int(size.H)), pitch)
	adviseLarge(pixels.pix)
	return surface{pixels, size, int32(pitch), 0}
}

// NewTarget returns an image to draw on.
func NewTarget(bounds image.Rectangle) *image.RGBA {
	img := image.NewRGBA(bounds)
	adviseLarge(img.Pix)
	return img
}

// pitchFor returns the length of a row that has space for a vector at its last pixel.
// It is an odd number of cache lines, so that a column spreads over the cache's sets.
func pitchFor(width int32) int {
	const line = 16
	return ((int(width)+lanes-1+line-1)/line | 1) * line
}

// resize gives the intermediate surfaces their sizes, and makes target the surface frame.Target.
func (e *Executor) resize(sizes []frame.Size, target *image.RGBA) {
	n := max(1, len(sizes))
	for len(e.surfaces) < n {
		e.surfaces = append(e.surfaces, surface{})
	}
	clear(e.surfaces[n:])
	e.surfaces = e.surfaces[:n]
	for i := 1; i < n; i++ {
		if e.surfaces[i].size != sizes[i] {
			e.surfaces[i] = newSurface(sizes[i])
		}
	}
	w, h := target.Rect.Dx(), target.Rect.Dy()
	if w > 0 && h > 0 {
		end := (h-1)*target.Stride + w*4
		e.surfaces[frame.Target] = surface{plane{target.Pix[:end:end], target.Stride}, frame.Size{W: int32(w), H: int32(h)}, int32(w), 0}
	}
}
