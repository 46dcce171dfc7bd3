//go:build !android && (amd64 || arm64) && !nowebgpu

package webgpu

import (
	"debug/elf"
	"encoding/binary"
	"errors"
	"os"
	"slices"
	"unsafe"

	"github.com/ebitengine/purego"
)

// inspectLibrary finds the import of abort by its name in file: its address in the
// library need not be the one that dlsym gives.
func inspectLibrary(library uintptr, file string, exportAddress uintptr) (*libraryImage, error) {
	object, err := elf.Open(file)
	if err != nil {
		return nil, err
	}
	defer func() { _ = object.Close() }()
	symbols, err := object.DynamicSymbols()
	if err != nil {
		return nil, err
	}
	findSymbol := func(name string) int {
		return slices.IndexFunc(symbols, func(s elf.Symbol) bool { return s.Name == name })
	}
	exportIndex, abortIndex := findSymbol("wgpuGetVersion"), findSymbol("abort")
	if exportIndex < 0 || abortIndex < 0 {
		return nil, errors.New("the library does not export wgpuGetVersion and import abort")
	}
	base := exportAddress - uintptr(symbols[exportIndex].Value)
	offsets, err := findRelocations(object, uint32(abortIndex+1)) // symbols omits the null symbol
	if err != nil {
		return nil, err
	}
	getTLSBlock, err := findTLSAccessor(library)
	if err != nil {
		return nil, err
	}

	image := &libraryImage{getTLSBlock: getTLSBlock}
	var readOnlyStart, readOnlyEnd uint64
	for _, segment := range object.Progs {
		switch segment.Type {
		case elf.PT_TLS:
			image.tlsTemplate = make([]byte, segment.Memsz)
			copy(image.tlsTemplate, unsafe.Slice(pointerAt[byte](base+uintptr(segment.Vaddr)), segment.Filesz))
		case elf.PT_GNU_RELRO: // the loader protects whole pages
			pageMask := uint64(os.Getpagesize() - 1)
			readOnlyStart, readOnlyEnd = segment.Vaddr&^pageMask, (segment.Vaddr+segment.Memsz)&^pageMask
		}
	}
	for _, offset := range offsets {
		isReadOnly := readOnlyStart <= offset && offset < readOnlyEnd
		image.fatalImports = append(image.fatalImports, importSlot{pointerAt[uintptr](base + uintptr(offset)), isReadOnly})
	}
	return image, nil
}

// findRelocations returns the offsets in object that receive the address of the
// dynamic symbol with symbolIndex.
func findRelocations(object *elf.File, symbolIndex uint32) (offsets []uint64, err error) {
	for _, section := range object.Sections {
		if section.Type != elf.SHT_RELA || section.Flags&elf.SHF_ALLOC == 0 { //nolint:misspell // an ELF name
			continue
		}
		data, err := section.Data()
		if err != nil {
			return nil, err
		}
		for relocation := range slices.Chunk(data, int(unsafe.Sizeof(elf.Rela64{}))) {
			if elf.R_SYM64(binary.LittleEndian.Uint64(relocation[8:])) == symbolIndex {
				offsets = append(offsets, binary.LittleEndian.Uint64(relocation))
			}
		}
	}
	return offsets, nil
}

// findTLSAccessor returns a function that gives the address of the calling thread's
// variables of library. dlinfo's RTLD_DI_TLS_DATA would miss those that are reached
// through TLS descriptors, as on arm64.
func findTLSAccessor(library uintptr) (func() uintptr, error) {
	dlinfo, dlinfoErr := dlsym(library, "dlinfo")
	getAddress, getAddressErr := dlsym(library, "__tls_get_addr")
	if err := errors.Join(dlinfoErr, getAddressErr); err != nil {
		return nil, err
	}
	const moduleIDRequest = 9 // RTLD_DI_TLS_MODID
	index := new(struct{ moduleID, offset uintptr })
	_, _, _ = purego.SyscallN(dlinfo, library, moduleIDRequest, uintptr(unsafe.Pointer(&index.moduleID)))
	if index.moduleID == 0 {
		return nil, errors.New("the library has no thread-local variables")
	}
	return func() uintptr {
		block, _, _ := purego.SyscallN(getAddress, uintptr(unsafe.Pointer(index)))
		return block
	}, nil
}
