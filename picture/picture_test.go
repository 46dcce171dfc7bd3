package picture_test

import (
	"errors"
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

type recorder = picture.Recorder

var (
	black  = paint.Solid(paint.Black)
	square = geom.XYWH(40, 40, 20, 20)
	fonts  = textlayout.NewFonts(textlayout.Options{NoSystemFonts: true})
)

func record(draw func(r *recorder)) *picture.Picture {
	var r recorder
	draw(&r)
	return r.Finish()
}

func fill(r *recorder) { r.FillRect(square, black) }

func corner() geom.Path {
	var b geom.Builder
	b.MoveTo(geom.Pt(30, 70))
	b.LineTo(geom.Pt(50, 40))
	b.LineTo(geom.Pt(70, 70))
	return b.Path()
}

func TestBoundsHoldTheInk(t *testing.T) {
	c := scenetest.New(t, compositor.Options{Backend: compositor.CPU})
	text := fonts.Layout("jÅf", textlayout.Style{Size: 24, Italic: true, Underline: true})
	for name, draw := range map[string]func(r *recorder){
		"rectangle": fill,
		"turned":    func(r *recorder) { r.PushTransform(geom.Rotate(0.5).About(square.Center())); fill(r) },
		"miter":     func(r *recorder) { r.StrokePath(corner(), paint.Stroke{Width: 10, Cap: paint.SquareCap}, black) },
		"shadow": func(r *recorder) {
			r.Shadow(geom.Box{Rect: square}, paint.Shadow{Offset: geom.Pt(9, 0), Sigma: 3, Spread: 4, Color: paint.Black})
		},
		"text":        func(r *recorder) { r.Text(text, square.Min, black) },
		"stroke text": func(r *recorder) { r.StrokeText(text, square.Min, paint.Stroke{Width: 4}, black) },
		"blur":        func(r *recorder) { r.PushFilter(paint.Blur(4)); fill(r) },
		"drop shadow": func(r *recorder) {
			r.PushFilter(paint.DropShadow{Offset: geom.Pt(-20, 9), Sigma: 2, Color: paint.Black})
			fill(r)
		},
		"clip": func(r *recorder) { r.PushClipPath(corner(), geom.NonZero); r.FillRect(square.Outset(1e6), black) },
	} {
		p := record(draw)
		c.Root().SetPicture(p)
		img := scenetest.Image(t, c, 120, 120)
		var ink geom.Rect
		for i := range 120 * 120 {
			if img.Pix[4*i+3] != 0 {
				ink = ink.Union(geom.XYWH(float64(i%120), float64(i/120), 1, 1))
			}
		}
		if b := p.Bounds(); ink.Empty() || !ink.In(b.Outset(2)) || !b.In(ink.Outset(20)) {
			t.Errorf("%s: the bounds are %v and the ink %v", name, b, ink)
		}
	}
}

func TestTransformsNestAndPop(t *testing.T) {
	p := record(func(r *recorder) {
		r.PushTransform(geom.Translate(100, 0))
		r.PushOpacity(0.5)
		r.PushTransform(geom.Scale(2, 2))
		r.Picture(record(fill))
		r.Pop()
		r.Pop()
		r.Pop()
		fill(r)
	})
	if expected := geom.LTRB(40, 40, 220, 120); p.Bounds() != expected || p.Err() != nil {
		t.Errorf("the bounds are %v, expected %v; error %v", p.Bounds(), expected, p.Err())
	}
}

func TestRejectedCallsAreNamedAndDrawNothing(t *testing.T) {
	nan, wide := math.NaN(), square.Outset(30)
	within := func(push func(r *recorder)) func(r *recorder) {
		return func(r *recorder) {
			push(r)
			r.PushOpacity(0.5)
			r.FillRect(wide, black)
			r.Pop()
			r.Pop()
		}
	}
	for call, draw := range map[string]func(r *recorder){
		"FillRect": func(r *recorder) {
			r.FillRect(wide, paint.Radial(geom.Point{}, 1, paint.Stop{}, paint.Stop{Offset: nan}))
		},
		"Border": func(r *recorder) { r.Border(geom.Box{Rect: wide}, geom.Uniform(nan), black) },
		"Text":   func(r *recorder) { r.Text(nil, geom.Point{}, black) },
		"Glyphs": func(r *recorder) {
			r.Glyphs(textlayout.GlyphRun{Face: nil, Size: 10, Origin: geom.Point{}, Glyphs: nil}, black)
		},
		"Pop":           (*recorder).Pop,
		"Picture":       func(r *recorder) { r.Picture(record((*recorder).Pop)) },
		"PictureAt":     func(r *recorder) { r.PictureAt(record(fill), geom.Pt(nan, 0)) },
		"PushTransform": within(func(r *recorder) { r.PushTransform(geom.Scale(nan, 1)) }),
		"PushOpacity":   within(func(r *recorder) { r.PushOpacity(nan) }),
		"PushBlend":     within(func(r *recorder) { r.PushBlend(99) }),
		"PushFilter":    within(func(r *recorder) { r.PushFilter(nil) }),
	} {
		var r recorder
		draw(&r)
		fill(&r)
		r.FillEllipse(geom.XYWH(nan, 0, 1, 1), black)
		if p := r.Finish(); p.Err() == nil || !strings.HasPrefix(p.Err().Error(), "picture: "+call+":") || p.Bounds() != square {
			t.Errorf("%s: the error is %v and the bounds %v", call, p.Err(), p.Bounds())
		}
		if p := r.Finish(); p.Err() != nil || !p.Bounds().Empty() {
			t.Errorf("%s: the next picture has %v and %v", call, p.Err(), p.Bounds())
		}
	}
	if err := record(func(r *recorder) { r.PushOpacity(nan) }).Err(); !errors.Is(err, geom.ErrNotFinite) {
		t.Errorf("got %v, expected ErrNotFinite", err)
	}
}

func TestEmptyDrawingsAreNotErrors(t *testing.T) {
	var none *picture.Picture
	p := record(func(r *recorder) {
		r.Picture(none)
		r.FillRect(geom.XYWH(5, 5, 0, -3), black)
		r.FillPath(geom.Path{}, geom.NonZero, black)
		r.StrokePath(corner(), paint.Stroke{}, black)
		r.Border(geom.Box{Rect: square}, geom.Uniform(-1), black)
		r.Text(fonts.Layout("", textlayout.Style{}), geom.Point{}, black)
	})
	if p.Err() != nil || !p.Bounds().Empty() || none.Err() != nil || !none.Bounds().Empty() {
		t.Errorf("the error is %v and the bounds %v", p.Err(), p.Bounds())
	}
}

func TestPicturesKeepNoneOfTheCallersMemory(t *testing.T) {
	c := scenetest.New(t, compositor.Options{Backend: compositor.CPU})
	var r recorder
	dashes, filters, glyphs := []float64{4, 2}, []paint.Filter{paint.Blur(1)}, []textlayout.Glyph{{ID: 40}}
	draw := func(r *recorder) {
		r.PushFilter(filters...)
		r.StrokePath(corner(), paint.Stroke{Width: 3, Dashes: dashes}, black)
		r.Glyphs(textlayout.GlyphRun{Face: fonts.Face(textlayout.Style{}), Size: 20, Origin: geom.Pt(5, 20), Glyphs: glyphs}, black)
	}
	c.Root().SetPicture(record(draw))
	expected := scenetest.Image(t, c, 80, 80)
	draw(&r)
	c.Root().SetPicture(r.Finish())
	dashes[0], filters[0], glyphs[0].ID = 9, paint.Blur(5), 50
	draw(&r)
	scenetest.Match(t, scenetest.Image(t, c, 80, 80), expected, 0)
}

func TestLimits(t *testing.T) {
	for words, c := range map[string]struct {
		grow  func(r *recorder, p *picture.Picture)
		steps int
	}{
		"deep":   {func(r *recorder, p *picture.Picture) { r.Picture(p) }, picture.MaxDepth},
		"shapes": {func(r *recorder, p *picture.Picture) { r.Picture(p); r.Picture(p) }, 23},
	} {
		p := record(fill)
		for step := 1; step <= c.steps+3; step++ {
			if p = record(func(r *recorder) { c.grow(r, p) }); p.Err() != nil && step <= c.steps {
				t.Fatalf("after %d steps: %v", step, p.Err())
			}
		}
		if p.Err() == nil || !strings.Contains(p.Err().Error(), words) {
			t.Errorf("got %v; expected %q named", p.Err(), words)
		}
	}
}
