//go:build !(amd64 || arm64) || nowebgpu

package window

import "github.com/lamina-gfx/lamina/compositor"

// An xcbConnection is never opened in a build that loads no library.
type xcbConnection struct{}

func (*xcbConnection) open(string, uint32) (compositor.NativeWindow, error) {
	return nil, compositor.ErrNoSurface
}

func (*xcbConnection) close() {}
