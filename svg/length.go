package svg

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
)

// A length is in user units, or a fraction of something not yet known.
type length struct {
	value   float64
	percent bool
	// expression replaces value for a math function that has a percentage.
	expression *lengthExpression
}

// A lengthExpression is evaluated for each percentage basis, since min() and others are not linear in it.
type lengthExpression struct {
	text    string
	units   units
	minimum float64
}

func percentLength(fraction float64) length { return length{value: fraction, percent: true} }

// of returns the length in user units, where 100% is basis.
func (l length) of(basis float64) float64 {
	switch {
	case !l.percent:
		return l.value
	case l.expression == nil:
		return l.value * basis
	}
	return l.expression.evaluate(basis)
}

func (x *lengthExpression) evaluate(basis float64) float64 {
	p := mathParser{rest: x.text, units: x.units, percentIsLength: true, percentBasis: basis}
	value, _, _ := p.evaluate()
	return max(value, x.minimum)
}

// diagonal is what a percentage with no direction is taken of.
func diagonal(size geom.Point) float64 { return size.Len() / math.Sqrt2 }

// units holds what relative lengths depend on.
type units struct {
	em, rem float64
	screen  geom.Point
}

func (u *units) convert(v float64, unit string) (length, bool) {
	const inch = 96.0
	switch unit {
	case "", "px":
	case "%":
		return percentLength(v / 100), true
	case "in":
		v *= inch
	case "cm":
		v *= inch / 2.54
	case "mm":
		v *= inch / 25.4
	case "q":
		v *= inch / 25.4 / 4
	case "pt":
		v *= inch / 72
	case "pc":
		v *= inch / 6
	case "em", "ic":
		v *= u.em
	case "ex", "ch": // CSS's value where no font is at hand
		v *= u.em / 2
	case "rem", "ric":
		v *= u.rem
	case "rex", "rch":
		v *= u.rem / 2
	case "vw", "vi", "svw", "lvw", "dvw", "cqw", "cqi":
		v *= u.screen.X / 100
	case "vh", "vb", "svh", "lvh", "dvh", "cqh", "cqb":
		v *= u.screen.Y / 100
	case "vmin", "svmin", "lvmin", "dvmin", "cqmin":
		v *= min(u.screen.X, u.screen.Y) / 100
	case "vmax", "svmax", "lvmax", "dvmax", "cqmax":
		v *= max(u.screen.X, u.screen.Y) / 100
	default:
		return length{}, false
	}
	return length{value: v}, true
}

// scan reads the next length.
func (u *units) scan(s *scanner) (length, bool) { return u.scanAtLeast(s, math.Inf(-1)) }

// scanAtLeast reads the next length. A literal below minimum is invalid, and a math function is clamped to it.
func (u *units) scanAtLeast(s *scanner, minimum float64) (length, bool) {
	if v, unit, ok := s.dimension(); ok {
		l, ok := u.convert(v, unit)
		return l, ok && v >= minimum
	}
	p := mathParser{scanner: *s, units: *u, percentIsLength: true}
	value, unit, ok := p.evaluate()
	if !ok || unit != "px" && unit != "" {
		return length{}, false
	}
	l := length{value: max(value, minimum)}
	if p.usesPercent {
		l = length{percent: true, expression: &lengthExpression{s.rest[:len(s.rest)-len(p.rest)], *u, minimum}}
	}
	*s = p.scanner
	return l, true
}

func (u *units) parseAtLeast(text string, minimum float64) (length, bool) {
	s := scanner{text}
	l, ok := u.scanAtLeast(&s, minimum)
	if !ok || !s.done() {
		return length{}, false
	}
	return l, true
}

func (u *units) length(text string) (length, bool) { return u.parseAtLeast(text, math.Inf(-1)) }

// size reads a length that may not be negative.
func (u *units) size(text string) (length, bool) { return u.parseAtLeast(text, 0) }

func (u *units) dashArray(text string) ([]length, bool) {
	if keyword(text) == "none" {
		return nil, true
	}
	var list []length
	for s := (scanner{text}); !s.done(); s.take(',') {
		l, ok := u.scanAtLeast(&s, 0)
		if !ok {
			return nil, false
		}
		list = append(list, l)
	}
	return list, list != nil
}
