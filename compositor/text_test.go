package compositor_test

import (
	"image"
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

func TestScalingTextMovesOneWay(t *testing.T) {
	face := fonts.Face(textlayout.Style{})
	id, _ := face.Font().Glyph('o')
	line := func(root *compositor.Node) *compositor.Node {
		return add(root, 10.3, 4.4, func(r *picture.Recorder) {
			for i := range 6 {
				r.Glyphs(textlayout.GlyphRun{Face: face, Size: 16, Origin: geom.Pt(40*float64(i), 16), Glyphs: []textlayout.Glyph{{ID: id}}}, black)
			}
		})
	}
	onStage(t, compositor.Options{}, 270, 32, func(t *testing.T, s *stage) {
		n := line(s.Root())
		n.SetAnimating(true)
		var last [6]geom.Point
		for f := range 121 {
			scale := 1 + float64(f)/1200
			n.SetTransform(geom.Scale(scale, scale))
			s.frame(t)
			for i := range last {
				_, at := ink(s.img, image.Rect(42*i, 0, 42*i+40, 32))
				// The glyph itself grows, up from its baseline.
				at = at.Sub(face.Bounds(id).Center().Mul(16 * scale))
				if step := at.Sub(last[i]); f > 0 && (min(step.X, step.Y) < -0.04 || max(step.X, step.Y) > 0.3) {
					t.Fatalf("in frame %d glyph %d moves by %v", f, i, step)
				}
				last[i] = at
			}
		}
		n.SetAnimating(false)
		scenetest.Match(t, s.shot(t), s.fresh(t, func(root *compositor.Node) {
			// Text at rest has its baseline on a pixel, wherever its node is near.
			rest := line(root)
			rest.SetTransform(n.Transform())
			rest.SetOffset(geom.Pt(10.3, 4.2))
		}), 0)
	})
}

func TestIconAndLabelScrollTogether(t *testing.T) {
	moves := map[string]func(list, row *compositor.Node, y float64){
		"scroll":    func(list, _ *compositor.Node, y float64) { list.SetScroll(geom.Pt(0, y)) },
		"animation": func(_, row *compositor.Node, y float64) { row.SetAnimating(true); row.SetOffset(geom.Pt(3.3, 12-y)) },
	}
	onStage(t, compositor.Options{Scale: 1.25}, 100, 48, func(t *testing.T, s *stage) {
		for name, move := range moves {
			s.Root().RemoveChildren()
			list := s.Root().NewChild()
			row := add(list, 3.3, 12, func(r *picture.Recorder) { r.FillPath(star(8, 8, 8), geom.NonZero, black) })
			add(row, 24.2, 0.6, label("Inbox", 13, black))
			var icon0, text0, icon, text geom.Point
			for step := range 51 {
				move(list, row, float64(step)/10)
				s.frame(t)
				_, icon = ink(s.img, image.Rect(0, 0, 30, 48))
				if _, text = ink(s.img, image.Rect(30, 0, 100, 48)); step == 0 {
					icon0, text0 = icon, text
				}
				a, b := icon.Sub(icon0), text.Sub(text0)
				if max(math.Abs(a.X), math.Abs(b.X)) > 0.02 || math.Abs(a.Y-b.Y) > 0.06 {
					t.Fatalf("%s, step %d: the icon has moved by %v and the label by %v", name, step, a, b)
				}
			}
			if moved := icon0.Y - icon.Y; math.Abs(moved-6.25) > 0.5 {
				t.Errorf("%s: the row moved by %v px, expected 6.25", name, moved)
			}
		}
	})
}

func TestClipsAndLayersLeaveTextAlone(t *testing.T) {
	box := geom.Rounded(geom.XYWH(-5.2, -5.3, 110, 30), 4)
	wrappers := map[string]func(n *compositor.Node){
		"rounded clip": func(n *compositor.Node) { n.SetClip(box) },
		"path clip":    func(n *compositor.Node) { n.SetClipPath(polygon(true, -9, -9, 200, -5, 200, 40, -5, 40), geom.NonZero) },
		"isolation":    func(n *compositor.Node) { n.SetIsolated(true) },
		"filter":       func(n *compositor.Node) { n.SetFilters(paint.Saturate(1)) },
		"mask": func(n *compositor.Node) {
			n.SetMask(record(func(r *picture.Recorder) { r.FillBox(box, black) }), paint.AlphaMask)
		},
	}
	onStage(t, compositor.Options{}, 200, 60, func(t *testing.T, s *stage) {
		for _, scale := range []float64{1.25, 1.75} {
			s.SetScale(scale)
			text := func(root *compositor.Node) *compositor.Node {
				group := add(root, 7.37, 6.61, label("Quick", 13, black))
				add(group, 40.45, 0.3, label("waltz", 13, black))
				return group
			}
			expected := s.show(t, func(root *compositor.Node) { text(root) })
			for name, wrap := range wrappers {
				t.Run(name, func(t *testing.T) {
					scenetest.Match(t, s.show(t, func(root *compositor.Node) { wrap(text(root)) }), expected, 0)
				})
			}
		}
	})
}

func TestChangingTheScaleOfALiveScene(t *testing.T) {
	scene := func(root *compositor.Node) {
		add(root, 3.3, 2.7, label("Moved text", 13, black))
		add(root, 10, 20, label("Rotated", 15, red)).SetTransform(geom.Rotate(0.4))
		add(root, 60, 20, pair).SetCached(true)
		list := add(root, 0, 50, label("Scrolled", 12, blue))
		list.SetClip(geom.Rounded(geom.XYWH(0, 0, 40, 12), 3))
		list.SetScroll(geom.Pt(3.4, 1.2))
	}
	onStage(t, compositor.Options{}, 200, 130, func(t *testing.T, s *stage) {
		scene(s.Root())
		for _, scale := range []float64{1, 2, 1.5} {
			s.SetScale(scale)
			scenetest.Match(t, s.shot(t), s.fresh(t, scene), 0)
		}
	})
}

func TestEveryRuneIsDrawnOnOneLine(t *testing.T) {
	set := corpusFonts(t, "inter/Inter-roman.var.ttf", "noto-sans/NotoSansHebrew-Regular.ttf")
	style := textlayout.Style{Size: 16, LetterSpacing: 2}
	layout := func(text string) *textlayout.Layout {
		return set.LayoutSpans([]textlayout.Span{{Text: text, Style: style}}, textlayout.Paragraph{Width: 120, LineHeight: 2})
	}
	onStage(t, compositor.Options{}, 140, 320, func(t *testing.T, s *stage) {
		show := func(text string) *image.RGBA {
			return s.show(t, drawing(func(r *picture.Recorder) { r.Text(layout(text), geom.Pt(10, 0), black) }))
		}
		const text = "one\ntwo\r\nשלום world של mixed טקסט ארוך here\u2029end"
		got, l := show(text), layout(text)
		if l.NumLines() < 6 {
			t.Fatalf("the text has %d lines", l.NumLines())
		}
		for i := range l.NumLines() {
			line, expected := l.Line(i), 0.0
			for word := range strings.FieldsSeq(text[line.Start:line.End]) {
				expected += inkArea(show(word))
			}
			if area, _ := ink(got, image.Rect(0, 32*i, 140, 32*i+32)); expected == 0 || math.Abs(area-expected) > 0.01*expected {
				t.Errorf("line %q has %.1f px of ink; its words have %.1f", text[line.Start:line.End], area, expected)
			}
		}
		scenetest.Match(t, show("a\r\nb\u2029c"), show("a\nb\nc"), 0)
	})
}

func TestGlyphRouting(t *testing.T) {
	cff := corpusFonts(t, "cantarell/Cantarell-Regular.otf")
	cases := []struct {
		name      string
		fonts     *textlayout.Fonts
		size      float64
		transform geom.Affine
		draw      func(*picture.Recorder, *textlayout.Layout, geom.Point, paint.Paint)
		fallbacks int64
	}{
		{"ordinary", fonts, 14, geom.Identity(), (*picture.Recorder).Text, 0},
		{"CFF", cff, 14, geom.Identity(), (*picture.Recorder).Text, 0},
		{"scaled", fonts, 14, geom.Scale(3, 2), (*picture.Recorder).Text, 0},
		{"large", fonts, 160, geom.Identity(), (*picture.Recorder).Text, 3},
		{"rotated", fonts, 30, geom.Rotate(0.3), (*picture.Recorder).Text, 0},
		{"skewed", cff, 30, geom.Skew(0.3, 0), (*picture.Recorder).Text, 0},
		{"mirrored", fonts, 30, geom.Scale(-1, 1).WithOffset(geom.Pt(90, 0)), (*picture.Recorder).Text, 0},
		{"large and rotated", fonts, 130, geom.Rotate(0.05), (*picture.Recorder).Text, 3},
		{"vector", fonts, 14, geom.Identity(), (*picture.Recorder).VectorText, 3},
	}
	onStage(t, compositor.Options{}, 330, 200, func(t *testing.T, s *stage) {
		for _, c := range cases {
			l := c.fonts.Layout("L a e", textlayout.Style{Size: c.size, LetterSpacing: -c.size / 8})
			s.Root().RemoveChildren()
			add(s.Root(), 12, 4, func(r *picture.Recorder) { c.draw(r, l, geom.Point{}, black) }).SetTransform(c.transform)
			if m := s.frame(t); m.GlyphFallbacks != c.fallbacks || m.PathEntries != c.fallbacks {
				t.Errorf("%s: %d fallbacks and %d path entries, expected %d", c.name, m.GlyphFallbacks, m.PathEntries, c.fallbacks)
			}
			got := inkArea(s.img)
			expected := inkArea(s.show(t, func(root *compositor.Node) {
				add(root, 12, 4, func(r *picture.Recorder) { r.VectorText(l, geom.Point{}, black) }).SetTransform(c.transform)
			}))
			if expected == 0 || math.Abs(got-expected) > 0.02*expected {
				t.Errorf("%s: %.1f px of ink, but %.1f as paths", c.name, got, expected)
			}
		}
	})
}
