package svg

import "math"

// A colorSpace is a space of CSS Color 4. Conversions pass through sRGB, extended beyond 0 and 1.
type colorSpace struct {
	channels         [3]colorChannel
	toSRGB, fromSRGB func(vector3) vector3
	// isAchromatic, in a space with a hue, reports whether the hue has no effect.
	isAchromatic func(vector3) bool
}

type colorChannel struct {
	name         string
	role         channelRole
	percentBasis float64 // the value of 100%
}

// Channels of two spaces are analogous if they have the same role, other than noRole.
type channelRole uint8

const (
	noRole channelRole = iota
	redRole
	greenRole
	blueRole
	lightnessRole
	chromaRole
	hueRole
	opponentARole
	opponentBRole
)

var (
	rgbChannels = [3]colorChannel{{"r", redRole, 1}, {"g", greenRole, 1}, {"b", blueRole, 1}}
	xyzChannels = [3]colorChannel{{"x", redRole, 1}, {"y", greenRole, 1}, {"z", blueRole, 1}}
	hueChannel  = colorChannel{"h", hueRole, 0}

	srgbSpace = &colorSpace{channels: rgbChannels, toSRGB: scaleBy(1), fromSRGB: scaleBy(1)}
	// byteRGBSpace is sRGB as rgb() counts it.
	byteRGBSpace = &colorSpace{
		channels: [3]colorChannel{{"r", redRole, 255}, {"g", greenRole, 255}, {"b", blueRole, 255}},
		toSRGB:   scaleBy(1.0 / 255), fromSRGB: scaleBy(255),
	}
	hslSpace = &colorSpace{
		channels: [3]colorChannel{hueChannel, {"s", chromaRole, 100}, {"l", lightnessRole, 100}},
		toSRGB:   hslToSRGB, fromSRGB: srgbToHSL,
		isAchromatic: func(v vector3) bool { return v[1] <= 0.001 },
	}
	hwbSpace = &colorSpace{
		channels: [3]colorChannel{hueChannel, {"w", noRole, 100}, {"b", noRole, 100}},
		toSRGB:   hwbToSRGB, fromSRGB: srgbToHWB,
		isAchromatic: func(v vector3) bool { return v[1]+v[2] >= 99.999 },
	}
	labSpace = &colorSpace{
		channels: [3]colorChannel{{"l", lightnessRole, 100}, {"a", opponentARole, 125}, {"b", opponentBRole, 125}},
		toSRGB:   func(v vector3) vector3 { return xyzD50Space.toSRGB(labToXYZ(v)) },
		fromSRGB: func(v vector3) vector3 { return xyzToLab(xyzD50Space.fromSRGB(v)) },
	}
	oklabSpace = &colorSpace{
		channels: [3]colorChannel{{"l", lightnessRole, 1}, {"a", opponentARole, 0.4}, {"b", opponentBRole, 0.4}},
		toSRGB:   func(v vector3) vector3 { return coneSpace.toSRGB(oklabToCones.apply(v)) },
		fromSRGB: func(v vector3) vector3 { return conesToOklab.apply(coneSpace.fromSRGB(v)) },
	}
	lchSpace    = newPolarSpace(labSpace, 150)
	oklchSpace  = newPolarSpace(oklabSpace, 0.4)
	xyzD50Space = newMatrixSpace(xyzChannels, d50ToD65, gammaCurve(1))
	xyzD65Space = newMatrixSpace(xyzChannels, diagonalMatrix(vector3{1, 1, 1}), gammaCurve(1))
	// coneSpace holds the cube roots of Oklab's cone responses.
	coneSpace = newMatrixSpace(xyzChannels, srgbToXYZ.multiply(srgbToCones.invert()), gammaCurve(3))

	// predefinedSpaces holds the spaces of color().
	predefinedSpaces = map[string]*colorSpace{
		"srgb":              srgbSpace,
		"srgb-linear":       newMatrixSpace(rgbChannels, srgbToXYZ, gammaCurve(1)),
		"display-p3":        newMatrixSpace(rgbChannels, displayP3ToXYZ, srgbCurve),
		"display-p3-linear": newMatrixSpace(rgbChannels, displayP3ToXYZ, gammaCurve(1)),
		"a98-rgb":           newMatrixSpace(rgbChannels, adobeRGBToXYZ, gammaCurve(563.0/256)),
		"prophoto-rgb":      newMatrixSpace(rgbChannels, d50ToD65.multiply(proPhotoToXYZ), gammaCurve(1.8)),
		"rec2020":           newMatrixSpace(rgbChannels, rec2020ToXYZ, rec2020Curve),
		"xyz":               xyzD65Space,
		"xyz-d65":           xyzD65Space,
		"xyz-d50":           xyzD50Space,
	}
	// functionSpaces holds the spaces that have a function of their own.
	functionSpaces = map[string]*colorSpace{
		"rgb": byteRGBSpace, "rgba": byteRGBSpace, "hsl": hslSpace, "hsla": hslSpace, "hwb": hwbSpace,
		"lab": labSpace, "lch": lchSpace, "oklab": oklabSpace, "oklch": oklchSpace,
	}
)

