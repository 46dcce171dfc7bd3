package svg

import (
	"slices"
	"strings"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
)

// A style holds the computed properties of an element.
type style struct {
	inherited
	local
	parent *style
}

type inherited struct {
	units
	variables *variables
	// context holds the fill and stroke of the nearest use element.
	context *[2]paintValue

	color                      currentColor
	fill, stroke               paintValue
	fillOpacity, strokeOpacity float64
	strokeWidth, dashOffset    length
	dashes                     []length
	miterLimit                 float64
	fillRule, clipRule         geom.FillRule
	cap                        paint.Cap
	join                       paint.Join
	// scheme is the one that the color-scheme property selects, given preferredScheme.
	scheme, preferredScheme ColorScheme
	strokeFirst, invisible  bool
	crispEdges, linearRGB   bool
	markers                 [3]bool
}

type local struct {
	hidden, overflows, isolated bool
	filtered, nonScaling        bool
	blend                       paint.Blend
	transformBox                boxKind
	maskMode                    paint.MaskMode
	opacity                     float64
	transforms                  transformSet
	origin                      [2]length
	clip, mask                  string
	stopColor, background       paintValue
	stopOpacity                 float64
}

var initial = style{
	em: mediumFontSize, rem: mediumFontSize, context: new([2]paintValue),
	color:       currentColor{value: newCSSColor(paint.Black), fromCaller: true},
	fill:        paintValue{kind: solidPaint, color: paint.Black},
	fillOpacity: 1, strokeOpacity: 1, strokeWidth: length{value: 1}, miterLimit: 4,

	opacity: 1, maskMode: paint.LuminanceMask,
	stopColor: paintValue{kind: solidPaint, color: paint.Black}, stopOpacity: 1,
}

func keyword(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

func isCSSWideKeyword(value string) bool {
	switch len(value) {
	case len("unset"):
		return strings.EqualFold(value, "unset")
	case len("revert"):
		return strings.EqualFold(value, "revert")
	case len("inherit"):
		return strings.EqualFold(value, "inherit") || strings.EqualFold(value, "initial")
	}
	return false
}

// isPriorityProperty reports whether the values of other properties may depend on the property name.
func isPriorityProperty(name string) bool {
	return name == "font-size" || name == "font" || name == "color-scheme"
}

// A styleResolver computes the styles of elements and the values of their properties, for one call of Draw.
type styleResolver struct {
	drawContext
	media        mediaEnvironment
	substitution substitution
	base         style // what the root inherits
	styles       map[*element]*style
	usesColor    bool
}

// compute sets s to the style of e as a child of parent. Declarations apply
// weakest first, so an invalid one leaves the one before it in force.
func (r *styleResolver) compute(s *style, e *element, parent *style) {
	s.inherited, s.local, s.parent = parent.inherited, initial.local, parent
	hasPriority := false
	for a, css := range e.declarations(&r.media) {
		if css && strings.HasPrefix(a.name, "--") {
			s.declareVariable(a.name, a.value)
		}
		hasPriority = hasPriority || isPriorityProperty(a.name)
	}
	if hasPriority {
		r.applyDeclarations(s, e, true)
	}
	if e.parent == nil {
		s.rem = s.em
		if r.options.CurrentColor == nil && s.scheme == Dark {
			s.color.value = newCSSColor(paint.White) // CanvasText
		}
	}
	r.applyDeclarations(s, e, false)
}

// applyDeclarations applies either the priority properties of e or the others. It reports the
// invalid values that no valid one overrides.
func (r *styleResolver) applyDeclarations(s *style, e *element, priority bool) {
	var invalid []string
	for a, css := range e.declarations(&r.media) {
		p := properties[a.name]
		if p == nil || p.cssOnly && !css || p.rootOnly && e.parent != nil || isPriorityProperty(a.name) != priority {
			continue
		}
		if !css && a.name == "transform" {
			p = transformAttribute
		}
		if len(invalid) > 0 {
			invalid = slices.DeleteFunc(invalid, func(name string) bool { return name == a.name })
		}
		if !r.applyDeclaration(s, p, a.value) {
			invalid = append(invalid, a.name)
		}
	}
	for _, name := range invalid {
		r.reportValue(name)
	}
}

// applyDeclaration reports whether text is understood as a value of p.
func (r *styleResolver) applyDeclaration(s *style, p *property, text string) bool {
	value, substituted := r.substitute(text, s)
	understood := true
	if !isCSSWideKeyword(value) {
		understood = value == "" || p.set(s, value)
		if !substituted || understood && value != "" {
			return understood
		}
		// A value that is invalid only after substitution has already won the cascade.
		value = "unset"
	}
	if strings.EqualFold(value, "inherit") || p.inherits && !strings.EqualFold(value, "initial") {
		p.copy(s, s.parent)
	} else {
		p.copy(s, &r.base)
	}
	return understood
}

// styleOf returns the style that e has at its position in the document.
func (r *styleResolver) styleOf(e *element) *style {
	if e == nil {
		return &r.base
	}
	s := r.styles[e]
	if s == nil {
		s = new(style)
		r.compute(s, e, r.styleOf(e.parent))
		r.styles[e] = s
	}
	return s
}
