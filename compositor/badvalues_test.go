package compositor_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

var extremes = []float64{math.NaN(), math.Inf(1), math.Inf(-1), 0, 5e-324, 1e-30, -1, 1e9, 1e30, 1e308, -1e308}

func bentPath(v float64) geom.Path {
	var b geom.Builder
	b.MoveTo(geom.Pt(2, 2))
	b.CubicTo(geom.Pt(v, 0), geom.Pt(10, -v), geom.Pt(25, 25))
	b.LineTo(geom.Pt(-v, v))
	return b.Path()
}

// Each key starts with the call that a refusal must name.
var setters = map[string]func(n *compositor.Node, v float64){
	"SetOffset":          func(n *compositor.Node, v float64) { n.SetOffset(geom.Pt(v, 1)) },
	"SetTransform scale": func(n *compositor.Node, v float64) { n.SetTransform(geom.Scale(v, v)) },
	"SetTransform wide":  func(n *compositor.Node, v float64) { n.SetTransform(geom.Scale(v, 1)) },
	"SetTransform shear": func(n *compositor.Node, v float64) { n.SetTransform(geom.Affine{A: 1, B: v, C: -v, D: 1}) },
	"SetTransform twice": func(n *compositor.Node, v float64) {
		n.SetTransform(geom.Scale(v, v))
		inner := add(n, 1, 1, pair)
		inner.SetTransform(geom.Scale(v, v))
		inner.SetFilters(paint.Blur(1))
	},
	"SetTransform cached": func(n *compositor.Node, v float64) {
		n.SetTransform(geom.Scale(v, v))
		n.SetCached(true)
		n.SetSnap(true)
	},
	"SetScroll":        func(n *compositor.Node, v float64) { n.SetScroll(geom.Pt(v, -v)) },
	"SetOpacity":       func(n *compositor.Node, v float64) { n.SetOpacity(v) },
	"SetClip size":     func(n *compositor.Node, v float64) { n.SetClipRect(geom.LTRB(-v, -v, v, v)) },
	"SetClip radius":   func(n *compositor.Node, v float64) { n.SetClip(geom.Rounded(geom.XYWH(0, 0, 20, 20), v)) },
	"SetClip both":     func(n *compositor.Node, v float64) { n.SetClip(geom.Rounded(geom.LTRB(-v, 0, v, v), v)) },
	"SetClipPath":      func(n *compositor.Node, v float64) { n.SetClipPath(bentPath(v), geom.EvenOdd) },
	"SetFilters blur":  func(n *compositor.Node, v float64) { n.SetFilters(paint.Blur(v)) },
	"SetFilters sigma": func(n *compositor.Node, v float64) { n.SetFilters(paint.DropShadow{Sigma: v, Color: paint.Black}) },
	"SetFilters offset": func(n *compositor.Node, v float64) {
		n.SetFilters(paint.DropShadow{Offset: geom.Pt(v, 0), Color: paint.Black})
	},
	"SetFilters matrix": func(n *compositor.Node, v float64) { n.SetFilters(paint.Saturate(float32(v))) },
	"SetBackdrop box": func(n *compositor.Node, v float64) {
		n.SetBackdrop(geom.Rounded(geom.XYWH(0, 0, v, v), 3), paint.Blur(2))
	},
	"SetBackdrop blur": func(n *compositor.Node, v float64) {
		n.SetBackdrop(geom.Rounded(geom.XYWH(0, 0, 9, 9), 3), paint.Blur(v))
	},
	"SetMask": func(n *compositor.Node, v float64) { n.SetMask(record(rect(v, v, black)), paint.AlphaMask) },
	"SetTextBlock": func(n *compositor.Node, v float64) {
		n.SetTextBlock(fonts.NewBlock([]textlayout.Span{{Text: "ab"}}, textlayout.Paragraph{Width: 30}, v), paint.Radial(geom.Point{}, v, rainbow...))
	},
}

