package svg

import (
	"slices"
	"strings"

	"github.com/lamina-gfx/lamina/geom"
)

// position reads a CSS position of one or two parts.
func (u *units) position(s *scanner) (at [2]length, ok bool) {
	at = [2]length{percentLength(0.5), percentLength(0.5)}
	swap := false
	for i := range at {
		before := *s
		switch word := s.word(); word {
		case "left", "right", "top", "bottom":
			swap = swap || (word == "top" || word == "bottom") == (i == 0)
			if at[i].value = 0; word == "right" || word == "bottom" {
				at[i].value = 1
			}
		case "center":
		default:
			*s = before
			if l, found := u.scan(s); found {
				at[i] = l
			} else if *s = before; i == 0 {
				return at, false
			}
		}
	}
	if swap {
		at[0], at[1] = at[1], at[0]
	}
	return at, true
}

// pointIn returns where a position lies in r.
func pointIn(r geom.Rect, at [2]length) geom.Point {
	return r.Min.Add(geom.Pt(at[0].of(r.Dx()), at[1].of(r.Dy())))
}

// isGeometryProperty reports whether CSS can set the attribute name.
func isGeometryProperty(name string) bool {
	return slices.Contains([]string{"x", "y", "width", "height", "cx", "cy", "r", "rx", "ry"}, name)
}

// geometry returns a length of e, such as x or width. It reports false if that is missing or automatic.
func (r *styleResolver) geometry(e *element, s *style, name string) (l length, ok bool) {
	// Most lengths are a plain attribute, or absent.
	if !e.hasCSSGeometry {
		text, found := e.lookup(name)
		if !found {
			return l, false
		}
		if l, ok = s.length(text); ok {
			return l, true
		}
	}
	understood := true
	for a, css := range e.declarations(&r.media) {
		if a.name != name || css && !isGeometryProperty(name) {
			continue
		}
		value, substituted := r.substitute(a.value, s)
		next, valid := s.length(value)
		understood = valid || value == "" || strings.EqualFold(value, "auto") || isCSSWideKeyword(value)
		if understood && value != "" || substituted {
			l, ok = next, valid
		}
	}
	if !understood {
		r.reportValue(name)
	}
	return l, ok
}
