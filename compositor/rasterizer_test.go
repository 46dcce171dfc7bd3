package compositor_test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

// stencilStage forces coverage on to the GPU.
func stencilStage(t *testing.T, budget int64, w, h int) *stage {
	t.Helper()
	return newStage(t, compositor.Options{Backend: compositor.WebGPU, Rasterizer: compositor.RasterizeGPU, PathAtlasBudget: budget}, w, h)
}

// scribble returns a path through n random points of a square.
func scribble(seed uint64, n int, square geom.Rect) geom.Path {
	rng, xy := rand.New(rand.NewPCG(seed, 1)), make([]float64, 0, 2*n)
	for range n {
		xy = append(xy, square.Min.X+square.Dx()*rng.Float64(), square.Min.Y+square.Dy()*rng.Float64())
	}
	return polygon(true, xy...)
}

func nestedCircles(n int, center geom.Point, pitch float64) geom.Path {
	var b geom.Builder
	for i := n; i > 0; i-- {
		b.AddBox(geom.Ellipse(geom.Rect{Min: center, Max: center}.Outset(pitch * float64(i))))
	}
	return b.Path()
}

// mixed draws paths among boxes and text, whose texels come from the CPU.
func mixed(seed uint64, n int) func(*picture.Recorder) {
	return func(r *picture.Recorder) {
		for i := range n {
			at := geom.Pt(float64(i*37%200), float64(i*53%200))
			r.FillPath(scribble(seed+uint64(i), 7, geom.XYWH(at.X, at.Y, 110, 110)), geom.FillRule(i%2), black)
			r.FillRoundRect(geom.XYWH(at.X, at.Y, 60, 50), 3+float64(i+int(seed))/9, white)
		}
		label(fmt.Sprint(seed), 20, black)(r)
	}
}

func TestGPUCoverageMatchesTheCPUs(t *testing.T) {
	const w, h = 333, 530
	view := geom.XYWH(0, 0, w, h)
	paths := map[string]geom.Path{
		"scribble":      scribble(1, 40, view),
		"beyond":        scribble(2, 40, view.Outset(900)),
		"far":           polygon(true, -1e15, -1e15, 1e15, 1e15+200, -3e17, 1e12),
		"around":        polygon(true, -1e9, -1e9, 1e9, -2e9, 1e9, 1e9, -1e9, 1e9),
		"whole pixels":  polygon(true, 16, 4, 160, 4, 160, 252, 300, 252, 300, 504, 16, 504, 16, 100, 200, 100, 200, 120, 16, 120),
		"sliver":        polygon(true, 100.2, -5, 100.21, 600, 100.6, 600),
		"speck":         polygon(true, 5.1, 5.1, 5.9, 5.2, 5.5, 5.8),
		"deep windings": nestedCircles(300, geom.Pt(160.3, 250.6), 1.37),
	}
	gpu, cpu := stencilStage(t, 0, w, h), cpuStage(t, w, h)
	for name, path := range paths {
		for style, draw := range map[string]func(*picture.Recorder){
			"non-zero": func(r *picture.Recorder) { r.FillPath(path, geom.NonZero, black) },
			"even-odd": func(r *picture.Recorder) { r.FillPath(path, geom.EvenOdd, black) },
			"stroke":   func(r *picture.Recorder) { r.StrokePath(path, paint.Stroke{Width: 2.5, Join: paint.BevelJoin}, black) },
			"dashes": func(r *picture.Recorder) {
				r.StrokePath(path, paint.Stroke{Width: 0.7, Dashes: []float64{90, 60}, Join: paint.BevelJoin}, black)
			},
		} {
			t.Run(name+"/"+style, func(t *testing.T) {
				expected := cpu.show(t, drawing(draw))
				gpu.Root().RemoveChildren()
				drawing(draw)(gpu.Root())
				if n := gpu.frame(t).StenciledPaths; n != 1 && inkArea(expected) > 0 {
					t.Errorf("the GPU rasterised %d paths", n)
				}
				// Each edge that crosses a pixel is rounded, and in a scribble several do.
				scenetest.Match(t, gpu.img, expected, 3)
			})
		}
	}
}

