package compositor

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/lamina-gfx/lamina/colrlayers"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/backend/cpu"
	"github.com/lamina-gfx/lamina/internal/backend/gpu"
	"github.com/lamina-gfx/lamina/internal/base/work"
	"github.com/lamina-gfx/lamina/internal/cache/pathcache"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/internal/render"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

// A Device is what compositors draw with: the adapter, the threads, the caches with their budgets,
// and recovery from a lost GPU. Compositors that share one, through [Options], hold each glyph, path
// and image once.
//
// It is safe for concurrent use. Its compositors may belong to different goroutines; their frames
// then take turns.
type Device struct {
	options DeviceOptions
	pool    *work.Pool
	stream  *imagequeue.Stream
	// backend is read without mu, and replaced whole under it.
	backend atomic.Pointer[backendInfo]
	// compositors is written under both wakeMu and mu, so no Wake call outlasts its compositor's Close.
	wakeMu      sync.RWMutex
	compositors []*Compositor

	// mu guards the rest. It is held for the whole of a frame.
	mu      sync.Mutex
	builder *render.FrameBuilder
	output
	stencilMode pathcache.StencilMode
	surfaces    []*Surface
	// generation counts the executors that have replaced the first.
	generation uint64
	recovery
	closed bool
}

type backendInfo struct {
	Info
	// maxSide is the largest side of a target.
	maxSide int
}

// Info describes the back end in use.
type Info struct {
	// Backend is CPU or WebGPU.
	Backend Backend
	// Rasterizer is RasterizeGPU if the GPU rasterises any paths, or else RasterizeCPU.
	Rasterizer Rasterizer
	// Device names the adapter, or the CPU's kernels: "avx2", "neon" or "go".
	Device string
	// Fallback is why Auto did not take WebGPU or why it was given up, or nil.
	Fallback error
}

// String describes i in a line.
func (i Info) String() string {
	if i.Fallback != nil {
		return fmt.Sprintf("%v (%s); not WebGPU because %v", i.Backend, i.Device, i.Fallback)
	}
	return fmt.Sprintf("%v (%s)", i.Backend, i.Device)
}

// NewDevice returns a device with empty caches. Close it when no more compositors are to be made on it.
//
// In a browser it waits for promises, as [New] does.
func NewDevice(options DeviceOptions) (*Device, error) {
	o, err := options.withDefaults()
	if err != nil {
		return nil, fmt.Errorf("compositor: options: %w", err)
	}
	var executor *gpu.Executor
	if o.Backend != CPU {
		executor, err = gpu.New(o.adapterOptions())
	}
	if err != nil && o.Backend == WebGPU {
		return nil, fmt.Errorf("compositor: %w", err)
	}
	d := &Device{options: o, pool: work.NewPool(o.Threads)}
	d.stream = imagequeue.NewStream(imagequeue.StreamOptions{Workers: o.ImageWorkers, Wake: d.wakeAll})
	d.builder = render.NewFrameBuilder(&d.output, &render.Config{
		Pool: d.pool, Stream: d.stream, ColorGlyphs: colorGlyphSource{colrlayers.New(o.ColorPictureBudget)},
		NewSpriteExecutor: func(pool *work.Pool) render.SpriteExecutor { return cpu.New(pool) },
		GlyphBudget:       o.GlyphAtlasBudget, ColorBudget: o.ColorAtlasBudget,
		PathBudget: o.PathAtlasBudget, CompiledPathBudget: o.CompiledPathBudget,
		PictureBudget: o.RunBudget, LayerBudget: o.LayerBudget, ImageBudget: o.ImageBudget, StaticBudget: o.DocumentBudget,
	})
	if err := d.setExecutor(executor, err); err != nil {
		d.Close()
		return nil, fmt.Errorf("compositor: %w on %v: %w", ErrNoGPURasterizer, d.Info(), err)
	}
	return d, nil
}

