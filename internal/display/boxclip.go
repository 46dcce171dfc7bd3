package display

import (
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// A box clip with a radius outside these bounds, in pixels, is applied as a path:
// the executors' formula would be too coarse for it.
const (
	maxClipRadius = 2048
	maxClipAspect = 8
)

// A BoxClip is an upright clip on the device, which needs no layer.
type BoxClip struct {
	frame.Clip
	// Outer holds every pixel that it lets through. Wide and Tall hold pixels that
	// it covers fully.
	Outer, Wide, Tall frame.Rect
}

// Clip returns shape as a BoxClip. If it must be applied as a path, Clip reports
// false and sets only Outer.
func (t *DeviceTransform) Clip(shape Shape) (BoxClip, bool) {
	if b, ok := shape.(*Box); ok {
		if c, ok := t.boxClip(b); ok {
			return c, true
		}
	}
	return BoxClip{Outer: t.Pixels(shape.Extent())}, false
}

func (t *DeviceTransform) boxClip(b *Box) (c BoxClip, ok bool) {
	box, _, ok := t.Box(b, geom.Identity())
	if !ok || box.Rect.Empty() {
		return c, ok
	}
	// Sides beyond any layer are clamped, so that float32 holds them.
	const far = 1<<15 - 1
	side := func(v float64) float32 { return float32(max(-far, min(v, far))) }
	r := box.Rect.Add(t.Pixel)
	c.Left, c.Top, c.Right, c.Bottom = side(r.Min.X), side(r.Min.Y), side(r.Max.X), side(r.Max.Y)
	for i, radii := range box.Fit().Radii {
		radii = radii.Mul(256).Floor().Mul(1.0 / 256)
		short, long := min(radii.X, radii.Y), max(radii.X, radii.Y)
		if short <= 0 {
			continue
		}
		if long > maxClipRadius || long > maxClipAspect*short {
			return c, false
		}
		c.Radii[i] = [2]float32{float32(radii.X), float32(radii.Y)}
	}
	c.Outer = frame.Outer(r)
	c.Wide, c.Tall = c.Inside()
	return c, true
}

// ClearsEdges reports whether r lies in c, clear of its sides and of its corners' bounds.
func (c *BoxClip) ClearsEdges(r frame.Rect) bool { return r.In(c.Wide) || r.In(c.Tall) }

// ContainsRect reports whether c covers every pixel of r fully. The box is convex, so the
// pixels at the corners of r stand for all, given a margin for the executors' formula.
func (c *BoxClip) ContainsRect(r frame.Rect) bool {
	if c.ClearsEdges(r) {
		return true
	}
	r = r.Outset(1, 1)
	return r.In(c.Outer) &&
		c.Coverage(r.X0, r.Y0)&c.Coverage(r.X1-1, r.Y0)&c.Coverage(r.X0, r.Y1-1)&c.Coverage(r.X1-1, r.Y1-1) == 255
}

// AsFill returns the outline of shape, which is a *Box or a *Fill.
func AsFill(shape Shape) *Fill {
	if box, ok := shape.(*Box); ok {
		return box.Outline()
	}
	return shape.(*Fill)
}
