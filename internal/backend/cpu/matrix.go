package cpu

import "github.com/lamina-gfx/lamina/paint"

// matrixGo applies m to each pixel.
func matrixGo(pixels []uint32, m *paint.ColorMatrix) {
	// Neighbours are often alike.
	var before, after uint32
	for i, p := range pixels {
		if p != before {
			before, after = p, transform(p, m)
		}
		pixels[i] = after
	}
}

func transform(p uint32, m *paint.ColorMatrix) uint32 {
	if p>>24 == 0 {
		return 0
	}
	r, g, b, a := unpack(p)
	k := 1 / a
	r, g, b, a = times(r, k), times(g, k), times(b, k), times(a, 1.0/255)
	channel := func(row *[5]float32) float32 {
		return times(r, row[0]) + times(g, row[1]) + times(b, row[2]) + times(a, row[3]) + row[4]
	}
	opacity := times(clamp(channel(&m[3]), 0, 1), 255)
	alpha := roundChannel(opacity, 255)
	// roundChannel clamps the others, but for NaN.
	scaled := func(v float32) uint32 {
		n := roundChannel(times(v, opacity), alpha)
		if !(v > 0) {
			n = 0
		}
		return n
	}
	return scaled(channel(&m[0])) | scaled(channel(&m[1]))<<8 | scaled(channel(&m[2]))<<16 | alpha<<24
}
