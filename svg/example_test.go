package svg_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/svg"
)

func Example() {
	doc, err := svg.Parse(strings.NewReader(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 12">
		<circle cx="6" cy="6" r="5" fill="currentColor"/>
		<text x="12" y="10">Hi</text>
	</svg>`))
	if err != nil {
		log.Fatal(err)
	}
	drawing, err := doc.Draw(svg.Options{Size: geom.Pt(48, 0), CurrentColor: paint.RGB(0x3366cc)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(doc.Size(), drawing.Picture.Bounds(), drawing.Skipped)
	// Output: {24 12} {{2 2} {22 22}} [text]
}

func ExampleDocument_Draw_sprite() {
	sheet, err := svg.Parse(strings.NewReader(`<svg xmlns="http://www.w3.org/2000/svg">
		<symbol id="play" viewBox="0 0 8 8"><path d="M2 1l5 3-5 3z" fill="currentColor"/></symbol>
	</svg>`))
	if err != nil {
		log.Fatal(err)
	}
	icon, err := sheet.Draw(svg.Options{ID: "play", Size: geom.Pt(16, 16)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(icon.Picture.Bounds(), icon.UsesCurrentColor)
	// Output: {{4 2} {14 14}} true
}

func ExampleParsePath() {
	check, err := svg.ParsePath("M20 6 9 17l-5-5")
	fmt.Println(check.Bounds(), err)
	// Output: {{4 6} {20 17}} <nil>
}
