package colorprofile

import "math"

// The transfer code points of ITU-T H.273 for high dynamic range.
const (
	transferPQ  = 16
	transferHLG = 18
)

var (
	whiteC          = [2]float64{0.310, 0.316}
	bt601Primaries  = Primaries{{0.630, 0.340}, {0.310, 0.595}, {0.155, 0.070}, whiteD65}
	bt2020Primaries = Primaries{{0.708, 0.292}, {0.170, 0.797}, {0.131, 0.046}, whiteD65}

	cicpPrimaries = map[byte]Primaries{
		1:  SRGBPrimaries,
		4:  {{0.67, 0.33}, {0.21, 0.71}, {0.14, 0.08}, whiteC},
		5:  {{0.64, 0.33}, {0.29, 0.60}, {0.15, 0.06}, whiteD65},
		6:  bt601Primaries,
		7:  bt601Primaries,
		8:  {{0.681, 0.319}, {0.243, 0.692}, {0.145, 0.049}, whiteC},
		9:  bt2020Primaries,
		10: {{1, 0}, {0, 1}, {0, 0}, {1.0 / 3, 1.0 / 3}},
		11: {{0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}, {0.314, 0.351}},
		12: {{0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}, whiteD65},
		22: {{0.630, 0.340}, {0.295, 0.605}, {0.155, 0.077}, whiteD65},
	}
)

// findTransferFunction returns the function from a value to light for a transfer code point, or nil if it is unknown.
func findTransferFunction(code byte) func(float64) float64 {
	switch code {
	case 1, 6, 11, 14, 15: // video, as the display of BT.1886 shows it
		return newPowerFunction(2.4, 1)
	case 4:
		return newPowerFunction(2.2, 1)
	case 5:
		return newPowerFunction(2.8, 1)
	case 7:
		return decodeSMPTE240
	case 8:
		return newPowerFunction(1, 1)
	case 13:
		return decodeSRGB
	case transferPQ:
		return decodePQ
	case 17:
		return newPowerFunction(2.6, 52.37/48)
	case transferHLG:
		return decodeHLG
	}
	return nil
}

// FromCICP returns the transform of full-range RGB with the H.273 code points primariesCode and transferCode, and
// whether both are known. peakNits is the brightest light of HDR content, or 0 if the file does not state it.
func FromCICP(primariesCode, transferCode byte, peakNits float64) (*Transform, bool) {
	primaries, known := cicpPrimaries[primariesCode]
	decode := findTransferFunction(transferCode)
	if !known || decode == nil {
		return nil, false
	}
	evaluate, _ := primaries.newEvaluator(decode)
	if transferCode == transferPQ || transferCode == transferHLG {
		return &Transform{grid: newGridTable(newToneMapper(evaluate, transferCode == transferHLG, peakNits), 3)}, true
	}
	return newAdditiveTransform(evaluate), true
}

func decodeSMPTE240(value float64) float64 {
	if value < 0.0913 {
		return value / 4
	}
	return math.Pow((value+0.1115)/1.1115, 1/0.45)
}
