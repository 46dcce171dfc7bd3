package compositor_test

import (
	"image"
	"math"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

func TestTurningTextMovesOneWay(t *testing.T) {
	face := fonts.Face(textlayout.Style{})
	id, _ := face.Font().Glyph('o')
	s := cpuStage(t, 120, 60)
	n := add(s.Root(), 10.3, 14.4, func(r *picture.Recorder) {
		r.Glyphs(textlayout.GlyphRun{Face: face, Size: 16, Origin: geom.Pt(80, 0), Glyphs: []textlayout.Glyph{{ID: id}}}, black)
	})
	n.SetAnimating(true)
	var last geom.Point
	for f := range 100 {
		turn := geom.Rotate(0.2 + float64(f)/2000)
		n.SetTransform(turn)
		s.frame(t)
		_, at := ink(s.img, s.img.Rect)
		at = at.Sub(turn.Apply(face.Bounds(id).Center().Mul(16)))
		if step := at.Sub(last); f > 0 && (step.X > 0.04 || step.Y < -0.04 || max(-step.X, step.Y) > 0.3) {
			t.Fatalf("in frame %d the glyph moves by %v", f, step)
		}
		last = at
	}
}

func TestSpinningTextDisplacesNoOther(t *testing.T) {
	s := cpuStage(t, 400, 400)
	steady, spinning := add(s.Root(), 0, 0, label("Steady", 14, black)), add(s.Root(), 200, 200, label("Spinning", 60, black))
	s.frame(t)
	steady.SetVisible(false)
	for f := range 500 {
		spinning.SetTransform(geom.Rotate(float64(f) / 100))
		if m := s.frame(t); m.GlyphFallbacks != 0 || m.Caches.GlyphAtlas.Bytes > 1<<20 {
			t.Fatalf("frame %d has %d fallbacks and the atlas %+v", f, m.GlyphFallbacks, m.Caches.GlyphAtlas)
		}
	}
	before := s.frame(t).Caches.GlyphAtlas.Misses
	steady.SetVisible(true)
	if misses := s.frame(t).Caches.GlyphAtlas.Misses - before; misses != 0 {
		t.Errorf("%d glyphs were rasterised again", misses)
	}
}

func TestTurnedColourGlyphsAreTheirPictures(t *testing.T) {
	l := corpusFonts(t, "twemoji-colrv0/twemoji-colr_0.ttf").Layout("😀", textlayout.Style{Size: 40})
	onStage(t, compositor.Options{}, 130, 130, func(t *testing.T, s *stage) {
		for _, m := range []geom.Affine{geom.Rotate(0.7), geom.Rotate(math.Pi), geom.Scale(-1, 1), geom.Skew(0.4, 0)} {
			show := func(draw func(*picture.Recorder, geom.Point)) *image.RGBA {
				// The pen is at the node's origin, which both routes round alike.
				return s.show(t, func(root *compositor.Node) {
					add(root, 65.25, 65.5, func(r *picture.Recorder) { draw(r, geom.Pt(0, -l.Baseline())) }).SetTransform(m)
				})
			}
			got := show(func(r *picture.Recorder, at geom.Point) { r.Text(l, at, black) })
			if m := s.frame(t); m.Caches.ColorAtlas.Entries == 0 {
				t.Errorf("the colour atlas is %+v", m.Caches.ColorAtlas)
			}
			scenetest.Match(t, got, show(func(r *picture.Recorder, at geom.Point) { r.VectorText(l, at, black) }), 6)
		}
	})
}

func TestFarGlyphsOfARunAreNotDrawn(t *testing.T) {
	face := fonts.Face(textlayout.Style{})
	id, _ := face.Font().Glyph('o')
	s := cpuStage(t, 60, 40)
	show := func(glyphs ...textlayout.Glyph) *image.RGBA {
		return s.show(t, drawing(func(r *picture.Recorder) {
			r.Glyphs(textlayout.GlyphRun{Face: face, Size: 16, Glyphs: glyphs}, black)
		}))
	}
	near := textlayout.Glyph{ID: id, X: 10, Y: 20}
	for _, far := range []float32{1 << 30, 1 << 32, 1 << 62, -1e30} {
		scenetest.Match(t, show(near, textlayout.Glyph{ID: id, X: 30, Y: far}, textlayout.Glyph{ID: id, X: far, Y: 30}), show(near), 0)
	}
}
