package svg

import (
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
)

// A clipRegion notes the shapes of a clip path. One plain shape becomes a clip;
// anything else has to be a mask.
type clipRegion struct {
	outline
	rule       geom.FillRule
	m          geom.Affine
	shapes     int
	complex    bool
	crispEdges bool
}

func (r *clipRegion) add(o outline, s *style, m geom.Affine) {
	r.outline, r.rule, r.crispEdges, r.m = o, s.clipRule, s.crispEdges, m
	r.shapes++
}

// pushClip applies a value of clip-path to an element with the boxes b, and
// returns how many pushes that took.
func (d *drawer) pushClip(value string, s *style, b boxes) int {
	url, _, isURL := cutURL(value)
	if !isURL {
		o, rule, ok := basicShape(value, s, b, d.viewport)
		if !ok {
			if value != "" {
				d.reportValue("clip-path")
			}
			return 0
		}
		d.pushOutline(o, rule, geom.Identity())
		return 1
	}
	e := d.resolveReference(url)
	if e == nil || e.tag != "clipPath" || !d.enter(e) {
		return 0
	}
	defer d.leave()
	s = d.styleOf(e)
	m := d.matrix(s, geom.Rect{Max: d.viewport})
	if e.attr("clipPathUnits") == "objectBoundingBox" {
		m = unitSquareTo(b.fill).Then(m)
	}
	var region clipRegion
	mask := d.capture(func() {
		if _, ok := m.Invert(); ok {
			d.region, d.ctm = &region, m
			d.rec.PushTransform(m)
			d.children(e, s)
		}
	})
	pushes := d.pushClip(s.clip, s, b)
	if region.shapes == 1 && !region.complex {
		d.rec.SetAntialias(!region.crispEdges)
		d.pushOutline(region.outline, region.rule, region.m)
		d.rec.SetAntialias(true)
	} else {
		d.rec.PushMask(mask, paint.AlphaMask)
	}
	return pushes + 1
}

func (d *drawer) pushOutline(o outline, rule geom.FillRule, m geom.Affine) {
	if !o.isBox || m.B != 0 || m.C != 0 || m.A <= 0 || m.D <= 0 {
		path := o.toPath(&d.builder)
		if m != geom.Identity() {
			path = path.Transform(m)
		}
		d.rec.PushClipPath(path, rule)
		return
	}
	box := geom.Box{Rect: m.ApplyRect(o.box.Rect)}
	for i, r := range o.box.Radii {
		box.Radii[i] = geom.Pt(r.X*m.A, r.Y*m.D)
	}
	d.rec.PushClip(box)
}

// pushMask applies a value of mask to an element with the boxes b, and returns
// how many pushes that took.
func (d *drawer) pushMask(value string, b boxes) int {
	url, rest, isURL := cutURL(value)
	if rest != "" || !isURL && value != "" {
		d.reportValue("mask")
	}
	e := d.resolveReference(url)
	if e == nil || e.tag != "mask" || !d.enter(e) {
		return 0
	}
	defer d.leave()
	s := d.styleOf(e)
	if s.linearRGB && s.maskMode == paint.LuminanceMask {
		d.reportValue("color-interpolation")
	}
	size, toUser := geom.Pt(1, 1), unitSquareTo(b.fill)
	if e.attr("maskUnits") == "userSpaceOnUse" {
		size, toUser = d.viewport, geom.Identity()
	}
	side := func(name string, basis, fallback float64) float64 {
		if l, ok := d.geometry(e, s, name); ok {
			return l.of(basis)
		}
		return fallback * basis
	}
	region := toUser.ApplyRect(geom.XYWH(
		side("x", size.X, -0.1), side("y", size.Y, -0.1), side("width", size.X, 1.2), side("height", size.Y, 1.2)))
	d.rec.PushMask(d.capture(func() {
		if region.Empty() {
			return
		}
		d.rec.PushClip(geom.Box{Rect: region})
		if e.attr("maskContentUnits") == "objectBoundingBox" {
			d.ctm = unitSquareTo(b.fill).Then(d.ctm)
			d.rec.PushTransform(unitSquareTo(b.fill))
		}
		d.children(e, s)
	}), s.maskMode)
	return 1
}
