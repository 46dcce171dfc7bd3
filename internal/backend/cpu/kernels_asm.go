//go:build (amd64 || arm64) && !purego

package cpu

import (
	"github.com/lamina-gfx/lamina/internal/base/isa"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
)

func init() {
	if isa.Vectors {
		fastest = &asmKernels
	}
}

// The assembly is written by internal/backend/asmgen.
var asmKernels = kernels{
	name: asmName,
	fill: fillAsm, move: moveFastest, blit: blitAsm, blitRows: blitRowsAsm, over: overAsm, lerp: lerpAsm,
	clipCoverage: clipCoverageAsm, modulate: modulateAsm,
	affine: affineAsm, shapes: shapes{frame.Radial: radialAsm, frame.Conical: conicalAsm, frame.Sweep: sweepAsm}, ramp: rampAsm,
	locatePairs: locatePairsAsm, lerpHorizontal: lerpHorizontalAsm, lerpVertical: lerpVerticalAsm, sampleAffine: sampleAffineAsm,
	locateTaps: locateTapsAsm, lerpHorizontalGather: lerpHorizontalGatherAsm, locateNearest: locateNearestAsm, gather: gatherAsm,
	matrix: matrixAsm, porterDuff: porterDuffAsm,
	blend: func(out, src, dst []uint32, mode paint.Blend) {
		if hasIntegerFormula(mode) {
			blendWholeAsm(out, src, dst, mode)
		} else {
			blendAsm(out, src, dst, mode)
		}
	},
	convolve: func(a *blurArgs, out []uint32) {
		if len(out) < lanes {
			convolveGo(a, out)
		} else {
			convolveAsm(a, out)
		}
	},
}

func fillAsm(dst *plane, w, h int, color uint32)
func blitAsm(a *blitArgs, instances []frame.Instance) int
func blitRowsAsm(a *blitArgs, instances []frame.Instance) int
func overAsm(a *compositeArgs)
func lerpAsm(a *compositeArgs)
func affineAsm(a *affineArgs, out []float32)
func radialAsm(xs, ys []float32, k *[4]float32)
func conicalAsm(xs, ys []float32, k *[4]float32)
func sweepAsm(xs, ys []float32, k *[4]float32)
func rampAsm(a *rampArgs, out []uint32, ts []float32)
func clipCoverageAsm(a *clipCoverageArgs, out []byte)
func modulateAsm(a *compositeArgs)
func locatePairsAsm(a *axis, ps []float32, offsets []int32, weights []uint32)
func lerpHorizontalAsm(out []uint64, src []byte, offsets []int32, weights []uint32, prefetchDistance int)
func lerpVerticalAsm(out []uint32, upper, lower []uint64, weights []uint32)
func sampleAffineAsm(a *sampleAffineArgs, out []uint32, src []byte, prefetchDistance int)
func locateTapsAsm(a *axis, ps []float32, firsts, seconds []int32, weights []uint32)
func lerpHorizontalGatherAsm(out []uint64, src []byte, rows, lefts, rights []int32, weights []uint32)
func locateNearestAsm(a *axis, ps []float32, offsets []int32, visibleMask []uint32)
func gatherAsm(out []uint32, src []byte, offsets []int32, visibleMask []uint32, prefetchDistance int)
func matrixAsm(pixels []uint32, m *paint.ColorMatrix)
func porterDuffAsm(out, src, dst []uint32, op *operator)
func blendWholeAsm(out, src, dst []uint32, mode paint.Blend)
func blendAsm(out, src, dst []uint32, mode paint.Blend)
func convolveAsm(a *blurArgs, out []uint32)
