//go:build unix

package cpu

import (
	"fmt"
	"testing"
	"unsafe"

	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/internal/testutil/guardtest"
	"github.com/lamina-gfx/lamina/paint"
)

// A kernelCall is one call of a kernel on guarded memory.
type kernelCall struct {
	*guardtest.Run
	*kernels
}

// runGuarded tries every length up to maximum, in steps.
func runGuarded(t *testing.T, name string, maximum, step int, body func(c kernelCall, n int)) {
	t.Run(name, func(t *testing.T) {
		guardtest.Compare(t, maximum/step, func(r *guardtest.Run, n int) {
			c := kernelCall{r, fastest}
			if r.Twin {
				c.kernels = &goKernels
			}
			body(c, n*step)
		})
	})
}

// premultiply makes random bits a valid pixel, often an opaque one.
func premultiply(bits uint32) uint32 { return scale(bits|0xff<<24, min(bits>>23, 255)) }

// pixels returns valid ones, with a run that is empty, white or opaque.
func (c kernelCall) pixels(n int) []uint32 {
	out := guardtest.Slice[uint32](c.Run, n)
	for i, p := range out {
		out[i] = premultiply(p)
	}
	repeat(out[c.IntN(n):], [...]uint32{0, 1<<32 - 1, 0xff102030}[c.IntN(3)])
	return out
}

func (c kernelCall) numbers(n int, maximum float32) []float32 {
	out := guardtest.Slice[float32](c.Run, n)
	for i := range out {
		out[i] = (c.Float32()*2 - 1) * maximum
	}
	return out
}

// coverage returns two rows and the slack that follows them.
func (c kernelCall) coverage(w int) plane { return plane{guardtest.Slice[byte](c.Run, 2*w+lanes), w} }

func (c kernelCall) color() uint32 {
	return [...]uint32{0xff000000, 0xff4080c0, 0xffffffff, 0x40000000, 0x90408010}[c.IntN(5)]
}

func TestBlitsBetweenGuards(t *testing.T) {
	// Page 0 starts at a guard and page 1 ends at one.
	pages := func(texelBytes int) []*frame.Page {
		size := frame.PageSize*frame.PageSize*texelBytes + frame.PageSlack
		pix := guardtest.Pages(t, size)
		for i, all := 0, (plane{pix: pix}).row(0, len(pix)/4); i < len(all); i++ {
			all[i] = premultiply(uint32(i) * 0x9e3779b1 * uint32(min(i/8%5, 1)))
		}
		return []*frame.Page{{Pix: pix[:size]}, {Pix: pix[len(pix)-size:]}}
	}
	masks, sprites := pages(1), pages(4)
	for kind := range frame.Sprite + 1 {
		for _, byRow := range []bool{false, true} {
			if byRow && kind == frame.Sprite {
				continue
			}
			runGuarded(t, fmt.Sprint(kind, byRow), 70, 1, func(c kernelCall, w int) {
				writableWidth := [...]int{w, wholeVectors(w)}[min(c.IntN(4), 1)]
				a := blitArgs{
					dst: planeOf(c.pixels(2*writableWidth), writableWidth), masks: masks, sprites: sprites,
					scissor: xywh(0, 0, int32(w), 2), writableEnd: int32(writableWidth),
				}
				a.rows[0], a.rows[1] = c.color(), c.color()
				a.opaque = a.rows[0]&a.rows[1] >= 0xff<<24
				source := [...]frame.Source{0, frame.At(1, frame.PageSize-w, frame.PageSize-2)}[c.IntN(2)]
				in := guardtest.Slice[frame.Instance](c.Run, 1)
				in[0] = frame.Instance{X1: int16(w), Y1: 2, Color: frame.Color(c.color()), Source: source.As(kind)}
				blit := c.blit
				if byRow {
					blit = c.blitRows
				}
				if blit(&a, in) == 0 {
					if writableWidth%lanes == 0 {
						t.Errorf("gave up on %+v, which is within writableEnd", in[0])
					}
					a.blit(in, byRow)
				}
			})
		}
	}
}

