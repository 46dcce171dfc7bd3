//go:build (amd64 || arm64) && !nowebgpu

package pages

import (
	"errors"
	"flag"
	"image"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
)

var soakFrames = flag.Int("soak", 900, "`number` of frames in the soak, of which a third are on WebGPU")

// A soak is four rounds that do the same work at slightly different scales. The
// first two fill the caches; the last two must add nothing. Only the first loses
// devices, because a loss would hide what has leaked on one.
const (
	soakRounds   = 4
	soakLosses   = 7 // the eighth in a minute would end on the CPU
	longestVisit = 250
	// pipelineBytes is what a software adapter takes for a pipeline, of which a
	// late frame may need one more.
	pipelineBytes = 4 << 20
)

type soak struct {
	*testing.T
	c      *compositor.Compositor
	assets *Assets
	target compositor.Target
	frames int
	losses int64
}

func TestSoak(t *testing.T) {
	// The budgets are small so that the caches are full early.
	const budget = 1 << 20
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		frames := *soakFrames / 3
		if backend == compositor.CPU {
			frames = *soakFrames - frames
		}
		running, start := goleak.IgnoreCurrent(), measure(t)
		t.Log("at the start:", start)

		s := soak{T: t, assets: bare(t), c: scenetest.New(t, compositor.Options{
			Backend: backend, Threads: 2, GlyphAtlasBudget: budget, PathAtlasBudget: budget, ColorAtlasBudget: budget,
			ColorPictureBudget: budget, CompiledPathBudget: budget, RunBudget: budget, LayerBudget: budget, ImageBudget: budget,
		})}
		s.assets.images = imagequeue.NewCache(imagequeue.CacheOptions{DecodedBytes: budget})
		var after [soakRounds]usage
		for round := range after {
			s.round(round, divideUp(frames, soakRounds))
			after[round] = measure(t)
			t.Logf("after %d frames and %d losses: %v", s.frames, s.losses, after[round])
		}
		full, last := after[1], after[soakRounds-1]
		slack := 4<<20 + max(last.objects-full.objects, 0)*pipelineBytes
		last.within(t, "the second half of the soak", full, usage{heap: 4 << 20, malloc: slack, native: 12<<20 + slack, objects: full.objects / 4, goroutines: 3})
		if got := s.c.Info(); got.Backend != backend || backend == compositor.WebGPU && (last.objects == 0 || s.losses == 0) {
			t.Errorf("the soak ended on %v, with %d objects and %d losses", got, last.objects, s.losses)
		}

		s.c.Close()
		s.target, s.assets = nil, nil
		goleak.VerifyNone(t, running)
		closed := measure(t)
		t.Log("after Close:", closed)
		// The driver stays loaded.
		closed.within(t, "the whole soak", start, usage{heap: 4 << 20, malloc: 4 << 20, native: 160 << 20})
	})
}

func divideUp(a, b int) int { return (a + b - 1) / b }

// round goes through all the pages as often as it takes to draw so many frames.
func (s *soak) round(round, frames int) {
	random := rand.New(rand.NewPCG(1, 2))
	laps := max(divideUp(frames, len(All)*longestVisit), 1)
	for lap := range laps {
		for i, page := range All {
			lose := round == 0 && i == lap%len(All) && lap < soakLosses
			s.visit(page, max(divideUp(frames, laps*len(All)), 3), 1+float64(round)/256, lose, random)
		}
	}
}

// visit opens a page and scrolls, pans and zooms it, changing the scale and the target on the way.
func (s *soak) visit(page Page, frames int, zoom float64, lose bool, random *rand.Rand) {
	size := geom.Pt(320+160*random.Float64(), 200+100*random.Float64())
	v := page.Open(s.c.Root(), size, []Theme{Light, Dark}[random.IntN(2)], s.assets)
	defer v.Close()
	v.ScrollTo(random.Float64() * v.MaxScroll())
	step := 4 + 12*random.Float64()
	for f := range frames {
		if f%50 == 0 || f == frames-1 {
			s.c.SetScale(zoom * []float64{0.375, 0.5, 0.625, 0.75}[random.IntN(4)])
			s.resize(size.Mul(s.c.Scale()), random.IntN(3) == 0)
		}
		if lose && f == 1 && s.c.Info().Backend == compositor.WebGPU {
			s.c.LoseDevice()
			s.losses++
		}
		if y := v.Scroll() + step; y < 0 || y > v.MaxScroll() {
			step = -step
		}
		v.ScrollTo(v.Scroll() + step)
		v.Advance(time.Second / 60)
		for _, part := range v.parts {
			if part.Pan != nil && part.Zoom != nil {
				part.Pan(geom.Pt(step, 0))
				part.Zoom(size.Mul(0.5), 1+math.Sin(float64(f)/20)/20)
			}
		}
		frame, err := s.c.Render(s.target)
		if err = errors.Join(err, frame.Rejected, v.Err()); err != nil || frame.Metrics.DeviceLosses != s.losses {
			s.Fatalf("frame %d, on %s, has seen %d of %d losses: %v", s.frames, page.Name, frame.Metrics.DeviceLosses, s.losses, err)
		}
		s.frames++
	}
}

func (s *soak) resize(size geom.Point, toImage bool) {
	if t, ok := s.target.(*compositor.Texture); ok {
		t.Close()
	}
	if toImage {
		s.target = image.NewRGBA(image.Rect(0, 0, int(size.X), int(size.Y)))
		return
	}
	var err error
	if s.target, err = s.c.NewTexture(int(size.X), int(size.Y)); err != nil {
		s.Fatal(err)
	}
}

func TestLostDevicesLeaveNothing(t *testing.T) {
	assets := bare(t)
	life := func(losses int) usage {
		c := scenetest.New(t, compositor.Options{Backend: compositor.WebGPU})
		v := shapesPage.Open(c.Root(), geom.Pt(320, 120), Light, assets)
		for range losses + 1 {
			scenetest.Image(t, c, 320, 120)
			c.LoseDevice()
		}
		v.Close()
		c.Close()
		u := measure(t)
		t.Logf("after %d more losses: %v", losses, u)
		return u
	}
	first := life(1)
	var last usage
	for range min(max(*soakFrames/10_000, 1), 10) {
		last = life(6)
	}
	last.within(t, "losing devices", first, usage{heap: 1 << 20, malloc: 1 << 20, native: 16 << 20})
}
