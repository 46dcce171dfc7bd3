package compositor_test

import (
	"errors"
	"image"
	"sync"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/testutil/colrtest"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

// sharedScene makes one of everything that may be shared, none of it used yet, and
// returns what builds a scene from those very values.
func sharedScene(t *testing.T) func(root *compositor.Node) {
	set := textlayout.NewFonts(textlayout.Options{NoSystemFonts: true})
	layout := set.Layout("Shared text", textlayout.Style{Size: 14})
	emoji := set.Layout("AB", textlayout.Style{Font: colrtest.Sample().Parse(t), Size: 16})
	block := set.NewBlock([]textlayout.Span{{Text: "A block"}}, textlayout.Paragraph{Width: 80}, 20)
	file := imagequeue.NewCache(imagequeue.CacheOptions{}).Image(imagequeue.Bytes("plaid", encode(t, "png", generate(64, 64, plaid))), imagequeue.Options{})
	noise, path := imagequeue.Noise(64, 64, 1), star(16, 16, 14)
	shapes := record(func(r *picture.Recorder) {
		for i := range 100 { // enough to be indexed
			r.FillEllipse(geom.XYWH(float64(i), 32, 3, 3), green)
		}
		r.FillPath(path, geom.NonZero, paint.Linear(geom.Pt(0, 0), geom.Pt(32, 0), rainbow...))
		r.StrokePath(path, paint.Stroke{Width: 1, Dashes: []float64{3, 1}}, black)
		r.VectorText(layout, geom.Pt(34, 0), blue)
	})
	rest := record(func(r *picture.Recorder) {
		r.Text(emoji, geom.Point{}, red)
		r.Image(file, geom.XYWH(40, 0, 16, 16))
		r.Image(noise, geom.XYWH(60, 0, 16, 16))
	})
	return func(root *compositor.Node) {
		root.NewChild().SetPicture(shapes)
		add(root, 0, 38, func(*picture.Recorder) {}).SetPicture(shapes.Static())
		add(root, 0, 76, func(*picture.Recorder) {}).SetPicture(rest)
		add(root, 0, 96, func(*picture.Recorder) {}).SetTextBlock(block, black)
		add(root, 34, 14, func(r *picture.Recorder) {
			r.Text(layout, geom.Point{}, black)
			r.Text(set.Layout("Laid out by each", textlayout.Style{Size: 12}), geom.Pt(0, 38), black)
			r.FillRect(layout.Caret(layout.PositionAt(geom.Pt(30, 5))).Outset(0.5), red)
		})
	}
}

// The race detector is what gives this test its teeth.
func TestConcurrentCompositorsShareWhatIsImmutable(t *testing.T) {
	play := func(c *compositor.Compositor, build func(*compositor.Node)) (shots []*image.RGBA, err error) {
		defer c.Close() // while the other may still be drawing
		build(c.Root())
		for _, scale := range []float64{1, 0.4, 1.5} {
			c.SetScale(scale)
			img := newImage(192, 180)
			f, renderErr := c.RenderSettled(t.Context(), img)
			_, snapshotErr := c.Root().Snapshot()
			if _, hit := c.HitTest(geom.Pt(16, 16)); !hit {
				err = errors.New("the star is not hit")
			}
			shots, err = append(shots, img), errors.Join(err, renderErr, f.Rejected, snapshotErr)
		}
		return shots, err
	}
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		o := compositor.Options{Backend: backend}
		expected, err := play(scenetest.New(t, o), sharedScene(t))
		succeed(t, err)
		for range 3 {
			var got [2][]*image.RGBA
			var errs [2]error
			var both sync.WaitGroup
			build := sharedScene(t)
			for i, c := range []*compositor.Compositor{scenetest.New(t, o), scenetest.New(t, o)} {
				both.Go(func() { got[i], errs[i] = play(c, build) })
			}
			both.Wait()
			succeed(t, errors.Join(errs[:]...))
			for i := range expected {
				scenetest.Match(t, got[0][i], expected[i], 0)
				scenetest.Match(t, got[1][i], expected[i], 0)
			}
		}
	})
}