// With hundreds of edges above each pixel, the CPU's fixed point is too coarse to
// serve as the reference.
func TestGPUCoverageOfADenseScribble(t *testing.T) {
	path, s := scribble(3, 1500, geom.XYWH(0, 0, 90, 200)), stencilStage(t, 0, 90, 200)
	s.show(t, drawing(func(r *picture.Recorder) { r.FillPath(path, geom.EvenOdd, black) }))
	snap := func(p geom.Point) geom.Point { return geom.Pt(math.Round(p.X*256)/256, math.Round(p.Y*256)/256) }
	const y, steps = 100, 256
	for x := range 90 {
		points, winding := path.Points(), 0.0
		for i := range points {
			a, b := snap(points[i]), snap(points[(i+1)%len(points)])
			from, to := min(max(a.X, float64(x)), float64(x+1)), min(max(b.X, float64(x)), float64(x+1))
			for step := 0.5; step < steps && from != to; step++ {
				at := a.Lerp(b, (from+(to-from)*step/steps-a.X)/(b.X-a.X))
				winding += (to - from) / steps * min(max(y+1-at.Y, 0), 1)
			}
		}
		if got, expected := s.img.RGBAAt(x, y).A, 255*math.Abs(math.Remainder(winding, 2)); math.Abs(float64(got)-expected) > 2 {
			t.Errorf("coverage at x = %d is %d, expected %.1f", x, got, expected)
		}
	}
}

// A float cannot hold a level of coverage beside a large winding number.
func TestGPUCoverageBelowManyContours(t *testing.T) {
	const bands, each = 20, 8000
	var b geom.Builder
	for i := range bands * each {
		b.AddRect(geom.LTRB(0, float64(1+i/each*8), 1, 3000))
	}
	b.AddRect(geom.LTRB(0, 200+2.0/256, 1, 3000))
	s := stencilStage(t, 0, 1, 210)
	add(s.Root(), 0, 0, func(r *picture.Recorder) { r.FillPath(b.Path(), geom.EvenOdd, black) })
	if n, got := s.frame(t).StenciledPaths, s.img.RGBAAt(0, 200).A; n != 1 || got != 253 {
		t.Errorf("the GPU rasterised %d paths, with coverage %d, expected 253", n, got)
	}
}

// The paths take several sheets of winding numbers, and several rows of pages.
func TestGPUCoverageOfALargeFrame(t *testing.T) {
	const w, h = 1500, 1000
	build, s := drawing(func(r *picture.Recorder) {
		for i, rule := range []geom.FillRule{geom.NonZero, geom.EvenOdd} {
			var b geom.Builder
			for y := -40.0; y < h; y += 14 {
				b.AddPath(polygon(true, -3, y, w+3, y+37, w+3, y+42.5, -3, y+5.5), geom.Translate(0, 7*float64(i)))
			}
			r.FillPath(b.Path(), rule, black)
		}
	}), stencilStage(t, 0, w, h)
	build(s.Root())
	if m := s.frame(t); m.StenciledPaths != 2 || m.Caches.PathAtlas.Bytes < 33<<16 {
		t.Errorf("the GPU rasterised %d paths into %d bytes", m.StenciledPaths, m.Caches.PathAtlas.Bytes)
	}
	scenetest.Match(t, s.img, cpuStage(t, w, h).show(t, build), 2)
}

func TestTooIntricateAPathStaysOnTheCPU(t *testing.T) {
	build, s := drawing(func(r *picture.Recorder) {
		r.FillPath(scribble(1, 40_000, geom.XYWH(2, 2, 20, 20)), geom.EvenOdd, black)
	}), stencilStage(t, 0, 24, 24)
	if build(s.Root()); s.frame(t).StenciledPaths != 0 {
		t.Error("the GPU rasterised it")
	}
	scenetest.Match(t, s.img, cpuStage(t, 24, 24).show(t, build), 0)
}

