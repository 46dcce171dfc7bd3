package raster

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"
	"weak"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
)

// longPathStyles has nil for a fill.
var longPathStyles = []*paint.Stroke{
	nil,
	{Width: 3},
	{Width: 2, Cap: paint.RoundCap, Join: paint.RoundJoin},
	{Hairline: true, Cap: paint.SquareCap},
	{Width: 2, Cap: paint.RoundCap, Dashes: []float64{9, 5}, DashOffset: 3},
	{Width: 2, Cap: paint.SquareCap, Dashes: []float64{1e5, 50}},
}

// flattenInWindow returns the outline of path in style under m, which is right within window.
func flattenInWindow(path geom.Path, style *paint.Stroke, m geom.Affine, window frame.Rect) *Outline {
	var (
		outline Outline
		polygon Polygon
		stroker Stroker
	)
	outline.Reset()
	if view := window.Outset(2, 2).Geom(); style != nil {
		stroker.StrokeTo(&outline, &polygon, path, style, m, view)
	} else {
		polygon.Fill(path, m, view)
		outline.Add(&polygon)
	}
	return &outline
}

func rasterizeWindow(r *Rasterizer, outline *Outline, window frame.Rect) (texels []byte) {
	var c Coverage
	block := r.Mask(&c, outline, Vertex{}, geom.NonZero, window)
	for y := range block.Height {
		texels = append(texels, c.Pix[y*block.Stride:][:block.Width]...)
	}
	return texels
}

// buildRandomWalk returns verbCount verbs of every kind, some with no length, in contours of about contourVerbs.
func buildRandomWalk(random *rand.Rand, verbCount, contourVerbs int) geom.Path {
	var b geom.Builder
	next := func() geom.Point { return b.Pen().Add(geom.Pt(random.NormFloat64(), random.NormFloat64()).Mul(12)) }
	for range verbCount {
		if random.IntN(contourVerbs) == 0 {
			start := next()
			if random.IntN(2) == 0 {
				b.Close()
			}
			b.MoveTo(start)
		}
		switch random.IntN(8) {
		case 0:
			b.QuadTo(next(), next())
		case 1:
			b.CubicTo(next(), next(), next())
		case 2, 3:
			b.LineTo(b.Pen())
		default:
			b.LineTo(next())
		}
	}
	b.Close()
	return b.Path()
}

func TestCullingALongPathChangesNoPixel(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	m := geom.Rotate(0.3).Then(geom.Scale(1.1, 0.9))
	var r Rasterizer
	for _, size := range [][2]int{{3000, 3}, {3000, 100}, {3000, 1e9}, {18_000, 1e9}} {
		path := buildRandomWalk(random, size[0], size[1])
		points, leaves := path.Points(), getSegmentIndex(path).leaves
		centers := []geom.Point{points[0], points[len(points)-1], points[leaves[min(batchLeaves, len(leaves)/2)].firstPoint]}
		for range 12 {
			centers = append(centers, points[leaves[random.IntN(len(leaves)-1)].firstPoint])
		}
		for i, style := range longPathStyles {
			whole := flattenInWindow(path, style, m, frame.Outer(m.ApplyRect(path.Bounds()).Outset(100)))
			for _, center := range centers {
				corner := m.Apply(center).Sub(geom.Pt(random.Float64(), random.Float64()).Mul(60))
				window := frame.Outer(geom.XYWH(corner.X, corner.Y, 40, 40))
				got := rasterizeWindow(&r, flattenInWindow(path, style, m, window), window)
				if !bytes.Equal(got, rasterizeWindow(&r, whole, window)) {
					t.Errorf("size %v, style %d: %v differs from the same pixels of the whole outline", size, i, window)
				}
			}
		}
	}
}

