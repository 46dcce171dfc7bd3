package compositor_test

import (
	"fmt"
	"image"
	"math"
	"os"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/svg"
	"github.com/lamina-gfx/lamina/textlayout"
)

func TestSnappedLinesAreEquallyThick(t *testing.T) {
	// runs returns the lengths of the inked runs along a line of pixels, which
	// must be solid.
	runs := func(t *testing.T, img *image.RGBA, from, step image.Point) (lengths []int) {
		n := 0
		for p := from; p.In(img.Rect); p = p.Add(step) {
			switch a := img.RGBAAt(p.X, p.Y).A; {
			case a == 255:
				n++
			case a != 0:
				t.Fatalf("alpha is %d at %v", a, p)
			case n > 0:
				lengths, n = append(lengths, n), 0
			}
		}
		return lengths
	}
	onStage(t, compositor.Options{Scale: 1.5}, 150, 48, func(t *testing.T, s *stage) {
		s.Root().SetSnap(true)
		underlined := fonts.Layout("\u00a0\u00a0\u00a0\u00a0\u00a0\u00a0", textlayout.Style{Size: 20, Underline: true})
		var first string
		for i := range 20 {
			d := float64(i) * 0.137
			img := s.show(t, func(root *compositor.Node) {
				add(root, 2+d, 2+d*0.7, func(r *picture.Recorder) {
					r.Border(geom.Rounded(geom.XYWH(d/3, d/5, 20+d/7, 20.3), 3), geom.Uniform(1), black)
					r.FillRect(geom.XYWH(30, 24+d/3, 20, 1), black)
					r.Text(underlined, geom.Pt(60, d/3), black)
				})
			})
			down := image.Pt(0, 1)
			got := fmt.Sprint(runs(t, img, image.Pt(20, 0), down), runs(t, crop(img, 0, 0, 46, 48), image.Pt(0, 20), image.Pt(1, 0)),
				runs(t, img, image.Pt(65, 0), down), runs(t, img, image.Pt(110, 0), down))
			if i == 0 {
				first = got
			}
			if got != first || got[:16] != "[2 2] [2 2] [2] " || got[16:] == "[]" {
				t.Errorf("at offset %.2f the border, the rule and the underline are %s thick; at 0, %s", d, got, first)
			}
		}
	})
}

func TestAbuttingShapesLeaveNoSeam(t *testing.T) {
	onStage(t, compositor.Options{Scale: 1.25}, 100, 100, func(t *testing.T, s *stage) {
		half := black.Fade(0.5)
		expected := s.show(t, drawing(rect(80, 80, half)))
		scenetest.Match(t, s.show(t, func(root *compositor.Node) {
			grid := add(root, -0.3, -0.6, func(*picture.Recorder) {})
			grid.SetSnap(true)
			for i := range 144 {
				add(grid, float64(i%12)*7.3, float64(i/12)*6.9, rect(7.3, 6.9, half))
			}
		}), expected, 0)
		for _, side := range []float64{30, 80} { // one mask, and strips
			var b geom.Builder
			b.AddPath(polygon(true, 0, 0, side, 0, side, side-7), geom.Identity())
			b.AddPath(polygon(true, 0, 0, side, side-7, 0, side-7), geom.Identity())
			path := b.Path()
			scenetest.Match(t,
				s.show(t, drawing(func(r *picture.Recorder) { r.FillPath(path, geom.NonZero, half) })),
				s.show(t, drawing(rect(side, side-7, half))), 1)
		}
	})
}

