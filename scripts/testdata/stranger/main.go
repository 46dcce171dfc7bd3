// Command stranger draws text and a path, and fails unless both show.
package main

import (
	"errors"
	"image"
	"log"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

func main() {
	c, err := compositor.New(compositor.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()

	var triangle geom.Builder
	triangle.MoveTo(geom.Pt(0, 0))
	triangle.LineTo(geom.Pt(40, 0))
	triangle.LineTo(geom.Pt(0, 40))
	var r picture.Recorder
	r.FillPath(triangle.Path(), geom.NonZero, paint.Solid(paint.RGB(0xff0000)))
	fonts := textlayout.NewFonts(textlayout.Options{})
	r.Text(fonts.Layout("Hello", textlayout.Style{Size: 24}), geom.Pt(50, 4), paint.Solid(paint.RGB(0x0000ff)))
	c.Root().NewChild().SetPicture(r.Finish())

	img := image.NewRGBA(image.Rect(0, 0, 128, 48))
	frame, err := c.Render(img)
	if err := errors.Join(err, frame.Rejected); err != nil {
		log.Fatal(err)
	}
	var path, text float64
	for i := 0; i < len(img.Pix); i += 4 {
		path, text = path+float64(img.Pix[i])/255, text+float64(img.Pix[i+2])/255
	}
	if path < 799 || path > 801 || text < 100 || text > 600 {
		log.Fatalf("the path covers %.1f pixels, expected 800; the text %.1f, expected a few hundred", path, text)
	}
}