// A straight line of many segments must look like one of a single segment, where batches meet too.
func TestBatchesOfALongStrokeAbut(t *testing.T) {
	const length = 2*batchLeaves*leafVerbs + 100
	var many, one geom.Builder
	for x := range length {
		many.LineTo(geom.Pt(float64(x+1), 0))
	}
	one.LineTo(geom.Pt(length, 0))
	long, short, m := many.Path(), one.Path(), geom.Translate(0.25, 0.25)
	var r Rasterizer
	for i, style := range longPathStyles[1:] {
		for _, x := range []int32{0, batchLeaves * leafVerbs, 2 * batchLeaves * leafVerbs, length} {
			window := frame.Rect{X0: x - 20, Y0: -4, X1: x + 20, Y1: 4}
			got := rasterizeWindow(&r, flattenInWindow(long, style, m, window), window)
			if !bytes.Equal(got, rasterizeWindow(&r, flattenInWindow(short, style, m, window), window)) {
				t.Errorf("style %d differs at x = %d", i+1, x)
			}
		}
	}
}

// buildChart returns a closed area chart with a point for each unit of x.
func buildChart(pointCount int, curved bool) geom.Path {
	var b geom.Builder
	for i := range pointCount {
		p := geom.Pt(float64(i), 50+40*math.Sin(float64(i)*0.07))
		if curved {
			b.QuadTo(p.Sub(geom.Pt(0.5, 1)), p)
		} else {
			b.LineTo(p)
		}
	}
	b.LineTo(geom.Pt(float64(pointCount), 0))
	b.Close()
	return b.Path()
}

func TestFlatteningALongPathFollowsThePartInView(t *testing.T) {
	window := frame.Rect{X0: 5000, Y0: 5, X1: 5500, Y1: 100}
	for _, curved := range []bool{false, true} {
		small, large := buildChart(10_000, curved), buildChart(200_000, curved)
		for i, style := range longPathStyles {
			t.Run(fmt.Sprint("curved=", curved, ",style=", i), func(t *testing.T) {
				smallBytes := flattenInWindow(small, style, geom.Identity(), window).Bytes()
				largeBytes := flattenInWindow(large, style, geom.Identity(), window).Bytes()
				if largeBytes > smallBytes*3/2 {
					t.Errorf("20 times the points take %d bytes of outline, against %d", largeBytes, smallBytes)
				}
			})
		}
	}
}

func TestALongEdgeLeftOfTheWindowIsNotSubdivided(t *testing.T) {
	var outline Outline
	outline.Set(&Polygon{Points: []geom.Point{{X: -1e6}, {X: 10}, {X: -10, Y: 40}}, Ends: []int32{3}})
	var r Rasterizer
	rasterizeWindow(&r, &outline, frame.Rect{X1: 40, Y1: 40})
	if len(r.parts) > 100 {
		t.Errorf("the edge was cut into %d vertices", len(r.parts))
	}
}

func TestASegmentIndexIsFreedWithItsPath(t *testing.T) {
	index := weak.Make(getSegmentIndex(buildChart(minIndexedVerbs, false)))
	for range 1000 {
		runtime.GC()
		runtime.Gosched()
		if index.Value() == nil {
			return
		}
	}
	t.Error("the index is still referenced")
}

func TestAFarContourOfALongPathChangesNoPixelInView(t *testing.T) {
	window := frame.Rect{X1: 100, Y1: 100}
	var r Rasterizer
	for _, far := range []float64{1e9, 1e19, 1e300, math.MaxFloat64} {
		near := buildChart(2*minIndexedVerbs, true)
		var b geom.Builder
		b.AddPath(near, geom.Identity())
		b.AddPath(near, geom.Translate(far, far))
		path := b.Path()
		for i, style := range longPathStyles {
			got := rasterizeWindow(&r, flattenInWindow(path, style, geom.Identity(), window), window)
			if !bytes.Equal(got, rasterizeWindow(&r, flattenInWindow(near, style, geom.Identity(), window), window)) {
				t.Errorf("style %d: a contour at %g changes the pixels at the origin", i, far)
			}
		}
	}
}
