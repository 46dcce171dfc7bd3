package work

import (
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type jobFunc func(worker, index int)

func (f jobFunc) Do(worker, index int) { f(worker, index) }

func eventually(t *testing.T, what string, ok func() bool) {
	t.Helper()
	for start := time.Now(); !ok(); time.Sleep(time.Millisecond) {
		if time.Since(start) > 10*time.Second {
			t.Fatal("gave up waiting until " + what)
		}
	}
}

func TestABegunJobRunsWithoutTheCallerAndEndsBeforeTheNext(t *testing.T) {
	p := NewPool(3)
	defer p.Close()
	var done atomic.Int64
	count := jobFunc(func(int, int) { done.Add(1) })
	p.Begin(50, count)
	eventually(t, "the workers have done the job", func() bool { return done.Load() == 50 })
	for round := int64(2); round < 200; round++ {
		p.Begin(50, count)
		p.Run(2, jobFunc(func(int, int) {
			if n := done.Load(); n != 50*round {
				t.Errorf("round %d began after %d calls", round, n)
			}
		}))
	}
}

func TestEachIndexOnce(t *testing.T) {
	for threads := range 6 {
		p := NewPool(threads)
		for round := range 500 {
			done, busy := make([]int, round%40), make([]atomic.Bool, p.Threads())
			if round%7 == 0 {
				p.Wake()
			}
			if round%50 == 0 {
				time.Sleep(2 * spinAfterWake)
			}
			if round == 490 {
				p.Close()
			}
			p.Run(len(done), jobFunc(func(worker, index int) {
				if busy[worker].Swap(true) {
					t.Errorf("worker %d is in two calls at once", worker)
				}
				done[index]++
				busy[worker].Store(false)
			}))
			for i, n := range done {
				if n != 1 {
					t.Fatalf("%d threads: index %d of %d was done %d times", threads, i, len(done), n)
				}
			}
		}
		p.Close()
	}
}

func TestStalledThreadHoldsOnlyItsIndex(t *testing.T) {
	p := NewPool(2)
	defer p.Close()
	if p.Threads() == 1 {
		t.Skip("this platform has one thread")
	}
	const n = 20
	for stalled := range 2 {
		var done atomic.Int32
		var stalling atomic.Bool
		p.Run(n, jobFunc(func(worker, _ int) {
			if worker == stalled {
				stalling.Store(true)
				eventually(t, "the other thread did the rest", func() bool { return done.Load() == n-1 })
			} else {
				eventually(t, "a thread stalled", stalling.Load)
				done.Add(1)
			}
		}))
	}
}

func TestPanicReachesCaller(t *testing.T) {
	p := NewPool(3)
	defer p.Close()
	for bad := range 9 {
		func() {
			defer func() {
				if got := recover(); got != bad {
					t.Errorf("recovered %v, expected %d", got, bad)
				}
			}()
			p.Run(9, jobFunc(func(_, index int) {
				if index == bad {
					panic(bad)
				}
			}))
		}()
	}
}

func TestIdleWorkersPark(t *testing.T) {
	p := NewPool(4)
	defer p.Close()
	p.Wake()
	p.Run(100, jobFunc(func(_, _ int) {}))
	for i := 1; i < p.Threads(); i++ {
		eventually(t, "a worker parked", p.threads[i].parked.Load)
	}
}

func TestRunAllocatesNothing(t *testing.T) {
	p := NewPool(2)
	defer p.Close()
	job := jobFunc(func(_, _ int) {})
	if n := testing.AllocsPerRun(100, func() { p.Wake(); p.Run(16, job) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// BenchmarkWake reports how long a parked worker takes to join a job.
func BenchmarkWake(b *testing.B) {
	p := NewPool(2)
	defer p.Close()
	var total time.Duration
	for b.Loop() {
		time.Sleep(2 * time.Millisecond)
		var joined atomic.Bool
		start := time.Now()
		p.Run(2, jobFunc(func(worker, _ int) {
			if worker != 0 {
				joined.Store(true)
			}
			for !joined.Load() && time.Since(start) < time.Millisecond {
			}
		}))
		total += time.Since(start)
	}
	b.ReportMetric(float64(total.Nanoseconds())/float64(b.N), "ns/op")
}