func scaleBy(factor float64) func(vector3) vector3 {
	return func(v vector3) vector3 { return vector3{v[0] * factor, v[1] * factor, v[2] * factor} }
}

// newMatrixSpace returns the space whose channels, decoded by curve, toXYZ maps to XYZ with a D65 white.
func newMatrixSpace(channels [3]colorChannel, toXYZ matrix3, curve transferCurve) *colorSpace {
	forward := srgbToXYZ.invert().multiply(toXYZ)
	inverse := forward.invert()
	return &colorSpace{
		channels: channels,
		toSRGB:   func(v vector3) vector3 { return srgbCurve.encode(forward.apply(curve.decode(v))) },
		fromSRGB: func(v vector3) vector3 { return curve.encode(inverse.apply(srgbCurve.decode(v))) },
	}
}

// newPolarSpace returns the form of base that has a chroma, of which 100% is chromaBasis, and a hue.
func newPolarSpace(base *colorSpace, chromaBasis float64) *colorSpace {
	return &colorSpace{
		channels: [3]colorChannel{base.channels[0], {"c", chromaRole, chromaBasis}, hueChannel},
		toSRGB: func(v vector3) vector3 {
			sine, cosine := math.Sincos(v[2] * math.Pi / 180)
			return base.toSRGB(vector3{v[0], v[1] * cosine, v[1] * sine})
		},
		fromSRGB: func(v vector3) vector3 {
			v = base.fromSRGB(v)
			return vector3{v[0], math.Hypot(v[1], v[2]), normalizeHue(math.Atan2(v[2], v[1]) * 180 / math.Pi)}
		},
		// Chromium has this threshold in both spaces.
		isAchromatic: func(v vector3) bool { return v[1] <= 0.02 },
	}
}

func normalizeHue(degrees float64) float64 { return degrees - 360*math.Floor(degrees/360) }

// hueToSRGB returns the colour of a hue whose smallest and largest channels are low and high.
func hueToSRGB(degrees, low, high float64) (rgb vector3) {
	for i := range rgb {
		distance := math.Abs(math.Remainder(degrees-120*float64(i), 360))
		rgb[i] = low + (high-low)*clamp(2-distance/60)
	}
	return rgb
}

// srgbToHue is the inverse of hueToSRGB.
func srgbToHue(rgb vector3) (degrees, low, high float64) {
	low, high = min(rgb[0], rgb[1], rgb[2]), max(rgb[0], rgb[1], rgb[2])
	if high-low < 1e-7 {
		return 0, high, high
	}
	for i := range rgb {
		if rgb[i] == high {
			degrees = 120*float64(i) + 60*(rgb[(i+1)%3]-rgb[(i+2)%3])/(high-low)
		}
	}
	return normalizeHue(degrees), low, high
}

func hslToSRGB(v vector3) vector3 {
	lightness := v[2] / 100
	amplitude := v[1] / 100 * min(lightness, 1-lightness)
	return hueToSRGB(v[0], lightness-amplitude, lightness+amplitude)
}

func srgbToHSL(rgb vector3) vector3 {
	hue, low, high := srgbToHue(rgb)
	lightness, saturation := (low+high)/2, 0.0
	if limit := min(lightness, 1-lightness); limit != 0 {
		saturation = (high - lightness) / limit
	}
	if saturation < 0 {
		hue, saturation = normalizeHue(hue+180), -saturation
	}
	return vector3{hue, 100 * saturation, 100 * lightness}
}

func hwbToSRGB(v vector3) vector3 {
	total := max(v[1]+v[2], 100)
	return hueToSRGB(v[0], v[1]/total, 1-v[2]/total)
}

func srgbToHWB(rgb vector3) vector3 {
	hue, low, high := srgbToHue(rgb)
	return vector3{hue, 100 * low, 100 * (1 - high)}
}

// CIE's lightness function is a cube root above labThreshold cubed, and linear below.
const (
	labThreshold = 6.0 / 29
	labSlope     = 3 * labThreshold * labThreshold
	labOffset    = 4.0 / 29
)

func labToXYZ(lab vector3) (xyz vector3) {
	y := (lab[0] + 16) / 116
	for i, f := range (vector3{y + lab[1]/500, y, y - lab[2]/200}) {
		xyz[i] = whiteD50[i] * f * f * f
		if f <= labThreshold {
			xyz[i] = whiteD50[i] * labSlope * (f - labOffset)
		}
	}
	return xyz
}

func xyzToLab(xyz vector3) vector3 {
	var f vector3
	for i := range f {
		f[i] = math.Cbrt(xyz[i] / whiteD50[i])
		if f[i] <= labThreshold {
			f[i] = xyz[i]/whiteD50[i]/labSlope + labOffset
		}
	}
	return vector3{116*f[1] - 16, 500 * (f[0] - f[1]), 200 * (f[1] - f[2])}
}
