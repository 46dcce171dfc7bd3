//go:build !js || nowebgpu

package webgpu

import (
	"structs"
	"unsafe"
)

// This file mirrors webgpu.h and wgpu.h: the type cName is WGPUName, and the
// constant cType_Name is spelt cTypeName. A test has the C compiler check it.

const (
	cAdapterTypeDiscreteGPU        = 1
	cAdapterTypeIntegratedGPU      = 2
	cAdapterTypeUnknown            = 4
	cAdapterTypeCPU                = 3
	cBackendTypeD3D12              = 4
	cBackendTypeMetal              = 5
	cBackendTypeVulkan             = 6
	cBlendOperationAdd             = 1
	cCallbackModeAllowSpontaneous  = 3
	cColorWriteMaskAll             = 15
	cCullModeNone                  = 1
	cDx12CompilerFxc               = 1
	cFrontFaceCCW                  = 1
	cIndexFormatUint32             = 2
	cInstanceBackendPrimary        = 0x2d
	cInstanceFlagDiscardHalLabels  = 4
	cLoadOpClear                   = 2
	cLoadOpLoad                    = 1
	cMapAsyncStatusSuccess         = 1
	cMapModeRead                   = 1
	cPrimitiveTopologyTriangleList = 4
	cSTypeInstanceExtras           = 0x30006
	cSTypeShaderSourceWGSL         = 2
	cShaderStageFragment           = 2
	cShaderStageVertex             = 1
	cStoreOpStore                  = 1
	cTextureAspectAll              = 1
	cTextureDimension2D            = 2
	cTextureViewDimension2D        = 2

	cCompositeAlphaModeUnpremultiplied = 3

	cCompositeAlphaModeOpaque         = 1
	cCompositeAlphaModePremultiplied  = 2
	cSTypeSurfaceSourceMetalLayer     = 4
	cSTypeSurfaceSourceWindowsHWND    = 5
	cSTypeSurfaceSourceXlibWindow     = 6
	cSTypeSurfaceSourceWaylandSurface = 7
	cSTypeSurfaceSourceXCBWindow      = 9
	cStatusSuccess                    = 1

	cSurfaceGetCurrentTextureStatusSuccessOptimal    = 1
	cSurfaceGetCurrentTextureStatusSuccessSuboptimal = 2
	cSurfaceGetCurrentTextureStatusTimeout           = 3
	cSurfaceGetCurrentTextureStatusOutdated          = 4

	cNativeFeaturePushConstants                        = 0x30001
	cNativeFeatureTextureAdapterSpecificFormatFeatures = 0x30002
	cPrimitiveTopologyTriangleStrip                    = 5
	cSTypeNativeLimits                                 = 0x30002
	cSTypePipelineLayoutExtras                         = 0x30003
	cSTypeShaderSourceSPIRV                            = 1
	cVertexFormatFloat32                               = 0x1c
	cVertexStepModeInstance                            = 3
	cVertexStepModeVertex                              = 2

	undefined32 = 1<<32 - 1
	wholeSize   = 1<<64 - 1
)

// A handle is a pointer to an object of the library.
type handle uintptr

type cStringView struct {
	data   *byte
	length uintptr
}

func stringView(s string) cStringView { return cStringView{unsafe.StringData(s), uintptr(len(s))} }

// String copies the text of v.
func (v cStringView) String() string {
	if v.data == nil {
		return ""
	}
	return string(unsafe.Slice(v.data, v.length))
}

type cChainedStruct struct {
	_     structs.HostLayout
	next  uintptr
	sType uint32
}

// cBufferMapCallbackInfo also stands for the other callback infos with a mode.
type cBufferMapCallbackInfo struct {
	_                              structs.HostLayout
	nextInChain                    uintptr
	mode                           uint32
	callback, userdata1, userdata2 uintptr
}

type cUncapturedErrorCallbackInfo struct {
	_                                           structs.HostLayout
	nextInChain, callback, userdata1, userdata2 uintptr
}

type cInstanceDescriptor struct {
	_           structs.HostLayout
	nextInChain *cInstanceExtras
	features    [3]uintptr
}

