package render

import (
	"image"
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
)

// A mipLevel is how often an image is halved along each axis. With unequal counts, it is made from
// its base, the level of the image's own chain that has the lesser.
type mipLevel struct{ x, y int }

func (l mipLevel) base() int { return min(l.x, l.y) }

// fromBase returns the pixels of l that r, in its base level, touches.
func (l mipLevel) fromBase(r image.Rectangle) image.Rectangle {
	return halveRect(frame.FromImage(r), int32(l.x-l.base()), int32(l.y-l.base())).Image()
}

// chooseLevel returns the coarsest level of root that pattern, under toDevice, does not enlarge along either axis.
func chooseLevel(root *imagequeue.Image, pattern *paint.Pattern, toDevice geom.Affine) mipLevel {
	part, toPattern := display.Layout(pattern)
	toImage, ok := toPattern.Then(toDevice).Invert()
	if part.Empty() || pattern.Sampling == paint.Nearest || !ok {
		return mipLevel{}
	}
	lastLevel := root.LevelCount() - 1
	countHalvings := func(pixelSpan geom.Point) int {
		// A little enlargement is allowed, so that a scale of one half is not missed by rounding.
		_, exponent := math.Frexp(1.001 * pixelSpan.Len())
		return max(0, min(exponent-1, lastLevel))
	}
	return mipLevel{countHalvings(geom.Pt(toImage.A, toImage.C)), countHalvings(geom.Pt(toImage.B, toImage.D))}
}

// cell returns the pixels of l for part of an image of this size. Those that would mix in its
// neighbours are left out, if any others remain.
func (l mipLevel) cell(part image.Rectangle, size image.Point) frame.Rect {
	axis := func(from, to, size, shift int) (int32, int32) {
		a, b := -(-from >> shift), to>>shift
		if to == size {
			b = -(-to >> shift)
		}
		if a >= b {
			a = (from + to - 1) / 2 >> shift
			b = a + 1
		}
		return int32(a), int32(b)
	}
	var r frame.Rect
	r.X0, r.X1 = axis(part.Min.X, part.Max.X, size.X, l.x)
	r.Y0, r.Y1 = axis(part.Min.Y, part.Max.Y, size.Y, l.y)
	return r
}

// A residentLevel is a level of an image on the executor's surfaces.
type residentLevel struct {
	mipLevel
	tiles    []imageTile
	revision uint64
	// stale says that the image has been updated since. It is set between frames only, so that one
	// frame shows one revision.
	stale bool
}

// findLevel returns the element of levels that is most like key, or nil if there is none, and whether it is key.
func findLevel(levels []residentLevel, key mipLevel) (nearest *residentLevel, exact bool) {
	distance := func(l *residentLevel) int { return max(l.x-key.x, key.x-l.x) + max(l.y-key.y, key.y-l.y) }
	for i := range levels {
		if l := &levels[i]; nearest == nil || distance(l) < distance(nearest) {
			nearest = l
		}
	}
	return nearest, nearest != nil && nearest.mipLevel == key
}

func hasLevel(levels []residentLevel, key mipLevel) bool {
	_, exact := findLevel(levels, key)
	return exact
}
