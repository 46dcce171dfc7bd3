//go:build !js || nowebgpu

package webgpu

// A CommandEncoder records commands. Each must be given to [Device.Submit] once.
type CommandEncoder struct {
	d      *Device
	handle handle
}

// CopyTextureToTexture copies between two different textures.
func (e CommandEncoder) CopyTextureToTexture(src, dst TexelCopyTextureInfo, size Extent) {
	d, c, s := e.d, &e.d.caller, &e.d.scratch
	s.src, s.dst, s.extent = src.native(), dst.native(), size.native()
	if d.usable(e.handle, s.src.texture, s.dst.texture) {
		d.call(d.commandEncoderCopyTextureToTexture, uintptr(e.handle), ref(c, &s.src), ref(c, &s.dst), ref(c, &s.extent))
	}
}

// CopyTextureToBuffer copies to rows that are aligned to [BytesPerRowAlignment].
func (e CommandEncoder) CopyTextureToBuffer(src TexelCopyTextureInfo, dst TexelCopyBufferInfo, size Extent) {
	d, c, s := e.d, &e.d.caller, &e.d.scratch
	s.src, s.buffer, s.extent = src.native(), dst.native(), size.native()
	if d.usable(e.handle, s.src.texture, s.buffer.buffer) {
		d.call(d.commandEncoderCopyTextureToBuffer, uintptr(e.handle), ref(c, &s.src), ref(c, &s.buffer), ref(c, &s.extent))
	}
}

// A RenderPassEncoder records one pass. It must be ended once.
type RenderPassEncoder struct {
	d      *Device
	handle handle
}

// BeginRenderPass begins a pass.
func (e CommandEncoder) BeginRenderPass(desc RenderPassDescriptor) RenderPassEncoder {
	d, s, v := e.d, &e.d.scratch, desc.ClearValue
	if !d.usable(e.handle, desc.Target.view.handle) {
		return RenderPassEncoder{d: d}
	}
	s.attachment = cRenderPassColorAttachment{
		view: desc.Target.view.handle, depthSlice: undefined32,
		loadOp: cLoadOpLoad, storeOp: cStoreOpStore, clearValue: cColor{v.R, v.G, v.B, v.A},
	}
	if desc.Clear {
		s.attachment.loadOp = cLoadOpClear
	}
	s.pass = cRenderPassDescriptor{colorAttachmentCount: 1, colorAttachments: &s.attachment}
	return RenderPassEncoder{d, own(d.call(d.commandEncoderBeginRenderPass, uintptr(e.handle), ref(&d.caller, &s.pass)))}
}

// SetPipeline sets the pipeline of the draws that follow.
func (p RenderPassEncoder) SetPipeline(pipeline RenderPipeline) {
	if d := p.d; d.usable(p.handle, pipeline.handle) {
		d.call(d.renderPassEncoderSetPipeline, uintptr(p.handle), uintptr(pipeline.handle))
	}
}

// SetBindGroup sets a bind group of the draws that follow.
func (p RenderPassEncoder) SetBindGroup(index int, group BindGroup) {
	if d := p.d; d.usable(p.handle, group.handle) {
		d.call(d.renderPassEncoderSetBindGroup, uintptr(p.handle), uintptr(index), uintptr(group.handle), 0, 0)
	}
}

// SetIndexBuffer sets a whole buffer of 32-bit indices.
func (p RenderPassEncoder) SetIndexBuffer(buffer Buffer) {
	if d := p.d; d.usable(p.handle, buffer.handle) {
		d.call(d.renderPassEncoderSetIndexBuffer, uintptr(p.handle), uintptr(buffer.handle), cIndexFormatUint32, 0, ^uintptr(0))
	}
}

// Draw draws a range of vertices once, without indices, as the instance with this index.
func (p RenderPassEncoder) Draw(vertexCount, firstVertex, instance int) {
	if d := p.d; d.usable(p.handle) {
		d.call(d.renderPassEncoderDraw, uintptr(p.handle), uintptr(vertexCount), 1, uintptr(firstVertex), uintptr(instance))
	}
}

// DrawIndexed draws one instance.
func (p RenderPassEncoder) DrawIndexed(indexCount, firstIndex int) {
	if d := p.d; d.usable(p.handle) {
		d.call(d.renderPassEncoderDrawIndexed, uintptr(p.handle), uintptr(indexCount), 1, uintptr(firstIndex), 0, 0)
	}
}

// End ends the pass and releases it.
func (p RenderPassEncoder) End() {
	if p.handle != 0 {
		p.d.call(p.d.renderPassEncoderEnd, uintptr(p.handle))
		p.d.drop(p.d.renderPassEncoderRelease, &p.handle)
	}
}
