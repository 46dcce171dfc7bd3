package cpu

import (
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
)

// lanes is how many pixels a kernel may work on at once.
const lanes = 8

func wholeVectors(n int) int { return (n + lanes - 1) &^ (lanes - 1) }

// The kernels are the loops over pixels. Those in Go are the reference, and say
// what each does. Slices of pixels and of numbers hold whole vectors, at least
// one, unless a kernel says otherwise.
type kernels struct {
	name string

	fill           func(dst *plane, w, h int, color uint32)
	blit, blitRows func(a *blitArgs, instances []frame.Instance) int
	over, lerp     func(a *compositeArgs)
	move           func(dst, src []byte, prefetchDistance int)

	clipCoverage func(a *clipCoverageArgs, out []byte)
	modulate     func(a *compositeArgs)

	affine func(a *affineArgs, out []float32)
	shapes shapes
	ramp   func(a *rampArgs, out []uint32, ts []float32)

	locatePairs    func(a *axis, ps []float32, offsets []int32, weights []uint32)
	lerpHorizontal func(out []uint64, src []byte, offsets []int32, weights []uint32, prefetchDistance int)
	lerpVertical   func(out []uint32, upper, lower []uint64, weights []uint32)
	sampleAffine   func(a *sampleAffineArgs, out []uint32, src []byte, prefetchDistance int)

	locateTaps           func(a *axis, ps []float32, firsts, seconds []int32, weights []uint32)
	lerpHorizontalGather func(out []uint64, src []byte, rows, lefts, rights []int32, weights []uint32)
	locateNearest        func(a *axis, ps []float32, offsets []int32, visibleMask []uint32)
	gather               func(out []uint32, src []byte, offsets []int32, visibleMask []uint32, prefetchDistance int)

	matrix     func(pixels []uint32, m *paint.ColorMatrix)
	porterDuff func(out, src, dst []uint32, op *operator)
	blend      func(out, src, dst []uint32, mode paint.Blend)
	convolve   func(a *blurArgs, out []uint32)
}

type shapes [frame.Sweep + 1]func(xs, ys []float32, k *[4]float32)

var goKernels = kernels{
	name: "go",
	fill: fillGo, blit: blitGo, blitRows: blitRowsGo, over: overGo, lerp: lerpGo, move: moveGo,
	clipCoverage: clipCoverageGo, modulate: modulateGo,
	affine: affineGo, shapes: shapes{frame.Radial: radialGo, frame.Conical: conicalGo, frame.Sweep: sweepGo}, ramp: rampGo,
	locatePairs: locatePairsGo, lerpHorizontal: lerpHorizontalGo, lerpVertical: lerpVerticalGo, sampleAffine: sampleAffineGo,
	locateTaps: locateTapsGo, lerpHorizontalGather: lerpHorizontalGatherGo, locateNearest: locateNearestGo, gather: gatherGo,
	matrix: matrixGo, porterDuff: porterDuffGo, blend: blendGo, convolve: convolveGo,
}

// fastest is the best set that this processor runs.
var fastest = &goKernels

// Kernels names the instruction set in use: "avx2", "neon", or "go" on other
// processors and under the build tag purego.
func Kernels() string { return fastest.name }
