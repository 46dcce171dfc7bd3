package glyphatlas_test

import (
	"fmt"
	"image"
	"image/draw"
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/glyphatlas"
	"github.com/lamina-gfx/lamina/textlayout"
)

func Example() {
	layout := textlayout.NewFonts(textlayout.Options{}).Layout("Hi", textlayout.Style{Size: 10})
	atlas := glyphatlas.New(glyphatlas.Options{})
	img := image.NewAlpha(image.Rect(0, 0, 10, 10))

	for _, run := range layout.Runs() {
		strike := atlas.Strike(run.Face, geom.Scale(run.Size, run.Size))
		for _, g := range run.Glyphs {
			x := int(math.Round((run.Origin.X + float64(g.X)) * glyphatlas.Phases))
			pen := image.Pt(x/glyphatlas.Phases, int(math.Round(run.Origin.Y+float64(g.Y))))
			if glyph, ok := strike.Glyph(g.ID, x%glyphatlas.Phases, 0); ok {
				mask := atlas.Mask(glyph)
				draw.Draw(img, mask.Rect.Add(pen), mask, mask.Rect.Min, draw.Over)
			}
		}
	}
	for y := range 10 {
		for x := range 10 {
			fmt.Printf("%c", ".+#"[img.AlphaAt(x, y).A/86])
		}
		fmt.Println()
	}
	// Output:
	// ..........
	// ..........
	// .#...++.#.
	// .#...++...
	// .#...#+.#.
	// .#+++#+.#.
	// .#...++.#.
	// .#...++.#.
	// .#...++.#.
	// ..........
}
