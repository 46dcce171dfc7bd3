//go:build (amd64 || arm64) && !nowebgpu

package pages

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"testing"

	"github.com/ebitengine/purego"

	"github.com/lamina-gfx/lamina/internal/backend/webgpu"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
)

// A usage is what the process holds. heap is Go's live objects, malloc is C's, and
// native is the resident memory that is not Go's.
type usage struct{ heap, malloc, native, objects, goroutines int }

func (u usage) String() string {
	const mib = 1 << 20
	return fmt.Sprintf("heap %.1f MiB, malloc %.1f MiB, native %.1f MiB, %d GPU objects, %d goroutines",
		float64(u.heap)/mib, float64(u.malloc)/mib, float64(u.native)/mib, u.objects, u.goroutines)
}

func (u usage) within(t *testing.T, what string, before, slack usage) {
	t.Helper()
	if u.heap > before.heap+slack.heap || u.malloc > before.malloc+slack.malloc || u.native > before.native+slack.native ||
		u.objects > before.objects+slack.objects || u.goroutines > before.goroutines+slack.goroutines {
		t.Errorf("%s went\nfrom %v\n  to %v;\nit may add %v", what, before, u, slack)
	}
}

// mallinfo2 is glibc's structure of that name.
type mallinfo2 struct{ Arena, Ordblks, Smblks, Hblks, Hblkhd, Usmblks, Fsmblks, Uordblks, Fordblks, Keepcost uint64 }

// measure first has both allocators return their free pages to the system.
func measure(t *testing.T) usage {
	t.Helper()
	libc, err := purego.Dlopen("libc.so.6", purego.RTLD_NOW)
	if err != nil {
		testenv.Missing(t, "measuring native memory needs glibc: "+err.Error())
	}
	var trim func(pad uintptr) int32
	var info func() mallinfo2
	purego.RegisterLibFunc(&trim, libc, "malloc_trim")
	purego.RegisterLibFunc(&info, libc, "mallinfo2")
	runtime.GC() // runs cleanups, whose garbage goes in the next
	debug.FreeOSMemory()
	trim(0)

	var size, resident int
	statm, err := os.ReadFile("/proc/self/statm")
	if err == nil {
		_, err = fmt.Sscan(string(statm), &size, &resident)
	}
	if err != nil {
		t.Fatal(err)
	}
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	c := info()
	return usage{
		heap: int(m.HeapAlloc), malloc: int(c.Uordblks + c.Hblkhd), native: resident*os.Getpagesize() - int(m.Sys-m.HeapReleased),
		objects: webgpu.Handles(), goroutines: runtime.NumGoroutine(),
	}
}
