package compositor_test

import (
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
)

// Pixels outside the content's bounds are never damaged, so the clip's outline must not change them.
func TestClipOfBlendedContentKeepsThePixelsOnItsOutline(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		const side = 600
		c, background := scenetest.New(t, compositor.Options{Backend: backend}), generate(side, side, plaid)
		add(c.Root(), 0, 0, show(imagequeue.FromImage(background), side, side))
		clipped := c.Root().NewChild()
		clipped.SetClip(geom.Ellipse(geom.XYWH(0.25, 0.5, side-3, side-20)))
		add(clipped, side/2, side/2, rect(4, 4, white)).SetBlend(paint.Multiply)
		scenetest.Match(t, scenetest.Image(t, c, side, side), background, 0)
	})
}
