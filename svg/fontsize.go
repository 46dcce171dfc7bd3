package svg

const mediumFontSize = 16

// fontSizeKeywords holds Chromium's sizes in pixels, and the relative ones as percentages.
var fontSizeKeywords = map[string]length{
	"xx-small": {value: 9}, "x-small": {value: 10}, "small": {value: 13}, "medium": {value: mediumFontSize},
	"large": {value: 18}, "x-large": {value: 24}, "xx-large": {value: 32}, "xxx-large": {value: 48},
	"smaller": {value: 1 / 1.2, percent: true}, "larger": {value: 1.2, percent: true},
}

// parseFontSize returns the size of an em.
func parseFontSize(s *style, value string) (float64, bool) {
	l, ok := s.parent.size(value)
	if !ok {
		l, ok = fontSizeKeywords[keyword(value)]
	}
	return l.of(s.parent.em), ok
}

// parseFontShorthand returns the size in a value of font, which is the first item that is a size and no weight.
func parseFontShorthand(s *style, value string) (float64, bool) {
	for item := range spaceSeparatedItems(value) {
		item, _, _ = cutOutsideParentheses(item, '/')
		_, isWeight := parseNumber(item)
		if size, ok := parseFontSize(s, item); ok && !isWeight {
			return size, true
		}
	}
	return 0, false
}
