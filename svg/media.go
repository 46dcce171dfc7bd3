package svg

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lamina-gfx/lamina/geom"
)

// A mediaRule is the query list of an @media rule or of a style element. It is evaluated by each call of Draw.
type mediaRule struct {
	queries string
	parent  *mediaRule // the enclosing rule, which must match too
}

// A mediaEnvironment is what the media queries of one drawing are tested against.
type mediaEnvironment struct {
	units   units
	scheme  ColorScheme
	results map[*mediaRule]bool
	skipped *names
}

// discreteFeatures holds the keywords of each feature. The first describes a still image on an sRGB screen.
var discreteFeatures = map[string][]string{
	"any-hover":                    {"none", "hover"},
	"any-pointer":                  {"none", "coarse", "fine"},
	"color-gamut":                  {"srgb", "p3", "rec2020"},
	"display-mode":                 {"browser", "fullscreen", "minimal-ui", "picture-in-picture", "standalone"},
	"dynamic-range":                {"standard", "high"},
	"forced-colors":                {"none", "active"},
	"hover":                        {"none", "hover"},
	"inverted-colors":              {"none", "inverted"},
	"orientation":                  {"portrait", "landscape"},
	"overflow-block":               {"scroll", "none", "paged"},
	"overflow-inline":              {"scroll", "none"},
	"pointer":                      {"none", "coarse", "fine"},
	"prefers-color-scheme":         {"light", "dark"},
	"prefers-contrast":             {"no-preference", "more", "less", "custom"},
	"prefers-reduced-data":         {"no-preference", "reduce"},
	"prefers-reduced-motion":       {"no-preference", "reduce"},
	"prefers-reduced-transparency": {"no-preference", "reduce"},
	"scripting":                    {"none", "initial-only", "enabled"},
	"update":                       {"fast", "slow", "none"},
}

// matches reports whether rule and those that enclose it apply. A nil rule always does.
func (m *mediaEnvironment) matches(rule *mediaRule) bool {
	if rule == nil {
		return true
	}
	result, known := m.results[rule]
	if !known {
		result = m.matches(rule.parent) && m.matchesAny(keyword(rule.queries))
		if m.results == nil {
			m.results = map[*mediaRule]bool{}
		}
		m.results[rule] = result
	}
	return result
}

func (m *mediaEnvironment) matchesAny(queries string) bool {
	best := truthOf(queries == "")
	for queries != "" {
		var query string
		query, queries, _ = cutOutsideParentheses(queries, ',')
		best = max(best, m.evaluateQuery(query))
	}
	if best == isUnknown {
		m.skipped.add("@media")
	}
	return best == isTrue
}

// evaluateQuery is unknown for a malformed query too.
func (m *mediaEnvironment) evaluateQuery(query string) truth {
	conditions := conditionParser{m.testFeature}
	if result, ok := conditions.evaluate(query, 0); ok {
		return result
	}
	s := scanner{query}
	modifier := s.takeKeyword("not", "only")
	mediaType := s.word()
	if slices.Contains([]string{"", "not", "only", "and", "or"}, mediaType) {
		return isUnknown
	}
	result := truthOf(mediaType == "all" || mediaType == "screen")
	if !s.done() {
		joined := s.takeKeyword("and") != ""
		features, ok := conditions.evaluate(s.rest, 0)
		if !joined || !ok || slices.Contains(slices.Collect(spaceSeparatedItems(s.rest)), "or") {
			return isUnknown
		}
		result = min(result, features)
	}
	if modifier == "not" {
		return isTrue - result
	}
	return result
}

