// Package work spreads jobs that last a fraction of a millisecond over threads.
//
// At that scale waking a thread is itself a cost. So the caller starts at once
// and never waits for a worker to arrive, and a worker spins for a moment after
// a job before it parks. Each thread starts on its own contiguous share of the
// indices, which keeps it on the same memory from one job to the next, and then
// takes from the far end of the others' shares.
package work

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// How long a thread looks for work before it parks. Parking and waking take
// some tens of microseconds together.
const (
	spinAfterJob  = 150 * time.Microsecond
	spinAfterWake = 500 * time.Microsecond
)

// A Job is work in independent pieces.
type Job interface {
	// Do does one piece. Calls that run at the same time have different workers,
	// from 0, which is the caller of Run, to Threads()-1.
	Do(worker, index int)
}

// A Pool is a set of threads. It belongs to one goroutine.
type Pool struct {
	threads []thread
	nudge   chan struct{}
	running sync.WaitGroup
	started bool

	job     Job // read only by a thread that holds an index
	failure atomic.Pointer[any]
	closed  atomic.Bool
	_       cacheLine
	signal  atomic.Uint32 // changes with each job, hint and Close
	hinted  atomic.Bool
	_       cacheLine
	left    atomic.Int64 // indices not finished
}

type cacheLine [64]byte

type thread struct {
	share  atomic.Uint64 // the first unclaimed index, and above it the end
	parked atomic.Bool
	wake   chan struct{}
	_      cacheLine
}

// NewPool returns a pool of so many threads, the caller's included. Its
// goroutines start when they are first needed.
func NewPool(threads int) *Pool {
	if threads < 1 || runtime.GOARCH == "wasm" {
		threads = 1
	}
	return &Pool{threads: make([]thread, threads)}
}

// Threads returns the number of threads, the caller's included.
func (p *Pool) Threads() int { return len(p.threads) }

// Run calls job.Do for each index below n, and returns when all have. If one
// panics, the rest may be left out, and Run panics with the same value.
func (p *Pool) Run(n int, job Job) {
	p.Begin(n, job)
	p.Join()
}

// Begin is the first half of Run: it leaves the workers to start on a job, after
// finishing any other.
func (p *Pool) Begin(n int, job Job) {
	if p.Join(); n <= 1 || p.inline() {
		for i := range n {
			job.Do(0, i)
		}
		return
	}
	p.start()
	p.job = job
	p.left.Store(int64(n))
	used := min(n, len(p.threads))
	for i := range used {
		p.threads[i].share.Store(uint64(n*i/used) | uint64(n*(i+1)/used)<<32)
	}
	p.rouse(used, false)
}

// Join is the second half: it does what is left of the job that was begun, if any.
func (p *Pool) Join() {
	if p.job == nil {
		return
	}
	p.drain(0)
	p.threads[0].await(spinAfterWake, func() bool { return p.left.Load() == 0 })
	p.job = nil
	if p.failure.Load() != nil {
		panic(*p.failure.Swap(nil))
	}
}

// Wake hints that a job is coming, so that the workers wake up meanwhile.
func (p *Pool) Wake() {
	if !p.inline() {
		p.start()
		p.rouse(len(p.threads), true)
	}
}

// Close ends the goroutines. Later jobs run on the caller alone.
func (p *Pool) Close() {
	if p.closed.Swap(true) || !p.started {
		return
	}
	p.rouse(len(p.threads), false)
	close(p.nudge)
	p.running.Wait()
}

func (p *Pool) inline() bool { return len(p.threads) == 1 || p.closed.Load() }

func (p *Pool) start() {
	if p.started {
		return
	}
	p.started = true
	for i := range p.threads {
		p.threads[i].wake = make(chan struct{}, 1)
	}
	for i := 1; i < len(p.threads); i++ {
		p.running.Go(func() { p.serve(i) })
	}
	p.nudge = make(chan struct{}, 1)
	p.running.Go(func() {
		for range p.nudge {
		}
	})
}

// rouse tells the first n threads to look for work.
func (p *Pool) rouse(n int, hint bool) {
	p.hinted.Store(hint)
	p.signal.Add(1)
	woke := false
	for i := 1; i < n; i++ {
		woke = p.threads[i].unpark() || woke
	}
	if woke {
		// Go keeps the goroutine woken last for the waker's own thread, and an idle
		// thread sleeps before it takes that one. Let it be one with nothing to do.
		select {
		case p.nudge <- struct{}{}:
		default:
		}
	}
}

func (p *Pool) serve(worker int) {
	for {
		seen := p.signal.Load()
		if p.closed.Load() {
			return
		}
		p.drain(worker)
		spin := spinAfterJob
		if p.hinted.Load() {
			spin = spinAfterWake
		}
		p.threads[worker].await(spin, func() bool {
			if p.signal.Load() != seen {
				return true
			}
			yield()
			return false
		})
	}
}

// drain does indices until none is left to claim.
func (p *Pool) drain(worker int) {
	var done int64
	for i := range p.threads {
		from := &p.threads[(worker+i)%len(p.threads)]
		for index := from.claim(i == 0); index >= 0; index = from.claim(i == 0) {
			p.do(worker, index)
			done++
		}
	}
	if done > 0 && p.left.Add(-done) == 0 {
		p.threads[0].unpark()
	}
}

func (p *Pool) do(worker, index int) {
	defer func() {
		if v := recover(); v != nil {
			p.failure.CompareAndSwap(nil, new(v))
		}
	}()
	if p.failure.Load() == nil {
		p.job.Do(worker, index)
	}
}

// claim takes the first or last index of t's share, or returns -1.
func (t *thread) claim(first bool) int {
	for {
		share := t.share.Load()
		lo, hi := uint32(share), uint32(share>>32)
		switch {
		case lo == hi:
			return -1
		case first && t.share.CompareAndSwap(share, share+1):
			return int(lo)
		case !first && t.share.CompareAndSwap(share, share-1<<32):
			return int(hi - 1)
		}
	}
}

// await returns once ready. Whoever makes it so must then call unpark.
func (t *thread) await(spin time.Duration, ready func() bool) {
	// Reading the clock also keeps the loop from crowding its core's other thread.
	for start := time.Now(); time.Since(start) < spin; {
		if ready() {
			return
		}
	}
	for !ready() {
		t.parked.Store(true)
		if !ready() || !t.parked.Swap(false) {
			<-t.wake
		}
	}
}

func (t *thread) unpark() bool {
	if !t.parked.Load() || !t.parked.Swap(false) {
		return false
	}
	t.wake <- struct{}{}
	return true
}
