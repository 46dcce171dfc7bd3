package gpu

import (
	"github.com/lamina-gfx/lamina/internal/backend/webgpu"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// A deviceContext is what all parts of an executor share.
type deviceContext struct {
	dev                                       *webgpu.Device
	mainLayout, surfaceLayout, documentLayout webgpu.BindGroupLayout
	// mainBindings holds the textures of [shaderInputs]. Whatever replaces one releases it.
	mainBindings webgpu.BindGroup
	stats        frame.Stats // of the current submission
}

// maxSurfaceSide returns the largest side of a texture or surface.
func (c *deviceContext) maxSurfaceSide() int {
	return min(c.dev.Limits().MaxTextureDimension2D, frame.MaxSize)
}
