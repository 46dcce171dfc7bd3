package svg

import "math"

type (
	vector3 [3]float64
	matrix3 [3]vector3 // rows
)

// The white points and primaries are those of CSS Color 4, section 10.
var (
	whiteD50 = chromaticityToXYZ(0.3457, 0.3585)
	whiteD65 = chromaticityToXYZ(0.3127, 0.3290)

	srgbToXYZ      = primariesToXYZ([3][2]float64{{0.64, 0.33}, {0.30, 0.60}, {0.15, 0.06}}, whiteD65)
	displayP3ToXYZ = primariesToXYZ([3][2]float64{{0.68, 0.32}, {0.265, 0.69}, {0.15, 0.06}}, whiteD65)
	adobeRGBToXYZ  = primariesToXYZ([3][2]float64{{0.64, 0.33}, {0.21, 0.71}, {0.15, 0.06}}, whiteD65)
	rec2020ToXYZ   = primariesToXYZ([3][2]float64{{0.708, 0.292}, {0.17, 0.797}, {0.131, 0.046}}, whiteD65)
	proPhotoToXYZ  = primariesToXYZ([3][2]float64{{0.734699, 0.265301}, {0.159597, 0.840403}, {0.036598, 0.000105}}, whiteD50)
	d50ToD65       = adaptWhite(whiteD50, whiteD65)

	// Oklab's two matrices, from linear sRGB.
	srgbToCones = matrix3{
		{0.4122214708, 0.5363325363, 0.0514459929},
		{0.2119034982, 0.6806995451, 0.1073969566},
		{0.0883024619, 0.2817188376, 0.6299787005},
	}
	conesToOklab = matrix3{
		{0.2104542553, 0.7936177850, -0.0040720468},
		{1.9779984951, -2.4285922050, 0.4505937099},
		{0.0259040371, 0.7827717662, -0.8086757660},
	}
	oklabToCones = conesToOklab.invert()

	srgbCurve    = transferCurve{gamma: 2.4, offset: 0.055, slope: 12.92, threshold: 0.04045}
	rec2020Curve = transferCurve{gamma: 1 / 0.45, offset: 0.099296827, slope: 4.5, threshold: 0.081242858}
)

func chromaticityToXYZ(x, y float64) vector3 { return vector3{x / y, 1, (1 - x - y) / y} }

// primariesToXYZ returns the matrix from linear RGB, given the chromaticities of red, green and blue.
func primariesToXYZ(primaries [3][2]float64, white vector3) (m matrix3) {
	for column, xy := range primaries {
		for row, value := range chromaticityToXYZ(xy[0], xy[1]) {
			m[row][column] = value
		}
	}
	return m.multiply(diagonalMatrix(m.invert().apply(white)))
}

// adaptWhite returns the Bradford chromatic adaptation between two white points.
func adaptWhite(from, to vector3) matrix3 {
	bradford := matrix3{{0.8951, 0.2664, -0.1614}, {-0.7502, 1.7135, 0.0367}, {0.0389, -0.0685, 1.0296}}
	gain := diagonalMatrix(bradford.apply(to)).multiply(diagonalMatrix(bradford.apply(from)).invert())
	return bradford.invert().multiply(gain).multiply(bradford)
}

func diagonalMatrix(v vector3) matrix3 { return matrix3{{0: v[0]}, {1: v[1]}, {2: v[2]}} }

func (m matrix3) apply(v vector3) (product vector3) {
	for i, row := range m {
		product[i] = row[0]*v[0] + row[1]*v[1] + row[2]*v[2]
	}
	return product
}

func (m matrix3) multiply(other matrix3) (product matrix3) {
	for i, row := range m {
		for j := range row {
			product[i][j] = row[0]*other[0][j] + row[1]*other[1][j] + row[2]*other[2][j]
		}
	}
	return product
}

func (m matrix3) invert() (inverse matrix3) {
	cofactor := func(i, j int) float64 {
		return m[(i+1)%3][(j+1)%3]*m[(i+2)%3][(j+2)%3] - m[(i+1)%3][(j+2)%3]*m[(i+2)%3][(j+1)%3]
	}
	determinant := m[0][0]*cofactor(0, 0) + m[0][1]*cofactor(0, 1) + m[0][2]*cofactor(0, 2)
	for i := range m {
		for j := range m {
			inverse[j][i] = cofactor(i, j) / determinant
		}
	}
	return inverse
}

// A transferCurve is a power function with a linear segment for encoded values below threshold.
// It is mirrored for negative values.
type transferCurve struct{ gamma, offset, slope, threshold float64 }

func gammaCurve(gamma float64) transferCurve { return transferCurve{gamma: gamma} }

func (c transferCurve) decode(v vector3) vector3 {
	for i, encoded := range v {
		if math.Abs(encoded) < c.threshold {
			v[i] = encoded / c.slope
		} else {
			v[i] = math.Copysign(math.Pow((math.Abs(encoded)+c.offset)/(1+c.offset), c.gamma), encoded)
		}
	}
	return v
}

func (c transferCurve) encode(v vector3) vector3 {
	for i, linear := range v {
		if math.Abs(linear)*c.slope < c.threshold {
			v[i] = linear * c.slope
		} else {
			v[i] = math.Copysign((1+c.offset)*math.Pow(math.Abs(linear), 1/c.gamma)-c.offset, linear)
		}
	}
	return v
}
