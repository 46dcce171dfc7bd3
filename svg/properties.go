package svg

import (
	"slices"
	"strings"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
)

type property struct {
	// set reports false for an invalid value, and leaves s unchanged.
	set      func(s *style, value string) bool
	copy     func(dst, src *style)
	inherits bool
	cssOnly  bool // it is no presentation attribute
	rootOnly bool // it has no effect on other elements
}

// A parser reads a value of an element with the style s.
type parser[T any] func(s *style, value string) (T, bool)

func nonInherited[T any](field func(*style) *T, parse parser[T]) *property {
	return &property{
		set: func(s *style, value string) bool {
			v, ok := parse(s, value)
			if ok {
				*field(s) = v
			}
			return ok
		},
		copy: func(dst, src *style) { *field(dst) = *field(src) },
	}
}

func inheritable[T any](field func(*style) *T, parse parser[T]) *property {
	p := nonInherited(field, parse)
	p.inherits = true
	return p
}

func cssOnly(p *property) *property {
	p.cssOnly = true
	return p
}

func rootOnly(p *property) *property {
	p.rootOnly = true
	return cssOnly(p)
}

// unsupportedProperty returns a CSS property that is understood only in the values where it has no effect.
func unsupportedProperty(neutralValues ...string) *property {
	return cssOnly(&property{
		set:  func(_ *style, value string) bool { return slices.Contains(neutralValues, keyword(value)) },
		copy: func(_, _ *style) {},
	})
}

func transformProperty(index int, parse parser[transformList]) *property {
	return nonInherited(func(s *style) *transformList { return &s.transforms[index] }, parse)
}

func oneOf[T any](keywords map[string]T) parser[T] {
	return func(_ *style, value string) (T, bool) {
		v, ok := keywords[keyword(value)]
		return v, ok
	}
}

var (
	fillRules = map[string]geom.FillRule{"nonzero": geom.NonZero, "evenodd": geom.EvenOdd}
	caps      = map[string]paint.Cap{"butt": paint.ButtCap, "round": paint.RoundCap, "square": paint.SquareCap}
	joins     = map[string]paint.Join{"miter": paint.MiterJoin, "round": paint.RoundJoin, "bevel": paint.BevelJoin}
	maskModes = map[string]paint.MaskMode{"luminance": paint.LuminanceMask, "alpha": paint.AlphaMask}
	blends    = map[string]paint.Blend{
		"normal": paint.Normal, "multiply": paint.Multiply, "screen": paint.Screen, "overlay": paint.Overlay,
		"darken": paint.Darken, "lighten": paint.Lighten, "color-dodge": paint.ColorDodge, "color-burn": paint.ColorBurn,
		"hard-light": paint.HardLight, "soft-light": paint.SoftLight, "difference": paint.Difference,
		"exclusion": paint.Exclusion, "hue": paint.Hue, "saturation": paint.Saturation, "color": paint.Colorize,
		"luminosity": paint.Luminosity, "plus-lighter": paint.Plus,
	}
	visibilities    = map[string]bool{"visible": false, "hidden": true, "collapse": true}
	overflowValues  = map[string]bool{"visible": true, "auto": true, "hidden": false, "scroll": false, "clip": false}
	isolations      = map[string]bool{"isolate": true, "auto": false}
	interpolations  = map[string]bool{"auto": false, "srgb": false, "linearrgb": true}
	shapeRenderings = map[string]bool{"auto": false, "geometricprecision": false, "crispedges": true, "optimizespeed": true}
	vectorEffects   = map[string]bool{"non-scaling-stroke": true, "none": false}
)

var transformAttribute = transformProperty(3, parseTransformAttribute)

