package raster

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
)

func TestDashesFollowArcLength(t *testing.T) {
	for seed := range uint64(100) {
		rng := rand.New(rand.NewPCG(seed, 5))
		radius, m := math.Exp(4+4*rng.Float64()), randomTransform(rng)
		center := geom.Pt(100, 100+radius)
		on, off, offset := 1+20*rng.Float64(), 1+20*rng.Float64(), 50*rng.NormFloat64()
		p := stroked(circlePath(center, radius), paint.Stroke{Width: 40, Dashes: []float64{on, off}, DashOffset: offset}, m, strokeView)
		epsilon := 0.03 + 2*Tolerance/m.MaxScale()
		for range 300 {
			q := randomPoint(rng, 200)
			d := q.Sub(center)
			along := (math.Pi + math.Atan2(-d.Y, -d.X)) * radius
			phase, across := math.Mod(along+offset+1000*(on+off), on+off), math.Abs(d.Len()-radius)
			if min(phase, math.Abs(phase-on), on+off-phase, math.Abs(across-20)) < epsilon || !strokeView.Contains(m.Apply(q)) {
				continue
			}
			if got := p.Winding(m.Apply(q)) != 0; got != (phase < on && across < 20) {
				t.Fatalf("seed %d: ink at %v is %v, at %g of dashes %g, %g", seed, q, got, phase, on, off)
			}
		}
	}
}

func TestDashesAtCorners(t *testing.T) {
	square := polyline(true, 50, 50, 150, 50, 150, 150, 50, 150)
	dashed := func(offset float64, dashes ...float64) *Polygon {
		return strokeUntransformed(square, paint.Stroke{Width: 10, Dashes: dashes, DashOffset: offset})
	}
	expectCoverage(t, "across the seam", dashed(25, 50), [3]float64{46, 46, 1}, [3]float64{52, 52, 1}, [3]float64{154, 46, 1}, [3]float64{100, 50, 0})
	expectCoverage(t, "from the corners", dashed(0, 50), [3]float64{46, 46, 0}, [3]float64{154, 46, 0}, [3]float64{150, 51, 1})
	expectCoverage(t, "to the corners", dashed(-50, 50), [3]float64{46, 46, 0}, [3]float64{154, 46, 0}, [3]float64{149, 50, 1})
	expectCoverage(t, "one long dash", dashed(0, 1000), [3]float64{46, 46, 1}, [3]float64{100, 100, 0})
	for _, solid := range [][]float64{{0, 0}, {5, -1}, {5, math.NaN()}, {5, 0}} {
		expectCoverage(t, "solid", dashed(1, solid...), [3]float64{57, 50, 1}, [3]float64{62, 50, 1})
	}
}

func TestDashesOfNoLengthFaceAlongThePath(t *testing.T) {
	p := strokeUntransformed(polyline(false, 50, 50, 150, 150), paint.Stroke{Width: 20, Cap: paint.SquareCap, Dashes: []float64{0, 50 * math.Sqrt2}})
	expectCoverage(t, "diamonds", p, [3]float64{37, 50, 1}, [3]float64{113, 100, 1}, [3]float64{109, 109, 0}, [3]float64{75, 75, 0})
}

func TestLinesWithDistantEnds(t *testing.T) {
	m := geom.Translate(30, 100)
	for _, far := range []float64{1e7, 1e19} {
		for _, dashes := range [][]float64{nil, {6, 4}} {
			style := paint.Stroke{Width: 4, Dashes: dashes}
			level := stroked(polyline(false, -far, 0, far, 0), style, m, strokeView)
			slanted := stroked(polyline(false, -4*far, -3*far, 4*far, 3*far), style, m, strokeView)
			for along := -29.5; along < 150; along++ {
				expected := 1.0
				if dashes != nil && math.Mod(along+100, 10) > 6 {
					expected = 0
				}
				expectCoverage(t, "level", level, [3]float64{30 + along, 101.9, expected}, [3]float64{30 + along, 102.1, 0})
				x, y := 30+0.8*along, 100+0.6*along
				expectCoverage(t, "slanted", slanted, [3]float64{x - 1.14, y + 1.52, expected}, [3]float64{x + 1.14, y - 1.52, expected}, [3]float64{x, y + 2.6, 0})
			}
			if n := max(len(level.Points), len(slanted.Points)); n > 600 {
				t.Errorf("ends at %g, dashes %v: %d points", far, dashes, n)
			}
		}
	}
}

func TestFineDashesKeepTheirDensity(t *testing.T) {
	for _, scale := range []float64{0.1, 1e-4, 1e-30} {
		p := strokeUntransformed(circlePath(geom.Pt(100, 100), 80), paint.Stroke{Width: 4, Dashes: []float64{scale, 3 * scale}})
		area, start := 0.0, int32(0)
		for _, end := range p.Ends {
			for i := start + 2; i < end; i++ {
				area += p.Points[i-1].Sub(p.Points[start]).Cross(p.Points[i].Sub(p.Points[start])) / 2
			}
			start = end
		}
		if expected := 2 * math.Pi * 80; math.Abs(area/expected-1) > 0.01 || len(p.Points) > 6000 {
			t.Errorf("dashes of %g: area %g in %d points, expected %g", scale, area, len(p.Points), expected)
		}
	}
}

func TestMillionsOfDashesAreCoarsened(t *testing.T) {
	var b geom.Builder
	for i := range 20000 {
		b.LineTo(geom.Pt(float64(i%2)*2000, float64(i)/10))
	}
	p := stroked(b.Path(), paint.Stroke{Width: 1, Dashes: []float64{1}}, geom.Identity(), geom.XYWH(0, 0, 2000, 2000))
	reachesEnd := slices.ContainsFunc(p.Points, func(q geom.Point) bool { return q.Y >= 1990 })
	if len(p.Points) > 3*maxDashPoints || !reachesEnd {
		t.Errorf("%d points; reaching the end of the path: %v", len(p.Points), reachesEnd)
	}
}
