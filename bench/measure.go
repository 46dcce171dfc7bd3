package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"time"

	"github.com/lamina-gfx/lamina/bench/internal/scenes"
	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/internal/image/pngfile"
	"github.com/lamina-gfx/lamina/metrics"
)

const (
	warmUp    = 20
	minFrames = 3 // that a limit leaves
	maxFrames = 1_000_000
)

type config struct {
	workload, corpus, png, profile string
	backend                        compositor.Backend
	threads, frames, warmUp        int
	limit                          float64
	metrics                        bool
}

// A result is the line that Lamina or a peer prints. Times are in milliseconds.
type result struct {
	Engine   string  `json:"engine"`
	Workload string  `json:"workload"`
	First    float64 `json:"first_ms"`
	Median   float64 `json:"median_ms"`
	P99      float64 `json:"p99_ms"`
	// On WebGPU, Submitted is the median time until Render returns. CPUSide is the
	// median processor time of the calling thread in a whole frame: with one thread,
	// that is all the work of the scene, Lamina and the driver, but none of a
	// software adapter's, which has threads of its own.
	Submitted float64 `json:"submitted_ms,omitempty"`
	CPUSide   float64 `json:"cpu_side_ms,omitempty"`
	// HeapBytes is the growth of the live Go heap from before the scene is loaded to
	// the end of the warm-up, for a scene that sets HeapFrames.
	HeapBytes int64          `json:"heap_bytes,omitempty"`
	Threads   int            `json:"threads"`
	Note      string         `json:"note"`
	Metrics   *metrics.Frame `json:"metrics,omitempty"`
}

func workloadNames() (names []string) {
	for _, s := range scenes.Workloads {
		names = append(names, s.Name)
	}
	return names
}

func wideNames() (names []string) {
	for _, p := range scenes.Wide {
		names = append(names, p.Name)
	}
	return names
}

func sceneNames() string {
	return strings.Join(workloadNames(), ", ") + "; or, with /small or /large, " + strings.Join(wideNames(), ", ")
}

func (cfg config) check() error {
	switch {
	case cfg.frames < 1 || cfg.frames > maxFrames:
		return fmt.Errorf("-frames must be from 1 to %d", maxFrames)
	case cfg.warmUp < 1 || cfg.warmUp > maxFrames:
		return fmt.Errorf("-warm-up must be from 1 to %d", maxFrames)
	case cfg.threads < 1:
		return errors.New("-threads must be at least 1")
	case !(cfg.limit >= 0):
		return errors.New("-limit must not be negative")
	}
	return nil
}

// measure times a scene in this process.
func measure(ctx context.Context, cfg config) (r result, err error) {
	scene, ok := scenes.Find(cfg.workload)
	if !ok {
		return r, fmt.Errorf("unknown workload %q: use one of %s", cfg.workload, sceneNames())
	}
	if err := cfg.check(); err != nil {
		return r, err
	}
	c, err := compositor.New(compositor.Options{Backend: cfg.backend, Threads: cfg.threads, Scale: scene.Scale, Background: scene.Background()})
	if err != nil {
		return r, err
	}
	defer c.Close()
	target, err := c.NewTexture(scene.Pixels().X, scene.Pixels().Y)
	if err != nil {
		return r, err
	}
	// As for the peers, the target starts filled, and so its memory is mapped.
	if _, err := c.Render(target); err != nil {
		return r, err
	}
	c.Invalidate()
	var baselineHeap int64
	if scene.HeapFrames > 0 {
		baselineHeap = measureLiveHeap()
	}
	step, err := scene.Load(c, cfg.corpus)
	if err = errors.Join(err, c.Wait()); err != nil {
		return r, err
	}
	if cfg.profile != "" {
		f, createErr := os.Create(cfg.profile)
		if createErr != nil {
			return r, createErr
		}
		defer func() { pprof.StopCPUProfile(); err = errors.Join(err, f.Close()) }()
		if err := pprof.StartCPUProfile(f); err != nil {
			return r, err
		}
	}

	t := timer{c: c, target: target, step: step, gpu: c.Info().Backend == compositor.WebGPU}
	if t.gpu {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
	}
	if err := t.run(ctx, max(cfg.warmUp, scene.HeapFrames), max(1, scene.HeapFrames), cfg.limit/2); err != nil {
		return r, err
	}
	r = result{Engine: "lamina-" + c.Info().Backend.String(), Workload: cfg.workload, Threads: cfg.threads, Note: "Lamina on " + c.Info().Device, First: t.whole[0]}
	if scene.HeapFrames > 0 {
		r.HeapBytes = measureLiveHeap() - baselineHeap
	}
	if err := t.run(ctx, cfg.frames, minFrames, cfg.limit); err != nil {
		return r, err
	}
	r.Median, r.P99 = middle(t.whole), t.whole[(len(t.whole)*99+99)/100-1]
	if t.gpu {
		r.Submitted, r.CPUSide = middle(t.submitted), middle(t.own)
	}
	if cfg.metrics {
		r.Metrics = &t.last.Metrics
	}
	if cfg.png == "" {
		return r, nil
	}
	img, err := target.Image()
	if err != nil {
		return r, err
	}
	return r, pngfile.Write(cfg.png, img)
}

// measureLiveHeap returns the size in bytes of the reachable Go heap.
func measureLiveHeap() int64 {
	runtime.GC()
	runtime.GC() // sync.Pool entries survive one collection
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// A timer draws frames, and keeps the times of its latest run.
type timer struct {
	c                     *compositor.Compositor
	target                compositor.Target
	step                  func(f int) error
	gpu                   bool
	next                  int
	last                  compositor.Frame
	whole, submitted, own []float64
}

// run draws most frames, or as few as least if they take over limit seconds.
func (t *timer) run(ctx context.Context, most, least int, limit float64) (err error) {
	t.whole, t.submitted, t.own = make([]float64, 0, most), make([]float64, 0, most), make([]float64, 0, most)
	ms := func(d time.Duration) float64 { return float64(d/10) / 1e5 }
	for begun := time.Now(); len(t.whole) < most && err == nil; t.next++ {
		if limit > 0 && len(t.whole) >= least && time.Since(begun).Seconds() > limit {
			break
		}
		var own time.Duration
		if t.gpu {
			own = threadTime()
		}
		start := time.Now()
		stepErr := t.step(t.next)
		t.last, err = t.c.Render(t.target)
		if t.gpu {
			t.submitted = append(t.submitted, ms(time.Since(start)))
		}
		waitErr := t.c.Wait()
		t.whole = append(t.whole, ms(time.Since(start)))
		if t.gpu {
			t.own = append(t.own, ms(threadTime()-own))
		}
		err = errors.Join(stepErr, err, t.last.Rejected, waitErr, ctx.Err())
	}
	return err
}

// middle sorts values and returns their median, or the greater of two.
func middle(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}
