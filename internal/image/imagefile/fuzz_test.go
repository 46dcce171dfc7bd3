package imagefile_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"slices"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"github.com/lamina-gfx/lamina/internal/image/imagefile"
	"github.com/lamina-gfx/lamina/internal/image/imagepix"
	"github.com/lamina-gfx/lamina/internal/testutil/fuzztest"
)

func chunk(name string, body ...byte) []byte {
	return slices.Concat([]byte(name), binary.LittleEndian.AppendUint32(nil, uint32(len(body))), body,
		make([]byte, len(body)%2))
}

// FuzzFile recovers no panic, so that those of our own code show.
func FuzzFile(f *testing.F) {
	m := image.NewNRGBA(image.Rect(0, 0, 3, 2))
	m.Set(1, 1, color.White)
	var files [5]bytes.Buffer
	if err := errors.Join(jpeg.Encode(&files[0], m, nil), png.Encode(&files[1], m), gif.Encode(&files[2], m, nil),
		bmp.Encode(&files[3], m), tiff.Encode(&files[4], m, nil)); err != nil {
		f.Fatal(err)
	}
	exif := []byte("Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00")
	lossless := chunk("VP8L", 0x2f, 2, 0x40, 0, 0x10, 0x88, 0x88, 0x08) // 3×2, of one colour
	webp := func(chunks ...[]byte) []byte {
		return chunk("RIFF", slices.Concat([]byte("WEBP"), slices.Concat(chunks...))...)
	}
	seeds := [][]byte{
		slices.Concat(files[0].Bytes()[:2], []byte{0xff, 0xe1, 0, byte(2 + len(exif))}, exif, files[0].Bytes()[2:]),
		webp(lossless),
		webp(chunk("VP8X", 0x0a, 0, 0, 0, 7, 0, 0, 7, 0, 0),
			chunk("ANMF", slices.Concat([]byte{1, 0, 0, 1, 0, 0, 2, 0, 0, 1, 0, 0, 9, 0, 0, 0},
				lossless)...), chunk("EXIF", exif...)),
	}
	for i := range files {
		seeds = append(seeds, files[i].Bytes())
	}
	for i, seed := range seeds {
		if h, err := imagefile.ReadHeader(bytes.NewReader(seed)); err != nil {
			f.Fatal(i, err)
		} else if _, err := h.Decode(f.Context(), seed, imagefile.Options{}); err != nil {
			f.Fatal(i, err)
		}
		f.Add(seed, byte(i%3), false)
	}
	f.Fuzz(func(t *testing.T, data []byte, fit byte, multiplied bool) {
		h, err := imagefile.ParseHeader(t.Context(), data)
		if err != nil || max(h.Size.X, h.Size.Y) > 256 {
			return
		}
		o := imagefile.Options{Curve: imagepix.SRGB(), Fit: image.Pt(int(fit), 0), Premultiplied: multiplied, Mips: true}
		estimate, before := h.EstimateMemory(o), fuzztest.Allocated()
		levels, err := h.Decode(t.Context(), data, o)
		if n := fuzztest.Allocated() - before; n > estimate+64<<20 {
			t.Errorf("allocated %d MiB for %v pixels", n>>20, h.Size)
		}
		if err != nil {
			return
		}
		size := levels[0].Rect.Size()
		if size.X*size.Y == 0 || size.X*size.Y > h.Size.X*h.Size.Y || len(levels[0].Pix) < 4*size.X*size.Y {
			t.Errorf("a file of %v pixels gave %v", h.Size, size)
		}
	})
}
