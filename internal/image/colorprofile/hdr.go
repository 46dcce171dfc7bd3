package colorprofile

import "math"

// Luminances in cd/m², from ITU-R BT.2408.
const (
	referenceWhiteNits = 203
	defaultPeakNits    = 1000
)

// decodePQ returns the light of a value of SMPTE ST 2084, relative to reference white.
func decodePQ(value float64) float64 {
	const m1, m2, c1, c2, c3 = 2610.0 / 16384, 2523.0 / 32, 107.0 / 128, 2413.0 / 128, 2392.0 / 128
	p := math.Pow(value, 1/m2)
	return math.Pow(max(p-c1, 0)/(c2-c3*p), 1/m1) * 10000 / referenceWhiteNits
}

// decodeHLG returns the scene light, from 0 to 1, of a hybrid log-gamma value.
func decodeHLG(value float64) float64 {
	const a, b, c = 0.17883277, 0.28466892, 0.55991073
	if value <= 0.5 {
		return value * value / 3
	}
	return (math.Exp((value-c)/a) + b) / 12
}

// newToneMapper returns evaluate with its highlights compressed, so that peakNits becomes sRGB's white.
// If isSceneLight, evaluate's results first pass through HLG's system gamma.
func newToneMapper(evaluate evaluator, isSceneLight bool, peakNits float64) evaluator {
	if peakNits == 0 {
		peakNits = defaultPeakNits
	}
	peak := max(peakNits/referenceWhiteNits, 1)
	fromBT2020, _ := bt2020Primaries.toSRGB()
	toBT2020 := invertMatrix(fromBT2020)
	return func(device [4]float64) [3]float64 {
		light := evaluate(device)
		wide := multiplyVector(&toBT2020, light)
		gain := 1.0
		if isSceneLight {
			luminance := max(0.2627*wide[0]+0.6780*wide[1]+0.0593*wide[2], 0)
			gain = math.Pow(luminance, 0.2) * defaultPeakNits / referenceWhiteNits
		}
		brightest := gain * max(wide[0], wide[1], wide[2])
		gain *= toneMapGain(brightest, peak)
		return [3]float64{light[0] * gain, light[1] * gain, light[2] * gain}
	}
}

// toneMapGain returns the factor for a colour whose brightest channel is light, relative to reference white.
// This is Chromium's curve: linear up to reference white, which is dimmed by up to a half to make room for
// highlights, and then a quadratic Bézier curve that reaches 1 at peak.
func toneMapGain(light, peak float64) float64 {
	const controlWeight = 0.65
	white := 1 - 0.5*min(math.Log(peak)/math.Log(float64(defaultPeakNits)/referenceWhiteNits), 1)
	switch {
	case light <= 1:
		return white
	case light >= peak:
		return 1 / light
	}
	controlY := white + controlWeight*(1-white)
	controlX := controlY / white
	a, b, c := 1-2*controlX+peak, 2*(controlX-1), 1-light
	t := -2 * c / (b + math.Sqrt(b*b-4*a*c))
	return ((1-t)*(1-t)*white + 2*t*(1-t)*controlY + t*t) / light
}
