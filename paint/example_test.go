package paint_test

import (
	"fmt"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
)

func ExampleSolid() {
	tint := paint.Solid(paint.RGB(0x2563eb)).Fade(0.5)
	fmt.Printf("%+v\n", tint.Color())
	// Output: {R:37 G:99 B:235 A:128}
}

func ExampleLinear() {
	// Two stops at one offset make a hard edge.
	stripes := paint.Linear(geom.Pt(0, 0), geom.Pt(8, 8),
		paint.Stop{Offset: 0.5, Color: paint.Black},
		paint.Stop{Offset: 0.5, Color: paint.White},
	).WithSpread(paint.Repeat)
	fmt.Println(stripes.Gradient().Stops)
	// Output: [{0.5 {0 0 0 255}} {0.5 {255 255 255 255}}]
}
