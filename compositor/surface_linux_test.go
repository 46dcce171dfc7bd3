package compositor_test

import (
	"errors"
	"image"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/internal/backend/webgpu"
	"github.com/lamina-gfx/lamina/internal/backend/webgpu/hosttest"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
)

func (h hosted) surface(t testing.TB, w compositor.NativeWindow, mode compositor.PresentMode) *compositor.Surface {
	t.Helper()
	s, err := h.NewSurface(w, compositor.SurfaceOptions{Width: hosttest.Width, Height: hosttest.Height, PresentMode: mode})
	succeed(t, err)
	return s
}

func (h hosted) expectFrame(t *testing.T, s *compositor.Surface, what string, drawn bool, presents int64) {
	t.Helper()
	if f := settle(t, h.Compositor, s); len(f.Damage) > 0 != drawn || f.Metrics.Presents != presents {
		t.Fatalf("%s: damage %v and %d presents", what, f.Damage, f.Metrics.Presents)
	}
}

func TestSurfaceShowsWhatIsDrawnOffscreen(t *testing.T) {
	w := hosttest.NewWindow(t)
	h, twin := newHosted(t, compositor.WebGPU), newHosted(t, compositor.WebGPU)
	for _, handles := range []compositor.NativeWindow{w.Xlib, w.XCB} {
		s := h.surface(t, handles, compositor.PresentFifo)
		for i, mode := range []compositor.PresentMode{compositor.PresentFifo, compositor.PresentMailbox, compositor.PresentImmediate} {
			s.SetPresentMode(mode)
			h.Step(i)
			twin.Step(i)
			h.expectFrame(t, s, "a change", true, 1)
			w.Await(twin.offscreen(t), 0)
			h.expectFrame(t, s, "no change", false, 0)
		}
		w.Call("XClearWindow")
		s.Expose()
		h.expectFrame(t, s, "an expose", false, 1)
		w.Await(twin.offscreen(t), 0)
		s.Close()
		s.Close()
	}
}

func TestSurfaceFollowsItsWindow(t *testing.T) {
	w := hosttest.NewWindow(t)
	h, twin := newHosted(t, compositor.WebGPU), newHosted(t, compositor.WebGPU)
	s, err := h.NewSurface(w.XCB, compositor.SurfaceOptions{})
	succeed(t, err)
	h.expectFrame(t, s, "no size yet", false, 0)
	for i, size := range []image.Point{{401, 333}, {1, 1}, {97, 150}, {97, 150}} {
		s.Resize(size.X, 0)
		h.Step(i)
		h.expectFrame(t, s, "minimised", false, 0)

		// The program hears of a new size after the window has it, or before.
		s.Resize(size.X+20, size.Y+10)
		settle(t, h.Compositor, s)
		w.Call("XResizeWindow", uintptr(size.X), uintptr(size.Y))
		for range 4 {
			s.Expose()
			settle(t, h.Compositor, s)
		}
		s.Resize(size.X, size.Y)
		h.expectFrame(t, s, "resized", true, 1)
		expected := newImage(size.X, size.Y)
		twin.Step(i)
		settle(t, twin.Compositor, expected)
		w.Await(expected, 0)
	}

	w.Call("XUnmapWindow")
	s.Expose()
	settle(t, h.Compositor, s)

	w.Call("XDestroyWindow")
	for i := 0; err == nil && i < 10; i++ {
		h.Step(i)
		_, err = h.Render(s)
	}
	s.Resize(10, 10)
	_, errResized := h.Render(s)
	s.Close()
	_, errNew := h.NewSurface(w.XCB, compositor.SurfaceOptions{Width: 10, Height: 10})
	for _, err := range []error{err, errResized, errNew} {
		if !errors.Is(err, compositor.ErrNoSurface) {
			t.Errorf("a window that has gone gave %v", err)
		}
	}
	twin.Step(0)
	h.Step(0)
	scenetest.Match(t, h.offscreen(t), twin.offscreen(t), 0)
}

func TestSurfaceSurvivesLosses(t *testing.T) {
	w := hosttest.NewWindow(t)
	h := newHosted(t, compositor.WebGPU)
	expected, s := h.offscreen(t), h.surface(t, w.XCB, compositor.PresentFifo)
	h.loseThrice(t, s, func() {
		w.Await(expected, 0)
		w.Call("XClearWindow")
	})

	var err error
	for i := 0; err == nil && i < 5; i++ {
		h.LoseDevice()
		_, err = h.Render(s)
	}
	if !errors.Is(err, compositor.ErrNoSurface) || !strings.Contains(err.Error(), "device lost") {
		t.Errorf("after losses in a loop, Render gave %v", err)
	}
	s.Close()
	scenetest.Match(t, h.offscreen(t), expected, 2)
}

