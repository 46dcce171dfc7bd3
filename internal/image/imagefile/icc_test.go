package imagefile_test

import (
	"maps"
	"math"
	"slices"
)

// The XYZ of red, green and blue, relative to D50.
var (
	srgbColorants      = [3][3]float64{{0.43607, 0.22249, 0.01392}, {0.38515, 0.71687, 0.09708}, {0.14307, 0.06061, 0.71410}}
	displayP3Colorants = [3][3]float64{{0.51512, 0.24120, -0.00105}, {0.29198, 0.69225, 0.04189}, {0.15710, 0.06657, 0.78407}}
	adobeRGBColorants  = [3][3]float64{{0.60974, 0.31111, 0.01947}, {0.20528, 0.62567, 0.06087}, {0.14919, 0.06322, 0.74457}}
	proPhotoColorants  = [3][3]float64{{0.79767, 0.28804, 0}, {0.13519, 0.71188, 0}, {0.03134, 0.00009, 0.82491}}
	acesColorants      = [3][3]float64{{0.99089, 0.36189, -0.00272}, {0.01224, 0.72252, 0.00826},
		{-0.03893, -0.08441, 0.81937}}

	srgbCurve = slices.Concat([]byte("para\x00\x00\x00\x00\x00\x03\x00\x00"),
		packFixed(2.4, 1/1.055, 0.055/1.055, 1/12.92, 0.04045))
)

func packFixed(values ...float64) (data []byte) {
	for _, value := range values {
		data = bigEndian.AppendUint32(data, uint32(int32(math.Round(value*65536))))
	}
	return data
}

// makeCurve returns a curveType tag: a gamma in 8.8 fixed point if there is one entry, and otherwise a table.
func makeCurve(entries ...uint16) []byte {
	tag := bigEndian.AppendUint32([]byte("curv\x00\x00\x00\x00"), uint32(len(entries)))
	for _, entry := range entries {
		tag = bigEndian.AppendUint16(tag, entry)
	}
	return tag
}

// makeICC returns a profile. spaces is the device class, the device space and the connection space.
func makeICC(version byte, spaces string, tags map[string][]byte) []byte {
	header := slices.Concat(make([]byte, 8), []byte{version, 0, 0, 0}, []byte(spaces), make([]byte, 12), []byte("acsp"),
		make([]byte, 28), packFixed(0.9642, 1, 0.8249), make([]byte, 48), packBigEndian(uint32(len(tags))))
	var content []byte
	for _, name := range slices.Sorted(maps.Keys(tags)) {
		header = slices.Concat(header, []byte(name),
			packBigEndian(uint32(132+12*len(tags)+len(content)), uint32(len(tags[name]))))
		content = slices.Concat(content, tags[name], make([]byte, -len(tags[name])&3))
	}
	return slices.Concat(packBigEndian(uint32(len(header)+len(content))), header[4:], content)
}

func makeMatrixICC(version byte, colorants [3][3]float64, curve []byte) []byte {
	tags := map[string][]byte{}
	for i, channel := range []string{"r", "g", "b"} {
		tags[channel+"XYZ"] = append([]byte("XYZ \x00\x00\x00\x00"), packFixed(colorants[i][:]...)...)
		tags[channel+"TRC"] = curve
	}
	return makeICC(version, "mntrRGB XYZ ", tags)
}

// makeTableICC returns a lut16Type profile, in CIELAB, of lights or for a channelCount of 4 of inks.
func makeTableICC(channelCount int) []byte {
	const gridSize = 9
	identity := []byte{0, 0, 0xff, 0xff}
	table := slices.Concat([]byte("mft2\x00\x00\x00\x00"), []byte{byte(channelCount), 3, gridSize, 0},
		packFixed(1, 0, 0, 0, 1, 0, 0, 0, 1), []byte{0, 2, 0, 2}, slices.Repeat(identity, channelCount))
	for index := range int(math.Pow(gridSize, float64(channelCount))) {
		var device [4]float64
		for channel := channelCount - 1; channel >= 0; channel-- {
			device[channel] = float64(index%gridSize) / (gridSize - 1)
			index /= gridSize
		}
		var xyz [3]float64
		for channel, colorant := range adobeRGBColorants {
			value := device[channel]
			if channelCount == 4 {
				value = (1 - 0.7*value) * (1 - 0.8*device[3])
			}
			for i := range xyz {
				xyz[i] += colorant[i] * value * value
			}
		}
		x, y, z := math.Cbrt(xyz[0]/0.9642+0.01), math.Cbrt(xyz[1]+0.01), math.Cbrt(xyz[2]/0.8249+0.01)
		for _, value := range []float64{(116*y - 17) * 2.55, 500*(x-y) + 128, 200*(y-z) + 128} {
			table = bigEndian.AppendUint16(table, uint16(min(max(value, 0), 255)*256))
		}
	}
	spaces := map[int]string{3: "mntrRGB Lab ", 4: "prtrCMYKLab "}[channelCount]
	return makeICC(2, spaces, map[string][]byte{"A2B0": append(table, slices.Repeat(identity, 3)...)})
}
