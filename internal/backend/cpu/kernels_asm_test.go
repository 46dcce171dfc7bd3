//go:build (amd64 || arm64) && !purego

package cpu

import (
	"runtime"
	"testing"

	"github.com/lamina-gfx/lamina/internal/base/isa"
)

func TestAssemblyIsInUse(t *testing.T) {
	expected := "go"
	if runtime.GOARCH == "arm64" {
		expected = "neon"
	} else if isa.AVX2 {
		expected = "avx2"
	}
	if Kernels() != expected {
		t.Errorf("got %q, expected %q", Kernels(), expected)
	}
}
