package gpu

import (
	"errors"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/internal/testutil/frametest"
	"github.com/lamina-gfx/lamina/paint"
)

func randomFrame(seed uint64) *frame.Frame {
	return frametest.Random(seed, frametest.Options{Size: small, Features: frametest.All, Passes: 12, Draws: 4})
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	if raceEnabled {
		t.Skip("the race detector makes purego's pool drop values")
	}
	e, f := sharedExecutor(t), randomFrame(1)
	target := texture(t, e, small)
	img, rects := pixels(t, target), []frame.Rect{xywh(1, 2, 30, 40), xywh(50, 50, 70, 9)}
	once := func() {
		f.Instances.Dirty[0], f.Masks[0].Dirty = 1, xywh(3, 4, 5, 6)
		execute(t, f, target)
		must(t, e.Wait())
		must(t, target.Read(img, rects))
	}
	once()
	for range 3 {
		if n := testing.AllocsPerRun(1, once); n != 0 {
			t.Errorf("%v allocations in a frame", n)
		}
	}
}

func TestOnlyChangesAreUploaded(t *testing.T) {
	e, b := newExecutor(t), build(small, frame.White)
	var d frame.Draw
	for range 30 {
		d = b.line(100)
	}
	b.drawAt(d, 0, 5)
	target := texture(t, e, small)
	execute(t, b.Frame, target)
	steady := execute(t, b.Frame, target).UploadedBytes
	if steady > 300 {
		t.Errorf("an unchanged frame uploads %d bytes", steady)
	}

	first := int(d.Instances.First)
	b.Instances.Chunks[0][first].Color = 0xff0000ff
	b.Instances.Dirty[0] = 1<<3 | 1<<15 | 1<<16 | 1<<(first/frame.DirtyBlock) // 15 and 16 are on two rows
	page := b.Masks[0]
	page.Pix[frame.PageSize+2], page.Dirty = 255, xywh(2, 1, 5, 3)
	if got, expected := execute(t, b.Frame, target).UploadedBytes-steady, int64(4*frame.DirtyBlock*frame.InstanceBytes+15); got != expected {
		t.Errorf("changes upload %d bytes, expected %d", got, expected)
	}
	if b.Instances.Dirty[0] != 0 || !page.Dirty.Empty() {
		t.Error("dirty marks remain")
	}
	expected := renderOnCPU(b.Frame, small)
	expectMatch(t, "after changes", pixels(t, target), expected, 1)
	expectMatch(t, "on another executor", renderOnGPU(t, sharedExecutor(t), b.Frame, small), expected, 1)
}

func TestUploadsWithoutAPass(t *testing.T) {
	e := sharedExecutor(t)
	target := texture(t, e, small)
	for seed := range uint64(20) {
		f := frametest.Random(seed, frametest.Options{Size: small, Features: frametest.Uploads})
		area := fullRect(f.Surfaces[1])
		f.Paints = append(f.Paints, frame.Paint{Kind: frame.Copy, Image: frame.Image{Surface: 1, Area: area}})
		f.Draws[1] = frame.Draw{Scissor: fullRect(small), Color: frame.White, Paint: 1, Blend: paint.Src}
		expected, passes, uploads := renderOnCPU(f, small), f.Passes, f.Uploads

		f.Passes, f.Uploads = nil, nil
		execute(t, f, target)
		f.Uploads = uploads
		got := execute(t, f, target)
		for _, u := range uploads {
			got.UploadedBytes -= u.Area.Area() * 4
			clear(u.Pix)
		}
		if got != (frame.Stats{}) {
			t.Errorf("seed %d: %+v besides the uploads", seed, got)
		}
		f.Passes, f.Uploads = passes, nil
		execute(t, f, target)
		expectMatch(t, "uploaded", pixels(t, target), expected, 0)
	}
}

func TestMemoryFollowsTheFrame(t *testing.T) {
	e, b := newExecutor(t), build(small, frame.White)
	target := texture(t, e, small)
	b.drawAt(b.line(15), 0, 0)
	execute(t, b.Frame, target)

	b.Masks = append(b.Masks, make([]*frame.Page, frame.MaxPages-1)...)
	for i, page := range []int{31, 32, frame.MaxPages - 1} {
		b.Masks[page] = newNoisePage(1)
		for range 5 {
			b.line(frame.ChunkSize)
		}
		b.drawAt(b.run(instance(0, 0, 40, 40, black, frame.At(page, 216, 216))), int32(i*45), 30)
	}
	b.Surfaces = []frame.Size{{}, {W: 300, H: 300}}
	b.Passes = append(b.Passes, frame.Pass{Kind: frame.ScrollPass, Surface: 1, Area: xywh(0, 1, 300, 299), DY: 1})
	execute(t, b.Frame, target)
	expectMatch(t, "grown", pixels(t, target), renderOnCPU(b.Frame, small), 1)

	clear(b.Masks[1:])
	b.Instances.Chunks, b.Surfaces[1], b.Passes = [][]frame.Instance{b.Instances.Chunks[0][:15]}, frame.Size{}, b.Passes[:1]
	b.Passes[0].Items.Count = 2
	for range maxIdleSubmissions {
		execute(t, b.Frame, target)
	}
	expectMatch(t, "shrunk", pixels(t, target), renderOnCPU(b.Frame, small), 1)
	if len(e.inputs.masks.pages) != 1 || e.inputs.instances.size != 1 || e.surfaces.intermediate[1].size.W != 0 || e.surfaces.scratch.size.W >= 300 {
		t.Errorf("kept %d pages, %d rows of instances, a surface of %v and scratch of %v",
			len(e.inputs.masks.pages), e.inputs.instances.size, e.surfaces.intermediate[1].size, e.surfaces.scratch.size)
	}
}

