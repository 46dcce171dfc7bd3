package compositor_test

import (
	"fmt"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

// checkMoving holds drawings within 200×150 to the ordinary lane as they move, and to the
// static lane's costs.
func checkMoving(t *testing.T, l likeness, drawings map[string]func(*picture.Recorder)) {
	t.Helper()
	static := newViewer(t, compositor.Options{Backend: compositor.WebGPU}, nil, 200, 150)
	ordinary := newViewer(t, compositor.Options{Backend: compositor.CPU}, nil, 200, 150)
	for name, draw := range drawings {
		p, at := record(draw), geom.Pt(100, 75)
		static.node.SetPicture(p.Static())
		ordinary.node.SetPicture(p)
		static.look(t, at, 2, 0)
		for _, view := range []struct{ zoom, angle float64 }{{1, 0.1}, {0.6, 1}, {1.3, -0.4}} {
			m := static.look(t, at, view.zoom, view.angle).Metrics
			ordinary.look(t, at, view.zoom, view.angle)
			l.check(t, fmt.Sprint(name, view), static.target, ordinary.target)
			if m.UploadedBytes > 256 || m.Caches.PathAtlas.Entries != 0 || m.LayersDrawn != 0 {
				t.Errorf("%s left the static lane: %+v", name, m)
			}
		}
	}
}

func TestStaticStrokesIgnoreHooks(t *testing.T) {
	var cubic, quad, corner geom.Builder
	cubic.MoveTo(geom.Pt(50, 110))
	cubic.CubicTo(geom.Pt(50.1, 110), geom.Pt(150, 39.999), geom.Pt(150, 40))
	quad.MoveTo(geom.Pt(50, 75))
	quad.QuadTo(geom.Pt(150, 75.1), geom.Pt(150, 75))
	corner.MoveTo(geom.Pt(140, 30))
	corner.CubicTo(geom.Pt(140, 45), geom.Pt(140.1, 110), geom.Pt(140, 110))
	corner.LineTo(geom.Pt(50, 110))
	drawings := map[string]func(*picture.Recorder){}
	for name, path := range map[string]geom.Path{"cubic": cubic.Path(), "quad": quad.Path(), "corner": corner.Path()} {
		for style, s := range map[string]paint.Stroke{
			"bevel":    {Width: 20, Join: paint.BevelJoin},
			"square":   {Width: 20, Cap: paint.SquareCap},
			"dashed":   {Width: 20, Dashes: []float64{30, 12}},
			"hairline": {Width: 12, Hairline: true},
		} {
			drawings[name+" "+style] = func(r *picture.Recorder) { r.StrokePath(path, s, black) }
		}
	}
	checkMoving(t, likeness{worst: 6, most: 4}, drawings)
}

// What a clip's later shapes hide must not show along its edge.
func TestStaticClipsCutTheirShapesAsOne(t *testing.T) {
	all, diamond := geom.XYWH(0, 0, 200, 150), polygon(true, 100, 20, 165, 75, 100, 130, 35, 70)
	under := func(draw func(*picture.Recorder)) func(*picture.Recorder) {
		return func(r *picture.Recorder) {
			r.PushClipPath(diamond, geom.NonZero)
			r.FillRect(all, black)
			draw(r)
		}
	}
	checkMoving(t, likeness{worst: 6, most: 4}, map[string]func(*picture.Recorder){
		"opaque": under(func(r *picture.Recorder) { r.FillRect(all, yellow) }),
		"translucent": under(func(r *picture.Recorder) {
			for range 6 {
				r.FillRect(all, yellow.Fade(0.3))
			}
		}),
		"gradient": under(func(r *picture.Recorder) {
			r.FillRect(all, paint.Linear(geom.Pt(40, 0), geom.Pt(160, 0), paint.Stop{Color: paint.White}, paint.Stop{Offset: 1}))
		}),
		"strokes": under(func(r *picture.Recorder) {
			r.StrokePath(polygon(false, 0, 50, 200, 50), paint.Stroke{Width: 20}, white)
			r.StrokePath(polygon(false, 0, 100, 200, 100), paint.Stroke{Width: 20, Hairline: true}, white)
		}),
		"many": under(func(r *picture.Recorder) {
			for i := range 2000 {
				r.FillRect(geom.XYWH(float64(i*7%50*4), float64(i/50*4), 8, 8), yellow)
			}
		}),
		"inner clip": under(func(r *picture.Recorder) {
			r.PushClipPath(polygon(true, 0, 0, 90, 0, 80, 150, 0, 150), geom.NonZero)
			r.FillRect(all, white)
		}),
		"same clip twice": func(r *picture.Recorder) {
			r.PushClipPath(diamond, geom.NonZero)
			under(func(r *picture.Recorder) { r.FillRect(all, yellow) })(r)
		},
		"after the clip": under(func(r *picture.Recorder) {
			r.FillRect(all, red.Fade(0.5))
			r.Pop()
			r.PushClipPath(polygon(true, 0, 0, 200, 0, 0, 150), geom.NonZero)
			r.FillRect(all, white.Fade(0.5))
		}),
		"turned box": func(r *picture.Recorder) {
			r.PushClip(geom.Box{Rect: geom.XYWH(50, 40, 100, 70)})
			r.FillRect(all, black)
			r.FillRect(all, yellow)
		},
	})
}

// The same holds where the shader cannot draw one of the shapes.
func TestStaticClipsCutLayersWithTheirShapes(t *testing.T) {
	p := record(func(r *picture.Recorder) {
		r.PushClipPath(polygon(true, 30, 2, 60, 30, 30, 60, 2, 28), geom.NonZero)
		r.FillRect(geom.XYWH(0, 0, 64, 64), black)
		r.PushOpacity(0.9)
		r.FillRect(geom.XYWH(0, 0, 64, 64), white)
		r.FillRect(geom.XYWH(0, 0, 64, 32), yellow)
	})
	static := newViewer(t, compositor.Options{Backend: compositor.WebGPU}, p.Static(), 64, 64)
	ordinary := newViewer(t, compositor.Options{Backend: compositor.CPU}, p, 64, 64)
	static.look(t, geom.Pt(32, 32), 1, 0)
	ordinary.look(t, geom.Pt(32, 32), 1, 0)
	likeness{worst: 2, most: 2}.check(t, "a layer", static.target, ordinary.target)
}
