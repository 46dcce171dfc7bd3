package cpu

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/internal/base/work"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/internal/testutil/frametest"
	"github.com/lamina-gfx/lamina/paint"
)

func newExecutor(t testing.TB, threads int, k *kernels) *Executor {
	pool := work.NewPool(threads)
	t.Cleanup(pool.Close)
	e := New(pool)
	if _, timed := t.(*testing.B); !timed {
		e.parallelCost = 20_000
	}
	e.kernels = k
	return e
}

// randomFrame returns a frame that is usually small, and sometimes wider than a tile.
func randomFrame(seed uint64, features frametest.Features) (*frame.Frame, frame.Size) {
	size := frame.Size{W: int32(1 + seed*37%150), H: int32(1 + seed*53%110)}
	if seed%16 == 15 {
		size.W += tilePixels
	}
	return frametest.Random(seed, frametest.Options{Size: size, Features: features, Passes: 8, Draws: 8}), size
}

func newTarget(size frame.Size) *image.RGBA {
	return image.NewRGBA(image.Rect(0, 0, int(size.W), int(size.H)))
}

func render(e *Executor, f *frame.Frame, size frame.Size) *image.RGBA {
	target := newTarget(size)
	e.Execute(f, target)
	return target
}

func assertSame(t *testing.T, seed uint64, got, expected *image.RGBA) {
	t.Helper()
	for y := range expected.Rect.Dy() {
		for x := range expected.Rect.Dx() {
			if g, w := got.RGBAAt(got.Rect.Min.X+x, got.Rect.Min.Y+y), expected.RGBAAt(x, y); g != w {
				t.Fatalf("seed %d: pixel (%d, %d) is %v, expected %v", seed, x, y, g, w)
			}
		}
	}
}

// singleSteps returns the passes of f with one draw in each.
func singleSteps(f *frame.Frame) (steps []frame.Pass) {
	for _, p := range f.Passes {
		if p.Kind != frame.DrawPass {
			steps = append(steps, p)
			continue
		}
		for i := range p.Items.Count {
			step := p
			step.Items = frame.Span{First: p.Items.First + i, Count: 1}
			steps = append(steps, step)
		}
	}
	return steps
}

// tolerance is how far a step may be from the reference. Whatever is done in
// integers is exact; a blend or a matrix can magnify the rounding of a paint
// without bound, so those take only copied pixels.
func tolerance(f *frame.Frame, p *frame.Pass) float64 {
	if p.Kind != frame.DrawPass {
		return 0
	}
	d := &f.Draws[p.Items.First]
	source := &f.Paints[d.Paint]
	if d.Blend != paint.Normal && d.Paint != 0 && (source.Kind != frame.Copy || source.Matrix != 0) {
		d.Paint = 0
	}
	if source.Kind == frame.Smooth {
		source.Matrix = 0
	}
	if d.Blend == paint.Normal && (d.Paint == 0 || source.Kind == frame.Copy && source.Matrix == 0) {
		return 0
	}
	return 2
}

// checkUploads checks that each pixel is that of the last upload to cover it.
func checkUploads(t *testing.T, e *Executor, f *frame.Frame) {
	t.Helper()
	for i, u := range f.Uploads {
		for y := u.Area.Y0; y < u.Area.Y1; y++ {
			for x := u.Area.X0; x < u.Area.X1; x++ {
				covers := func(v frame.Upload) bool { return v.Surface == u.Surface && contains(v.Area, x, y) }
				got, expected := e.surfaces[u.Surface].at(x, y).bytes(0, 4), plane{u.Pix, u.Stride}.at(x-u.Area.X0, y-u.Area.Y0).bytes(0, 4)
				if !bytes.Equal(got, expected) && !slices.ContainsFunc(f.Uploads[i+1:], covers) {
					t.Fatalf("upload %d: pixel (%d, %d) is %v, expected %v", i, x, y, got, expected)
				}
			}
		}
	}
}