var recordings = func() map[string]func(r *picture.Recorder, v float64) {
	square, text := geom.XYWH(2, 2, 20, 20), fonts.Layout("ab", textlayout.Style{Underline: true})
	box, face := geom.Rounded(square, 4), fonts.Face(textlayout.Style{})
	stroke := func(r *picture.Recorder, s paint.Stroke) { r.StrokePath(bentPath(5), s, red) }
	shadow := func(r *picture.Recorder, b geom.Box, s paint.Shadow) {
		s.Color = paint.Black
		r.Shadow(b, s)
		s.Inset = true
		r.Shadow(b, s)
	}
	type rec = picture.Recorder
	return map[string]func(r *rec, v float64){
		"FillRect":        func(r *rec, v float64) { r.FillRect(geom.LTRB(-v, 0, v, v), red) },
		"FillRect linear": func(r *rec, v float64) { r.FillRect(square, paint.Linear(geom.Pt(-v, 0), geom.Pt(v, 0), rainbow...)) },
		"FillRect radial": func(r *rec, v float64) {
			r.FillRect(square, paint.Radial(geom.Pt(9, 9), v, rainbow...).WithSpread(paint.Repeat))
		},
		"FillRect conical": func(r *rec, v float64) {
			r.FillRect(square, paint.Conical(geom.Pt(v, 0), v, geom.Pt(9, 9), 3, rainbow...))
		},
		"FillRect sweep":    func(r *rec, v float64) { r.FillRect(square, paint.Sweep(geom.Pt(v, 0), v, rainbow...)) },
		"FillRoundRect":     func(r *rec, v float64) { r.FillRoundRect(square, v, red) },
		"FillEllipse":       func(r *rec, v float64) { r.FillEllipse(geom.LTRB(-v, 0, v, v), red) },
		"FillBox":           func(r *rec, v float64) { r.FillBox(geom.Corners(geom.XYWH(0, 0, v, 20), v, 0, 3, v), red) },
		"Border width":      func(r *rec, v float64) { r.Border(box, geom.Uniform(v), red) },
		"Border size":       func(r *rec, v float64) { r.Border(geom.Rounded(geom.XYWH(0, 0, v, v), 4), geom.Uniform(2), red) },
		"Shadow size":       func(r *rec, v float64) { shadow(r, geom.Ellipse(geom.XYWH(0, 0, v, v)), paint.Shadow{Sigma: 2}) },
		"Shadow sigma":      func(r *rec, v float64) { shadow(r, box, paint.Shadow{Sigma: v}) },
		"Shadow spread":     func(r *rec, v float64) { shadow(r, box, paint.Shadow{Sigma: 2, Spread: v}) },
		"Shadow offset":     func(r *rec, v float64) { shadow(r, box, paint.Shadow{Sigma: 2, Offset: geom.Pt(v, 1)}) },
		"FillPath":          func(r *rec, v float64) { r.FillPath(bentPath(v), geom.NonZero, red) },
		"StrokePath points": func(r *rec, v float64) { r.StrokePath(bentPath(v), paint.Stroke{Width: 2, Dashes: []float64{3}}, red) },
		"StrokePath width":  func(r *rec, v float64) { stroke(r, paint.Stroke{Width: v, Cap: paint.RoundCap, Join: paint.RoundJoin}) },
		"StrokePath miter":  func(r *rec, v float64) { stroke(r, paint.Stroke{Width: 2, MiterLimit: v}) },
		"StrokePath dashes": func(r *rec, v float64) { stroke(r, paint.Stroke{Width: 2, Dashes: []float64{v, v}}) },
		"StrokePath phase":  func(r *rec, v float64) { stroke(r, paint.Stroke{Width: 2, Dashes: []float64{3}, DashOffset: v}) },
		"Text":              func(r *rec, v float64) { r.Text(text, geom.Pt(v, 0), red) },
		"VectorText":        func(r *rec, v float64) { r.VectorText(text, geom.Pt(0, v), red) },
		"StrokeText":        func(r *rec, v float64) { r.StrokeText(text, geom.Point{}, paint.Stroke{Width: v}, red) },
		"Glyphs size": func(r *rec, v float64) {
			r.Glyphs(textlayout.GlyphRun{Face: face, Size: v, Origin: geom.Pt(0, 20), Glyphs: []textlayout.Glyph{{ID: 40}}}, red)
		},
		"Glyphs pen": func(r *rec, v float64) {
			r.Glyphs(textlayout.GlyphRun{Face: face, Size: 9, Origin: geom.Pt(0, 20), Glyphs: []textlayout.Glyph{{ID: 40}, {ID: 65535, X: float32(v)}}}, red)
		},
		"PushTransform":        func(r *rec, v float64) { r.PushTransform(geom.Scale(v, v)); pair(r); r.Text(text, geom.Point{}, red) },
		"PushTransform shadow": func(r *rec, v float64) { r.PushTransform(geom.Scale(v, 1)); shadow(r, box, paint.Shadow{Sigma: 2}) },
		"PushClip":             func(r *rec, v float64) { r.PushClip(geom.Rounded(geom.LTRB(-v, -v, v, v), 4)); pair(r) },
		"PushClipPath":         func(r *rec, v float64) { r.PushClipPath(bentPath(v), geom.NonZero); pair(r) },
		"PushOpacity":          func(r *rec, v float64) { r.PushOpacity(v); pair(r) },
		"PushFilter":           func(r *rec, v float64) { r.PushFilter(paint.Blur(v)); pair(r) },
		"PushMask":             func(r *rec, v float64) { r.PushMask(record(rect(v, v, white)), paint.LuminanceMask); pair(r) },
		"Backdrop":             func(r *rec, v float64) { r.Backdrop(box, paint.Blur(v)) },
	}
}()

