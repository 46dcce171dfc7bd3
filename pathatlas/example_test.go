package pathatlas_test

import (
	"fmt"
	"image"
	"image/draw"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/pathatlas"
)

// A painter is a Sink that draws coverage in black.
type painter struct {
	atlas *pathatlas.Atlas
	dst   draw.Image
}

func (p painter) Cover(b pathatlas.Batch) {
	for _, span := range b.Spans {
		mask := p.atlas.Mask(span)
		draw.DrawMask(p.dst, mask.Rect.Add(b.Origin), image.Black, image.Point{}, mask, mask.Rect.Min, draw.Over)
	}
}

func Example() {
	var b geom.Builder
	b.LineTo(geom.Pt(3, 3))
	b.LineTo(geom.Pt(0, 3))
	triangle := pathatlas.Shape{Path: b.Path(), Transform: geom.Identity()}

	atlas := pathatlas.New(pathatlas.Options{})
	img := image.NewAlpha(image.Rect(0, 0, 3, 3))
	atlas.Cover([]pathatlas.Shape{triangle}, img.Rect, painter{atlas, img})
	fmt.Printf("%d\n", img.Pix)
	fmt.Println(atlas.Contains(triangle, geom.Pt(1, 2)), atlas.Contains(triangle, geom.Pt(2, 1)))
	// Output:
	// [128 0 0 255 128 0 255 255 128]
	// true false
}