func TestAgreesWithReference(t *testing.T) {
	e := newExecutor(t, 1, fastest)
	for seed := range uint64(64) {
		f, size := randomFrame(seed, frametest.All)
		target, steps := newTarget(size), singleSteps(f)
		f.Passes = nil
		e.Execute(f, target)
		checkUploads(t, e, f)
		f.Uploads = nil
		for i, step := range steps {
			f.Passes = []frame.Pass{step}
			limit := tolerance(f, &step)
			e.resize(f.Surfaces, target)
			now, ref := e.surfaces[step.Surface], reference{f: f, surfaces: slices.Clone(e.surfaces)}
			ref.surfaces[step.Surface].pix = slices.Clone(now.pix)
			e.Execute(f, target)
			for y := range now.size.H {
				for x, p := range now.row(int(y), int(now.size.W)) {
					got, near := pixelOf(p), false
					for _, ref.nudge = range [...]float64{0, 1e-5, -1e-5} {
						d := ref.after(&step, int32(x), y).plus(got, -1)
						near = max(slices.Max(d[:]), -slices.Min(d[:])) <= limit
						if near {
							break
						}
					}
					if !near || slices.Max(got[:]) > got[3] {
						t.Fatalf("seed %d, step %d, %+v: pixel (%d, %d) is %v, expected %v", seed, i, step, x, y, got, ref.after(&step, int32(x), y))
					}
				}
			}
		}
	}
}

func TestKernelsGiveTheSameFrames(t *testing.T) {
	fast, portable := newExecutor(t, 1, fastest), newExecutor(t, 1, &goKernels)
	for seed := range uint64(200) {
		f, size := randomFrame(seed, frametest.All)
		assertSame(t, seed, render(fast, f, size), render(portable, f, size))
	}
}

// splitDraws splits each draw of f in four, and clears its Opaque.
func splitDraws(f *frame.Frame, random *rand.Rand) {
	f.Passes = singleSteps(f)
	for i := range f.Passes {
		p := &f.Passes[i]
		if p.Kind != frame.DrawPass {
			continue
		}
		d := f.Draws[p.Items.First]
		r := d.Scissor
		x, y := r.X0+random.Int32N(r.Dx()), r.Y0+random.Int32N(r.Dy())
		hole := frame.Rect{X0: x, Y0: y, X1: x + 1 + random.Int32N(r.X1-x), Y1: y + 1 + random.Int32N(r.Y1-y)}
		around := r.Around(hole)
		d.Opaque, p.Items = frame.Rect{}, frame.Span{First: uint32(len(f.Draws))}
		for _, d.Scissor = range append(around[:], hole) {
			if !d.Scissor.Empty() {
				f.Draws = append(f.Draws, d)
				p.Items.Count++
			}
		}
	}
}

func TestScissorsAndOcclusionChangeNothing(t *testing.T) {
	e := newExecutor(t, 1, fastest)
	for seed := range uint64(200) {
		features := frametest.All
		if seed%2 == 0 {
			features = 0 // more is opaque
		}
		f, size := randomFrame(seed, features)
		expected := render(e, f, size)
		splitDraws(f, rand.New(rand.NewPCG(seed, 2)))
		assertSame(t, seed, render(e, f, size), expected)
	}
}

