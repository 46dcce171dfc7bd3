package colrlayers_test

import (
	"fmt"
	"log"

	"github.com/lamina-gfx/lamina/colrlayers"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/colrtest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

var fontFile = colrtest.Sample().Bytes()

func ExampleCache_Glyph() {
	fonts, err := textlayout.Parse("discs.ttf", fontFile)
	if err != nil {
		log.Fatal(err)
	}
	face := textlayout.NewFonts(textlayout.Options{}).Face(textlayout.Style{Font: fonts[0]})
	id, _ := face.Font().Glyph('A')
	g, err := colrlayers.New(0).Glyph(face, id, colrlayers.Options{Foreground: paint.Black})
	if err != nil {
		log.Fatal(err)
	}

	var r picture.Recorder
	r.PushTransform(geom.Scale(100, 100).WithOffset(geom.Pt(0, 80)))
	r.Picture(g.Picture)
	fmt.Printf("%.0f %v\n", r.Finish().Bounds(), g.UsesForeground)
	// Output: {{5 5} {95 95}} false
}

func ExamplePalettes() {
	fonts, err := textlayout.Parse("discs.ttf", fontFile)
	if err != nil {
		log.Fatal(err)
	}
	palettes, err := colrlayers.Palettes(fonts[0])
	if err != nil {
		log.Fatal(err)
	}
	for i, p := range palettes {
		fmt.Println(i, p.Colors, p.ForDark)
	}
	// Output:
	// 0 [{255 0 0 255} {0 0 255 255}] false
	// 1 [{0 255 0 255} {255 255 0 255}] false
}
