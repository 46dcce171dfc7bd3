package compositor_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"io"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
)

// A blockedImage is an image of 32×32 pixels whose opener blocks until release is closed.
type blockedImage struct {
	*imagequeue.Image
	release   chan struct{}
	openCount atomic.Int64
}

// newBlockedImage returns an image whose opener then returns openErr. Its cache keeps no pixels.
func newBlockedImage(t testing.TB, openErr error) *blockedImage {
	m, data := &blockedImage{release: make(chan struct{})}, encode(t, "png", generate(32, 32, plaid))
	open := func(ctx context.Context, _ string) (io.ReadCloser, error) {
		m.openCount.Add(1)
		select {
		case <-m.release:
			return io.NopCloser(bytes.NewReader(data)), openErr
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	m.Image = imagequeue.NewCache(imagequeue.CacheOptions{DecodedBytes: 1}).Image(imagequeue.Opener("blocked", open), imagequeue.Options{})
	return m
}

// renderUntilIdle renders h to img for as long as it is woken, and returns the frames' Rejected errors.
// It must run in a synctest bubble.
func (h hosted) renderUntilIdle(t *testing.T, img *image.RGBA) (rejected []error) {
	t.Helper()
	for range 10 {
		f, err := h.Render(img)
		succeed(t, err)
		if f.Rejected != nil {
			rejected = append(rejected, f.Rejected)
		}
		synctest.Wait()
		if !h.wasWoken() {
			return rejected
		}
	}
	t.Fatal("the compositor is still woken after 10 frames")
	return nil
}

var oneThread = compositor.DeviceOptions{Backend: compositor.CPU, Threads: 1}

func TestSharedDeviceDecodesASlowImageOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		first, second := newPair(t, oneThread)
		slow, firstTarget, secondTarget := newBlockedImage(t, nil), newImage(32, 32), newImage(32, 32)
		moving := add(first.Root(), 0, 0, show(slow.Image, 32, 32))
		add(second.Root(), 0, 0, show(slow.Image, 32, 32))
		first.renderUntilIdle(t, firstTarget)
		second.renderUntilIdle(t, secondTarget)
		if first.wasWoken() {
			t.Error("two compositors that wait for an image wake each other")
		}
		close(slow.release)
		synctest.Wait()
		if !first.wasWoken() || !second.wasWoken() {
			t.Error("the decoded image did not wake both compositors")
		}
		// The second draws nothing meanwhile, like a hidden window.
		first.renderUntilIdle(t, firstTarget)
		scenetest.Match(t, firstTarget, generate(32, 32, plaid), 0)
		moving.SetPicture(record(show(imagequeue.Noise(8, 8, 1), 8, 8)))
		first.renderUntilIdle(t, firstTarget)
		second.renderUntilIdle(t, secondTarget)
		scenetest.Match(t, secondTarget, generate(32, 32, plaid), 0)
		if first.wasWoken() || slow.openCount.Load() != 1 {
			t.Errorf("the pair is not idle, or the image was opened %d times", slow.openCount.Load())
		}
	})
}

func TestSharedDeviceReportsAFailedImageOnceToEach(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		first, second := newPair(t, oneThread)
		errOpen := errors.New("cannot open")
		failing, targets := newBlockedImage(t, errOpen), map[hosted]*image.RGBA{first: newImage(32, 32), second: newImage(32, 32)}
		for h, img := range targets {
			add(h.Root(), 0, 0, show(failing.Image, 32, 32))
			h.renderUntilIdle(t, img)
		}
		close(failing.release)
		synctest.Wait()
		for h, img := range targets {
			if rejected := h.renderUntilIdle(t, img); len(rejected) != 1 || !errors.Is(rejected[0], errOpen) {
				t.Errorf("the frames reported %v, expected %v once", rejected, errOpen)
			}
		}
	})
}

