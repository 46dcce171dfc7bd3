//go:build !linux || nowebgpu

package gpu

import (
	"errors"
	"runtime"

	"github.com/lamina-gfx/lamina/internal/backend/webgpu"
	"github.com/lamina-gfx/lamina/internal/frame"
)

type stenciler struct{}

func newStenciler(*webgpu.Device) (*stenciler, error) {
	if runtime.GOOS == "js" {
		return nil, errors.New("browsers take no SPIR-V")
	}
	return nil, errors.New("gioui.org/shader has its SPIR-V only on Linux")
}

func (*stenciler) run(*deviceContext, *atlas, *frame.Stencils) error { return nil }

func (*stenciler) release() {}

func (*stenciler) releaseScratch() {}
