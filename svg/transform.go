package svg

import (
	"math"
	"slices"
	"strings"

	"github.com/lamina-gfx/lamina/geom"
)

// A transformSet holds the properties translate, rotate, scale and transform, outermost first.
type transformSet [4]transformList

// A transformList stays text, because its percentages are of a box that is known later.
type transformList struct {
	text string
	// css selects the syntax of CSS, which needs units and commas, and not that of an attribute, which has no units.
	css bool
}

func (set *transformSet) isEmpty() bool {
	return len(set[0].text)+len(set[1].text)+len(set[2].text)+len(set[3].text) == 0
}

// matrix returns the transform of s, given its reference box.
func (r *styleResolver) matrix(s *style, box geom.Rect) geom.Affine {
	m := geom.Identity()
	if s.transforms.isEmpty() {
		return m
	}
	for _, list := range s.transforms {
		if list.text == "" {
			continue
		}
		step, ok := s.parseTransform(list, box.Max.Sub(box.Min))
		if ok {
			m = step.Then(m)
		} else {
			r.reportValue("transform")
		}
	}
	return m.About(pointIn(box, s.origin))
}

// parseTransformAttribute validates nothing, since an attribute overrides no other declaration.
func parseTransformAttribute(s *style, value string) (transformList, bool) {
	text, ok := verbatim(s, value)
	return transformList{text: text}, ok
}

// parseCSSTransform validates a list of functions, so that an invalid one loses the cascade.
func parseCSSTransform(s *style, value string) (transformList, bool) {
	if strings.EqualFold(value, "none") {
		return transformList{}, true
	}
	list := transformList{value, true}
	_, ok := s.parseTransform(list, geom.Point{})
	return list, ok
}

// individualTransform returns the parser of the property translate, rotate or scale.
func individualTransform(function string) parser[transformList] {
	return func(s *style, value string) (transformList, bool) {
		if strings.EqualFold(value, "none") {
			return transformList{}, true
		}
		name, items := function, slices.Collect(spaceSeparatedItems(keyword(value)))
		axis := slices.IndexFunc(items, func(item string) bool { return item == "x" || item == "y" || item == "z" })
		if axis >= 0 && function == "rotate" {
			name += items[axis]
			items = slices.Delete(items, axis, axis+1)
		} else if len(items) > 2 {
			name += "3d"
		}
		return parseCSSTransform(s, name+"("+strings.Join(items, ",")+")")
	}
}

var attributeFunctions = []string{"matrix", "translate", "scale", "rotate", "skewx", "skewy"}

// parseTransform reads a list of transforms. Percentages are of size.
// Three-dimensional functions are projected on the plane, which fails for perspective and for a
// rotation out of the plane together with another three-dimensional function.
func (u *units) parseTransform(list transformList, size geom.Point) (geom.Affine, bool) {
	m := geom.Identity()
	depthCount, leavesPlane := 0, false
	for s := (scanner{list.text}); !s.done(); s.take(',') {
		name := s.word()
		if !s.take('(') || !list.css && !slices.Contains(attributeFunctions, name) {
			return m, false
		}
		var args [16]float64
		n, ok := u.scanTransformArguments(&s, name, list.css, size, args[:])
		if !ok {
			return m, false
		}
		step, ok := transformFunction(name, args[:], n)
		if !ok {
			var tilts bool
			step, tilts, ok = project3DFunction(name, args[:], n)
			depthCount, leavesPlane = depthCount+1, leavesPlane || tilts
		}
		if !ok || leavesPlane && depthCount > 1 {
			return m, false
		}
		m = step.Then(m)
	}
	return m, m.Finite()
}

// scanTransformArguments fills args, in user units or radians, up to the closing parenthesis of a function.
func (u *units) scanTransformArguments(
	s *scanner, function string, css bool, size geom.Point, args []float64,
) (count int, ok bool) {
	for ; !s.take(')'); count++ {
		separated := count == 0 || s.take(',')
		if count == len(args) || css && (!separated || function == "rotate" && count > 0) {
			return count, false
		}
		if css {
			args[count], ok = u.scanCSSArgument(s, function, count, size)
		} else {
			args[count], ok = s.number()
		}
		if !ok {
			return count, false
		}
		if isAngleArgument(function, count) {
			args[count] = math.Mod(args[count], 360) * (math.Pi / 180)
		}
	}
	return count, true
}

func isAngleArgument(function string, index int) bool {
	if function == "rotate3d" {
		return index == 3
	}
	return strings.HasPrefix(function, "skew") || strings.HasPrefix(function, "rotate") && index == 0
}

// scanCSSArgument reads the argument at index of a function, in user units or degrees.
func (u *units) scanCSSArgument(s *scanner, function string, index int, size geom.Point) (float64, bool) {
	start := *s
	v, unit, ok := u.scanValue(s, cssColor{})
	hasUnit := unit != "" || v == 0 || !ok // a sum of a length and a percentage is no plain value
	switch {
	case strings.HasPrefix(function, "translate"):
		*s = start
		l, ok := u.scan(s)
		if index == 1 || function == "translatey" {
			return l.of(size.Y), ok && hasUnit
		}
		return l.of(size.X), ok && hasUnit
	case isAngleArgument(function, index):
		perUnit, isAngle := degreesPerUnit[unit]
		return v * perUnit, ok && isAngle && hasUnit
	case strings.HasPrefix(function, "scale") && unit == "%":
		return v / 100, ok
	}
	return v, ok && unit == ""
}
