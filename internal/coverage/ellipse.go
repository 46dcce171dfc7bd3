package coverage

import (
	"image"
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/coverage/raster"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// A SmallEllipse is a filled, axis-aligned ellipse whose coverage is computed in closed form, as the markers of
// a scatter plot need. Its position within its first pixel and its size are in units of 1/Phases of a pixel.
type SmallEllipse struct{ X, Y, Width, Height uint16 }

// AsSmallEllipse returns r as a small ellipse and the pixel in which that starts, or false if r is not one.
func (r *Ring) AsSmallEllipse() (ellipse SmallEllipse, origin image.Point, ok bool) {
	// The rectangle may have been rounded to phases independently of the radii.
	const tolerance = 1.001 / Phases
	box := &r.Outer
	radii := box.Radii[0]
	size := box.Rect.Max.Sub(box.Rect.Min)
	isSmall := size.X < raster.MaxEllipse && size.Y < raster.MaxEllipse
	isEllipse := isSmall && math.Abs(2*radii.X-size.X) < tolerance && math.Abs(2*radii.Y-size.Y) < tolerance &&
		box.Radii[1] == radii && box.Radii[2] == radii && box.Radii[3] == radii
	if !isEllipse || r.OuterSigma != 0 || !r.Hole.Rect.Empty() {
		return ellipse, origin, false
	}
	topLeft := roundPointToPhase(box.Rect.Min)
	pixel := topLeft.Floor()
	phase := topLeft.Sub(pixel).Mul(Phases)
	size = roundPointToPhase(box.Rect.Max).Sub(topLeft).Mul(Phases)
	ellipse = SmallEllipse{uint16(phase.X), uint16(phase.Y), uint16(size.X), uint16(size.Y)}
	return ellipse, image.Pt(int(frame.Pixel(pixel.X)), int(frame.Pixel(pixel.Y))), size.X > 0 && size.Y > 0
}

// Bounds returns the pixels of e, relative to the one in which it starts.
func (e SmallEllipse) Bounds() image.Rectangle {
	return image.Rectangle{Max: image.Pt(int(e.X+e.Width+Phases-1)/Phases, int(e.Y+e.Height+Phases-1)/Phases)}
}

// RasterizeEllipse returns the mask of ellipse, whose rows are raster.EllipseStride bytes apart, and its size.
// The texels are valid until the next call.
func (w *Worker) RasterizeEllipse(ellipse SmallEllipse) (texels []byte, width, height int) {
	if w.ellipse == nil {
		w.ellipse = new(raster.Ellipse)
	}
	return w.ellipse.Draw(geom.XYWH(
		float64(ellipse.X)/Phases, float64(ellipse.Y)/Phases,
		float64(ellipse.Width)/Phases, float64(ellipse.Height)/Phases,
	))
}
