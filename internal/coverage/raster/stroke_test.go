package raster

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
)

var strokeView = geom.XYWH(0, 0, 200, 200)

func stroked(path geom.Path, style paint.Stroke, m geom.Affine, view geom.Rect) *Polygon {
	var s Stroker
	var p Polygon
	s.Stroke(&p, path, &style, m, view)
	return &p
}

func polyline(closed bool, xy ...float64) geom.Path {
	var b geom.Builder
	b.MoveTo(geom.Pt(xy[0], xy[1]))
	for i := 2; i < len(xy); i += 2 {
		b.LineTo(geom.Pt(xy[i], xy[i+1]))
	}
	if closed {
		b.Close()
	}
	return b.Path()
}

func randomPoint(rng *rand.Rand, size float64) geom.Point {
	return geom.Pt(rng.Float64()*size, rng.Float64()*size)
}

// buildRandomPath returns a contour of lines and curves, often on a coarse grid, where
// cusps and coincident points are common, and a fine polyline that follows it.
func buildRandomPath(rng *rand.Rand) (geom.Path, []geom.Point) {
	grid, size := rng.IntN(2) == 0, []float64{200, 200, 20, 2}[rng.IntN(4)]
	point := func() geom.Point {
		p := randomPoint(rng, size)
		if grid {
			p = geom.Pt(float64(rng.IntN(3)), float64(rng.IntN(3))).Mul(size / 2)
		}
		return p.Add(geom.Pt(100-size/2, 100-size/2))
	}
	var b geom.Builder
	b.MoveTo(point())
	trace := []geom.Point{b.Pen()}
	for range 1 + rng.IntN(4) {
		p0, p1, p2, p3 := b.Pen(), point(), point(), point()
		if rng.IntN(2) == 0 {
			b.LineTo(p3)
			trace = append(trace, p3)
			continue
		}
		b.CubicTo(p1, p2, p3)
		for i := 1.0; i <= 256; i++ {
			t, u := i/256, 1-i/256
			trace = append(trace, p0.Mul(u*u*u).Add(p1.Mul(3*u*u*t)).Add(p2.Mul(3*u*t*t)).Add(p3.Mul(t*t*t)))
		}
	}
	if rng.IntN(2) == 0 {
		b.Close()
		trace = append(trace, trace[0])
	}
	return b.Path(), trace
}

// nearest returns the point of a polyline that is closest to q.
func nearest(trace []geom.Point, q geom.Point) geom.Point {
	best := trace[0]
	for i := 1; i < len(trace); i++ {
		p := trace[i]
		if d := p.Sub(trace[i-1]); d != (geom.Point{}) {
			p = trace[i-1].Lerp(p, max(0, min(q.Sub(trace[i-1]).Dot(d)/d.Dot(d), 1)))
		}
		if a, b := p.Sub(q), best.Sub(q); a.Dot(a) < b.Dot(b) {
			best = p
		}
	}
	return best
}

func randomTransform(rng *rand.Rand) geom.Affine {
	if rng.IntN(3) == 0 {
		return geom.Identity()
	}
	m := geom.Scale(0.2+3*rng.Float64(), rng.NormFloat64()).Then(geom.Skew(rng.Float64(), 0)).Then(geom.Rotate(7 * rng.Float64()))
	return m.About(geom.Pt(100, 100))
}

