package pathcache_test

import (
	"image"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/cache/pathcache"
	"github.com/lamina-gfx/lamina/paint"
)

func buildPolyline(pointCount int, pointAt func(i float64) geom.Point) geom.Path {
	var b geom.Builder
	b.MoveTo(pointAt(0))
	for i := 1; i < pointCount; i++ {
		b.LineTo(pointAt(float64(i)))
	}
	return b.Path()
}

func measureAllocatedBytes(run func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestHitTestingALongPathFlattensOnlyWhatIsNear(t *testing.T) {
	wave := func(x float64) geom.Point { return geom.Pt(x, 300+200*math.Sin(x*0.07)) }
	for _, pointCount := range []int{20_000, 200_000} {
		path := buildPolyline(pointCount, wave)
		line := pathcache.Shape{Path: path, Stroke: &paint.Stroke{Width: 2}, Transform: geom.Identity()}
		pathcache.New(pathcache.Options{}).Contains(line, wave(1)) // builds the path's index

		// A new atlas allocates all the scratch memory that it uses.
		a := pathcache.New(pathcache.Options{})
		allocated := measureAllocatedBytes(func() {
			for x := 400.0; x < float64(pointCount); x += 997 {
				if !a.Contains(line, wave(x)) || a.Contains(line, wave(x).Add(geom.Pt(0, 40))) {
					t.Errorf("%d points: the hit test at x = %v is wrong", pointCount, x)
				}
			}
		})
		if allocated > 128<<10 {
			t.Errorf("%d points: hit tests allocated %d bytes", pointCount, allocated)
		}
	}
}

func TestHitTestingScatteredContoursKeepsAnEdgeTable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var b geom.Builder
	b.AddRect(geom.XYWH(0, 0, 2, 2))
	for range 2000 {
		b.AddRect(geom.XYWH(5+1000*random.Float64(), 1000*random.Float64(), 2, 2))
	}
	a, markers := pathcache.New(pathcache.Options{}), pathcache.Shape{Path: b.Path(), Transform: geom.Identity()}
	if !a.Contains(markers, geom.Pt(1, 1)) || a.Contains(markers, geom.Pt(3, 1)) || a.CompiledStats().Hits != 1 {
		t.Errorf("a hit test is wrong, or the second did not use the table of the first: %+v", a.CompiledStats())
	}
}

type spanCounter int

func (c *spanCounter) AddCoverage(b pathcache.Batch) { *c += spanCounter(len(b.Spans)) }

// The outline alone takes about 120 bytes a point. The rest must not grow with the path.
func TestStrokingALongPathAllocatesLittleMoreThanItsOutline(t *testing.T) {
	const pointCount = 400_000
	random := rand.New(rand.NewPCG(1, 2))
	path := buildPolyline(pointCount, func(i float64) geom.Point { return geom.Pt(i/1000, 10+20*random.Float64()) })
	for _, dashes := range [][]float64{nil, {1e9, 1}} {
		stroke := paint.Stroke{Width: 8, Join: paint.RoundJoin, Dashes: dashes}
		shapes := []pathcache.Shape{{Path: path, Stroke: &stroke, Transform: geom.Identity()}}
		var spans spanCounter
		allocated := measureAllocatedBytes(func() {
			addShapes(pathcache.New(pathcache.Options{}), shapes, image.Rect(0, 0, 400, 40), &spans)
		})
		if perPoint := allocated / pointCount; perPoint > 280 || spans == 0 {
			t.Errorf("dashes %v: %d spans took %d bytes a point", dashes, spans, perPoint)
		}
	}
}
