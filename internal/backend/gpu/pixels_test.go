package gpu

import (
	"fmt"
	"testing"

	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/internal/testutil/frametest"
	"github.com/lamina-gfx/lamina/paint"
)

var small = frame.Size{W: 150, H: 110}

func TestRandomFramesMatchCPU(t *testing.T) {
	e := sharedExecutor(t)
	// Hard stops, matrices and some blends magnify an earlier difference of one
	// level without bound, so those are tested one operation at a time.
	const stable = frametest.All &^ (frametest.HardStops | frametest.Matrices | frametest.Blends)
	for _, features := range []frametest.Features{stable, 0, frametest.Clips, frametest.Gradients, frametest.Scrolls | frametest.Blurs} {
		for seed := range uint64(30) {
			f := frametest.Random(seed, frametest.Options{Size: small, Features: features, Passes: 6, Draws: 8})
			expectMatch(t, fmt.Sprintf("features %b, seed %d", features, seed), renderOnGPU(t, e, f, small), renderOnCPU(f, small), 2)
		}
	}
}

// oneOperation returns a frame that ends in one random pass of at most one draw,
// on surfaces that any executor fills exactly.
func oneOperation(seed uint64, features frametest.Features) *frame.Frame {
	f := frametest.Random(seed, frametest.Options{Size: small, Features: features, Passes: 1, Draws: 1})
	for s := range f.Surfaces {
		f.Draws[f.Passes[s].Items.First].Color = 0
	}
	return f
}

func TestScrollAndBlurAreExact(t *testing.T) {
	e, seen := sharedExecutor(t), map[frame.PassKind]int{}
	for seed := range uint64(150) {
		f := oneOperation(seed, frametest.Scrolls|frametest.Blurs)
		if kind := f.Passes[len(f.Passes)-1].Kind; kind != frame.DrawPass {
			seen[kind]++
			expectMatch(t, fmt.Sprint("seed ", seed), renderOnGPU(t, e, f, small), renderOnCPU(f, small), 0)
		}
	}
	if len(seen) != 3 {
		t.Errorf("passes by kind: %v, expected three kinds", seen)
	}
}

// fill turns the last draw of f into a fill.
func fill(f *frame.Frame, blend paint.Blend, seed uint64) {
	d := &f.Draws[len(f.Draws)-1]
	if d.Instances.Count > 0 {
		d.Color = frame.Color(seed*2654435761 | 0xff<<24).Scale(uint8(255 - seed%3*70))
	}
	d.Instances, d.Opaque, d.Blend = frame.Span{}, frame.Rect{}, blend
}

func TestBlendsMatchCPU(t *testing.T) {
	e := sharedExecutor(t)
	for blend := range paint.Luminosity + 1 {
		for seed := range uint64(16) {
			seed += uint64(blend) * 16
			f := oneOperation(seed, frametest.Clips|frametest.Images)
			fill(f, blend, seed)
			for i := range f.Paints {
				f.Paints[i].Kind = frame.Copy
			}
			expectMatch(t, fmt.Sprintf("blend %d, seed %d", blend, seed), renderOnGPU(t, e, f, small), renderOnCPU(f, small), 2)
		}
	}
}

func TestPaintsMatchCPU(t *testing.T) {
	e, total := sharedExecutor(t), 0
	for seed := range uint64(400) {
		f := oneOperation(seed, frametest.Gradients|frametest.HardStops|frametest.Images|frametest.Matrices)
		fill(f, paint.Src, seed)
		// A pixel centre may fall on either side of a jump.
		n, at := countMismatches(renderOnGPU(t, e, f, small), renderOnCPU(f, small), 1)
		total += n
		if n > 2 {
			t.Errorf("seed %d: %d pixels are off by more than 1, first %v", seed, n, at)
		}
	}
	if total > 10 {
		t.Errorf("%d pixels in all are off by more than 1", total)
	}
}

// Scales of 1.5 and 3 put points on the edges between pixels.
func TestTilesMatchCPUOnEdgesAndFarAway(t *testing.T) {
	e := sharedExecutor(t)
	for seed := range uint64(54) {
		f := frametest.Random(seed, frametest.Options{Size: small, Features: frametest.Uploads})
		area := fullRect(f.Surfaces[1])
		p := frame.Paint{
			Kind: frame.Smooth + frame.PaintKind(seed%2), Spread: paint.Spread(seed / 2 % 3), Image: frame.Image{Surface: 1, Area: area}, Tile: area,
			M: [][6]float32{{0: 1 / 1.5, 3: 1 / 1.5}, {1.0 / 3, 0, 0, -1.0 / 3, 0.5, 0.5}, {0.5, 0, 0, 2, 1e6, -3e5}}[seed/6%3],
		}
		f.Paints = append(f.Paints, p)
		f.Draws[1] = frame.Draw{Scissor: fullRect(small), Color: frame.White, Paint: 1, Blend: paint.Src}
		expectMatch(t, fmt.Sprint("seed ", seed), renderOnGPU(t, e, f, small), renderOnCPU(f, small), int(frame.Nearest-p.Kind))
	}
}

