//go:build !js || nowebgpu

package webgpu

// wgpu-native has no way to report an error from a submission, a wait, a release or
// a surface function: it panics, and a Rust panic that reaches a C function aborts
// the process. This file turns such a panic into the result of the call.
//
// When the library is loaded, its own import of abort (on Windows, of the function
// that throws) is redirected to a Go callback. That starts a Go panic, which discards
// the library's stack frames and is recovered in callGuarded. So a call stays on its
// thread and costs one defer, and no signal handler is involved: an abort anywhere
// else, a driver's included, ends the process as it always does.
//
// Rust counts panics in thread-local storage, and while the count is not zero
// wgpu-native frees nothing. The callback therefore gives the thread a new copy of
// the library's thread-local variables.

import (
	"errors"
	"reflect"
	"runtime"
	"unsafe"
)

// A libraryImage locates the parts of the loaded library that the guard changes.
type libraryImage struct {
	// fatalImports are the import table entries of the functions that end a panic.
	fatalImports []importSlot
	// tlsTemplate holds the initial values of the thread-local variables, and
	// getTLSBlock returns the address of the calling thread's copy, or 0.
	tlsTemplate []byte
	getTLSBlock func() uintptr
}

// An importSlot holds the address of an imported function.
type importSlot struct {
	entry      *uintptr
	isReadOnly bool
}

// libraryPanic is the value of the Go panic that replaces the library's.
type libraryPanic struct{}

// installGuard redirects the fatal imports of the library that dlopen returned for
// file. exportAddress is that of its wgpuGetVersion.
func installGuard(library uintptr, file string, exportAddress uintptr) error {
	image, err := inspectLibrary(library, file, exportAddress)
	if err != nil {
		return err
	}
	if len(image.fatalImports) == 0 {
		return errors.New("it imports no function that ends a panic")
	}
	for _, slot := range image.fatalImports {
		if err := slot.store(image.newInterceptor(*slot.entry)); err != nil {
			return err
		}
	}
	return nil
}

// newInterceptor returns a C function to stand for original, which it calls on
// behalf of any other user of the library in the process.
func (image *libraryImage) newInterceptor(original uintptr) uintptr {
	return newWordCallback(func(a, b, c, d uintptr) uintptr {
		if !isInGuardedCall() {
			return syscallN(original, []uintptr{a, b, c, d})
		}
		// A callback runs on the thread that called it.
		if block := image.getTLSBlock(); block != 0 {
			copy(unsafe.Slice(pointerAt[byte](block), len(image.tlsTemplate)), image.tlsTemplate)
		}
		panic(libraryPanic{})
	})
}

// callGuarded calls the C function fn. If the library panics, ok is false.
func callGuarded(fn uintptr, args []uintptr) (result uintptr, ok bool) {
	defer func() {
		if ok {
			return
		}
		if value := recover(); value != (libraryPanic{}) {
			panic(value)
		}
	}()
	return syscallN(fn, args), true
}

// isInGuardedCall reports whether callGuarded is on the goroutine's stack.
func isInGuardedCall() bool {
	var callers [64]uintptr // a callback is about ten frames above the call that causes it
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers[:])])
	for {
		frame, more := frames.Next()
		if frame.Entry == reflect.ValueOf(callGuarded).Pointer() {
			return true
		}
		if !more {
			return false
		}
	}
}

// pointerAt converts the address of memory that Go does not manage.
func pointerAt[T any](address uintptr) *T { return *(**T)(unsafe.Pointer(&address)) }
