package compositor_test

import (
	"bytes"
	"fmt"
	"image"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

const backdropSceneSide = 100

var (
	backdropBox  = geom.Rounded(geom.LTRB(-30, -20, 30, 20), 10)
	invertFilter = paint.ColorMatrix{{0: -1, 4: 1}, {1: -1, 4: 1}, {2: -1, 4: 1}, {3: 1}}
	// Each clip excludes the right part of backdropBox, and includes the area to its left.
	backdropClips = map[string]func(*compositor.Node){
		"no clip":   func(*compositor.Node) {},
		"box clip":  func(n *compositor.Node) { n.SetClip(geom.Rounded(geom.LTRB(-44, -12, 12.5, 36), 8)) },
		"path clip": func(n *compositor.Node) { n.SetClipPath(polygon(true, -45, -25, 18, 0, -45, 30), geom.NonZero) },
	}
)

// forEachBackdropCase calls test with an empty node at the centre of a white scene, for each back
// end, angle and clip. setClip gives a node that clip.
func forEachBackdropCase(t *testing.T,
	test func(t *testing.T, c *compositor.Compositor, n *compositor.Node, setClip func(*compositor.Node)),
) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		c := scenetest.New(t, compositor.Options{Backend: backend, Background: paint.White})
		for name, setClip := range backdropClips {
			for _, angle := range []float64{0, 0.5} {
				t.Run(fmt.Sprint(name, " at ", angle), func(t *testing.T) {
					n := c.Root().NewChild()
					defer n.Remove()
					n.SetOffset(geom.Pt(backdropSceneSide/2, backdropSceneSide/2))
					n.SetTransform(geom.Rotate(angle))
					test(t, c, n, setClip)
				})
			}
		}
	})
}

func renderBackdropScene(t *testing.T, c *compositor.Compositor) *image.RGBA {
	return scenetest.Image(t, c, backdropSceneSide, backdropSceneSide)
}

// renderOverScene returns the pixels of p, which is opaque and so hides the scene of c.
func renderOverScene(t *testing.T, c *compositor.Compositor, p *picture.Picture) *image.RGBA {
	overlay := c.Root().NewChild()
	defer overlay.Remove()
	overlay.SetPicture(p)
	return renderBackdropScene(t, c)
}

// drawOverflowingBar draws across backdropBox and beyond it.
func drawOverflowingBar(r *picture.Recorder) { r.FillRect(geom.LTRB(-40, -3, 40, 3), red) }

// Inverting white gives black, so the backdrop must equal a black box under the same clip.
func TestBackdropCoversItsBoxWithinTheClip(t *testing.T) {
	forEachBackdropCase(t, func(t *testing.T, c *compositor.Compositor, n *compositor.Node, setClip func(*compositor.Node)) {
		setClip(n)
		box := add(n, 0, 0, func(r *picture.Recorder) { r.FillRect(backdropBox.Rect.Outset(4), black) })
		box.SetClip(backdropBox)
		expected := renderBackdropScene(t, c)
		box.Remove()
		n.SetBackdrop(backdropBox, invertFilter)
		clipFirst := renderBackdropScene(t, c)
		scenetest.Match(t, clipFirst, expected, 2)

		n.ClearClip()
		setClip(n)
		scenetest.Match(t, renderBackdropScene(t, c), clipFirst, 0)

		static := snapshot(t, c, backdropSceneSide, backdropSceneSide).Static()
		scenetest.Match(t, renderOverScene(t, c, static), clipFirst, 0)
	})
}

func TestBackdropKeepsTheClipOfTheContent(t *testing.T) {
	forEachBackdropCase(t, func(t *testing.T, c *compositor.Compositor, n *compositor.Node, setClip func(*compositor.Node)) {
		setClip(n)
		n.SetPicture(record(drawOverflowingBar))
		expected := renderBackdropScene(t, c)
		n.SetBackdrop(backdropBox, paint.Blur(2)) // which leaves white as it is
		scenetest.Match(t, renderBackdropScene(t, c), expected, 1)
		for point, isHitExpected := range map[geom.Point]bool{{X: -36}: true, {Y: 8}: false} {
			if _, isHit := c.HitTest(n.Transform().Apply(point).Add(n.Offset())); isHit != isHitExpected {
				t.Errorf("HitTest at %v reports %v, expected %v", point, isHit, isHitExpected)
			}
		}
	})
}

func TestBackdropIsTheSameInPartialFramesAndArchives(t *testing.T) {
	forEachBackdropCase(t, func(t *testing.T, c *compositor.Compositor, n *compositor.Node, setClip func(*compositor.Node)) {
		beneath := add(c.Root(), 0, 0, label("Lamina\nLamina\nLamina", 28, blue))
		defer beneath.Remove()
		dot := add(beneath, 20, 40, rect(4, 4, green))
		c.Root().InsertBefore(beneath, n)
		n.SetPicture(record(drawOverflowingBar))
		n.SetBackdrop(backdropBox, paint.Blur(3), invertFilter)
		setClip(n)
		got := renderBackdropScene(t, c)
		for _, edit := range []func(){
			func() { dot.SetOffset(geom.Pt(45, 45)) },
			func() { n.SetBackdrop(geom.Ellipse(geom.LTRB(-24, -30, 36, 16)), paint.Blur(3), invertFilter) },
			func() { n.SetScroll(geom.Pt(0, 5)) },
			func() { dot.SetOffset(geom.Pt(30, 55)) },
		} {
			edit()
			scenetest.Render(t, c, got)
			partial := crop(got, 0, 0, backdropSceneSide, backdropSceneSide)
			c.Invalidate()
			scenetest.Render(t, c, got)
			scenetest.Match(t, partial, got, 0)
		}

		var file bytes.Buffer
		succeed(t, picture.Write(t.Context(), &file, snapshot(t, c, backdropSceneSide, backdropSceneSide)))
		restored, err := picture.Read(&file)
		succeed(t, err)
		scenetest.Match(t, renderOverScene(t, c, restored), got, 0)
	})
}

func TestContentOutsideABackdropDoesNotDamageIt(t *testing.T) {
	c := scenetest.New(t, compositor.Options{Backend: compositor.CPU})
	panel := c.Root().NewChild()
	panel.SetBackdrop(geom.Box{Rect: geom.XYWH(0, 0, 100, 20)}, paint.Blur(2))
	caret := add(panel, 50, 80, rect(2, 10, black))
	target := renderBackdropScene(t, c)
	caret.SetOpacity(0)
	damage := scenetest.Render(t, c, target).Damage
	if len(damage) != 1 || damage[0].Min.Y < 20 {
		t.Errorf("the damage is %v, expected only the caret", damage)
	}
}

func TestBackdropBoxOfAGroupLimitsHits(t *testing.T) {
	c := scenetest.New(t, compositor.Options{Backend: compositor.CPU})
	add(c.Root(), 50, 50, func(r *picture.Recorder) {
		group := picture.Group{Content: record(drawOverflowingBar), Backdrop: []paint.Filter{invertFilter}, BackdropBox: &backdropBox}
		succeed(t, r.VisitGroup(picture.Op{Transform: geom.Identity()}, group))
	})
	for point, isHitExpected := range map[geom.Point]bool{{X: 50, Y: 60}: true, {X: 14, Y: 50}: true, {X: 14, Y: 60}: false} {
		if _, isHit := c.HitTest(point); isHit != isHitExpected {
			t.Errorf("HitTest at %v reports %v, expected %v", point, isHit, isHitExpected)
		}
	}
}