// With round joins and caps, a stroke is the points within half its width of
// the path.
func TestRoundStrokeIsADistance(t *testing.T) {
	for seed := range uint64(600) {
		rng := rand.New(rand.NewPCG(seed, 1))
		path, trace := buildRandomPath(rng)
		m := randomTransform(rng)
		style := paint.Stroke{Width: math.Exp(rng.Float64() * 5.5), Cap: paint.RoundCap, Join: paint.RoundJoin, Hairline: seed%8 == 0}
		p := stroked(path, style, m, strokeView)
		half, slack := style.Width/2, 1.6*Tolerance/m.MaxScale()+0.01
		if style.Hairline {
			for i := range trace {
				trace[i] = m.Apply(trace[i])
			}
			m, slack = geom.Identity(), 2*Tolerance
		}
		for i := range 200 {
			q := randomPoint(rng, 200)
			if foot := nearest(trace, q); i%2 == 0 {
				q = foot.Add(unit(q.Sub(foot)).Mul(half + slack*rng.NormFloat64()*2))
			}
			away := q.Sub(nearest(trace, q))
			d, edge := away.Len(), unit(geom.Pt(away.Y, -away.X))
			// How many pixels one unit across the edge is.
			across := math.Abs(m.A*m.D-m.B*m.C) / m.WithOffset(geom.Point{}).Apply(edge).Len()
			if !strokeView.Contains(m.Apply(q)) || math.Abs(d-half) < slack*m.MaxScale()/across {
				continue
			}
			winding := p.Winding(m.Apply(q))
			if (winding != 0) != (d < half) || float64(winding)*(m.A*m.D-m.B*m.C) > 0 && !style.Hairline {
				t.Fatalf("seed %d: winding %d at %v, %g from the path, for half a width of %g", seed, winding, q, d, half)
			}
		}
	}
}

// expectCoverage checks points given as x, y and the winding that they must have.
func expectCoverage(t *testing.T, name string, p *Polygon, points ...[3]float64) {
	t.Helper()
	for _, q := range points {
		if got := -p.Winding(geom.Pt(q[0], q[1])); got != int(q[2]) {
			t.Errorf("%s: winding %d at (%g, %g), expected %g", name, got, q[0], q[1], q[2])
		}
	}
}

func strokeUntransformed(path geom.Path, style paint.Stroke) *Polygon {
	return stroked(path, style, geom.Identity(), strokeView)
}

func TestStrokeOfNoLength(t *testing.T) {
	for _, path := range []geom.Path{polyline(false, 50, 50, 50, 50), polyline(true, 50, 50)} {
		expectCoverage(t, "round", strokeUntransformed(path, paint.Stroke{Width: 20, Cap: paint.RoundCap}), [3]float64{59, 50, 1}, [3]float64{58, 58, 0})
		expectCoverage(t, "square", strokeUntransformed(path, paint.Stroke{Width: 20, Cap: paint.SquareCap}), [3]float64{59, 59, 1}, [3]float64{61, 50, 0})
		if p := strokeUntransformed(path, paint.Stroke{Width: 20}); len(p.Points) != 0 {
			t.Errorf("butt caps gave %v", p.Points)
		}
	}
}

func TestStrokeWiderThanItsSegments(t *testing.T) {
	p := strokeUntransformed(polyline(false, 110, 50, 110, 60, 100, 60), paint.Stroke{Width: 50})
	for y := 20.5; y < 100; y++ {
		for x := 70.5; x < 150; x++ {
			q := geom.Pt(x, y)
			expected := geom.LTRB(85, 50, 135, 60).Contains(q) || geom.LTRB(100, 35, 110, 85).Contains(q) || geom.LTRB(110, 60, 135, 85).Contains(q)
			if got := p.Winding(q) != 0; got != expected {
				t.Fatalf("ink at %v is %v", q, got)
			}
		}
	}
}

