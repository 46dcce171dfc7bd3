//go:build !nowebgpu

package webgpu

import (
	"syscall/js"
	"unsafe"
)

// Each call of syscall/js costs about a microsecond, and each object that it
// returns a finalizer, so frames build no descriptors. Those that they use are made
// once, and take their numbers from views of one array, which one copy fills.
type arguments struct {
	numbers struct {
		source, destination, size [2]float64
		color                     [4]float64
	}
	bytes                            js.Value
	source, destination, size, color js.Value

	// layout is a GPUTexelCopyBufferLayout, and commands a list of one.
	layout, commands js.Value
	bytesPerRow      int
	// staging carries data to the queue, which copies it.
	staging     js.Value
	stagingSize int
}

// maxStaging bounds what is kept for uploads. It holds a piece of an image.
const maxStaging = 2 << 20

var uint8Array = js.Global().Get("Uint8Array")

func bytesOf[T any](data []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(data))), len(data)*int(unsafe.Sizeof(data[0])))
}

func (a *arguments) init() {
	a.bytes = uint8Array.New(unsafe.Sizeof(a.numbers))
	view := func(offset uintptr, length int) js.Value {
		return js.Global().Get("Float64Array").New(a.bytes.Get("buffer"), offset, length)
	}
	a.source, a.destination = view(unsafe.Offsetof(a.numbers.source), 2), view(unsafe.Offsetof(a.numbers.destination), 2)
	a.size, a.color = view(unsafe.Offsetof(a.numbers.size), 2), view(unsafe.Offsetof(a.numbers.color), 4)
	a.layout, a.commands = js.ValueOf(props{}), js.ValueOf(list{nil})
}

func (a *arguments) send() { js.CopyBytesToJS(a.bytes, bytesOf(unsafe.Slice(&a.numbers, 1))) }

// setCopy sets the origins and the size of a copy.
func (a *arguments) setCopy(src, dst TexelCopyTextureInfo, size Extent) {
	pair := func(x, y int) [2]float64 { return [2]float64{float64(x), float64(y)} }
	n := &a.numbers
	n.source, n.destination, n.size = pair(src.X, src.Y), pair(dst.X, dst.Y), pair(size.Width, size.Height)
	a.send()
}

// copyInfo returns *kept, a GPUTexelCopyTextureInfo for t.
func copyInfo(kept *js.Value, t Texture, origin js.Value) js.Value {
	if kept.IsUndefined() {
		*kept = js.ValueOf(props{"texture": t.texture.value, "origin": origin})
	}
	return *kept
}

func (a *arguments) from(t Texture) js.Value { return copyInfo(&t.texture.asSource, t, a.source) }

func (a *arguments) to(t Texture) js.Value {
	return copyInfo(&t.texture.asDestination, t, a.destination)
}

func (a *arguments) rows(bytesPerRow int) js.Value {
	if a.bytesPerRow != bytesPerRow {
		a.bytesPerRow = bytesPerRow
		a.layout.Set("bytesPerRow", bytesPerRow)
	}
	return a.layout
}

// attachment returns a GPURenderPassColorAttachment.
func (a *arguments) attachment(view js.Value, loadOp string) js.Value {
	return js.ValueOf(props{"view": view, "loadOp": loadOp, "storeOp": "store", "clearValue": a.color})
}

func passOf(attachment js.Value) js.Value {
	return js.ValueOf(props{"colorAttachments": list{attachment}})
}

// pass returns a GPURenderPassDescriptor.
func (a *arguments) pass(desc RenderPassDescriptor) js.Value {
	view := desc.Target.view
	kept, loadOp := &view.loadPass, "load"
	if v := desc.ClearValue; desc.Clear {
		kept, loadOp = &view.clearPass, "clear"
		if color := [4]float64{v.R, v.G, v.B, v.A}; color != a.numbers.color {
			a.numbers.color = color
			a.send()
		}
	}
	if kept.IsUndefined() {
		*kept = passOf(a.attachment(view.value, loadOp))
	}
	return *kept
}

// stage returns an array that starts with data.
func (a *arguments) stage(data []byte) js.Value {
	array := a.staging
	if len(data) > a.stagingSize {
		size := max(len(data), min(2*len(data), maxStaging))
		if array = uint8Array.New(size); size <= maxStaging {
			a.staging, a.stagingSize = array, size
		}
	}
	js.CopyBytesToJS(array, data)
	return array
}
