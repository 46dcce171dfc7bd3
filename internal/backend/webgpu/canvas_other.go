//go:build !js

package webgpu

// A Canvas exists only in browsers.
type Canvas struct{}

// Same reports whether two sources have the same handles.
func (s SurfaceSource) Same(other SurfaceSource) bool { return s == other }