var properties = map[string]*property{
	"color":               inheritable(func(s *style) *currentColor { return &s.color }, parseColorProperty),
	"color-scheme":        cssOnly(inheritable(func(s *style) *ColorScheme { return &s.scheme }, parseColorScheme)),
	"color-interpolation": inheritable(func(s *style) *bool { return &s.linearRGB }, oneOf(interpolations)),
	"shape-rendering":     inheritable(func(s *style) *bool { return &s.crispEdges }, oneOf(shapeRenderings)),
	"font-size":           inheritable(func(s *style) *float64 { return &s.em }, parseFontSize),
	"font":                cssOnly(inheritable(func(s *style) *float64 { return &s.em }, parseFontShorthand)),
	"fill":                inheritable(func(s *style) *paintValue { return &s.fill }, parsePaintValue),
	"fill-opacity":        inheritable(func(s *style) *float64 { return &s.fillOpacity }, (*style).parseFraction),
	"fill-rule":           inheritable(func(s *style) *geom.FillRule { return &s.fillRule }, oneOf(fillRules)),
	"clip-rule":           inheritable(func(s *style) *geom.FillRule { return &s.clipRule }, oneOf(fillRules)),
	"stroke":              inheritable(func(s *style) *paintValue { return &s.stroke }, parsePaintValue),
	"stroke-opacity":      inheritable(func(s *style) *float64 { return &s.strokeOpacity }, (*style).parseFraction),
	"stroke-width":        inheritable(func(s *style) *length { return &s.strokeWidth }, (*style).size),
	"stroke-dashoffset":   inheritable(func(s *style) *length { return &s.dashOffset }, (*style).length),
	"stroke-dasharray":    inheritable(func(s *style) *[]length { return &s.dashes }, (*style).dashArray),
	"stroke-linecap":      inheritable(func(s *style) *paint.Cap { return &s.cap }, oneOf(caps)),
	"stroke-linejoin":     inheritable(func(s *style) *paint.Join { return &s.join }, oneOf(joins)),
	"stroke-miterlimit":   inheritable(func(s *style) *float64 { return &s.miterLimit }, miterLimit),
	"paint-order":         inheritable(func(s *style) *bool { return &s.strokeFirst }, strokeFirst),
	"visibility":          inheritable(func(s *style) *bool { return &s.invisible }, oneOf(visibilities)),
	"marker-start":        inheritable(func(s *style) *bool { return &s.markers[0] }, notNone),
	"marker-mid":          inheritable(func(s *style) *bool { return &s.markers[1] }, notNone),
	"marker-end":          inheritable(func(s *style) *bool { return &s.markers[2] }, notNone),
	"marker":              cssOnly(inheritable(func(s *style) *[3]bool { return &s.markers }, allMarkers)),

	"display":          nonInherited(func(s *style) *bool { return &s.hidden }, isNone),
	"overflow":         nonInherited(func(s *style) *bool { return &s.overflows }, oneOf(overflowValues)),
	"opacity":          nonInherited(func(s *style) *float64 { return &s.opacity }, (*style).parseFraction),
	"filter":           nonInherited(func(s *style) *bool { return &s.filtered }, notNone),
	"vector-effect":    nonInherited(func(s *style) *bool { return &s.nonScaling }, oneOf(vectorEffects)),
	"transform":        transformProperty(3, parseCSSTransform),
	"transform-origin": nonInherited(func(s *style) *[2]length { return &s.origin }, transformOrigin),
	"clip-path":        nonInherited(func(s *style) *string { return &s.clip }, verbatim),
	"mask":             nonInherited(func(s *style) *string { return &s.mask }, verbatim),
	"mask-type":        nonInherited(func(s *style) *paint.MaskMode { return &s.maskMode }, oneOf(maskModes)),
	"stop-color":       nonInherited(func(s *style) *paintValue { return &s.stopColor }, parseColorValue),
	"stop-opacity":     nonInherited(func(s *style) *float64 { return &s.stopOpacity }, (*style).parseFraction),
	"transform-box":    cssOnly(nonInherited(func(s *style) *boxKind { return &s.transformBox }, oneOf(boxKinds))),
	"isolation":        cssOnly(nonInherited(func(s *style) *bool { return &s.isolated }, oneOf(isolations))),
	"mix-blend-mode":   cssOnly(nonInherited(func(s *style) *paint.Blend { return &s.blend }, oneOf(blends))),
	"translate":        cssOnly(transformProperty(0, individualTransform("translate"))),
	"rotate":           cssOnly(transformProperty(1, individualTransform("rotate"))),
	"scale":            cssOnly(transformProperty(2, individualTransform("scale"))),
	"mask-image":       cssOnly(nonInherited(func(s *style) *string { return &s.mask }, verbatim)),
	"background":       rootOnly(nonInherited(func(s *style) *paintValue { return &s.background }, parseBackground)),
	"background-color": rootOnly(nonInherited(func(s *style) *paintValue { return &s.background }, parseColorValue)),

	"all":              unsupportedProperty(),
	"mask-mode":        unsupportedProperty("match-source"),
	"offset-path":      unsupportedProperty("none"),
	"outline":          unsupportedProperty("none", "0"),
	"background-image": rootOnly(unsupportedProperty("none")),
	"border":           rootOnly(unsupportedProperty("none", "0")),
	"border-radius":    rootOnly(unsupportedProperty("0", "0px")),
	"padding":          rootOnly(unsupportedProperty("0", "0px")),
}

func isNone(_ *style, value string) (bool, bool) {
	return strings.EqualFold(value, "none"), value != ""
}

func notNone(s *style, value string) (bool, bool) {
	none, ok := isNone(s, value)
	return !none, ok
}

func allMarkers(s *style, value string) ([3]bool, bool) {
	set, ok := notNone(s, value)
	return [3]bool{set, set, set}, ok
}

// verbatim keeps a value that can only be read once the element's box is known.
func verbatim(_ *style, value string) (string, bool) {
	if strings.EqualFold(value, "none") {
		return "", true
	}
	return value, value != ""
}

func miterLimit(s *style, value string) (float64, bool) {
	limit, unit, ok := s.parseValue(value)
	return max(limit, 1), ok && unit == "" && limit >= 0
}

func strokeFirst(_ *style, value string) (bool, bool) {
	order := strings.Fields(keyword(value))
	for _, word := range order {
		if word != "fill" && word != "stroke" && word != "markers" {
			return false, len(order) == 1 && word == "normal"
		}
	}
	stroke, fill := slices.Index(order, "stroke"), slices.Index(order, "fill")
	return stroke >= 0 && (fill < 0 || stroke < fill), len(order) > 0
}

func transformOrigin(s *style, value string) ([2]length, bool) { return s.position(&scanner{value}) }
