package svg

import (
	"cmp"
	"math"
	"strings"
)

// A colorParser reads a colour of CSS Color 4 and 5.
type colorParser struct {
	scanner
	units   units
	scheme  ColorScheme
	current cssColor // the value of currentColor

	usesCurrent bool
	depth       int
}

// parseAll reads a colour that is all of the text.
func (p *colorParser) parseAll() (cssColor, bool) {
	c, ok := p.parseColor()
	// SVG 1.1 puts an ICC colour after its sRGB equivalent.
	return c, ok && (p.done() || p.word() == "icc-color")
}

func (p *colorParser) parseColor() (cssColor, bool) {
	if p.take('#') {
		c, ok := parseHex(p.takeWhile(isNameByte))
		return newCSSColor(c), ok
	}
	name := p.word()
	if name == "currentcolor" {
		p.usesCurrent = true
		return p.current, true
	}
	if !strings.HasPrefix(p.rest, "(") {
		c, ok := parseColorLiteral(name, p.scheme)
		return newCSSColor(c), ok
	}
	if p.depth == maxCSSDepth {
		return cssColor{}, false
	}
	p.take('(')
	p.depth++
	c, ok := p.parseArguments(name)
	p.depth--
	// The end of a value closes its parentheses.
	return c, ok && (p.take(')') || p.done())
}

func (p *colorParser) parseArguments(function string) (cssColor, bool) {
	switch function {
	case "color-mix":
		return p.parseMix()
	case "light-dark":
		return p.parseLightDark()
	case "contrast-color":
		c, ok := p.parseColor()
		if ok {
			c = contrastColor(c)
		}
		return c, ok
	}
	var origin cssColor
	if p.takeKeyword("from") != "" {
		var ok bool
		if origin, ok = p.parseColor(); !ok {
			return origin, false
		}
	}
	space := functionSpaces[function]
	switch {
	case function == "color":
		space = predefinedSpaces[p.word()]
	case function == "alpha" && origin.space != nil:
		return p.parseAlpha(origin, origin.convert(origin.space), '/')
	}
	if space == nil {
		return origin, false
	}
	if origin.space == nil {
		return p.parseChannels(space, origin)
	}
	c, ok := p.parseChannels(space, origin.convert(space))
	return c.withoutLegacySpace(), ok
}

func (p *colorParser) parseLightDark() (cssColor, bool) {
	light, ok := p.parseColor()
	if !ok || !p.take(',') {
		return light, false
	}
	dark, ok := p.parseColor()
	if p.scheme == Dark {
		return dark, ok
	}
	return light, ok
}

// parseChannels reads three channels and an optional alpha. Origin is the zero value unless the colour is relative.
func (p *colorParser) parseChannels(space *colorSpace, origin cssColor) (cssColor, bool) {
	c, relative := cssColor{space, [4]float64{alphaIndex: 1}}, origin.space != nil
	var unit [3]string
	commas := false
	for i, channel := range space.channels {
		separated := p.take(',')
		if i == 1 {
			commas = separated
		}
		var ok bool
		if c.channels[i], unit[i], ok = p.parseChannel(channel, origin); !ok || separated != commas {
			return c, false
		}
	}
	if relative {
		c.channels[alphaIndex] = origin.channels[alphaIndex]
	}
	isHSL := space == hslSpace && unit[1] == "%" && unit[2] == "%"
	clampChannels(&c, relative, isHSL)
	if !commas {
		return p.parseAlpha(c, origin, '/')
	}
	c, ok := p.parseAlpha(c, origin, ',')
	isRGB := space == byteRGBSpace && unit[0] == unit[1] && unit[0] == unit[2]
	return c, ok && (isRGB || isHSL) && !relative && !c.hasMissingChannel()
}

