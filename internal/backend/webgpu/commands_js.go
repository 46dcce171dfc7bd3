//go:build !nowebgpu

package webgpu

import "syscall/js"

// WriteBuffer copies data, a multiple of 4 bytes, to a byte offset of a buffer
// ahead of the next submission.
func WriteBuffer[T any](d *Device, buffer Buffer, offset int, data []T) {
	if b := bytesOf(data); len(b) > 0 && d.usable(buffer.object) {
		d.queue.Call("writeBuffer", buffer.value, offset, d.args.stage(b), 0, len(b))
	}
}

// WriteTexture copies rows of data to a texture ahead of the next submission.
func WriteTexture[T any](d *Device, dst TexelCopyTextureInfo, data []T, bytesPerRow int, size Extent) {
	if a, b := &d.args, bytesOf(data); len(b) > 0 && d.usable(dst.Texture.texture) {
		a.setCopy(TexelCopyTextureInfo{}, dst, size)
		d.queue.Call("writeTexture", a.to(dst.Texture), a.stage(b[:min(len(b), size.Height*bytesPerRow)]), a.rows(bytesPerRow), a.size)
	}
}

// A CommandEncoder records commands. Each must be given to [Device.Submit] once.
type CommandEncoder struct {
	d     *Device
	value js.Value
}

// CreateCommandEncoder begins a recording.
func (d *Device) CreateCommandEncoder() CommandEncoder {
	return CommandEncoder{d, d.device.Call("createCommandEncoder")}
}

// CopyTextureToTexture copies between two different textures.
func (e CommandEncoder) CopyTextureToTexture(src, dst TexelCopyTextureInfo, size Extent) {
	if a := &e.d.args; e.d.usable(src.Texture.texture, dst.Texture.texture) {
		a.setCopy(src, dst, size)
		e.value.Call("copyTextureToTexture", a.from(src.Texture), a.to(dst.Texture), a.size)
	}
}

// CopyTextureToBuffer copies to rows that are aligned to [BytesPerRowAlignment].
func (e CommandEncoder) CopyTextureToBuffer(src TexelCopyTextureInfo, dst TexelCopyBufferInfo, size Extent) {
	if a := &e.d.args; e.d.usable(src.Texture.texture, dst.Buffer.object) {
		a.setCopy(src, TexelCopyTextureInfo{}, size)
		e.value.Call("copyTextureToBuffer", a.from(src.Texture), props{"buffer": dst.Buffer.value, "offset": dst.Offset, "bytesPerRow": dst.BytesPerRow}, a.size)
	}
}

// Submit finishes e and queues its commands. It never waits.
func (d *Device) Submit(e CommandEncoder) error {
	if err := d.takeError(); err != nil {
		return err
	}
	d.args.commands.SetIndex(0, e.value.Call("finish"))
	d.queue.Call("submit", d.args.commands)
	return nil
}

// A RenderPassEncoder records one pass. It must be ended once.
type RenderPassEncoder struct {
	d     *Device
	value js.Value // undefined if the pass could not begin
}

// BeginRenderPass begins a pass.
func (e CommandEncoder) BeginRenderPass(desc RenderPassDescriptor) RenderPassEncoder {
	if !e.d.usable(desc.Target.view) {
		return RenderPassEncoder{d: e.d}
	}
	return RenderPassEncoder{e.d, e.value.Call("beginRenderPass", e.d.args.pass(desc))}
}

func (p RenderPassEncoder) usable(objects ...object) bool {
	return !p.value.IsUndefined() && p.d.usable(objects...)
}

// SetPipeline sets the pipeline of the draws that follow.
func (p RenderPassEncoder) SetPipeline(pipeline RenderPipeline) {
	if p.usable(pipeline.object) {
		p.value.Call("setPipeline", pipeline.value)
	}
}

// SetBindGroup sets a bind group of the draws that follow.
func (p RenderPassEncoder) SetBindGroup(index int, group BindGroup) {
	if p.usable(group.object) {
		p.value.Call("setBindGroup", index, group.value)
	}
}

// SetIndexBuffer sets a whole buffer of 32-bit indices.
func (p RenderPassEncoder) SetIndexBuffer(buffer Buffer) {
	if p.usable(buffer.object) {
		p.value.Call("setIndexBuffer", buffer.value, indexFormat)
	}
}

var indexFormat = js.ValueOf("uint32")

// Draw draws a range of vertices once, without indices, as the instance with this index.
func (p RenderPassEncoder) Draw(vertexCount, firstVertex, instance int) {
	if p.usable() {
		p.value.Call("draw", vertexCount, 1, firstVertex, instance)
	}
}

// DrawIndexed draws one instance.
func (p RenderPassEncoder) DrawIndexed(indexCount, firstIndex int) {
	if p.usable() {
		p.value.Call("drawIndexed", indexCount, 1, firstIndex)
	}
}

// End ends the pass.
func (p RenderPassEncoder) End() {
	if p.usable() {
		p.value.Call("end")
	}
}

// MapRead waits for all submitted work and returns the first size bytes of b, a
// multiple of 4. They are valid until [Buffer.Unmap].
func (b Buffer) MapRead(size int) ([]byte, error) {
	if !b.live() {
		return nil, errReleased
	}
	if err := b.d.takeError(); err != nil {
		return nil, err
	}
	const modeRead = 1
	if err := b.d.finish(b.value.Call("mapAsync", modeRead, 0, size)); err != nil {
		return nil, err
	}
	if len(b.mapped) < size {
		b.mapped = make([]byte, b.value.Get("size").Int())
	}
	// A device that is destroyed unmaps its buffers.
	if err := try(func() { js.CopyBytesToGo(b.mapped[:size], uint8Array.New(b.value.Call("getMappedRange", 0, size))) }); err != nil {
		return nil, b.d.explain(err)
	}
	return b.mapped[:size], nil
}

// Unmap ends a successful [Buffer.MapRead].
func (b Buffer) Unmap() { b.value.Call("unmap") }
