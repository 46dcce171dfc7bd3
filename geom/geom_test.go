package geom_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
)

var nan, inf = math.NaN(), math.Inf(1)

func near(p, q geom.Point) bool { return p.Sub(q).Len() < 1e-9 }

func randomPoint(r *rand.Rand) geom.Point { return geom.Pt(r.Float64()*20-10, r.Float64()*20-10) }

func randomAffine(r *rand.Rand) geom.Affine {
	p, q := randomPoint(r), randomPoint(r)
	return geom.Affine{A: p.X, B: p.Y, C: q.X, D: q.Y}.WithOffset(randomPoint(r))
}

func TestTransformsMovePoints(t *testing.T) {
	for name, c := range map[string]struct {
		m        geom.Affine
		expected geom.Point
	}{
		"identity":  {geom.Identity(), geom.Pt(2, 1)},
		"translate": {geom.Translate(3, 4), geom.Pt(5, 5)},
		"scale":     {geom.Scale(3, -1), geom.Pt(6, -1)},
		"clockwise": {geom.Rotate(math.Pi / 2), geom.Pt(-1, 2)},
		"skew":      {geom.Skew(math.Pi/4, 0), geom.Pt(3, 1)},
		"about":     {geom.Scale(2, 2).About(geom.Pt(1, 1)), geom.Pt(3, 1)},
		"in order":  {geom.Translate(1, 0).Then(geom.Scale(2, 2)), geom.Pt(6, 2)},
	} {
		if got := c.m.Apply(geom.Pt(2, 1)); !near(got, c.expected) {
			t.Errorf("%s gives %v, expected %v", name, got, c.expected)
		}
	}
}

func TestQuarterTurnsKeepAxes(t *testing.T) {
	for quarters := -8.0; quarters <= 8; quarters++ {
		if m := geom.Rotate(quarters * math.Pi / 2); !m.KeepsAxes() || m.MaxScale() != 1 {
			t.Errorf("%v quarter turns are %v", quarters, m)
		}
	}
	if geom.Rotate(1e-9).KeepsAxes() {
		t.Error("a slight turn keeps the axes")
	}
}

func TestAffineLaws(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		m, n, p := randomAffine(r), randomAffine(r), randomPoint(r)
		if inverse, ok := m.Invert(); !ok || !near(inverse.Apply(m.Apply(p)), p) || !near(m.Then(n).Apply(p), n.Apply(m.Apply(p))) {
			t.Fatalf("%v and %v do not invert or compose", m, n)
		}
		longest := 0.0
		for angle := 0.0; angle < math.Pi; angle += 0.01 {
			longest = max(longest, geom.Rotate(angle).Then(m.WithOffset(geom.Point{})).Apply(geom.Pt(1, 0)).Len())
		}
		if got := m.MaxScale(); math.Abs(got-longest) > 1e-3 {
			t.Fatalf("MaxScale of %v is %v, expected %v", m, got, longest)
		}
		var b geom.Builder
		rect := geom.XYWH(p.X, p.Y, 3, 5)
		b.AddRect(rect)
		if got, expected := m.ApplyRect(rect), b.Path().Transform(m).Bounds(); got != expected {
			t.Fatalf("%v under %v is %v, expected %v", rect, m, got, expected)
		}
	}
}

func TestFlatTransformsHaveNoInverse(t *testing.T) {
	for _, m := range []geom.Affine{{}, geom.Scale(1, 0), {A: 1, B: 2, C: 2, D: 4}, geom.Scale(nan, 1), geom.Translate(inf, 0)} {
		if _, ok := m.Invert(); ok {
			t.Errorf("%v has an inverse", m)
		}
	}
}

func TestExtremeScalesInvertRightOrNotAtAll(t *testing.T) {
	for _, scale := range []float64{1e-200, 1e-100, 1e100, 1e200} {
		m := geom.Scale(scale, scale)
		if inverse, ok := m.Invert(); ok && !near(inverse.Apply(m.Apply(geom.Pt(1, 2))), geom.Pt(1, 2)) {
			t.Errorf("the inverse of %v is %v", m, inverse)
		}
	}
}