// Paths must outlive the growth of the pages' texture, their neighbours' uploads, a
// full atlas, a lost device, and the move to the CPU.
func TestGPUCoverageLasts(t *testing.T) {
	for _, budget := range []int64{1, 400 << 10, 0} {
		t.Run(fmt.Sprint(budget), func(t *testing.T) {
			s, cpu := stencilStage(t, budget, 320, 320), cpuStage(t, 320, 320)
			check := func() {
				t.Helper()
				s.Invalidate()
				scenetest.Match(t, s.shot(t), cpu.shot(t), 2)
			}
			for i := range 5 {
				for _, on := range []*stage{s, cpu} {
					add(on.Root(), 0, 0, mixed(uint64(100*i), 1+i*i))
				}
				s.Invalidate()
				if m := s.frame(t); budget == 0 && m.StenciledPaths != int64(1+i*i) || budget == 1 && m.Submissions == 1 {
					t.Errorf("step %d rasterised %d paths in %d submissions", i, m.StenciledPaths, m.Submissions)
				}
				check()
			}
			s.LoseDevice()
			s.AtlasPages()
			if check(); s.Info().Rasterizer != compositor.RasterizeGPU {
				t.Errorf("after a loss the rasteriser is %v", s.Info().Rasterizer)
			}
			for budget == 0 && s.Info().Backend != compositor.CPU {
				s.LoseDevice()
				check()
			}
			if budget == 0 && s.Info().Rasterizer != compositor.RasterizeCPU {
				t.Errorf("on the CPU the rasteriser is %v", s.Info().Rasterizer)
			}
		})
	}
}

func TestGPUCoverageRedrawsInPart(t *testing.T) {
	s := stencilStage(t, 0, 200, 200)
	list := add(s.Root(), 0, 0, func(r *picture.Recorder) {
		r.FillPath(scribble(1, 30, geom.XYWH(0, 0, 200, 1500)), geom.EvenOdd, black)
	})
	list.SetClipRect(geom.XYWH(0, 0, 200, 200))
	small := add(s.Root(), 0, 0, mixed(0, 1))
	s.frame(t)
	for i := range 8 {
		small.SetPicture(record(mixed(uint64(i), 1)))
		small.SetOffset(geom.Pt(float64(i*9), 20))
		s.update(t)
	}
	if n := testing.AllocsPerRun(5, func() {
		small.SetOffset(small.Offset().Add(geom.Pt(1, 0)))
		scenetest.Render(t, s.Compositor, s.img)
	}); n > 0 {
		t.Errorf("a steady frame allocates %v times", n)
	}
}

// waves returns pictures of long paths that all differ.
func waves(n int) (pictures []*picture.Picture) {
	for i := range n {
		var xy []float64
		for x := 0.0; x < 400; x++ {
			xy = append(xy, x, 100+90*math.Sin(x/9+float64(i)))
		}
		pictures = append(pictures, record(func(r *picture.Recorder) { r.StrokePath(polygon(false, xy...), paint.Stroke{Width: 2}, black) }))
	}
	return pictures
}

