package picture_test

import (
	"fmt"
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

func Example() {
	var r picture.Recorder
	r.FillEllipse(geom.XYWH(0, 0, 10, 10), paint.Solid(paint.Black))
	dot := r.Finish()

	for i := range 3 {
		r.PictureAt(dot, geom.Pt(15*float64(i), 0))
	}
	fmt.Println(r.Finish().Bounds())
	// Output: {{0 0} {40 10}}
}

func ExamplePicture_Err() {
	var r picture.Recorder
	r.FillRect(geom.XYWH(0, 0, math.NaN(), 10), paint.Solid(paint.Black))
	r.FillRect(geom.XYWH(0, 0, 20, 10), paint.Solid(paint.Black))
	p := r.Finish()
	fmt.Println(p.Err())
	fmt.Println(p.Bounds())
	// Output:
	// picture: FillRect: a value is NaN or infinite
	// {{0 0} {20 10}}
}
