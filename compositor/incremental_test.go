package compositor_test

import (
	"flag"
	"fmt"
	"image"
	"image/draw"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/paint"
)

var seeds = flag.Int("seeds", 60, "random scenes to edit on the CPU; WebGPU takes a tenth")

// Random edits to a random tree, mostly under tiny budgets, must give the very
// pixels of a compositor that has drawn nothing before.
func TestIncrementalFramesEqualFreshOnes(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		count := *seeds
		// A new device for each frame would take minutes, so WebGPU's reference is
		// one compositor whose scene is built anew.
		var reference *compositor.Compositor
		if backend == compositor.WebGPU {
			count, reference = count/10, scenetest.New(t, compositor.Options{Backend: backend})
		}
		var peak metrics.Peak
		for seed := range count {
			t.Run(fmt.Sprint(seed), func(t *testing.T) { editRandomly(t, backend, uint64(seed), reference, &peak) })
		}
		if peak.ScrolledPixels == 0 || peak.Submissions < 2 || peak.Compiled.Atlas == 0 || peak.Compiled.Evicted == 0 || peak.Caches.Layers.Evictions == 0 {
			t.Errorf("the edits did not scroll pixels, or did not fill every budget: %v", peak.Frame)
		}
	})
}

func editRandomly(t *testing.T, backend compositor.Backend, seed uint64, reference *compositor.Compositor, peak *metrics.Peak) {
	g := newGenerator(t, seed, 1)
	g.effects = seed%2 == 1
	g.static = seed%3 == 2
	o := compositor.Options{Backend: backend, Threads: 1 + int(seed%3)}
	if seed%5 != 4 {
		setTinyBudgets(g, &o.DeviceOptions)
	}
	c := scenetest.New(t, o)
	nodes := []*compositor.Node{c.Root().NewChild()}
	bounds := image.Rect(0, 0, randomWidth, randomHeight)
	got, shown := image.NewRGBA(bounds), image.NewRGBA(bounds)

	var history []edit
	defer func() {
		for i := 0; t.Failed() && i < len(history); i++ {
			t.Log(history[i].name)
		}
	}()
	for frame := range 25 {
		count, next := pick(g, 1, 1, 2, 4), g.edit
		if frame == 0 {
			count, next = 10, g.add
		}
		for range count {
			e := next()
			e.apply(c, &nodes)
			history = append(history, e)
		}
		f, err := c.Render(got)
		if err != nil {
			t.Fatal(err)
		}
		peak.Add(&f.Metrics)
		checkBudgets(t, &f.Metrics)
		// A host that copies only the damage must end with the same picture.
		for _, r := range f.Damage {
			draw.Draw(shown, r, got, r.Min, draw.Src)
		}
		scenetest.Match(t, shown, got, 0)
		scenetest.Match(t, got, replay(t, history, reference, bounds.Size()), 0)
	}
}

func setTinyBudgets(g *generator, o *compositor.DeviceOptions) {
	o.GlyphAtlasBudget, o.PathAtlasBudget, o.CompiledPathBudget, o.LayerBudget = 1, 200<<10, 4<<10, 700<<10
	o.ColorAtlasBudget, o.ColorPictureBudget = 1, 16<<10
	o.RunBudget = pick[int64](g, 8<<10, 1<<20)
}

func replay(t *testing.T, history []edit, c *compositor.Compositor, size image.Point) *image.RGBA {
	if c == nil {
		c = scenetest.New(t, compositor.Options{Backend: compositor.CPU, Threads: 1})
		defer c.Close()
	}
	c.SetScale(1)
	c.SetBackground(paint.Transparent)
	nodes := []*compositor.Node{c.Root().NewChild()}
	defer c.Root().RemoveChildren()
	for _, e := range history {
		e.apply(c, &nodes)
	}
	img := newImage(size.X, size.Y)
	if _, err := c.Render(img); err != nil {
		t.Fatal(err)
	}
	return img
}