// testFeature evaluates the text between the parentheses of a media feature.
func (m *mediaEnvironment) testFeature(function, text string) truth {
	if function != "" {
		return isUnknown
	}
	if strings.ContainsAny(text, "<>=") {
		return m.testRange(text)
	}
	name, value, hasValue := strings.Cut(text, ":")
	name, value = strings.TrimPrefix(keyword(name), "-webkit-"), keyword(value)
	if keywords := discreteFeatures[name]; keywords != nil {
		actual := keywords[0]
		if name == "prefers-color-scheme" && m.scheme == Dark || name == "orientation" && m.units.screen.X > m.units.screen.Y {
			actual = keywords[1]
		}
		switch {
		case !hasValue:
			return truthOf(actual != "none" && actual != "no-preference")
		case slices.Contains(keywords, value):
			return truthOf(value == actual)
		}
		return isUnknown
	}
	switch {
	case !hasValue:
		actual, _, ok := rangeFeature(name, m.units.screen)
		if !ok {
			return isUnknown
		}
		return truthOf(actual != 0)
	case strings.HasPrefix(name, "min-"):
		return m.compareFeature(name[len("min-"):], ">=", value)
	case strings.HasPrefix(name, "max-"):
		return m.compareFeature(name[len("max-"):], "<=", value)
	}
	return m.compareFeature(name, "=", value)
}

var reverseComparison = strings.NewReplacer("<", ">", ">", "<")

// testRange evaluates "name < value", "value < name" or "value < name < value", with any comparison.
func (m *mediaEnvironment) testRange(text string) truth {
	left, operator, rest := cutComparison(text)
	middle, secondOperator, right := cutComparison(rest)
	if secondOperator == "" {
		if _, _, ok := rangeFeature(left, m.units.screen); ok {
			return m.compareFeature(left, operator, middle)
		}
		return m.compareFeature(middle, reverseComparison.Replace(operator), left)
	}
	if operator[0] != secondOperator[0] || operator == "=" {
		return isUnknown
	}
	return min(m.compareFeature(middle, reverseComparison.Replace(operator), left), m.compareFeature(middle, secondOperator, right))
}

func cutComparison(text string) (before, operator, after string) {
	start := strings.IndexAny(text, "<>=")
	if start < 0 {
		return strings.TrimSpace(text), "", ""
	}
	end := start + 1
	if text[start] != '=' && strings.HasPrefix(text[end:], "=") {
		end++
	}
	return strings.TrimSpace(text[:start]), text[start:end], text[end:]
}

// rangeFeature returns the value of a numeric feature and its unit, which is "/" for a ratio.
func rangeFeature(name string, viewport geom.Point) (value float64, unit string, ok bool) {
	switch name {
	case "width", "device-width":
		return viewport.X, "px", true
	case "height", "device-height":
		return viewport.Y, "px", true
	case "aspect-ratio", "device-aspect-ratio":
		return viewport.X / viewport.Y, "/", true
	case "resolution":
		return 1, "dppx", true
	case "device-pixel-ratio":
		return 1, "", true
	case "color":
		return 8, "", true
	case "color-index", "monochrome", "grid":
		return 0, "", true
	}
	return 0, "", false
}

// compareFeature evaluates "name operator text".
func (m *mediaEnvironment) compareFeature(name, operator, text string) truth {
	actual, featureUnit, known := rangeFeature(name, m.units.screen)
	operand, ok := m.parseFeatureValue(text, featureUnit)
	if !known || !ok {
		return isUnknown
	}
	// At single precision, rounding in the conversion of units does not break an equality.
	order := cmp.Compare(float32(actual), float32(operand))
	return truthOf(strings.IndexByte(operator, "<=>"[order+1]) >= 0)
}

func (m *mediaEnvironment) parseFeatureValue(text, featureUnit string) (float64, bool) {
	if numerator, denominator, found := cutOutsideParentheses(text, '/'); found {
		width, validWidth := m.parseFeatureValue(numerator, "")
		height, unit, validHeight := m.units.parseValue(denominator)
		return width / height, featureUnit == "/" && validWidth && validHeight && unit == ""
	}
	value, unit, ok := m.units.parseValue(text)
	switch featureUnit {
	case "px":
		l, isLength := m.units.convert(value, unit)
		return l.value, ok && isLength && !l.percent && (unit != "" || value == 0)
	case "dppx":
		return value * dppxPerUnit[unit], ok && dppxPerUnit[unit] != 0
	}
	return value, ok && unit == ""
}
