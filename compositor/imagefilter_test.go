package compositor_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

// newRuledImage returns a white image in which every fourth column, or row, is black.
func newRuledImage(width, height int, columns bool) *image.Gray {
	img := image.NewGray(image.Rect(0, 0, width, height))
	for i := range img.Pix {
		if columns && i%width%4 != 0 || !columns && i/width%4 != 0 {
			img.Pix[i] = 255
		}
	}
	return img
}

func TestImageReducedAlongOneAxisKeepsThinLines(t *testing.T) {
	const inLinearLight, asStored = 225, 191 // three quarters of white
	streamed := func(t *testing.T, source image.Image, space imagequeue.ColorSpace) *imagequeue.Image {
		var file bytes.Buffer
		if err := png.Encode(&file, source); err != nil {
			t.Fatal(err)
		}
		cache := imagequeue.NewCache(imagequeue.CacheOptions{})
		return cache.Image(imagequeue.Bytes("ruled", file.Bytes()), imagequeue.Options{ColorSpace: space})
	}
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		c := scenetest.New(t, compositor.Options{Backend: backend})
		// The tall image is uploaded in several pieces.
		wide, tall := newRuledImage(1024, 64, true), newRuledImage(100, 4096, false)
		for _, test := range []struct {
			name     string
			img      *imagequeue.Image
			expected uint8
		}{
			{"wide in memory", imagequeue.FromImage(wide), inLinearLight},
			{"tall in memory", imagequeue.FromImage(tall), inLinearLight},
			{"tall file", streamed(t, tall, imagequeue.SRGB), inLinearLight},
			{"wide file of data", streamed(t, wide, imagequeue.Linear), asStored},
		} {
			c.Root().SetPicture(record(func(r *picture.Recorder) { r.Image(test.img, geom.XYWH(0, 0, 100, 100)) }))
			got := newImage(100, 100)
			if _, err := c.RenderSettled(t.Context(), got); err != nil {
				t.Fatal(err)
			}
			expected := newImage(100, 100)
			for i := range 100 * 100 {
				expected.Set(i%100, i/100, color.Gray{Y: test.expected})
			}
			t.Run(test.name, func(t *testing.T) { scenetest.Match(t, got, expected, 1) })
		}
	})
}

func TestTransformedNinePatchHasNoSeams(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		c := scenetest.New(t, compositor.Options{Backend: backend, Background: paint.White})
		img, dst := imagequeue.Solid(24, 24, paint.RGBA(0x102040e0)), geom.XYWH(30, 40, 100, 80)
		for i, m := range []geom.Affine{geom.Rotate(0.3), geom.Rotate(math.Pi / 4), {A: 1, B: 0.2, D: 1}} {
			render := func(draw func(*picture.Recorder)) *image.RGBA {
				p := record(draw)
				if i == 1 {
					p = p.Static()
				}
				c.Root().SetPicture(p)
				c.Root().SetTransform(m.About(dst.Center()))
				return scenetest.Image(t, c, 160, 160)
			}
			expected := render(func(r *picture.Recorder) { r.Image(img, dst) })
			got := render(func(r *picture.Recorder) { r.NinePatch(img, geom.Uniform(8), dst, geom.Uniform(12)) })
			scenetest.Match(t, got, expected, 3)
		}
	})
}
