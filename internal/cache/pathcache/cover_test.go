package pathcache_test

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/cache/pathcache"
	"github.com/lamina-gfx/lamina/paint"
)

// The references share no code with the rasteriser. Against them a pixel may be
// out by the flattening tolerance, a twentieth of a pixel, times the length of
// edge within it.
const curveTolerance = 18

// sampleCoverage returns the coverage of a region from 24×24 sheared samples a pixel.
func sampleCoverage(view image.Rectangle, inside func(geom.Point) bool) *image.Alpha {
	const n = 24
	img := image.NewAlpha(view)
	for i := range img.Pix {
		corner, count := geom.Pt(float64(view.Min.X+i%img.Stride), float64(view.Min.Y+i/img.Stride)), 0
		for k := range n * n {
			u, v := float64(k%n), float64(k/n)
			if inside(corner.Add(geom.Pt(u+(v+0.5)/n, v+(u+0.5)/n).Mul(1.0 / n))) {
				count++
			}
		}
		img.Pix[i] = uint8((count*255 + n*n/2) / (n * n))
	}
	return img
}

// splitIntoLines cuts each segment of a shape into short lines.
func splitIntoLines(s pathcache.Shape) (lines [][2]geom.Point) {
	var start, pen geom.Point
	to := func(p geom.Point) { lines, pen = append(lines, [2]geom.Point{pen, p}), p }
	points := s.Path.Transform(s.Transform).Points()
	for _, v := range s.Path.Verbs() {
		control := append([]geom.Point{pen}, points[:v.Points()]...)
		points = points[v.Points():]
		if v == geom.Move || v == geom.Close {
			to(start)
			if v == geom.Move {
				start, pen = control[1], control[1]
			}
			continue
		}
		for step := 1.0; step <= 128; step++ {
			p := slices.Clone(control)
			for n := len(p) - 1; n > 0; n-- {
				for i := range n {
					p[i] = p[i].Lerp(p[i+1], step/128)
				}
			}
			to(p[0])
		}
	}
	to(start)
	return lines
}

// scanCoverage returns the coverage of a fill from 64 scan lines a pixel. It also marks
// the pixels that hold three or more winding numbers, where contours cross.
func scanCoverage(s pathcache.Shape, view image.Rectangle) (img *image.Alpha, crossed []bool) {
	const rows = 64
	type crossing struct {
		x    float64
		wind int
	}
	img, lines := image.NewAlpha(view), splitIntoLines(s)
	area, seen := make([]float64, len(img.Pix)), make([]map[int]bool, len(img.Pix))
	for row := range view.Dy() * rows {
		y := float64(view.Min.Y) + (float64(row)+0.5)/rows
		all := []crossing{{math.Inf(-1), 0}, {math.Inf(1), 0}}
		for _, l := range lines {
			if (l[0].Y <= y) != (l[1].Y <= y) {
				x := l[0].Lerp(l[1], (y-l[0].Y)/(l[1].Y-l[0].Y)).X - float64(view.Min.X)
				all = append(all, crossing{x, cmp.Compare(l[0].Y, l[1].Y)})
			}
		}
		slices.SortFunc(all, func(a, b crossing) int { return cmp.Compare(a.x, b.x) })
		wind := 0
		for i, c := range all[:len(all)-1] {
			wind += c.wind
			from, to := max(c.x, 0), min(all[i+1].x, float64(view.Dx()))
			for x := math.Floor(from); x < to; x++ {
				at := row/rows*img.Stride + int(x)
				if wind%2 != 0 || wind != 0 && s.Rule == geom.NonZero {
					area[at] += (min(to, x+1) - max(from, x)) / rows
				}
				if seen[at] == nil {
					seen[at] = map[int]bool{}
				}
				seen[at][wind] = true
			}
		}
	}
	for i, a := range area {
		img.Pix[i], crossed = uint8(a*255+0.5), append(crossed, len(seen[i]) > 2)
	}
	return img, crossed
}

func randomPath(r *rand.Rand, curved bool) geom.Path {
	pt := func() geom.Point { return geom.Pt(r.Float64(), r.Float64()) }
	var b geom.Builder
	for range 1 + r.IntN(2) {
		b.MoveTo(pt())
		for range 4 {
			switch kind := r.IntN(4); {
			case !curved || kind == 0:
				b.LineTo(pt())
			case kind == 1:
				b.QuadTo(pt(), pt())
			case kind == 2:
				b.CubicTo(pt(), pt(), pt())
			default:
				b.ArcTo(pt().Mul(0.2).Add(geom.Pt(0.2, 0.2)), r.Float64(), false, r.IntN(2) == 0, pt())
			}
		}
	}
	return b.Path()
}

func TestFillsAgreeWithScanLines(t *testing.T) {
	a := pathcache.New(pathcache.Options{})
	for name, c := range map[string]struct {
		side float64
		view image.Rectangle
	}{
		"mask":       {30, image.Rect(-8, -8, 40, 40)},
		"strips":     {100, image.Rect(-8, -8, 108, 108)},
		"cut mask":   {30, image.Rect(9, 11, 21, 19)},
		"cut strips": {600, image.Rect(231, 257, 350, 330)},
		"cut huge":   {3000, image.Rect(1400, 1400, 1520, 1520)},
	} {
		for seed := range uint64(12) {
			t.Run(fmt.Sprint(name, " ", seed), func(t *testing.T) {
				r, curved := rand.New(rand.NewPCG(seed, 3)), seed%3 != 0
				at := geom.Pt(float64(r.IntN(pathcache.Phases)), float64(r.IntN(pathcache.Phases))).Mul(1.0 / pathcache.Phases)
				transform := geom.Scale(c.side, c.side).WithOffset(at)
				s := pathcache.Shape{Path: randomPath(r, curved), Rule: geom.FillRule(seed % 2), Transform: transform}
				got := renderShapes(a, c.view, s)
				expected, crossed := scanCoverage(s, c.view)
				for i := range crossed {
					// Signed areas cancel where contours cross within a pixel.
					if crossed[i] {
						expected.Pix[i] = got.Pix[i]
					}
				}
				assertCoverage(t, got.Alpha, expected, map[bool]int{false: 3, true: curveTolerance}[curved])
				for i, v := range expected.Pix {
					p := geom.Pt(float64(c.view.Min.X+i%expected.Stride)+0.5, float64(c.view.Min.Y+i/expected.Stride)+0.5)
					if !crossed[i] && (v == 0 || v == 255) && a.Contains(s, p) != (v == 255) {
						t.Fatalf("Contains is wrong at %v, where coverage is %d", p, v)
					}
				}
			})
		}
	}
}

