package colorprofile

import (
	"math"

	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

// Primaries are the CIE x and y of red, green, blue and white.
type Primaries [4][2]float64

var (
	whiteD65 = [2]float64{0.3127, 0.3290}
	whiteD50 = [3]float64{0.9642, 1, 0.8249} // as XYZ

	// SRGBPrimaries are those of sRGB and BT.709.
	SRGBPrimaries = Primaries{{0.64, 0.33}, {0.30, 0.60}, {0.15, 0.06}, whiteD65}

	// xyzToSRGB converts XYZ relative to D50 to linear sRGB.
	xyzToSRGB = invertMatrix(SRGBPrimaries.toXYZ())
)

// FromGamma returns the transform of the RGB space with primaries, in which light is a value raised to exponent.
func FromGamma(primaries Primaries, exponent float64) *Transform {
	evaluate, ok := primaries.newEvaluator(newPowerFunction(exponent, 1))
	if !ok {
		return nil
	}
	return newAdditiveTransform(evaluate)
}

func newPowerFunction(exponent, scale float64) func(float64) float64 {
	return func(value float64) float64 { return scale * math.Pow(value, exponent) }
}

// newEvaluator returns the evaluator of the space with primaries p and the transfer function decode, and whether p
// is valid.
func (p Primaries) newEvaluator(decode func(float64) float64) (evaluator, bool) {
	matrix, ok := p.toSRGB()
	return func(device [4]float64) [3]float64 {
		return multiplyVector(&matrix, [3]float64{decode(device[0]), decode(device[1]), decode(device[2])})
	}, ok
}

// toSRGB returns the matrix from linear light in p to linear sRGB, and whether p spans a colour space.
func (p Primaries) toSRGB() (icc.Matrix3, bool) {
	matrix := xyzToSRGB.Multiply(p.toXYZ())
	white := multiplyVector(&matrix, [3]float64{1, 1, 1})
	return matrix, math.Abs(white[1]-1) < 0.01
}

// toXYZ returns the matrix from linear light in p to XYZ, adapted to D50 by the Bradford transform.
func (p Primaries) toXYZ() icc.Matrix3 {
	var chromaticities icc.Matrix3
	for i, xy := range p[:3] {
		chromaticities[0][i], chromaticities[1][i], chromaticities[2][i] = xy[0], xy[1], 1-xy[0]-xy[1]
	}
	x, y := p[3][0], p[3][1]
	white := [3]float64{x / y, 1, (1 - x - y) / y}
	inverse := invertMatrix(chromaticities)
	scales := multiplyVector(&inverse, white)

	bradford := icc.Matrix3{{0.8951, 0.2664, -0.1614}, {-0.7502, 1.7135, 0.0367}, {0.0389, -0.0685, 1.0296}}
	sourceCones, targetCones := multiplyVector(&bradford, white), multiplyVector(&bradford, whiteD50)
	toCones := bradford.Multiply(chromaticities)
	for row := range 3 {
		for column := range 3 {
			toCones[row][column] *= scales[column] * targetCones[row] / sourceCones[row]
		}
	}
	fromCones := invertMatrix(bradford)
	return fromCones.Multiply(toCones)
}

// invertMatrix returns the inverse of m, or the zero matrix if m is singular.
func invertMatrix(m icc.Matrix3) icc.Matrix3 {
	inverse, err := m.Inverted()
	if err != nil {
		return icc.Matrix3{}
	}
	return inverse
}

func multiplyVector(m *icc.Matrix3, v [3]float64) [3]float64 {
	x, y, z := m.Transform(v[0], v[1], v[2])
	return [3]float64{x, y, z}
}
