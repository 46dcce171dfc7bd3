//go:build (linux || darwin) && !android && !ios && (amd64 || arm64) && !nowebgpu

package webgpu

import (
	"os"
	"runtime"

	"github.com/ebitengine/purego"
)

func dlopen(file string) (uintptr, error) {
	return purego.Dlopen(file, purego.RTLD_NOW|purego.RTLD_LOCAL)
}

func dlsym(lib uintptr, name string) (uintptr, error) { return purego.Dlsym(lib, name) }

// quietWayland is called between making an instance and asking for an adapter.
// Mesa then looks for a Wayland display, and without XDG_RUNTIME_DIR libwayland
// prints an error. Where the process can have no Wayland connection, nothing is
// lost by giving libwayland a log handler that does nothing.
func quietWayland(doNothing uintptr) {
	if runtime.GOOS != "linux" || os.Getenv("XDG_RUNTIME_DIR")+os.Getenv("WAYLAND_DISPLAY")+os.Getenv("WAYLAND_SOCKET") != "" {
		return
	}
	if setHandler := loadedSymbol("libwayland-client.so.0", "wl_log_set_handler_client"); setHandler != 0 {
		syscallN(setHandler, []uintptr{doNothing})
	}
}

// loadedSymbol returns a function of a library that Linux has already loaded, or 0.
func loadedSymbol(library, name string) uintptr {
	if runtime.GOOS != "linux" {
		return 0
	}
	const onlyIfLoaded = 0x4 // RTLD_NOLOAD
	lib, err := purego.Dlopen(library, purego.RTLD_NOW|onlyIfLoaded)
	if err != nil {
		return 0
	}
	address, _ := dlsym(lib, name)
	return address
}
