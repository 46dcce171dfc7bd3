package picture

import (
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/paint"
)

// Image draws an image stretched over a rectangle, or its placeholder until it is
// ready. For any other fit, sampling, tiling or shape, paint with a paint.Pattern.
func (r *Recorder) Image(img *imagequeue.Image, dst geom.Rect) {
	r.box("Image", geom.Box{Rect: dst}, nil, paint.Pattern{Image: img, Rect: dst}.Paint())
}

// NinePatch cuts an image into nine by slices, in its pixels, and draws them over
// dst, as CSS's border-image does. The corners take the given widths, shrunk
// together if they do not fit; the sides and the middle stretch. Upright cells meet
// on device pixels.
func (r *Recorder) NinePatch(img *imagequeue.Image, slices geom.Insets, dst geom.Rect, widths geom.Insets) {
	if r.reject("NinePatch", display.Require(dst.Finite()), checkInsets(slices), checkInsets(widths)) || dst.Empty() {
		return
	}
	k := min(1, dst.Dx()/(widths.Left+widths.Right), dst.Dy()/(widths.Top+widths.Bottom))
	xs := [4]float64{dst.Min.X, dst.Min.X + k*widths.Left, dst.Max.X - k*widths.Right, dst.Max.X}
	ys := [4]float64{dst.Min.Y, dst.Min.Y + k*widths.Top, dst.Max.Y - k*widths.Bottom, dst.Max.Y}
	for i := range 9 {
		cell := &display.Cell{Image: img, Slices: slices, Column: i % 3, Row: i / 3}
		rect := geom.LTRB(xs[cell.Column], ys[cell.Row], xs[cell.Column+1], ys[cell.Row+1])
		r.draw("NinePatch", &display.Box{Rect: rect, Snap: display.SnapEdges}, geom.Point{}, paint.Pattern{Image: cell, Rect: rect}.Paint())
	}
}
