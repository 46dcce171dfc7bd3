package compositor

import (
	"image"
	"sync/atomic"

	"github.com/lamina-gfx/lamina/internal/backend/cpu"
	"github.com/lamina-gfx/lamina/internal/backend/gpu"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// An output joins an executor to the pixels that the present frame is drawn on.
type output struct {
	// One executor is set. It draws on pixels or on texture.
	cpu     *cpu.Executor
	gpu     *gpu.Executor
	pixels  *image.RGBA
	texture *gpu.Texture
	// lossRequested is set, without the device's lock, until injectLoss has acted on it.
	lossRequested atomic.Bool
}

// injectLoss destroys the GPU device if Compositor.LoseDevice has been called.
func (o *output) injectLoss() {
	if o.gpu != nil && o.lossRequested.Swap(false) {
		o.gpu.LoseDevice()
	}
}

// Execute implements render.Executor.
func (o *output) Execute(f *frame.Frame) (frame.Stats, error) {
	if o.gpu != nil {
		o.injectLoss()
		return o.gpu.Execute(f, o.texture)
	}
	return o.cpu.Execute(f, o.pixels), nil
}

// ReleaseScratch implements render.Executor.
func (o *output) ReleaseScratch() {
	if o.gpu != nil {
		o.gpu.ReleaseScratch()
	} else {
		o.cpu.ReleaseScratch()
	}
}