func TestSurfacesAndTargetKeepTheirPixels(t *testing.T) {
	e, f := newExecutor(t), randomFrame(2)
	expected, target := renderOnGPU(t, e, f, small), texture(t, e, small)
	for passes := f.Passes; len(passes) > 0; passes = passes[1:] {
		f.Passes = passes[:1]
		execute(t, f, target)
		e.ReleaseScratch()
		f.Uploads = nil
	}
	expectMatch(t, "a pass at a time", pixels(t, target), expected, 0)
}

func TestReadRespectsRectsAndStrides(t *testing.T) {
	size := frame.Size{W: 2100, H: 1100} // more than one trip
	e, f := sharedExecutor(t), frametest.Random(3, frametest.Options{Size: size})
	f.Draws[0].Color = 0
	target := texture(t, e, size)
	execute(t, f, target)
	drawn := renderOnCPU(f, size)
	expectMatch(t, "whole", pixels(t, target), drawn, 0)

	outer := image.NewRGBA(image.Rect(-20, -20, 200, 200))
	inner := outer.SubImage(image.Rect(-7, 5, 120, 100)).(*image.RGBA)
	rects := []frame.Rect{xywh(0, 0, 1, 1), {}, xywh(30, 20, 97, 75), xywh(3, 50, 65, 2)}
	must(t, target.Read(inner, rects))
	expected := image.NewRGBA(outer.Rect)
	for _, r := range rects {
		for y := int(r.Y0); y < int(r.Y1); y++ {
			for x := int(r.X0); x < int(r.X1); x++ {
				expected.SetRGBA(x-7, y+5, drawn.RGBAAt(x, y))
			}
		}
	}
	expectMatch(t, "parts", outer, expected, 0)
	expectError(t, target.Read(inner, []frame.Rect{xywh(100, 0, 28, 1)}), "cannot read")
}

func expectError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got error %v, expected one with %q", err, words)
	}
}

func TestErrorsLeaveTheExecutorWorking(t *testing.T) {
	e, b := newExecutor(t), build(small, 0xff332211)
	target := texture(t, e, small)
	try := func(target *Texture) error {
		_, err := e.Execute(b.Frame, target)
		return err
	}
	for _, w := range []int{0, -1, e.MaxSize() + 1} {
		_, err := e.NewTexture(w, 1)
		expectError(t, err, "each side")
	}
	expectError(t, try(nil), "target")
	expectError(t, try(texture(t, sharedExecutor(t), small)), "target")
	b.Passes = append(b.Passes, frame.Pass{Kind: frame.ScrollPass, Area: fullRect(small), DX: -5})
	expectError(t, try(target), "bounds")
	b.Passes = b.Passes[:1]
	must(t, try(target))
	if got := pixels(t, target).RGBAAt(9, 9); got != (color.RGBA{0x11, 0x22, 0x33, 0xff}) {
		t.Errorf("drew %v", got)
	}

	e.Close()
	e.Close()
	target.Release()
	_, err := e.NewTexture(1, 1)
	for _, err := range []error{err, try(target), e.Wait()} {
		expectError(t, err, "closed")
	}
	expectError(t, target.Read(image.NewRGBA(image.Rect(0, 0, 1, 1)), nil), "released")
}

func TestLostDevice(t *testing.T) {
	e, f := newExecutor(t), frametest.Random(4, frametest.Options{Size: small, Passes: 2, Draws: 4})
	target := texture(t, e, small)
	execute(t, f, target)
	expected := pixels(t, target)
	for range 5 {
		execute(t, f, target)
	}
	e.LoseDevice()

	_, executing := e.Execute(f, target)
	_, making := e.NewTexture(1, 1)
	for i, err := range []error{executing, making, e.Wait(), target.Read(expected, []frame.Rect{fullRect(small)})} {
		if !errors.Is(err, ErrDeviceLost) {
			t.Errorf("call %d: got %v, expected a lost device", i, err)
		}
	}
	e.Close()
	expectMatch(t, "on a new device", renderOnGPU(t, newExecutor(t), f, small), expected, 0)
}

func TestLargestTexture(t *testing.T) {
	e := sharedExecutor(t)
	n := int32(e.MaxSize())
	for _, size := range []frame.Size{{W: n, H: 12}, {W: 12, H: n}} {
		b := build(size, 0)
		for at := int32(0); at < n; at += 97 {
			b.drawAt(b.line(1), min(at, size.W-8), min(at, size.H-11))
		}
		b.draw(frame.Draw{Scissor: xywh(size.W-1, size.H-1, 1, 1), Color: black})
		expectMatch(t, "largest", renderOnGPU(t, e, b.Frame, size), renderOnCPU(b.Frame, size), 1)
	}
}
