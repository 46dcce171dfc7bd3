package pathcache_test

import (
	"image"
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/base/work"
	"github.com/lamina-gfx/lamina/internal/cache/atlas"
	"github.com/lamina-gfx/lamina/internal/cache/pathcache"
)

// An orderRecorder records the ids of the shapes that it receives.
type orderRecorder struct {
	*canvas
	ids []int
}

func (o *orderRecorder) AddCoverage(b pathcache.Batch) {
	o.ids = append(o.ids, b.ShapeID)
	o.canvas.AddCoverage(b)
}

// addMixedShapes adds n paths, ellipses and boxes in turn, which differ for each seed.
func addMixedShapes(a *pathcache.Cache, n, seed int) *orderRecorder {
	targetBounds := image.Rect(0, 0, 800, 800)
	sink := &orderRecorder{canvas: &canvas{Alpha: image.NewAlpha(targetBounds), atlas: a}}
	for i := range n {
		x, y, size := float64(i%50*16)+float64(seed)/128, float64(i/50*16), 6+float64(i%700)/128
		switch i % 3 {
		case 0:
			pentagon := pathcache.Shape{Path: newRegularPolygon(5, size/2), Transform: geom.Translate(x+8, y+8)}
			a.AddShape(i, &pentagon, targetBounds, sink)
		case 1:
			a.AddRing(i, &pathcache.Ring{Outer: geom.Ellipse(geom.XYWH(x, y, size, size))}, targetBounds, sink)
		default:
			a.AddRing(i, &pathcache.Ring{Outer: geom.Rounded(geom.XYWH(x, y, size, 14), 2)}, targetBounds, sink)
		}
	}
	a.Drain(sink)
	return sink
}

func TestPathsAndRingsKeepTheirOrderOnAllThreads(t *testing.T) {
	pool := work.NewPool(3)
	defer pool.Close()
	a := pathcache.New(pathcache.Options{Shared: &atlas.Shared{Pool: pool}})
	expected := addMixedShapes(pathcache.New(pathcache.Options{}), 2500, 0)
	for range 2 {
		got := addMixedShapes(a, 2500, 0)
		assertCoverage(t, got.Alpha, expected.Alpha, 0)
		if !slices.IsSorted(got.ids) || a.HasPending() {
			t.Errorf("the shapes came out of order, or not at all")
		}
	}
}

// A batchBuffer keeps its batches, as a compositor does until it submits.
type batchBuffer []pathcache.Batch

func (l *batchBuffer) AddCoverage(b pathcache.Batch) {
	b.Spans = slices.Clone(b.Spans)
	*l = append(*l, b)
}

func newFlatPath(length float64) geom.Path {
	var b geom.Builder
	b.MoveTo(geom.Point{})
	b.LineTo(geom.Pt(length/2, 0))
	b.LineTo(geom.Pt(length, 0))
	return b.Path()
}

func TestBypassedMasksAreRasterisedAsynchronously(t *testing.T) {
	shared, targetBounds := &atlas.Shared{Pool: work.NewPool(3)}, image.Rect(0, 0, 800, 800)
	defer shared.Pool.Close()
	var a *pathcache.Cache
	var batches batchBuffer
	var got *canvas
	flush := func() {
		a.FinishPendingMasks()
		for _, b := range batches {
			got.AddCoverage(b)
		}
		batches = nil
	}
	// The second budget is too small for one frame.
	for _, budget := range []int64{3 << 20, 400 << 10} {
		a = pathcache.New(pathcache.Options{Budget: budget, Shared: shared, Flush: flush})
		for frame := range 6 {
			a.NextFrame()
			reference := pathcache.New(pathcache.Options{})
			expected := &canvas{Alpha: image.NewAlpha(targetBounds), atlas: reference}
			got = &canvas{Alpha: image.NewAlpha(targetBounds), atlas: a}
			before := a.Stats()
			for i := range 1600 {
				offset := geom.Pt(float64(i%40*20)+0.13*float64(frame), float64(i/40*20)+float64(i)/777)
				m := geom.Rotate(float64(i % 3 * i)).WithOffset(offset)
				one := []pathcache.Shape{{Path: newRegularPolygon(3+i%5, 3+float64(i)/250), Transform: m}}
				if i%7 == 0 { // no area, but for what rounding gives it
					one[0].Path = newFlatPath(3 + float64(i)/250)
				}
				addShapes(a, one, targetBounds, &batches)
				addShapes(reference, one, targetBounds, expected)
			}
			flush()
			assertCoverage(t, got.Alpha, expected.Alpha, 0)
			if s := a.Stats(); frame == 5 && s.Entries+s.Evictions-before.Entries-before.Evictions > 300 {
				t.Errorf("with %d bytes too many shapes were admitted: %+v", budget, s)
			}
		}
	}
}

func TestChangingShapesAreAdmittedOnlyIfTheyRepeat(t *testing.T) {
	a := pathcache.New(pathcache.Options{Budget: 6 << 20})
	frame := func(seed int) (insertions, misses int64) {
		before := a.Stats()
		a.NextFrame()
		if got := addMixedShapes(a, 2000, seed); seed%4 == 0 {
			assertCoverage(t, got.Alpha, addMixedShapes(pathcache.New(pathcache.Options{}), 2000, seed).Alpha, 0)
		}
		s := a.Stats()
		return s.Entries + s.Evictions - before.Entries - before.Evictions, s.Misses - before.Misses
	}
	for seed := range 8 {
		if insertions, misses := frame(seed); seed > 4 && (misses < 1000 || insertions > misses/3) {
			t.Errorf("frame %d insertions %d entries for %d misses", seed, insertions, misses)
		}
	}
	for range 5 {
		frame(7)
	}
	if _, misses := frame(7); misses != 0 {
		t.Errorf("a steady frame has %d misses", misses)
	}
}
