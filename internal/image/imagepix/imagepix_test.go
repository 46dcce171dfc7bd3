package imagepix

import (
	"bytes"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"math"
	"math/rand/v2"
	"testing"
)

func fillRandom(seed uint64, planes ...[]byte) {
	r := rand.NewPCG(seed, 2)
	for _, p := range planes {
		for i := range p {
			p[i] = byte(r.Uint64())
		}
	}
}

// randomImage returns premultiplied pixels, a third of them translucent unless opaque is set.
func randomImage(w, h int, opaque bool) *image.RGBA {
	m := image.NewRGBA(image.Rect(0, 0, w, h))
	fillRandom(uint64(w*h), m.Pix)
	for i := 3; i < len(m.Pix); i += 4 {
		if opaque || m.Pix[i]%3 != 0 {
			m.Pix[i] = 255
		}
	}
	Premultiply(m.Pix)
	return m
}

func assertClose(t *testing.T, actual, expected *image.RGBA, tolerance int) {
	t.Helper()
	if actual.Rect != expected.Rect {
		t.Fatalf("got %v, expected %v", actual.Rect, expected.Rect)
	}
	for i, w := range expected.Pix {
		if d := int(actual.Pix[i]) - int(w); max(d, -d) > tolerance || actual.Pix[i] > actual.Pix[i|3] {
			t.Fatalf("%v, pixel %d: got %v, expected %v", actual.Rect, i/4, actual.Pix[i&^3:][:4], expected.Pix[i&^3:][:4])
		}
	}
}

func TestRowsAgreeWithDraw(t *testing.T) {
	for _, r := range []image.Rectangle{image.Rect(0, 0, 37, 21), image.Rect(3, 5, 40, 22), image.Rect(-6, -4, 9, 7)} {
		nrgba, gray, deep, cmyk := image.NewNRGBA(r), image.NewGray(r), image.NewNRGBA64(r), image.NewCMYK(r)
		indexed := image.NewPaletted(r, append(color.Palette{color.NRGBA{200, 100, 50, 99}}, palette.Plan9[1:]...))
		fillRandom(1, nrgba.Pix, gray.Pix, deep.Pix, cmyk.Pix, indexed.Pix)
		images := []image.Image{nrgba, gray, deep, cmyk, indexed}
		for ratio := image.YCbCrSubsampleRatio444; ratio <= image.YCbCrSubsampleRatio410; ratio++ {
			m := image.NewYCbCr(r, ratio)
			fillRandom(2, m.Y, m.Cb, m.Cr)
			images = append(images, m)
		}
		for _, m := range images {
			expected, actual := image.NewRGBA(image.Rectangle{Max: r.Size()}), image.NewRGBA(image.Rectangle{Max: r.Size()})
			draw.Draw(expected, expected.Rect, struct{ image.Image }{m}, r.Min, draw.Src)
			RowsOf(m).Draw(actual, actual.Rect, r.Min)
			assertClose(t, actual, expected, 1)
		}
	}
}

func TestMatrices(t *testing.T) {
	const n = 1<<16 + 5
	luma, cb, cr := make([]byte, n), make([]byte, n), make([]byte, n)
	for i := range n {
		cb[i], cr[i] = byte(i), byte(i>>8)
	}
	for m, gain := range map[*ycbcrMatrix][3]float64{fullRange(): {0, 1, 1}, videoRange(): {16, 255.0 / 219, 255.0 / 224}} {
		for seed := range uint64(8) {
			fillRandom(seed, luma)
			actual, plain, expected := randomImage(n, 1, true), randomImage(n, 1, true), randomImage(n, 1, true)
			m.convert(actual.Pix, luma, cb, cr)
			m.convertScalar(plain.Pix, luma, cb, cr)
			for i := range n {
				y, b, r := (float64(luma[i])-gain[0])*gain[1], (float64(cb[i])-128)*gain[2], (float64(cr[i])-128)*gain[2]
				for j, v := range [...]float64{y + 1.402*r, y - 0.344136*b - 0.714136*r, y + 1.772*b} {
					expected.Pix[4*i+j] = uint8(min(max(math.Round(v), 0), 255))
				}
			}
			assertClose(t, actual, plain, 0)
			assertClose(t, actual, expected, 1)
		}
	}
}

func TestPremultiplyRounds(t *testing.T) {
	for a := range 256 {
		for v := range 256 {
			p := []byte{byte(v), byte(v), byte(v), byte(a)}
			w := byte((v*a + 127) / 255)
			if Premultiply(p); !bytes.Equal(p, []byte{w, w, w, byte(a)}) {
				t.Fatalf("%d at alpha %d: %v", v, a, p)
			}
		}
	}
}

// referenceMean averages a rectangle of m in floating point; what is outside repeats the edge.
func referenceMean(m *image.RGBA, x0, y0, x1, y1 float64, srgb bool) color.RGBA {
	var sum [4]float64
	for y := math.Floor(y0); y < y1; y++ {
		for x := math.Floor(x0); x < x1; x++ {
			p := m.Pix[m.PixOffset(min(int(x), m.Rect.Dx()-1), min(int(y), m.Rect.Dy()-1)):]
			w := (min(x+1, x1) - max(x, x0)) * (min(y+1, y1) - max(y, y0)) * float64(p[3])
			for i := range 3 {
				v := float64(p[i]) / max(float64(p[3]), 1)
				if srgb && v > 0.04045 {
					v = math.Pow((v+0.055)/1.055, 2.4)
				} else if srgb {
					v /= 12.92
				}
				sum[i] += w * v
			}
			sum[3] += w
		}
	}
	a := sum[3] / (x1 - x0) / (y1 - y0)
	channel := func(i int) uint8 {
		v := sum[i] / max(sum[3], 1e-9)
		if srgb && v > 0.0031308 {
			v = 1.055*math.Pow(v, 1/2.4) - 0.055
		} else if srgb {
			v *= 12.92
		}
		return uint8(math.Round(v * a))
	}
	return color.RGBA{channel(0), channel(1), channel(2), uint8(math.Round(a))}
}

