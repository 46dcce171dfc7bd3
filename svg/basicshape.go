package svg

import (
	"math"
	"slices"
	"strings"

	"github.com/lamina-gfx/lamina/geom"
)

// basicShape reads a clip-path made of a CSS shape function, a reference box or
// both.
func basicShape(value string, s *style, b boxes, viewport geom.Point) (o outline, rule geom.FillRule, ok bool) {
	function, arguments, boxName := "inset", "0", value
	if open, end := strings.IndexByte(value, '('), strings.LastIndexByte(value, ')'); open >= 0 && end > open {
		start := strings.LastIndexAny(value[:open], " \t\r\n") + 1
		function, arguments, boxName = keyword(value[start:open]), value[open+1:end], value[:start]+value[end+1:]
	}
	kind, ok := boxKinds[keyword(boxName)]
	if value != "" && strings.TrimSpace(boxName) == "" {
		kind = strokeBox
	} else if !ok {
		return o, rule, false
	}
	box, args := b.of(kind, geom.Rect{Max: viewport}), &scanner{arguments}
	switch function {
	case "circle", "ellipse":
		o, ok = s.roundShape(args, box, function == "circle")
	case "inset":
		o, ok = s.insetShape(args, box)
	case "polygon", "path":
		if name := args.takeKeyword("nonzero", "evenodd"); name != "" {
			rule = fillRules[name]
			args.take(',')
		}
		if function == "path" {
			path, _ := ParsePath(unquote(strings.TrimSpace(args.rest)))
			return outline{path: path.Transform(geom.Identity().WithOffset(box.Min))}, rule, !path.Empty()
		}
		o, ok = s.polygonShape(args, box)
	default:
		ok = false
	}
	return o, rule, ok && args.done()
}

func (u *units) roundShape(args *scanner, box geom.Rect, circle bool) (outline, bool) {
	items := slices.Collect(spaceSeparatedItems(strings.ToLower(args.rest)))
	radiusCount := slices.Index(items, "at")
	if radiusCount < 0 {
		radiusCount = len(items)
	}
	radiusTexts := slices.Concat(items[:radiusCount], []string{"closest-side", "closest-side"})
	args.rest = strings.Join(items[radiusCount:], " ")
	center, ok := box.Center(), true
	if args.takeKeyword("at") != "" {
		var at [2]length
		at, ok = u.position(args)
		center = pointIn(box, at)
	}
	low, high := center.Sub(box.Min), box.Max.Sub(center)
	x, y := [2]float64{math.Abs(low.X), math.Abs(high.X)}, [2]float64{math.Abs(low.Y), math.Abs(high.Y)}
	near, far := geom.Pt(min(x[0], x[1]), min(y[0], y[1])), geom.Pt(max(x[0], x[1]), max(y[0], y[1]))
	radius := func(word string, near, far, basis float64) float64 {
		switch word {
		case "closest-side":
			return near
		case "farthest-side":
			return far
		}
		l, valid := u.size(word)
		ok = ok && valid
		return l.of(basis)
	}
	var radii geom.Point
	if circle {
		radii.X = radius(radiusTexts[0], min(near.X, near.Y), max(far.X, far.Y), diagonal(box.Max.Sub(box.Min)))
		radii.Y = radii.X
	} else {
		radii = geom.Pt(radius(radiusTexts[0], near.X, far.X, box.Dx()), radius(radiusTexts[1], near.Y, far.Y, box.Dy()))
	}
	return ellipse(center, radii), ok
}

// fourSides reads one to four lengths, and fills in the rest as CSS does.
func (u *units) fourSides(args *scanner) (v [4]length, ok bool) {
	for i := range v {
		if l, found := u.scan(args); found {
			v[i], ok = l, true
		} else {
			v[i] = v[max(i-2, 0)]
		}
	}
	return v, ok
}

func (u *units) insetShape(args *scanner, r geom.Rect) (outline, bool) {
	in, ok := u.fourSides(args)
	w, h := r.Dx(), r.Dy()
	box := geom.Box{Rect: geom.LTRB(r.Min.X+in[3].of(w), r.Min.Y+in[0].of(h), r.Max.X-in[1].of(w), r.Max.Y-in[2].of(h))}
	if args.word() == "round" {
		across, _ := u.fourSides(args)
		down := across
		if args.take('/') {
			down, _ = u.fourSides(args)
		}
		for i := range box.Radii {
			box.Radii[i] = geom.Pt(across[i].of(w), down[i].of(h))
		}
	}
	return boxOutline(box), ok
}

func (u *units) polygonShape(args *scanner, box geom.Rect) (outline, bool) {
	var b geom.Builder
	for add := b.MoveTo; ; add = b.LineTo {
		x, hasX := u.scan(args)
		y, hasY := u.scan(args)
		add(pointIn(box, [2]length{x, y}))
		if !hasX || !hasY || !args.take(',') {
			return outline{path: b.Path()}, hasX && hasY
		}
	}
}
