package compositor

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/lamina-gfx/lamina/internal/backend/webgpu"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/paint"
)

var errNegativeBudget = errors.New("a budget is negative")

// A Backend is a way of drawing. It is a flag.Value.
type Backend uint8

// The back ends.
const (
	// Auto is WebGPU on a hardware adapter, and otherwise the CPU.
	Auto Backend = iota
	CPU
	// WebGPU accepts a software adapter too.
	WebGPU
)

var backendNames = names[Backend]{"back end", []string{"auto", "cpu", "webgpu"}}

// String returns "auto", "cpu" or "webgpu".
func (b Backend) String() string { return backendNames.of(b) }

// Set sets b from its name.
func (b *Backend) Set(name string) error { return backendNames.parse(name, b) }

// names gives the values of an option their names as flags.
type names[T ~uint8] struct {
	option string
	values []string
}

func (n *names[T]) of(v T) string {
	if int(v) >= len(n.values) {
		return fmt.Sprintf("%s %d", n.option, uint8(v))
	}
	return n.values[v]
}

func (n *names[T]) parse(name string, v *T) error {
	i, last := slices.Index(n.values, name), len(n.values)-1
	if i < 0 {
		return fmt.Errorf("unknown %s %q: use %s or %s", n.option, name, strings.Join(n.values[:last], ", "), n.values[last])
	}
	*v = T(i)
	return nil
}

// A Preparation says how text blocks are laid out before they come into view.
type Preparation uint8

// The ways to prepare text.
const (
	// PrepareInBackground uses one goroutine. Where there are no threads it is
	// PrepareInSlices.
	PrepareInBackground Preparation = iota
	// PrepareInSlices spends about 4 ms at the end of each Render.
	PrepareInSlices
	// PrepareNever lays a block out when it comes into view.
	PrepareNever
)

// Default budgets, in bytes, of the caches that have no package of their own.
const (
	defaultRunBudget      = 32 << 20
	defaultLayerBudget    = 128 << 20
	defaultImageBudget    = 256 << 20
	defaultDocumentBudget = 512 << 20
)

// DefaultUploadTime is how long a frame spends on images that have been decoded.
const DefaultUploadTime = 2 * time.Millisecond

// maxThreads is more than the bands of the largest target can use.
const maxThreads = 256

// Options configure a Compositor. The zero value is the default.
type Options struct {
	// Device, if not nil, is shared with other compositors. Otherwise the compositor makes one of
	// its own from DeviceOptions, which must be zero if Device is set.
	Device *Device
	DeviceOptions

	// Scale is the number of device pixels in a unit. The default is 1.
	Scale float64
	// Background lies beneath the root. The default is transparent.
	Background paint.Color
	// UploadTime is how long a frame may spend on decoded images, give or take one
	// megabyte's copying.
	UploadTime time.Duration
	// Preparation says how the text blocks of nodes are laid out ahead of time.
	Preparation Preparation
	// Wake, if not nil, is called from any goroutine when Render should be called
	// although no node was touched: an image was decoded or updated, a text block
	// was edited, the device was lost, or work put off by the last frame remains. It
	// must not block or use the compositor. On a shared Device, another compositor's
	// image can cause a call too; that Render draws nothing.
	Wake func()
}

