//go:build !js || nowebgpu

package webgpu

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// A Device is an instance, one of its adapters, and a device with its queue.
// It belongs to one goroutine at a time.
type Device struct {
	caller

	instance, adapter, device, queue handle

	info     AdapterInfo
	limits   Limits
	extended bool
	objects  int
	// inFlight holds the indices of the latest submissions, oldest first.
	inFlight [maxInFlight]uint64

	// What the calls of every frame pass by reference.
	scratch struct {
		pass       cRenderPassDescriptor
		attachment cRenderPassColorAttachment
		src, dst   cTexelCopyTextureInfo
		buffer     cTexelCopyBufferInfo
		extent     cExtent3D
		mapped     cBufferMapCallbackInfo
		mapStatus  uint32
		commands   handle
	}
}

// request calls a function that answers through a callback.
func (d *Device) request(fn uintptr, from handle, descriptor uintptr) (handle, error) {
	info := &cBufferMapCallbackInfo{mode: cCallbackModeAllowSpontaneous, callback: callbacks().request, userdata1: d.id}
	d.result = 0
	callByValue(&d.caller, fn, info, uintptr(from), descriptor)
	if err := d.takeError(); err != nil || d.result != 0 {
		return d.result, err
	}
	return 0, errors.New("the request was not answered")
}

func (d *Device) requestDevice() (err error) {
	limits := new(cLimits)
	d.call(d.adapterGetLimits, uintptr(d.adapter), ref(&d.caller, limits))
	d.limits.MaxTextureDimension2D = int(limits.maxTextureDimension2D)

	// An undefined limit, which has every bit set, takes its default.
	limits.maxTextureDimension1D, limits.maxBufferSize = undefined32, wholeSize
	limits.maxUniformBufferBindingSize = [2]uint64{wholeSize, wholeSize}
	for _, run := range [][]uint32{limits.maxTextureDimension3D[:], limits.minUniformBufferOffsetAlignment[:], limits.maxVertexAttributes[:]} {
		for i := range run {
			run[i] = undefined32
		}
	}
	descriptor := &cDeviceDescriptor{
		requiredLimits:              limits,
		deviceLostCallbackInfo:      cBufferMapCallbackInfo{mode: cCallbackModeAllowSpontaneous, callback: callbacks().lost, userdata1: d.id},
		uncapturedErrorCallbackInfo: cUncapturedErrorCallbackInfo{callback: callbacks().uncaptured, userdata1: d.id},
	}
	d.extend(descriptor)
	if d.device, err = d.request(d.adapterRequestDevice, d.adapter, ref(&d.caller, descriptor)); err != nil {
		return fmt.Errorf("webgpu: %s gives no device: %w", d.info.Name, err)
	}
	d.queue = own(d.call(d.deviceGetQueue, uintptr(d.device)))
	return nil
}

// takeError returns the loss of the device, or else the pending error, which it clears.
func (d *Device) takeError() error {
	err := d.err
	if err != nil && d.device != 0 {
		d.probe() // some calls report a loss as a validation error
	}
	d.err = nil
	return cmp.Or(d.lost, err)
}

// probe finds out whether the device is lost. Making an encoder always reports that.
func (d *Device) probe() {
	e := d.CreateCommandEncoder()
	d.drop(d.commandEncoderRelease, &e.handle)
}

// Err returns the loss of the device, if it is known to be lost. It does not wait.
func (d *Device) Err() error {
	d.probe()
	return d.lost
}

// OnLoss does nothing: the library reports only during calls.
func (d *Device) OnLoss(func()) {}

// Objects returns how many of the device's objects have not been released.
func (d *Device) Objects() int { return d.objects }

// AdapterInfo describes the device's adapter.
func (d *Device) AdapterInfo() AdapterInfo { return d.info }

// Limits returns the device's limits.
func (d *Device) Limits() Limits { return d.limits }

// Destroy loses the device, which finds that out as it would any other loss.
// Its objects must still be released.
func (d *Device) Destroy() {
	if d.device != 0 && d.lost == nil {
		d.call(d.deviceDestroy, uintptr(d.device))
	}
}

// Release gives the device back, after its objects. It may be called again.
func (d *Device) Release() {
	d.releaseAdapter()
	d.drop(d.instanceRelease, &d.instance)
	d.unregister()
	trimCHeap()
	d.lost = fmt.Errorf("%w: it was released", ErrDeviceLost)
}

// releaseAdapter releases all but the instance. Releasing a device waits for it, and
// panics if its driver cannot answer; it is then freed with the instance.
func (d *Device) releaseAdapter() {
	d.drop(d.queueRelease, &d.queue)
	d.drop(d.deviceRelease, &d.device)
	d.drop(d.adapterRelease, &d.adapter)
	d.extended = false
}

// trimCHeap makes glibc return free memory to the system. It keeps what a device freed
// in the arenas of the threads that used it, and the next device uses other threads.
func trimCHeap() {
	if trim := loadedSymbol("libc.so.6", "malloc_trim"); trim != 0 {
		syscallN(trim, []uintptr{0})
	}
}

// usable reports whether a call may be made with these handles. The library
// panics on a null one, so that becomes the pending error.
func (d *Device) usable(handles ...handle) bool {
	if d.lost != nil {
		return false
	}
	if slices.Contains(handles, 0) {
		if d.err == nil {
			d.err = errReleased
		}
		return false
	}
	return true
}

// drop releases *h, if it is set, with the function fn.
func (d *Device) drop(fn uintptr, h *handle) {
	if *h != 0 {
		d.call(fn, uintptr(disown(h)))
	}
}
