package compositor_test

import (
	"errors"
	"fmt"
	"image"
	"os"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/backend/webgpu/hosttest"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

// newDevice returns a device that is closed with the test.
func newDevice(t testing.TB, o compositor.DeviceOptions) *compositor.Device {
	t.Helper()
	device, err := compositor.NewDevice(o)
	if err != nil && o.Backend == compositor.WebGPU {
		testenv.Missing(t, err.Error())
	}
	succeed(t, err)
	t.Cleanup(device.Close)
	return device
}

// newPair returns two compositors with empty scenes on one new device.
func newPair(t testing.TB, o compositor.DeviceOptions) (first, second hosted) {
	t.Helper()
	device := newDevice(t, o)
	attach := func() hosted {
		wake, woken := waker()
		return hosted{Compositor: scenetest.New(t, compositor.Options{Device: device, Wake: wake}), woken: woken}
	}
	return attach(), attach()
}

// textAndImages returns a drawing of glyphs, a decoded image and an image in memory.
func textAndImages(t testing.TB) func(*picture.Recorder) {
	decoded, inMemory := encoded(t, imagequeue.NewCache(imagequeue.CacheOptions{}), "png", 40), imagequeue.FromImage(generate(30, 30, plaid))
	return func(r *picture.Recorder) {
		label("Shared glyphs", 14, black)(r)
		r.Image(decoded, geom.XYWH(0, 30, 40, 40))
		r.Image(inMemory, geom.XYWH(50, 30, 30, 30))
	}
}

func TestSharedDeviceHoldsGlyphsAndImagesOnce(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		first, second := newPair(t, compositor.DeviceOptions{Backend: backend})
		drawing, expected, got := textAndImages(t), newImage(120, 80), newImage(120, 80)
		add(first.Root(), 0, 0, drawing)
		add(second.Root(), 0, 0, drawing)
		before := settle(t, first.Compositor, expected).Metrics.Caches
		m := scenetest.Render(t, second.Compositor, got).Metrics
		if after := &m.Caches; before.GlyphAtlas.Misses == 0 || after.GlyphAtlas.Misses != before.GlyphAtlas.Misses ||
			after.Images.Entries != 2 || after.Images.Misses != before.Images.Misses || m.PendingImages != 0 {
			t.Errorf("the second compositor's frame is %v, after %+v", &m, before)
		}
		scenetest.Match(t, got, expected, 0)
		first.Close()
		scenetest.Match(t, scenetest.Image(t, second.Compositor, 120, 80), expected, 0)
	})
}

func TestSharedDeviceFromTwoGoroutines(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		const stepCount = 12
		drawing := textAndImages(t)
		// animate makes every call that uses the device, and returns the last frame.
		animate := func(c *compositor.Compositor, losesDevice bool) (*image.RGBA, compositor.Frame, error) {
			n, block, img := add(c.Root(), 0, 0, drawing), c.Root().NewChild(), newImage(120, 80)
			n.SetCached(true)
			add(c.Root(), 90, 30, func(r *picture.Recorder) { r.FillPath(star(10, 10, 10), geom.NonZero, red) })
			block.SetOffset(geom.Pt(0, 100)) // out of view, so its glyphs are prefetched
			for step := range stepCount {
				n.SetOffset(geom.Pt(float64(step), 0))
				if step%4 == 0 {
					spans := []textlayout.Span{{Text: fmt.Sprint("Block ", step)}}
					block.SetTextBlock(fonts.NewBlock(spans, textlayout.Paragraph{Width: 100}, 20), black)
				}
				if losesDevice && step == stepCount/2 {
					c.LoseDevice()
				}
				c.HitTest(geom.Pt(100, 40))
				c.AtlasPages()
				texture, err := c.NewTexture(60, 60)
				if err != nil {
					return nil, compositor.Frame{}, err
				}
				_, textureErr := c.Render(texture)
				texture.Close()
				_, imageErr := c.Render(img)
				_, captureErr := c.Root().Capture(t.Context(), geom.XYWH(0, 0, 50, 50), 1)
				_, snapshotErr := c.Snapshot(img.Rect.Size())
				if err := errors.Join(textureErr, imageErr, captureErr, snapshotErr, c.Wait()); err != nil {
					return nil, compositor.Frame{}, err
				}
			}
			f, err := c.RenderSettled(t.Context(), img)
			return img, f, err
		}
		expected, alone, err := animate(scenetest.New(t, compositor.Options{Backend: backend}), false)
		succeed(t, err)

		first, second := newPair(t, compositor.DeviceOptions{Backend: backend})
		var group sync.WaitGroup
		for _, h := range []hosted{first, second} {
			group.Go(func() {
				defer h.Close()
				got, f, err := animate(h.Compositor, h == first)
				if err != nil {
					t.Error(err)
					return
				}
				levels, at := scenetest.Difference(got, expected)
				if levels > 0 || f.Metrics.Caches.Images.Entries != alone.Metrics.Caches.Images.Entries {
					t.Errorf("the frame differs by %d at %v: %v", levels, at, &f.Metrics)
				}
			})
		}
		group.Wait()
	})
}

