package limitstest

import (
	"errors"
	"image"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

var (
	black = paint.Solid(paint.Black)
	cpu   = compositor.Options{Backend: compositor.CPU}
)

// scene draws what build makes on a target of a size.
func scene(expected string, width, height int, build func(root *compositor.Node)) excess {
	return excess{expected, func(t *testing.T) func() error {
		c, target := scenetest.New(t, cpu), image.NewRGBA(image.Rect(0, 0, width, height))
		return func() error {
			build(c.Root())
			frame, err := c.Render(target)
			return errors.Join(err, frame.Rejected)
		}
	}}
}

func record(draw func(r *picture.Recorder)) *picture.Picture {
	var r picture.Recorder
	draw(&r)
	return r.Finish()
}

// nested fills a square within n pushes.
func nested(n int, side float64, push func(r *picture.Recorder)) func(*compositor.Node) {
	return func(root *compositor.Node) {
		root.SetPicture(record(func(r *picture.Recorder) {
			for range n {
				push(r)
				r.FillRect(geom.XYWH(0, 0, side, side), black)
			}
		}))
	}
}

// alike checks that two pictures have the same pixels, and some ink.
func alike(a, b func(r *picture.Recorder)) excess {
	return excess{"", func(t *testing.T) func() error {
		c := scenetest.New(t, cpu)
		draw := func(f func(r *picture.Recorder)) *image.RGBA {
			c.Root().SetPicture(record(f))
			return scenetest.Image(t, c, 32, 32)
		}
		return func() error {
			got := draw(a)
			if scenetest.Match(t, got, draw(b), 0); slices.Max(got.Pix) == 0 {
				return errors.New("nothing was drawn")
			}
			return nil
		}
	}}
}

func blurred(sigma float64) func(r *picture.Recorder) {
	return func(r *picture.Recorder) {
		r.PushFilter(paint.Blur(sigma))
		r.FillRect(geom.XYWH(0, 0, 300, 300), black)
	}
}

func dashed(length float64) func(r *picture.Recorder) {
	return func(r *picture.Recorder) {
		var b geom.Builder
		b.AddRect(geom.XYWH(4, 4, 1e6, 20))
		r.StrokePath(b.Path(), paint.Stroke{Width: 2, Dashes: []float64{length}}, black)
	}
}

func imageFile(expected string, width, height int, length int64) excess {
	return excess{expected, func(t *testing.T) func() error {
		path := filepath.Join(t.TempDir(), "image.png")
		if err := errors.Join(os.WriteFile(path, pngHeader(t, width, height), 0o600), os.Truncate(path, length)); err != nil {
			t.Fatal(err)
		}
		return func() error { return decode(imagequeue.File(path), imagequeue.Options{}) }
	}}
}

func init() {
	fade := func(r *picture.Recorder) { r.PushOpacity(0.9) }
	maps.Copy(excesses, map[string]excess{
		"scene/target": scene("16384", 16385, 1, func(*compositor.Node) {}),
		"scene/layers": scene("nested layers need more than 512 MiB", 1024, 1024, nested(600, 1024, fade)),
		"scene/groups": scene("nest more than 1024 deep", 8, 8, nested(10*picture.MaxDepth, 8, fade)),
		"scene/nodes": scene("nest more than 16384 deep", 8, 8, func(n *compositor.Node) {
			for range 10 * compositor.MaxDepth {
				n = n.NewChild()
			}
		}),
		"scene/shapes": plain("more than 33554432 shapes", func() error {
			p := record(func(r *picture.Recorder) { r.FillRect(geom.XYWH(0, 0, 1, 1), black) })
			for range 40 {
				p = record(func(r *picture.Recorder) { r.Picture(p); r.Picture(p) })
			}
			return p.Err()
		}),
		"scene/blur": alike(blurred(1e9), blurred(256)),
		"scene/filter reach": scene("", 32, 32, nested(2, 1e6, func(r *picture.Recorder) {
			r.PushFilter(paint.DropShadow{Offset: geom.Pt(-1e5, -1e5), Color: paint.Black})
		})),
		"scene/nested blurs": scene("nested layers need more than 512 MiB", 32, 32, nested(36, 20, func(r *picture.Recorder) { r.PushFilter(paint.Blur(25)) })),
		"scene/dashes":       alike(dashed(1e-9), dashed(1e-3)),
		"image/pixels":       imageFile("over the limit of 268435456 pixels", 16385, 16384, 99),
		"image/side":         imageFile("1048576 pixels a side", 1<<20+1, 1, 99),
		"image/file":         imageFile("over the limit of 2214592512 bytes", 1, 1, 2214592513),
	})
}
