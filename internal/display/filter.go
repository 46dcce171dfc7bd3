package display

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
)

// Standard deviations of blurs, in device pixels.
const (
	// A wide blur halves its input until the deviation is at most maxDirectSigma, convolves that,
	// and is enlarged when it is drawn. Enlarging a blur of at least half that errs by about one level.
	maxDirectSigma = 5
	// MaxSigma is the widest blur.
	MaxSigma = 256
	// minSigma is the narrowest that changes a pixel.
	minSigma = 0.15
)

// A BlurPlan is a blur along one axis.
type BlurPlan struct {
	Halvings int32
	// Sigma and Radius are in halved pixels.
	Sigma  float64
	Radius int32
}

func planBlur(sigma float64) (b BlurPlan) {
	if !(sigma > minSigma) {
		return b
	}
	for b.Sigma = min(sigma, MaxSigma); b.Sigma > maxDirectSigma; b.Sigma /= 2 {
		b.Halvings++
	}
	if b.Halvings > 0 {
		// Averaging down and interpolating up blur a little themselves.
		b.Sigma = math.Sqrt(b.Sigma*b.Sigma - (1-math.Ldexp(1, -2*int(b.Halvings)))/12 - 1.0/6)
	}
	b.Radius = int32(math.Ceil(3 * b.Sigma))
	return b
}

// reach returns the furthest, in device pixels, that a pixel has an effect.
func (b BlurPlan) reach() int32 {
	if b.Halvings == 0 {
		return b.Radius
	}
	return (b.Radius + 2) << b.Halvings
}

// PlanFilter returns how far f, under m, moves pixels on the device, and how it blurs them.
func PlanFilter(f paint.Filter, m geom.Affine) (dx, dy int32, x, y BlurPlan) {
	var sigma float64
	switch f := f.(type) {
	case paint.Blur:
		sigma = float64(f)
	case paint.DropShadow:
		offset := RoundPoint(m.WithOffset(geom.Point{}).Apply(f.Offset), 1)
		dx, dy, sigma = frame.Pixel(offset.X), frame.Pixel(offset.Y), f.Sigma
	}
	return dx, dy, planBlur(sigma * geom.Pt(m.A, m.C).Len()), planBlur(sigma * geom.Pt(m.B, m.D).Len())
}

// spreadPixels returns the pixels that r reaches through filters under m, with their offsets times sign.
func spreadPixels(filters []paint.Filter, m *geom.Affine, r frame.Rect, sign int32) frame.Rect {
	for i := 0; i < len(filters) && !r.Empty(); i++ {
		dx, dy, x, y := PlanFilter(filters[i], *m)
		r = r.Union(r.Add(sign*dx, sign*dy).Outset(x.reach(), y.reach())).Intersect(AllPixels)
	}
	return r
}

// AllPixels holds every device pixel.
var AllPixels = frame.Rect{}.Outset(frame.Far, frame.Far)

// FilterOutput returns the pixels that filters under m can change when r changes.
func FilterOutput(filters []paint.Filter, m *geom.Affine, r frame.Rect) frame.Rect {
	return spreadPixels(filters, m, r, 1)
}

// FilterInput returns the pixels that filters under m read to make r.
func FilterInput(filters []paint.Filter, m *geom.Affine, r frame.Rect) frame.Rect {
	return spreadPixels(filters, m, r, -1)
}

// VisibleArea returns the pixels of the content of e that can affect area, when e is at t. The clip
// is widened by margin.
func (e *Effects) VisibleArea(t *DeviceTransform, area frame.Rect, margin int32) frame.Rect {
	area = FilterInput(e.Filters, &t.Local, area)
	if e.Clip == nil {
		return area
	}
	clip, _ := t.Clip(e.Clip)
	return area.Intersect(clip.Outer.Outset(margin, margin))
}
