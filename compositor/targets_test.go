package compositor_test

import (
	"fmt"
	"image"
	"image/draw"
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/paint"
)

// A mirroredTarget is a target with the copy that a host makes from the reported damage alone.
type mirroredTarget struct {
	compositor.Target
	mirror *image.RGBA
}

// readTarget returns a copy of the pixels of target, at the origin.
func readTarget(t testing.TB, target compositor.Target) *image.RGBA {
	t.Helper()
	if texture, ok := target.(*compositor.Texture); ok {
		return readTexture(t, texture)
	}
	bounds := target.Bounds()
	return crop(target.(*image.RGBA), bounds.Min.X, bounds.Min.Y, bounds.Dx(), bounds.Dy())
}

func newTexture(t testing.TB, c *compositor.Compositor, width, height int) *compositor.Texture {
	t.Helper()
	texture, err := c.NewTexture(width, height)
	succeed(t, err)
	return texture
}

// A randomScene is a compositor with its edits so far and its targets.
type randomScene struct {
	*compositor.Compositor
	generator *generator
	nodes     []*compositor.Node
	history   []edit
	targets   []mirroredTarget
	// buffer holds the targets that are sub-images, and bufferMirror their mirrors.
	buffer, bufferMirror *image.RGBA
}

func (s *randomScene) applyEdits(count int, next func() edit) {
	for range count {
		e := next()
		e.apply(s.Compositor, &s.nodes)
		s.history = append(s.history, e)
	}
}

func (s *randomScene) newTarget(t *testing.T) mirroredTarget {
	g := s.generator
	size := pick(g, image.Pt(randomWidth, randomHeight), image.Pt(160, 120), image.Pt(90, 240), image.Pt(1+g.IntN(320), 1+g.IntN(240)))
	switch g.IntN(3) {
	case 0:
		return mirroredTarget{newImage(size.X, size.Y), newImage(size.X, size.Y)}
	case 1:
		return mirroredTarget{newTexture(t, s.Compositor, size.X, size.Y), newImage(size.X, size.Y)}
	}
	bounds := image.Rectangle{Max: size}.Add(image.Pt(pick(g, 0, 90, 160, 320), pick(g, 0, 120, 240)))
	return mirroredTarget{s.buffer.SubImage(bounds), s.bufferMirror.SubImage(bounds).(*image.RGBA)}
}

// renderAndCompare renders to target, and compares it and its mirror with the same scene built anew on reference.
func (s *randomScene) renderAndCompare(t *testing.T, target mirroredTarget, reference *compositor.Compositor, peak *metrics.Peak) {
	f, err := s.Render(target.Target)
	succeed(t, err)
	peak.Add(&f.Metrics)
	bounds, got := target.Bounds(), readTarget(t, target.Target)
	s.history = append(s.history, edit{
		fmt.Sprintf("Render to %T %v: %v", target.Target, bounds, f.Damage), func(*compositor.Compositor, *[]*compositor.Node) {},
	})
	for i, r := range f.Damage {
		if !r.In(bounds) || slices.ContainsFunc(f.Damage[:i], r.Overlaps) {
			t.Errorf("damage %v is not disjoint within %v", f.Damage, bounds)
		}
		draw.Draw(target.mirror, r, got, r.Min.Sub(bounds.Min), draw.Src)
	}
	scenetest.Match(t, readTarget(t, target.mirror), got, 0)
	scenetest.Match(t, got, replay(t, s.history, reference, bounds.Size()), 0)
	for i := 0; t.Failed() && i < len(s.history); i++ {
		t.Log(s.history[i].name)
	}
	if t.Failed() {
		t.FailNow()
	}
}

// Random edits, rendered to several targets in random order by one or two compositors on a device,
// must give the pixels of a compositor that has drawn nothing before.
func TestFramesOnSeveralTargetsEqualFreshOnes(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		count := *seeds / 2
		var reference *compositor.Compositor
		if backend == compositor.WebGPU {
			count, reference = *seeds/15, scenetest.New(t, compositor.Options{Backend: backend})
		}
		var peak metrics.Peak
		for seed := range uint64(count) {
			t.Run(fmt.Sprint(seed), func(t *testing.T) { editOnSeveralTargets(t, backend, seed, reference, &peak) })
		}
		if peak.ScrolledPixels == 0 || peak.Compiled.Evicted == 0 {
			t.Errorf("the edits did not scroll pixels, or did not fill the budgets: %v", peak.Frame)
		}
	})
}