func TestShiftChangesNothing(t *testing.T) {
	e := newExecutor(t, 1, fastest)
	for seed := range uint64(100) {
		f, size := randomFrame(seed, frametest.All)
		for i := range f.Paints {
			// Points in a moved image would round differently: sample only one pixel.
			if img := &f.Paints[i].Image; f.Paints[i].Kind >= frame.Smooth {
				f.Paints[i].Tile = frame.Rect{}
				img.Area.X1, img.Area.Y1, img.Clamp = img.Area.X0+1, img.Area.Y0+1, true
			}
		}
		expected := render(e, f, size)

		// Everything moves by (dx, dy), on surfaces that are larger all round.
		dx, dy := int32(seed%19), int32(seed%7)
		shift := func(rects ...*frame.Rect) {
			for _, r := range rects {
				*r = r.Add(dx, dy)
			}
		}
		grow := func(s frame.Size) frame.Size { return frame.Size{W: s.W + 2*dx, H: s.H + 2*dy} }
		for i, s := range f.Surfaces {
			f.Surfaces[i] = grow(s)
		}
		for i := range f.Uploads {
			shift(&f.Uploads[i].Area)
		}
		for i := range f.Passes {
			shift(&f.Passes[i].Area, &f.Passes[i].Source.Area)
		}
		for i := range f.Draws {
			d := &f.Draws[i]
			shift(&d.Scissor, &d.Opaque)
			d.X, d.Y = d.X+dx, d.Y+dy
		}
		for i := range f.Clips {
			c := &f.Clips[i]
			c.Left, c.Top, c.Right, c.Bottom = c.Left+float32(dx), c.Top+float32(dy), c.Right+float32(dx), c.Bottom+float32(dy)
		}
		for i := range f.Paints {
			p := &f.Paints[i]
			shift(&p.Image.Area)
			if p.Kind != frame.Copy {
				p.X, p.Y = p.X+dx, p.Y+dy
			}
		}
		got := render(e, f, grow(size))
		assertSame(t, seed, got.SubImage(expected.Rect.Add(image.Pt(int(dx), int(dy)))).(*image.RGBA), expected)
	}
}

func TestThreadsChangeNothing(t *testing.T) {
	size := frame.Size{W: 701, H: 500}
	var executors []*Executor
	for threads := 1; threads <= 4; threads++ {
		executors = append(executors, newExecutor(t, threads, fastest))
	}
	for seed := range uint64(16) {
		f := frametest.Random(seed, frametest.Options{Size: size, Features: frametest.All, Passes: 10, Draws: 6})
		expected := render(executors[0], f, size)
		for _, e := range executors[1:] {
			assertSame(t, seed, render(e, f, size), expected)
		}
	}
}

func TestScrollsOnThreads(t *testing.T) {
	size := frame.Size{W: 803, H: 600}
	all := frame.Rect{X1: size.W, Y1: size.H}
	e := newExecutor(t, 3, fastest)
	before := render(e, frametest.Random(1, frametest.Options{Size: size}), size)
	for _, dy := range []int32{0, 1, -1, 2, -7, 17, 150, -290} {
		for _, dx := range []int32{0, 1, -1, 9, -40} {
			area := all.Intersect(all.Add(dx, dy))
			got, expected := newTarget(size), newTarget(size)
			copy(got.Pix, before.Pix)
			copy(expected.Pix, before.Pix)
			for y := int(area.Y0); y < int(area.Y1); y++ {
				copy(expected.Pix[expected.PixOffset(int(area.X0), y):][:area.Dx()*4], before.Pix[before.PixOffset(int(area.X0-dx), y-int(dy)):])
			}
			e.Execute(&frame.Frame{Passes: []frame.Pass{{Kind: frame.ScrollPass, Area: area, DX: dx, DY: dy}}}, got)
			if !bytes.Equal(got.Pix, expected.Pix) {
				t.Errorf("wrong pixels after a scroll by (%d, %d)", dx, dy)
			}
		}
	}
}

