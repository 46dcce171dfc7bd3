package gpu

import (
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
)

// planBatches returns the batches that draw b.
func planBatches(b builder) (batches []batch) {
	p := newPlan(false)
	p.build(b.Frame, b.size)
	for _, s := range p.steps {
		if s.kind == drawStep {
			batches = append(batches, s.batch)
		}
	}
	return batches
}

func TestDrawCalls(t *testing.T) {
	for _, w := range workloads {
		if got := len(planBatches(w.make())); got != w.drawCalls {
			t.Errorf("%s takes %d draw calls, expected %d", w.name, got, w.drawCalls)
		}
	}
}

func TestTextDoesNotPayForAClipBeforeIt(t *testing.T) {
	b := build(screen, frame.White)
	b.draw(frame.Draw{Scissor: xywh(0, 0, 80, 30), Color: black, Clip: b.roundClip(xywh(0, 0, 80, 30), 8)})
	for y := range int32(60) {
		b.drawAt(b.line(110), 0, y*18)
	}
	if got := planBatches(b); len(got) != 2 || got[1].features != useMask {
		t.Errorf("batches: %+v", got)
	}
}

func TestThumbnailsShareADrawCall(t *testing.T) {
	for _, side := range []int32{40, 150, 300} {
		size := frame.Size{W: 25 * (side + 20), H: 20 * (side + 40)}
		b := build(size, frame.White)
		for i := range int32(500) {
			r, from := xywh(i%25*(side+20)+8, i/25*(side+40)+8, side, side), xywh(i%23*30, i/23*30, side, side)
			p := frame.Paint{Kind: frame.Smooth, X: r.X0, Y: r.Y0, M: [6]float32{1, 0, 0, 1, float32(from.X0), float32(from.Y0)}, Tile: from}
			p.Image = (frame.Image{Surface: 1, Area: from})
			if i%3 > 0 {
				p.M[0], p.M[3] = 1.3, 1.3
			}
			b.Paints = append(b.Paints, p)
			b.draw(frame.Draw{Scissor: r.Outset(8, 8), Color: 0xffeeeeee})
			b.draw(frame.Draw{Scissor: r, Color: frame.White, Paint: uint32(i + 1)})
			b.drawAt(b.line(5), r.X0, r.Y1+10)
		}
		// The last card's caption may be left over, as may the first card.
		if got := planBatches(b); len(got) > 3 || slices.MaxFunc(got, func(a, b batch) int { return a.count - b.count }).count < 499*7 {
			t.Errorf("side %d: %d batches, first %+v", side, len(got), got[0])
		}
	}
}

func TestWhichBlendsCopyTheDestination(t *testing.T) {
	for _, blend := range []paint.Blend{
		paint.Clear, paint.Src, paint.DstOver, paint.DstIn, paint.DstOut, paint.SrcAtop, paint.Xor, paint.Plus, paint.Screen,
	} {
		b := build(small, 0)
		b.draw(frame.Draw{Scissor: xywh(5, 5, 50, 50), Color: 0x80808080, Blend: blend})
		if got := planBatches(b); len(got) != 1 || got[0].features&useBackdrop != 0 {
			t.Errorf("blend %d: %+v", blend, got)
		}
	}
}

func TestHiddenDrawsAreSkipped(t *testing.T) {
	b := build(frame.Size{W: 1001, H: 503}, frame.White)
	b.drawAt(b.line(100), 20, 20)
	b.draw(frame.Draw{Scissor: fullRect(b.size), Color: 0x80000000, Blend: paint.Multiply})
	for _, half := range []frame.Rect{xywh(0, 0, 512, 503), xywh(512, 0, 489, 503)} {
		b.draw(frame.Draw{Scissor: half, Opaque: half, Color: black})
	}
	if got := planBatches(b); len(got) != 1 || got[0].count != 2 {
		t.Errorf("batches: %+v", got)
	}
}

func TestSoftwareAdapterDrawsOnlyVisiblePartsOfInstances(t *testing.T) {
	b := build(small, frame.White)
	b.draw(b.run(instance(3, 3, 101, 41, 0x80808080, frame.SolidSource), instance(33, 9, 16, 16, black, frame.At(0, 0, 0))))
	b.draw(b.run(instance(0, 0, 150, 5, black, frame.SolidSource), instance(32, 5, 40, 50, black, frame.SolidSource)))
	p := newPlan(true)
	p.build(b.Frame, b.size)
	const visiblePixels = 150*5 + 40*50 + (101-40)*39
	if got := p.steps[len(p.steps)-1]; got.count != 4 || got.pixels != visiblePixels+4*quadPixels {
		t.Errorf("drew %+v, expected %d pixels in 4 quads", got, visiblePixels)
	}
}

func TestPartlyHiddenBackdropBlendTakesOneCopy(t *testing.T) {
	b := build(screen, frame.White)
	b.draw(frame.Draw{Scissor: fullRect(screen), Color: 0x80000000, Blend: paint.Multiply})
	b.draw(frame.Draw{Scissor: xywh(400, 300, 800, 400), Opaque: xywh(400, 300, 800, 400), Color: black})
	if got := planBatches(b); len(got) != 2 || got[0].count != 1 {
		t.Errorf("batches: %+v", got)
	}
}

func TestClearsOfSmallLayersShareADrawCall(t *testing.T) {
	b := build(small, frame.White)
	addLayer := func(r frame.Rect) {
		b.draw(frame.Draw{Scissor: r, Blend: paint.Src})
		b.draw(frame.Draw{Scissor: r.Outset(-1, -1), Color: 0x80008000})
	}
	for i := range int32(50) {
		addLayer(xywh(i%10*7, i/10*7, 7, 7))
	}
	if got := planBatches(b); len(got) != 2 {
		t.Errorf("%d batches, expected 2", len(got))
	}
	addLayer(xywh(10, 10, 7, 7)) // must stay after the layers that it overlaps
	if got := planBatches(b); len(got) != 4 {
		t.Errorf("%d batches with an overlapping clear, expected 4", len(got))
	}
	expectMatch(t, "reordered", renderOnGPU(t, sharedExecutor(t), b.Frame, small), renderOnCPU(b.Frame, small), 1)
}