func TestArcsAndStrokesAgreeWithTheirEquations(t *testing.T) {
	a, center := pathcache.New(pathcache.Options{}), geom.Pt(0.25, 0.625)
	for _, radius := range []float64{2, 15, 40, 1e4, 1e6} {
		var b geom.Builder
		b.Arc(geom.Point{}, geom.Pt(radius, radius), 0, 2*math.Pi)
		b.Close()
		circle := pathcache.Shape{Path: b.Path(), Transform: geom.Identity().WithOffset(center)}
		edge := image.Pt(int(radius/math.Sqrt2), -int(radius/math.Sqrt2))
		view := image.Rect(-20, -20, 20, 20).Add(edge)
		disc := sampleCoverage(view, func(p geom.Point) bool { return p.Sub(center).Len() < radius })
		assertCoverage(t, renderShapes(a, view, circle).Alpha, disc, curveTolerance)
		circle.Stroke = &paint.Stroke{Width: 3}
		annulus := sampleCoverage(view, func(p geom.Point) bool { return math.Abs(p.Sub(center).Len()-radius) < 1.5 })
		assertCoverage(t, renderShapes(a, view, circle).Alpha, annulus, curveTolerance)
	}
}

func TestBoxesAndBordersAgreeWithSamples(t *testing.T) {
	a := pathcache.New(pathcache.Options{})
	r := geom.XYWH(3.25, 2.5, 50.375, 37.125)
	for name, box := range map[string]geom.Box{
		"sharp": {Rect: r}, "rounded": geom.Rounded(r, 7.5), "pill": geom.Rounded(r, 99), "ellipse": geom.Ellipse(r),
		"corners": geom.Corners(r, 20, 0, 3, 11), "sliver": geom.Rounded(geom.XYWH(5.25, 5.5, 0.5, 30), 0.25),
	} {
		for _, border := range []geom.Insets{geom.Uniform(99), geom.Uniform(1), {Top: 0.5, Right: 6.25, Left: 2}} {
			t.Run(fmt.Sprint(name, border), func(t *testing.T) {
				ring := pathcache.Ring{Outer: box.Fit(), Hole: box.Inset(border)}
				whole := image.Rect(0, 0, 56, 42)
				expected := sampleCoverage(whole, func(p geom.Point) bool { return box.Contains(p) && !ring.Hole.Contains(p) })
				for _, view := range []image.Rectangle{whole, image.Rect(5, 4, 30, 41)} {
					got := &canvas{Alpha: image.NewAlpha(view), atlas: a}
					isAccepted := a.AddRing(0, &ring, view, got)
					if !isAccepted {
						t.Fatal("the ring was refused")
					}
					assertCoverage(t, got.Alpha, expected, curveTolerance)
				}
			})
		}
	}
}

func TestCostFollowsThePerimeter(t *testing.T) {
	spans := func(radius float64) int {
		s := pathcache.Shape{Path: newRegularPolygon(12, radius), Transform: geom.Identity()}
		return renderShapes(pathcache.New(pathcache.Options{}), image.Rect(-1000, -1000, 1000, 1000), s).spans
	}
	if small, large := spans(100), spans(1000); small == 0 || large > 15*small {
		t.Errorf("%d spans at radius 100, and %d at 1000", small, large)
	}
}

func TestShapesThatAreNotFiniteCoverNothing(t *testing.T) {
	a := pathcache.New(pathcache.Options{})
	for _, v := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		for i, s := range []pathcache.Shape{
			{Path: newRegularPolygon(4, v), Transform: geom.Identity()},
			{Path: newRegularPolygon(4, 9), Transform: geom.Scale(v, 1)},
			{Path: newRegularPolygon(4, 9), Transform: geom.Translate(v, 1)},
			{Path: newRegularPolygon(4, 9), Transform: geom.Identity(), Stroke: &paint.Stroke{Width: v}},
		} {
			if c := renderShapes(a, image.Rect(-20, -20, 20, 20), s); slices.Max(c.Pix) != 0 || a.Contains(s, geom.Pt(1, 1)) {
				t.Errorf("shape %d with %v covers something", i, v)
			}
		}
	}
}

func TestShapesWhoseWidthOverflowsFloat64(t *testing.T) {
	const v = math.MaxFloat64
	var b geom.Builder
	b.MoveTo(geom.Pt(-v, -v))
	b.LineTo(geom.Pt(v, v))
	b.LineTo(geom.Pt(-v, v))
	view := image.Rect(-5, -5, 5, 5)
	shape := pathcache.Shape{Path: b.Path(), Transform: geom.Identity()}
	got := renderShapes(pathcache.New(pathcache.Options{}), view, shape)
	assertCoverage(t, got.Alpha, sampleCoverage(view, func(p geom.Point) bool { return p.Y > p.X }), 6)
}
