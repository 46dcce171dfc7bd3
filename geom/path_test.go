package geom_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
)

func build(f func(b *geom.Builder)) geom.Path {
	var b geom.Builder
	f(&b)
	return b.Path()
}

// trace returns points along a path.
func trace(p geom.Path) (out []geom.Point) {
	at := 0
	for _, v := range p.Verbs() {
		if at += v.Points(); v == geom.Move || v == geom.Close {
			continue
		}
		for step := 0.0; step <= 200; step++ {
			c := slices.Clone(p.Points()[at-v.Points()-1 : at])
			for n := len(c) - 1; n > 0; n-- {
				for i := range n {
					c[i] = c[i].Lerp(c[i+1], step/200)
				}
			}
			out = append(out, c[0])
		}
	}
	return out
}

func TestEveryContourStartsWithAMove(t *testing.T) {
	p := build(func(b *geom.Builder) {
		b.Close()
		b.LineTo(geom.Pt(1, 0))
		b.MoveTo(geom.Pt(9, 9))
		b.MoveTo(geom.Pt(2, 2))
		b.LineTo(geom.Pt(3, 3))
		b.Close()
		b.Close()
		b.QuadTo(geom.Pt(4, 4), geom.Pt(5, 5))
		b.MoveTo(geom.Pt(9, 9))
	})
	verbs := []geom.Verb{geom.Move, geom.Line, geom.Move, geom.Line, geom.Close, geom.Move, geom.Quad}
	points := []geom.Point{{}, geom.Pt(1, 0), geom.Pt(2, 2), geom.Pt(3, 3), geom.Pt(2, 2), geom.Pt(4, 4), geom.Pt(5, 5)}
	if !slices.Equal(p.Verbs(), verbs) || !slices.Equal(p.Points(), points) || !p.Transform(geom.Identity()).Equal(p) {
		t.Errorf("got %v, %v", p.Verbs(), p.Points())
	}
}

func TestPathsAreImmutableAndEqualByContent(t *testing.T) {
	var b geom.Builder
	line := func(x float64) geom.Path {
		b.LineTo(geom.Pt(x, 1))
		return b.Path()
	}
	p, other, same := line(0), line(2), line(math.Copysign(0, -1))
	if p.Points()[1] != geom.Pt(0, 1) || !p.Equal(same) || p.Hash() != same.Hash() || p.Equal(other) || p.Hash() == other.Hash() {
		t.Errorf("got %v, %v and %v", p.Points(), other.Points(), same.Points())
	}
	if empty := b.Path(); !empty.Empty() || !empty.Equal(geom.Path{}) || empty.Err() != nil || empty.Bounds() != (geom.Rect{}) {
		t.Error("an empty builder does not give the zero path")
	}
}

func TestBoundsAreTight(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for i := range 300 {
		p := build(func(b *geom.Builder) {
			if b.MoveTo(randomPoint(r)); i%2 == 0 {
				b.QuadTo(randomPoint(r), randomPoint(r))
			} else {
				b.CubicTo(randomPoint(r), randomPoint(r), randomPoint(r))
			}
		})
		expected := geom.LTRB(inf, inf, -inf, -inf)
		for _, q := range trace(p) {
			expected = geom.LTRB(min(expected.Min.X, q.X), min(expected.Min.Y, q.Y), max(expected.Max.X, q.X), max(expected.Max.Y, q.Y))
		}
		if got := p.Bounds(); !expected.In(got.Outset(1e-9)) || !got.In(expected.Outset(1e-3)) {
			t.Fatalf("the bounds of %v are %v, expected %v", p.Points(), got, expected)
		}
	}
}

func TestArcToFollowsSVG(t *testing.T) {
	from, to := geom.Pt(10, 0), geom.Pt(0, 10)
	for _, c := range []struct {
		large, clockwise bool
		radius           float64
		center           geom.Point
		quarters         float64
	}{
		{false, true, 10, geom.Pt(0, 0), 1}, {true, false, 10, geom.Pt(0, 0), -3},
		{false, false, -10, geom.Pt(10, 10), -1}, {true, true, 10, geom.Pt(10, 10), 3},
		{false, true, 1, geom.Pt(5, 5), 2}, // too small to reach
	} {
		points := trace(build(func(b *geom.Builder) {
			b.MoveTo(from)
			b.ArcTo(geom.Pt(c.radius, c.radius), 0.7, c.large, c.clockwise, to)
		}))
		radius, last, turned := from.Sub(c.center).Len(), from.Sub(c.center), 0.0
		for _, p := range points {
			if p = p.Sub(c.center); math.Abs(p.Len()/radius-1) > 5e-6 {
				t.Fatalf("%+v: %v is off the circle", c, p)
			}
			turned, last = turned+math.Atan2(last.Cross(p), last.Dot(p)), p
		}
		if math.Abs(turned-c.quarters*math.Pi/2) > 1e-9 || !near(points[len(points)-1], to) {
			t.Errorf("%+v: turned by %v", c, turned)
		}
	}
}

func TestNearlyStraightArcsAreLines(t *testing.T) {
	for _, radius := range []float64{0, 1e9, 1e15, 1e100, 1e200, 1e308} {
		p := build(func(b *geom.Builder) { b.ArcTo(geom.Pt(radius, radius), 0, false, true, geom.Pt(10, 5)) })
		if got := p.Bounds(); p.Err() != nil || p.Empty() || !got.In(geom.XYWH(0, 0, 10, 5).Outset(1e-3)) {
			t.Errorf("at radius %v the bounds are %v: %v", radius, got, p.Err())
		}
	}
}

func TestBoxOutlineFollowsTheBox(t *testing.T) {
	r := geom.XYWH(1, 2, 30, 20)
	for _, box := range []geom.Box{{Rect: r}, geom.Rounded(r, 4), geom.Ellipse(r), geom.Corners(r, 0, 50, 3, 9)} {
		points, area := trace(build(func(b *geom.Builder) { b.AddBox(box) })), 0.0
		for i, p := range points {
			if out := p.Sub(r.Center()).Mul(1e-4); !box.Contains(p.Sub(out)) || box.Contains(p.Add(out)) {
				t.Fatalf("%v is off the edge of %v", p, box)
			}
			area += p.Cross(points[(i+1)%len(points)]) / 2
		}
		if area < 400 {
			t.Errorf("the outline of %v is not one clockwise turn: its area is %v", box, area)
		}
	}
}