// DeviceOptions configure a [Device]. The zero value is the default. Budgets are in bytes.
type DeviceOptions struct {
	// Backend chooses between WebGPU and the CPU. [Compositor.Info] gives the outcome.
	Backend Backend
	// Adapter chooses among GPUs: "low-power", which is the default,
	// "high-performance", or part of a name as in [Info.Device], in any case. The
	// environment variable LAMINA_ADAPTER overrides it.
	Adapter string
	// Rasterizer says where the coverage of paths is computed.
	Rasterizer Rasterizer
	// Threads is how many threads rasterise and draw, the caller's included. The
	// default is GOMAXPROCS, up to 8.
	Threads int

	// GlyphAtlasBudget and PathAtlasBudget limit the atlases, by default to 12 and
	// 24 MiB. Each is kept between 96 KiB and 48 MiB.
	GlyphAtlasBudget, PathAtlasBudget int64
	// ColorAtlasBudget limits flattened colour glyphs, by default to 24 MiB, and
	// ColorPictureBudget the drawings that they are made from, to 64 MiB.
	ColorAtlasBudget, ColorPictureBudget int64
	// CompiledPathBudget limits flattened paths and hit-test tables together, by
	// default to 8 MiB.
	CompiledPathBudget int64
	// RunBudget limits compiled pictures, and LayerBudget the surfaces of effects
	// and cached nodes, as they are kept from one frame to the next, by default to 32
	// and 128 MiB.
	RunBudget, LayerBudget int64
	// DocumentBudget limits the GPU memory of static pictures, by default to 512 MiB.
	// One that does not fit is drawn as an ordinary picture.
	DocumentBudget int64

	// ImageBudget limits the images kept ready to draw, by default to 256 MiB. Those
	// in view are always kept, at the level of detail at which they are drawn.
	ImageBudget int64
	// ImageWorkers is how many images are decoded at once, by default half of
	// GOMAXPROCS. If it is negative, or there are no threads, Render decodes them.
	ImageWorkers int
}

// withDefaults returns o with its defaults filled in, or why it is invalid.
func (o Options) withDefaults() (Options, error) {
	o.Scale, o.UploadTime = cmp.Or(o.Scale, 1), cmp.Or(o.UploadTime, DefaultUploadTime)
	if o.Preparation == PrepareInBackground && runtime.GOARCH == "wasm" {
		o.Preparation = PrepareInSlices
	}
	if o.Wake == nil {
		o.Wake = func() {}
	}
	switch {
	case o.Preparation > PrepareNever:
		return o, fmt.Errorf("unknown preparation %d", o.Preparation)
	case o.UploadTime < 0:
		return o, errNegativeBudget
	case o.Device != nil && o.DeviceOptions != DeviceOptions{}:
		return o, errors.New("both Device and a field of DeviceOptions are set; pass those to NewDevice")
	}
	return o, checkScale(o.Scale)
}

// withDefaults returns o with its defaults filled in, or why it is invalid.
func (o DeviceOptions) withDefaults() (DeviceOptions, error) {
	o.Threads = min(cmp.Or(o.Threads, min(runtime.GOMAXPROCS(0), 8)), maxThreads)
	o.RunBudget, o.LayerBudget = cmp.Or(o.RunBudget, defaultRunBudget), cmp.Or(o.LayerBudget, defaultLayerBudget)
	o.ImageBudget, o.DocumentBudget = cmp.Or(o.ImageBudget, defaultImageBudget), cmp.Or(o.DocumentBudget, defaultDocumentBudget)
	o.ImageWorkers = max(cmp.Or(o.ImageWorkers, (runtime.GOMAXPROCS(0)+1)/2), 0)
	switch {
	case o.Backend > WebGPU:
		return o, fmt.Errorf("unknown back end %d", o.Backend)
	case o.Rasterizer > RasterizeGPU:
		return o, fmt.Errorf("unknown rasteriser %d", o.Rasterizer)
	case o.Threads < 0:
		return o, fmt.Errorf("%d threads", o.Threads)
	case min(o.GlyphAtlasBudget, o.PathAtlasBudget, o.CompiledPathBudget, o.RunBudget, o.LayerBudget,
		o.ColorAtlasBudget, o.ColorPictureBudget, o.ImageBudget, o.DocumentBudget) < 0:
		return o, errNegativeBudget
	}
	return o, nil
}

func (o *DeviceOptions) adapterOptions() webgpu.AdapterOptions {
	return webgpu.AdapterOptions{AllowSoftware: o.Backend == WebGPU, Selector: o.Adapter}
}

func checkScale(scale float64) error {
	if display.Finite(scale) != nil || scale <= 0 {
		return fmt.Errorf("the scale is %v; it must be positive and finite", scale)
	}
	return nil
}