func editOnSeveralTargets(t *testing.T, backend compositor.Backend, seed uint64, reference *compositor.Compositor, peak *metrics.Peak) {
	g, o := newGenerator(t, seed, 7), compositor.DeviceOptions{Backend: backend, Threads: 1 + int(seed%2)}
	if seed%5 != 4 {
		setTinyBudgets(g, &o)
		o.ImageBudget = pick[int64](g, 1, 0)
	}
	device := newDevice(t, o)
	var scenes []*randomScene
	for stream := range 1 + seed%2 {
		s := &randomScene{Compositor: scenetest.New(t, compositor.Options{Device: device})}
		s.buffer, s.bufferMirror = newImage(640, 480), newImage(640, 480)
		s.generator, s.nodes = newGenerator(t, seed, 8+stream), []*compositor.Node{s.Root().NewChild()}
		s.generator.image, s.generator.colorFont, s.generator.static = g.image, g.colorFont, seed%4 == 3
		s.applyEdits(10, s.generator.add)
		for range pick(g, 2, 3, 4, compositor.MaxTargets+1) {
			s.targets = append(s.targets, s.newTarget(t))
		}
		scenes = append(scenes, s)
	}
	for range 30 {
		s := pick(g, scenes...)
		s.applyEdits(pick(g, 0, 1, 1, 3), s.generator.edit)
		if g.chance(30) {
			s.HitTest(geom.Point{}) // finds the damage before the target is known
		}
		index := g.IntN(len(s.targets))
		if g.chance(10) {
			if texture, ok := s.targets[index].Target.(*compositor.Texture); ok {
				texture.Close()
			}
			s.targets[index] = s.newTarget(t)
		}
		if g.chance(3) {
			_, err := s.Render(newImage(0, 0))
			succeed(t, err)
		}
		s.renderAndCompare(t, pick(g, s.targets...), reference, peak)
	}
}

func TestReturningToATargetDrawsOnlyItsDamage(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		c, buffer := scenetest.New(t, compositor.Options{Backend: backend, Background: paint.White}), newImage(400, 100)
		add(c.Root(), 5, 40, label("Several targets", 14, black))
		caret := add(c.Root(), 0, 0, rect(4, 4, red))
		for name, targets := range map[string][]compositor.Target{
			"images":     {newImage(200, 100), newImage(200, 100)},
			"sub-images": {buffer.SubImage(image.Rect(0, 0, 200, 100)), buffer.SubImage(image.Rect(200, 0, 400, 100))},
			"textures":   {newTexture(t, c, 200, 100), newTexture(t, c, 90, 300), newTexture(t, c, 64, 64)},
			"mixed":      {newImage(200, 100), newTexture(t, c, 90, 300), newImage(64, 64)},
		} {
			var step int
			var damagedPixels int64
			renderEach := func() {
				for _, target := range targets {
					step++
					caret.SetOffset(geom.Pt(float64(step%7), 0))
					damagedPixels = max(damagedPixels, scenetest.Render(t, c, target).Metrics.DamagedPixels)
				}
			}
			for range 7 {
				renderEach()
			}
			damagedPixels = 0
			allocations := testing.AllocsPerRun(20, renderEach)
			if damagedPixels == 0 || damagedPixels > 14*8 || allocations > 0 {
				t.Errorf("%s: up to %d pixels drawn in a frame, with %v allocations", name, damagedPixels, allocations)
			}
		}
	})
}

func TestScrollAfterAnUndamagedFrameOnAnotherTarget(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		c, large, small := scenetest.New(t, compositor.Options{Backend: backend}), newImage(200, 200), newImage(20, 20)
		list := add(c.Root(), 100, 0, label("A", 150, black))
		list.SetClipRect(geom.XYWH(0, 0, 100, 200))
		for step := range 4 {
			scenetest.Render(t, c, small)
			list.SetScroll(geom.Pt(0, float64(step)))
			scenetest.Render(t, c, large)
		}
		scenetest.Match(t, large, scenetest.Image(t, c, 200, 200), 0)
	})
}

func TestDamageFoundForAClosedTargetStaysWithinTheNext(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		c := scenetest.New(t, compositor.Options{Backend: backend})
		large, small := newTexture(t, c, 200, 200), newImage(50, 50)
		scenetest.Render(t, c, small)
		scenetest.Render(t, c, large)
		add(c.Root(), 40, 40, rect(60, 60, red))
		c.HitTest(geom.Point{})
		large.Close()
		if f := scenetest.Render(t, c, small); len(f.Damage) != 1 || !f.Damage[0].In(small.Rect) {
			t.Errorf("the damage of %v is %v", small.Rect, f.Damage)
		}
	})
}
