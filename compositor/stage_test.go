package compositor_test

import (
	"image"
	"image/draw"
	"math"
	"runtime"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/metrics"
)

// A stage is a compositor with the image that it draws on.
type stage struct {
	*compositor.Compositor
	img *image.RGBA
}

// onStage runs f on each back end.
func onStage(t *testing.T, o compositor.Options, w, h int, f func(t *testing.T, s *stage)) {
	t.Helper()
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		o.Backend = backend
		f(t, newStage(t, o, w, h))
	})
}

func newStage(t *testing.T, o compositor.Options, w, h int) *stage {
	t.Helper()
	return &stage{scenetest.New(t, o), newImage(w, h)}
}

func cpuStage(t *testing.T, w, h int) *stage {
	t.Helper()
	return newStage(t, compositor.Options{Backend: compositor.CPU}, w, h)
}

// frame renders, and checks that every cache is within its budget.
func (s *stage) frame(t *testing.T) *metrics.Frame {
	t.Helper()
	f := scenetest.Render(t, s.Compositor, s.img)
	checkBudgets(t, &f.Metrics)
	return &f.Metrics
}

// shot renders and returns a copy of the pixels.
func (s *stage) shot(t *testing.T) *image.RGBA {
	t.Helper()
	s.frame(t)
	return crop(s.img, 0, 0, s.img.Rect.Dx(), s.img.Rect.Dy())
}

// show replaces the scene and returns its pixels.
func (s *stage) show(t *testing.T, build func(root *compositor.Node)) *image.RGBA {
	t.Helper()
	s.Root().RemoveChildren()
	build(s.Root())
	return s.shot(t)
}

// fresh returns a scene as a new compositor with default budgets draws it, on
// s's back end and at its size and scale.
func (s *stage) fresh(t *testing.T, build func(root *compositor.Node)) *image.RGBA {
	t.Helper()
	other := newStage(t, compositor.Options{Backend: s.Info().Backend, Scale: s.Scale()}, s.img.Rect.Dx(), s.img.Rect.Dy())
	defer other.Close()
	return other.show(t, build)
}

// update renders, and checks that the damage holds every changed pixel and that
// drawing everything again changes none.
func (s *stage) update(t *testing.T) *metrics.Frame {
	t.Helper()
	shown := crop(s.img, 0, 0, s.img.Rect.Dx(), s.img.Rect.Dy())
	f := scenetest.Render(t, s.Compositor, s.img)
	for _, r := range f.Damage {
		draw.Draw(shown, r, s.img, r.Min, draw.Src)
	}
	s.Invalidate()
	scenetest.Match(t, shown, s.shot(t), 0)
	return &f.Metrics
}

func inkArea(img *image.RGBA) float64 {
	area, _ := ink(img, img.Rect)
	return area
}

// matchOutline checks img's coverage against a signed distance in pixels, which
// is negative inside. Pixels wholly more than slack from the outline must be
// empty or have the given alpha.
func matchOutline(t *testing.T, img *image.RGBA, alpha uint8, slack float64, distance func(geom.Point) float64) {
	t.Helper()
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			d, got := distance(geom.Pt(float64(x)+0.5, float64(y)+0.5)), img.RGBAAt(x, y).A
			if margin := math.Sqrt2/2 + slack; got > alpha || d > margin && got != 0 || d < -margin && got != alpha {
				t.Fatalf("alpha is %d at (%d, %d), %.2f px outside the outline", got, x, y, d)
			}
		}
	}
}

func liveHeap() int64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&m)
	return int64(m.HeapAlloc)
}
