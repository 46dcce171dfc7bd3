package svg

import (
	"strings"

	"github.com/lamina-gfx/lamina/paint"
)

// A paintValue is a computed colour or paint. With a URL, the rest is its fallback.
type paintValue struct {
	kind  paintKind
	color paint.Color
	url   string
	// expression is set if color is not enough: the colour is not a legacy one, or has currentColor in a function.
	expression *colorExpression
}

func (v *paintValue) isNone() bool { return v.kind == noPaint && v.url == "" }

type paintKind uint8

const (
	noPaint paintKind = iota
	solidPaint
	currentColorPaint
)

// A colorExpression is inherited unevaluated, since each element has its own currentColor.
type colorExpression struct {
	text   string
	units  units
	scheme ColorScheme
}

// A currentColor is the value of the color property.
type currentColor struct {
	value      cssColor
	fromCaller bool // it depends on Options.CurrentColor
}

// evaluate returns the colour, given the value of currentColor, and whether it refers to that.
func (x *colorExpression) evaluate(current cssColor) (c cssColor, usesCurrent, ok bool) {
	p := colorParser{rest: x.text, units: x.units, scheme: x.scheme, current: current}
	c, ok = p.parseAll()
	return c, p.usesCurrent, ok
}

func parseColorProperty(s *style, value string) (currentColor, bool) {
	expression := colorExpression{value, s.units, s.scheme}
	c, usesCurrent, ok := expression.evaluate(s.parent.color.value)
	return currentColor{c, usesCurrent && s.parent.color.fromCaller}, ok
}

func parseColorValue(s *style, value string) (paintValue, bool) {
	if strings.EqualFold(value, "currentColor") {
		return paintValue{kind: currentColorPaint}, true
	}
	if c, ok := parseColorLiteral(value, s.scheme); ok {
		return paintValue{kind: solidPaint, color: c}, true
	}
	expression := colorExpression{value, s.units, s.scheme}
	c, usesCurrent, ok := expression.evaluate(s.color.value)
	switch {
	case !ok:
		return paintValue{}, false
	case usesCurrent:
		return paintValue{kind: currentColorPaint, expression: new(expression)}, true
	case !c.isLegacy():
		return paintValue{kind: solidPaint, color: c.toPaintColor(), expression: new(expression)}, true
	}
	return paintValue{kind: solidPaint, color: c.toPaintColor()}, true
}

func parsePaintValue(s *style, value string) (paintValue, bool) {
	url, fallback, hasURL := cutURL(value)
	if hasURL {
		value = fallback
	}
	switch {
	case strings.EqualFold(value, "none"), hasURL && value == "":
		return paintValue{url: url}, true
	case strings.EqualFold(value, "context-fill"):
		return s.context[0], !hasURL
	case strings.EqualFold(value, "context-stroke"):
		return s.context[1], !hasURL
	}
	v, ok := parseColorValue(s, value)
	v.url = url
	return v, ok
}

// parseBackground reads a value of the background shorthand that has no image.
func parseBackground(s *style, value string) (paintValue, bool) {
	rest := scanner{value}
	if rest.takeKeyword("none") != "" && rest.done() {
		return paintValue{}, true
	}
	return parseColorValue(s, rest.rest)
}

func parseColorScheme(s *style, value string) (ColorScheme, bool) {
	var listed [2]bool
	for word := range strings.FieldsSeq(keyword(value)) {
		listed[Light], listed[Dark] = listed[Light] || word == "light", listed[Dark] || word == "dark"
	}
	if listed[Dark] && (!listed[Light] || s.preferredScheme == Dark) {
		return Dark, true
	}
	return Light, true
}

// resolveColor returns the colour of v, ignoring its URL, for an element with the style s.
func (r *styleResolver) resolveColor(v paintValue, s *style) paint.Color {
	if v.kind != currentColorPaint {
		return v.color
	}
	return r.resolveCSSColor(v, s).toPaintColor()
}

// resolveCSSColor is resolveColor without the conversion to sRGB.
func (r *styleResolver) resolveCSSColor(v paintValue, s *style) cssColor {
	c := newCSSColor(v.color)
	if v.kind == currentColorPaint {
		c = s.color.value
		r.usesColor = r.usesColor || s.color.fromCaller
	}
	if v.expression != nil && r.chargeBudget(len(v.expression.text)/expressionBytesPerElement) {
		c, _, _ = v.expression.evaluate(c)
	}
	return c
}
