package svg

import (
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
)

// A paintResolver turns the values of fill and stroke into paints, and builds each gradient once.
type paintResolver struct {
	*styleResolver
	gradients map[gradientKey]*gradient
}

// resolve returns the paint of a shape with the given bounds within viewport, and reports whether
// there is any.
func (r *paintResolver) resolve(i paintValue, s *style, bounds geom.Rect, viewport geom.Point) (paint.Paint, bool) {
	if i.url != "" {
		switch server := r.resolveReference(i.url); {
		case server == nil:
		case server.tag == "pattern":
			r.skipped.add(server.tag)
		case isGradient(server):
			g := r.gradient(server, viewport)
			if r.chargeBudget(g.stops / stopsPerElement); !g.relative {
				return g.paint, g.visible
			} else if !bounds.Empty() {
				return g.paint.Transform(unitSquareTo(bounds)), g.visible
			}
		}
	}
	if i.kind == noPaint {
		return paint.Paint{}, false
	}
	return paint.Solid(r.resolveColor(i, s)), true
}

type gradient struct {
	paint    paint.Paint
	stops    int
	relative bool // to the bounds of the shape
	visible  bool
}

type gradientKey struct {
	*element
	viewport geom.Point
}

func isGradient(e *element) bool {
	return e != nil && (e.tag == "linearGradient" || e.tag == "radialGradient")
}

// A template is a gradient element and those that it inherits from, in order.
type template []*element

func (r *paintResolver) templateOf(e *element) (t template) {
	for ; isGradient(e) && len(t) < MaxDepth && !slices.Contains(t, e) && r.chargeBudget(1); e = r.resolveReference(e.attr("href")) {
		t = append(t, e)
	}
	return t
}

func (t template) attr(name string) string {
	for _, e := range t {
		if value, ok := e.lookup(name); ok {
			return value
		}
	}
	return ""
}

var spreads = map[string]paint.Spread{"repeat": paint.Repeat, "reflect": paint.Reflect}

func (r *paintResolver) gradient(e *element, viewport geom.Point) *gradient {
	key := gradientKey{e, viewport}
	if g := r.gradients[key]; g != nil {
		return g
	}
	t, s := r.templateOf(e), r.styleOf(e)
	result := &gradient{relative: t.attr("gradientUnits") != "userSpaceOnUse"}
	r.gradients[key] = result
	g := paint.Gradient{Stops: r.interpolateStops(r.readStops(t), s), Spread: spreads[t.attr("spreadMethod")], Straight: true}
	var ok bool
	if g.Transform, ok = s.parseTransform(transformList{text: t.attr("gradientTransform")}, viewport); !ok {
		r.reportValue("gradientTransform")
		g.Transform = geom.Identity()
	}
	if _, ok := g.Transform.Invert(); !ok || len(g.Stops) == 0 {
		return result
	}

	size := viewport
	if result.relative {
		size = geom.Pt(1, 1)
	}
	// Coordinates are inherited only from gradients of the same kind.
	coordinate := func(name string, basis, fallback float64) float64 {
		for _, from := range t {
			text := from.attr(name)
			if text == "" || from.tag != e.tag {
				continue
			}
			if l, ok := s.length(text); ok {
				return r.resolveLength(l, basis)
			}
			r.reportValue(name)
		}
		return fallback
	}
	if e.tag == "linearGradient" {
		g.From = geom.Pt(coordinate("x1", size.X, 0), coordinate("y1", size.Y, 0))
		g.To = geom.Pt(coordinate("x2", size.X, size.X), coordinate("y2", size.Y, 0))
	} else {
		g.Kind = paint.ConicalGradient
		g.To = geom.Pt(coordinate("cx", size.X, size.X/2), coordinate("cy", size.Y, size.Y/2))
		g.From = geom.Pt(coordinate("fx", size.X, g.To.X), coordinate("fy", size.Y, g.To.Y))
		g.Start, g.End = max(coordinate("fr", diagonal(size), 0), 0), coordinate("r", diagonal(size), diagonal(size)/2)
		if g.End <= 0 {
			g.Stops = g.Stops[len(g.Stops)-1:]
		}
	}
	result.paint, result.stops, result.visible = g.Paint(), len(g.Stops), true
	return result
}
