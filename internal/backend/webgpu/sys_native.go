//go:build (linux || darwin || windows) && !android && !ios && (amd64 || arm64) && !nowebgpu

package webgpu

import (
	"runtime"

	"github.com/ebitengine/purego"
)

const supported = true

// storeStatus is the address of a WGPUBufferMapCallback that stores its status
// at userdata1. It is in assembly because calling back into Go allocates.
var storeStatus uintptr

func syscallN(fn uintptr, args []uintptr) uintptr {
	result, _, _ := purego.SyscallN(fn, args...)
	return result
}

// newWordCallback makes a C function of up to four integer parameters. It is never freed.
func newWordCallback(fn func(a, b, c, d uintptr) uintptr) uintptr { return purego.NewCallback(fn) }

// newCallback makes a C function of the form that the callbacks for requests,
// errors and loss share. It is never freed.
func newCallback(fn func(first, second uintptr, message cStringView, userdata uintptr)) uintptr {
	if runtime.GOOS == "windows" && runtime.GOARCH == "amd64" {
		return purego.NewCallback(func(first, second uintptr, message *cStringView, userdata, _ uintptr) uintptr {
			fn(first, second, *message, userdata)
			return 0
		})
	}
	return purego.NewCallback(func(first, second uintptr, data *byte, length, userdata, _ uintptr) uintptr {
		fn(first, second, cStringView{data, length}, userdata)
		return 0
	})
}
