package colrlayers_test

import (
	"errors"
	"image"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/colrlayers"
	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

// corpusFonts returns the names of the colour fonts that match a pattern.
func corpusFonts(t *testing.T, pattern string) (names []string) {
	for _, dir := range []string{"color-fonts", "twemoji-colrv0", "noto-cbdt"} {
		paths, err := filepath.Glob(filepath.Join(testenv.Corpus(t, "fonts/"+dir), pattern+".?tf"))
		must(t, err)
		for _, p := range paths {
			names = append(names, dir+"/"+filepath.Base(p))
		}
	}
	if len(names) == 0 {
		t.Fatalf("no font matches %s", pattern)
	}
	return names
}

func TestEveryGlyphOfTheCorpus(t *testing.T) {
	const budget = 16 << 20
	cache := colrlayers.New(budget)
	for _, name := range corpusFonts(t, "*") {
		font, synthetic := corpusFont(t, name), strings.Contains(name, "test_glyphs")
		for _, italic := range []bool{false, true} {
			face, coloured := styled(textlayout.Style{Font: font, Italic: italic}), 0
			for i := range font.NumGlyphs() {
				id := textlayout.GlyphID(i)
				g, err := cache.Glyph(face, id, black)
				if cycle := synthetic && (id == 178 || id == 179); cycle && !errors.Is(err, colrlayers.ErrLimit) || !cycle && err != nil {
					t.Errorf("%s, glyph %d: error %v", name, id, err)
				}
				ink := g.Picture.Bounds()
				if ink.Empty() {
					continue
				}
				coloured++
				// These have no clip box, and pass the box that their font declares.
				outside := synthetic && (id >= 86 && id <= 89 || id == 110)
				if !outside && !ink.In(face.Bounds(id).Outset(0.001)) {
					t.Errorf("%s, glyph %d: the ink %v passes the bounds %v", name, id, ink, face.Bounds(id))
				}
			}
			if coloured == 0 {
				t.Errorf("%s has no colour glyph", name)
			}
		}
	}
	if s := cache.Stats(); s.Bytes > budget || s.Evictions == 0 {
		t.Errorf("got %+v", s)
	}
}

// fitted draws glyphs, each stretched so that its ink fills most of its cell.
func fitted(t *testing.T, font *textlayout.Font, runes []rune) *image.RGBA {
	var r picture.Recorder
	cache, face := colrlayers.New(0), faceOf(font)
	for i, char := range runes {
		id, _ := font.Glyph(char)
		p := glyph(t, cache, face, id, black).Picture
		ink, at := p.Bounds(), cell(i).Min
		scale := geom.Scale(80/ink.Dx(), 80/ink.Dy()).WithOffset(geom.Pt(float64(at.X+10), float64(at.Y+10)))
		r.PushTransform(geom.Translate(-ink.Min.X, -ink.Min.Y).Then(scale))
		r.Picture(p)
		r.Pop()
	}
	c := scenetest.New(t, compositor.Options{Backend: compositor.CPU, Background: paint.White})
	c.Root().SetPicture(r.Finish())
	return scenetest.Image(t, c, columns*cellSize, cell(len(runes)-1).Max.Y)
}

// Each family was built from one set of drawings into several formats.
func TestFormatsLookAlike(t *testing.T) {
	for _, family := range []string{"twemoji_smiley", "noto_handwriting", "samples", "twemoji"} {
		reference := corpusFont(t, "color-fonts/"+family+"-glyf_colr_1.ttf")
		runes := sample(t, reference, 200)
		if family == "twemoji_smiley" && len(runes) != 15 {
			t.Errorf("%d smileys", len(runes))
		}
		for _, name := range corpusFonts(t, family+"-*") {
			if name == twemojiV0 { // a later edition of the drawings
				continue
			}
			t.Run(filepath.Base(name), func(t *testing.T) {
				font := corpusFont(t, name)
				var got, want *image.RGBA
				n := len(runes)
				switch {
				case family == "samples":
					got, want, n = samples(t, font), samples(t, reference), 9
				case strings.Contains(name, "colr_0"): // another maker's, at another size
					got, want = fitted(t, font, runes), fitted(t, reference, runes)
				default:
					got, want = sheet{}.draw(t, compositor.CPU, font, runes), sheet{}.draw(t, compositor.CPU, reference, runes)
				}
				for i := range n {
					if d := compare(got, want, cell(i)); d.mean > 3.5 || d.flat > 0 || d.strays > 24 {
						t.Errorf("cell %d: %+v", i, d)
					}
				}
			})
		}
	}
}

// Noto's bitmaps were made from the same drawings as its COLRv1 glyphs, by other
// tools and with a slightly different margin.
func TestCBDTLooksLikeCOLRv1(t *testing.T) {
	runes := []rune("☺😁😃😄😅😆😇😈😊😍😎😏😙🙂🥰")
	got := sheet{}.draw(t, compositor.CPU, corpusFont(t, notoCBDT), runes)
	want := sheet{}.draw(t, compositor.CPU, corpusFont(t, notoV1), runes)
	for i, r := range runes {
		if d := compare(got, want, cell(i)); d.mean > 5 || d.strays > 60 {
			t.Errorf("%c: %+v", r, d)
		}
	}
}

// samples draws the gradients of a samples font, which have no characters.
func samples(t *testing.T, font *textlayout.Font) *image.RGBA {
	c := scenetest.New(t, compositor.Options{Backend: compositor.CPU, Background: paint.White})
	for i := range 9 {
		n := c.Root().NewChild()
		n.SetPicture(glyph(t, colrlayers.New(0), faceOf(font), textlayout.GlyphID(19+i), black).Picture)
		n.SetTransform(geom.Scale(emSize, emSize).WithOffset(geom.Pt(float64(i*cellSize+penX), penY)))
	}
	return scenetest.Image(t, c, columns*cellSize, cellSize)
}
