//go:build (amd64 || arm64) && !nowebgpu

package webgpu

import "golang.org/x/sys/windows"

// dlopen keeps the search for the library's own dependencies out of the working
// directory too.
func dlopen(file string) (uintptr, error) {
	lib, err := windows.LoadLibraryEx(file, 0, windows.LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR|windows.LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
	return uintptr(lib), err
}

func dlsym(lib uintptr, name string) (uintptr, error) {
	return windows.GetProcAddress(windows.Handle(lib), name)
}

func quietWayland(uintptr) {}

// loadedSymbol returns a function of a library that is already loaded, or 0.
func loadedSymbol(library, name string) uintptr {
	var module windows.Handle
	if windows.GetModuleHandleEx(0, windows.StringToUTF16Ptr(library), &module) != nil {
		return 0
	}
	address, _ := dlsym(uintptr(module), name)
	return address
}
