package webgpu

import "errors"

// ErrDeviceLost is wrapped by every error of a device that no longer works.
var ErrDeviceLost = errors.New("webgpu: device lost")

var errReleased = errors.New("webgpu: use of a released object")

// The objects of a device.
type (
	// A Buffer is a GPUBuffer.
	Buffer struct{ object }
	// A ShaderModule is a GPUShaderModule.
	ShaderModule struct{ object }
	// A BindGroupLayout is a GPUBindGroupLayout.
	BindGroupLayout struct{ object }
	// A BindGroup is a GPUBindGroup.
	BindGroup struct{ object }
	// A PipelineLayout is a GPUPipelineLayout.
	PipelineLayout struct{ object }
	// A RenderPipeline is a GPURenderPipeline.
	RenderPipeline struct{ object }
	// A Texture is a GPUTexture and a view of all of it.
	Texture struct{ texture, view object }
)

// Release gives the texture back. Work already submitted may go on using it.
func (t *Texture) Release() {
	t.view.Release()
	t.texture.Release()
}

// AdapterInfo describes the adapter of a device.
type AdapterInfo struct {
	Name     string // with the native API, as in "Apple M2 on Metal"
	Software bool
}

// Limits holds the limits of a device that are raised to the adapter's.
type Limits struct{ MaxTextureDimension2D int }

// BytesPerRowAlignment divides the length of each row that is copied to a buffer.
const BytesPerRowAlignment = 256

// BufferUsage is a set of uses of a buffer.
type BufferUsage uint64

// The uses of a buffer.
const (
	BufferUsageMapRead BufferUsage = 0x1
	BufferUsageCopyDst BufferUsage = 0x8
	BufferUsageIndex   BufferUsage = 0x10
	BufferUsageVertex  BufferUsage = 0x20
)

// TextureUsage is a set of uses of a texture.
type TextureUsage uint64

// The uses of a texture.
const (
	TextureUsageCopySrc          TextureUsage = 0x1
	TextureUsageCopyDst          TextureUsage = 0x2
	TextureUsageTextureBinding   TextureUsage = 0x4
	TextureUsageRenderAttachment TextureUsage = 0x10
)

// A TextureFormat is the layout of a texel.
type TextureFormat uint32

// The texture formats.
const (
	TextureFormatR8Unorm    TextureFormat = 0x1
	TextureFormatR32Float   TextureFormat = 0xc
	TextureFormatR32Uint    TextureFormat = 0xd
	TextureFormatRGBA8Unorm TextureFormat = 0x12
	TextureFormatBGRA8Unorm TextureFormat = 0x17
	TextureFormatRGBA32Uint TextureFormat = 0x24
)

// A BlendFactor weighs the source or the destination.
type BlendFactor uint32

// The blend factors.
const (
	BlendFactorZero             BlendFactor = 1
	BlendFactorOne              BlendFactor = 2
	BlendFactorOneMinusSrc      BlendFactor = 4
	BlendFactorOneMinusSrcAlpha BlendFactor = 6
	BlendFactorDstAlpha         BlendFactor = 9
	BlendFactorOneMinusDstAlpha BlendFactor = 10
)

// A BlendComponent adds the weighted source and destination. The zero value
// turns blending off.
type BlendComponent struct{ SrcFactor, DstFactor BlendFactor }

// A TextureSampleType is what a shader reads from a texture.
type TextureSampleType uint32

// The sample types.
const (
	TextureSampleTypeUnfilterableFloat TextureSampleType = 3
	TextureSampleTypeUint              TextureSampleType = 6
)

// A TextureDescriptor describes a 2D texture with one level.
type TextureDescriptor struct {
	Size   Extent
	Format TextureFormat
	Usage  TextureUsage
}

// A RenderPipelineDescriptor describes a pipeline that draws lists of triangles
// to one target, without vertex buffers.
type RenderPipelineDescriptor struct {
	Layout           PipelineLayout
	Module           ShaderModule
	Vertex, Fragment string // entry points
	Format           TextureFormat
	Blend            BlendComponent // of both colour and alpha
}

// A RenderPassDescriptor describes a pass with one target, which is stored.
type RenderPassDescriptor struct {
	Target     Texture
	Clear      bool // instead of loading
	ClearValue Color
}

// A Color has channels from 0 to 1.
type Color struct{ R, G, B, A float64 }

// An Extent is a size in texels.
type Extent struct{ Width, Height int }

// A TexelCopyTextureInfo is the top left texel of a copy.
type TexelCopyTextureInfo struct {
	Texture Texture
	X, Y    int
}

// A TexelCopyBufferInfo says where a buffer holds the rows of a copy.
type TexelCopyBufferInfo struct {
	Buffer              Buffer
	Offset, BytesPerRow int
}

// ErrNoSurface is wrapped by the errors of a window that the device cannot present to.
var ErrNoSurface = errors.New("WebGPU cannot present to the window")

// A WindowKind names a window system.
type WindowKind string

// The kinds of window.
const (
	WindowXlib    WindowKind = "Xlib window"
	WindowXCB     WindowKind = "XCB window"
	WindowWayland WindowKind = "Wayland surface"
	WindowWin32   WindowKind = "Win32 window"
	WindowMetal   WindowKind = "Metal layer"
	WindowCanvas  WindowKind = "canvas"
)

// A SurfaceSource holds the handles of a window.
type SurfaceSource struct {
	Kind WindowKind
	// Display is the connection, the module instance or the Metal layer.
	Display uintptr
	Window  uint64
	Canvas  Canvas
}

// A PresentMode says when a presented texture is shown.
type PresentMode uint32

// The present modes. Every surface has the first.
const (
	PresentModeFifo      PresentMode = 1
	PresentModeImmediate PresentMode = 3
	PresentModeMailbox   PresentMode = 4
)

// A SurfaceConfiguration describes the textures of a surface.
type SurfaceConfiguration struct {
	Size Extent
	// PresentModes are preferences, best first; failing them, the mode is Fifo.
	PresentModes [2]PresentMode
	// Transparent asks for premultiplied alpha, where the surface has it.
	Transparent bool
}

// A SurfaceStatus is the outcome of asking a surface for a texture.
type SurfaceStatus uint8

// The outcomes. Only the first two come with a texture.
const (
	SurfaceOptimal SurfaceStatus = iota
	SurfaceSuboptimal
	SurfaceTimeout
	SurfaceOutdated
	SurfaceLost
)