type cInstanceExtras struct {
	_                                                       structs.HostLayout
	chain                                                   cChainedStruct
	backends, flags                                         uint64
	dx12ShaderCompiler, gles3MinorVersion, glFenceBehaviour uint32
	dxcPath                                                 cStringView
	dxcMaxShaderModel, dx12PresentationSystem               uint32
	budgetForDeviceCreation, budgetForDeviceLoss            uintptr
}

type cAdapterInfo struct {
	_                                            structs.HostLayout
	nextInChain                                  uintptr
	vendor, architecture, device, description    cStringView
	backendType, adapterType, vendorID, deviceID uint32
}

// In cLimits, each array stands for a run of limits that begins with its name.
type cLimits struct {
	_                                            structs.HostLayout
	nextInChain                                  *cNativeLimits
	maxTextureDimension1D, maxTextureDimension2D uint32
	maxTextureDimension3D                        [12]uint32
	maxUniformBufferBindingSize                  [2]uint64
	minUniformBufferOffsetAlignment              [3]uint32
	maxBufferSize                                uint64
	maxVertexAttributes                          [11]uint32
}

type cNativeLimits struct {
	chain                                      cChainedStruct
	maxPushConstantSize, maxNonSamplerBindings uint32
}

type cDeviceDescriptor struct {
	_                           structs.HostLayout
	nextInChain                 uintptr
	label                       cStringView
	requiredFeatureCount        int
	requiredFeatures            *uint32
	requiredLimits              *cLimits
	defaultQueue                [3]uintptr
	deviceLostCallbackInfo      cBufferMapCallbackInfo
	uncapturedErrorCallbackInfo cUncapturedErrorCallbackInfo
}

type cBufferDescriptor struct {
	_                structs.HostLayout
	nextInChain      uintptr
	label            cStringView
	usage            BufferUsage
	size             uint64
	mappedAtCreation uint32
}

type cExtent3D struct{ width, height, depthOrArrayLayers uint32 }

type cOrigin3D struct{ x, y, z uint32 }

type cTextureDescriptor struct {
	_                            structs.HostLayout
	nextInChain                  uintptr
	label                        cStringView
	usage                        TextureUsage
	dimension                    uint32
	size                         cExtent3D
	format                       TextureFormat
	mipLevelCount, sampleCount   uint32
	viewFormatCount, viewFormats uintptr
}

type cTexelCopyTextureInfo struct {
	_        structs.HostLayout
	texture  handle
	mipLevel uint32
	origin   cOrigin3D
	aspect   uint32
}

type cTexelCopyBufferLayout struct {
	offset                    uint64
	bytesPerRow, rowsPerImage uint32
}

type cTexelCopyBufferInfo struct {
	layout cTexelCopyBufferLayout
	buffer handle
}

type cShaderSourceWGSL struct {
	chain cChainedStruct
	code  cStringView
}

type cShaderSourceSPIRV struct {
	chain    cChainedStruct
	codeSize uint32
	code     *uint32
}

type cShaderModuleDescriptor struct {
	_           structs.HostLayout
	nextInChain *cChainedStruct
	label       cStringView
}

type cTextureBindingLayout struct {
	_                           structs.HostLayout
	nextInChain                 uintptr
	sampleType                  TextureSampleType
	viewDimension, multisampled uint32
}

type cBindGroupLayoutEntry struct {
	_              structs.HostLayout
	nextInChain    uintptr
	binding        uint32
	visibility     uint64
	buffer         [3]uintptr
	sampler        [2]uintptr
	texture        cTextureBindingLayout
	storageTexture [3]uintptr
}

type cBindGroupLayoutDescriptor struct {
	_           structs.HostLayout
	nextInChain uintptr
	label       cStringView
	entryCount  int
	entries     *cBindGroupLayoutEntry
}

type cBindGroupEntry struct {
	_                    structs.HostLayout
	nextInChain          uintptr
	binding              uint32
	buffer               handle
	offset, size         uint64
	sampler, textureView handle
}

type cBindGroupDescriptor struct {
	_           structs.HostLayout
	nextInChain uintptr
	label       cStringView
	layout      handle
	entryCount  int
	entries     *cBindGroupEntry
}

