package paint_test

import (
	"math"
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
)

var ramp = []paint.Stop{{Offset: 0, Color: paint.Black}, {Offset: 1, Color: paint.White}}

func TestFadeIsClamped(t *testing.T) {
	p := paint.Solid(paint.RGBA(0x102030c8))
	for opacity, alpha := range map[float64]uint8{0.5: 100, 1: 200, 7: 200, math.Inf(1): 200, 0: 0, -1: 0, math.NaN(): 0} {
		if got, expected := p.Fade(opacity).Color(), (paint.Color{R: 0x10, G: 0x20, B: 0x30, A: alpha}); got != expected {
			t.Errorf("at %v: got %v, expected %v", opacity, got, expected)
		}
	}
}

func TestGradientsOfFewStopsAreSolid(t *testing.T) {
	if p := paint.Radial(geom.Point{}, 1); p != (paint.Paint{}) {
		t.Errorf("no stops give %v", p)
	}
	if p := paint.Sweep(geom.Point{}, 1, ramp[1]).WithSpread(paint.Repeat).Transform(geom.Scale(2, 2)); p != paint.Solid(paint.White) {
		t.Errorf("one stop gives %v", p)
	}
}

func TestStopsAreCopiedAndPutInOrder(t *testing.T) {
	stops := []paint.Stop{{Offset: -1}, {Offset: 0.6}, {Offset: 0.2}, {Offset: 3}}
	given := slices.Clone(stops)
	p := paint.Linear(geom.Point{}, geom.Pt(1, 0), stops...)
	if !slices.Equal(stops, given) {
		t.Errorf("the caller's stops became %v", stops)
	}
	clear(stops)
	if got, expected := p.Gradient().Stops, []paint.Stop{{Offset: 0}, {Offset: 0.6}, {Offset: 0.6}, {Offset: 1}}; !slices.Equal(got, expected) {
		t.Errorf("got %v, expected %v", got, expected)
	}
}

func TestDerivedPaintsLeaveTheOriginalAlone(t *testing.T) {
	p := paint.Radial(geom.Pt(1, 2), 3, ramp...)
	q := p.Fade(0.2).WithSpread(paint.Reflect).Transform(geom.Translate(1, 0)).Transform(geom.Scale(2, 2))
	if g := p.Gradient(); g.Spread != paint.Pad || g.Transform != geom.Identity() || p.Color() != paint.White {
		t.Errorf("the original is %+v", g)
	}
	if g := q.Gradient(); g.Spread != paint.Reflect || g.Transform.Offset() != geom.Pt(2, 0) || q.Color().A != 51 {
		t.Errorf("the copy is %+v", g)
	}
}

func TestStrokeReach(t *testing.T) {
	for _, c := range []struct {
		stroke   paint.Stroke
		expected float64
	}{
		{paint.Stroke{}, 2},
		{paint.Stroke{MiterLimit: 0.5}, 2},
		{paint.Stroke{MiterLimit: 10}, 5},
		{paint.Stroke{MiterLimit: 10, Join: paint.RoundJoin}, 0.5},
		{paint.Stroke{MiterLimit: 1, Cap: paint.SquareCap}, math.Sqrt2 / 2},
	} {
		if got := c.stroke.Reach(); got != c.expected {
			t.Errorf("%+v reaches %v, expected %v", c.stroke, got, c.expected)
		}
	}
}

func TestStrokesDifferInEveryField(t *testing.T) {
	all := []paint.Stroke{
		{}, {Width: 1}, {Hairline: true}, {Cap: paint.RoundCap}, {Join: paint.BevelJoin},
		{MiterLimit: 2}, {Dashes: []float64{1}}, {Dashes: []float64{2}}, {DashOffset: 1},
	}
	for i, a := range all {
		for j, b := range all {
			if b.Dashes = slices.Clone(b.Dashes); a.Equal(&b) != (i == j) {
				t.Errorf("%+v and %+v: equal is %v", a, b, i != j)
			}
		}
	}
}

func TestUnboundedBlendsEraseBesideTheSource(t *testing.T) {
	// These are the operators whose destination factor is 0 or the source's alpha.
	erasing := []paint.Blend{paint.Clear, paint.Src, paint.SrcIn, paint.SrcOut, paint.DstIn, paint.DstAtop}
	for b := range paint.Luminosity + 1 {
		if b.Unbounded() != slices.Contains(erasing, b) {
			t.Errorf("blend %d: unbounded is %v", b, b.Unbounded())
		}
	}
}

func TestSaturateKeepsGreyAndAlpha(t *testing.T) {
	for _, s := range []float32{0, 0.4, 1, 3} {
		m := paint.Saturate(s)
		for _, row := range m[:3] {
			if math.Abs(float64(row[0]+row[1]+row[2])-1) > 1e-6 || m[3] != [5]float32{3: 1} {
				t.Errorf("at %v: %v", s, m)
			}
		}
	}
	if grey := paint.Saturate(0); grey[0] != grey[1] || grey[1] != grey[2] {
		t.Errorf("no saturation is %v", grey)
	}
}