func TestLivePathsAreNotKept(t *testing.T) {
	pictures := waves(60)
	for _, o := range []compositor.Options{{Backend: compositor.CPU}, {Backend: compositor.WebGPU, Rasterizer: compositor.RasterizeGPU}} {
		t.Run(o.Backend.String(), func(t *testing.T) {
			o.PathAtlasBudget = 1536 << 10 // less than the paths would fill
			s := newStage(t, o, 400, 200)
			still := func(root *compositor.Node) { add(root, 0, 0, mixed(0, 2)) }
			s.show(t, still)
			s.Root().RemoveChildren()
			n, next := s.Root().NewChild(), 0
			step := func() {
				n.SetPicture(pictures[next])
				next++
				scenetest.Render(t, s.Compositor, s.img)
			}
			for range 20 {
				step()
			}
			before := s.frame(t).Caches
			if allocs := testing.AllocsPerRun(len(pictures)-next-1, step); allocs > 0 {
				t.Errorf("a frame allocates %v times", allocs)
			}
			after := s.frame(t).Caches
			if after.PathAtlas.Entries != before.PathAtlas.Entries || after.PathAtlas.Bytes != before.PathAtlas.Bytes || after.CompiledPaths != before.CompiledPaths {
				t.Errorf("the caches went from %+v to %+v", before, after)
			}
			last := func(root *compositor.Node) { root.NewChild().SetPicture(pictures[len(pictures)-1]) }
			scenetest.Match(t, s.img, cpuStage(t, 400, 200).show(t, last), 2)

			// One that comes again is kept after all.
			s.show(t, last)
			if got := s.frame(t).Caches.PathAtlas.Entries; got != after.PathAtlas.Entries+1 {
				t.Errorf("the atlas went from %d entries to %d", after.PathAtlas.Entries, got)
			}
			after = s.frame(t).Caches
			if s.show(t, still); s.frame(t).Caches.PathAtlas.Misses != after.PathAtlas.Misses {
				t.Error("the live paths displaced others")
			}
		})
	}
}

func TestAtlasPagesShowGPUCoverage(t *testing.T) {
	s := stencilStage(t, 0, 64, 64)
	expected := inkArea(s.show(t, drawing(func(r *picture.Recorder) { r.StrokePath(star(32, 32, 28), paint.Stroke{Width: 1}, black) })))
	pages, area := s.AtlasPages(), 0.0
	for _, page := range pages {
		for _, v := range page.Image.(*image.Alpha).Pix {
			area += float64(v) / 255
		}
	}
	if len(pages) != 1 || math.Abs(area-expected) > 0.01 {
		t.Errorf("%d pages hold %g pixels of ink, expected %g", len(pages), area, expected)
	}
}

func TestChoosingARasterizer(t *testing.T) {
	_, err := compositor.New(compositor.Options{Backend: compositor.CPU, Rasterizer: compositor.RasterizeGPU})
	if !errors.Is(err, compositor.ErrNoGPURasterizer) || !strings.Contains(err.Error(), "the back end is the CPU") {
		t.Errorf("forcing the GPU on the CPU back end gives %v", err)
	}
	if _, err := compositor.New(compositor.Options{Rasterizer: 3}); err == nil {
		t.Error("an unknown rasteriser is taken")
	}
	var r compositor.Rasterizer
	if r.Set("gpu") != nil || r != compositor.RasterizeGPU || r.Set("tpu") == nil || r.String() != "gpu" {
		t.Errorf("the flag is %v", r)
	}
	for _, r := range []compositor.Rasterizer{compositor.RasterizeAuto, compositor.RasterizeCPU} {
		s := newStage(t, compositor.Options{Backend: compositor.WebGPU, Rasterizer: r}, 400, 200)
		if got := stencilCounts(t, s); slices.Max(got) != 0 || s.Info().Rasterizer != compositor.RasterizeCPU {
			t.Errorf("%v rasterises on the %v, and the GPU took %v paths", r, s.Info().Rasterizer, got)
		}
	}
}

// stencilCounts returns how many paths the GPU took in each frame of a live path
// beside a small new one.
func stencilCounts(t *testing.T, s *stage) (counts []int64) {
	live, small := s.Root().NewChild(), s.Root().NewChild()
	for i, p := range waves(6) {
		live.SetPicture(p)
		small.SetPicture(record(mixed(uint64(i), 1)))
		counts = append(counts, s.frame(t).StenciledPaths)
	}
	return counts
}

func TestAutoFollowsTheMeasurement(t *testing.T) {
	compositor.SupposeGPUIsFaster(t)
	s := newStage(t, compositor.Options{Backend: compositor.WebGPU}, 400, 200)
	if got, expected := stencilCounts(t, s), []int64{0, 0, 0, 1, 1, 1}; !slices.Equal(got, expected) {
		t.Errorf("the GPU took %v paths, expected %v", got, expected)
	}
}