// clampChannels limits the channels of c to the ranges that its function accepts.
func clampChannels(c *cssColor, relative, isPercentHSL bool) {
	isSRGB := c.space.isLegacy()
	if isSRGB && relative {
		return
	}
	for i, channel := range c.space.channels {
		switch {
		case channel.role == hueRole:
			c.channels[i] = normalizeHue(c.channels[i])
		case c.space == byteRGBSpace || isPercentHSL || channel.role == lightnessRole && !isSRGB:
			c.channels[i] = max(0, min(c.channels[i], channel.percentBasis))
		case isSRGB || channel.role == chromaRole:
			c.channels[i] = max(0, c.channels[i])
		}
	}
}

// parseAlpha sets the alpha of c, if separator comes next.
func (p *colorParser) parseAlpha(c, origin cssColor, separator byte) (cssColor, bool) {
	if !p.take(separator) {
		return c, true
	}
	alpha, _, ok := p.parseChannel(colorChannel{percentBasis: 1}, origin)
	c.channels[alphaIndex] = clamp(alpha)
	return c, ok
}

// parseChannel returns a value on the scale of channel, and the unit in which it was written.
func (p *colorParser) parseChannel(channel colorChannel, origin cssColor) (value float64, unit string, ok bool) {
	value, unit, ok = p.units.scanValue(&p.scanner, origin)
	switch {
	case !ok:
		name := p.word()
		if name == "none" {
			return math.NaN(), "", true
		}
		value, ok = origin.channelNamed(name)
		return value, "", ok
	case channel.role == hueRole:
		return value * degreesPerUnit[unit], unit, degreesPerUnit[unit] != 0
	case unit == "%":
		return value / 100 * channel.percentBasis, unit, true
	}
	return value, unit, unit == ""
}

// parseMix reads the arguments of color-mix().
func (p *colorParser) parseMix() (cssColor, bool) {
	space, hueMethod, ok := p.parseInterpolationMethod()
	if !ok {
		return cssColor{}, false
	}
	first, firstWeight, ok := p.parseMixOperand()
	if !ok || !p.take(',') {
		return first, false
	}
	second, secondWeight, ok := p.parseMixOperand()
	if !ok {
		return second, false
	}
	switch {
	case firstWeight < 0 && secondWeight < 0:
		firstWeight, secondWeight = 0.5, 0.5
	case firstWeight < 0:
		firstWeight = 1 - secondWeight
	case secondWeight < 0:
		secondWeight = 1 - firstWeight
	}
	total, weight := firstWeight+secondWeight, 0.5
	if total > 0 {
		weight = secondWeight / total
	}
	c := mixColors(first.convertForMix(space), second.convertForMix(space), weight, hueMethod)
	c.channels[alphaIndex] *= min(total, 1)
	return c.withoutLegacySpace(), true
}

func (p *colorParser) parseInterpolationMethod() (space *colorSpace, hueMethod string, ok bool) {
	if p.takeKeyword("in") == "" {
		return oklabSpace, "", true
	}
	name := p.word()
	space = cmp.Or(predefinedSpaces[name], functionSpaces[name])
	if space == nil || space == byteRGBSpace {
		return nil, "", false
	}
	hueMethod = p.takeKeyword("shorter", "longer", "increasing", "decreasing")
	ok = hueMethod == "" || space.indexOf(hueRole) >= 0 && p.word() == "hue"
	return space, hueMethod, ok && p.take(',')
}

// parseMixOperand reads a colour and a percentage, in either order. The weight is negative if there is none.
func (p *colorParser) parseMixOperand() (c cssColor, weight float64, ok bool) {
	weight = p.parseMixWeight()
	c, ok = p.parseColor()
	if weight < 0 {
		weight = p.parseMixWeight()
	}
	return c, weight, ok
}

func (p *colorParser) parseMixWeight() float64 {
	start := p.scanner
	isFunction := p.startsWithWord()
	value, unit, ok := p.units.scanValue(&p.scanner, cssColor{})
	if !ok || unit != "%" || !isFunction && (value < 0 || value > 100) {
		p.scanner = start
		return -1
	}
	return clamp(value / 100)
}
