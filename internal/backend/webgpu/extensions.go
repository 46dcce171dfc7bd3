//go:build !js || nowebgpu

package webgpu

import "unsafe"

// This file holds what the stencil program needs, none of which is used in a browser.

// PushConstantBytes is the size of the vertex stage's push constants.
const PushConstantBytes = 32

// extend asks for wgpu-native's extensions, if the adapter has them.
func (d *Device) extend(desc *cDeviceDescriptor) {
	features := []uint32{cNativeFeaturePushConstants, cNativeFeatureTextureAdapterSpecificFormatFeatures}
	for _, f := range features {
		if uint32(d.call(d.adapterHasFeature, uintptr(d.adapter), uintptr(f))) == 0 {
			return
		}
	}
	desc.requiredFeatureCount, desc.requiredFeatures = len(features), &features[0]
	desc.requiredLimits.nextInChain = &cNativeLimits{cChainedStruct{sType: cSTypeNativeLimits}, PushConstantBytes, undefined32}
	d.extended = true
}

// Extended reports whether the device has push constants, and lets a texture format
// be used in every way that the adapter allows, beyond those of the standard.
func (d *Device) Extended() bool { return d.extended }

// CreateShaderModuleSPIRV compiles SPIR-V.
func (d *Device) CreateShaderModuleSPIRV(code string) (ShaderModule, error) {
	words := make([]uint32, len(code)/4+1) // aligned, and never null
	copy(unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), len(code)), code)
	source := &cShaderSourceSPIRV{cChainedStruct{sType: cSTypeShaderSourceSPIRV}, uint32(len(code) / 4), &words[0]}
	return d.createShaderModule(&source.chain)
}

// CreatePushConstantLayout makes a layout of push constants alone.
func (d *Device) CreatePushConstantLayout() (PipelineLayout, error) {
	o, err := create(d, d.deviceCreatePipelineLayout, d.pipelineLayoutRelease, d.device, &cPipelineLayoutDescriptor{
		nextInChain: &cPipelineLayoutExtras{
			cChainedStruct{sType: cSTypePipelineLayoutExtras}, 1, &cPushConstantRange{cShaderStageVertex, 0, PushConstantBytes},
		},
	})
	return PipelineLayout{o}, err
}

// A VertexBufferLayout describes packed attributes of float32.
type VertexBufferLayout struct {
	PerInstance bool
	// Floats holds the length of each attribute, from 1 to 4.
	Floats []int
}

// CreateQuadPipeline makes a pipeline for [RenderPassEncoder.DrawQuads], whose
// fragment stage has a module of its own. Attributes are numbered from 0 on through
// all the buffers.
func (d *Device) CreateQuadPipeline(desc RenderPipelineDescriptor, fragment ShaderModule, buffers ...VertexBufferLayout) (RenderPipeline, error) {
	layouts, location := make([]cVertexBufferLayout, len(buffers)), uint32(0)
	for i, b := range buffers {
		l, attributes := &layouts[i], make([]cVertexAttribute, len(b.Floats))
		for j, n := range b.Floats {
			attributes[j] = cVertexAttribute{format: cVertexFormatFloat32 + uint32(n-1), offset: l.arrayStride, shaderLocation: location}
			l.arrayStride += uint64(4 * n)
			location++
		}
		l.stepMode, l.attributeCount, l.attributes = cVertexStepModeVertex, len(attributes), unsafe.SliceData(attributes)
		if b.PerInstance {
			l.stepMode = cVertexStepModeInstance
		}
	}
	return d.createRenderPipeline(desc, fragment, cPrimitiveTopologyTriangleStrip, layouts)
}

// SetVertexBuffer sets a whole buffer.
func (p RenderPassEncoder) SetVertexBuffer(slot int, buffer Buffer) {
	if d := p.d; d.usable(p.handle, buffer.handle) {
		d.call(d.renderPassEncoderSetVertexBuffer, uintptr(p.handle), uintptr(slot), uintptr(buffer.handle), 0, ^uintptr(0))
	}
}

// SetPushConstants sets those of the pipeline that was set last.
func (p RenderPassEncoder) SetPushConstants(values *[PushConstantBytes / 4]float32) {
	if d := p.d; d.usable(p.handle) {
		d.call(d.renderPassEncoderSetPushConstants, uintptr(p.handle), cShaderStageVertex, 0, PushConstantBytes, ref(&d.caller, values))
	}
}

// DrawQuads draws instances of a strip of four vertices.
func (p RenderPassEncoder) DrawQuads(count int) {
	if d := p.d; d.usable(p.handle) {
		d.call(d.renderPassEncoderDraw, uintptr(p.handle), 4, uintptr(count), 0, 0)
	}
}
