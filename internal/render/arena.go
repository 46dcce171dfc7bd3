package render

import (
	"math/bits"

	"github.com/lamina-gfx/lamina/internal/frame"
)

// maxSegment is the most instances in one draw. It bounds what an executor reads
// to find the few in a small damaged area.
const (
	segmentBits = 7
	maxSegment  = 1 << segmentBits
)

// An arena allocates the instances of compiled pictures in blocks whose sizes are powers of two.
type arena struct {
	*frame.Instances
	free [segmentBits + 1][]uint32
	// retired blocks are still named by draws that have not been submitted.
	retired []frame.Span
}

func sizeClass(count uint32) int { return bits.Len32(count - 1) }

// blockBytes returns the memory that s takes.
func blockBytes(s frame.Span) int64 { return frame.InstanceBytes << sizeClass(s.Count) }

// store copies at most maxSegment instances into a block.
func (a *arena) store(instances []frame.Instance) frame.Span {
	class := sizeClass(uint32(len(instances)))
	free := a.free[class]
	if len(free) == 0 {
		return a.Write(a.Grow(1<<class), instances)
	}
	a.free[class] = free[:len(free)-1]
	return a.Write(free[len(free)-1], instances)
}

// release frees s, at once unless it may have been drawn in this submission.
func (a *arena) release(s frame.Span, drawn bool) {
	if drawn {
		a.retired = append(a.retired, s)
		return
	}
	class := sizeClass(s.Count)
	a.free[class] = append(a.free[class], s.First)
}

func (a *arena) submitted() {
	for _, s := range a.retired {
		a.release(s, false)
	}
	a.retired = a.retired[:0]
}

// reset gives the memory back. No block may be in use.
func (a *arena) reset() {
	*a.Instances = frame.Instances{}
	*a = arena{Instances: a.Instances}
}
