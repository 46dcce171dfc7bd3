//go:build !js || nowebgpu

package webgpu

import "unsafe"

// An object is a handle, its device, and the function that releases it.
type object struct {
	d       *Device
	handle  handle
	release uintptr
}

// Release gives the object back. Work already submitted may go on using it.
func (o *object) Release() {
	if o.d != nil {
		o.d.drop(o.release, &o.handle)
		o.d.objects--
	}
	*o = object{}
}

// create makes an object from its parent and a descriptor, which may be nil.
func create[T any](d *Device, fn, release uintptr, parent handle, descriptor *T) (object, error) {
	if d.lost != nil {
		return object{}, d.lost
	}
	earlier := d.takeError()
	o := object{d, own(d.call(fn, uintptr(parent), ref(&d.caller, descriptor))), release}
	d.objects++
	err := d.takeError()
	d.err = earlier
	if err != nil {
		o.Release()
	}
	return o, err
}

// CreateBuffer makes a buffer of zeros.
func (d *Device) CreateBuffer(size int, usage BufferUsage) (Buffer, error) {
	o, err := create(d, d.deviceCreateBuffer, d.bufferRelease, d.device, &cBufferDescriptor{usage: usage, size: uint64(size)})
	return Buffer{o}, err
}

// CreateTexture makes a texture of zeros, and a view of it. So it must have a use
// besides copying: Vulkan demands that, and wgpu-native does not check.
func (d *Device) CreateTexture(desc TextureDescriptor) (t Texture, err error) {
	t.texture, err = create(d, d.deviceCreateTexture, d.textureRelease, d.device, &cTextureDescriptor{
		usage: desc.Usage, dimension: cTextureDimension2D, size: desc.Size.native(), format: desc.Format,
		mipLevelCount: 1, sampleCount: 1,
	})
	if err == nil {
		t.view, err = create[byte](d, d.textureCreateView, d.textureViewRelease, t.texture.handle, nil)
	}
	if err != nil {
		t.Release()
	}
	return t, err
}

// CreateShaderModule compiles WGSL.
func (d *Device) CreateShaderModule(code string) (ShaderModule, error) {
	source := &cShaderSourceWGSL{cChainedStruct{sType: cSTypeShaderSourceWGSL}, stringView(code)}
	return d.createShaderModule(&source.chain)
}

func (d *Device) createShaderModule(source *cChainedStruct) (ShaderModule, error) {
	o, err := create(d, d.deviceCreateShaderModule, d.shaderModuleRelease, d.device, &cShaderModuleDescriptor{nextInChain: source})
	return ShaderModule{o}, err
}

// CreateBindGroupLayout makes a layout of 2D textures, numbered from 0, for the
// vertex and fragment stages.
func (d *Device) CreateBindGroupLayout(textures ...TextureSampleType) (BindGroupLayout, error) {
	entries := make([]cBindGroupLayoutEntry, len(textures))
	for i, sampleType := range textures {
		entries[i] = cBindGroupLayoutEntry{
			binding: uint32(i), visibility: cShaderStageVertex | cShaderStageFragment,
			texture: cTextureBindingLayout{sampleType: sampleType, viewDimension: cTextureViewDimension2D},
		}
	}
	o, err := create(d, d.deviceCreateBindGroupLayout, d.bindGroupLayoutRelease, d.device,
		&cBindGroupLayoutDescriptor{entryCount: len(entries), entries: unsafe.SliceData(entries)})
	return BindGroupLayout{o}, err
}

// CreateBindGroup makes a group with bindings numbered from 0.
func (d *Device) CreateBindGroup(layout BindGroupLayout, textures ...Texture) (BindGroup, error) {
	entries := make([]cBindGroupEntry, len(textures))
	for i, t := range textures {
		entries[i] = cBindGroupEntry{binding: uint32(i), size: wholeSize, textureView: t.view.handle}
		if !d.usable(layout.handle, t.view.handle) {
			return BindGroup{}, d.takeError()
		}
	}
	o, err := create(d, d.deviceCreateBindGroup, d.bindGroupRelease, d.device,
		&cBindGroupDescriptor{layout: layout.handle, entryCount: len(entries), entries: unsafe.SliceData(entries)})
	return BindGroup{o}, err
}

// CreatePipelineLayout makes a layout with groups numbered from 0.
func (d *Device) CreatePipelineLayout(groups ...BindGroupLayout) (PipelineLayout, error) {
	handles := make([]handle, len(groups))
	for i, g := range groups {
		handles[i] = g.handle
	}
	if !d.usable(handles...) {
		return PipelineLayout{}, d.takeError()
	}
	o, err := create(d, d.deviceCreatePipelineLayout, d.pipelineLayoutRelease, d.device,
		&cPipelineLayoutDescriptor{bindGroupLayoutCount: len(handles), bindGroupLayouts: unsafe.SliceData(handles)})
	return PipelineLayout{o}, err
}

// CreateRenderPipeline makes a pipeline.
func (d *Device) CreateRenderPipeline(desc RenderPipelineDescriptor) (RenderPipeline, error) {
	return d.createRenderPipeline(desc, desc.Module, cPrimitiveTopologyTriangleList, nil)
}

func (d *Device) createRenderPipeline(desc RenderPipelineDescriptor, fragment ShaderModule, topology uint32, buffers []cVertexBufferLayout) (RenderPipeline, error) {
	if !d.usable(desc.Layout.handle, desc.Module.handle, fragment.handle) {
		return RenderPipeline{}, d.takeError()
	}
	target := &cColorTargetState{format: desc.Format, writeMask: cColorWriteMaskAll}
	if desc.Blend != (BlendComponent{}) {
		both := cBlendComponent{cBlendOperationAdd, desc.Blend.SrcFactor, desc.Blend.DstFactor}
		target.blend = &cBlendState{both, both}
	}
	o, err := create(d, d.deviceCreateRenderPipeline, d.renderPipelineRelease, d.device, &cRenderPipelineDescriptor{
		layout:      desc.Layout.handle,
		vertex:      cVertexState{module: desc.Module.handle, entryPoint: stringView(desc.Vertex), bufferCount: len(buffers), buffers: unsafe.SliceData(buffers)},
		primitive:   cPrimitiveState{topology: topology, frontFace: cFrontFaceCCW, cullMode: cCullModeNone},
		multisample: cMultisampleState{count: 1, mask: undefined32},
		fragment:    &cFragmentState{module: fragment.handle, entryPoint: stringView(desc.Fragment), targetCount: 1, targets: target},
	})
	return RenderPipeline{o}, err
}

func (e Extent) native() cExtent3D { return cExtent3D{uint32(e.Width), uint32(e.Height), 1} }

func (t TexelCopyTextureInfo) native() cTexelCopyTextureInfo {
	return cTexelCopyTextureInfo{texture: t.Texture.texture.handle, origin: cOrigin3D{uint32(t.X), uint32(t.Y), 0}, aspect: cTextureAspectAll}
}

func (b TexelCopyBufferInfo) native() cTexelCopyBufferInfo {
	return cTexelCopyBufferInfo{cTexelCopyBufferLayout{uint64(b.Offset), uint32(b.BytesPerRow), undefined32}, b.Buffer.handle}
}

// CreateCommandEncoder begins a recording.
func (d *Device) CreateCommandEncoder() CommandEncoder {
	if !d.usable() {
		return CommandEncoder{d: d}
	}
	return CommandEncoder{d, own(d.call(d.deviceCreateCommandEncoder, uintptr(d.device), 0))}
}