func TestStrokeJoins(t *testing.T) {
	for degrees := 10.0; degrees <= 170; degrees += 10 {
		turn := degrees * math.Pi / 180
		path := polyline(false, -900, 100, 100, 100, 100+1000*math.Cos(turn), 100+1000*math.Sin(turn))
		outwards := geom.Pt(math.Sin(turn/2), -math.Cos(turn/2))
		miter, bevel := 20/math.Cos(turn/2), 20*math.Cos(turn/2)
		if miter > 80 {
			miter = bevel
		}
		for join, reach := range map[paint.Join]float64{paint.RoundJoin: 20, paint.BevelJoin: bevel, paint.MiterJoin: miter} {
			p := strokeUntransformed(path, paint.Stroke{Width: 40, Join: join})
			in, out := outwards.Mul(reach-Tolerance), outwards.Mul(reach+0.001)
			expectCoverage(t, "tip", p, [3]float64{100 + in.X, 100 + in.Y, 1}, [3]float64{100 + out.X, 100 + out.Y, 0})
			for i := range 1600 {
				if q := geom.Pt(float64(i%40)*5.01, float64(i/40)*5.01); p.Winding(q) < -1 {
					t.Fatalf("a turn of %g° with join %d covers %v twice", degrees, join, q)
				}
			}
		}
	}
}

func circlePath(center geom.Point, radius float64) geom.Path {
	var b geom.Builder
	b.Arc(center, geom.Pt(radius, radius), 0, 2*math.Pi)
	b.Close()
	return b.Path()
}

func TestWideStrokeKeepsItsEdge(t *testing.T) {
	for _, half := range []float64{30, 3e3, 3e5, 3e7} {
		center := geom.Pt(100-0.6*(half+10), 100-0.8*(half+10))
		p := strokeUntransformed(circlePath(center, 10), paint.Stroke{Width: 2 * half})
		for x := 90.0; x < 105; x++ {
			y := center.Y + math.Sqrt((half+10)*(half+10)-(x-center.X)*(x-center.X))
			if p.Winding(geom.Pt(x, y-0.15)) == 0 || p.Winding(geom.Pt(x, y+0.15)) != 0 {
				t.Fatalf("half a width of %g: no edge at (%g, %g)", half, x, y)
			}
		}
		if len(p.Points) > 5000 {
			t.Errorf("half a width of %g took %d points", half, len(p.Points))
		}
	}
}

func randomStyle(rng *rand.Rand) paint.Stroke {
	style := paint.Stroke{
		Width: math.Exp(rng.Float64() * 4), Cap: paint.Cap(rng.IntN(3)), Join: paint.Join(rng.IntN(3)),
		MiterLimit: 1 + 10*rng.Float64(), Hairline: rng.IntN(8) == 0, DashOffset: rng.NormFloat64() * 20,
	}
	for range rng.IntN(2) * rng.IntN(5) {
		style.Dashes = append(style.Dashes, float64(rng.IntN(4))*rng.Float64()*20)
	}
	return style
}

func TestStrokeStaysWithinItsReach(t *testing.T) {
	for seed := range uint64(300) {
		rng := rand.New(rand.NewPCG(seed, 2))
		path, _ := buildRandomPath(rng)
		style := randomStyle(rng)
		if style.Hairline {
			style.Width = 1
		}
		bounds := path.Bounds().Outset(style.Width*style.Reach() + 1e-9)
		for _, q := range strokeUntransformed(path, style).Points {
			if !bounds.Contains(q) {
				t.Fatalf("seed %d: %v is outside %v", seed, q, bounds)
			}
		}
	}
}

// edgesIn returns the edges of p that pass through view, with their ends rounded.
func edgesIn(p *Polygon, view geom.Rect) map[[4]int64]int {
	edges, start := map[[4]int64]int{}, int32(0)
	round := func(v float64) int64 { return int64(math.Floor(v*4096 + 0.123)) }
	for _, end := range p.Ends {
		a := p.Points[end-1]
		for _, b := range p.Points[start:end] {
			normal := unit(geom.Pt(a.Y-b.Y, b.X-a.X))
			if !(&cubic{a, a, b, b}).outside(&view) && math.Abs(view.Center().Sub(a).Dot(normal)) < extent(view, normal) {
				edges[[4]int64{round(a.X), round(a.Y), round(b.X), round(b.Y)}]++
			}
			a = b
		}
		start = end
	}
	return edges
}

