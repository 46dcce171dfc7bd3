package compositor_test

import (
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

func TestAPictureThatKeepsMovingIsCompiledOnceForEachPhase(t *testing.T) {
	card := func(text string) *picture.Picture {
		return record(func(r *picture.Recorder) {
			r.FillRoundRect(geom.XYWH(0, 0, 60, 30), 8, paint.Linear(geom.Pt(0, 0), geom.Pt(0, 30), rainbow...))
			r.PushClip(geom.Rounded(geom.XYWH(0, 0, 60, 30), 8))
			label(text, 14, black)(r)
		})
	}
	cpu := compositor.Options{Backend: compositor.CPU}
	moving, i := newViewer(t, cpu, card("one"), 100, 60), 0
	place := func(v *viewer) compositor.Frame {
		v.node.SetOffset(geom.Pt(float64(i%12)*0.25, float64(i/4%12)*0.25))
		return scenetest.Render(t, v.Compositor, v.target)
	}
	for _, p := range []*picture.Picture{moving.node.Picture(), card("two")} {
		moving.node.SetPicture(p)
		for step := range 48 {
			i++
			m, fresh := place(moving).Metrics, newViewer(t, cpu, p, 100, 60)
			place(fresh)
			scenetest.Match(t, moving.target, fresh.target, 0)
			if step > 20 && m.Compiled.Total() != 0 {
				t.Fatalf("step %d compiled %+v", step, m.Compiled)
			}
		}
	}
	if n := testing.AllocsPerRun(32, func() { i++; place(moving) }); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
	moving.node.Remove()
	if runs := place(moving).Metrics.Caches.Runs; runs.Entries != 0 || runs.Bytes != 0 {
		t.Errorf("a removed node keeps %+v", runs)
	}
}

func TestAMovingPictureThatKeepsLosingItsPhasesDoesNotAllocate(t *testing.T) {
	card := record(func(r *picture.Recorder) {
		r.FillRoundRect(geom.XYWH(0, 0, 30, 20), 8, paint.Linear(geom.Pt(0, 0), geom.Pt(0, 20), rainbow...))
		r.PushClip(geom.Rounded(geom.XYWH(0, 0, 20, 20), 8))
		label("one", 14, black)(r)
	})
	pictures := []*picture.Picture{card, record(label("two", 14, black))}
	for name, change := range map[string]func(n *compositor.Node, i int){
		"changing": func(n *compositor.Node, i int) { n.SetPicture(pictures[i/10%2]) },
		"pulsing":  func(n *compositor.Node, i int) { n.SetTransform(geom.Scale(1+float64(i/10%2), 1)) },
		"between phases": func(n *compositor.Node, _ int) {
			n.SetAnimating(true)
			n.SetTransform(geom.Scale(1.5, 1.5))
		},
	} {
		v := newViewer(t, compositor.Options{Backend: compositor.CPU, Threads: 1}, card, 100, 40)
		cycles := func() {
			for i := range 240 {
				v.node.SetOffset(geom.Pt(float64(i%80)*5/16, 0))
				change(v.node, i)
				scenetest.Render(t, v.Compositor, v.target)
			}
		}
		cycles()
		if n := testing.AllocsPerRun(2, cycles); n != 0 {
			t.Errorf("%s: %v allocations in 240 frames", name, n)
		}
	}
}

func TestIdlePhasesAreGivenBack(t *testing.T) {
	v := newViewer(t, compositor.Options{Backend: compositor.CPU}, record(label("two", 14, black)), 100, 40)
	move := func(frames int) metrics.Cache {
		var f compositor.Frame
		for i := range frames {
			v.node.SetOffset(geom.Pt(float64(i%80)*5/16, 0))
			f = scenetest.Render(t, v.Compositor, v.target)
		}
		return f.Metrics.Caches.Runs
	}
	before := move(40)
	v.node.SetVisible(false)
	var idle metrics.Cache
	for range 700 {
		v.Invalidate()
		idle = scenetest.Render(t, v.Compositor, v.target).Metrics.Caches.Runs
	}
	v.node.SetVisible(true)
	if after := move(40); before.Entries < 4 || idle.Bytes != 0 || after.Entries != before.Entries {
		t.Errorf("moving: %+v; idle: %+v; moving again: %+v", before, idle, after)
	}
}

// Other threads write the masks of a flood while the frame is compiled, and its dots get no entries.
func TestFloodsOfSmallShapesHaveThePixelsOfAFreshFrame(t *testing.T) {
	const count, side = 1500, 400
	build := func(o compositor.Options) (*viewer, func(f int)) {
		v := newViewer(t, o, nil, side, side)
		nodes := make([]*compositor.Node, count)
		for i := range nodes {
			size := 4 + float64(i)/150
			nodes[i] = add(v.node, 0, 0, func(r *picture.Recorder) {
				r.FillPath(polygon(true, 0, 0, size, 1, 2, size), geom.NonZero, paint.Solid(paint.RGBA(0x2040c0a0)))
				if i%3 == 0 {
					r.FillEllipse(geom.XYWH(1, 1, size, size/2), paint.Solid(paint.RGBA(0xc0402080)))
				}
			})
		}
		return v, func(f int) {
			for i, n := range nodes {
				n.SetOffset(geom.Pt(float64(i%40*10)+0.3*float64(f), float64(i/40*10)+0.27*float64(f*(i%3))))
			}
			scenetest.Render(t, v.Compositor, v.target)
		}
	}
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		fresh, draw := build(compositor.Options{Backend: backend, Threads: 1})
		draw(7)
		for _, budget := range []int64{200 << 10, 2 << 20} {
			v, step := build(compositor.Options{Backend: backend, Threads: 3, PathAtlasBudget: budget})
			for f := range 8 {
				step(f)
			}
			scenetest.Match(t, v.target, fresh.target, 0)
		}
	})
}

func TestSpinningTextDoesNotAllocateAndStaysRight(t *testing.T) {
	options, text := compositor.Options{Backend: compositor.CPU, Threads: 1}, record(label("Hello world", 16, black))
	v, turns := newViewer(t, options, text, 120, 120), 0.0
	spin := func() {
		turns += 1.0 / 2048
		v.node.SetTransform(geom.Rotate(turns))
		scenetest.Render(t, v.Compositor, v.target)
	}
	for range 2000 {
		spin()
	}
	if n := testing.AllocsPerRun(500, spin); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
	fresh := newViewer(t, options, text, 120, 120)
	fresh.node.SetTransform(geom.Rotate(turns))
	scenetest.Render(t, fresh.Compositor, fresh.target)
	scenetest.Match(t, v.target, fresh.target, 0)
}

func TestFiltersThatReachFarKeepTheirLayersSmall(t *testing.T) {
	v := newViewer(t, compositor.Options{Backend: compositor.CPU, LayerBudget: 1 << 30}, record(func(r *picture.Recorder) {
		r.PushFilter(paint.DropShadow{Offset: geom.Pt(-1e12, -1e12), Color: paint.Black})
		r.PushFilter(paint.DropShadow{Offset: geom.Pt(-1e12, 9), Color: paint.Black})
		r.FillRect(geom.XYWH(2, 2, 20, 20), red)
	}), 32, 32)
	if m := scenetest.Render(t, v.Compositor, v.target).Metrics; m.Caches.Layers.Bytes > 64<<20 || paint.Color(v.target.RGBAAt(9, 9)) != red.Color() {
		t.Errorf("drew %v with %d bytes of layers", v.target.RGBAAt(9, 9), m.Caches.Layers.Bytes)
	}
}