func TestRectanglesBetweenGuards(t *testing.T) {
	runGuarded(t, "fill", 70, 1, func(c kernelCall, w int) { c.fill(new(planeOf(c.pixels(2*w), w)), w, 2, c.Uint32()) })
	runGuarded(t, "move", 330, 1, func(c kernelCall, n int) {
		shift := c.IntN(100)
		both := guardtest.Slice[byte](c.Run, n+shift)
		c.move(both[:n], both[shift:], 0)
		c.move(both[shift:], both[:n], 0)
		c.move(guardtest.Slice[byte](c.Run, n), guardtest.Slice[byte](c.Run, n), 0)
	})
	runGuarded(t, "over and lerp", 33, 1, func(c kernelCall, w int) {
		a := compositeArgs{src: planeOf(c.pixels(2*w), w), w: w, h: 2}
		for _, a.cover = range []plane{{}, c.coverage(w)} {
			for _, a.alpha = range []uint32{255, c.Uint32N(255)} {
				a.dst = planeOf(c.pixels(2*w), w)
				c.over(&a)
			}
		}
		a.dst = planeOf(c.pixels(2*w), w)
		c.lerp(&a)
	})
	runGuarded(t, "modulate", 33, 1, func(c kernelCall, w int) {
		dst := guardtest.Slice[byte](c.Run, wholeVectors(w))
		c.modulate(&compositeArgs{dst: plane{pix: dst}, src: c.coverage(w), cover: c.coverage(w), w: w, h: 2})
		clear(dst[w:])
	})
	runGuarded(t, "convolve", 40, 1, func(c kernelCall, n int) {
		a := blurArgs{groups: 2, weights: [len(blurArgs{}.weights)]uint16{4384, 3000, 2000, 1000}}
		for i := range 8 {
			a.taps[i] = &c.pixels(n)[0]
		}
		a.taps[1] = &transparent[0]
		c.convolve(&a, c.pixels(n))
	})
	runGuarded(t, "clipCoverage", 40, lanes, func(c kernelCall, w int) {
		clip := &guardtest.Slice[frame.Clip](c.Run, 1)[0]
		r := [2]float32{c.Float32() * 3, c.Float32() * 2}
		*clip = frame.Clip{Left: c.Float32(), Top: c.Float32(), Right: float32(w) - c.Float32(), Bottom: 5, Radii: [4][2]float32{r, r, {}, r}}
		c.clipCoverage(&clipCoverageArgs{clip, 0, 0, w, 6}, guardtest.Slice[byte](c.Run, 6*w))
	})
}

func TestVectorsBetweenGuards(t *testing.T) {
	each := func(name string, body func(c kernelCall, n int)) { runGuarded(t, name, 5*lanes, lanes, body) }
	each("affine", func(c kernelCall, n int) {
		c.affine(&affineArgs{-5, 7, [3]float32(c.numbers(3, 2)), n}, c.numbers(2*n, 1))
	})
	each("shapes", func(c kernelCall, n int) {
		for _, kind := range []frame.PaintKind{frame.Radial, frame.Conical, frame.Sweep} {
			c.shapes[kind](c.numbers(n, 2), c.numbers(n, 2), (*[4]float32)(c.numbers(4, 1)))
		}
	})
	each("ramp", func(c kernelCall, n int) {
		intervals := guardtest.Slice[frame.Interval](c.Run, 2+c.IntN(5))
		for i := range intervals {
			intervals[i] = frame.Interval{Start: float32(i-1) / 4, Base: [4]float32{9, c.Float32() * 99, 70, 200}, Slope: [4]float32{c.Float32() * 99, 0, -50, 30}}
		}
		for spread := range paint.Reflect + 1 {
			c.ramp(&rampArgs{intervals, spread, c.IntN(2) == 0}, c.pixels(n), c.numbers(n, 2))
		}
	})
	each("matrix", func(c kernelCall, n int) {
		c.matrix(c.pixels(n), (*paint.ColorMatrix)(unsafe.Pointer(&c.numbers(20, 1)[0])))
	})
	each("blends", func(c kernelCall, n int) {
		for mode := range paint.Luminosity + 1 {
			if mode < paint.Multiply {
				c.porterDuff(c.pixels(n), c.pixels(n), c.pixels(n), &operators[mode])
			} else {
				c.blend(c.pixels(n), c.pixels(n), c.pixels(n), mode)
			}
		}
	})
	each("sampling", sampleBetweenGuards)
	each("sampleAffine", func(c kernelCall, n int) {
		a := sampleAffineArgs{x: -9, stride: 12, slope: [2]float32(c.numbers(2, 0.4)), base: [2]float32(c.numbers(2, 3)), last: [2]int32{1, 1}}
		c.sampleAffine(&a, c.pixels(n), planeOf(c.pixels(9), 3).pix, 0)
	})
}

// sampleBetweenGuards samples one row of three pixels, and beyond its ends.
func sampleBetweenGuards(c kernelCall, n int) {
	offsets := func() []int32 {
		s := guardtest.Slice[int32](c.Run, n)
		clear(s)
		return s
	}
	src, ps := planeOf(c.pixels(3), 0).pix, c.numbers(n, 6)
	upper, lower := guardtest.Slice[uint64](c.Run, n), guardtest.Slice[uint64](c.Run, n)
	a := axis{hi: 3, step: 4, fadeWidth: c.Int32N(2) * 256, start: -1, size: 5}
	left, right, weights := offsets(), offsets(), c.pixels(n)
	c.locatePairs(&a, ps, left, weights)
	c.lerpHorizontal(upper, src, left, weights, 0)

	a.period = c.Int32N(3) * a.size
	c.locateTaps(&a, ps, left, right, weights)
	c.lerpHorizontalGather(lower, src, offsets(), left, right, weights)
	c.lerpVertical(c.pixels(n), upper, lower, weights)
	c.lerpVertical(c.pixels(n), upper, lower, c.sameWeights(weights[0]))
	// Their order of channels is private.
	clear(upper)
	clear(lower)

	left, visibleMask := offsets(), c.pixels(n)
	c.locateNearest(&a, ps, left, visibleMask)
	c.gather(c.pixels(n), src, left, visibleMask, 0)
}

func (c kernelCall) sameWeights(v uint32) []uint32 {
	out := c.pixels(lanes)
	repeat(out, v)
	return out
}
