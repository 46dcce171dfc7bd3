// Package scenetest draws scenes on each back end and compares pictures.
package scenetest

import (
	"flag"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/internal/image/pngfile"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
)

var update = flag.Bool("update", false, "rewrite the reference pictures from the CPU back end")

// Each runs f as a subtest for each back end.
func Each(t *testing.T, f func(t *testing.T, backend compositor.Backend)) {
	t.Helper()
	for _, b := range []compositor.Backend{compositor.CPU, compositor.WebGPU} {
		t.Run(b.String(), func(t *testing.T) { f(t, b) })
	}
}

// New returns a compositor that is closed with the test. Without an adapter a
// WebGPU test is skipped, or in CI fails.
func New(t testing.TB, o compositor.Options) *compositor.Compositor {
	t.Helper()
	c, err := compositor.New(o)
	if err != nil && o.Backend == compositor.WebGPU {
		testenv.Missing(t, err.Error())
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c
}

// Render draws a frame, and fails the test on an error or a rejected call.
func Render(t testing.TB, c *compositor.Compositor, target compositor.Target) compositor.Frame {
	t.Helper()
	f, err := c.Render(target)
	if err == nil {
		err = f.Rejected
	}
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// Image draws the scene on a new image.
func Image(t testing.TB, c *compositor.Compositor, width, height int) *image.RGBA {
	t.Helper()
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	Render(t, c, img)
	return img
}

// Difference returns the largest difference in a channel between two pictures of
// one size, and a place where it is.
func Difference(a, b *image.RGBA) (levels int, at image.Point) {
	for y := range a.Rect.Dy() {
		rowA, rowB := a.Pix[y*a.Stride:][:4*a.Rect.Dx()], b.Pix[y*b.Stride:]
		for i, v := range rowA {
			if d := int(max(v, rowB[i]) - min(v, rowB[i])); d > levels {
				levels, at = d, image.Pt(i/4, y)
			}
		}
	}
	return levels, at
}

// Match fails the test if two pictures differ by more than tolerance in any
// channel, and then saves both beside a map of the difference.
func Match(t testing.TB, got, expected *image.RGBA, tolerance int) {
	t.Helper()
	if got.Rect.Size() != expected.Rect.Size() {
		t.Fatalf("the picture is %v, expected %v", got.Rect.Size(), expected.Rect.Size())
	}
	levels, at := Difference(got, expected)
	if levels <= tolerance {
		return
	}
	size := got.Rect.Size()
	sheet := image.NewRGBA(image.Rect(0, 0, 3*size.X, size.Y))
	for y := range size.Y {
		for x := range size.X {
			g, w := got.RGBAAt(got.Rect.Min.X+x, got.Rect.Min.Y+y), expected.RGBAAt(expected.Rect.Min.X+x, expected.Rect.Min.Y+y)
			sheet.SetRGBA(x, y, g)
			sheet.SetRGBA(size.X+x, y, w)
			d, _ := Difference(pixel(g), pixel(w))
			if sheet.SetRGBA(2*size.X+x, y, color.RGBA{A: 255}); d > tolerance {
				sheet.SetRGBA(2*size.X+x, y, color.RGBA{R: 255, G: uint8(d), A: 255})
			}
		}
	}
	name := filepath.Join(os.TempDir(), "lamina-"+strings.ReplaceAll(t.Name(), "/", "-")+".png")
	Save(t, name, sheet)
	t.Fatalf("the pictures differ by %d at %v, more than %d: %v, expected %v; actual, expected and difference are in %s",
		levels, at, tolerance, got.At(got.Rect.Min.X+at.X, got.Rect.Min.Y+at.Y), expected.At(expected.Rect.Min.X+at.X, expected.Rect.Min.Y+at.Y), name)
}

func pixel(c color.RGBA) *image.RGBA {
	return &image.RGBA{Pix: []byte{c.R, c.G, c.B, c.A}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
}

// Snapshot matches an opaque picture with testdata/NAME.png within 2 levels. With
// the flag -update the CPU back end writes the file instead.
func Snapshot(t testing.TB, name string, backend compositor.Backend, got *image.RGBA) {
	t.Helper()
	file := filepath.Join("testdata", name+".png")
	if *update && backend == compositor.CPU {
		Save(t, file, got)
	}
	Match(t, got, Load(t, file), 2)
}

// Load reads a PNG file.
func Load(t testing.TB, name string) *image.RGBA {
	t.Helper()
	f, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = f.Close() }()
	src, err := png.Decode(f)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	img := image.NewRGBA(src.Bounds())
	draw.Draw(img, img.Rect, src, src.Bounds().Min, draw.Src)
	return img
}

// Save writes a PNG file.
func Save(t testing.TB, name string, img image.Image) {
	t.Helper()
	if err := pngfile.Write(name, img); err != nil {
		t.Fatal(err)
	}
}
