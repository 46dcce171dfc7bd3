//go:build !js || nowebgpu

package webgpu

import "sync/atomic"

var owned atomic.Int64

// Handles returns how many of the library's objects the process has been given
// and has not released, from instances to encoders.
func Handles() int { return int(owned.Load()) }

// own counts an object that the library has returned, unless it is null.
func own(h uintptr) handle {
	if h != 0 {
		owned.Add(1)
	}
	return handle(h)
}

// disown stops counting the object *h, clears *h and returns what it was.
func disown(h *handle) handle {
	previous := *h
	*h = 0
	owned.Add(-1)
	return previous
}
