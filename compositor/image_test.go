package compositor_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

func generate(w, h int, at func(x, y int) color.RGBA) *image.RGBA {
	img := newImage(w, h)
	for y := range h {
		for x := range w {
			img.SetRGBA(x, y, at(x, y))
		}
	}
	return img
}

func plaid(x, y int) color.RGBA {
	return color.RGBA{R: uint8(x * 37), G: uint8(y * 59), B: uint8(x*y + 7), A: 255}
}

func show(img *imagequeue.Image, w, h float64) func(*picture.Recorder) {
	return func(r *picture.Recorder) { r.Image(img, geom.XYWH(0, 0, w, h)) }
}

func settle(t testing.TB, c *compositor.Compositor, target compositor.Target) compositor.Frame {
	t.Helper()
	f, err := c.RenderSettled(t.Context(), target)
	if err = errors.Join(err, f.Rejected); err != nil {
		t.Fatal(err)
	}
	return f
}

func TestImageSampling(t *testing.T) {
	source := generate(16, 12, plaid)
	img := imagequeue.FromImage(source)
	mirror := func(v, n int) int { return min(v%(2*n), 2*n-1-v%(2*n)) }
	tests := map[string]struct {
		pattern  paint.Pattern
		expected func(x, y int) color.RGBA
	}{
		"pad":     {paint.Pattern{Image: img}, func(x, y int) color.RGBA { return plaid(min(x, 15), min(y, 11)) }},
		"repeat":  {paint.Pattern{Image: img, Spread: paint.Repeat}, func(x, y int) color.RGBA { return plaid(x%16, y%12) }},
		"reflect": {paint.Pattern{Image: img, Spread: paint.Reflect}, func(x, y int) color.RGBA { return plaid(mirror(x, 16), mirror(y, 12)) }},
		"nearest": {paint.Pattern{Image: img, Rect: geom.XYWH(0, 0, 48, 48), Sampling: paint.Nearest}, func(x, y int) color.RGBA { return plaid(x/3, y/4) }},
		"part": {
			paint.Pattern{Image: img.Sub(image.Rect(2, 3, 7, 7)), Spread: paint.Repeat},
			func(x, y int) color.RGBA { return plaid(2+x%5, 3+y%4) },
		},
		"turned": {
			paint.Pattern{Image: img, Spread: paint.Repeat, Transform: geom.Rotate(math.Pi / 2).WithOffset(geom.Pt(48, 0))},
			func(x, y int) color.RGBA { return plaid(y%16, (47-x)%12) },
		},
		"cover": {
			paint.Pattern{Image: img, Rect: geom.XYWH(0, 0, 48, 48), Fit: paint.Cover, Sampling: paint.Nearest},
			func(x, y int) color.RGBA { return plaid(2+x/4, y/4) },
		},
		"contain": {
			paint.Pattern{Image: img, Rect: geom.XYWH(0, 0, 48, 48), Fit: paint.Contain, Sampling: paint.Nearest},
			func(x, y int) color.RGBA {
				if y < 6 || y >= 42 {
					return color.RGBA{}
				}
				return plaid(x/3, (y-6)/3)
			},
		},
	}
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		c := scenetest.New(t, compositor.Options{Backend: backend})
		for name, test := range tests {
			t.Run(name, func(t *testing.T) {
				c.Root().SetPicture(record(rect(48, 48, test.pattern.Paint())))
				scenetest.Match(t, scenetest.Image(t, c, 48, 48), generate(48, 48, test.expected), 0)
			})
		}
	})
}

// A fine black and white pattern is half as bright as white, which sRGB writes as 188.
func TestAReducedImageUsesItsMips(t *testing.T) {
	checks := imagequeue.FromImage(generate(1024, 1024, func(x, y int) color.RGBA {
		v := uint8((x ^ y) & 1 * 255)
		return color.RGBA{R: v, G: v, B: v, A: 255}
	}))
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		c := scenetest.New(t, compositor.Options{Backend: backend})
		add(c.Root(), 0, 0, show(checks, 50, 50))
		got := newImage(50, 50)
		m := scenetest.Render(t, c, got).Metrics
		scenetest.Match(t, got, generate(50, 50, func(int, int) color.RGBA { return color.RGBA{R: 188, G: 188, B: 188, A: 255} }), 1)
		// The level of 64×64 pixels is enough; the next would be 64 KiB.
		metrics.Limits{"uploaded_bytes": 48 << 10}.Assert(t, &m)
	})
}

func TestNinePatchesAndSharedSheetsShowNoSeams(t *testing.T) {
	frame := imagequeue.FromImage(generate(12, 12, func(x, y int) color.RGBA {
		if min(x, y, 11-x, 11-y) < 4 {
			return pureRed
		}
		return pureBlue
	}))
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		c := scenetest.New(t, compositor.Options{Backend: backend, Scale: 1.25})
		add(c.Root(), 0, 0, func(r *picture.Recorder) {
			// These lie on either side of the frame on its sheet.
			r.Image(imagequeue.Solid(12, 12, paint.White), geom.XYWH(90, 0, 12, 12))
			r.NinePatch(frame, geom.Uniform(4), geom.XYWH(3.3, 4.7, 70.1, 50.6), geom.Uniform(9.3))
			r.Image(imagequeue.Solid(12, 12, paint.White), geom.XYWH(90, 20, 12, 12))
		})
		outer, inner := image.Rect(4, 6, 92, 69), image.Rect(16, 18, 80, 58)
		img := newImage(140, 80)
		m := scenetest.Render(t, c, img).Metrics
		scenetest.Match(t, crop(img, 0, 0, 100, 80), generate(100, 80, func(x, y int) color.RGBA {
			switch p := image.Pt(x, y); {
			case p.In(inner):
				return pureBlue
			case p.In(outer):
				return pureRed
			}
			return color.RGBA{}
		}), 0)
		metrics.Limits{"draw_calls": 2}.Assert(t, &m)
	})
}