// setExecutor draws with e from now on or, if that is nil, on the CPU because of fallback. The error
// says why the rasteriser of the options cannot be had; the CPU then rasterises.
func (d *Device) setExecutor(e *gpu.Executor, fallback error) (err error) {
	backend := backendInfo{Info{CPU, RasterizeCPU, cpu.Kernels(), fallback}, frame.MaxSize}
	if e != nil {
		d.cpu, d.gpu = nil, e
		backend = backendInfo{Info{WebGPU, RasterizeCPU, e.Adapter(), nil}, e.MaxSize()}
		e.OnLoss(d.wakeAll)
	} else {
		d.cpu, d.gpu = cpu.New(d.pool), nil
	}
	d.stencilMode, err = d.options.Rasterizer.chooseStencilMode(e)
	if d.stencilMode != pathcache.StencilNone {
		backend.Rasterizer = RasterizeGPU
	}
	d.builder.Resources.Paths.SetStencilMode(d.stencilMode)
	d.builder.Resources.SetCapabilities(int32(backend.maxSide), e != nil)
	d.backend.Store(&backend)
	return err
}

// Info describes the back end in use.
func (d *Device) Info() Info {
	if backend := d.backend.Load(); backend != nil {
		return backend.Info
	}
	return Info{}
}

// Close keeps further compositors from being made on d. Those that exist go on working, and the
// threads, the caches and the adapter are freed with the last of them.
func (d *Device) Close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.closed = true
	d.freeIfUnused()
}

func (d *Device) freeIfUnused() {
	if !d.closed || d.builder == nil || len(d.compositors) > 0 {
		return
	}
	d.stream.Close()
	d.pool.Close()
	d.abandonOpening()
	if d.gpu != nil {
		d.gpu.Close()
	}
	d.builder, d.cpu, d.gpu = nil, nil, nil
}

// attach makes c one of the compositors of d.
func (d *Device) attach(c *Compositor) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed || d.builder == nil {
		return fmt.Errorf("compositor: the device is %w, or was not made by NewDevice", closedError{})
	}
	c.images, c.generation = d.builder.Resources.Images.NewView(c.wake), d.generation
	d.wakeMu.Lock()
	defer d.wakeMu.Unlock()
	d.compositors = append(d.compositors, c)
	return nil
}

// detach undoes attach for c, whose scene is closed. The caller holds the lock.
func (d *Device) detach(c *Compositor) {
	d.builder.Resources.Release(c.scene)
	c.images.Close()
	c.images = nil
	d.wakeMu.Lock()
	d.compositors = slices.DeleteFunc(d.compositors, func(other *Compositor) bool { return other == c })
	d.wakeMu.Unlock()
	d.freeIfUnused()
}

// wakeAll asks every compositor for a frame. Any goroutine may call it.
func (d *Device) wakeAll() {
	d.wakeMu.RLock()
	defer d.wakeMu.RUnlock()
	for _, c := range d.compositors {
		c.wake()
	}
}

// checkSize returns why a target cannot have width×height pixels, or nil.
func (d *Device) checkSize(width, height int) error {
	switch limit := d.backend.Load().maxSide; {
	case min(width, height) < 0:
		return fmt.Errorf("a size of %d×%d pixels is negative", width, height)
	case max(width, height) > limit:
		return fmt.Errorf("a target of %d×%d pixels is too large; the limit is %d on a side", width, height, limit)
	}
	return nil
}

// colorGlyphSource implements render.ColorGlyphSource.
type colorGlyphSource struct{ *colrlayers.Cache }

func (s colorGlyphSource) Picture(face *textlayout.Face, id textlayout.GlyphID, palette uint16, foreground paint.Color,
) (*display.List, bool, error) {
	g, err := s.Glyph(face, id, colrlayers.Options{Palette: int(palette), Foreground: foreground})
	return (*display.List)(g.Picture), g.UsesForeground, err
}
