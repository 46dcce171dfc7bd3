//go:build (amd64 || arm64) && !nowebgpu

package webgpu

import (
	"debug/pe"
	"structs"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A tlsDirectory is an IMAGE_TLS_DIRECTORY64.
type tlsDirectory struct {
	_                          structs.HostLayout
	templateStart, templateEnd uintptr
	index                      *uint32
	_                          uintptr
	zeroFillSize               uint32
}

// inspectLibrary reads the headers of the module library. Rust aborts on Windows with
// __fastfail, which nothing can intercept, so the fatal imports are those that throw
// the panic: the C runtime's or, if that is linked statically, the system's.
func inspectLibrary(library uintptr, _ string, _ uintptr) (*libraryImage, error) {
	const signatureOffsetField, signatureSize = 0x3c, 4
	fileHeader := library + uintptr(*pointerAt[uint32](library + signatureOffsetField)) + signatureSize
	directories := &pointerAt[pe.OptionalHeader64](fileHeader + unsafe.Sizeof(pe.FileHeader{})).DataDirectory

	cxxThrow := loadedSymbol("vcruntime140.dll", "_CxxThrowException")
	raiseException := loadedSymbol("kernel32.dll", "RaiseException")
	image := &libraryImage{getTLSBlock: func() uintptr { return 0 }}
	imports := directories[pe.IMAGE_DIRECTORY_ENTRY_IAT]
	table := unsafe.Slice(pointerAt[uintptr](library+uintptr(imports.VirtualAddress)), imports.Size/8)
	for i, entry := range table {
		if entry != 0 && (entry == cxxThrow || entry == raiseException) {
			image.fatalImports = append(image.fatalImports, importSlot{entry: &table[i]})
		}
	}

	if offset := directories[pe.IMAGE_DIRECTORY_ENTRY_TLS].VirtualAddress; offset != 0 {
		tls := pointerAt[tlsDirectory](library + uintptr(offset))
		template := unsafe.Slice(pointerAt[byte](tls.templateStart), tls.templateEnd-tls.templateStart)
		image.tlsTemplate = make([]byte, len(template)+int(tls.zeroFillSize))
		copy(image.tlsTemplate, template)
		image.getTLSBlock = func() uintptr { return getTLSBlock(*tls.index) }
	}
	return image, nil
}

var queryThread = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtQueryInformationThread")

// getTLSBlock returns the calling thread's variables of the module with tlsIndex, or 0.
func getTLSBlock(tlsIndex uint32) uintptr {
	const threadBasicInformation, tlsArrayField = 0, 0x58 // of the thread environment block
	var info [6]uintptr                                   // its second word is the address of that block
	status, _, _ := queryThread.Call(uintptr(windows.CurrentThread()), threadBasicInformation,
		uintptr(unsafe.Pointer(&info)), unsafe.Sizeof(info), 0)
	if uint32(status) != 0 {
		return 0
	}
	blocks := *pointerAt[uintptr](info[1] + tlsArrayField)
	return *pointerAt[uintptr](blocks + 8*uintptr(tlsIndex))
}

// store writes function to s, and keeps the protection that the system reports.
func (s importSlot) store(function uintptr) error {
	address, size := uintptr(unsafe.Pointer(s.entry)), unsafe.Sizeof(function)
	var protection uint32
	if err := windows.VirtualProtect(address, size, windows.PAGE_READWRITE, &protection); err != nil {
		return err
	}
	*s.entry = function
	return windows.VirtualProtect(address, size, protection, &protection)
}
