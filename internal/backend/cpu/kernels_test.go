package cpu

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/internal/frame/reduce"
	"github.com/lamina-gfx/lamina/internal/testutil/frametest"
	"github.com/lamina-gfx/lamina/paint"
)

func TestLayoutsThatAssemblyAssumes(t *testing.T) {
	got := []uintptr{
		unsafe.Offsetof(frame.Instance{}.Color), unsafe.Offsetof(frame.Instance{}.Source), unsafe.Sizeof(frame.Instance{}),
		uintptr(frame.At(1, 2, 3).As(frame.StretchY)), uintptr(frame.Solid), uintptr(frame.Sprite), frame.PageSize, unsafe.Offsetof(frame.Page{}.Pix),
		unsafe.Offsetof(frame.Interval{}.Base), unsafe.Offsetof(frame.Interval{}.Slope), unsafe.Sizeof(frame.Interval{}),
		unsafe.Offsetof(frame.Clip{}.Radii), frame.WeightBits, reduce.Reach, uintptr(paint.Repeat), uintptr(paint.Multiply),
	}
	expected := []uintptr{8, 12, 16, 3<<29 | 0x10302, 1, 4, 256, 0, 4, 20, 36, 16, 14, 1 << 22, 1, 13}
	if !slices.Equal(got, expected) {
		t.Errorf("got %v, expected %v: change internal/backend/asmgen to match", got, expected)
	}
}

// TestEveryLengthAndAlignment draws by every route at each width up to the
// target's right edge, and checks that the kernels agree.
func TestEveryLengthAndAlignment(t *testing.T) {
	size := frame.Size{W: 83, H: 3}
	fast, portable := newExecutor(t, 1, fastest), newExecutor(t, 1, &goKernels)
	f := frametest.Random(5, frametest.Options{Size: size, Features: frametest.All, Passes: 40, Draws: 6})
	got, expected := render(fast, f, size), render(portable, f, size)
	f.Paints = append(f.Paints, frame.Paint{})
	vertical := uint32(len(f.Paints) - 1)
	f.Paints[vertical] = frame.Paint{M: [6]float32{2: 0.3}, Intervals: frame.Span{First: uint32(len(f.Intervals)), Count: 3}, Opaque: true}
	f.Intervals = append(f.Intervals, frame.Interval{Start: -1}, frame.Interval{Base: [4]float32{3: 255}, Slope: [4]float32{200, 90}}, frame.Interval{Start: 1})
	usable := []uint32{0, vertical}
	for i, p := range f.Paints[1:] {
		if p.Kind < frame.Copy || p.Image.Surface != frame.Target {
			usable = append(usable, uint32(i+1))
		}
	}
	random, background := rand.New(rand.NewPCG(1, 1)), slices.Clone(expected.Pix)
	run := func(p frame.Pass) {
		copy(got.Pix, background)
		copy(expected.Pix, background)
		f.Passes = append(f.Passes[:0], p)
		fast.Execute(f, got)
		portable.Execute(f, expected)
		if !slices.Equal(got.Pix, expected.Pix) {
			t.Fatalf("the kernels differ on %+v, %+v, %+v", p, f.Draws[0], f.Instances.Chunks[0][0])
		}
	}
	f.Uploads, f.Weights = nil, []uint16{1000, 4000, 6384, 4000, 1000}
	for x := range int32(17) {
		for w := int32(1); x+w <= size.W; w++ {
			r := xywh(x, 0, w, size.H)
			draw := frame.Pass{Area: r, Items: frame.Span{Count: 1}}
			for kind := range frame.Sprite + 1 {
				for _, color := range []frame.Color{0xff000000, 0xff4080c0, 0x90408010, 0x7f000000, 0x80000000} {
					for _, shade := range []uint32{0, vertical, usable[random.IntN(len(usable))]} {
						source := frame.At(0, random.IntN(100), random.IntN(100)).As(kind)
						if kind == frame.Sprite {
							source, shade = source+frame.At(1, 0, 0), 0
						}
						f.Instances.Chunks[0][0] = frame.Instance{X0: int16(r.X0), X1: int16(r.X1), Y1: int16(r.Y1), Color: color, Source: source}
						f.Draws[0] = frame.Draw{Scissor: r, Instances: frame.Span{Count: 1}, Paint: shade}
						run(draw)
					}
				}
			}
			for mode := range paint.Luminosity + 1 {
				f.Draws[0] = frame.Draw{Scissor: r, Color: frame.White, Blend: mode, Paint: usable[random.IntN(len(usable))], Clip: uint32(random.IntN(2) * random.IntN(len(f.Clips)))}
				run(draw)
			}
			source := frame.Image{Surface: 1, Area: frame.Rect{X1: f.Surfaces[1].W, Y1: f.Surfaces[1].H}, Clamp: true}
			run(frame.Pass{Kind: frame.BlurXPass, Area: r, Source: source, Items: frame.Span{Count: 5}})
			run(frame.Pass{Kind: frame.BlurYPass, Area: r, Source: source, Items: frame.Span{Count: 5}})
			run(frame.Pass{Kind: frame.ScrollPass, Area: r, DX: x - random.Int32N(size.W-w+1)})
		}
	}
}

func TestExtremePaints(t *testing.T) {
	fast, portable := newExecutor(t, 1, fastest), newExecutor(t, 1, &goKernels)
	extremes := []float32{0, 1e-30, 3e4, -4e6, 1e9, -1e9, 1e25, math.MaxFloat32, -math.MaxFloat32}
	for seed := range uint64(60) {
		f, size := randomFrame(seed, frametest.All)
		random := rand.New(rand.NewPCG(seed, 3))
		for i := range f.Paints {
			p := &f.Paints[i]
			p.M[random.IntN(6)], p.K[random.IntN(4)] = extremes[random.IntN(len(extremes))], extremes[random.IntN(len(extremes))]
			p.M[random.IntN(6)] = extremes[random.IntN(len(extremes))]
		}
		assertSame(t, seed, render(fast, f, size), render(portable, f, size))
	}
}

func TestClipCoverageMatchesTheFormula(t *testing.T) {
	const side = 160
	out := make([]byte, side*side)
	f := frametest.Random(1, frametest.Options{Size: frame.Size{W: side, H: side}, Features: frametest.Clips, Passes: 20, Draws: 20})
	for i := range f.Clips {
		for _, k := range []*kernels{fastest, &goKernels} {
			k.clipCoverage(&clipCoverageArgs{&f.Clips[i], -3, -3, side, side}, out)
			for j, got := range out {
				x, y := int32(j%side-3), int32(j/side-3)
				if expected := f.Clips[i].Coverage(x, y); got != expected {
					t.Fatalf("%s: %+v covers (%d, %d) by %d, expected %d", k.name, f.Clips[i], x, y, got, expected)
				}
			}
		}
	}
}