func tigerPicture(t *testing.T, side float64) *picture.Picture {
	file, err := os.Open(testenv.Corpus(t, "svg/art/tiger/Ghostscript_Tiger.svg"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close() //nolint:errcheck // only read
	doc, err := svg.Parse(file)
	if err != nil {
		t.Fatal(err)
	}
	tiger, err := doc.Draw(svg.Options{Size: geom.Pt(side, side)})
	if err != nil {
		t.Fatal(err)
	}
	return tiger.Picture
}

func TestManyTigersCostWhatIsInView(t *testing.T) {
	tiger := tigerPicture(t, 40)
	onStage(t, compositor.Options{}, 1000, 800, func(t *testing.T, s *stage) {
		s.Root().NewChild().SetPicture(tiger)
		one := s.frame(t)
		expected := crop(s.img, 0, 0, 40, 40)
		for i := 1; i < 500; i++ {
			add(s.Root(), float64(i%25*40), float64(i/25*40), func(r *picture.Recorder) { r.Picture(tiger) })
		}
		metrics.Limits{"caches.path_atlas.misses": one.Caches.PathAtlas.Misses, "submissions": 1}.Assert(t, s.frame(t))
		for i := range 500 {
			scenetest.Match(t, crop(s.img, i%25*40, i/25*40, 40, 40), expected, 0)
		}
		s.img = newImage(80, 80)
		metrics.Limits{"instances": 9 * one.Instances, "nodes_visited": 10}.Assert(t, s.frame(t))
	})
}

func TestTigerMagnifiedTenThousandTimes(t *testing.T) {
	tiger := tigerPicture(t, 200)
	onStage(t, compositor.Options{}, 128, 128, func(t *testing.T, s *stage) {
		n := s.Root().NewChild()
		n.SetPicture(tiger)
		at := geom.Pt(100, 100)
		look := func(zoom float64) *metrics.Frame {
			n.SetTransform(geom.Translate(-at.X, -at.Y).Then(geom.Scale(zoom, zoom)).Then(geom.Translate(64, 64)))
			return s.frame(t)
		}
		// Each step follows the strongest edge near the middle, and must show the
		// middle of the step before at twice the size.
		for zoom := 1e4 / 1024; zoom < 1e4; zoom *= 2 {
			look(zoom)
			best, edge := -1, geom.Point{}
			for i := range 64 * 64 {
				x, y := 32+i%64, 32+i/64
				if d, _ := scenetest.Difference(crop(s.img, x-1, y-1, 1, 1), crop(s.img, x+1, y+1, 1, 1)); d > best {
					best, edge = d, geom.Pt(float64(x-64), float64(y-64))
				}
			}
			at = at.Add(edge.Mul(1 / zoom))
			look(zoom)
			expected := crop(s.img, 32, 32, 64, 64)
			metrics.Limits{"instances": 3000, "submissions": 1}.Assert(t, look(2*zoom))
			halved := newImage(64, 64)
			for i := range halved.Pix {
				p := s.img.Pix[i/256*2*s.img.Stride+i%256/4*8+i%4:]
				halved.Pix[i] = uint8((int(p[0]) + int(p[4]) + int(p[s.img.Stride]) + int(p[s.img.Stride+4]) + 2) / 4)
			}
			if best < 30 {
				t.Fatalf("no edge is in view at %v×", zoom)
			}
			if zoom > 1000 {
				scenetest.Match(t, halved, expected, 64) // a quarter of a pixel
			}
		}
	})
}

func TestLinesWithFarEnds(t *testing.T) {
	onStage(t, compositor.Options{}, 100, 60, func(t *testing.T, s *stage) {
		line := func(far float64, stroke paint.Stroke) func(*compositor.Node) {
			return drawing(func(r *picture.Recorder) {
				r.StrokePath(polygon(false, -far, 50, far, 50), stroke, black)
				r.StrokePath(polygon(false, 90, 0, 90, far), stroke, red)
				r.StrokePath(polygon(false, 0, 0, 4*far, 3*far), stroke, blue)
			})
		}
		for _, far := range []float64{1e7, 1e19} {
			for name, stroke := range map[string]paint.Stroke{"solid": {Width: 4}, "dashed": {Width: 4, Dashes: []float64{5, 3}}, "hairline": {Hairline: true}} {
				t.Run(fmt.Sprint(name, far), func(t *testing.T) {
					expected := s.show(t, line(1000, stroke))
					s.Root().RemoveChildren()
					line(far, stroke)(s.Root())
					metrics.Limits{"instances": 300}.Assert(t, s.frame(t))
					if stroke.Dashes == nil || far < 1e15 {
						scenetest.Match(t, s.img, expected, 4)
						return
					}
					// A float64 cannot say where in its pattern a line from so far arrives.
					scenetest.Match(t, crop(s.img, 0, 0, 100, 44), crop(expected, 0, 0, 100, 44), 4)
					if area, _ := ink(s.img, image.Rect(0, 46, 48, 54)); math.Abs(area-48*4*5/8) > 2 {
						t.Errorf("the dashes cover %.1f px, expected 120", area)
					}
				})
			}
		}
		diagonal := s.show(t, drawing(func(r *picture.Recorder) {
			r.StrokePath(polygon(false, -1e19, -1e19, 1e19, 1e19), paint.Stroke{Width: 6}, black)
		}))
		matchOutline(t, diagonal, 255, 0.05, func(p geom.Point) float64 { return math.Abs(p.X-p.Y)/math.Sqrt2 - 3 })
	})
}

func TestScrollingFarFromTheOrigin(t *testing.T) {
	onStage(t, compositor.Options{}, 120, 80, func(t *testing.T, s *stage) {
		for _, scale := range []float64{1, 1.25} {
			s.SetScale(scale)
			var near []*image.RGBA
			for _, y := range []float64{0, 1e9} {
				s.Root().RemoveChildren()
				list := add(s.Root(), 0, 0, func(r *picture.Recorder) {
					r.FillPath(star(70, 40, 12).Transform(geom.Translate(0, y)), geom.NonZero, green)
					r.FillRoundRect(geom.XYWH(50, y+10.25, 40, 10), 4, paint.Linear(geom.Pt(0, y+10), geom.Pt(0, y+20), rainbow...))
					r.Text(fonts.Layout("Far", textlayout.Style{Size: 12}), geom.Pt(50, y+52), black)
				})
				add(list, 2.3, y+5.4, label("Row", 13, black))
				add(list, 2.3, y+24.4, pair).SetOpacity(0.5)
				for step := range 4 {
					if list.SetScroll(geom.Pt(0, y+float64(step)/scale)); y == 0 {
						near = append(near, s.shot(t))
					} else {
						scenetest.Match(t, s.shot(t), near[step], 0)
					}
				}
			}
		}
	})
}

func TestStrokesOfNoLength(t *testing.T) {
	onStage(t, compositor.Options{}, 100, 100, func(t *testing.T, s *stage) {
		for end, distance := range map[paint.Cap]func(geom.Point) float64{
			paint.RoundCap:  func(p geom.Point) float64 { return p.Sub(geom.Pt(50, 50)).Len() - 20 },
			paint.SquareCap: func(p geom.Point) float64 { return max(math.Abs(p.X-50), math.Abs(p.Y-50)) - 20 },
			paint.ButtCap:   func(geom.Point) float64 { return math.Inf(1) },
		} {
			matchOutline(t, s.show(t, drawing(func(r *picture.Recorder) {
				r.StrokePath(polygon(false, 50, 50, 50, 50), paint.Stroke{Width: 40, Cap: end}, black)
			})), 255, 0, distance)
		}
	})
}

func TestRoundJoinsAreTrueAndPaintedOnce(t *testing.T) {
	toSegment := func(p, a, b geom.Point) float64 {
		d := b.Sub(a)
		return p.Sub(a.Lerp(b, max(0, min(1, p.Sub(a).Dot(d)/d.Dot(d))))).Len()
	}
	onStage(t, compositor.Options{}, 180, 120, func(t *testing.T, s *stage) {
		for degrees := 10.0; degrees <= 170; degrees += 10 {
			a, b := geom.Pt(30, 30), geom.Pt(90, 30)
			c := b.Add(geom.Rotate(degrees * math.Pi / 180).Apply(geom.Pt(60, 0)))
			img := s.show(t, drawing(func(r *picture.Recorder) {
				r.StrokePath(polygon(false, a.X, a.Y, b.X, b.Y, c.X, c.Y), paint.Stroke{Width: 40, Join: paint.RoundJoin, Cap: paint.RoundCap}, black.Fade(0.5))
			}))
			distance := func(p geom.Point) float64 { return min(toSegment(p, a, b), toSegment(p, b, c)) - 20 }
			matchOutline(t, img, 128, 0, distance)
			// On the arc, a pixel's coverage says where the edge is.
			for i := range 180 * 120 {
				p := geom.Pt(float64(i%180)+0.5, float64(i/180)+0.5)
				d, onArc := distance(p), p.X > b.X && p.Sub(b).Dot(c.Sub(b)) < 0
				if edge := 0.5 - float64(img.Pix[4*i+3])/128; onArc && math.Abs(d) < 0.3 && math.Abs(edge-d) > 0.25 {
					t.Fatalf("at %v° the arc is %.2f px out at %v", degrees, edge-d, p)
				}
			}
		}
	})
}

func TestAnUprightHairlineShowsFarFromTheOrigin(t *testing.T) {
	c := scenetest.New(t, compositor.Options{Backend: compositor.CPU})
	list := c.Root().NewChild()
	list.SetOffset(geom.Pt(0, 10-1e9))
	add(list, 0, 1e9-5e6, func(r *picture.Recorder) {
		r.PushTransform(geom.Translate(0, 5e6))
		r.StrokePath(polygon(false, 0, 0, 20, 0), paint.Stroke{Hairline: true, Width: 2}, black)
	})
	img := scenetest.Image(t, c, 20, 20)
	if area, _ := ink(img, img.Rect); area != 40 {
		t.Errorf("it covers %v pixels, expected 40", area)
	}
	if _, ok := c.HitTest(geom.Pt(5, 10)); !ok {
		t.Error("it is not hit")
	}
}
