package imagefile_test

import (
	"bytes"
	"image"
	"image/jpeg"
	"os"
	"testing"

	"golang.org/x/image/draw"

	"github.com/lamina-gfx/lamina/internal/image/imagefile"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
)

// BenchmarkProfile decodes a photograph of 1800×1800 pixels with its profile ignored and applied.
func BenchmarkProfile(b *testing.B) {
	file, err := os.ReadFile(testenv.Corpus(b, "images/exif-orientation/Landscape_1.jpg"))
	check(b, err)
	tile, photo := mustDecode(b, file, imagefile.Options{}), image.NewRGBA(image.Rect(0, 0, 1800, 1800))
	for i := range 12 {
		draw.Copy(photo, image.Pt(i%3*600, i/3*450), tile, tile.Rect, draw.Src, nil)
	}
	var encoded bytes.Buffer
	check(b, jpeg.Encode(&encoded, photo, &jpeg.Options{Quality: 90}))
	displayP3 := makeMatrixICC(4, displayP3Colorants, srgbCurve)
	for _, c := range []struct {
		name string
		file []byte
		fit  image.Point
	}{
		{"jpeg", insertJPEGProfile(encoded.Bytes(), displayP3, 60000), image.Point{}},
		{"thumbnail", insertJPEGProfile(encoded.Bytes(), displayP3, 60000), image.Pt(256, 256)},
		{"png", insertPNGChunks(encodePNG(b, photo), makeICCPChunk(b, displayP3)), image.Point{}},
		{"table", insertJPEGProfile(encoded.Bytes(), makeTableICC(3), 60000), image.Point{}},
	} {
		for i, mode := range []string{"ignored", "applied"} {
			b.Run(c.name+"/"+mode, func(b *testing.B) {
				for b.Loop() {
					mustDecode(b, c.file, imagefile.Options{Fit: c.fit, IgnoreProfile: i == 0})
				}
			})
		}
	}
}
