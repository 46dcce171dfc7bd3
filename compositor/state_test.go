package compositor_test

import (
	"image/color"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

func TestAFailedFrameSpoilsNoCachedLayer(t *testing.T) {
	c, img := scenetest.New(t, compositor.Options{Backend: compositor.CPU}), newImage(64, 64)
	bad := add(c.Root(), 0, 0, rect(8, 8, black))
	bad.SetFilters(paint.DropShadow{Offset: geom.Pt(-20000, 0), Color: paint.Black}, paint.DropShadow{Offset: geom.Pt(20000, 0), Color: paint.Black})
	cached := add(c.Root(), 0, 20, rect(20, 20, black))
	cached.SetCached(true)
	if _, err := c.Render(img); err == nil {
		t.Fatal("a layer 20,000 pixels wide gave no error")
	}
	bad.Remove()
	scenetest.Render(t, c, img)
	expectPixel(t, img, geom.Pt(10, 30), color.RGBA{A: 255})

	// Unseen, the layer is given back in time.
	cached.SetVisible(false)
	var m metrics.Frame
	for range 700 {
		c.Invalidate()
		m = scenetest.Render(t, c, img).Metrics
	}
	metrics.Limits{"caches.layers.bytes": 0}.Assert(t, &m)
}

func TestAnEmptyTargetBetweenFramesLosesNoChange(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		c := scenetest.New(t, compositor.Options{Backend: backend})
		texture, err := c.NewTexture(8, 8)
		if err != nil {
			t.Fatal(err)
		}
		scenetest.Render(t, c, texture)
		add(c.Root(), 0, 0, rect(8, 8, black))
		scenetest.Render(t, c, newImage(0, 0))
		scenetest.Render(t, c, texture)
		img, err := texture.Image()
		if err != nil {
			t.Fatal(err)
		}
		expectPixel(t, img, geom.Pt(4, 4), color.RGBA{A: 255})
	})
}

func TestABlockMeasuredOutsideTheSceneIsFollowedInIt(t *testing.T) {
	c, img := scenetest.New(t, compositor.Options{Backend: compositor.CPU, Preparation: compositor.PrepareNever}), newImage(100, 100)
	block := fonts.NewBlock([]textlayout.Span{{Text: "a\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk\nl\nm\nn"}}, textlayout.Paragraph{Width: 100}, 10)
	page := c.NewNode()
	n := page.NewChild().NewChild()
	n.SetOffset(geom.Pt(0, -150))
	n.SetTextBlock(block, black)
	if got, expected := page.Bounds(), geom.XYWH(0, -150, 100, 10); got != expected {
		t.Errorf("the bounds are %v, expected %v", got, expected)
	}
	c.Root().Append(page)
	scenetest.Render(t, c, img)

	block.SetHeight(300)
	if got := page.Bounds().Max.Y; got != 150 {
		t.Errorf("the page ends at %v before a frame, expected 150", got)
	}
	if scenetest.Render(t, c, img); inkArea(img) == 0 {
		t.Error("the block grew into view and is blank")
	}
}

func TestThePointerPassesThroughAnUnhittableNode(t *testing.T) {
	c := scenetest.New(t, compositor.Options{Backend: compositor.CPU})
	below, overlay := add(c.Root(), 0, 0, rect(10, 10, black)), c.Root().NewChild()
	above := add(overlay, 0, 0, rect(10, 10, red))
	for hittable, expected := range map[bool]*compositor.Node{false: below, true: above} {
		overlay.SetHittable(hittable)
		if got, _ := c.HitTest(geom.Pt(5, 5)); got != expected {
			t.Errorf("with the overlay hittable %v, the wrong node was hit", hittable)
		}
	}
}
