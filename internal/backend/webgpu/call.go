//go:build !js || nowebgpu

package webgpu

import (
	"runtime"
	"unsafe"
)

// A caller calls C without allocating. It lives on the heap.
type caller struct {
	*procs
	callbackState
	args             [18]uintptr
	retainedPointers []unsafe.Pointer
}

// ref returns the address of *p as an argument for the next call. Storing p
// makes the compiler put *p, and all that it points to, on the heap, where
// nothing moves, and keeps it alive until that call has returned.
func ref[T any](c *caller, p *T) uintptr {
	c.retainedPointers = append(c.retainedPointers, unsafe.Pointer(p))
	return uintptr(unsafe.Pointer(p))
}

// call calls fn. If the library panics, the result is 0 and the device is lost.
func (c *caller) call(fn uintptr, args ...uintptr) uintptr {
	result, ok := c.tryCall(fn, args...)
	if !ok {
		c.markLost(c.functionName(fn) + " failed")
	}
	return result
}

// tryCall is call for a function whose panic need not mean that the device is lost.
func (c *caller) tryCall(fn uintptr, args ...uintptr) (result uintptr, ok bool) {
	result, ok = callGuarded(fn, c.args[:copy(c.args[:], args)])
	clear(c.retainedPointers)
	c.retainedPointers = c.retainedPointers[:0]
	return result, ok
}

// callByValue calls a function whose last parameter is a struct of more than
// 16 bytes. The System V ABI for amd64 copies it to the stack, which follows six
// registers. The other ABIs pass a pointer to a copy that the callee may change.
func callByValue[T any](c *caller, fn uintptr, last *T, args ...uintptr) {
	var all [len(c.args)]uintptr
	n := copy(all[:], args)
	all[n] = ref(c, last)
	n++
	if runtime.GOARCH == "amd64" && runtime.GOOS != "windows" {
		n = 6 + copy(all[6:], unsafe.Slice((*uintptr)(unsafe.Pointer(last)), unsafe.Sizeof(*last)/8))
	}
	c.call(fn, all[:n]...)
}
