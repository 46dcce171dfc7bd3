package svg

import (
	"math"
	"strings"
)

// A quantity is the value of a math expression, in the canonical units of its type.
type quantity struct {
	value float64
	quantityType
}

// A quantityType holds the exponent of each base type. A number has the zero value.
type quantityType struct{ length, angle, percent, time, resolution int16 }

var (
	numberType = quantityType{}
	lengthType = quantityType{length: 1}
	angleType  = quantityType{angle: 1}

	// canonicalUnits lists the types that a whole expression may have.
	canonicalUnits = map[quantityType]string{
		numberType: "", lengthType: "px", angleType: "deg", {percent: 1}: "%", {resolution: 1}: "dppx",
	}
	degreesPerUnit = map[string]float64{"": 1, "deg": 1, "grad": 0.9, "rad": 180 / math.Pi, "turn": 360}
	secondsPerUnit = map[string]float64{"s": 1, "ms": 0.001}
	dppxPerUnit    = map[string]float64{"dppx": 1, "x": 1, "dpi": 1.0 / 96, "dpcm": 2.54 / 96}
	mathConstants  = map[string]float64{
		"e": math.E, "pi": math.Pi, "infinity": math.Inf(1), "-infinity": math.Inf(-1), "nan": math.NaN(),
	}
)

// multiply returns the type of a product with other if exponent is 1, or of a quotient if it is -1.
func (t quantityType) multiply(other quantityType, exponent int16) quantityType {
	return quantityType{
		t.length + exponent*other.length, t.angle + exponent*other.angle, t.percent + exponent*other.percent,
		t.time + exponent*other.time, t.resolution + exponent*other.resolution,
	}
}

// A mathParser evaluates one math function of CSS Values 4 while reading it.
type mathParser struct {
	scanner
	units units
	// If percentIsLength is set, a percentage is that part of percentBasis.
	percentIsLength bool
	percentBasis    float64
	// origin, in a relative colour, gives the values of the channel keywords.
	origin cssColor

	usesPercent      bool
	failed           bool
	depth, termCount int
}

// evaluate reads a math function and returns its finite value and canonical unit.
func (p *mathParser) evaluate() (value float64, unit string, ok bool) {
	// Where Chromium clamps an infinite length. It keeps products of a few values finite.
	const largest = 1 << 25
	name := p.word()
	if name == "" || !strings.HasPrefix(p.rest, "(") {
		return 0, "", false
	}
	result := p.parseFunction(name)
	unit, ok = canonicalUnits[result.quantityType]
	switch {
	case math.IsNaN(result.value):
		result.value = 0
	case math.Abs(result.value) > math.MaxFloat32:
		result.value = math.Copysign(largest, result.value)
	}
	return result.value, unit, ok && !p.failed
}

// require marks the expression as invalid unless condition holds.
func (p *mathParser) require(condition bool) { p.failed = p.failed || !condition }

func (p *mathParser) parseSum() quantity {
	sum := p.parseProduct()
	for !p.failed {
		// The operators + and - need white space on both sides.
		next := p.scanner
		next.skipSpace()
		spaced := len(next.rest) < len(p.rest) && len(next.rest) > 1 && isSpace(next.rest[1])
		if !spaced || next.rest[0] != '+' && next.rest[0] != '-' {
			break
		}
		p.rest = next.rest[1:]
		term := p.parseProduct()
		p.require(term.quantityType == sum.quantityType)
		if next.rest[0] == '-' {
			term.value = -term.value
		}
		sum.value += term.value
	}
	return sum
}

func (p *mathParser) parseProduct() quantity {
	product := p.parseTerm()
	for !p.failed {
		start := p.scanner
		switch {
		case p.take('*'):
			factor := p.parseTerm()
			product = quantity{product.value * factor.value, product.multiply(factor.quantityType, 1)}
		case p.take('/'):
			divisor := p.parseTerm()
			product = quantity{product.value / divisor.value, product.multiply(divisor.quantityType, -1)}
		default:
			p.scanner = start
			return product
		}
	}
	return product
}

func (p *mathParser) parseTerm() quantity {
	p.termCount++
	p.require(p.termCount <= maxMathTerms)
	if value, unit, ok := p.dimension(); ok {
		return p.toQuantity(value, unit)
	}
	name := p.word()
	if strings.HasPrefix(p.rest, "(") {
		return p.parseFunction(name)
	}
	value, ok := mathConstants[name]
	if !ok {
		value, ok = p.origin.channelNamed(name)
	}
	p.require(ok)
	return quantity{value: value}
}

func (p *mathParser) toQuantity(value float64, unit string) quantity {
	switch {
	case unit == "":
		return quantity{value: value}
	case unit == "%" && p.percentIsLength:
		p.usesPercent = true
		return quantity{value / 100 * p.percentBasis, lengthType}
	case unit == "%":
		return quantity{value, quantityType{percent: 1}}
	case degreesPerUnit[unit] != 0:
		return quantity{value * degreesPerUnit[unit], angleType}
	case secondsPerUnit[unit] != 0:
		return quantity{value * secondsPerUnit[unit], quantityType{time: 1}}
	case dppxPerUnit[unit] != 0:
		return quantity{value * dppxPerUnit[unit], quantityType{resolution: 1}}
	}
	l, ok := p.units.convert(value, unit)
	p.require(ok)
	return quantity{l.value, lengthType}
}

// parseFunction reads the parenthesised arguments of the function name, which is empty for plain parentheses.
func (p *mathParser) parseFunction(name string) quantity {
	p.depth++
	p.require(p.depth <= maxCSSDepth && p.take('('))
	var strategy string
	if name == "round" {
		strategy = p.takeKeyword("nearest", "up", "down", "to-zero")
		p.require(strategy == "" || p.take(','))
	}
	var argumentType quantityType
	arguments, typed := make([]float64, 0, 4), false
	for more := !p.failed; more; more = !p.failed && p.take(',') {
		if name == "clamp" && len(arguments) != 1 && p.takeKeyword("none") != "" {
			arguments = append(arguments, math.Inf(len(arguments)-1))
			continue
		}
		argument := p.parseSum()
		p.require(!typed || argument.quantityType == argumentType)
		arguments, argumentType, typed = append(arguments, argument.value), argument.quantityType, true
	}
	p.require(p.take(')') || p.done())
	p.depth--
	if p.failed {
		return quantity{}
	}
	result, ok := applyMathFunction(name, strategy, arguments, argumentType)
	p.require(ok)
	return result
}

// scanValue reads a number or a math function, and returns its unit as [scanner.dimension] does. The
// channels of origin, unless that is the zero value, may be named in it.
func (u *units) scanValue(s *scanner, origin cssColor) (value float64, unit string, ok bool) {
	if value, unit, ok = s.dimension(); ok {
		return value, unit, true
	}
	p := mathParser{scanner: *s, units: *u, origin: origin}
	if value, unit, ok = p.evaluate(); ok {
		*s = p.scanner
	}
	return value, unit, ok
}

// parseValue is scanValue for the whole of text.
func (u *units) parseValue(text string) (value float64, unit string, ok bool) {
	s := scanner{text}
	value, unit, ok = u.scanValue(&s, cssColor{})
	return value, unit, ok && s.done()
}

// parseFraction reads a number or percentage, and clamps it between 0 and 1.
func (u *units) parseFraction(text string) (float64, bool) {
	value, unit, ok := u.parseValue(text)
	if unit == "%" {
		value /= 100
	}
	return clamp(value), ok && (unit == "" || unit == "%")
}
