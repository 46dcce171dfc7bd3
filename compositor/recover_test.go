package compositor_test

import (
	"context"
	"errors"
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/backend/webgpu/hosttest"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
)

// A hosted is a compositor with the scene of package hosttest.
type hosted struct {
	*compositor.Compositor
	*hosttest.Scene
	woken chan struct{}
}

func succeed(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newHosted(t testing.TB, backend compositor.Backend) hosted {
	t.Helper()
	font, err := os.ReadFile(testenv.Corpus(t, hosttest.EmojiFont))
	succeed(t, err)
	wake, woken := waker()
	c := scenetest.New(t, compositor.Options{Backend: backend, Wake: wake})
	scene, err := hosttest.NewScene(c, font)
	succeed(t, err)
	return hosted{c, scene, woken}
}

// offscreen renders the scene to a new image of its size.
func (h hosted) offscreen(t testing.TB) *image.RGBA {
	t.Helper()
	img := newImage(hosttest.Width, hosttest.Height)
	settle(t, h.Compositor, img)
	return img
}

func (h hosted) texture(t testing.TB) *compositor.Texture {
	t.Helper()
	texture, err := h.NewTexture(hosttest.Width, hosttest.Height)
	succeed(t, err)
	return texture
}

func (h hosted) wasWoken() bool {
	select {
	case <-h.woken:
		return true
	default:
		return false
	}
}

func readTexture(t testing.TB, texture *compositor.Texture) *image.RGBA {
	t.Helper()
	img, err := texture.Image()
	succeed(t, err)
	return img
}

// loseThrice loses the device three times with no change of the scene, and calls
// check after the Render that follows each.
func (h hosted) loseThrice(t *testing.T, target compositor.Target, check func()) {
	t.Helper()
	before := settle(t, h.Compositor, target).Metrics
	for i := range int64(3) {
		h.wasWoken()
		if h.LoseDevice(); !h.wasWoken() {
			t.Error("the host was not woken")
		}
		f := scenetest.Render(t, h.Compositor, target)
		m := &f.Metrics
		if m.DeviceLosses != before.DeviceLosses+i+1 || m.PendingImages != 0 || len(f.Damage) != 1 || f.Damage[0] != target.Bounds() || h.Info().Backend != compositor.WebGPU {
			t.Fatalf("after loss %d, on %v: damage %v, %v", i+1, h.Info(), f.Damage, m)
		}
		if now, then := &m.Caches, &before.Caches; m.Compiled.Total() != 0 || now.GlyphAtlas.Misses != then.GlyphAtlas.Misses || now.Images.Bytes != then.Images.Bytes {
			t.Errorf("what is retained was made again, or images leaked: %v, after %v", m, &before)
		}
		check()
		if f := scenetest.Render(t, h.Compositor, target); len(f.Damage) > 0 {
			t.Errorf("the next frame drew %v", f.Damage)
		}
	}
}

func TestLostDeviceComesBackWithTheSamePixels(t *testing.T) {
	h := newHosted(t, compositor.WebGPU)
	expected, img, texture := h.offscreen(t), newImage(hosttest.Width, hosttest.Height), h.texture(t)
	h.loseThrice(t, img, func() {
		scenetest.Match(t, img, expected, 0)
		clear(img.Pix)
	})
	h.loseThrice(t, texture, func() { scenetest.Match(t, readTexture(t, texture), expected, 0) })

	// Changes are again drawn as damage, with the layer from its cache.
	h.Step(3)
	if m := scenetest.Render(t, h.Compositor, texture).Metrics; m.ScrolledPixels == 0 || m.DamagedPixels > hosttest.Width*hosttest.Height/2 {
		t.Errorf("a small change cost %v", &m)
	}
	scenetest.Match(t, readTexture(t, texture), h.offscreen(t), 0)
}

func TestEveryCallSurvivesALoss(t *testing.T) {
	h := newHosted(t, compositor.WebGPU)
	expected, blank, earlier, last := h.offscreen(t), h.texture(t), h.texture(t), h.texture(t)
	capture := func() *image.RGBA {
		img, err := h.Root().Capture(t.Context(), geom.XYWH(0, 0, hosttest.Width, hosttest.Height), 1)
		succeed(t, err)
		return img
	}
	captured := capture()
	settle(t, h.Compositor, earlier)
	settle(t, h.Compositor, last)
	for name, call := range map[string]func(){
		"Wait":       func() { succeed(t, h.Wait()) },
		"Image":      func() { scenetest.Match(t, readTexture(t, last), expected, 0) },
		"Capture":    func() { scenetest.Match(t, capture(), captured, 0) },
		"NewTexture": func() { h.texture(t).Close() },
	} {
		h.LoseDevice()
		h.wasWoken()
		if call(); !h.wasWoken() {
			t.Errorf("%s did not ask for a frame", name)
		}
		if f := scenetest.Render(t, h.Compositor, last); len(f.Damage) == 0 {
			t.Errorf("the frame after %s reported no damage", name)
		}
		scenetest.Match(t, readTexture(t, last), expected, 0)
	}

	scenetest.Match(t, readTexture(t, blank), newImage(hosttest.Width, hosttest.Height), 0)
	if _, err := earlier.Image(); !errors.Is(err, compositor.ErrTextureLost) {
		t.Errorf("reading an earlier frame's target gave %v", err)
	}
	scenetest.Render(t, h.Compositor, earlier)
	scenetest.Match(t, readTexture(t, earlier), expected, 0)
	h.LoseDevice() // closing must survive it too
}

func TestLossWithinAFrameAndWithinAnUpload(t *testing.T) {
	c := scenetest.New(t, compositor.Options{Backend: compositor.WebGPU, ImageWorkers: -1, UploadTime: 1})
	source, img := generate(1024, 1024, plaid), newImage(1024, 1024)
	file := encode(t, "bmp", source)
	opened := 0
	open := func(context.Context, string) (io.ReadCloser, error) {
		if opened++; opened == 1 {
			c.LoseDevice() // Render is decoding
		}
		return io.NopCloser(strings.NewReader(string(file))), nil
	}
	cache := imagequeue.NewCache(imagequeue.CacheOptions{})
	for losses, name := range []string{"lost while it is decoded", "lost while it is uploaded"} {
		c.Root().SetPicture(record(show(cache.Image(imagequeue.Opener(name, open), imagequeue.Options{}), 1024, 1024)))
		f := scenetest.Render(t, c, img)
		if losses > 0 {
			if f = scenetest.Render(t, c, img); f.Metrics.PendingImages != 1 || f.Metrics.UploadedBytes == 0 {
				t.Fatalf("the image is not half uploaded: %v", &f.Metrics)
			}
			c.LoseDevice()
			f = scenetest.Render(t, c, img)
		}
		if f.Metrics.DeviceLosses != int64(losses+1) {
			t.Fatalf("%s: %v", name, &f.Metrics)
		}
		scenetest.Match(t, img, source, 0)
	}
}

// checkOnCPU checks that h has carried on on the CPU for a cause.
func (h hosted) checkOnCPU(t *testing.T, texture *compositor.Texture, cause string) {
	t.Helper()
	expected := newHosted(t, compositor.CPU).offscreen(t)
	scenetest.Match(t, readTexture(t, texture), expected, 0)
	scenetest.Match(t, h.offscreen(t), expected, 0)
	if info := h.Info(); info.Backend != compositor.CPU || info.Fallback == nil || !strings.Contains(info.Fallback.Error(), cause) {
		t.Errorf("the back end is %v", info)
	}
	h.LoseDevice()
	succeed(t, h.Wait())
}

func TestLossesInALoopEndOnTheCPU(t *testing.T) {
	h := newHosted(t, compositor.WebGPU)
	texture := h.texture(t)
	settle(t, h.Compositor, texture)
	for range 8 {
		if h.Info().Backend != compositor.WebGPU {
			t.Fatalf("gave up early: %v", h.Info())
		}
		h.LoseDevice()
		succeed(t, h.Wait())
	}
	h.checkOnCPU(t, texture, "8 times")
}

// The Vulkan loader reads a driver's manifest for each new instance, but its
// variables only as a process starts, so the test runs itself again.
func TestLossOfTheDriverEndsOnTheCPU(t *testing.T) {
	const variable = "LAMINA_TEST_MANIFEST"
	if manifest := os.Getenv(variable); manifest != "" {
		h := newHosted(t, compositor.WebGPU)
		texture := h.texture(t)
		settle(t, h.Compositor, texture)
		succeed(t, os.Remove(manifest))
		h.LoseDevice()
		scenetest.Render(t, h.Compositor, texture)
		h.checkOnCPU(t, texture, "no adapter")
		return
	}
	if runtime.GOOS != "linux" {
		t.Skip("uses Linux's Vulkan loader")
	}
	manifest := copyLavapipeManifest(t)
	cmd := exec.Command(os.Args[0], "-test.run", "^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), variable+"="+manifest, "VK_DRIVER_FILES="+manifest, "VK_ICD_FILENAMES="+manifest)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

// copyLavapipeManifest returns the path of a new copy of the software driver's manifest.
func copyLavapipeManifest(t *testing.T) string {
	t.Helper()
	installed, _ := filepath.Glob("/usr/share/vulkan/icd.d/lvp_icd*.json")
	if len(installed) == 0 {
		testenv.Missing(t, "lavapipe is not installed")
	}
	text, err := os.ReadFile(installed[len(installed)-1])
	succeed(t, err)
	manifest := filepath.Join(t.TempDir(), "driver.json")
	succeed(t, os.WriteFile(manifest, text, 0o600))
	return manifest
}
