//go:build !(js || ((linux || darwin || windows) && !android && !ios && (amd64 || arm64))) || nowebgpu

package webgpu

import "errors"

// Where wgpu-native cannot be loaded, Open fails before it reaches the rest.
const (
	supported   = false
	storeStatus = 0
)

func dlopen(string) (uintptr, error)                                   { return 0, errors.ErrUnsupported }
func dlsym(uintptr, string) (uintptr, error)                           { return 0, errors.ErrUnsupported }
func syscallN(uintptr, []uintptr) uintptr                              { return 0 }
func newCallback(func(uintptr, uintptr, cStringView, uintptr)) uintptr { return 0 }
func quietWayland(uintptr)                                             {}
func loadedSymbol(string, string) uintptr                              { return 0 }

func newWordCallback(func(a, b, c, d uintptr) uintptr) uintptr { return 0 }
func inspectLibrary(uintptr, string, uintptr) (*libraryImage, error) {
	return nil, errors.ErrUnsupported
}
func (importSlot) store(uintptr) error { return errors.ErrUnsupported }