func TestStrokeDoesNotDependOnTheView(t *testing.T) {
	for seed := range uint64(1500) {
		rng := rand.New(rand.NewPCG(seed, 3))
		path, trace := buildRandomPath(rng)
		style, m := randomStyle(rng), randomTransform(rng)
		if seed%5 == 0 {
			m = m.Then(geom.Scale(50, 50))
		}
		at := m.Apply(trace[rng.IntN(len(trace))]).Sub(randomPoint(rng, 30))
		view := geom.XYWH(at.X, at.Y, 30*rng.Float64(), 30*rng.Float64())
		if !maps.Equal(edgesIn(stroked(path, style, m, view), view), edgesIn(stroked(path, style, m, view.Outset(2000)), view)) {
			t.Fatalf("seed %d: the edges in view differ", seed)
		}
	}
}

func TestStrokeSurvivesExtremes(t *testing.T) {
	sizes := []float64{0, 1e-300, 1e-9, 1, 1, 100, 1e7, 1e19, 1e150, 1e308}
	var s Stroker
	var p Polygon
	for seed := range uint64(150) {
		rng := rand.New(rand.NewPCG(seed, 4))
		size := func() float64 { return sizes[rng.IntN(len(sizes))] }
		path, _ := buildRandomPath(rng)
		path = path.Transform(geom.Scale(size()/200, size()/200).About(geom.Pt(100, 100)))
		style := randomStyle(rng)
		style.Width *= size()
		for i := range style.Dashes {
			style.Dashes[i] *= size()
		}
		p.Reset()
		scale := size()
		s.Stroke(&p, path, &style, randomTransform(rng).Then(geom.Scale(scale, scale)), strokeView)
		if len(p.Points) > 1<<23 || slices.ContainsFunc(p.Points, func(q geom.Point) bool { return !q.Finite() }) {
			t.Fatalf("seed %d: %d points, or some not finite", seed, len(p.Points))
		}
	}
}

func TestStrokeAllocatesNothing(t *testing.T) {
	var s Stroker
	var p Polygon
	path := circlePath(geom.Pt(100, 100), 50)
	for _, dashes := range [][]float64{nil, {5, 3}, {0.01, 0.01}} {
		style := paint.Stroke{Width: 4, Dashes: dashes}
		if n := testing.AllocsPerRun(10, func() { p.Reset(); s.Stroke(&p, path, &style, geom.Identity(), strokeView) }); n != 0 {
			t.Errorf("dashes %v: %g allocations", dashes, n)
		}
	}
}

// A chart's transform may scale its axes a trillion times apart.
func TestHairlineInDataSpace(t *testing.T) {
	var b geom.Builder
	b.MoveTo(geom.Pt(1e10, 0.1))
	b.LineTo(geom.Pt(5e10, 0.1))
	b.LineTo(geom.Pt(9e10, 0.5))
	b.QuadTo(geom.Pt(12e10, 1.1), geom.Pt(15e10, 0.5))
	p := stroked(b.Path(), paint.Stroke{Hairline: true}, geom.Scale(1e-9, 100), strokeView)
	expectCoverage(t, "chart", p, [3]float64{30, 10.4, 1}, [3]float64{30, 10.6, 0}, [3]float64{70, 30.6, 1}, [3]float64{70, 30.8, 0},
		[3]float64{120, 80.4, 1}, [3]float64{120, 80.6, 0})
	if len(p.Points) > 200 {
		t.Errorf("%d points", len(p.Points))
	}
}

func TestStrokeIgnoresHooksOnStraightCurves(t *testing.T) {
	var b geom.Builder
	b.MoveTo(geom.Pt(20, 100))
	b.CubicTo(geom.Pt(20, 100.1), geom.Pt(180.01, 100), geom.Pt(180, 100))
	expectCoverage(t, "butt ends", strokeUntransformed(b.Path(), paint.Stroke{Width: 40}),
		[3]float64{15, 105, 0}, [3]float64{21, 119, 1}, [3]float64{179, 81, 1}, [3]float64{185, 100, 0})
}