func TestRectsAreSetsOfPoints(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	edge := func() float64 { return float64(r.IntN(6)) }
	for range 2000 {
		a, b := geom.LTRB(edge(), edge(), edge(), edge()), geom.LTRB(edge(), edge(), edge(), edge())
		var shared bool
		var hull geom.Rect
		for i := range 36 {
			p := geom.Pt(float64(i%6), float64(i/6))
			both := a.Contains(p) && b.Contains(p)
			if shared = shared || both; a.Intersect(b).Contains(p) != both {
				t.Fatalf("%v ∩ %v is wrong at %v", a, b, p)
			}
			if a.Contains(p) || b.Contains(p) {
				hull = hull.Union(geom.XYWH(p.X, p.Y, 1, 1))
			}
		}
		if u := a.Union(b); a.Overlaps(b) != shared || u.Empty() != hull.Empty() || !u.Empty() && u != hull || !a.Empty() && !a.In(u) {
			t.Fatalf("%v and %v: overlap %v, union %v", a, b, a.Overlaps(b), u)
		}
	}
}

func TestRectWithNaNIsEmpty(t *testing.T) {
	bad, good := geom.LTRB(0, 0, nan, 5), geom.XYWH(0, 0, 5, 5)
	if !bad.Empty() || bad.Finite() || bad.Overlaps(good) || good.Union(bad) != good || bad.Union(good) != good ||
		!good.Intersect(bad).Empty() || !bad.Intersect(good).Empty() || !geom.Identity().ApplyRect(bad).Empty() {
		t.Error("the NaN shows")
	}
}

func TestBoxRadiiFitAsInCSS(t *testing.T) {
	r := geom.XYWH(0, 0, 100, 40)
	for name, c := range map[string][2]geom.Box{
		"small":         {geom.Rounded(r, 5).Fit(), geom.Rounded(r, 5)},
		"pill":          {geom.Rounded(r, 1024).Fit(), geom.Rounded(r, 20)},
		"largest pill":  {geom.Rounded(r, math.MaxFloat64).Fit(), geom.Rounded(r, 20)},
		"together":      {geom.Corners(r, 60, 10, 0, 20).Fit(), geom.Corners(r, 30, 5, 0, 10)},
		"negative":      {geom.Corners(r, -5, 5, nan, 0).Fit(), geom.Corners(r, 0, 5, 0, 0)},
		"one axis":      {geom.Box{Rect: r, Radii: [4]geom.Point{{X: 5}}}.Fit(), {Rect: r}},
		"inset":         {geom.Corners(r, 10, 2, 0, 4).Inset(geom.Uniform(4)), geom.Corners(r.Outset(-4), 6, 0, 0, 0)},
		"outset":        {geom.Corners(r, 10, 0, 0, 0).Inset(geom.Uniform(-4)), geom.Corners(r.Outset(4), 14, 0, 0, 0)},
		"inset ellipse": {geom.Ellipse(r).Inset(geom.Uniform(4)), geom.Ellipse(r.Outset(-4))},
	} {
		for i, radii := range c[0].Radii {
			if c[0].Rect != c[1].Rect || !near(radii, c[1].Radii[i]) {
				t.Errorf("%s: got %v, expected %v", name, c[0], c[1])
				break
			}
		}
	}
}

func TestEllipseContainsItsPoints(t *testing.T) {
	r, ellipse := rand.New(rand.NewPCG(3, 3)), geom.Ellipse(geom.LTRB(-9, -4, 9, 4))
	for range 1000 {
		if p := randomPoint(r); ellipse.Contains(p) != (math.Hypot(p.X/9, p.Y/4) < 1) {
			t.Fatalf("wrong at %v", p)
		}
	}
}
