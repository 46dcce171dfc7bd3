package gpu

import (
	_ "embed"
	"errors"
	"fmt"

	"github.com/lamina-gfx/lamina/internal/backend/webgpu"
)

//go:embed present.wgsl
var presentSource string

// ErrBusy says that a window took no frame in time. Another try may succeed.
var ErrBusy = errors.New("gpu: the window is not taking frames")

// A Window shows textures on the screen. It belongs to its executor's goroutine,
// and must be released before that is closed.
type Window struct {
	e       *Executor
	source  webgpu.SurfaceSource
	surface *webgpu.Surface

	// config has no size while the surface must be configured.
	config webgpu.SurfaceConfiguration
	// suboptimal says that the last texture was, so configuring again has been tried.
	suboptimal bool

	format   webgpu.TextureFormat
	pipeline webgpu.RenderPipeline
}

// NewWindow joins e to a window.
func (e *Executor) NewWindow(source webgpu.SurfaceSource) (*Window, error) {
	if e.closed {
		return nil, errClosed
	}
	surface, err := e.dev.CreateSurface(source)
	if err != nil {
		return nil, err
	}
	return &Window{e: e, source: source, surface: surface}, nil
}

// Release frees w. It may be called again.
func (w *Window) Release() {
	w.pipeline.Release()
	w.dropSurface()
}

func (w *Window) dropSurface() {
	if w.surface != nil {
		w.surface.Release()
	}
	w.surface, w.config = nil, webgpu.SurfaceConfiguration{}
}

// Configure prepares w for textures of c's size, unless that has been done.
func (w *Window) Configure(c webgpu.SurfaceConfiguration) error {
	if c == w.config {
		return nil
	}
	err := w.configureSurface(c)
	if errors.Is(err, webgpu.ErrNoSurface) {
		// A swapchain can fail once, as when the window changes meanwhile.
		return w.configureSurface(c)
	}
	return err
}

// configureSurface makes a surface if w has none. After an error w has none.
func (w *Window) configureSurface(c webgpu.SurfaceConfiguration) (err error) {
	if w.surface == nil {
		if w.surface, err = w.e.dev.CreateSurface(w.source); err != nil {
			return err
		}
	}
	format, err := w.surface.Configure(c)
	if err == nil && format != w.format {
		err = w.makePipeline(format)
	}
	if err != nil {
		w.dropSurface()
		return err
	}
	w.config = c
	return nil
}

func (w *Window) makePipeline(format webgpu.TextureFormat) error {
	dev := w.e.dev
	w.pipeline.Release()
	w.format = 0
	module, err := dev.CreateShaderModule(presentSource)
	if err != nil {
		return err
	}
	defer module.Release()
	layout, err := dev.CreatePipelineLayout(w.e.surfaceLayout)
	if err != nil {
		return err
	}
	defer layout.Release()
	w.pipeline, err = dev.CreateRenderPipeline(webgpu.RenderPipelineDescriptor{
		Layout: layout, Module: module, Vertex: "vertex", Fragment: "fragment", Format: format,
	})
	if err == nil {
		w.format = format
	}
	return err
}

// Present shows the top left of t, of c's size. It reports false, and no error,
// if the window takes no frame of that size: it is minimised or being resized.
func (w *Window) Present(t *Texture, c webgpu.SurfaceConfiguration) (bool, error) {
	var status webgpu.SurfaceStatus
	for range 2 {
		if err := w.Configure(c); err != nil {
			return false, err
		}
		target, got, err := w.surface.GetCurrentTexture()
		if status = got; err != nil {
			return false, err
		}
		switch status {
		case webgpu.SurfaceTimeout:
			return false, ErrBusy
		case webgpu.SurfaceOutdated:
			w.config = webgpu.SurfaceConfiguration{}
		case webgpu.SurfaceLost:
			w.dropSurface()
		default:
			err := w.show(t, target)
			// A window whose size is not c's stays suboptimal whatever is done.
			was := w.suboptimal
			if w.suboptimal = status == webgpu.SurfaceSuboptimal; w.suboptimal && !was {
				w.config = webgpu.SurfaceConfiguration{}
			}
			return err == nil, err
		}
	}
	if status == webgpu.SurfaceLost {
		return false, fmt.Errorf("%w: its surface is lost", webgpu.ErrNoSurface)
	}
	return false, nil
}

// show draws t on the surface's current texture, and presents that.
func (w *Window) show(t *Texture, target webgpu.Texture) error {
	commands := w.e.dev.CreateCommandEncoder()
	pass := commands.BeginRenderPass(webgpu.RenderPassDescriptor{Target: target, Clear: true})
	pass.SetPipeline(w.pipeline)
	pass.SetBindGroup(0, t.group)
	pass.Draw(3, 0, 0)
	pass.End()
	return errors.Join(w.e.dev.Submit(commands), w.surface.Present())
}
