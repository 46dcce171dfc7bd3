package picture_test

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

func TestRecorderRejectsInvalidOperations(t *testing.T) {
	var r picture.Recorder
	nan, content := math.NaN(), sampleShapes(t)
	face := textlayout.NewFonts(textlayout.Options{NoSystemFonts: true}).Face(textlayout.Style{})
	op, box := picture.Op{Transform: geom.Identity(), Paint: paint.Solid(sky)}, geom.Box{Rect: plate}
	pattern := paint.Pattern{Image: imagequeue.Solid(4, 4, rose)}.Paint()
	visitOp := func(m geom.Affine, p paint.Paint, cell *picture.NinePatchCell) func() error {
		return func() error { return r.VisitBox(picture.Op{Transform: m, Paint: p, Cell: cell}, picture.Box{Box: box}) }
	}
	visitBox := func(b picture.Box) func() error { return func() error { return r.VisitBox(op, b) } }
	visitRun := func(run textlayout.GlyphRun) func() error {
		return func() error { return r.VisitGlyphs(op, picture.Glyphs{Run: run}) }
	}
	visitGroup := func(g picture.Group) func() error {
		g.Content = content
		return func() error { return r.VisitGroup(picture.Op{Transform: skew}, g) }
	}
	for _, test := range []struct {
		expected string
		visit    func() error
	}{
		{"NaN", visitOp(geom.Scale(nan, 1), op.Paint, nil)},
		{"is nil", visitOp(skew, paint.Pattern{}.Paint(), &picture.NinePatchCell{})},
		{"not a pattern", visitOp(skew, op.Paint, &picture.NinePatchCell{})},
		{"column 3", visitOp(skew, pattern, &picture.NinePatchCell{Column: 3})},
		{"row -1", visitOp(skew, pattern, &picture.NinePatchCell{Row: -1})},
		{"negative", visitOp(skew, pattern, &picture.NinePatchCell{Slices: geom.Uniform(-1)})},
		{"NaN", visitBox(picture.Box{Box: geom.Box{Rect: geom.XYWH(0, 0, nan, 1)}})},
		{"negative", visitBox(picture.Box{Box: box, Border: geom.Uniform(-1)})},
		{"snap 3", visitBox(picture.Box{Box: box, Snap: 3})},
		{"NaN", func() error { return r.VisitShadow(op, picture.Shadow{Box: box, Sigma: nan}) }},
		{"not solid", func() error {
			return r.VisitShadow(picture.Op{Transform: skew, Paint: pattern}, picture.Shadow{Box: box})
		}},
		{"fill rule 2", func() error { return r.VisitFill(op, picture.Fill{Path: knot(), Rule: 2}) }},
		{"NaN", func() error { return r.VisitStroke(op, picture.Stroke{Path: knot(), Style: paint.Stroke{Width: nan}}) }},
		{"face is nil", visitRun(textlayout.GlyphRun{Size: 12})},
		{"NaN", visitRun(textlayout.GlyphRun{Face: face, Size: nan})},
		{"both", visitGroup(picture.Group{ClipBox: &picture.Box{Box: box}, ClipPath: &picture.Fill{Path: knot()}})},
		{"Border", visitGroup(picture.Group{ClipBox: &picture.Box{Box: box, Border: geom.Uniform(1)}})},
		{"snap 3", visitGroup(picture.Group{ClipBox: &picture.Box{Box: box, Snap: 3}})},
		{"fill rule 2", visitGroup(picture.Group{ClipPath: &picture.Fill{Path: knot(), Rule: 2}})},
		{"NaN", visitGroup(picture.Group{Filters: []paint.Filter{paint.Blur(nan)}})},
		{"NaN or infinite", visitGroup(picture.Group{BackdropBox: &geom.Box{Rect: geom.XYWH(0, 0, math.NaN(), 1)}})},
		{"filter", visitGroup(picture.Group{Backdrop: []paint.Filter{nil}})},
		{"mask mode 9", visitGroup(picture.Group{MaskMode: 9})},
		{"blend mode 99", visitGroup(picture.Group{Blend: 99})},
		{"Scale is 0", visitGroup(picture.Group{Node: &picture.NodeRounding{}})},
		{"NaN", visitGroup(picture.Group{Node: &picture.NodeRounding{Scale: nan}})},
		{"not a translation", visitGroup(picture.Group{Node: &picture.NodeRounding{Scale: 1, Scrolled: true}})},
	} {
		err := test.visit()
		p := r.Finish()
		if err != nil || p.Err() == nil || !strings.Contains(p.Err().Error(), test.expected) || !p.Bounds().Empty() {
			t.Errorf("returned %v, drew in %v and recorded %v; expected only to record %q", err, p.Bounds(), p.Err(), test.expected)
		}
	}
}

func TestRecorderCopiesTheSlicesOfVisitedOperations(t *testing.T) {
	face := textlayout.NewFonts(textlayout.Options{NoSystemFonts: true}).Face(textlayout.Style{})
	op := picture.Op{Transform: geom.Identity(), Paint: paint.Solid(sky)}
	dashes, filters, glyphs := []float64{2, 3}, []paint.Filter{paint.Blur(1)}, []textlayout.Glyph{{ID: 40}}
	p := record(func(r *picture.Recorder) {
		_ = r.VisitStroke(op, picture.Stroke{Path: knot(), Style: paint.Stroke{Width: 1, Dashes: dashes}})
		_ = r.VisitGlyphs(op, picture.Glyphs{Run: textlayout.GlyphRun{Face: face, Size: 12, Glyphs: glyphs}})
		_ = r.VisitGroup(op, picture.Group{Content: sampleShapes(t), Filters: filters, Backdrop: filters})
	})
	expected := archived(t, p)
	dashes[0], filters[0], glyphs[0].ID = 5, paint.Blur(2), 41
	if !bytes.Equal(archived(t, p), expected) {
		t.Error("changing the caller's slices changed the picture")
	}
}
