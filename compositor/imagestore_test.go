package compositor_test

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"io"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/paint"
)

func TestAnImageThatGrowsDuringItsUploadEndsSharp(t *testing.T) {
	c := scenetest.New(t, compositor.Options{Backend: compositor.CPU, ImageWorkers: -1, UploadTime: 1})
	n := add(c.Root(), 0, 0, show(encoded(t, imagequeue.NewCache(imagequeue.CacheOptions{}), "bmp", 1024), 1024, 1024))
	img := newImage(32, 32)
	n.SetTransform(geom.Scale(0.125, 0.125))
	for range 3 {
		scenetest.Render(t, c, img)
	}
	n.SetTransform(geom.Identity())
	for scenetest.Render(t, c, img).Metrics.PendingImages > 0 {
		continue
	}
	scenetest.Match(t, img, generate(32, 32, plaid), 0)
}

func TestAFileMayChangeSizeBetweenDecodes(t *testing.T) {
	for _, side := range []int{40, 900} {
		data := encode(t, "bmp", generate(512, 512, plaid))
		source := imagequeue.Opener("photo", func(context.Context, string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil })
		c, img := scenetest.New(t, compositor.Options{Backend: compositor.CPU}), newImage(32, 32)
		n := add(c.Root(), 0, 0, show(imagequeue.NewCache(imagequeue.CacheOptions{DecodedBytes: 1}).Image(source, imagequeue.Options{}), 16, 16))
		settle(t, c, img)
		data = encode(t, "bmp", generate(side, side, func(int, int) color.RGBA { return pureBlue }))
		for _, scale := range []float64{40, 1} {
			n.SetTransform(geom.Scale(scale, scale))
			settle(t, c, img)
			expectPixel(t, img, geom.Pt(8, 8), pureBlue)
		}
	}
}

func TestImagesInViewKeepToTheBudget(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		c, img := scenetest.New(t, compositor.Options{Backend: backend, ImageBudget: 13 << 20}), newImage(400, 40)
		// Each is opened at full size once, and then stays as a thumbnail.
		for i := range 6 {
			n := add(c.Root(), float64(40*i), 0, show(encoded(t, imagequeue.NewCache(imagequeue.CacheOptions{}), "bmp", 1024), 1024, 1024))
			settle(t, c, img)
			n.SetTransform(geom.Scale(1.0/32, 1.0/32))
			m := settle(t, c, img).Metrics
			checkBudgets(t, &m)
		}
		// Small images that stay must not pin the sheets that larger ones pass through.
		c.Root().RemoveChildren()
		passing := c.Root().NewChild()
		for i := range 160 {
			passing.SetPicture(record(show(imagequeue.Solid(250, 250, paint.White), 250, 250)))
			if i%8 == 0 {
				add(c.Root(), float64(i), 0, show(imagequeue.FromImage(generate(4, 4, plaid)), 4, 4))
			}
			m := scenetest.Render(t, c, img).Metrics
			checkBudgets(t, &m)
		}
		for x := 0; x < 160; x += 8 {
			scenetest.Match(t, crop(img, x, 0, 4, 4), generate(4, 4, plaid), 0)
		}
	})
}

func TestACachedLayerFollowsOnlyItsOwnImages(t *testing.T) {
	c, img := scenetest.New(t, compositor.Options{Backend: compositor.CPU}), newImage(100, 100)
	own, other := imagequeue.Solid(8, 8, paint.Black), imagequeue.Solid(8, 8, paint.Black)
	update := func(m *imagequeue.Image) {
		if err := m.Update(image.Rect(0, 0, 8, 8), image.NewUniform(pureRed), image.Point{}); err != nil {
			t.Fatal(err)
		}
	}
	add(c.Root(), 80, 80, show(other, 8, 8))
	cached := add(c.Root(), 0, 0, rect(200, 20, blue))
	cached.SetCached(true)
	add(cached, 150, 0, show(own, 8, 8))
	scenetest.Render(t, c, img)

	update(other)
	cached.SetOffset(geom.Pt(-1, 0))
	m := scenetest.Render(t, c, img).Metrics
	metrics.Limits{"layers_drawn": 0}.Assert(t, &m)

	// Its own is in the layer but out of view.
	update(own)
	scenetest.Render(t, c, img)
	cached.SetOffset(geom.Pt(-100, 0))
	scenetest.Render(t, c, img)
	expectPixel(t, img, geom.Pt(54, 4), pureRed)
}

func TestCaptureLeavesTheScenesImagesAlone(t *testing.T) {
	wake, woken := waker()
	c, img := scenetest.New(t, compositor.Options{Backend: compositor.CPU, ImageBudget: 1, Wake: wake}), newImage(40, 20)
	cache, gate := imagequeue.NewCache(imagequeue.CacheOptions{}), make(chan struct{})
	add(c.Root(), 0, 0, show(encoded(t, cache, "png", 16), 16, 16))
	settle(t, c, img)
	data := encode(t, "png", generate(16, 16, plaid))
	add(c.Root(), 20, 0, show(cache.Image(imagequeue.Opener("slow", func(ctx context.Context, _ string) (io.ReadCloser, error) {
		select {
		case <-gate:
			return io.NopCloser(bytes.NewReader(data)), nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}), imagequeue.Options{}), 16, 16))
	scenetest.Render(t, c, img)

	parent := c.NewNode()
	if _, err := add(parent, 0, 0, pair).Capture(t.Context(), geom.XYWH(0, 0, 9, 9), 1); err != nil {
		t.Fatal(err)
	}
	close(gate)
	for pending := int64(1); pending > 0; {
		<-woken
		m := scenetest.Render(t, c, img).Metrics
		metrics.Limits{"caches.images.evictions": 0}.Assert(t, &m)
		pending = m.PendingImages
	}
	scenetest.Match(t, crop(img, 20, 0, 16, 16), generate(16, 16, plaid), 0)

	broken := add(parent, 0, 0, show(cache.Image(imagequeue.Bytes("broken", nil), imagequeue.Options{}), 9, 9))
	if _, err := broken.Capture(t.Context(), geom.XYWH(0, 0, 9, 9), 1); err == nil {
		t.Error("capturing a broken image gave no error")
	}
	c.Close()
	parent.SetPicture(record(pair))
	parent.SetPicture(nil)
}