func referenceResample(m *image.RGBA, to image.Point, kx, ky float64, srgb bool) *image.RGBA {
	out := image.NewRGBA(image.Rectangle{Max: to})
	for y := range to.Y {
		for x := range to.X {
			out.SetRGBA(x, y, referenceMean(m, float64(x)*kx, float64(y)*ky, float64(x+1)*kx, float64(y+1)*ky, srgb))
		}
	}
	return out
}

func TestAveragesAgreeWithFloatingPoint(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for i := range 200 {
		m, c := randomImage(1+r.IntN(50), 1+r.IntN(30), i%4 < 2), []*Curve{SRGB(), Identity()}[i%2]
		size := m.Rect.Max
		to := image.Pt(1+r.IntN(size.X), 1+r.IntN(size.Y))
		assertClose(t, c.Reduce(RowsOf(m), size, to),
			referenceResample(m, to, float64(size.X)/float64(to.X), float64(size.Y)/float64(to.Y), c == SRGB()), 1)

		levels := c.MipChain(m)
		for j, l := range levels[1:] {
			assertClose(t, l, referenceResample(levels[j], levels[j].Rect.Max.Add(image.Pt(1, 1)).Div(2), 2, 2,
				c == SRGB()), 1)
		}
		if n := len(levels); levels[n-1].Rect.Max != image.Pt(1, 1) || n > 1 && levels[n-2].Rect.Max == image.Pt(1, 1) {
			t.Fatalf("%v has %d levels", size, n)
		}
	}
}

func TestFlatColoursDoNotDrift(t *testing.T) {
	m := image.NewRGBA(image.Rect(0, 0, 5, 3))
	for _, c := range []*Curve{SRGB(), Identity()} {
		for a := range 256 {
			for v := range a + 1 {
				expected := color.RGBA{uint8(v), uint8(v), uint8(v), uint8(a)}
				draw.Draw(m, m.Rect, image.NewUniform(expected), image.Point{}, draw.Src)
				mip, small := c.MipChain(m)[3].RGBAAt(0, 0), c.Reduce(RowsOf(m), m.Rect.Max, image.Pt(2, 2)).RGBAAt(1, 1)
				if mip != expected || small != expected {
					t.Fatalf("%v became %v and %v", expected, mip, small)
				}
			}
		}
	}
}

func TestApplyOrientation(t *testing.T) {
	const w, h = 19, 35
	m := randomImage(w, h, false)
	// Where each orientation shows stored pixel (x, y), by EXIF's table.
	for o, at := range map[Orientation]func(x, y int) (int, int){
		0: func(x, y int) (int, int) { return x, y },
		2: func(x, y int) (int, int) { return w - 1 - x, y },
		3: func(x, y int) (int, int) { return w - 1 - x, h - 1 - y },
		4: func(x, y int) (int, int) { return x, h - 1 - y },
		5: func(x, y int) (int, int) { return y, x },
		6: func(x, y int) (int, int) { return h - 1 - y, x },
		7: func(x, y int) (int, int) { return h - 1 - y, w - 1 - x },
		8: func(x, y int) (int, int) { return y, w - 1 - x },
		9: func(x, y int) (int, int) { return x, y },
	} {
		actual := ApplyOrientation(RowsOf(m), m.Rect.Max, o)
		for i := range w * h {
			if actual.RGBAAt(at(i%w, i/w)) != m.RGBAAt(i%w, i/w) {
				t.Fatalf("orientation %d misplaces (%d, %d)", o, i%w, i/w)
			}
		}
	}
}

// BenchmarkStages times each stage on a 12-megapixel photograph.
func BenchmarkStages(b *testing.B) {
	size := image.Pt(4000, 3000)
	m := image.NewYCbCr(image.Rectangle{Max: size}, image.YCbCrSubsampleRatio420)
	fillRandom(1, m.Y, m.Cb, m.Cr)
	for i := range m.Y {
		m.Y[i] = byte(i%size.X/18) + m.Y[i]/8
	}
	for i := range m.Cb {
		m.Cb[i], m.Cr[i] = 112+m.Cb[i]/8, 112+m.Cr[i]/8
	}
	rgba, translucent := ApplyOrientation(RowsOf(m), size, 1), randomImage(size.X, size.Y, false)
	for _, stage := range []struct {
		name string
		run  func()
	}{
		{"image-draw", func() { draw.Draw(rgba, rgba.Rect, m, image.Point{}, draw.Src) }},
		{"ycbcr", func() { RowsOf(m).Draw(rgba, rgba.Rect, image.Point{}) }},
		{"ycbcr-smooth", func() { DecodedYCbCr{YCbCr: m}.Rows().Draw(rgba, rgba.Rect, image.Point{}) }},
		{"turn", func() { ApplyOrientation(RowsOf(rgba), size, 6) }},
		{"mips", func() { SRGB().MipChain(rgba) }},
		{"mips-translucent", func() { SRGB().MipChain(translucent) }},
		{"thumbnail", func() { SRGB().Reduce(RowsOf(m), size, image.Pt(256, 192)) }},
		{"screen-size", func() { SRGB().Reduce(RowsOf(m), size, image.Pt(1920, 1440)) }},
	} {
		b.Run(stage.name, func(b *testing.B) {
			for b.Loop() {
				stage.run()
			}
		})
	}
}
