package svg

import (
	"math"
	"strings"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
)

// An outline is the geometry of a shape: a box, which fills faster, or a path.
type outline struct {
	box     geom.Box
	path    geom.Path
	isBox   bool
	ellipse bool
}

func boxOutline(box geom.Box) outline { return outline{box: box, isBox: true} }

func (o *outline) empty() bool {
	return o.isBox && o.box.Rect.Empty() || !o.isBox && o.path.Empty()
}

// toPath returns o as a path that starts where SVG says, as dashes need.
func (o *outline) toPath(b *geom.Builder) geom.Path {
	switch {
	case !o.isBox:
		return o.path
	case o.ellipse:
		b.Arc(o.box.Rect.Center(), o.box.Radii[0], 0, 2*math.Pi)
		b.Close()
	default:
		b.AddBox(o.box)
	}
	return b.Path()
}

// radii returns rx and ry, of which a missing one follows the other.
func (d *drawer) radii(e *element, s *style) geom.Point {
	r := [2]float64{-1, -1}
	for i, name := range [2]string{"rx", "ry"} {
		if l, ok := d.geometry(e, s, name); ok {
			r[i] = l.of([2]float64{d.viewport.X, d.viewport.Y}[i])
		}
	}
	for i := range r {
		if r[i] < 0 {
			r[i] = r[1-i]
		}
	}
	return geom.Pt(max(r[0], 0), max(r[1], 0))
}

func ellipse(center, radii geom.Point) outline {
	return outline{box: geom.Ellipse(geom.Rect{Min: center.Sub(radii), Max: center.Add(radii)}), isBox: true, ellipse: true}
}

func (d *drawer) outlineOf(e *element, s *style) outline {
	switch e.tag {
	case "rect":
		at, size, r := d.point(e, s, "x", "y"), d.point(e, s, "width", "height"), d.radii(e, s)
		r = geom.Pt(min(r.X, size.X/2), min(r.Y, size.Y/2))
		return boxOutline(geom.Box{Rect: geom.Rect{Min: at, Max: at.Add(size)}, Radii: [4]geom.Point{r, r, r, r}})
	case "circle":
		l, _ := d.geometry(e, s, "r")
		r := l.of(diagonal(d.viewport))
		return ellipse(d.point(e, s, "cx", "cy"), geom.Pt(r, r))
	case "ellipse":
		return ellipse(d.point(e, s, "cx", "cy"), d.radii(e, s))
	case "line":
		d.builder.MoveTo(d.point(e, s, "x1", "y1"))
		d.builder.LineTo(d.point(e, s, "x2", "y2"))
		return outline{path: d.builder.Path()}
	}
	var source string
	if e.tag == "path" {
		source = d.pathData(e, s)
	}
	parsed := e.path.Load()
	if parsed == nil || parsed.source != source {
		var rest string
		if e.tag == "path" {
			rest = appendPath(&d.builder, source)
		} else if rest = appendPoints(&d.builder, e.attr("points")); e.tag == "polygon" {
			d.builder.Close()
		}
		parsed = &parsedPath{d.builder.Path(), source, rest != ""}
		e.path.Store(parsed)
	}
	if parsed.invalid || parsed.Err() != nil {
		d.skipped.add(skippedPathData)
	}
	return outline{path: parsed.Path}
}

// pathData returns the d attribute of e, or the path() that CSS gives instead.
func (d *drawer) pathData(e *element, s *style) (data string) {
	for a, css := range e.declarations(&d.media) {
		if a.name != "d" {
			continue
		}
		value := a.value
		if css {
			value, _ = d.substitute(value, s)
		}
		switch arguments := (scanner{value}); {
		case strings.EqualFold(value, "none"), isCSSWideKeyword(value):
			data = ""
		case !css:
			data = value
		case arguments.word() == "path" && arguments.take('('):
			data = unquote(strings.TrimSpace(strings.TrimSuffix(arguments.rest, ")")))
		default:
			d.reportValue(a.name)
		}
	}
	return data
}

