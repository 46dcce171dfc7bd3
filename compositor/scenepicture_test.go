package compositor_test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/testutil/colrtest"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

func newGenerator(t *testing.T, seed, stream uint64) *generator {
	return &generator{
		Rand: rand.New(rand.NewPCG(seed, stream)), effects: seed%3 != 0, nodes: 1, scrolls: map[int]geom.Point{},
		image: imagequeue.FromImage(generate(70, 60, plaid)), colorFont: colrtest.Sample().Parse(t),
	}
}

// placing returns an edit that changes how a node is rounded, which g.edit seldom does.
func (g *generator) placing() edit {
	i, m := g.IntN(g.nodes), g.transform()
	return pick(g,
		on(i, "SetSnap", func(n *compositor.Node) { n.SetSnap(true) }),
		on(i, "SetAnimating", func(n *compositor.Node) { n.SetAnimating(true); n.SetTransform(m) }),
		on(i, "SetCached", func(n *compositor.Node) { n.SetCached(true) }),
		on(i, "SetOpacity", func(n *compositor.Node) { n.SetOpacity(0.6) }),
		g.effect(i, true), g.device())
}

func snapshot(t *testing.T, c *compositor.Compositor, width, height int) *picture.Picture {
	t.Helper()
	p, err := c.Snapshot(image.Pt(width, height))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// drawAlone draws p as a whole scene.
func drawAlone(t *testing.T, c *compositor.Compositor, p *picture.Picture, scale float64, background paint.Color) *image.RGBA {
	t.Helper()
	c.SetScale(scale)
	c.SetBackground(background)
	c.Root().SetPicture(p)
	return scenetest.Image(t, c, randomWidth, randomHeight)
}

func TestSnapshotsOfRandomScenesDrawTheSamePixels(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		count := *seeds
		if backend == compositor.WebGPU {
			count /= 20
		}
		c, viewer := scenetest.New(t, compositor.Options{Backend: backend}), scenetest.New(t, compositor.Options{Backend: backend})
		for seed := range count {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				g, nodes := newGenerator(t, uint64(seed), 2), []*compositor.Node{c.Root().NewChild()}
				defer c.Root().RemoveChildren()
				c.SetScale(1)
				c.SetBackground(paint.White)
				for range 10 {
					g.add().apply(c, &nodes)
				}
				for range 4 {
					for range 8 {
						pick(g, g.edit, g.edit, g.placing)().apply(c, &nodes)
					}
					frame, expected := snapshot(t, c, randomWidth, randomHeight), newImage(randomWidth, randomHeight)
					if _, err := c.Render(expected); err != nil {
						t.Fatal(err)
					}
					if got := frame.Bounds(); got != geom.XYWH(0, 0, randomWidth, randomHeight) {
						t.Fatalf("the bounds are %v", got)
					}
					scenetest.Match(t, drawAlone(t, viewer, frame, 1, paint.Transparent), expected, 0)

					c.SetBackground(paint.White)
					if _, err := c.Render(expected); err != nil {
						t.Fatal(err)
					}
					scene, err := c.Root().Snapshot()
					if err != nil {
						t.Fatal(err)
					}
					scenetest.Match(t, drawAlone(t, viewer, scene, c.Scale(), paint.White), expected, 0)
					for range 20 {
						at := g.point(200)
						_, hit := c.HitTest(at)
						if _, got := viewer.HitTest(at); got != hit {
							t.Fatalf("hit at %v: %v, expected %v", at, got, hit)
						}
					}
				}
			})
		}
	})
}

func TestSnapshotKeepsErrorsAndRefusesWhatNoPictureHolds(t *testing.T) {
	c := scenetest.New(t, compositor.Options{Backend: compositor.CPU})
	n := add(c.Root(), 0, 0, func(r *picture.Recorder) {
		r.FillRect(geom.XYWH(0, 0, math.NaN(), 1), red)
		r.FillRect(geom.XYWH(0, 0, 5, 5), red)
	})
	if err := snapshot(t, c, 9, 9).Err(); !errors.Is(err, geom.ErrNotFinite) {
		t.Errorf("Err is %v", err)
	}
	if _, err := c.Snapshot(image.Pt(0, 9)); err == nil {
		t.Error("an empty size was taken")
	}
	for range picture.MaxDepth {
		n = add(n, 0, 0, rect(1, 1, red))
	}
	if _, err := c.Root().Snapshot(); err == nil || !strings.Contains(err.Error(), "deep") {
		t.Errorf("a deep tree gives %v", err)
	}
	c.Close()
	if _, err := c.Snapshot(image.Pt(9, 9)); !errors.Is(err, compositor.ErrClosed) {
		t.Errorf("a closed compositor gives %v", err)
	}
}

func TestSnapshotShowsTextBlocksAsTheyAreNow(t *testing.T) {
	o := compositor.Options{Backend: compositor.CPU, Preparation: compositor.PrepareNever}
	c, viewer := scenetest.New(t, o), scenetest.New(t, o)
	d := newDocument(c.Root(), 40, 4)
	d.page.SetScroll(geom.Pt(0, 1000.3))
	scenetest.Image(t, c, randomWidth, randomHeight)
	d.blocks[11].SetText("Edited since the last frame")

	frame := snapshot(t, c, randomWidth, randomHeight)
	if d.blocks[30].Prepared() {
		t.Error("a frame's snapshot laid out a block far from the view")
	}
	whole, err := d.page.Snapshot()
	if err != nil {
		t.Fatal(err)
	}
	scenetest.Match(t, drawAlone(t, viewer, frame, 1, paint.Transparent), scenetest.Image(t, c, randomWidth, randomHeight), 0)

	// The node's snapshot holds what was out of view.
	viewer.Root().SetOffset(geom.Pt(0, -2000))
	d.page.SetScroll(geom.Pt(0, 3000.3))
	scenetest.Match(t, drawAlone(t, viewer, whole, 1, paint.Transparent), scenetest.Image(t, c, randomWidth, randomHeight), 0)
}

func TestSnapshotIsExactFarFromTheOrigin(t *testing.T) {
	o := compositor.Options{Backend: compositor.CPU, Scale: 1.25}
	c, viewer := scenetest.New(t, o), scenetest.New(t, o)
	page := c.Root().NewChild()
	page.SetScroll(geom.Pt(0.4, 1e9+0.4))
	for i := range 12 {
		add(page, 3.1*float64(i), 1e9+13.3*float64(i), label("Far away", 13, black)).SetSnap(i%2 == 0)
	}
	got := drawAlone(t, viewer, snapshot(t, c, randomWidth, randomHeight), 1, paint.Transparent)
	scenetest.Match(t, got, scenetest.Image(t, c, randomWidth, randomHeight), 0)
	if area, _ := ink(got, got.Rect); area < 100 {
		t.Errorf("only %g pixels are inked", area)
	}
}
