package cpu

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/internal/testutil/frametest"
	"github.com/lamina-gfx/lamina/paint"
)

// newLayeredFrame returns a frame of nested transient layers, which reuse their surfaces.
// Some are read twice, through a filter, or after what they read has changed.
func newLayeredFrame(seed uint64, size frame.Size) *frame.Frame {
	const deepest = maxInlineDepth + 2
	f := frametest.Random(seed, frametest.Options{Size: size, Features: frametest.Clips | frametest.Gradients, Passes: 1, Draws: 30})
	random, all := rand.New(rand.NewPCG(seed, 4)), frame.Rect{X1: size.W, Y1: size.H}
	baseDraws := slices.Clone(frame.Of(f.Draws, f.Passes[len(f.Passes)-1].Items))
	for len(f.Surfaces) <= 2*deepest {
		f.Surfaces = append(f.Surfaces, size)
	}
	var fill func(s frame.Surface, depth int)
	fill = func(s frame.Surface, depth int) {
		draws := []frame.Draw{{Scissor: all, Opaque: all, Blend: paint.Src}}
		copyOf := func(from frame.Surface) {
			d := baseDraws[random.IntN(len(baseDraws))]
			if random.IntN(2) == 0 || slices.ContainsFunc(f.Instances.Of(d.Instances), func(in frame.Instance) bool { return in.Source.Kind() == frame.Sprite }) {
				d = frame.Draw{Scissor: all, Color: frame.White.Scale(uint8(255 - random.IntN(2)*90)), Clip: d.Clip, Blend: paint.Blend(random.IntN(int(paint.Luminosity) + 1))}
			}
			p := frame.Paint{Kind: frame.Copy, X: random.Int32N(41) - 20, Y: random.Int32N(41) - 20, Image: frame.Image{Surface: from, Area: all}}
			if random.IntN(10) == 0 {
				p.Kind, p.M = frame.Smooth, [6]float32{0: 0.9, 3: 1.1}
			}
			d.Paint, d.Opaque, f.Paints = uint32(len(f.Paints)), frame.Rect{}, append(f.Paints, p)
			draws = append(draws, d)
		}
		for i := range 2 {
			draws = append(draws, baseDraws[random.IntN(len(baseDraws))], baseDraws[random.IntN(len(baseDraws))])
			if inner := frame.Surface(2*depth + i + 1); depth < deepest && random.IntN(9) < 8-7*i {
				fill(inner, depth+1)
				for range 1 + random.IntN(2) {
					copyOf(inner)
				}
			} else if depth > 0 && random.IntN(4) == 0 {
				copyOf(frame.Target)
			}
		}
		f.Passes = append(f.Passes, frame.Pass{Surface: s, Area: all, Items: frame.Span{First: uint32(len(f.Draws)), Count: uint32(len(draws))}, Transient: depth > 0})
		f.Draws = append(f.Draws, draws...)
	}
	fill(frame.Target, 0)
	fill(frame.Target, 0)
	return f
}

func TestInliningChangesNothing(t *testing.T) {
	e, inlined, deepest := newExecutor(t, 2, fastest), 0, 0
	for seed := range uint64(60) {
		size := frame.Size{W: int32(30 + seed*37%120), H: int32(30 + seed*53%110)}
		f := newLayeredFrame(seed, size)
		got := render(e, f, size)
		inlined, deepest = inlined+len(f.Passes)-len(e.scheduler.steps), max(deepest, e.scheduler.maxDepth)
		for i := range f.Passes {
			f.Passes[i].Transient = false
		}
		assertSame(t, seed, got, render(e, f, size))
	}
	if inlined < 100 || deepest != maxInlineDepth {
		t.Errorf("%d layers were inlined, to a depth of %d", inlined, deepest)
	}
}

func TestInliningAllocatesNothing(t *testing.T) {
	size := frame.Size{W: 300, H: 200}
	f, e, target := newLayeredFrame(1, size), newExecutor(t, 2, fastest), newTarget(size)
	if n := testing.AllocsPerRun(5, func() { e.Execute(f, target) }); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}
