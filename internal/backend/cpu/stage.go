package cpu

import (
	"slices"

	"github.com/lamina-gfx/lamina/internal/base/scratch"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// A stage is the bands of some independent passes.
type stage struct {
	e     *Executor
	bands []band
	bins  []uint32 // indices in Draws, band after band
	cost  int64
}

// A band is some rows of a pass.
type band struct {
	pass  *frame.Pass
	area  frame.Rect
	draws frame.Span // of bins
}

// A band should stay in a core's second-level cache while it is drawn, but the
// lower it is, the more instances are visited by two bands.
const (
	bandPixels   = 1 << 16
	minBandShift = 3
	maxBandShift = 6
)

// Rough costs, in pixels filled.
const (
	instanceCost = 250
	paintCost    = 6 // a pixel
	tapCost      = 1 // a pixel
)

// estimateCost returns the cost of d, in pixels filled.
func estimateCost(d *frame.Draw) int64 {
	pixels := int64(d.Scissor.Dx()) * int64(d.Scissor.Dy())
	if d.Paint != 0 || d.Blend != 0 || d.Clip != 0 {
		pixels *= paintCost
	}
	return pixels + int64(d.Instances.Count)*instanceCost
}

// addPass splits pass into bands.
func (s *stage) addPass(pass *frame.Pass) {
	area := pass.Area.Intersect(s.e.surfaces[pass.Surface].bounds())
	if area.Empty() {
		return
	}
	threads := int32(len(s.e.workers))
	isTooLarge := func(shift int) bool {
		pixels, leavesThreadsIdle := area.Dx()<<shift, threads > 1 && area.Dy()>>shift < 2*threads
		return pixels > bandPixels || leavesThreadsIdle && pixels > bandPixels/16
	}
	shift := maxBandShift
	for shift > minBandShift && isTooLarge(shift) {
		shift--
	}
	first := len(s.bands)
	for y := area.Y0; y < area.Y1; y += 1 << shift {
		s.bands = append(s.bands, band{pass: pass, area: frame.Rect{X0: area.X0, Y0: y, X1: area.X1, Y1: min(y+1<<shift, area.Y1)}})
	}
	if pass.Kind == frame.DrawPass {
		s.binDraws(s.bands[first:], pass.Items, area, uint(shift))
	} else {
		s.cost += area.Area() * int64(pass.Items.Count+4) * tapCost
	}
}

// binDraws lists the draws of items that touch each of bands, by a counting sort. The bands
// divide area, and are 1<<shift rows high.
func (s *stage) binDraws(bands []band, items frame.Span, area frame.Rect, shift uint) {
	draws := frame.Of(s.e.frame.Draws, items)
	findBandRange := func(d *frame.Draw) (first, last int32) {
		return (max(d.Scissor.Y0, area.Y0) - area.Y0) >> (shift & 31), (min(d.Scissor.Y1, area.Y1) - 1 - area.Y0) >> (shift & 31)
	}
	var cost int64
	for i := range draws {
		d := &draws[i]
		for b, last := findBandRange(d); b <= last; b++ {
			bands[b].draws.Count++
		}
		cost += estimateCost(d)
	}
	s.cost += cost
	end := uint32(len(s.bins))
	for i := range bands {
		span := &bands[i].draws
		*span, end = frame.Span{First: end}, end+span.Count
	}
	bins := slices.Grow(s.bins, int(end)-len(s.bins))[:end]
	for i := range draws {
		for b, last := findBandRange(&draws[i]); b <= last; b++ {
			span := &bands[b].draws
			bins[span.First+span.Count] = items.First + uint32(i)
			span.Count++
		}
	}
	s.bins = bins
}

// run executes the stage and empties it.
func (s *stage) run() {
	defer func() { s.bands, s.bins, s.cost = s.bands[:0], s.bins[:0], 0 }()
	workers := s.e.workers[:1]
	if s.cost >= s.e.parallelCost {
		workers = s.e.workers
	}
	for i, w := range workers {
		if w == nil {
			w = newWorker()
			workers[i] = w
		}
		if w.shader.sampler == nil && len(s.e.surfaces) > 1 {
			w.shader.sampler = new(sampler)
		}
		s.e.scheduler.allocateInnerWorkers(w)
		for ; w != nil && len(s.e.frame.Clips) > 1; w = w.inner {
			if w.corners == nil {
				w.corners = new(cornerCache)
			}
		}
	}
	s.e.runJobs(len(s.bands), s, s.cost)
	equalizeCapacities(workers)
}

// equalizeCapacities gives each of workers, and their inner ones, the memory of the largest.
// Any thread may get any band next time, and must not have to allocate then.
func equalizeCapacities(workers []*worker) {
	var drawCount, rowLength int
	largest := &workers[0].culler
	for _, w := range workers {
		rowLength = max(rowLength, cap(w.blurrer.row))
		for ; w != nil; w = w.inner {
			largest.Reserve(&w.culler)
			drawCount = max(drawCount, cap(w.layerDraws))
		}
	}
	for _, w := range workers {
		scratch.Reserve(&w.blurrer.row, rowLength)
		for ; w != nil; w = w.inner {
			w.culler.Reserve(largest)
			scratch.Reserve(&w.layerDraws, drawCount)
		}
	}
}

// Do executes the band at index, with the worker of thread.
func (s *stage) Do(thread, index int) {
	e, b := s.e, &s.bands[index]
	w, state := e.workers[thread], frameState{e.kernels, e.frame, e.surfaces, &e.scheduler.inliner}
	if b.pass.Kind == frame.DrawPass {
		w.bind(&state, &e.surfaces[b.pass.Surface])
		w.setPrefetchRange(b.pass.Area, b.area)
		w.drawBand(b.area, frame.Of(s.bins, b.draws))
	} else {
		w.blurrer.blur(&state, b.pass, b.area)
	}
	for ; w != nil; w = w.inner {
		w.unbind()
	}
}
