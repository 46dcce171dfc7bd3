package cpu

import (
	"math"
)

type affineArgs struct {
	x, y int32 // the first pixel, from the paint's origin
	m    [3]float32
	w    int // of a row, in whole vectors
}

// affineGo writes one coordinate of the point at which each pixel is evaluated.
func affineGo(a *affineArgs, out []float32) {
	for y := range len(out) / a.w {
		base := times(a.m[1], float32(a.y+int32(y))+0.5) + a.m[2]
		affineRow(out[y*a.w:][:a.w], a.x, a.m[0], base)
	}
}

func affineRow(row []float32, x int32, slope, base float32) {
	at := func(x int32) float32 { return times(slope, float32(x)+0.5) + base }
	for i := 0; i < len(row); i, x = i+4, x+4 {
		v := four(row, i)
		v[0], v[1], v[2], v[3] = at(x), at(x+1), at(x+2), at(x+3)
	}
}

// radialGo, conicalGo and sweepGo replace xs with the gradient's t.
func radialGo(xs, ys []float32, k *[4]float32) {
	k0, k1 := k[0], k[1]
	at := func(x, y float32) float32 { return times(sqrt(times(x, x)+times(y, y)), k0) + k1 }
	for i := 0; i < len(xs); i += 4 {
		x, y := four(xs, i), four(ys, i)
		x[0], x[1], x[2], x[3] = at(x[0], y[0]), at(x[1], y[1]), at(x[2], y[2]), at(x[3], y[3])
	}
}

// noPosition is the t of a pixel that a gradient does not reach.
var noPosition = float32(math.Inf(-1))

func conicalGo(xs, ys []float32, k *[4]float32) {
	for i, x := range xs {
		// The roots of k[3]*t² - 2*b*t + c, in the form that loses no precision.
		// When k[3] is 0, the first is not finite and the second is c/2b.
		b := times(x, k[0]) + times(k[1], k[2])
		c := times(x, x) + times(ys[i], ys[i]) - times(k[1], k[1])
		q := b + math.Float32frombits(math.Float32bits(sqrt(times(b, b)-times(k[3], c)))|math.Float32bits(b)&(1<<31))
		best := noPosition
		for _, t := range [2]float32{q / k[3], c / q} {
			if t > best && t < -noPosition && times(t, k[2])+k[1] >= 0 {
				best = t
			}
		}
		xs[i] = best
	}
}

// arctangent holds the odd polynomial for atan on [0, 1] of Abramowitz and
// Stegun's 4.4.47, in turns, highest power first. It is off by 2e-6 at most.
var arctangent = [5]float32{0.0208351 / (2 * math.Pi), -0.0851330 / (2 * math.Pi), 0.1801410 / (2 * math.Pi), -0.3302995 / (2 * math.Pi), 0.9998660 / (2 * math.Pi)}

func sweepGo(xs, ys []float32, k *[4]float32) {
	for i, x := range xs {
		y := ys[i]
		ax, ay := abs(x), abs(y)
		slope := atLeast(atMost(ax, ay)/atLeast(ax, ay), 0)
		square, turns := times(slope, slope), arctangent[0]
		for _, c := range arctangent[1:] {
			turns = times(turns, square) + c
		}
		turns = times(turns, slope)
		if ax < ay {
			turns = 0.25 - turns
		}
		if x < 0 {
			turns = 0.5 - turns
		}
		if y < 0 {
			turns = 1 - turns
		}
		xs[i] = times(atMost(turns, 1-0x1p-24), k[0]) + k[1]
	}
}
