package main

import (
	"image"
	"path/filepath"
	"strings"
	"testing"

	arabic "eliasnaur.com/font/noto/sans/arabic/regular"
	"eliasnaur.com/font/roboto/robotoregular"
	"golang.org/x/image/font/gofont/gobolditalic"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

func TestTextStartsAtThePen(t *testing.T) {
	fonts := write(t, "go.ttf", string(goregular.TTF)) + "," + write(t, "arabic.ttf", string(arabic.TTF))
	eachBackend(t, func(t *testing.T, backend compositor.Backend) {
		// Each text's first line stands on its baseline, and is shorter than any second.
		for _, text := range []string{"HELL", "سلا", "سلا\nسلا سلا سلا"} {
			img := drawn(t, "text", backend, "-font", fonts, "-size", "40", "-at", "30,50", "-canvas", "300x56", text)
			if got := ink(img); img.Rect.Max != image.Pt(300, 56) || got.Min.X < 30 || got.Min.X > 35 || got.Max.Y < 50 || got.Max.Y > 52 {
				t.Errorf("%q has ink in %v of %v", text, got, img.Rect)
			}
			for i, level := range img.Pix {
				if i%4 != 3 && level != 0 {
					t.Fatalf("%q is not black", text)
				}
			}
		}
	})
}

// The first font is drawn as its own outlines are, though a regular one of the
// same family follows.
func TestTextKeepsTheFirstFont(t *testing.T) {
	first := write(t, "first.ttf", string(gobolditalic.TTF))
	got := drawn(t, "text", compositor.CPU, "-font", first+","+write(t, "regular.ttf", string(goregular.TTF)), "-size", "40", "-at", "10,50", "-canvas", "60x60", "R")

	face := textlayout.NewFonts(textlayout.Options{}).Face(textlayout.Style{Weight: 700, Italic: true})
	id, _ := face.Font().Glyph('R')
	var r picture.Recorder
	r.Glyphs(textlayout.GlyphRun{Face: face, Size: 40, Origin: geom.Pt(10, 50), Glyphs: []textlayout.Glyph{{ID: id}}}, paint.Solid(paint.Black))
	c := scenetest.New(t, compositor.Options{Backend: compositor.CPU})
	c.Root().SetPicture(r.Finish())
	scenetest.Match(t, got, scenetest.Image(t, c, 60, 60), 0)
}

func TestTextFallsBackInOrder(t *testing.T) {
	first := write(t, "arabic.ttf", string(arabic.TTF))
	roboto, goFont := write(t, "roboto.ttf", string(robotoregular.TTF)), write(t, "go.ttf", string(goregular.TTF))
	draw := func(fonts ...string) *image.RGBA {
		return drawn(t, "text", compositor.CPU, "-font", strings.Join(fonts, ","), "Lamina")
	}
	scenetest.Match(t, draw(first, roboto, goFont), draw(roboto), 0)
	scenetest.Match(t, draw(first, goFont, roboto), draw(goFont), 0)
}

func TestTextReportsMissingCharacters(t *testing.T) {
	if _, stderr := gallery(t, "text", "-o", filepath.Join(t.TempDir(), "a.png"), "a\u0378"); !strings.Contains(stderr, "no font has 1 ") {
		t.Errorf("said %q", stderr)
	}
}
