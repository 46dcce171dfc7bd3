package geom_test

import (
	"errors"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
)

// addPolyline adds an open contour.
func addPolyline(b *geom.Builder, points ...geom.Point) {
	b.MoveTo(points[0])
	for _, p := range points[1:] {
		b.LineTo(p)
	}
}

func buildPolylines(contours ...[]geom.Point) geom.Path {
	var b geom.Builder
	for _, points := range contours {
		addPolyline(&b, points...)
	}
	return b.Path()
}

func TestValuesThatAreNotFiniteLeaveAGap(t *testing.T) {
	type points = []geom.Point
	p0, p1, p2, p3, p4 := geom.Pt(0, 0), geom.Pt(9, 1), geom.Pt(8, 7), geom.Pt(3, 9), geom.Pt(-2, 5)
	var b geom.Builder
	for _, v := range []float64{nan, inf, -inf} {
		bad := geom.Pt(v, 1)
		// between surrounds a call that ends at p2, or nowhere, with finite segments.
		between := func(add func()) func() {
			return func() {
				addPolyline(&b, p0, p1)
				add()
				b.LineTo(p3)
				b.LineTo(p4)
			}
		}
		polyline := func(p ...geom.Point) func() { return func() { addPolyline(&b, p...) } }
		polygon := func(p ...geom.Point) func() {
			return func() {
				addPolyline(&b, p...)
				b.Close()
			}
		}
		for _, c := range []struct {
			calls           map[string]func()
			stroked, filled []points
		}{
			{map[string]func(){
				"LineTo":       between(func() { b.LineTo(bad) }),
				"QuadTo end":   between(func() { b.QuadTo(p2, bad) }),
				"CubicTo end":  between(func() { b.CubicTo(p2, p2, bad) }),
				"ArcTo end":    between(func() { b.ArcTo(p2, 0, false, false, bad) }),
				"Arc centre":   between(func() { b.Arc(bad, p2, 0, 1) }),
				"Arc radii":    between(func() { b.Arc(p2, bad, 0, 1) }),
				"Arc start":    between(func() { b.Arc(p2, p2, v, 1) }),
				"Arc sweep":    between(func() { b.Arc(p2, p2, 0, v) }),
				"two in a row": polyline(p0, p1, bad, bad, p3, p4),
			}, []points{{p0, p1}, {p3, p4}}, []points{{p0, p1, p3, p4}}},
			{map[string]func(){
				"QuadTo control":  between(func() { b.QuadTo(bad, p2) }),
				"CubicTo control": between(func() { b.CubicTo(p4, bad, p2) }),
				"ArcTo radii":     between(func() { b.ArcTo(geom.Pt(v, 0), 0, false, false, p2) }),
				"ArcTo rotation":  between(func() { b.ArcTo(p2, v, false, false, p2) }),
				"curve after it":  between(func() { b.LineTo(bad); b.QuadTo(p4, p2) }),
				"arc after it":    between(func() { b.LineTo(bad); b.ArcTo(p2, 0, false, false, p2) }),
			}, []points{{p0, p1}, {p2, p3, p4}}, []points{{p0, p1, p2, p3, p4}}},
			{map[string]func(){
				"MoveTo":  between(func() { b.MoveTo(bad) }),
				"AddBox":  between(func() { b.AddBox(geom.Rounded(geom.XYWH(0, 0, 1, 1), v)) }),
				"AddRect": between(func() { b.AddRect(geom.XYWH(0, v, 1, 1)) }),
				"AddPath": between(func() { b.AddPath(buildPolylines(points{p1, p2}), geom.Scale(v, 1)) }),
			}, []points{{p0, p1}, {p3, p4}}, []points{{p0, p1}, {p3, p4}}},
			{map[string]func(){
				"first":         polyline(bad, p0, p1, p2),
				"last":          polyline(p0, p1, p2, bad),
				"last MoveTo":   func() { addPolyline(&b, p0, p1, p2); b.MoveTo(bad) },
				"first, closed": polygon(bad, p0, p1, p2),
				"last, closed":  polygon(p0, p1, p2, bad),
			}, []points{{p0, p1, p2}}, []points{{p0, p1, p2}}},
			{map[string]func(){
				"closed":              polygon(p0, p1, bad, p3, p4),
				"closed at its start": polygon(p0, p1, bad, p3, p4, p0),
			}, []points{{p3, p4, p0, p1}}, nil},
			{map[string]func(){"isolated points": polyline(p0, bad, p1, bad, p2)}, nil, []points{{p0, p1, p2}}},
		} {
			for name, add := range c.calls {
				add()
				direct := b.Path()
				for _, p := range []geom.Path{direct, direct.Transform(geom.Identity())} {
					if !errors.Is(p.Err(), geom.ErrNotFinite) {
						t.Errorf("%s with %v: Err is %v", name, v, p.Err())
					}
					if expected := buildPolylines(c.stroked...); p.Hash() != expected.Hash() || p.Bounds() != expected.Bounds() {
						t.Errorf("%s with %v gave %v %v, expected %v", name, v, p.Verbs(), p.Points(), c.stroked)
					}
					if c.filled != nil && !p.ForFill().Equal(buildPolylines(c.filled...)) {
						t.Errorf("%s with %v fills %v, expected %v", name, v, p.ForFill().Points(), c.filled)
					}
				}
				b.LineTo(p1)
				if err := b.Path().Err(); err != nil {
					t.Errorf("%s with %v: the next path has the error %v", name, v, err)
				}
			}
		}
	}
}

func TestPathsThatFillDifferentlyAreNotEqual(t *testing.T) {
	first, second := []geom.Point{{X: 0}, {X: 1}}, []geom.Point{{X: 1, Y: 1}, {Y: 1}}
	var b geom.Builder
	addPolyline(&b, first[0], first[1], geom.Pt(nan, 0), second[0], second[1])
	withGap := b.Path()
	if withGap.Equal(buildPolylines(first, second)) || !withGap.Equal(withGap.Transform(geom.Identity())) {
		t.Error("Equal does not follow ForFill")
	}
}
