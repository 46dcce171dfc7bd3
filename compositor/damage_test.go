package compositor_test

import (
	"image"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

// scrollingList gives parent a list of 100 rows, 20 units high, in a view of 200×160.
func scrollingList(parent *compositor.Node) *compositor.Node {
	list := parent.NewChild()
	list.SetClipRect(geom.XYWH(0, 0, 200, 160))
	for i := range 100 {
		row := add(list, 4, float64(20*i), label("A row of the list"[i%5:], 13, black))
		add(row, 140, 0, func(r *picture.Recorder) { r.FillPath(star(9, 9, 8), geom.NonZero, blue) })
	}
	return list
}

func TestUnchangedSceneDrawsNothing(t *testing.T) {
	onStage(t, compositor.Options{}, 200, 160, func(t *testing.T, s *stage) {
		list := scrollingList(s.Root())
		n := add(s.Root(), 5, 5, pair)
		set := func() {
			n.SetOffset(geom.Pt(5, 5))
			n.SetPicture(n.Picture())
			n.SetTransform(geom.Rotate(0.1))
			n.SetOpacity(0.5)
			n.SetVisible(true)
			n.SetFilters(paint.Blur(1))
			n.SetClipPath(star(20, 20, 20), geom.NonZero)
			list.SetClipRect(geom.XYWH(0, 0, 200, 160))
			list.SetScroll(geom.Pt(0, 7))
			s.Root().Append(n)
			s.SetScale(1)
			s.SetBackground(paint.White)
		}
		set()
		first := s.frame(t)
		set()
		clear(s.img.Pix)
		f := scenetest.Render(t, s.Compositor, s.img)
		if len(f.Damage) != 0 || inkArea(s.img) != 0 {
			t.Errorf("the frame drew %v", f.Damage)
		}
		metrics.Limits{"number": first.Number, "draw_calls": 0, "instances": 0, "nodes_visited": 0, "uploaded_bytes": 0}.Assert(t, &f.Metrics)
		if n := testing.AllocsPerRun(10, func() { _, _ = s.Render(s.img) }); n != 0 {
			t.Errorf("an idle frame allocates %v times", n)
		}
	})
}

func TestCaretCostsItsOwnSize(t *testing.T) {
	onStage(t, compositor.Options{}, 800, 500, func(t *testing.T, s *stage) {
		cell := record(label("x", 9, black))
		for i := range 5000 {
			add(s.Root(), float64(i%100*8), float64(i/100*10), func(r *picture.Recorder) { r.Picture(cell) })
		}
		caret := add(s.Root(), 403, 252, rect(2, 16, red))
		shots := [2]*image.RGBA{s.shot(t)}
		for i := 1; i < 6; i++ {
			caret.SetVisible(i%2 == 0)
			f := scenetest.Render(t, s.Compositor, s.img)
			if expected := image.Rect(403, 252, 405, 268); len(f.Damage) != 1 || !expected.In(f.Damage[0]) || !f.Damage[0].In(expected.Inset(-2)) {
				t.Errorf("the damage is %v, expected about %v", f.Damage, expected)
			}
			metrics.Limits{"nodes_visited": 16, "instances": 12, "damaged_pixels": 120, "compiled.picture": 0, "uploaded_bytes": 4096}.Assert(t, &f.Metrics)
			if shots[i%2] == nil {
				shots[i%2] = s.shot(t)
			}
			scenetest.Match(t, s.img, shots[i%2], 0)
		}
	})
}

func TestDamageFollowsChanges(t *testing.T) {
	box := image.Rect(20, 20, 30, 30)
	cases := map[string]struct {
		edit     func(n *compositor.Node)
		expected []image.Rectangle
	}{
		"move":    {func(n *compositor.Node) { n.SetOffset(geom.Pt(150, 120)) }, []image.Rectangle{box, box.Add(image.Pt(130, 100))}},
		"leave":   {func(n *compositor.Node) { n.SetOffset(geom.Pt(-50, 0)) }, []image.Rectangle{box}},
		"remove":  {(*compositor.Node).Remove, []image.Rectangle{box}},
		"fade":    {func(n *compositor.Node) { n.SetOpacity(0.5) }, []image.Rectangle{box}},
		"repaint": {func(n *compositor.Node) { n.SetPicture(record(rect(5, 5, blue))) }, []image.Rectangle{box}},
		"child":   {func(n *compositor.Node) { add(n, 100, 0, rect(10, 10, blue)) }, []image.Rectangle{box.Add(image.Pt(100, 0))}},
		"blur":    {func(n *compositor.Node) { n.SetFilters(paint.Blur(1)) }, []image.Rectangle{box.Inset(-3)}},
		"unseen":  {func(n *compositor.Node) { add(n, 500, 0, pair) }, nil},
	}
	onStage(t, compositor.Options{}, 200, 160, func(t *testing.T, s *stage) {
		for name, c := range cases {
			var n *compositor.Node
			s.show(t, func(root *compositor.Node) { n = add(root, 20, 20, rect(10, 10, red)) })
			c.edit(n)
			got := scenetest.Render(t, s.Compositor, s.img).Damage
			matched := 0
			for _, r := range got {
				for _, expected := range c.expected {
					if expected.In(r) && r.In(expected.Inset(-4)) {
						matched++
					}
				}
			}
			if matched != len(c.expected) || len(got) != len(c.expected) {
				t.Errorf("%s: the damage is %v, expected about %v", name, got, c.expected)
			}
		}
	})
}

func TestScrollingMovesPixels(t *testing.T) {
	const strip = 200 * 3
	cases := map[string]struct {
		dress  func(root, list *compositor.Node)
		damage int64
	}{
		"bare": {func(_, _ *compositor.Node) {}, strip},
		"over a background": {func(root, list *compositor.Node) {
			root.InsertBefore(add(root, 0, 0, rect(200, 160, yellow)), list)
		}, strip},
		"under a scrollbar": {func(root, _ *compositor.Node) {
			add(root, 190, 30, func(r *picture.Recorder) { r.FillRoundRect(geom.XYWH(0, 0, 6, 40), 3, black.Fade(0.4)) })
		}, strip + 12*50},
		"in a rounded clip": {func(_, list *compositor.Node) { list.SetClip(geom.Rounded(geom.XYWH(0, 0, 200, 160), 8)) }, strip + 2*200*9},
		"under a header": {func(root, _ *compositor.Node) {
			add(add(root, 0, 0, rect(200, 24, green)), 4, 2, label("Header", 14, white))
		}, strip + 200*30},
	}
	onStage(t, compositor.Options{Background: paint.White}, 200, 160, func(t *testing.T, s *stage) {
		for name, c := range cases {
			t.Run(name, func(t *testing.T) {
				var list *compositor.Node
				s.show(t, func(root *compositor.Node) {
					list = scrollingList(root)
					list.SetScroll(geom.Pt(0, 10))
					c.dress(root, list)
				})
				for _, y := range []float64{13, 16.2, 13.4, 10} {
					list.SetScroll(geom.Pt(0, y))
					m := s.update(t)
					if m.ScrolledPixels < 200*160*3/4 || m.Compiled.Total() != 0 || m.DamagedPixels > c.damage {
						t.Errorf("at %v: %d pixels moved, %d drawn (expected at most %d), compiled %+v", y, m.ScrolledPixels, m.DamagedPixels, c.damage, m.Compiled)
					}
				}
			})
		}
	})
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	build, _ := debug.ReadBuildInfo()
	racing := build != nil && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
	onStage(t, compositor.Options{Threads: 2}, 320, 240, func(t *testing.T, s *stage) {
		if racing && s.Info().Backend == compositor.WebGPU {
			t.Skip("the race detector drops what purego keeps in a sync.Pool")
		}
		texture, err := s.NewTexture(320, 240)
		if err != nil {
			t.Fatal(err)
		}
		list := scrollingList(s.Root())
		card := add(s.Root(), 0, 0, func(r *picture.Recorder) {
			r.Shadow(geom.Rounded(geom.XYWH(0, 0, 80, 50), 8), paint.Shadow{Sigma: 3, Color: paint.Black})
			r.FillRoundRect(geom.XYWH(0, 0, 80, 50), 8, paint.Linear(geom.Pt(0, 0), geom.Pt(80, 0), rainbow...))
			r.StrokePath(star(60, 30, 14), paint.Stroke{Width: 2}, white)
			label("Card", 14, black)(r)
		})
		add(card, 10, 20, pair).SetOpacity(0.5)
		for kind, target := range map[string]compositor.Target{"texture": texture, "image": s.img} {
			for _, step := range []float64{1, 0.3} {
				cycle := func() {
					for f := range 12 {
						card.SetOffset(geom.Pt(150+step*float64(f), 100+step*float64(f)))
						list.SetScroll(geom.Pt(0, 5*step*float64(f)))
						if frame, err := s.Render(target); err != nil || len(frame.Damage) == 0 {
							t.Fatalf("frame %d drew nothing: %v", f, err)
						}
					}
				}
				cycle()
				if n := testing.AllocsPerRun(2, cycle); n != 0 {
					t.Errorf("to the %s, in steps of %v: %v allocations in 12 frames", kind, step, n)
				}
			}
		}
	})
}

func TestCachedNodeIsDrawnOnce(t *testing.T) {
	onStage(t, compositor.Options{}, 240, 200, func(t *testing.T, s *stage) {
		panel := s.Root().NewChild()
		list := scrollingList(panel)
		expected := s.shot(t)
		panel.SetCached(true)
		scenetest.Match(t, s.shot(t), expected, 0)
		for name, edit := range map[string]func(){
			"move":  func() { panel.SetOffset(geom.Pt(20.3, 10.6)) },
			"fade":  func() { panel.SetOpacity(0.5) },
			"cover": func() { add(s.Root(), 50, 50, rect(30, 30, red.Fade(0.5))) },
		} {
			hits := s.frame(t).Caches.Layers.Hits
			edit()
			if m := s.update(t); m.Caches.Layers.Hits == hits || m.RunsReused > 1 || m.Instances > 6 {
				t.Errorf("%s drew the content again: %v", name, m)
			}
		}
		before := s.shot(t)
		list.SetScroll(geom.Pt(0, 30))
		if levels, _ := scenetest.Difference(s.shot(t), before); levels == 0 {
			t.Error("a change inside does not show")
		}
		list.SetScroll(geom.Point{})
		scenetest.Match(t, s.shot(t), before, 0)
	})
}

func TestLayersKeepToTheirBudget(t *testing.T) {
	scene := func(root *compositor.Node) {
		for i := range 30 {
			n := add(root, float64(i%6*20), float64(i/6*20), stripes(100, 100))
			add(n, 10, 10, pair).SetFilters(paint.Blur(2))
			n.SetOpacity(0.5)
			n.SetCached(i%2 == 0)
		}
		huge := add(root, -1e5, -1e5, rect(2e5, 2e5, red.Fade(0.2)))
		huge.SetFilters(paint.Blur(2))
		huge.SetCached(true)
	}
	for _, budget := range []int64{1, 300 << 10} {
		onStage(t, compositor.Options{LayerBudget: budget}, 200, 180, func(t *testing.T, s *stage) {
			scenetest.Match(t, s.show(t, scene), s.fresh(t, scene), 0)
			if got := s.frame(t).Caches.Layers.Budget; got != budget {
				t.Errorf("the budget is %d, expected %d", got, budget)
			}
		})
	}
}
