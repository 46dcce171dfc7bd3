package pages

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/image/bmp"

	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/paint"
)

// findPhotos lists the image files in and beneath a directory, or with none, 240
// landscapes that are painted only when they are opened.
func findPhotos(dir string) (photos []imagequeue.Source, err error) {
	if dir == "" {
		for i := range 240 {
			photos = append(photos, imagequeue.Opener(fmt.Sprintf("Landscape %d", i+1), func(context.Context, string) (io.ReadCloser, error) {
				var file bytes.Buffer
				err := bmp.Encode(&file, landscape(uint64(i), 360, 240))
				return io.NopCloser(&file), err
			}))
		}
		return photos, nil
	}
	if _, err := os.ReadDir(dir); err != nil {
		return nil, err
	}
	extensions := []string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff"}
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", dir, err)
		case name != "." && strings.HasPrefix(entry.Name(), "."):
			// Hidden files are other programs' thumbnails and metadata.
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir() && slices.Contains(extensions, strings.ToLower(filepath.Ext(name))):
			photos = append(photos, imagequeue.File(filepath.Join(dir, name)))
		}
		return nil
	})
	if err == nil && len(photos) == 0 {
		err = fmt.Errorf("%s holds no image files", dir)
	}
	return photos, err
}

// skies gives the colours of the zenith, the horizon and the nearest hills.
var skies = [][3]uint32{
	{0x4338ca, 0xfda4af, 0x1e1b4b}, {0x0ea5e9, 0xe0f2fe, 0x064e3b}, {0xdb2777, 0xfde68a, 0x4a044e}, {0x0f172a, 0x818cf8, 0x020617},
	{0x0d9488, 0xfef3c7, 0x083344}, {0xf97316, 0xfef08a, 0x571c0c}, {0x7c3aed, 0x99f6e4, 0x172554},
}

// landscape paints ranges of hills under a sun.
func landscape(seed uint64, width, height int) *image.RGBA {
	const ranges = 4
	random := func(i int) float64 { return float64(scramble(seed<<8+uint64(i))%1000) / 1000 }
	colors := skies[seed%uint64(len(skies))]
	zenith, horizon, land := paint.RGB(colors[0]), paint.RGB(colors[1]), paint.RGB(colors[2])
	w, h := float64(width), float64(height)
	sunX, sunY, sun := w*(0.2+0.6*random(0)), h*(0.2+0.15*random(1)), h*(0.06+0.06*random(2))

	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for x := range width {
		var ridges [ranges]float64
		for i := range ridges {
			ridges[i] = h * (0.5 + 0.12*float64(i))
			for octave := range 4 {
				waves := float64(int(1) << octave)
				ridges[i] += h * 0.06 / waves * math.Sin(float64(x)/w*waves*(4+3*random(3+i))+7*random(8+4*i+octave))
			}
		}
		for y := range height {
			dx, dy := float64(x)-sunX, float64(y)-sunY
			d := math.Sqrt(dx*dx + dy*dy)
			c := mix(mix(zenith, horizon, float64(y)/h/0.55), paint.RGB(0xfffbeb), max(sun-d+0.5, 0.4*sun*sun/(d*d+1)))
			for i, ridge := range ridges {
				if cover := float64(y) - ridge; cover > 0 {
					c = mix(c, mix(mix(horizon, zenith, 0.5), land, 0.2+0.25*float64(i)-cover/h/2), cover)
				}
			}
			copy(img.Pix[img.PixOffset(x, y):], []byte{c.R, c.G, c.B, 255})
		}
	}
	return img
}

// mix goes from one opaque colour to another as t goes from 0 to 1.
func mix(a, b paint.Color, t float64) paint.Color {
	k := int(min(max(t, 0), 1) * 256)
	channel := func(a, b uint8) uint8 { return uint8((int(a)*(256-k) + int(b)*k) >> 8) }
	return paint.Color{R: channel(a.R, b.R), G: channel(a.G, b.G), B: channel(a.B, b.B), A: 255}
}
