package compositor_test

import (
	"image"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

func TestCachingNeverMakesAFrameFail(t *testing.T) {
	const side = 500
	contents := map[string]func(*picture.Recorder){
		"opaque": rect(side, side, blue),
		// A blend needs its node isolated at any depth, which 1,000 layers cannot do.
		"blended": func(r *picture.Recorder) {
			r.FillRect(geom.XYWH(0, 0, side, side), blue)
			r.PushBlend(paint.Multiply)
			r.FillRect(geom.XYWH(0, 0, 8, 8), yellow)
			r.Pop()
		},
	}
	for name, content := range contents {
		render := func(cached bool) *image.RGBA {
			c := scenetest.New(t, compositor.Options{Backend: compositor.CPU})
			defer c.Close()
			node := c.Root()
			for range 1000 {
				node = add(node, 0, 0, content)
				node.SetCached(cached)
			}
			return scenetest.Image(t, c, side, side)
		}
		t.Run(name, func(t *testing.T) { scenetest.Match(t, render(true), render(false), 0) })
	}
}
