package render

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/cache/pathcache"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// addBox adds b under m in paint p, as solid instances or a nine-patch, or failing that as a path.
func (c *PictureCompiler) addBox(b *display.Box, m *geom.Affine, p resolvedPaint) {
	var ring pathcache.Ring
	if c.picture.rounding.RoundBox(b, m, &ring.Outer, &ring.Hole) {
		if ring.Outer.Sharp() && ring.Hole.Rect.Empty() {
			c.addRect(c.fromAnchor(ring.Outer.Rect), p)
			return
		}
		if c.addRing(&ring, p) {
			return
		}
	}
	outline := b.Outline()
	c.addPath(&pathcache.Shape{Path: outline.Path, Rule: outline.Rule, Transform: *m}, p)
}

// addShadow adds s under m in paint p as a nine-patch, and reports whether it can be one.
func (c *PictureCompiler) addShadow(s *display.Shadow, m *geom.Affine, p resolvedPaint) bool {
	var box, caster geom.Box
	upright := c.picture.rounding.RoundBox(&s.Box, m, &box, new(geom.Box))
	scale := math.Abs(m.A + m.C)
	if !upright || math.Abs(math.Abs(m.B+m.D)-scale) > 1e-6*scale {
		return false
	}
	display.TransformBox(&caster, new(s.Caster()), m)
	if c.picture.rounding.Snap && !caster.Rect.Empty() {
		// The caster follows the box to its pixels.
		exact := m.ApplyRect(s.Box.Rect)
		caster.Rect.Min = caster.Rect.Min.Add(box.Rect.Min.Sub(exact.Min))
		caster.Rect.Max = caster.Rect.Max.Add(box.Rect.Max.Sub(exact.Max))
	}
	if s.Inset {
		return c.addRing(&pathcache.Ring{Outer: box, Hole: caster, HoleSigma: s.Sigma * scale}, p)
	}
	return c.addRing(&pathcache.Ring{Outer: caster, Hole: box, OuterSigma: s.Sigma * scale}, p)
}

// addRing adds ring in paint p, and reports false if its corners are too large for a nine-patch.
func (c *PictureCompiler) addRing(ring *pathcache.Ring, p resolvedPaint) bool {
	ring.Outer.Rect, ring.Hole.Rect = c.fromAnchor(ring.Outer.Rect), c.fromAnchor(ring.Hole.Rect)
	return c.resources.Paths.AddRing(c.nextShapeID(p), ring, c.window.Image(), c)
}

// A coverageSpan is a range of pixels that an interval covers equally.
type coverageSpan struct {
	from, to int32
	coverage float64
}

// splitInterval splits the interval between from and to into a partial pixel, whole pixels and a partial pixel.
func splitInterval(from, to float64) [3]coverageSpan {
	first, last := frame.Pixel(math.Ceil(from)), frame.Pixel(math.Floor(to))
	if first > last {
		return [3]coverageSpan{{last, first, to - from}}
	}
	return [3]coverageSpan{{first - 1, first, math.Ceil(from) - from}, {first, last, 1}, {last, last + 1, to - math.Floor(to)}}
}

// addRect adds r in paint p as up to nine solid instances.
func (c *PictureCompiler) addRect(r geom.Rect, p resolvedPaint) {
	if r.Empty() {
		return
	}
	c.drainPaths()
	c.setPaint(p.paint)
	columns := splitInterval(r.Min.X, r.Max.X)
	for _, row := range splitInterval(r.Min.Y, r.Max.Y) {
		for _, column := range columns {
			if coverage := row.coverage * column.coverage; coverage > 0 {
				bounds := frame.Rect{X0: column.from, Y0: row.from, X1: column.to, Y1: row.to}
				c.addInstance(p.color.Scale(uint8(coverage*255+0.5)), frame.SolidSource, bounds)
			}
		}
	}
}
