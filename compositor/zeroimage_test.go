package compositor_test

import (
	"bytes"
	"image"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/picture"
)

func TestAZeroImageHasFailed(t *testing.T) {
	zero := new(imagequeue.Image)
	var r picture.Recorder
	r.Image(zero, geom.XYWH(0, 0, 8, 8))
	r.NinePatch(zero.Sub(image.Rect(0, 0, 4, 4)), geom.Uniform(1), geom.XYWH(8, 0, 8, 8), geom.Uniform(1))
	p := r.Finish()
	var file bytes.Buffer
	succeed(t, picture.Write(t.Context(), &file, p))
	restored, err := picture.Read(&file)
	succeed(t, err)
	onStage(t, compositor.Options{}, 16, 8, func(t *testing.T, s *stage) {
		for _, p := range []*picture.Picture{p, restored} {
			s.Root().SetPicture(p)
			f, err := s.RenderSettled(t.Context(), s.img)
			if err != nil || f.Rejected == nil || !strings.Contains(f.Rejected.Error(), "neither by a Cache nor from pixels") {
				t.Errorf("the error is %v, and the frame rejects %v", err, f.Rejected)
			}
		}
	})
}
