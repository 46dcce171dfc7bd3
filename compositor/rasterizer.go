package compositor

import (
	"errors"

	"github.com/lamina-gfx/lamina/internal/backend/gpu"
	"github.com/lamina-gfx/lamina/internal/cache/pathcache"
)

// A Rasterizer says where the coverage of paths is computed. It is a flag.Value.
type Rasterizer uint8

// The rasterisers.
const (
	// RasterizeAuto gives the GPU the paths that change every frame, on the kinds of
	// adapter where that was measured to be faster. So far there is none.
	RasterizeAuto Rasterizer = iota
	RasterizeCPU
	// RasterizeGPU gives the GPU every path that it can take. It needs the WebGPU
	// back end on Linux; elsewhere New fails with [ErrNoGPURasterizer].
	RasterizeGPU
)

// ErrNoGPURasterizer is wrapped by the error of New if [RasterizeGPU] cannot be had.
var ErrNoGPURasterizer = errors.New("the GPU cannot rasterise paths")

var rasterizerNames = names[Rasterizer]{"rasteriser", []string{"auto", "cpu", "gpu"}}

// String returns "auto", "cpu" or "gpu".
func (r Rasterizer) String() string { return rasterizerNames.of(r) }

// Set sets r from its name.
func (r *Rasterizer) Set(name string) error { return rasterizerNames.parse(name, r) }

// An adapterKind groups adapters on which the rasterisers are expected to rank alike.
type adapterKind struct{ software bool }

// measured holds the faster rasteriser in the gallery's BenchmarkChart, for each kind
// of adapter that it has been run on.
var measured = map[adapterKind]Rasterizer{
	{software: true}: RasterizeCPU,
}

// chooseStencilMode readies e, which may be nil, for the paths that r gives it. With an error,
// which only RasterizeGPU has, it gets none.
func (r Rasterizer) chooseStencilMode(e *gpu.Executor) (pathcache.StencilMode, error) {
	switch {
	case r == RasterizeGPU && e == nil:
		return pathcache.StencilNone, errors.New("the back end is the CPU")
	case r == RasterizeGPU:
		if err := e.EnableStencil(); err != nil {
			return pathcache.StencilNone, err
		}
		return pathcache.StencilAll, nil
	case r == RasterizeAuto && e != nil && measured[adapterKind{e.Software()}] == RasterizeGPU && e.EnableStencil() == nil:
		return pathcache.StencilVolatile, nil
	}
	return pathcache.StencilNone, nil
}