func TestLayerChangesNothing(t *testing.T) {
	e := newExecutor(t, 1, fastest)
	for seed := range uint64(100) {
		size := frame.Size{W: 70, H: 50}
		all := frame.Rect{X1: size.W, Y1: size.H}
		f := frametest.Random(seed, frametest.Options{Size: size, Features: frametest.Clips | frametest.Gradients | frametest.HardStops, Passes: 1, Draws: 1})
		d := &f.Draws[2]
		d.Instances.Count, d.Opaque = min(d.Instances.Count, 1), frame.Rect{}
		expected := render(e, f, size)

		f.Surfaces = append(f.Surfaces, size)
		f.Paints = append(f.Paints, frame.Paint{Kind: frame.Copy, Image: frame.Image{Surface: 1, Area: all}})
		f.Draws = append(f.Draws, frame.Draw{Scissor: all, Blend: paint.Src}, *d, frame.Draw{Scissor: all, Color: frame.White, Paint: uint32(len(f.Paints) - 1)})
		f.Passes = append(f.Passes[:1], frame.Pass{Surface: 1, Area: all, Items: frame.Span{First: 3, Count: 2}}, frame.Pass{Area: all, Items: frame.Span{First: 5, Count: 1}})
		assertSame(t, seed, render(e, f, size), expected)
	}
}

func TestSubImageWithAnyStride(t *testing.T) {
	e := newExecutor(t, 2, fastest)
	for seed := range uint64(60) {
		f, size := randomFrame(seed, frametest.All)
		expected := render(e, f, size)
		const canary = 0xa5
		before, stride := int(seed%9), int(size.W)*4+int(seed%37)
		all := bytes.Repeat([]byte{canary}, before+stride*int(size.H)+32)
		got := &image.RGBA{Pix: all[before:], Stride: stride, Rect: expected.Rect.Add(image.Pt(-3, 8))}
		e.Execute(f, got)
		assertSame(t, seed, got, expected)
		for y := range int(size.H) {
			repeat(got.Pix[y*stride:][:size.W*4], canary)
		}
		if bytes.Count(all, []byte{canary}) != len(all) {
			t.Fatalf("seed %d: wrote outside the target", seed)
		}
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	size := frame.Size{W: 600, H: 400}
	f := frametest.Random(3, frametest.Options{Size: size, Features: frametest.All, Passes: 30, Draws: 6})
	e, target := newExecutor(t, 2, fastest), newTarget(size)
	if n := testing.AllocsPerRun(10, func() { e.Execute(f, target) }); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

func TestMul(t *testing.T) {
	for a := range 256 {
		for b := range 256 {
			got, limit := mul(byte(a), byte(b)), 0.51
			if a%255 == 0 || b%255 == 0 {
				limit = 0
			}
			if math.Abs(float64(got)-float64(a*b)/255) > limit {
				t.Fatalf("mul(%d, %d) = %d", a, b, got)
			}
			if p := uint32(a)*0x01000100 + 0x00ff00ff; scale(p, uint32(b)) != uint32(got)*0x01000100+uint32(b)*0x00010001 {
				t.Fatalf("scale(%#x, %d) = %#x", p, b, scale(p, uint32(b)))
			}
		}
	}
}

func TestMovedSmoothPaintChangesNothing(t *testing.T) {
	e, size := newExecutor(t, 1, fastest), frame.Size{W: 120, H: 90}
	for i, m := range [][6]float32{{0: 0.3, 3: 0.7}, {0: 2, 3: 2}, {0.9, 0.2, -0.2, 0.9, 4, -3}} {
		at := func(x, y int32) *image.RGBA {
			f := frametest.Random(1, frametest.Options{Size: size, Features: frametest.Images})
			r := xywh(x, y, 70, 50)
			source := frame.Image{Surface: 1, Area: frame.Rect{X1: f.Surfaces[1].W, Y1: f.Surfaces[1].H}}
			f.Paints = append(f.Paints, frame.Paint{Kind: frame.Smooth, X: x, Y: y, M: m, Image: source})
			f.Passes = append(f.Passes, frame.Pass{Area: r, Items: frame.Span{First: uint32(len(f.Draws)), Count: 1}})
			f.Draws = append(f.Draws, frame.Draw{Scissor: r, Color: frame.White, Paint: 1, Blend: paint.Src})
			return render(e, f, size).SubImage(r.Image()).(*image.RGBA)
		}
		assertSame(t, uint64(i), at(37, 29), at(0, 0))
	}
}
