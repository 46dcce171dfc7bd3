package webgpu

import "syscall/js"

// A Canvas is an HTMLCanvasElement or an OffscreenCanvas.
type Canvas = js.Value

// Same reports whether two sources are one window.
func (s SurfaceSource) Same(other SurfaceSource) bool { return s.Canvas.Equal(other.Canvas) }
