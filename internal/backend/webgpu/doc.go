// Package webgpu is the part of WebGPU that the executor uses, in the
// standard's names, over wgpu-native without cgo, or in a browser over syscall/js.
//
// A [Device] and everything made from it belong to one goroutine at a time.
// Objects are small values; Release gives one back and makes it the zero value,
// on which Release does nothing.
//
// Methods that create a lasting object return their own errors. Errors of
// writes and of recorded commands are returned by the next [Device.Submit],
// which then submits nothing. Once a device is lost, every method that can
// fail returns an error that wraps [ErrDeviceLost].
//
// wgpu-native panics on any error in a submission, a wait, a release or a surface
// function. The panic is intercepted (see guard.go) and loses the device, or gives
// [ErrNoSurface]. It also prints to standard error, so these functions are called only
// when every earlier step is known to have succeeded.
//
// A browser reports errors later, between calls, and there each loses the device;
// see [Device.OnLoss]. Open, Wait and MapRead block on promises, so they must not
// be called from a js.Func. Nothing else blocks.
package webgpu
