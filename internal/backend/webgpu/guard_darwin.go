//go:build !ios && (amd64 || arm64) && !nowebgpu

package webgpu

import (
	"cmp"
	"errors"
	"slices"
	"structs"
	"unsafe"

	"github.com/ebitengine/purego"
)

// A tlvDescriptor describes one thread-local variable. thunk, called with the
// descriptor's address, returns that of the calling thread's copy.
type tlvDescriptor struct {
	_     structs.HostLayout
	thunk uintptr
	_     [2]uintptr
}

// inspectLibrary reads the sections of the Mach-O image that holds exportAddress.
func inspectLibrary(_ uintptr, _ string, exportAddress uintptr) (*libraryImage, error) {
	var (
		dladdr         func(address uintptr, info *[4]uintptr) int32
		getSectionData func(header uintptr, segment, section string, size *uintptr) uintptr
		info           [4]uintptr // Dl_info, whose second word is the image's header
	)
	purego.RegisterLibFunc(&dladdr, purego.RTLD_DEFAULT, "dladdr")
	purego.RegisterLibFunc(&getSectionData, purego.RTLD_DEFAULT, "getsectiondata")
	abort, err := dlsym(purego.RTLD_DEFAULT, "abort")
	if err != nil {
		return nil, err
	}
	if dladdr(exportAddress, &info) == 0 {
		return nil, errors.New("dladdr does not know the library")
	}
	findSection := func(segment, section string) (start, size uintptr) {
		start = getSectionData(info[1], segment, section, &size)
		return start, size
	}

	image := &libraryImage{getTLSBlock: func() uintptr { return 0 }}
	for _, segment := range []string{"__DATA_CONST", "__DATA"} {
		for _, section := range []string{"__got", "__la_symbol_ptr"} {
			start, size := findSection(segment, section)
			for entry := start; entry < start+size; entry += 8 {
				if *pointerAt[uintptr](entry) == abort {
					slot := importSlot{pointerAt[uintptr](entry), segment == "__DATA_CONST"}
					image.fatalImports = append(image.fatalImports, slot)
				}
			}
		}
	}

	// dyld copies the initialised and the zero-filled section, which are adjacent,
	// into one block for each thread.
	dataStart, dataSize := findSection("__DATA", "__thread_data")
	bssStart, bssSize := findSection("__DATA", "__thread_bss")
	variablesStart, variablesSize := findSection("__DATA", "__thread_vars")
	if variablesSize == 0 {
		return image, nil
	}
	start := cmp.Or(dataStart, bssStart)
	image.tlsTemplate = unsafe.Slice(pointerAt[byte](start), max(dataStart+dataSize, bssStart+bssSize)-start)
	descriptors := unsafe.Slice(pointerAt[tlvDescriptor](variablesStart), variablesSize/unsafe.Sizeof(tlvDescriptor{}))
	image.getTLSBlock = func() uintptr {
		addresses := make([]uintptr, len(descriptors))
		for i := range descriptors {
			addresses[i], _, _ = purego.SyscallN(descriptors[i].thunk, uintptr(unsafe.Pointer(&descriptors[i])))
		}
		return slices.Min(addresses)
	}
	return image, nil
}
