//go:build (linux || darwin) && !android && !ios && (amd64 || arm64) && !nowebgpu

package webgpu

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// store writes function to s.
func (s importSlot) store(function uintptr) error {
	if !s.isReadOnly {
		*s.entry = function
		return nil
	}
	pageSize := uintptr(os.Getpagesize())
	page := unsafe.Slice(pointerAt[byte](uintptr(unsafe.Pointer(s.entry))&^(pageSize-1)), pageSize)
	if err := unix.Mprotect(page, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		return err
	}
	*s.entry = function
	return unix.Mprotect(page, unix.PROT_READ)
}
