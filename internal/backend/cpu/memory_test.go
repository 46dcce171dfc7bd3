package cpu

import (
	"runtime"
	"testing"

	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/internal/testutil/frametest"
)

func TestReleaseScratchFreesMemoryOfLargeFrames(t *testing.T) {
	size := frame.Size{W: 300, H: 200}
	large, small := frametest.Dots(size, 100_000), frametest.Dots(size, 100)
	e, target := newExecutor(t, 2, fastest), newTarget(size)
	e.Execute(small, target)
	baseline := frametest.MeasureHeap()

	e.Execute(large, target)
	if growth := frametest.MeasureHeap() - baseline; growth < 400_000 {
		t.Errorf("the large frame took only %d bytes of scratch memory", growth)
	}
	e.ReleaseScratch()
	if n := testing.AllocsPerRun(10, func() { e.Execute(small, target) }); n != 0 {
		t.Errorf("%v allocations in a steady frame", n)
	}
	if growth := frametest.MeasureHeap() - baseline; growth > 32<<10 {
		t.Errorf("%d bytes remain after ReleaseScratch", growth)
	}
	runtime.KeepAlive([]any{e, large, target})
}

func TestReleaseScratchKeepsSurfaces(t *testing.T) {
	e := newExecutor(t, 2, fastest)
	f, size := randomFrame(3, frametest.All)
	expected, got := render(e, f, size), newTarget(size)
	for passes := f.Passes; len(passes) > 0; passes = passes[1:] {
		f.Passes = passes[:1]
		e.Execute(f, got)
		e.ReleaseScratch()
		f.Uploads = nil
	}
	assertSame(t, 3, got, expected)
}
