package compositor_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

func randomClipBox(random *rand.Rand, side float64) geom.Box {
	margin := func() float64 { return random.Float64() * side / 8 }
	box := geom.Box{Rect: geom.LTRB(margin(), margin(), side-margin(), side-margin())}
	for i := range box.Radii {
		if radius := random.Float64() * side / float64(1+random.IntN(8)); random.IntN(4) > 0 {
			box.Radii[i] = geom.Pt(radius, radius*(0.5+random.Float64()))
		}
	}
	return box
}

// Each content ends up opaque red, so under any clips it must look like one red shape.
func TestBoxClipsCutTheirContentAsOne(t *testing.T) {
	const side = 600
	all := geom.XYWH(0, 0, side, side)
	contents := map[string]func(r *picture.Recorder){
		"covered shape": func(r *picture.Recorder) {
			r.FillRect(all, green)
			r.FillRect(all, red)
		},
		"blend": func(r *picture.Recorder) {
			r.FillRect(all, white)
			r.PushBlend(paint.Multiply)
			r.FillRect(all, red)
			r.Pop()
		},
		"backdrop": func(r *picture.Recorder) {
			r.FillRect(all, green)
			r.FillRect(all, red)
			r.Backdrop(geom.Box{Rect: all}, paint.Blur(2))
		},
	}
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		c := scenetest.New(t, compositor.Options{Backend: backend, Background: paint.White})
		render := func(clips []geom.Box, content func(*picture.Recorder), asNodes bool) *image.RGBA {
			c.Root().RemoveChildren()
			var r picture.Recorder
			node := c.Root().NewChild()
			for _, clip := range clips {
				if asNodes {
					node.SetClip(clip)
					node = node.NewChild()
				} else {
					r.PushClip(clip)
				}
			}
			content(&r)
			node.SetPicture(r.Finish())
			return scenetest.Image(t, c, side, side)
		}
		random := rand.New(rand.NewPCG(1, 2))
		for round := range 6 {
			clips := make([]geom.Box, 1+round%3)
			for i := range clips {
				clips[i] = randomClipBox(random, side)
			}
			expected := render(clips, rect(side, side, red), false)
			for name, content := range contents {
				t.Run(name, func(t *testing.T) { scenetest.Match(t, render(clips, content, round%2 == 0), expected, 2) })
			}
		}
	})
}

func TestClipEdgesCostOnlyTheirOwnPixels(t *testing.T) {
	c := scenetest.New(t, compositor.Options{Backend: compositor.CPU})
	for i := range 100 {
		card := add(c.Root(), float64(i%10*190)+0.25, float64(i/10*100)+0.25, func(r *picture.Recorder) {
			r.FillRect(geom.XYWH(0, 0, 180, 90), white)
			r.FillRect(geom.XYWH(0, 0, 180, 24), blue)
		})
		card.SetClip(geom.Rounded(geom.XYWH(0, 0, 180, 90), 12))
	}
	m := scenetest.Render(t, c, newImage(1920, 1080)).Metrics
	if m.Caches.Layers.Bytes > 2<<20 || m.DrawCalls > 3 {
		t.Errorf("100 cards took %d bytes of layers and %d passes, expected at most 2 MiB and 3", m.Caches.Layers.Bytes, m.DrawCalls)
	}
}

func TestDeeplyNestedClipsShareAFewPages(t *testing.T) {
	c := scenetest.New(t, compositor.Options{Backend: compositor.CPU})
	node := c.Root()
	for i := range 1000 {
		node = add(node, 0, 0, rect(100, 100, blue))
		node.SetClip(geom.Rounded(geom.XYWH(0, 0, 100, 100).Outset(-float64(i)*0.01), 20+float64(i%7)))
	}
	if m := scenetest.Render(t, c, newImage(100, 100)).Metrics; m.Caches.Layers.Bytes > 32<<20 {
		t.Errorf("1,000 nested clips took %d MiB of layers, expected at most 32", m.Caches.Layers.Bytes>>20)
	}
}
