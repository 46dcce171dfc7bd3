package compositor_test

import (
	"image"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

func TestUnsnappedPictureKeepsItsEdgesUnderASnappedNode(t *testing.T) {
	var r picture.Recorder
	r.FillRect(geom.XYWH(0, 0, 2.25, 2), paint.Solid(paint.Black))
	r.Picture(r.Finish())
	p := r.Finish()
	c, err := compositor.New(compositor.Options{Backend: compositor.CPU})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	c.Root().SetSnap(true)
	for p, expected := range map[*picture.Picture]uint8{p: 0, p.Unsnapped(): 64, (*picture.Picture)(nil).Unsnapped(): 0} {
		c.Root().SetPicture(p)
		img := image.NewRGBA(image.Rect(0, 0, 4, 4))
		if _, err := c.Render(img); err != nil || img.RGBAAt(2, 0).A != expected {
			t.Errorf("the edge's alpha is %d, not %d: %v", img.RGBAAt(2, 0).A, expected, err)
		}
	}
}
