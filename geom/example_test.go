package geom_test

import (
	"fmt"
	"math"

	"github.com/lamina-gfx/lamina/geom"
)

func ExampleBuilder() {
	var b geom.Builder
	b.MoveTo(geom.Pt(0, 0))
	b.QuadTo(geom.Pt(6, 12), geom.Pt(12, 0))
	b.Close()
	fmt.Println(b.Path().Bounds())
	// Output: {{0 0} {12 6}}
}

func ExampleAffine_Then() {
	m := geom.Rotate(math.Pi / 2).Then(geom.Translate(100, 0))
	fmt.Println(m.Apply(geom.Pt(10, 0)))
	// Output: {100 10}
}

func ExampleBox_Contains() {
	button := geom.Rounded(geom.XYWH(0, 0, 80, 32), 16)
	fmt.Println(button.Contains(geom.Pt(2, 16)), button.Contains(geom.Pt(2, 2)))
	// Output: true false
}

func ExampleRect_Size() {
	r := geom.LTRB(10, 20, 110, 60)
	fmt.Println(r.Size(), r.Center())
	// Output: {100 40} {60 40}
}
