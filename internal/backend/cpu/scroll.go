package cpu

import (
	"slices"

	"github.com/lamina-gfx/lamina/internal/frame"
)

// A scroll moves pixels in place.
//
// Rows that are a multiple of the vertical distance apart form a chain, in which
// each takes the next one's pixels. Chains are independent, and a row is written
// just after it was read, while it is in the nearest cache. When there are too
// few chains to share out, they are cut into segments, and the row that each
// segment takes from the next is saved first.
type scroll struct {
	move        func(dst, src []byte, prefetchDistance int)
	pix         []byte
	dst, src    int // the offsets of the first row, which is the lowest if step < 0
	step        int // from a row to the next
	rowBytes    int // in a row
	rowCount    int
	chainCount  int
	segmentRows int    // rows in one segment of all chains
	saved       []byte // for each index, a row
}

// run executes pass, a ScrollPass, on the surfaces and threads of e.
func (s *scroll) run(e *Executor, pass *frame.Pass) {
	target := &e.surfaces[pass.Surface]
	area := pass.Area.Intersect(target.bounds()).Intersect(target.bounds().Add(pass.DX, pass.DY))
	if area.Empty() {
		return
	}
	y, dy := int(area.Y0), int(pass.DY)
	s.move, s.pix, s.step, s.rowBytes, s.rowCount = e.kernels.move, target.pix, target.stride, int(area.Dx())*4, int(area.Dy())
	if dy > 0 {
		y, s.step = int(area.Y1)-1, -s.step
	}
	s.dst = y*target.stride + int(area.X0)*4
	s.src = s.dst - dy*target.stride - int(pass.DX)*4
	s.chainCount = min(max(dy, -dy, 1), s.rowCount)

	cost, segmentCount := area.Area(), 1
	if jobCount := 4 * len(e.workers); len(e.workers) > 1 && cost >= e.parallelCost {
		segmentCount = (jobCount + s.chainCount - 1) / s.chainCount
	}
	s.segmentRows = (s.rowCount + segmentCount*s.chainCount - 1) / (segmentCount * s.chainCount) * s.chainCount
	segmentCount = (s.rowCount + s.segmentRows - 1) / s.segmentRows
	s.saved = s.saved[:0]
	if dy != 0 {
		s.saved = slices.Grow(s.saved, (segmentCount-1)*s.chainCount*s.rowBytes)
		for i := range (segmentCount - 1) * s.chainCount {
			last := (i/s.chainCount+1)*s.segmentRows - s.chainCount + i%s.chainCount
			s.saved = append(s.saved, s.pix[s.src+last*s.step:][:s.rowBytes]...)
		}
	}
	e.runJobs(segmentCount*s.chainCount, s, cost)
	s.pix = nil
}

// Do moves the segment of a chain that has this index.
func (s *scroll) Do(_, index int) {
	first := index / s.chainCount * s.segmentRows
	end := min(first+s.segmentRows, s.rowCount)
	for row := first + index%s.chainCount; row < end; row += s.chainCount {
		src := s.pix[s.src+row*s.step:]
		if row+s.chainCount >= end && index*s.rowBytes < len(s.saved) {
			src = s.saved[index*s.rowBytes:]
		}
		s.move(s.pix[s.dst+row*s.step:][:s.rowBytes], src[:s.rowBytes], s.chainCount*s.step)
	}
}

// moveGo copies a row of any length. The two may overlap. The last argument is the
// distance in bytes from src to the row that is probably read next.
func moveGo(dst, src []byte, _ int) { copy(dst, src) }
