package display

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// The number of positions that an origin can have within a pixel, along each axis.
const (
	// NodePhases is coarse, so that a moving node soon has every phase compiled.
	NodePhases = 4
	// ShapePhases is fine enough that rounding changes coverage by at most one level.
	ShapePhases = 128
)

// PhasePad covers an origin moved to one of NodePhases, in device pixels.
const PhasePad = 1.0/8 + 1.0/1024

// A DeviceTransform leads to device pixels. Its translation is split, so that the fraction is as
// exact far from the origin as near it. It is too large for registers, so hot paths set one in place.
type DeviceTransform struct {
	// Local has a translation between 0 and 1. A compiled picture depends on it and not on Pixel.
	Local geom.Affine
	// Pixel is the rest of the translation, in whole numbers.
	Pixel geom.Point
	Rounding
}

// A Rounding says how positions are rounded.
type Rounding struct {
	// Snap puts the edges of boxes on pixels.
	Snap bool
	// Animating lets baselines leave the pixel grid.
	Animating bool
	// residue is what was rounded off a snapped node's origin. Its boxes are
	// rounded from their exact positions, so that they meet those of other nodes.
	residue geom.Point
}

// RoundTo rounds v to a multiple of 1/steps. The bias keeps an exact half from going either way
// on rounding error.
func RoundTo(v, steps float64) float64 { return math.Floor(v*steps+(0.5+1.0/4096)) / steps }

// RoundPoint is [RoundTo] for both coordinates of p.
func RoundPoint(p geom.Point, steps float64) geom.Point {
	return geom.Pt(RoundTo(p.X, steps), RoundTo(p.Y, steps))
}

// WholePixels returns the device vector of v, rounded.
func (t *DeviceTransform) WholePixels(v geom.Point) geom.Point {
	return RoundPoint(t.Local.WithOffset(geom.Point{}).Apply(v), 1)
}

// Concat returns the transform that applies m and then t.
func (t *DeviceTransform) Concat(m geom.Affine) (inner DeviceTransform) {
	inner.SetConcat(t, &m, geom.Point{})
	return inner
}

// SetConcat makes t apply m, then offset, and then outer.
func (t *DeviceTransform) SetConcat(outer *DeviceTransform, m *geom.Affine, offset geom.Point) {
	l, to := &outer.Local, &t.Local
	x, y := m.E+offset.X, m.F+offset.Y
	moved := geom.Pt(l.A*x+l.C*y, l.B*x+l.D*y)
	whole := moved.Floor()
	to.A, to.B, to.C, to.D = l.A*m.A+l.C*m.B, l.B*m.A+l.D*m.B, l.A*m.C+l.C*m.D, l.B*m.C+l.D*m.D
	t.Pixel, t.Snap, t.Animating, t.residue = outer.Pixel.Add(whole), outer.Snap, outer.Animating, outer.residue
	t.setFraction(moved.Sub(whole).Add(geom.Pt(l.E, l.F)))
}

func (t *DeviceTransform) setFraction(fraction geom.Point) {
	whole := fraction.Floor()
	t.Local.E, t.Local.F, t.Pixel = fraction.X-whole.X, fraction.Y-whole.Y, t.Pixel.Add(whole)
}

// Matrix returns t as one transform.
func (t *DeviceTransform) Matrix() geom.Affine {
	return t.Local.WithOffset(t.Local.Offset().Add(t.Pixel))
}

// Scroll moves t so that the point offset, to the nearest pixel, comes to where its origin was.
func (t *DeviceTransform) Scroll(offset geom.Point) {
	if offset != (geom.Point{}) {
		t.Pixel = t.Pixel.Sub(t.WholePixels(offset))
	}
}

// Round moves t to where a node is drawn: on a pixel if snapped, and otherwise on a quarter. A node
// that is animating under more than deviceScale keeps a finer position, since two coarse roundings
// would make its glyphs tremble.
func (t *DeviceTransform) Round(deviceScale float64) {
	switch m, fraction := &t.Local, geom.Pt(t.Local.E, t.Local.F); {
	case t.Snap:
		whole := RoundPoint(fraction, 1)
		t.residue = RoundPoint(fraction.Sub(whole), 1<<20)
		t.setFraction(whole)
	case t.Animating && (m.A != deviceScale || m.D != deviceScale || m.B != 0 || m.C != 0):
		t.setFraction(RoundPoint(fraction, ShapePhases))
	default:
		t.setFraction(RoundPoint(fraction, NodePhases))
	}
}

// Rounded returns a copy of t after [DeviceTransform.Round].
func (t *DeviceTransform) Rounded(deviceScale float64) DeviceTransform {
	rounded := *t
	rounded.Round(deviceScale)
	return rounded
}

// RoundToPixel moves t to the nearest pixel.
func (t *DeviceTransform) RoundToPixel() { t.setFraction(RoundPoint(t.Local.Offset(), 1)) }

// Padded returns e with room for the rounding of any node within it, whose exact transform is t.
func (t *DeviceTransform) Padded(e Extent) Extent {
	e.Pad += PhasePad
	if t.Snap {
		e.Pad += SnapPad
	}
	return e
}

// Pixels returns the device pixels that ink within e may touch under t.
func (t *DeviceTransform) Pixels(e Extent) frame.Rect { return frame.Outer(e.Device(t.Matrix())) }

// Query returns a rectangle that the bounds of anything with this pad overlap, if under t its
// ink touches the device rectangle area.
func (t *DeviceTransform) Query(area geom.Rect, pad float64) geom.Rect {
	const minScale = 1e-9 // above which the quick inverse cannot overflow
	if m := &t.Local; m.B == 0 && m.C == 0 && m.A > minScale && m.D > minScale && !area.Empty() {
		x, y, scaleX, scaleY := t.Pixel.X+m.E, t.Pixel.Y+m.F, 1/m.A, 1/m.D
		return Thicken(geom.LTRB((area.Min.X-x-pad)*scaleX, (area.Min.Y-y-pad)*scaleY, (area.Max.X-x+pad)*scaleX, (area.Max.Y-y+pad)*scaleY))
	}
	return Extent{Pad: pad}.Local(area.Add(t.Pixel.Mul(-1)), t.Local)
}

// EnterGroup returns the transforms of the effects and of the content of g, which m maps into t.
// They differ from each other only in a snapshot of a scene.
func (t *DeviceTransform) EnterGroup(g *Group, m geom.Affine) (effects, content DeviceTransform) {
	content = t.Concat(m)
	n := g.Node
	if n == nil {
		return content, content
	}
	content.Snap, content.Animating = t.Snap || n.Snap, t.Animating || n.Animating
	if n.Scrolled {
		scroll := m.Offset().Mul(-1)
		content = content.Concat(geom.Translate(scroll.X, scroll.Y))
		content.Scroll(scroll)
	}
	if n.OnPixel {
		content.RoundToPixel()
	}
	effects = content.Rounded(n.Scale)
	if n.Rounded {
		return effects, effects
	}
	return effects, content
}