func TestDrawingThroughALayerChangesNothing(t *testing.T) {
	e := sharedExecutor(t)
	b := build(small, 0xff8040c0)
	d := b.run(instance(0, 0, 70, 110, 0xc0102090, frame.At(0, 3, 5)), instance(70, 0, 80, 110, 0x99999999, frame.At(0, 9, 9).As(frame.Sprite)))
	d.Clip = b.roundClip(fullRect(small), 40)
	b.draw(d)
	direct := renderOnGPU(t, e, b.Frame, small)

	all := fullRect(small)
	b.Surfaces = []frame.Size{{}, small}
	b.Paints = append(b.Paints, frame.Paint{Kind: frame.Copy, Image: frame.Image{Surface: 1, Area: all}})
	b.Draws = []frame.Draw{{Scissor: all, Blend: paint.Src}, d, b.Draws[0], {Scissor: all, Color: frame.White, Paint: 1}}
	b.Passes = []frame.Pass{{Surface: 1, Area: all, Items: frame.Span{Count: 2}}, {Area: all, Items: frame.Span{First: 2, Count: 2}}}
	expectMatch(t, "through a layer", renderOnGPU(t, e, b.Frame, small), direct, 0)
}

// Drawing in parts changes which clips, features, batches and occluders apply.
func TestDrawingInPartsChangesNothing(t *testing.T) {
	e := sharedExecutor(t)
	for seed := range uint64(40) {
		size := small
		if seed%10 == 0 {
			size = frame.Size{W: 1100, H: 700}
		}
		f := frametest.Random(seed, frametest.Options{Size: size, Features: frametest.All &^ (frametest.Scrolls | frametest.Blurs), Passes: 1, Draws: 20})
		expected := renderOnGPU(t, e, f, size)

		last := f.Passes[len(f.Passes)-1]
		f.Passes = f.Passes[:len(f.Passes)-1]
		hole := xywh(size.W/3, size.H/3, 21, 13)
		around := fullRect(size).Around(hole)
		for _, area := range append(around[:], hole) {
			p := frame.Pass{Area: area, Items: frame.Span{First: uint32(len(f.Draws))}}
			for _, d := range frame.Of(f.Draws, last.Items) {
				d.Scissor, d.Opaque = d.Scissor.Intersect(area), (frame.Rect{})
				if !d.Scissor.Empty() {
					f.Draws = append(f.Draws, d)
					p.Items.Count++
				}
			}
			f.Passes = append(f.Passes, p)
		}
		expectMatch(t, fmt.Sprint("seed ", seed), renderOnGPU(t, e, f, size), expected, 0)
	}
}

func TestCullingGranularityChangesNothing(t *testing.T) {
	e := sharedExecutor(t)
	defer e.ReleaseScratch() // which restores the granularity
	check := func(what string, f *frame.Frame, size frame.Size) {
		e.plan.culler.Granularity = hardwareGranularity
		expected := renderOnGPU(t, e, f, size)
		e.plan.culler.Granularity = softwareGranularity
		expectMatch(t, what, renderOnGPU(t, e, f, size), expected, 0)
	}
	for seed := range uint64(60) {
		features := []frametest.Features{0, frametest.Clips | frametest.Gradients, frametest.All}[seed%3]
		check(fmt.Sprint("seed ", seed), frametest.Random(seed, frametest.Options{Size: small, Features: features, Passes: 3, Draws: 12}), small)
	}
	b := build(screen, frame.White)
	long := b.line(400)
	b.drawAt(long, -20, 5)
	b.drawAt(long, -1400, 30)
	b.draw(b.run(instance(43, 0, 21, 110, 0xff0000ff, frame.SolidSource)))
	check("runs of several draw records", b.Frame, screen)
	expectMatch(t, "as on the CPU", renderOnGPU(t, e, b.Frame, screen), renderOnCPU(b.Frame, screen), 1)
}

func TestWorkloadsMatchCPU(t *testing.T) {
	e := sharedExecutor(t)
	for _, w := range workloads {
		f := w.make().Frame
		expectMatch(t, w.name, renderOnGPU(t, e, f, screen), renderOnCPU(f, screen), 2)
	}
}