func (d *drawer) shape(e *element, s *style) boxes {
	o := d.outlineOf(e, s)
	if o.empty() {
		return boxes{}
	}
	bounds := o.box.Rect
	if !o.isBox {
		bounds = o.path.Bounds()
	}
	b := boxes{bounds, bounds, true}
	width := d.resolveLength(s.strokeWidth, diagonal(d.viewport))
	if !s.stroke.isNone() {
		b.stroke = bounds.Outset(width / 2)
	}
	if s.crispEdges {
		d.rec.SetAntialias(false)
		defer d.rec.SetAntialias(true)
	}
	switch {
	case s.invisible:
		return b
	case d.region != nil:
		d.region.add(o, s, d.ctm)
		d.fill(&o, s.clipRule, paint.Solid(paint.White))
		return b
	case s.markers != [3]bool{} && !o.isBox:
		d.skipped.add("marker")
	}
	if s.strokeFirst {
		d.stroke(e, s, &o, width, bounds)
	}
	if p, ok := d.paints.resolve(s.fill, s, bounds, d.viewport); ok && !bounds.Empty() {
		d.fill(&o, s.fillRule, p.Fade(s.fillOpacity))
	}
	if !s.strokeFirst {
		d.stroke(e, s, &o, width, bounds)
	}
	return b
}

func (d *drawer) fill(o *outline, rule geom.FillRule, p paint.Paint) {
	if o.isBox {
		d.rec.FillBox(o.box, p)
	} else {
		d.rec.FillPath(o.path, rule, p)
	}
}

func (d *drawer) stroke(e *element, s *style, o *outline, width float64, bounds geom.Rect) {
	if width == 0 {
		return
	}
	p, ok := d.paints.resolve(s.stroke, s, bounds, d.viewport)
	if !ok || !d.chargeBudget(len(s.dashes)/16) {
		return
	}
	p = p.Fade(s.strokeOpacity)
	// A chart repeats one marker, whose strokes can share a path.
	if d.lastStroked.outline != *o {
		d.lastStroked.outline, d.lastStroked.asPath = *o, o.toPath(&d.builder)
	}
	path := d.lastStroked.asPath
	line := paint.Stroke{Width: width, Cap: s.cap, Join: s.join, MiterLimit: s.miterLimit}
	if len(s.dashes) > 0 {
		basis, scale := diagonal(d.viewport), 1.0
		if declared, ok := parseNumber(e.attr("pathLength")); ok && declared > 0 {
			scale = pathLength(path) / declared
		}
		line.DashOffset, line.Dashes = d.resolveLength(s.dashOffset, basis)*scale, make([]float64, len(s.dashes))
		for i, l := range s.dashes {
			line.Dashes[i] = d.resolveLength(l, basis) * scale
		}
	}
	if s.crispEdges && d.isThinnerThanPixel(width, s) {
		// Such a stroke may contain no pixel centre, and would vanish.
		d.rec.SetAntialias(true)
		defer d.rec.SetAntialias(false)
	}
	if !s.nonScaling {
		d.rec.StrokePath(path, line, p)
	} else if back, ok := d.ctm.Invert(); ok {
		d.rec.PushTransform(back)
		d.rec.StrokePath(path.Transform(d.ctm), line, p.Transform(d.ctm))
		d.rec.Pop()
	}
}

// isThinnerThanPixel reports whether a stroke of width is under one unit of the viewport along either axis.
func (d *drawer) isThinnerThanPixel(width float64, s *style) bool {
	if !s.nonScaling {
		width *= min(math.Hypot(d.ctm.A, d.ctm.B), math.Hypot(d.ctm.C, d.ctm.D))
	}
	return width < 1-1e-9
}

// point returns two lengths of e, each zero if missing.
func (d *drawer) point(e *element, s *style, xName, yName string) geom.Point {
	x, _ := d.geometry(e, s, xName)
	y, _ := d.geometry(e, s, yName)
	return geom.Pt(x.of(d.viewport.X), y.of(d.viewport.Y))
}
