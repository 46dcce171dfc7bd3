package compositor

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/lamina-gfx/lamina/internal/backend/gpu"
	"github.com/lamina-gfx/lamina/internal/backend/webgpu"
	"github.com/lamina-gfx/lamina/metrics"
)

// ErrNoSurface is wrapped by the errors of [Compositor.NewSurface], and of Render
// to a [Surface], when WebGPU cannot present to the window: the back end is or has
// become the CPU, or no adapter can reach the display. Close the surface,
// render to an *image.RGBA, and show that.
var ErrNoSurface = webgpu.ErrNoSurface

// A PresentMode says when a frame reaches the screen.
type PresentMode uint8

// The present modes. One that the window lacks gives way to the one before it.
// Browsers have only the first.
const (
	// PresentFifo shows every frame, at a vertical blank. Render waits while the
	// queue of frames is full.
	PresentFifo PresentMode = iota
	// PresentMailbox shows the newest frame at each vertical blank, and does not wait.
	PresentMailbox
	// PresentImmediate shows a frame at once, and may tear.
	PresentImmediate
)

var presentModes = [...][2]webgpu.PresentMode{
	PresentMailbox:   {webgpu.PresentModeMailbox},
	PresentImmediate: {webgpu.PresentModeImmediate, webgpu.PresentModeMailbox},
}

func (m PresentMode) check() error {
	if m > PresentImmediate {
		return fmt.Errorf("unknown present mode %d", m)
	}
	return nil
}

// SurfaceOptions configure a Surface.
type SurfaceOptions struct {
	// Width and Height are the window's size in device pixels. They may be zero.
	Width, Height int
	PresentMode   PresentMode
	// Transparent lets what is behind the window show through, where the window
	// system can do that. Otherwise the frame is shown over black.
	Transparent bool
}

// A Surface is a target that shows in a window. Render draws the damage on a
// texture that keeps its pixels, and presents that; with no change it presents
// nothing. A Surface belongs to its compositor's goroutine.
type Surface struct {
	c       *Compositor
	source  webgpu.SurfaceSource
	options SurfaceOptions
	// live is false once s is closed.
	live bool
	// adaptersSearched says that every adapter has been tried for the window since it
	// last showed a frame.
	adaptersSearched bool

	// These are made when needed, and go with a lost device. The device's lock guards them.
	window  *gpu.Window
	texture *gpu.Texture
	// size is the texture's, and stale says that the window does not show it.
	size  image.Point
	stale bool
}

// NewSurface returns a target for a window, which must have no other. Close it,
// or c, before the window is destroyed. On the CPU back end the error wraps
// [ErrNoSurface].
func (c *Compositor) NewSurface(w NativeWindow, o SurfaceOptions) (*Surface, error) {
	if c.scene.Closed() {
		return nil, ErrClosed
	}
	d, s := c.device, &Surface{c: c, options: o, live: true}
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := s.init(w); err != nil {
		s.close()
		return nil, fmt.Errorf("compositor: NewSurface: %w", err)
	}
	return s, nil
}

func (s *Surface) init(w NativeWindow) (err error) {
	if w == nil {
		return errNilWindow
	}
	s.source, err = w.source()
	if err != nil {
		return err
	}
	d := s.c.device
	if slices.ContainsFunc(d.surfaces, func(other *Surface) bool { return other.source.Same(s.source) }) {
		return errors.New("the window already has a surface")
	}
	if err := errors.Join(s.options.PresentMode.check(), d.checkSize(s.options.Width, s.options.Height)); err != nil {
		return err
	}
	d.surfaces = append(d.surfaces, s)
	if err := d.retryOnDeviceLoss(!inBrowser, s.open); !errors.Is(err, errOpening) {
		return err
	}
	return nil
}

// Bounds returns the size of s, from the origin.
func (s *Surface) Bounds() image.Rectangle {
	return image.Rect(0, 0, s.options.Width, s.options.Height)
}

// Resize gives s the window's new size in device pixels, from the next frame on.
// While a side is zero, as for a minimised window, nothing is drawn.
func (s *Surface) Resize(width, height int) {
	if s.live && !s.c.scene.Reject("Resize", s.c.device.checkSize(width, height)) {
		s.options.Width, s.options.Height = width, height
	}
}

// SetPresentMode changes the present mode from the next frame on.
func (s *Surface) SetPresentMode(m PresentMode) {
	if s.live && !s.c.scene.Reject("SetPresentMode", m.check()) {
		s.options.PresentMode = m
	}
}

// Expose makes the next Render present although nothing has changed. Call it when
// the window system has discarded the window's pixels. Nothing is drawn again.
func (s *Surface) Expose() { s.stale = true }

// Close frees s and lets go of the window.
func (s *Surface) Close() {
	if s.live {
		s.c.device.mu.Lock()
		defer s.c.device.mu.Unlock()
		s.close()
	}
}

// close is Close under the device's lock.
func (s *Surface) close() {
	s.release()
	s.live = false
	s.c.device.surfaces = slices.DeleteFunc(s.c.device.surfaces, func(other *Surface) bool { return other == s })
}

// release frees what s has on the device.
func (s *Surface) release() {
	if s.window != nil {
		s.window.Release()
	}
	s.window = nil
	s.dropTexture()
}

func (s *Surface) dropTexture() {
	if s.texture != nil {
		s.texture.Release()
	}
	s.texture, s.size = nil, image.Point{}
}

func (s *Surface) configuration() webgpu.SurfaceConfiguration {
	o := &s.options
	return webgpu.SurfaceConfiguration{
		Size: webgpu.Extent{Width: o.Width, Height: o.Height}, PresentModes: presentModes[o.PresentMode], Transparent: o.Transparent,
	}
}

// open gives s a window on the device, and a texture of its size if it has one.
func (s *Surface) open() (err error) {
	e, size := s.c.device.gpu, s.Bounds().Size()
	if e == nil {
		return fmt.Errorf("%w: the back end is %v", ErrNoSurface, s.c.Info())
	}
	if s.window == nil {
		s.window, err = e.NewWindow(s.source)
		if err != nil {
			return err
		}
	}
	if size == s.size {
		return nil
	}
	s.dropTexture()
	if s.Bounds().Empty() {
		return nil
	}
	if err := s.window.Configure(s.configuration()); err != nil {
		return err
	}
	s.texture, err = e.NewTexture(size.X, size.Y)
	if err == nil {
		s.size = size
	}
	return err
}

// present shows the texture of s if it has just been drawn or the window lacks it, and notes that in m.
func (s *Surface) present(drawn bool, m *metrics.Frame) error {
	if s.texture == nil || !drawn && !s.stale {
		return nil
	}
	start := time.Now()
	shown, err := s.window.Present(s.texture, s.configuration())
	s.stale, m.Time.Present = !shown, time.Since(start)
	if shown {
		m.Presents++
		s.adaptersSearched = false
	}
	if errors.Is(err, gpu.ErrBusy) {
		s.c.wake()
		return nil
	}
	return err
}
