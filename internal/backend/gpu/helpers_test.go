package gpu

import (
	"image"
	"sync"
	"testing"

	"github.com/lamina-gfx/lamina/internal/backend/cpu"
	"github.com/lamina-gfx/lamina/internal/backend/webgpu"
	"github.com/lamina-gfx/lamina/internal/base/work"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
	"github.com/lamina-gfx/lamina/paint"
)

var openShared = sync.OnceValues(func() (*Executor, error) { return New(webgpu.AdapterOptions{AllowSoftware: true}) })

// sharedExecutor returns an executor that keeps its pipelines from test to test.
func sharedExecutor(t testing.TB) *Executor {
	t.Helper()
	e, err := openShared()
	if err != nil {
		testenv.Missing(t, err.Error())
	}
	return e
}

// newExecutor returns an executor of the test's own.
func newExecutor(t testing.TB) *Executor {
	t.Helper()
	sharedExecutor(t)
	e, err := New(webgpu.AdapterOptions{AllowSoftware: true})
	must(t, err)
	t.Cleanup(func() {
		e.Close()
		if e.dev.Objects() != 0 {
			t.Errorf("%d objects outlive the executor", e.dev.Objects())
		}
	})
	return e
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func texture(t testing.TB, e *Executor, size frame.Size) *Texture {
	t.Helper()
	target, err := e.NewTexture(int(size.W), int(size.H))
	must(t, err)
	t.Cleanup(target.Release)
	return target
}

func fullRect(size frame.Size) frame.Rect { return frame.Rect{X1: size.W, Y1: size.H} }

func xywh(x, y, w, h int32) frame.Rect { return frame.Rect{X0: x, Y0: y, X1: x + w, Y1: y + h} }

func pixels(t testing.TB, target *Texture) *image.RGBA {
	t.Helper()
	img := image.NewRGBA(fullRect(target.size).Image())
	must(t, target.Read(img, []frame.Rect{fullRect(target.size)}))
	return img
}

func execute(t testing.TB, f *frame.Frame, target *Texture) frame.Stats {
	t.Helper()
	stats, err := target.e.Execute(f, target)
	must(t, err)
	return stats
}

func renderOnGPU(t testing.TB, e *Executor, f *frame.Frame, size frame.Size) *image.RGBA {
	t.Helper()
	target := texture(t, e, size)
	defer target.Release()
	execute(t, f, target)
	return pixels(t, target)
}

func renderOnCPU(f *frame.Frame, size frame.Size) *image.RGBA {
	pool := work.NewPool(1)
	defer pool.Close()
	img := image.NewRGBA(fullRect(size).Image())
	cpu.New(pool).Execute(f, img)
	return img
}

// countMismatches counts the pixels that differ by more than tolerance, and finds the first.
func countMismatches(a, b *image.RGBA, tolerance int) (count int, first image.Point) {
	for i := len(a.Pix) - 4; i >= 0; i -= 4 {
		for c := i; c < i+4; c++ {
			if d := int(a.Pix[c]) - int(b.Pix[c]); max(d, -d) > tolerance {
				count, first = count+1, image.Pt(i%a.Stride/4, i/a.Stride)
				break
			}
		}
	}
	return count, first
}

func expectMatch(t testing.TB, what string, got, expected *image.RGBA, tolerance int) {
	t.Helper()
	if n, p := countMismatches(got, expected, tolerance); n > 0 {
		t.Errorf("%s: %d pixels are off by more than %d; %v is %v, expected %v", what, n, tolerance, p, got.At(p.X, p.Y), expected.At(p.X, p.Y))
	}
}

// A builder makes a frame of one pass, which begins by clearing the target.
type builder struct {
	*frame.Frame
	size frame.Size
}

func build(size frame.Size, background frame.Color) builder {
	b := builder{&frame.Frame{Masks: []*frame.Page{newNoisePage(1)}, Sprites: []*frame.Page{newNoisePage(4)}}, size}
	b.Reset()
	b.Passes = []frame.Pass{{Area: fullRect(size)}}
	b.draw(frame.Draw{Scissor: fullRect(size), Opaque: fullRect(size), Color: background, Blend: paint.Src})
	return b
}

// newNoisePage returns a page of valid premultiplied texels.
func newNoisePage(depth int) *frame.Page {
	const n = frame.PageSize
	p := &frame.Page{Pix: make([]byte, n*n*depth+frame.PageSlack)}
	for i := range n * n {
		v := frame.Color(uint32(i+1) * 2654435761)
		c := (v | 0xff<<24).Scale(v.Alpha())
		for j := range depth {
			p.Pix[i*depth+j] = byte(c >> (8 * (j + 4 - depth)))
		}
	}
	return p
}

// run stores instances and returns a draw of them.
func (b builder) run(instances ...frame.Instance) frame.Draw {
	d := frame.Draw{Instances: b.Instances.Append(instances)}
	clear(b.Instances.Dirty)
	for _, in := range instances {
		d.Scissor = d.Scissor.Union(in.Rect())
	}
	return d
}

func instance(x, y, w, h int, c frame.Color, s frame.Source) frame.Instance {
	return frame.Instance{X0: int16(x), Y0: int16(y), X1: int16(x + w), Y1: int16(y + h), Color: c, Source: s}
}

// drawAt draws d moved by (x, y).
func (b builder) drawAt(d frame.Draw, x, y int32) {
	d.X, d.Y, d.Scissor = x, y, d.Scissor.Add(x, y).Intersect(fullRect(b.size))
	d.Opaque = d.Opaque.Add(x, y).Intersect(d.Scissor)
	if !d.Scissor.Empty() {
		b.draw(d)
	}
}

func (b builder) draw(d frame.Draw) {
	b.Draws = append(b.Draws, d)
	b.Passes[0].Items.Count++
}

func (b builder) roundClip(r frame.Rect, radius float32) uint32 {
	corner := [2]float32{radius, radius}
	b.Clips = append(b.Clips, frame.Clip{
		Left: float32(r.X0), Top: float32(r.Y0), Right: float32(r.X1), Bottom: float32(r.Y1),
		Radii: [4][2]float32{corner, corner, corner, corner},
	})
	return uint32(len(b.Clips) - 1)
}

// ramp adds an opaque gradient that runs down from row y.
func (b builder) ramp(y int32, height float32) uint32 {
	from, to := [4]float32{255, 255, 255, 255}, [4]float32{221, 230, 255, 255}
	span := frame.Span{First: uint32(len(b.Intervals)), Count: 3}
	b.Intervals = append(b.Intervals,
		frame.Interval{Start: -1, Base: from}, frame.Interval{Base: from, Slope: [4]float32{-34, -25}}, frame.Interval{Start: 1, Base: to})
	b.Paints = append(b.Paints, frame.Paint{Y: y, M: [6]float32{2: 1 / height}, Opaque: true, Intervals: span})
	return uint32(len(b.Paints) - 1)
}
