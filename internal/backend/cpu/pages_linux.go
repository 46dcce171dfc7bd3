package cpu

import "golang.org/x/sys/unix"

// adviseLarge asks for huge pages beneath new pixels. They are mapped in a few faults
// rather than thousands, and a column of them misses the address cache less.
func adviseLarge(pixels []byte) {
	const hugePage = 2 << 20
	if len(pixels) >= 2*hugePage { // the allocator starts anything so large on a page
		_ = unix.Madvise(pixels, unix.MADV_HUGEPAGE) // only advice
	}
}
