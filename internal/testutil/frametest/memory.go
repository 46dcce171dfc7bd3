package frametest

import (
	"runtime"

	"github.com/lamina-gfx/lamina/internal/frame"
)

// Dots returns a frame of drawCount draws on a target of the given size. Each draws
// one translucent instance of its own, so none is hidden.
func Dots(size frame.Size, drawCount int) *frame.Frame {
	f := &frame.Frame{}
	f.Reset()
	f.Passes = []frame.Pass{{Area: frame.Rect{X1: size.W, Y1: size.H}, Items: frame.Span{Count: uint32(drawCount)}}}
	dot := frame.Instance{X1: 1, Y1: 1, Color: 0x10101010, Source: frame.SolidSource}
	for i := range int32(drawCount) {
		x, y := i%size.W, i/size.W%size.H
		instances := f.Instances.Append([]frame.Instance{dot})
		f.Draws = append(f.Draws, frame.Draw{Instances: instances, X: x, Y: y, Scissor: dot.Rect().Add(x, y)})
	}
	return f
}

// MeasureHeap collects garbage and returns the bytes of the live heap objects.
func MeasureHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // empties every sync.Pool
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