type cPushConstantRange struct {
	stages     uint64
	start, end uint32
}

type cPipelineLayoutExtras struct {
	chain                  cChainedStruct
	pushConstantRangeCount int
	pushConstantRanges     *cPushConstantRange
}

type cPipelineLayoutDescriptor struct {
	_                    structs.HostLayout
	nextInChain          *cPipelineLayoutExtras
	label                cStringView
	bindGroupLayoutCount int
	bindGroupLayouts     *handle
}

type cBlendComponent struct {
	operation            uint32
	srcFactor, dstFactor BlendFactor
}

type cBlendState struct{ color, alpha cBlendComponent }

type cColorTargetState struct {
	_           structs.HostLayout
	nextInChain uintptr
	format      TextureFormat
	blend       *cBlendState
	writeMask   uint64
}

type cVertexAttribute struct {
	_              structs.HostLayout
	format         uint32
	offset         uint64
	shaderLocation uint32
}

type cVertexBufferLayout struct {
	_              structs.HostLayout
	stepMode       uint32
	arrayStride    uint64
	attributeCount int
	attributes     *cVertexAttribute
}

type cVertexState struct {
	_                        structs.HostLayout
	nextInChain              uintptr
	module                   handle
	entryPoint               cStringView
	constantCount, constants uintptr
	bufferCount              int
	buffers                  *cVertexBufferLayout
}

type cFragmentState struct {
	_                                     structs.HostLayout
	nextInChain                           uintptr
	module                                handle
	entryPoint                            cStringView
	constantCount, constants, targetCount uintptr
	targets                               *cColorTargetState
}

type cPrimitiveState struct {
	_                                                               structs.HostLayout
	nextInChain                                                     uintptr
	topology, stripIndexFormat, frontFace, cullMode, unclippedDepth uint32
}

type cMultisampleState struct {
	_                                   structs.HostLayout
	nextInChain                         uintptr
	count, mask, alphaToCoverageEnabled uint32
}

type cRenderPipelineDescriptor struct {
	_            structs.HostLayout
	nextInChain  uintptr
	label        cStringView
	layout       handle
	vertex       cVertexState
	primitive    cPrimitiveState
	depthStencil uintptr
	multisample  cMultisampleState
	fragment     *cFragmentState
}

type cColor struct{ r, g, b, a float64 }

type cRenderPassColorAttachment struct {
	_               structs.HostLayout
	nextInChain     uintptr
	view            handle
	depthSlice      uint32
	resolveTarget   handle
	loadOp, storeOp uint32
	clearValue      cColor
}

type cRenderPassDescriptor struct {
	_                                                          structs.HostLayout
	nextInChain                                                uintptr
	label                                                      cStringView
	colorAttachmentCount                                       int
	colorAttachments                                           *cRenderPassColorAttachment
	depthStencilAttachment, occlusionQuerySet, timestampWrites uintptr
}

// cSurfaceSourceXlibWindow also stands for the other sources: each has a pointer
// here, and all but a Metal layer's then have a window.
type cSurfaceSourceXlibWindow struct {
	_       structs.HostLayout
	chain   cChainedStruct
	display uintptr
	window  uint64
}

type cSurfaceDescriptor struct {
	_           structs.HostLayout
	nextInChain *cSurfaceSourceXlibWindow
	label       cStringView
}

type cSurfaceCapabilities struct {
	_                structs.HostLayout
	nextInChain      uintptr
	usages           TextureUsage
	formatCount      int
	formats          *TextureFormat
	presentModeCount int
	presentModes     *PresentMode
	alphaModeCount   int
	alphaModes       *uint32
}

type cSurfaceConfiguration struct {
	_                            structs.HostLayout
	nextInChain                  uintptr
	device                       handle
	format                       TextureFormat
	usage                        TextureUsage
	width, height                uint32
	viewFormatCount, viewFormats uintptr
	alphaMode                    uint32
	presentMode                  PresentMode
}

type cSurfaceTexture struct {
	_           structs.HostLayout
	nextInChain uintptr
	texture     handle
	status      uint32
}
