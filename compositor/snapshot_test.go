package compositor_test

import (
	"math"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

func star(cx, cy, radius float64) geom.Path {
	var xy []float64
	for i := range 5 {
		sin, cos := math.Sincos(float64(i) * 4 * math.Pi / 5)
		xy = append(xy, cx+radius*sin, cy-radius*cos)
	}
	return polygon(true, xy...)
}

var rainbow = []paint.Stop{{Offset: 0, Color: red.Color()}, {Offset: 0.5, Color: yellow.Color()}, {Offset: 1, Color: blue.Color()}}

func pair(r *picture.Recorder) {
	r.FillEllipse(geom.XYWH(0, 0, 30, 30), red)
	r.FillRect(geom.XYWH(15, 15, 25, 25), blue)
}

func stripes(w, h float64) func(*picture.Recorder) {
	return func(r *picture.Recorder) {
		for x := 0.0; x < w; x += 16 {
			r.FillRect(geom.XYWH(x, 0, 8, h), green)
		}
	}
}

// drawing makes a scene of one picture.
func drawing(draw func(r *picture.Recorder)) func(*compositor.Node) {
	return func(root *compositor.Node) { add(root, 0, 0, draw) }
}

// snapshots are drawn at 160×120 on white.
var snapshots = []struct {
	name  string
	scale float64
	build func(root *compositor.Node)
}{
	{"rects", 1, drawing(func(r *picture.Recorder) {
		r.FillRect(geom.XYWH(8, 8, 60, 40), blue)
		r.FillRect(geom.XYWH(40.25, 30.5, 60.5, 40.25), red.Fade(0.5))
		r.FillRect(geom.XYWH(110.3, 10, 0.4, 60), black)
		r.FillRoundRect(geom.XYWH(8.5, 78, 90, 34), 10, green)
		r.FillRoundRect(geom.XYWH(120, 20, 30, 90), 100, yellow)
	})},
	{"paths", 1, drawing(func(r *picture.Recorder) {
		r.FillPath(star(40, 42, 38), geom.NonZero, blue)
		r.FillPath(star(120, 42, 38), geom.EvenOdd, red)
		r.FillPath(star(20, 100, 14), geom.EvenOdd, black)
		var b geom.Builder
		b.MoveTo(geom.Pt(44, 115))
		b.QuadTo(geom.Pt(50, 60), geom.Pt(80, 100))
		b.CubicTo(geom.Pt(100, 140), geom.Pt(100, 60), geom.Pt(120, 95))
		b.ArcTo(geom.Pt(18, 12), 0.4, false, true, geom.Pt(170, 115))
		r.FillPath(b.Path(), geom.NonZero, green)
	})},
	{"text", 1, func(root *compositor.Node) {
		add(root, 4, 2, label("Small text, 11 px", 11, black))
		add(root, 4.3, 16.4, label("Hamburgefonts", 18, blue))
		add(root, 0, 42, rect(100, 20, black))
		add(root, 4, 44, label("Light on dark", 13, white))
		add(root, 4, 84, label("Rotated", 16, red)).SetTransform(geom.Rotate(-0.3))
		add(root, 96, 10, label("g", 130, green.Fade(0.6)))
		add(root, 4, 102, func(r *picture.Recorder) {
			r.Text(fonts.Layout("marked", textlayout.Style{Size: 13, Underline: true, Strike: true, Italic: true}), geom.Point{}, black)
		})
	}},
	{"nodes", 1.25, func(root *compositor.Node) {
		add(root, 4, 4, pair).SetOpacity(0.5)
		add(root, 52, 4, pair).SetClip(geom.Rounded(geom.XYWH(4, 4, 32, 32), 10))
		add(root, 110, 2, pair).SetTransform(geom.Rotate(0.7).Then(geom.Scale(0.7, 0.9)))
		add(root, 4, 50, pair).SetVisible(false)
		list := add(root, 4, 50, stripes(200, 200))
		list.SetClip(geom.Rounded(geom.XYWH(0, 0, 60, 40), 8))
		list.SetScroll(geom.Pt(5, 20))
		add(list, 20, 10, pair)
		turned := add(root, 90, 46, stripes(60, 60))
		turned.SetClip(geom.Rounded(geom.XYWH(0, 0, 36, 30), 8))
		turned.SetTransform(geom.Rotate(0.4))
	}},
	{"snapping", 1.5, func(root *compositor.Node) {
		for i, snap := range []bool{false, true} {
			add(root, 4.2, 4.3+38*float64(i), func(r *picture.Recorder) {
				for x := 0.0; x < 90; x += 24.3 {
					r.Border(geom.Rounded(geom.XYWH(x, 0, 20, 20), x/10), geom.Uniform(1), black)
					r.FillRect(geom.XYWH(x, 24+x/30, 20, 1), blue)
				}
			}).SetSnap(snap)
		}
	}},
	{"strokes", 1, drawing(func(r *picture.Recorder) {
		for i := range 3 {
			x := 50 * float64(i)
			r.StrokePath(polygon(false, x+12, 44, x+28, 14, x+44, 44), paint.Stroke{Width: 10, Cap: paint.Cap(i), Join: paint.Join(i)}, blue.Fade(0.7))
		}
		r.StrokePath(star(30, 88, 26), paint.Stroke{Width: 3, Cap: paint.RoundCap, Dashes: []float64{8, 6}}, red)
		r.PushTransform(geom.Scale(20, 5))
		r.StrokePath(polygon(true, 3, 12, 7.5, 12, 5, 15), paint.Stroke{Hairline: true}, black)
		r.Pop()
		r.StrokeText(fonts.Layout("Ag", textlayout.Style{Size: 40, Weight: 700}), geom.Pt(80, 70), paint.Stroke{Width: 1.5}, green)
	})},
	{"gradients", 1, drawing(func(r *picture.Recorder) {
		for i, spread := range []paint.Spread{paint.Pad, paint.Repeat, paint.Reflect} {
			r.PushTransform(geom.Translate(4+52*float64(i), 4))
			r.FillRect(geom.XYWH(0, 0, 48, 20), paint.Linear(geom.Pt(16, 0), geom.Pt(32.3, 0), rainbow...).WithSpread(spread))
			r.Pop()
		}
		r.FillEllipse(geom.XYWH(4, 30, 48, 48), paint.Radial(geom.Pt(28, 54), 24, rainbow...))
		r.FillRect(geom.XYWH(56, 30, 48, 48), paint.Conical(geom.Pt(68.1, 44.2), 3, geom.Pt(88, 62), 12, rainbow...))
		r.FillPath(star(132, 56, 28), geom.NonZero, paint.Sweep(geom.Pt(132, 56), 0.1, rainbow...))
		fade := paint.Linear(geom.Pt(4, 0), geom.Pt(170, 0), paint.Stop{Color: blue.Color()}, paint.Stop{Offset: 1})
		r.Text(fonts.Layout("Gradient", textlayout.Style{Size: 34, Weight: 700}), geom.Pt(4, 80), fade)
	})},
	{"boxes", 1, drawing(func(r *picture.Recorder) {
		corners := geom.Corners(geom.XYWH(10, 10, 60, 40), 20, 0, 8, 4)
		r.Shadow(corners, paint.Shadow{Offset: geom.Pt(2, 4), Sigma: 3, Color: paint.RGBA(0x000000a0)})
		r.Border(corners, geom.Insets{Top: 2, Right: 8, Bottom: 2, Left: 4}, blue)
		well := geom.Rounded(geom.XYWH(90, 10, 60, 40), 12)
		r.FillBox(well, yellow)
		r.Shadow(well, paint.Shadow{Offset: geom.Pt(3, 3), Sigma: 3, Color: paint.Black, Inset: true})
		r.Border(geom.Ellipse(geom.XYWH(8, 70, 66, 40)), geom.Uniform(3), red)
		r.PushTransform(geom.Rotate(0.3).About(geom.Pt(120, 88)))
		turned := geom.Rounded(geom.XYWH(96, 74, 48, 28), 6)
		r.Shadow(turned, paint.Shadow{Sigma: 3, Spread: 2, Color: paint.Black})
		r.FillBox(turned, green)
	})},
	{"groups", 1, func(root *compositor.Node) {
		add(root, 6, 6, pair).SetFilters(paint.Blur(2))
		add(root, 58, 6, pair).SetFilters(paint.DropShadow{Offset: geom.Pt(4, 4), Sigma: 2, Color: paint.Black})
		add(root, 112, 6, pair).SetFilters(paint.Saturate(0.1))
		clipped := add(root, 4, 62, rect(60, 60, yellow))
		clipped.SetClipPath(star(24, 26, 26), geom.NonZero)
		add(clipped, 0, 0, stripes(60, 60)).SetClipPath(polygon(true, 0, 0, 60, 10, 20, 60), geom.NonZero)
		add(root, 58, 66, pair).SetMask(record(rect(40, 40, paint.Linear(geom.Pt(0, 0), geom.Pt(40, 0),
			paint.Stop{Color: paint.White}, paint.Stop{Offset: 1, Color: paint.Black}))), paint.LuminanceMask)
		add(root, 108, 58, stripes(48, 56))
		glass, outline := add(root, 112, 72, rect(40, 30, white.Fade(0.3))), geom.Rounded(geom.XYWH(0, 0, 40, 30), 8)
		glass.SetBackdrop(outline, paint.Blur(6))
		glass.SetClip(outline)
	}},
	{"blends", 0.5, func(root *compositor.Node) {
		for mode := range paint.Luminosity + 1 {
			cell := add(root, 6+float64(mode%7)*44, 10+float64(mode/7)*56, func(r *picture.Recorder) {
				r.FillRect(geom.XYWH(0, 0, 28, 28), paint.Linear(geom.Pt(0, 0), geom.Pt(28, 0), rainbow...))
			})
			cell.SetIsolated(true)
			add(cell, 10, 10, func(r *picture.Recorder) { r.FillEllipse(geom.XYWH(0, 0, 30, 30), green.Fade(0.9)) }).SetBlend(mode)
		}
	}},
}

func TestSnapshots(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		c := scenetest.New(t, compositor.Options{Backend: backend, Background: paint.White})
		for _, s := range snapshots {
			t.Run(s.name, func(t *testing.T) {
				c.Root().RemoveChildren()
				c.SetScale(s.scale)
				s.build(c.Root())
				scenetest.Snapshot(t, s.name, backend, scenetest.Image(t, c, 160, 120))
			})
		}
	})
}

func TestSnapshotsWithGPUCoverage(t *testing.T) {
	// The least number of paths in each scene that has any.
	paths := map[string]int64{"paths": 4, "text": 1, "strokes": 6, "gradients": 1, "nodes": 2, "boxes": 1, "groups": 2}
	c := scenetest.New(t, compositor.Options{Backend: compositor.WebGPU, Rasterizer: compositor.RasterizeGPU, Background: paint.White})
	for _, s := range snapshots {
		t.Run(s.name, func(t *testing.T) {
			c.Root().RemoveChildren()
			c.SetScale(s.scale)
			s.build(c.Root())
			img := newImage(160, 120)
			if got := scenetest.Render(t, c, img).Metrics.StenciledPaths; got < paths[s.name] {
				t.Errorf("the GPU rasterised %d paths, expected at least %d", got, paths[s.name])
			}
			scenetest.Snapshot(t, s.name, compositor.WebGPU, img)
		})
	}
}
