package gpu

import (
	"github.com/lamina-gfx/lamina/internal/backend/webgpu"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// EnableStencil agrees to rasterise [frame.Stencils], or says why it cannot. It must
// come before the first frame.
func (e *Executor) EnableStencil() (err error) {
	e.inputs.masks.stenciler, err = newStenciler(e.dev)
	return err
}

// Software reports whether the adapter runs on the CPU.
func (e *Executor) Software() bool { return e.dev.AdapterInfo().Software }

// ReadStenciled waits for the GPU, and fills in the texels of the stencilled pages.
func (e *Executor) ReadStenciled() error {
	const size = frame.PageSize * frame.PageSize
	for i, page := range e.inputs.masks.pages {
		if page == nil || page.Stencils == nil {
			continue
		}
		if _, err := e.readback.fit(e.dev, size, webgpu.BufferUsageMapRead); err != nil {
			return err
		}
		commands := e.dev.CreateCommandEncoder()
		commands.CopyTextureToBuffer(e.inputs.masks.at(i, 0, 0), webgpu.TexelCopyBufferInfo{Buffer: e.readback.Buffer, BytesPerRow: frame.PageSize}, pagesExtent(1))
		if err := e.dev.Submit(commands); err != nil {
			return err
		}
		texels, err := e.readback.MapRead(size)
		if err != nil {
			e.readback.release()
			return err
		}
		copy(page.Pix, texels)
		e.readback.Unmap()
	}
	return nil
}
