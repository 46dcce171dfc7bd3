package colrlayers_test

import (
	"os"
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

// The first screen runs from the bytes of a font to the pixels of 500 different
// emoji at 32 pixels, on one thread.
func BenchmarkFirstScreen(b *testing.B) {
	for _, f := range [][2]string{{"COLRv0", twemojiV0}, {"COLRv1", twemojiV1}, {"SVG", twemojiSVG}} {
		b.Run(f[0], func(b *testing.B) {
			data, err := os.ReadFile(testenv.Corpus(b, "fonts/"+f[1]))
			must(b, err)
			runes := sample(b, corpusFont(b, twemojiV1), 500)
			b.ReportAllocs()
			for b.Loop() {
				fonts, err := textlayout.Parse(f[1], data)
				must(b, err)
				var glyphs []textlayout.Glyph
				for i, char := range runes {
					id, _ := fonts[0].Glyph(char)
					glyphs = append(glyphs, textlayout.Glyph{ID: id, X: float32(i % 25 * 40), Y: float32(i / 25 * 40)})
				}
				var r picture.Recorder
				r.Glyphs(textlayout.GlyphRun{Face: faceOf(fonts[0]), Size: 32, Origin: geom.Pt(0, 32), Glyphs: glyphs}, paint.Solid(paint.Black))
				c := scenetest.New(b, compositor.Options{Backend: compositor.CPU, Threads: 1, Background: paint.White})
				c.Root().SetPicture(r.Finish())
				scenetest.Image(b, c, 1000, 800)
				c.Close()
			}
		})
	}
}

func BenchmarkMiss(b *testing.B) {
	for _, f := range [][2]string{{"COLRv0", twemojiV0}, {"COLRv1", twemojiV1}, {"Noto", notoV1}, {"SVG", twemojiSVG}, {"CBDT", notoCBDT}} {
		b.Run(f[0], func(b *testing.B) {
			font := corpusFont(b, f[1])
			cache, face, runes := colrlayers.New(0), faceOf(font), sample(b, font, 500)
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				id, _ := font.Glyph(runes[i%len(runes)])
				glyph(b, cache, face, id, colrlayers.Options{Palette: i}) // a new key each time
			}
		})
	}
}

func BenchmarkHit(b *testing.B) {
	cache, face := colrlayers.New(0), faceOf(corpusFont(b, twemojiV1))
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		_, _ = cache.Glyph(face, textlayout.GlyphID(100+i%500), black)
	}
}