// Each of these steps aborts the process if it is passed on to wgpu-native as it is.
func TestLossAtEachStepOfPresenting(t *testing.T) {
	w := hosttest.NewWindow(t)
	scenetest.New(t, compositor.Options{Backend: compositor.WebGPU}).Close()
	for lossAt := range 5 {
		d, err := webgpu.Open(webgpu.AdapterOptions{AllowSoftware: true})
		succeed(t, err)
		s, err := d.CreateSurface(webgpu.SurfaceSource{Kind: webgpu.WindowXlib, Display: w.Xlib.Display, Window: w.Xlib.Window})
		succeed(t, err)
		var target webgpu.Texture
		for i, step := range []func() error{
			func() error {
				_, err := s.Configure(webgpu.SurfaceConfiguration{Size: webgpu.Extent{Width: hosttest.Width, Height: hosttest.Height}})
				return err
			},
			func() (err error) { target, _, err = s.GetCurrentTexture(); return err },
			func() error {
				e := d.CreateCommandEncoder()
				e.BeginRenderPass(webgpu.RenderPassDescriptor{Target: target, Clear: true}).End()
				errSubmit := d.Submit(e)
				if lossAt == 3 {
					d.Destroy()
				}
				return errors.Join(errSubmit, s.Present())
			},
			nil,
			d.Wait,
		} {
			if i == lossAt {
				d.Destroy()
			}
			if step != nil && err == nil {
				err = step()
			}
		}
		s.Release()
		if d.Release(); !errors.Is(err, webgpu.ErrDeviceLost) || d.Objects() != 0 {
			t.Errorf("a loss at step %d gave %v and left %d objects", lossAt, err, d.Objects())
		}
	}
}

func TestSteadyFramesToASurfaceDoNotAllocate(t *testing.T) {
	if build, _ := debug.ReadBuildInfo(); build != nil && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector drops what purego keeps in a sync.Pool")
	}
	w := hosttest.NewWindow(t)
	h := newHosted(t, compositor.WebGPU)
	s, i := h.surface(t, w.XCB, compositor.PresentImmediate), 0
	settle(t, h.Compositor, s)
	frames := func() {
		i++
		h.Step(i)
		for _, expected := range []int64{1, 0} {
			if f, err := h.Render(s); err != nil || f.Metrics.Presents != expected {
				t.Fatal(err, f.Metrics.Presents)
			}
		}
	}
	for range 32 {
		frames()
	}
	if n := testing.AllocsPerRun(32, frames); n > 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

func TestBadSurfacesAreErrors(t *testing.T) {
	w := hosttest.NewWindow(t)
	h, onCPU := newHosted(t, compositor.WebGPU), newHosted(t, compositor.CPU)
	good := compositor.SurfaceOptions{Width: 8, Height: 8}
	for _, bad := range []struct {
		h        hosted
		window   compositor.NativeWindow
		options  compositor.SurfaceOptions
		expected string
	}{
		{h, nil, good, "nil"},
		{h, compositor.XlibWindow{Window: 1}, good, "null"},
		{h, compositor.XCBWindow{Connection: w.XCB.Connection}, good, "null"},
		{h, compositor.WaylandWindow{}, good, "null"},
		{h, compositor.MetalLayer{}, good, "null"},
		{h, compositor.MetalLayer{Layer: 8}, good, "no Metal layer on linux"},
		{h, compositor.Win32Window{Instance: 8, Window: 8}, good, "no Win32 window on linux"},
		{h, w.XCB, compositor.SurfaceOptions{Width: -1}, "negative"},
		{h, w.XCB, compositor.SurfaceOptions{Width: 1 << 20, Height: 1}, "too large"},
		{h, w.XCB, compositor.SurfaceOptions{PresentMode: 9}, "present mode"},
		{onCPU, w.XCB, good, compositor.ErrNoSurface.Error()},
	} {
		if _, err := bad.h.NewSurface(bad.window, bad.options); err == nil || !strings.Contains(err.Error(), bad.expected) {
			t.Errorf("%#v with %+v gave %v, expected %q", bad.window, bad.options, err, bad.expected)
		}
	}

	s := h.surface(t, w.XCB, compositor.PresentFifo)
	if _, err := h.NewSurface(w.XCB, good); err == nil {
		t.Error("a window took a second surface")
	}
	for _, call := range []func(){func() { s.Resize(-1, 5) }, func() { s.Resize(5, 1<<20) }, func() { s.SetPresentMode(9) }} {
		call()
		if f, err := h.Render(s); err != nil || f.Rejected == nil || s.Bounds().Dx() != hosttest.Width {
			t.Errorf("a bad call gave %v and %v, and the bounds %v", err, f.Rejected, s.Bounds())
		}
	}
	_, errForeign := onCPU.Render(s)
	_, errNil := h.Render((*compositor.Surface)(nil))
	s.Close()
	if _, errClosed := h.Render(s); errForeign == nil || errNil == nil || errClosed == nil {
		t.Errorf("foreign, nil and closed surfaces gave %v, %v and %v", errForeign, errNil, errClosed)
	}
	s = h.surface(t, w.XCB, compositor.PresentFifo)
	h.Close()
	s.Resize(3, 3)
	s.Close()
}

func BenchmarkSurface(b *testing.B) {
	w := hosttest.NewWindow(b)
	h := newHosted(b, compositor.WebGPU)
	s := h.surface(b, w.XCB, compositor.PresentImmediate)
	for name, size := range map[string]image.Point{"small": {hosttest.Width, hosttest.Height}, "1080p": {1920, 1080}} {
		w.Call("XResizeWindow", uintptr(size.X), uintptr(size.Y))
		s.Resize(size.X, size.Y)
		settle(b, h.Compositor, s)
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				h.Step(i)
				scenetest.Render(b, h.Compositor, s)
			}
		})
	}
	b.Run("idle", func(b *testing.B) {
		for b.Loop() {
			scenetest.Render(b, h.Compositor, s)
		}
	})
}