func TestSharedDeviceSurvivesALoss(t *testing.T) {
	font, err := os.ReadFile(testenv.Corpus(t, hosttest.EmojiFont))
	succeed(t, err)
	first, second := newPair(t, compositor.DeviceOptions{Backend: compositor.WebGPU})
	first.Scene, err = hosttest.NewScene(first.Compositor, font)
	succeed(t, err)
	second.Scene, err = hosttest.NewScene(second.Compositor, font)
	succeed(t, err)
	second.Step(3)
	expectedFirst, expectedSecond := first.offscreen(t), second.offscreen(t)
	img, texture := newImage(hosttest.Width, hosttest.Height), second.texture(t)
	settle(t, first.Compositor, img)
	settle(t, second.Compositor, texture)

	for lossCount := int64(1); lossCount <= 2; lossCount++ {
		first.LoseDevice()
		if !first.wasWoken() || !second.wasWoken() {
			t.Error("LoseDevice did not wake both compositors")
		}
		clear(img.Pix)
		scenetest.Render(t, first.Compositor, img)
		scenetest.Match(t, img, expectedFirst, 0)
		if !second.wasWoken() {
			t.Error("the frame that replaced the device did not wake the other compositor")
		}
		if lossCount == 1 {
			scenetest.Match(t, readTexture(t, texture), expectedSecond, 0)
		}
		f := scenetest.Render(t, second.Compositor, texture)
		if f.Metrics.DeviceLosses != lossCount || f.Metrics.PendingImages != 0 || len(f.Damage) != 1 || f.Damage[0] != texture.Bounds() {
			t.Errorf("after loss %d: damage %v, %v", lossCount, f.Damage, &f.Metrics)
		}
		scenetest.Match(t, readTexture(t, texture), expectedSecond, 0)
	}
}

func TestSharedDeviceClosesInAnyOrder(t *testing.T) {
	scenetest.Each(t, func(t *testing.T, backend compositor.Backend) {
		for deviceIndex := range 3 {
			running := goleak.IgnoreCurrent()
			device, drawing := newDevice(t, compositor.DeviceOptions{Backend: backend, Threads: 2}), textAndImages(t)
			open := []*compositor.Compositor{
				scenetest.New(t, compositor.Options{Device: device}), scenetest.New(t, compositor.Options{Device: device}),
			}
			for step := range 3 {
				for _, c := range open {
					add(c.Root(), 0, 0, drawing)
					settle(t, c, newImage(400, 400))
				}
				if step == deviceIndex {
					device.Close()
				} else {
					open[0].Close()
					open = open[1:]
				}
			}
			if _, err := compositor.New(compositor.Options{Device: device}); !errors.Is(err, compositor.ErrClosed) {
				t.Errorf("New on a closed device returned %v", err)
			}
			goleak.VerifyNone(t, running)
		}
	})
}

func TestInvalidDeviceOptions(t *testing.T) {
	var zero compositor.Device
	if _, err := compositor.New(compositor.Options{Device: &zero}); err == nil || zero.Info() != (compositor.Info{}) {
		t.Errorf("a zero Device gave the error %v and the Info %v", err, zero.Info())
	}
	zero.Close()
	device := newDevice(t, compositor.DeviceOptions{Backend: compositor.CPU})
	if _, err := compositor.New(compositor.Options{Device: device, Threads: 1}); err == nil {
		t.Error("New accepted both Device and DeviceOptions")
	}
	if _, err := compositor.NewDevice(compositor.DeviceOptions{ImageBudget: -1}); err == nil {
		t.Error("NewDevice accepted a negative budget")
	}
}
