//go:build unix

package cpu

import (
	"image"
	"os"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/lamina-gfx/lamina/internal/testutil/frametest"
	"github.com/lamina-gfx/lamina/internal/testutil/guardtest"
)

// TestReadsStayInTheTarget gives each row of the target a page of its own, up
// against one that cannot be touched.
func TestReadsStayInTheTarget(t *testing.T) {
	const rows = 111
	page := os.Getpagesize()
	memory := guardtest.Pages(t, 2*rows*page)
	for y := range rows {
		if err := unix.Mprotect(memory[(2*y+1)*page:][:page], unix.PROT_NONE); err != nil {
			t.Fatal(err)
		}
	}
	e := newExecutor(t, 1, fastest)
	for seed := range uint64(120) {
		f, size := randomFrame(seed, frametest.All)
		if int(size.W)*4 > page {
			continue
		}
		expected := render(e, f, size)
		for _, start := range []int{0, page - int(size.W)*4} {
			got := &image.RGBA{Pix: memory[start:], Stride: 2 * page, Rect: expected.Rect}
			e.Execute(f, got)
			assertSame(t, seed, got, expected)
		}
	}
}