// tryExtremes passes each extreme value to a call on a node that is confined to
// the left half of the target, between two that are drawn on the right.
func tryExtremes(t *testing.T, s *stage, name string, call func(n *compositor.Node, v float64), unchanged bool) {
	for _, v := range extremes {
		t.Run(fmt.Sprint(name, " ", v), func(t *testing.T) {
			var n *compositor.Node
			expected := s.show(t, func(root *compositor.Node) {
				add(root, 36, 0, pair)
				left := root.NewChild()
				left.SetClipRect(geom.XYWH(0, 0, 32, 32))
				n = add(left, 0, 0, pair)
				add(n, 2, 2, label("ab", 12, black))
				add(root, 40, 8, label("ok", 12, black))
			})
			call(n, v)
			s.Invalidate()
			f, err := s.Render(s.img)
			if err != nil {
				t.Fatal(err)
			}
			checkBudgets(t, &f.Metrics)
			s.HitTest(geom.Pt(10, 10))
			if hit, _ := s.HitTest(geom.Pt(60, 28)); hit == nil || hit.Parent() != s.Root() {
				t.Error("the neighbour is no longer hit")
			}
			scenetest.Match(t, crop(s.img, 32, 0, 32, 32), crop(expected, 32, 0, 32, 32), 0)
			if v*0 == 0 {
				return
			}
			if call, _, _ := strings.Cut(name, " "); f.Rejected == nil || !strings.Contains(f.Rejected.Error(), call) {
				t.Errorf("Rejected is %v; it should name %s", f.Rejected, call)
			}
			if unchanged {
				scenetest.Match(t, s.img, expected, 0)
			}
		})
	}
}

func TestExtremeValuesInSetters(t *testing.T) {
	onStage(t, compositor.Options{}, 64, 32, func(t *testing.T, s *stage) {
		for name, set := range setters {
			tryExtremes(t, s, name, set, name != "SetMask" && name != "SetTransform twice" && name != "SetTransform cached")
		}
	})
}

func TestExtremeValuesInPictures(t *testing.T) {
	onStage(t, compositor.Options{}, 64, 32, func(t *testing.T, s *stage) {
		for name, draw := range recordings {
			tryExtremes(t, s, name, func(n *compositor.Node, v float64) {
				n.SetPicture(record(func(r *picture.Recorder) { pair(r); draw(r, v) }))
			}, name != "PushMask")
		}
	})
}

// Without a clip around it, the bad node's bounds reach its parent's.
func TestOverflowingNodeLeavesItsSiblingsAlone(t *testing.T) {
	onStage(t, compositor.Options{}, 64, 48, func(t *testing.T, s *stage) {
		for name, set := range setters {
			for _, v := range []float64{0, 1e308, -1e308} {
				t.Run(fmt.Sprint(name, " ", v), func(t *testing.T) {
					var top *compositor.Node
					img := s.show(t, func(root *compositor.Node) {
						group := root.NewChild()
						group.SetTransform(geom.Scale(2, 2))
						n := add(group, 0, 0, pair)
						top = add(group, 0, 0, rect(32, 24, green))
						set(n, v)
						_, _ = s.Render(s.img) // a value may be refused
					})
					if hit, _ := s.HitTest(geom.Pt(10, 10)); hit != top {
						t.Error("the sibling on top is not hit")
					}
					scenetest.Match(t, img, s.show(t, drawing(rect(64, 48, green))), 0)
				})
			}
		}
	})
}

