//go:build !js || nowebgpu

package webgpu

import (
	"cmp"
	"errors"
	"fmt"
	"unsafe"
)

// maxInFlight is how many submissions may be unfinished: enough to keep the GPU
// busy while the next is recorded.
const maxInFlight = 3

// WriteBuffer copies data, a multiple of 4 bytes, to a byte offset of a buffer
// ahead of the next submission.
func WriteBuffer[T any](d *Device, buffer Buffer, offset int, data []T) {
	if len(data) > 0 && d.usable(buffer.handle) {
		d.call(d.queueWriteBuffer, uintptr(d.queue), uintptr(buffer.handle), uintptr(offset),
			ref(&d.caller, &data[0]), uintptr(len(data))*unsafe.Sizeof(data[0]))
	}
}

// WriteTexture copies rows of data to a texture ahead of the next submission.
func WriteTexture[T any](d *Device, dst TexelCopyTextureInfo, data []T, bytesPerRow int, size Extent) {
	c, s := &d.caller, &d.scratch
	s.dst, s.buffer, s.extent = dst.native(), TexelCopyBufferInfo{BytesPerRow: bytesPerRow}.native(), size.native()
	if len(data) > 0 && d.usable(s.dst.texture) {
		d.call(d.queueWriteTexture, uintptr(d.queue), ref(c, &s.dst), ref(c, &data[0]), uintptr(len(data))*unsafe.Sizeof(data[0]),
			ref(c, &s.buffer.layout), ref(c, &s.extent))
	}
}

// Submit finishes and releases e, and queues its commands. It waits only while
// too many earlier submissions are unfinished.
func (d *Device) Submit(e CommandEncoder) error {
	if !d.usable(e.handle) {
		d.drop(d.commandEncoderRelease, &e.handle)
		return d.takeError()
	}
	if d.inFlight[0] != 0 {
		d.call(d.devicePoll, uintptr(d.device), 1, ref(&d.caller, &d.inFlight[0]))
	}
	// Finishing reports both invalid commands and a lost device.
	commands := &d.scratch.commands
	*commands = own(d.call(d.commandEncoderFinish, uintptr(e.handle), 0))
	err := d.takeError()
	if err == nil {
		copy(d.inFlight[:], d.inFlight[1:])
		d.inFlight[maxInFlight-1] = uint64(d.call(d.queueSubmitForIndex, uintptr(d.queue), 1, ref(&d.caller, commands)))
		err = d.lost
	}
	d.drop(d.commandBufferRelease, commands)
	d.drop(d.commandEncoderRelease, &e.handle)
	return err
}

// Wait returns when all submitted work is done.
func (d *Device) Wait() error {
	d.probe() // polling would not report a loss, or would panic on it
	if d.lost == nil {
		d.call(d.devicePoll, uintptr(d.device), 1, 0)
		clear(d.inFlight[:])
	}
	return d.takeError()
}

// MapRead waits for all submitted work and returns the first size bytes of b, a
// multiple of 4. They are valid until [Buffer.Unmap].
func (b Buffer) MapRead(size int) ([]byte, error) {
	if b.d == nil {
		return nil, errReleased
	}
	d, s := b.d, &b.d.scratch
	if err := d.takeError(); err != nil {
		return nil, err
	}
	s.mapStatus = 0
	s.mapped = cBufferMapCallbackInfo{mode: cCallbackModeAllowSpontaneous, callback: storeStatus, userdata1: ref(&d.caller, &s.mapStatus)}
	callByValue(&d.caller, d.bufferMapAsync, &s.mapped, uintptr(b.handle), cMapModeRead, 0, uintptr(size))
	if err := d.Wait(); err != nil {
		return nil, err
	}
	if s.mapStatus != cMapAsyncStatusSuccess {
		return nil, fmt.Errorf("webgpu: mapping a buffer failed with status %d", s.mapStatus)
	}
	address := d.call(d.bufferGetConstMappedRange, uintptr(b.handle), 0, uintptr(size))
	if address == 0 {
		return nil, cmp.Or(d.lost, errors.New("webgpu: a mapped buffer has no memory"))
	}
	return unsafe.Slice(pointerAt[byte](address), size), nil
}

// Unmap ends a successful [Buffer.MapRead].
func (b Buffer) Unmap() { b.d.call(b.d.bufferUnmap, uintptr(b.handle)) }