func TestAnImageWiderThanASurfaceDraws(t *testing.T) {
	wide := imagequeue.FromImage(generate(40000, 8, plaid))
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		c := scenetest.New(t, compositor.Options{Backend: backend})
		n := add(c.Root(), 0, 0, show(wide, 40000, 8))
		for _, left := range []int{0, 8192 - 20, 16384 - 20, 32768 - 20, 40000 - 40} {
			n.SetOffset(geom.Pt(float64(-left), 0))
			scenetest.Match(t, scenetest.Image(t, c, 40, 8), generate(40, 8, func(x, y int) color.RGBA { return plaid(left+x, y) }), 0)
		}
		// Between pixels, the two sides of a cut are mixed like any others.
		n.SetOffset(geom.Pt(-16364.5, 0))
		scenetest.Match(t, scenetest.Image(t, c, 40, 8), generate(40, 8, func(x, y int) color.RGBA {
			a, b := plaid(16364+x, y), plaid(16365+x, y)
			return color.RGBA{R: uint8((int(a.R) + int(b.R)) / 2), G: a.G, B: uint8((int(a.B) + int(b.B)) / 2), A: 255}
		}), 2)
	})
}

func TestUpdatedPixelsDamageOnlyTheirImage(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		woken := 0
		c := scenetest.New(t, compositor.Options{Backend: backend, Wake: func() { woken++ }})
		live, img := imagequeue.Solid(300, 300, paint.Black), newImage(600, 400)
		n := add(c.Root(), 0, 0, func(r *picture.Recorder) {
			r.FillRect(geom.XYWH(0, 0, 600, 400), white)
			r.Image(live, geom.XYWH(10, 10, 300, 300))
		})
		fill := func(c color.RGBA) {
			if err := live.Update(image.Rect(20, 20, 30, 30), image.NewUniform(c), image.Point{}); err != nil {
				t.Fatal(err)
			}
		}
		for _, cached := range []bool{false, true} {
			n.SetCached(cached)
			scenetest.Render(t, c, img)
			fill(pureRed)
			m := scenetest.Render(t, c, img).Metrics
			expectPixel(t, img, geom.Pt(35, 35), pureRed)
			metrics.Limits{"damaged_pixels": 304 * 304, "uploaded_bytes": 4096}.Assert(t, &m)

			// An update while out of view is not missed.
			n.SetOffset(geom.Pt(-400, 0))
			scenetest.Render(t, c, img)
			fill(pureBlue)
			scenetest.Render(t, c, img)
			n.SetOffset(geom.Point{})
			scenetest.Render(t, c, img)
			expectPixel(t, img, geom.Pt(35, 35), pureBlue)
		}
		live.Free()
		scenetest.Render(t, c, img)
		expectPixel(t, img, geom.Pt(35, 35), color.RGBA{R: 255, G: 255, B: 255, A: 255})
		if woken != 5 {
			t.Errorf("woken %d times, expected once for each of 5 changes", woken)
		}
	})
}

func TestAFailedImageIsNamedAndKeepsItsPlaceholder(t *testing.T) {
	c, img := scenetest.New(t, compositor.Options{Backend: compositor.CPU}), newImage(20, 20)
	broken := imagequeue.NewCache(imagequeue.CacheOptions{}).Image(imagequeue.Bytes("broken.png", []byte("\x89PNG")), imagequeue.Options{Placeholder: paint.RGB(0xff0000)})
	n := add(c.Root(), 0, 0, show(broken, 20, 20))
	for range 2 {
		f, err := c.RenderSettled(t.Context(), img)
		if err != nil || f.Rejected == nil || !strings.Contains(f.Rejected.Error(), "broken.png") {
			t.Fatalf("got %v and %v, expected the image named", err, f.Rejected)
		}
		expectPixel(t, img, geom.Pt(5, 5), pureRed)
		n.SetOffset(geom.Pt(1, 0))
		settle(t, c, img)
		n.Remove()
		settle(t, c, img)
		n.SetOffset(geom.Point{})
		c.Root().Append(n)
	}
}

func TestCaptureDrawsANodeWithoutDisturbingTheScene(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		c := scenetest.New(t, compositor.Options{Backend: backend, Scale: 2})
		build := func(n *compositor.Node) {
			n.SetPicture(record(pair))
			add(n, 5, 30, label("Caption", 12, black))
			add(n, 40, 0, show(encoded(t, imagequeue.NewCache(imagequeue.CacheOptions{}), "png", 16), 16, 16))
		}
		shown := c.Root().NewChild()
		build(shown)
		expected := newImage(120, 100)
		settle(t, c, expected)

		detached := c.NewNode()
		build(detached)
		detached.SetOpacity(0.5)
		for _, n := range []*compositor.Node{detached, shown} {
			got, err := n.Capture(t.Context(), geom.XYWH(10, 0, 50, 50), 2)
			if err != nil {
				t.Fatal(err)
			}
			scenetest.Match(t, got, crop(expected, 20, 0, 100, 100), 0)
		}
		before := newImage(120, 100)
		draw.Draw(before, before.Rect, expected, image.Point{}, draw.Src)
		if settle(t, c, expected); !bytes.Equal(before.Pix, expected.Pix) {
			t.Error("the scene changed")
		}
		if _, err := shown.Capture(t.Context(), geom.XYWH(0, 0, 1e9, 1), 1); err == nil {
			t.Error("a capture a billion pixels wide gave no error")
		}
	})
}
