package imagequeue

import (
	"context"
	"image"
	"sync"
	"sync/atomic"
	"time"
)

// A Request is one image of a batch.
type Request struct {
	Source  Source
	Options Options
}

// A Decoded is an image with its pixels: level 0, then the mips. They are the
// cache's own, and must not be changed.
type Decoded struct {
	Image  *Image
	Levels []*image.RGBA
}

// PreloadOptions say how a batch runs.
type PreloadOptions struct {
	// Workers is the most jobs that run at once. With 1 or less they run on
	// the caller's goroutine.
	Workers int
	// InFlightBytes limits the memory of the running jobs together; one that
	// needs more runs alone. Zero means DefaultInFlightBytes.
	InFlightBytes int64
	// Progress, if set, is called as each job succeeds, on its worker's
	// goroutine and never twice at once. Images in the cache are no jobs.
	Progress func(done, total int)
}

// Preload decodes the requests whose pixels are not in c, and returns one result
// for each distinct key, in the order of first use.
//
// After a failure no more jobs start, and those that have started finish. The
// error is the [*Error] of the first request that failed, in their order, or
// that of ctx; c is then exactly as it was.
func (c *Cache) Preload(ctx context.Context, requests []Request, o PreloadOptions) ([]Decoded, error) {
	var all, missing []*job
	seen := make(map[key]bool, len(requests))
	for _, r := range requests {
		k := keyOf(r.Source, r.Options)
		if seen[k] {
			continue
		}
		seen[k] = true
		j := &job{Request: r, pixels: c.peekPixels(k)}
		all = append(all, j)
		if j.pixels == nil {
			missing = append(missing, j)
		}
	}

	limiter := newByteLimiter(o.InFlightBytes)
	var progress sync.Mutex
	done := 0
	runJobs(len(missing), o.Workers, func(i int) bool {
		if ctx.Err() != nil || !missing[i].run(ctx, c, limiter) {
			return false
		}
		if o.Progress != nil {
			progress.Lock()
			defer progress.Unlock()
			done++
			o.Progress(done, len(missing))
		}
		return true
	})
	for _, j := range missing {
		if j.err != nil {
			return nil, j.err
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return c.commitJobs(all), nil
}

type job struct {
	Request
	pixels *decodedLevels
	err    *Error
}

// run decodes, with retries, and reports whether it succeeded.
func (j *job) run(ctx context.Context, c *Cache, g *byteLimiter) bool {
	l := lease{limiter: g}
	defer l.shrinkTo(0)
	for retried := 0; ; retried++ {
		if j.pixels, j.err = c.decode(ctx, j.Source, j.Options, &l); j.err == nil {
			return true
		}
		wait, retry := j.err.retryDelay(j.Options, retried)
		if !retry {
			return false
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			j.err = &Error{Source: j.Source.Name(), Err: ctx.Err()}
			return false
		}
	}
}

func (c *Cache) commitJobs(jobs []*job) []Decoded {
	results := make([]Decoded, len(jobs))
	var recovered []*Image
	c.mu.Lock()
	for i, j := range jobs {
		m := c.getOrCreateHandle(j.Source, j.Options)
		c.decoded.Get(m) // counts the hit or the miss
		if c.storePixels(m, j.pixels) {
			recovered = append(recovered, m)
		}
		results[i] = Decoded{m, j.pixels.levels}
	}
	c.mu.Unlock()
	for _, m := range recovered {
		m.notifyListeners()
	}
	return results
}

// runJobs calls do for 0 to count-1 until one returns false. Each worker claims
// the next index as soon as it is free, so a slow job holds up nothing else.
func runJobs(count, workers int, do func(i int) bool) {
	c := jobCursor{end: int64(count)}
	work := func() {
		for i, ok := c.claimIndex(); ok; i, ok = c.claimIndex() {
			if !do(i) {
				c.stop()
			}
		}
	}
	if workers = min(workers, count); workers <= 1 || !hasThreads {
		work()
		return
	}
	var wg sync.WaitGroup
	for range workers {
		wg.Go(work)
	}
	wg.Wait()
}

// A jobCursor hands out each index below end once. It never passes end, so it
// cannot overflow, and stopping never moves it back.
type jobCursor struct {
	next atomic.Int64
	end  int64
}

func (c *jobCursor) claimIndex() (int, bool) {
	for i := c.next.Load(); i < c.end; i = c.next.Load() {
		if c.next.CompareAndSwap(i, i+1) {
			return int(i), true
		}
	}
	return 0, false
}

func (c *jobCursor) stop() { c.next.Store(c.end) }