func TestExtremeScales(t *testing.T) {
	onStage(t, compositor.Options{}, 64, 48, func(t *testing.T, s *stage) {
		expected := s.show(t, func(root *compositor.Node) {
			scrollingList(root).SetScroll(geom.Pt(0, 3))
			add(root, 1, 1, pair).SetFilters(paint.Blur(1))
		})
		for _, v := range extremes {
			s.SetScale(v)
			f, err := s.Render(s.img)
			if refused := f.Rejected != nil && strings.Contains(f.Rejected.Error(), "SetScale"); err != nil || !refused && !(v > 0 && v*0 == 0) {
				t.Errorf("scale %v: %v, rejected %v", v, err, f.Rejected)
			}
			s.HitTest(geom.Pt(v, 5))
			s.SetScale(1)
			scenetest.Match(t, s.shot(t), expected, 0)
		}
	})
}

func TestUnknownBlendsAndFiltersAreNamed(t *testing.T) {
	s := cpuStage(t, 48, 48)
	n := add(s.Root(), 0, 0, pair)
	expected := s.shot(t)
	blur := paint.Blur(2)
	for call, set := range map[string]func(){
		"SetBlend":    func() { n.SetBlend(200) },
		"SetFilters":  func() { n.SetFilters(nil) },
		"SetBackdrop": func() { n.SetBackdrop(geom.Ellipse(geom.XYWH(0, 0, 9, 9)), &blur) },
	} {
		set()
		expectedRejected(t, s, call)
		scenetest.Match(t, s.shot(t), expected, 0)
	}
}

// Programs say "everywhere" with a large number.
func TestVastShapesLookLikeLargeOnes(t *testing.T) {
	all := func(v float64) geom.Rect { return geom.LTRB(-v, -v, v, v) }
	from := func(v float64) geom.Box { return geom.Rounded(geom.LTRB(10.5, 12, v, v), 8) }
	type rec = picture.Recorder
	cases := map[string]func(r *rec, v float64){
		"fill":      func(r *rec, v float64) { r.FillRect(all(v), red) },
		"gradient":  func(r *rec, v float64) { r.FillRect(all(v), paint.Linear(geom.Pt(0, 0), geom.Pt(40, 0), rainbow...)) },
		"box":       func(r *rec, v float64) { r.FillBox(from(v), red) },
		"pill":      func(r *rec, v float64) { r.FillRoundRect(geom.XYWH(4, 4, 40, 16), v, red) },
		"border":    func(r *rec, v float64) { r.Border(from(v), geom.Uniform(2), red) },
		"shadow":    func(r *rec, v float64) { r.Shadow(from(v), paint.Shadow{Sigma: 3, Color: paint.Black}) },
		"path":      func(r *rec, v float64) { r.FillPath(polygon(true, 5, 5, v, 5, v, v), geom.NonZero, red) },
		"turned":    func(r *rec, v float64) { r.PushTransform(geom.Rotate(0.3)); r.FillBox(from(v), red) },
		"clip":      func(r *rec, v float64) { r.PushClip(from(v)); pair(r) },
		"open clip": func(r *rec, v float64) { r.PushClip(geom.Box{Rect: all(v)}); pair(r) },
		"blur":      func(r *rec, v float64) { r.PushFilter(paint.Blur(2)); r.FillBox(from(v), red) },
		"mask":      func(r *rec, v float64) { r.PushMask(record(rect(v, v, black)), paint.AlphaMask); pair(r) },
		"backdrop":  func(r *rec, v float64) { pair(r); r.Backdrop(from(v), paint.Blur(2)) },
	}
	onStage(t, compositor.Options{}, 48, 48, func(t *testing.T, s *stage) {
		for name, draw := range cases {
			expected := s.show(t, drawing(func(r *rec) { draw(r, 1000) }))
			for _, v := range []float64{1e6, 1e9, 1e19, 3e38, 1e300} {
				t.Run(fmt.Sprint(name, " ", v), func(t *testing.T) {
					scenetest.Match(t, s.show(t, drawing(func(r *rec) { draw(r, v) })), expected, 4)
				})
			}
		}
	})
}
