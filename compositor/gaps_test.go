package compositor_test

import (
	"bytes"
	"errors"
	"image"
	"math"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

func TestAPathWithAPointThatIsNotFiniteIsDrawnAndReported(t *testing.T) {
	left := []geom.Point{{X: 4, Y: 60}, {X: 4, Y: 20}, {X: 20, Y: 10}}
	right := []geom.Point{{X: 44, Y: 10}, {X: 60, Y: 30}, {X: 60, Y: 60}}
	withGap := buildOpenPath(left[0], left[1], left[2], geom.Pt(32, math.NaN()), right[0], right[1], right[2])
	bridged := buildOpenPath(append(left, right...)...)
	var b geom.Builder
	b.AddPath(buildOpenPath(left...), geom.Identity())
	b.AddPath(buildOpenPath(right...), geom.Identity())
	split := b.Path()

	black, everything := paint.Solid(paint.Black), geom.XYWH(0, 0, 64, 64)
	cases := map[string]struct {
		expected geom.Path
		draw     func(r *picture.Recorder, path geom.Path)
	}{
		"stroke": {split, func(r *picture.Recorder, path geom.Path) { r.StrokePath(path, paint.Stroke{Width: 4}, black) }},
		"dashes": {split, func(r *picture.Recorder, path geom.Path) {
			r.StrokePath(path, paint.Stroke{Width: 4, Dashes: []float64{9, 2}}, black)
		}},
		"fill": {bridged, func(r *picture.Recorder, path geom.Path) { r.FillPath(path, geom.NonZero, black) }},
		"clip": {bridged, func(r *picture.Recorder, path geom.Path) {
			r.PushClipPath(path, geom.NonZero)
			r.FillRect(everything, black)
		}},
	}
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		c := scenetest.New(t, compositor.Options{Backend: backend})
		node := c.Root().NewChild()
		checkReported := func(name string, expected *image.RGBA, expectedHit bool) {
			t.Helper()
			got := image.NewRGBA(expected.Rect)
			frame, err := c.Render(got)
			if err != nil || !errors.Is(frame.Rejected, geom.ErrNotFinite) {
				t.Errorf("%s: Render gave %v, and Rejected %v", name, err, frame.Rejected)
			}
			scenetest.Match(t, got, expected, 0)
			if _, hit := c.HitTest(geom.Pt(32, 11)); hit != expectedHit {
				t.Errorf("%s: a hit test in the gap gave %v", name, hit)
			}
		}
		var r picture.Recorder
		for name, test := range cases {
			test.draw(&r, test.expected)
			node.SetPicture(r.Finish())
			expected := scenetest.Image(t, c, 64, 64)

			test.draw(&r, withGap)
			p := r.Finish()
			node.SetPicture(p)
			checkReported(name, expected, test.expected == bridged)

			var file bytes.Buffer
			writeErr := picture.Write(t.Context(), &file, p)
			restored, readErr := picture.Read(&file)
			if err := errors.Join(writeErr, readErr); err != nil {
				t.Fatal(err)
			}
			node.SetPicture(restored)
			checkReported(name+" from an archive", expected, test.expected == bridged)
		}

		r.FillRect(everything, black)
		node.SetPicture(r.Finish())
		node.SetClipPath(bridged, geom.NonZero)
		expected := scenetest.Image(t, c, 64, 64)
		node.ClearClip()
		node.SetClipPath(withGap, geom.NonZero)
		checkReported("SetClipPath", expected, true)
		node.SetClipPath(withGap.Transform(geom.Scale(math.Inf(1), 1)), geom.NonZero)
		checkReported("SetClipPath with no finite point", expected, true)
	})
}
