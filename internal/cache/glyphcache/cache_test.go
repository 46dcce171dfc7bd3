package glyphcache_test

import (
	"image"
	"image/draw"
	"math"
	"reflect"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/cache/glyphcache"
	"github.com/lamina-gfx/lamina/textlayout"
)

var (
	fonts   = textlayout.NewFonts(textlayout.Options{NoSystemFonts: true})
	regular = fonts.Face(textlayout.Style{})
)

func lookUpGlyph(
	a *glyphcache.Cache, face *textlayout.Face, r rune, size float64, phaseX, phaseY int,
) (glyphcache.Glyph, bool) {
	id, _ := face.Font().Glyph(r)
	return a.Strike(face, geom.Scale(size, size)).Glyph(id, phaseX, phaseY)
}

func copyMask(a *glyphcache.Cache, g glyphcache.Glyph) *image.Alpha {
	mask := a.Mask(g)
	out := image.NewAlpha(mask.Rect)
	draw.Draw(out, out.Rect, mask, out.Rect.Min, draw.Src)
	return out
}

func computeCentroid(mask *image.Alpha) (p geom.Point) {
	sum := 0.0
	for i, v := range mask.Pix {
		texel := geom.Pt(float64(mask.Rect.Min.X+i%mask.Stride)+0.5, float64(mask.Rect.Min.Y+i/mask.Stride)+0.5)
		p = p.Add(texel.Mul(float64(v)))
		sum += float64(v)
	}
	return p.Mul(1 / sum)
}

func TestPhasesMoveAGlyphByQuarters(t *testing.T) {
	a := glyphcache.New(glyphcache.Options{})
	id, _ := regular.Font().Glyph('o')
	middle := regular.Bounds(id).Center().Mul(20)
	for i := range 16 {
		g, _ := lookUpGlyph(a, regular, 'o', 20, i%4, i/4)
		got, expected := computeCentroid(copyMask(a, g)), middle.Add(geom.Pt(float64(i%4), float64(i/4)).Mul(0.25))
		if got.Sub(expected).Len() > 0.05 {
			t.Errorf("at phase (%d, %d) the centre is %v, expected %v", i%4, i/4, got, expected)
		}
	}
}

func TestFacesAndSizesHaveTheirOwnEntries(t *testing.T) {
	a, bold := glyphcache.New(glyphcache.Options{}), fonts.Face(textlayout.Style{Weight: 700})
	if n := testing.AllocsPerRun(4, func() {
		a.NextFrame()
		lookUpGlyph(a, regular, 'a', 12, 0, 0)
		lookUpGlyph(a, regular, 'a', 12.5, 0, 0)
		lookUpGlyph(a, bold, 'a', 12, 0, 0)
	}); n != 0 {
		t.Errorf("hits allocate %v times", n)
	}
	if s := a.Stats(); s.Entries != 3 || s.Misses != 3 || s.Hits != 12 {
		t.Errorf("got %+v", s)
	}
}

func TestBlankAndOversizedGlyphs(t *testing.T) {
	a := glyphcache.New(glyphcache.Options{})
	if g, ok := lookUpGlyph(a, regular, ' ', 16, 0, 0); !ok || !a.Mask(g).Rect.Empty() {
		t.Errorf("a space gives %v, %v", g, ok)
	}
	for _, size := range []float64{400, 1e9, 1e308, math.Inf(1), math.NaN()} {
		if _, ok := lookUpGlyph(a, regular, 'W', size, 0, 0); ok {
			t.Errorf("a glyph of size %v has a mask", size)
		}
	}
	if g, ok := lookUpGlyph(a, regular, 'W', 0, 0, 0); ok && !a.Mask(g).Rect.Empty() {
		t.Errorf("size zero gives %v", g)
	}
}

func TestOverflowingFrameKeepsEveryMask(t *testing.T) {
	reference := glyphcache.New(glyphcache.Options{})
	var a *glyphcache.Cache
	var pending [][2]glyphcache.Glyph
	flushes := 0
	flush := func() {
		for _, g := range pending {
			if !reflect.DeepEqual(copyMask(a, g[0]), copyMask(reference, g[1])) {
				t.Fatal("a mask changed before the flush")
			}
		}
		pending, flushes = nil, flushes+1
	}
	a = glyphcache.New(glyphcache.Options{Budget: 200 << 10, Flush: flush})
	for range 3 {
		for i := range 94 * 8 {
			r, size := '!'+rune(i%94), float64(30+i/94)
			got, _ := lookUpGlyph(a, regular, r, size, i%4, 0)
			expected, _ := lookUpGlyph(reference, regular, r, size, i%4, 0)
			pending = append(pending, [2]glyphcache.Glyph{got, expected})
		}
		flush()
		a.NextFrame()
	}
	if s := a.Stats(); flushes <= 3 || s.Bytes > s.Budget || s.Entries != s.Misses-s.Evictions {
		t.Errorf("%d flushes, %+v", flushes, s)
	}
}