func TestSharedDeviceSettlesWithoutAnotherCompositorsImage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		first, second := newPair(t, oneThread)
		slow, img := newBlockedImage(t, nil), newImage(32, 32)
		add(first.Root(), 0, 0, show(slow.Image, 32, 32))
		first.renderUntilIdle(t, img)
		add(second.Root(), 0, 0, show(imagequeue.Noise(8, 8, 1), 8, 8))
		settle(t, second.Compositor, newImage(32, 32))
		first.renderUntilIdle(t, img)
		if slow.openCount.Load() != 1 {
			t.Error("a frame that waited for nothing restarted the other compositor's decode")
		}
		add(second.Root(), 0, 0, textAndImages(t))
		settle(t, second.Compositor, newImage(120, 80))
		if !first.wasWoken() {
			t.Error("the compositor whose decode was cancelled was not woken")
		}
		close(slow.release)
		first.renderUntilIdle(t, img)
		scenetest.Match(t, img, generate(32, 32, plaid), 0)
	})
}

func TestSharedDeviceShowsAnUpdateInBoth(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		first, second := newPair(t, compositor.DeviceOptions{Backend: backend})
		shared := imagequeue.FromImage(generate(32, 32, plaid))
		targets := map[hosted]*image.RGBA{first: newImage(32, 32), second: newImage(32, 32)}
		for h, img := range targets {
			add(h.Root(), 0, 0, show(shared, 32, 32)).SetCached(true)
			scenetest.Render(t, h.Compositor, img)
		}
		succeed(t, shared.Update(image.Rect(0, 0, 8, 8), image.NewUniform(pureRed), image.Point{}))
		for h, img := range targets {
			if !h.wasWoken() {
				t.Error("the update did not wake the compositor")
			}
			scenetest.Render(t, h.Compositor, img)
			expectPixel(t, img, geom.Pt(4, 4), pureRed)
		}
		for h, img := range targets {
			if f := scenetest.Render(t, h.Compositor, img); len(f.Damage) > 0 || first.wasWoken() || second.wasWoken() {
				t.Errorf("an idle frame drew %v, or woke a compositor", f.Damage)
			}
		}
	})
}

func TestSharedDeviceKeepsTheImagesInAnyView(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		first, second := newPair(t, compositor.DeviceOptions{Backend: backend, ImageBudget: 1})
		kept, img := newBlockedImage(t, nil), newImage(32, 32)
		close(kept.release)
		add(first.Root(), 0, 0, show(kept.Image, 32, 32))
		settle(t, first.Compositor, img)
		showNewImages := func() (entries int64) {
			for i := range 5 {
				second.Root().SetPicture(record(show(imagequeue.FromImage(generate(20+i, 20, plaid)), 20, 20)))
				entries = scenetest.Render(t, second.Compositor, img).Metrics.Caches.Images.Entries
			}
			return entries
		}
		if entries := showNewImages(); entries != 2 {
			t.Errorf("%d images are resident, expected one for each compositor", entries)
		}
		scenetest.Match(t, scenetest.Image(t, first.Compositor, 32, 32), generate(32, 32, plaid), 0)
		first.Close()
		if entries := showNewImages(); entries != 1 {
			t.Errorf("%d images are resident after a compositor was closed, expected 1", entries)
		}
	})
}

// The first compositor starts an upload of several frames. It is then closed, or the second renders to
// an empty target, like a minimised window.
func TestSharedDeviceWithAnIncompleteUpload(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		device := newDevice(t, compositor.DeviceOptions{Backend: backend, ImageWorkers: -1, ImageBudget: 1})
		o, cache := compositor.Options{Device: device, UploadTime: 1}, imagequeue.NewCache(imagequeue.CacheOptions{})
		first, second, img := scenetest.New(t, o), scenetest.New(t, o), newImage(64, 64)
		startUpload := func(side int) {
			first.Root().SetPicture(record(show(encoded(t, cache, "bmp", side), float64(side), float64(side))))
			scenetest.Render(t, first, img)
			scenetest.Render(t, first, img)
		}
		startUpload(1024)
		first.Close()
		if m := scenetest.Render(t, second, img).Metrics; m.Caches.Images.Bytes != 0 {
			t.Errorf("%d bytes of images remain", m.Caches.Images.Bytes)
		}

		first = scenetest.New(t, o)
		small := imagequeue.FromImage(newImage(8, 8))
		add(second.Root(), 0, 0, show(small, 8, 8))
		scenetest.Render(t, second, newImage(64, 64))
		startUpload(1000)
		succeed(t, small.Update(image.Rect(0, 0, 8, 8), image.NewUniform(pureRed), image.Point{}))
		scenetest.Render(t, second, newImage(0, 0))
		settle(t, first, img)
		scenetest.Match(t, img, generate(64, 64, plaid), 0)
	})
}
