// Package cpu executes frames in memory, on all threads.
//
// Passes that do not depend on each other form a stage, and each is split into
// bands of whole rows that fit a core's cache. One thread takes a band through
// all its draws: it drops what later draws hide, splits the rest where a clip's
// edge passes, and hands whole slices of instances to the blit kernel. Paints,
// blends and clip edges go through small buffers instead. A layer that is only
// copied, by one pass, is drawn within that pass's bands.
//
// The loops over pixels are the [kernels]. Every code path, and every set of
// kernels, gives the same bytes.
package cpu

import (
	"image"

	"github.com/lamina-gfx/lamina/internal/base/work"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// An Executor draws frames, and owns their surfaces. It belongs to one
// goroutine.
type Executor struct {
	pool     *work.Pool
	kernels  *kernels
	workers  []*worker // by thread index, allocated when first needed
	frame    *frame.Frame
	surfaces []surface
	// parallelCost is the constant, but in tests.
	parallelCost int64

	scheduler scheduler
	stage     stage
	scroll    scroll
}

// New returns an executor that runs on pool.
func New(pool *work.Pool) *Executor {
	e := &Executor{pool: pool, kernels: fastest, parallelCost: parallelCost, workers: make([]*worker, pool.Threads())}
	e.stage.e = e
	return e
}

// Execute does the uploads and passes of f. It touches no byte outside the
// target's bounds, but may store unchanged pixels to the right of a pass's
// area.
func (e *Executor) Execute(f *frame.Frame, target *image.RGBA) frame.Stats {
	e.frame = f
	if len(f.Draws) >= wakeDrawCount {
		e.pool.Wake()
	}
	e.resize(f.Surfaces, target)
	for _, u := range f.Uploads {
		copyRows(e.surfaces[u.Surface].at(u.Area.X0, u.Area.Y0), plane{u.Pix, u.Stride}, int(u.Area.Dx()), int(u.Area.Dy()))
	}
	for _, step := range e.scheduler.schedulePasses(f, len(e.surfaces)) {
		pass := &f.Passes[step.pass]
		if pass.Kind == frame.ScrollPass {
			e.scroll.run(e, pass)
		} else {
			e.stage.cost += e.scheduler.passes[step.pass].cost
			e.stage.addPass(pass)
		}
		if step.endsStage {
			e.stage.run()
		}
	}
	e.surfaces[frame.Target] = surface{}
	return frame.Stats{DrawCalls: int64(len(f.Passes))}
}

// ReleaseScratch frees the memory that is reused between frames and has the size of the
// largest so far. Surfaces keep their pixels. The next Execute allocates what it needs.
func (e *Executor) ReleaseScratch() {
	clear(e.workers)
	e.scheduler, e.stage, e.scroll = scheduler{}, stage{e: e}, scroll{}
}

// wakeDrawCount draws take long enough to bin that the threads should wake up meanwhile.
const wakeDrawCount = 1000

// parallelCost is the least work that is worth a second thread, counted in pixels filled:
// about 25 µs. Below that a near core saves a few microseconds, and a far one, which has to
// fetch the frame and the target, doubles the time.
const parallelCost = 800_000

// runJobs runs job for each index below count, on the pool if cost reaches parallelCost.
func (e *Executor) runJobs(count int, job work.Job, cost int64) {
	if cost >= e.parallelCost {
		e.pool.Run(count, job)
		return
	}
	for i := range count {
		job.Do(0, i)
	}
}
