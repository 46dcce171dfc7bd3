package coverage

import (
	"image"
	"math"
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// A Ring is the part of one axis-aligned box outside another, in pixels. That makes
// a rounded rectangle, a border, or an outer or inset shadow.
type Ring struct {
	Outer geom.Box
	// Hole is empty for none. If neither box is blurred it must lie within Outer.
	Hole geom.Box
	// OuterSigma and HoleSigma are the standard deviations of the boxes' blurs.
	OuterSigma, HoleSigma float64
}

// Limits on the size of a nine-patch, in pixels. A blurred one may be larger, because the alternative to it
// costs more than a path does.
const (
	maxPatchArea        = 160 * 160
	maxBlurredPatchArea = 640 * 640
	maxPatchSide        = 2048
)

// blurExtent is the distance, in standard deviations, at which a blur rounds to zero.
const blurExtent = 3

// A NinePatch is a ring with the straight parts of its sides shortened to one pixel, relative to its own
// bounds. Rings that differ only in the lengths of those parts, or by whole pixels in position, have equal patches.
type NinePatch struct {
	Ring
	size image.Point
	// seam is the column and the row that represent the straight parts, or -1.
	seam image.Point
}

// A StretchedPatch is a nine-patch and the mapping from it to the ring that it was made from.
type StretchedPatch struct {
	NinePatch
	// origin is the ring's top left pixel, and stretch the number of pixels removed along each axis.
	origin, stretch geom.Point
}

// SetRing makes p, which must be the zero value, the nine-patch of ring. It reports false if the patch is so
// large that ring is better drawn as a path.
func (p *StretchedPatch) SetRing(ring *Ring) bool {
	maxArea := maxPatchArea
	if ring.OuterSigma > 0 || ring.HoleSigma > 0 {
		maxArea = maxBlurredPatchArea
	}
	if ring.OuterSigma != 0 || ring.HoleSigma != 0 {
		p.OuterSigma, p.HoleSigma = roundToPhase(ring.OuterSigma), roundToPhase(ring.HoleSigma)
	}
	straight := geom.LTRB(math.Inf(-1), math.Inf(-1), math.Inf(1), math.Inf(1))
	roundBox(&p.Outer, &ring.Outer, p.OuterSigma, &straight)
	if p.Outer.Rect.Empty() {
		return true
	}
	if !ring.Hole.Rect.Empty() {
		roundBox(&p.Hole, &ring.Hole, p.HoleSigma, &straight)
	}

	p.origin = p.Outer.Rect.Outset(blurExtent * p.OuterSigma).Min.Floor()
	p.seam = image.Pt(-1, -1)
	if straight.Dx() >= 1 {
		p.stretch.X = straight.Dx() - 1
		p.seam.X = int(frame.Pixel(straight.Min.X - p.origin.X))
	}
	if straight.Dy() >= 1 {
		p.stretch.Y = straight.Dy() - 1
		p.seam.Y = int(frame.Pixel(straight.Min.Y - p.origin.Y))
	}
	for _, rect := range [2]*geom.Rect{&p.Outer.Rect, &p.Hole.Rect} {
		if !rect.Empty() {
			*rect = geom.Rect{Min: rect.Min.Sub(p.origin), Max: rect.Max.Sub(p.origin).Sub(p.stretch)}
		}
	}
	p.size = frame.Outer(p.Outer.Rect.Outset(blurExtent * p.OuterSigma)).Image().Max
	return max(p.size.X, p.size.Y) <= maxPatchSide && p.size.X*p.size.Y <= maxArea
}

// roundBox sets dst to src rounded to phases, unless that is empty. It then shrinks straight to the whole pixels
// that no corner of dst affects under a blur of sigma.
func roundBox(dst, src *geom.Box, sigma float64, straight *geom.Rect) {
	rect := geom.Rect{Min: roundPointToPhase(src.Rect.Min), Max: roundPointToPhase(src.Rect.Max)}
	if rect.Empty() {
		return
	}
	dst.Rect = rect
	radii := &dst.Radii
	for i := range radii {
		if i > 0 && src.Radii[i] == src.Radii[i-1] {
			radii[i] = radii[i-1]
		} else {
			radii[i] = roundPointToPhase(src.Radii[i])
		}
	}
	extent := blurExtent * sigma
	straight.Min.X = max(straight.Min.X, math.Ceil(rect.Min.X+max(radii[0].X, radii[3].X)+extent))
	straight.Min.Y = max(straight.Min.Y, math.Ceil(rect.Min.Y+max(radii[0].Y, radii[1].Y)+extent))
	straight.Max.X = min(straight.Max.X, math.Floor(rect.Max.X-max(radii[1].X, radii[2].X)-extent))
	straight.Max.Y = min(straight.Max.Y, math.Floor(rect.Max.Y-max(radii[2].Y, radii[3].Y)-extent))
}

// IsEmpty reports whether p has no pixels.
func (p *NinePatch) IsEmpty() bool { return p.size.X <= 0 || p.size.Y <= 0 }

// StretchSpans maps spans of the nine-patch to the ring and clips them to view. The result reuses dst.
func (p *StretchedPatch) StretchSpans(dst, spans []frame.Instance, view *frame.Rect) []frame.Instance {
	beforeSeam := [2]int32{frame.Pixel(p.origin.X), frame.Pixel(p.origin.Y)}
	afterSeam := [2]int32{frame.Pixel(p.origin.X + p.stretch.X), frame.Pixel(p.origin.Y + p.stretch.Y)}
	seam := [2]int16{int16(p.seam.X), int16(p.seam.Y)}
	toRing := func(axis int, coordinate int16) int32 {
		if coordinate > seam[axis] {
			return afterSeam[axis] + int32(coordinate)
		}
		return beforeSeam[axis] + int32(coordinate)
	}
	dst = slices.Grow(dst[:0], len(spans))[:len(spans)]
	count := 0
	for i := range spans {
		s := &spans[i]
		rect := frame.Rect{X0: toRing(0, s.X0), Y0: toRing(1, s.Y0), X1: toRing(0, s.X1), Y1: toRing(1, s.Y1)}
		isVisible := dst[count].Set(0, s.Source, rect, view)
		if isVisible {
			count++
		}
	}
	return dst[:count]
}
