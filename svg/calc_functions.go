package svg

import (
	"math"
	"slices"
)

// applyMathFunction evaluates the function name of one or more arguments, which all have the type t.
// It reports false for an unknown function, or the wrong count or type. Only round() takes a strategy.
func applyMathFunction(name, strategy string, arguments []float64, t quantityType) (quantity, bool) {
	const degreesPerRadian = 180 / math.Pi
	count := len(arguments)
	a, b, c := arguments[0], arguments[min(1, count-1)], arguments[count-1]
	isNumber := t == numberType
	switch name {
	case "", "calc", "-webkit-calc":
		return quantity{a, t}, count == 1
	case "min":
		return quantity{slices.Min(arguments), t}, true
	case "max":
		return quantity{slices.Max(arguments), t}, true
	case "clamp":
		return quantity{max(a, min(b, c)), t}, count == 3
	case "progress":
		return quantity{value: clamp((a - b) / (c - b))}, count == 3
	case "round":
		if count == 1 {
			b = 1
		}
		return quantity{roundToMultiple(a, math.Abs(b), strategy), t}, count == 2 || count == 1 && isNumber
	case "mod":
		remainder := math.Mod(a, b)
		if remainder != 0 && remainder < 0 != (b < 0) {
			remainder += b
		}
		return quantity{remainder, t}, count == 2
	case "rem":
		return quantity{math.Mod(a, b), t}, count == 2
	case "abs":
		return quantity{math.Abs(a), t}, count == 1
	case "sign":
		if math.Abs(a) > 0 {
			a = math.Copysign(1, a)
		}
		return quantity{value: a}, count == 1
	case "hypot":
		norm := 0.0
		for _, argument := range arguments {
			norm = math.Hypot(norm, argument)
		}
		return quantity{norm, t}, true
	case "sin", "cos", "tan":
		if isNumber {
			a *= degreesPerRadian
		}
		return quantity{value: applyTrigonometric(name, a)}, count == 1 && (isNumber || t == angleType)
	case "asin":
		return quantity{math.Asin(a) * degreesPerRadian, angleType}, count == 1 && isNumber
	case "acos":
		return quantity{math.Acos(a) * degreesPerRadian, angleType}, count == 1 && isNumber
	case "atan":
		return quantity{math.Atan(a) * degreesPerRadian, angleType}, count == 1 && isNumber
	case "atan2":
		return quantity{math.Atan2(a, b) * degreesPerRadian, angleType}, count == 2
	case "pow":
		return quantity{value: math.Pow(a, b)}, count == 2 && isNumber
	case "sqrt":
		return quantity{value: math.Sqrt(a)}, count == 1 && isNumber
	case "exp":
		return quantity{value: math.Exp(a)}, count == 1 && isNumber
	case "log":
		if count == 1 {
			b = math.E
		}
		return quantity{value: math.Log(a) / math.Log(b)}, count <= 2 && isNumber
	}
	return quantity{}, false
}

func roundToMultiple(value, step float64, strategy string) float64 {
	multiple := value / step
	switch strategy {
	case "up":
		multiple = math.Ceil(multiple)
	case "down":
		multiple = math.Floor(multiple)
	case "to-zero":
		multiple = math.Trunc(multiple)
	default:
		multiple = math.Floor(multiple + 0.5)
	}
	return multiple * step
}

// applyTrigonometric is exact at right angles, where sign() and tan() would amplify a rounding error.
func applyTrigonometric(name string, degrees float64) float64 {
	sine, cosine := math.Sincos(degrees * math.Pi / 180)
	if math.Mod(degrees, 90) == 0 {
		sine, cosine = math.Floor(sine+0.5), math.Floor(cosine+0.5)
	}
	switch name {
	case "sin":
		return sine
	case "cos":
		return cosine
	}
	return sine / cosine
}
