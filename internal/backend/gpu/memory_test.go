package gpu

import (
	"runtime"
	"testing"

	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/internal/testutil/frametest"
)

// countScratchBytes returns the size of e's tables, buffers and scratch surface on the device.
func countScratchBytes(e *Executor) int {
	tables := tableWidth * (4*e.inputs.quads.size + 16*e.inputs.records.size + frame.InstanceBytes*e.inputs.instances.size)
	return tables + e.inputs.indices.size + e.readback.size + 4*int(e.surfaces.scratch.size.W*e.surfaces.scratch.size.H)
}

func TestReleaseScratchFreesMemoryOfLargeFrames(t *testing.T) {
	largeFrame, smallFrame := frametest.Dots(small, 100_000), frametest.Dots(small, 100)
	e := newExecutor(t)
	target := texture(t, e, small)
	execute(t, smallFrame, target)
	heapBaseline, deviceBaseline := frametest.MeasureHeap(), countScratchBytes(e)

	execute(t, largeFrame, target)
	if growth := min(frametest.MeasureHeap()-heapBaseline, int64(countScratchBytes(e)-deviceBaseline)); growth < 4<<20 {
		t.Errorf("the large frame took only %d bytes of scratch memory", growth)
	}
	e.ReleaseScratch()
	execute(t, smallFrame, target)
	if growth := frametest.MeasureHeap() - heapBaseline; growth > 32<<10 {
		t.Errorf("%d bytes remain on the heap after ReleaseScratch", growth)
	}
	if got := countScratchBytes(e); got != deviceBaseline {
		t.Errorf("%d bytes on the device after ReleaseScratch, expected %d", got, deviceBaseline)
	}
	runtime.KeepAlive(largeFrame)
}
