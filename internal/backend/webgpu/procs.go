//go:build !js || nowebgpu

package webgpu

// procs holds the addresses of the library's functions.
type procs struct {
	getVersion, createInstance, instanceEnumerateAdapters, instanceRelease uintptr

	adapterGetInfo, adapterInfoFreeMembers, adapterGetLimits, adapterRequestDevice, adapterRelease uintptr

	deviceGetQueue, devicePoll, deviceDestroy, deviceRelease uintptr

	deviceCreateBuffer, bufferMapAsync, bufferGetConstMappedRange, bufferUnmap, bufferRelease uintptr

	deviceCreateTexture, textureCreateView, textureViewRelease, textureDestroy, textureRelease uintptr

	deviceCreateShaderModule, shaderModuleRelease uintptr

	deviceCreateBindGroupLayout, bindGroupLayoutRelease uintptr

	deviceCreateBindGroup, bindGroupRelease uintptr

	deviceCreatePipelineLayout, pipelineLayoutRelease uintptr

	deviceCreateRenderPipeline, renderPipelineRelease uintptr

	deviceCreateCommandEncoder, commandEncoderBeginRenderPass, commandEncoderFinish, commandEncoderRelease uintptr

	commandEncoderCopyTextureToTexture, commandEncoderCopyTextureToBuffer, commandBufferRelease uintptr

	renderPassEncoderSetPipeline, renderPassEncoderSetBindGroup, renderPassEncoderSetIndexBuffer uintptr

	renderPassEncoderDraw, renderPassEncoderDrawIndexed, renderPassEncoderEnd, renderPassEncoderRelease uintptr

	adapterHasFeature, renderPassEncoderSetVertexBuffer, renderPassEncoderSetPushConstants uintptr

	queueWriteBuffer, queueWriteTexture, queueSubmitForIndex, queueRelease uintptr

	instanceCreateSurface, surfaceGetCapabilities, surfaceCapabilitiesFreeMembers uintptr

	surfaceConfigure, surfaceGetCurrentTexture, surfacePresent, surfaceRelease uintptr
}

func (p *procs) byName() map[string]*uintptr {
	return map[string]*uintptr{
		"wgpuGetVersion":                         &p.getVersion,
		"wgpuCreateInstance":                     &p.createInstance,
		"wgpuInstanceEnumerateAdapters":          &p.instanceEnumerateAdapters,
		"wgpuInstanceRelease":                    &p.instanceRelease,
		"wgpuAdapterGetInfo":                     &p.adapterGetInfo,
		"wgpuAdapterInfoFreeMembers":             &p.adapterInfoFreeMembers,
		"wgpuAdapterGetLimits":                   &p.adapterGetLimits,
		"wgpuAdapterHasFeature":                  &p.adapterHasFeature,
		"wgpuAdapterRequestDevice":               &p.adapterRequestDevice,
		"wgpuAdapterRelease":                     &p.adapterRelease,
		"wgpuDeviceGetQueue":                     &p.deviceGetQueue,
		"wgpuDevicePoll":                         &p.devicePoll,
		"wgpuDeviceDestroy":                      &p.deviceDestroy,
		"wgpuDeviceRelease":                      &p.deviceRelease,
		"wgpuDeviceCreateBuffer":                 &p.deviceCreateBuffer,
		"wgpuBufferMapAsync":                     &p.bufferMapAsync,
		"wgpuBufferGetConstMappedRange":          &p.bufferGetConstMappedRange,
		"wgpuBufferUnmap":                        &p.bufferUnmap,
		"wgpuBufferRelease":                      &p.bufferRelease,
		"wgpuDeviceCreateTexture":                &p.deviceCreateTexture,
		"wgpuTextureCreateView":                  &p.textureCreateView,
		"wgpuTextureViewRelease":                 &p.textureViewRelease,
		"wgpuTextureDestroy":                     &p.textureDestroy,
		"wgpuTextureRelease":                     &p.textureRelease,
		"wgpuDeviceCreateShaderModule":           &p.deviceCreateShaderModule,
		"wgpuShaderModuleRelease":                &p.shaderModuleRelease,
		"wgpuDeviceCreateBindGroupLayout":        &p.deviceCreateBindGroupLayout,
		"wgpuBindGroupLayoutRelease":             &p.bindGroupLayoutRelease,
		"wgpuDeviceCreateBindGroup":              &p.deviceCreateBindGroup,
		"wgpuBindGroupRelease":                   &p.bindGroupRelease,
		"wgpuDeviceCreatePipelineLayout":         &p.deviceCreatePipelineLayout,
		"wgpuPipelineLayoutRelease":              &p.pipelineLayoutRelease,
		"wgpuDeviceCreateRenderPipeline":         &p.deviceCreateRenderPipeline,
		"wgpuRenderPipelineRelease":              &p.renderPipelineRelease,
		"wgpuDeviceCreateCommandEncoder":         &p.deviceCreateCommandEncoder,
		"wgpuCommandEncoderBeginRenderPass":      &p.commandEncoderBeginRenderPass,
		"wgpuCommandEncoderFinish":               &p.commandEncoderFinish,
		"wgpuCommandEncoderRelease":              &p.commandEncoderRelease,
		"wgpuCommandEncoderCopyTextureToTexture": &p.commandEncoderCopyTextureToTexture,
		"wgpuCommandEncoderCopyTextureToBuffer":  &p.commandEncoderCopyTextureToBuffer,
		"wgpuCommandBufferRelease":               &p.commandBufferRelease,
		"wgpuRenderPassEncoderSetPipeline":       &p.renderPassEncoderSetPipeline,
		"wgpuRenderPassEncoderSetBindGroup":      &p.renderPassEncoderSetBindGroup,
		"wgpuRenderPassEncoderSetIndexBuffer":    &p.renderPassEncoderSetIndexBuffer,
		"wgpuRenderPassEncoderSetVertexBuffer":   &p.renderPassEncoderSetVertexBuffer,
		"wgpuRenderPassEncoderSetPushConstants":  &p.renderPassEncoderSetPushConstants,
		"wgpuRenderPassEncoderDraw":              &p.renderPassEncoderDraw,
		"wgpuRenderPassEncoderDrawIndexed":       &p.renderPassEncoderDrawIndexed,
		"wgpuRenderPassEncoderEnd":               &p.renderPassEncoderEnd,
		"wgpuRenderPassEncoderRelease":           &p.renderPassEncoderRelease,
		"wgpuQueueWriteBuffer":                   &p.queueWriteBuffer,
		"wgpuQueueWriteTexture":                  &p.queueWriteTexture,
		"wgpuQueueSubmitForIndex":                &p.queueSubmitForIndex,
		"wgpuQueueRelease":                       &p.queueRelease,
		"wgpuInstanceCreateSurface":              &p.instanceCreateSurface,
		"wgpuSurfaceGetCapabilities":             &p.surfaceGetCapabilities,
		"wgpuSurfaceCapabilitiesFreeMembers":     &p.surfaceCapabilitiesFreeMembers,
		"wgpuSurfaceConfigure":                   &p.surfaceConfigure,
		"wgpuSurfaceGetCurrentTexture":           &p.surfaceGetCurrentTexture,
		"wgpuSurfacePresent":                     &p.surfacePresent,
		"wgpuSurfaceRelease":                     &p.surfaceRelease,
	}
}

// functionName returns the name of the function at address, for an error message.
func (p *procs) functionName(address uintptr) string {
	for name, entry := range p.byName() {
		if *entry == address {
			return name
		}
	}
	return "an unknown function"
}
