// Package devicepool shares a [compositor.Device] between the windows of a process whose
// [compositor.DeviceOptions] are equal. It is safe for concurrent use.
package devicepool

import (
	"sync"

	"github.com/lamina-gfx/lamina/compositor"
)

// An entry is a device and the number of compositors that the pool has made on it and not yet closed.
type entry struct {
	device         *compositor.Device
	referenceCount int
}

var (
	// mu guards entries. It is held while a device is created, so that no second one is.
	mu      sync.Mutex
	entries = map[compositor.DeviceOptions]*entry{}
)

// NewCompositor is [compositor.New] on the pool's device for options.DeviceOptions, or on
// options.Device if that is set. closeCompositor closes c, and frees the pool's device if c was its
// last compositor; further calls do nothing.
func NewCompositor(options compositor.Options) (c *compositor.Compositor, closeCompositor func(), err error) {
	release := func() {}
	if key := options.DeviceOptions; options.Device == nil {
		options.Device, err = acquireDevice(key)
		if err != nil {
			return nil, nil, err
		}
		options.DeviceOptions = compositor.DeviceOptions{}
		release = func() { releaseDevice(key) }
	}
	c, err = compositor.New(options)
	if err != nil {
		release()
		return nil, nil, err
	}
	return c, sync.OnceFunc(func() {
		c.Close()
		release()
	}), nil
}

// acquireDevice adds a reference to the device for options, which it creates if there is none.
func acquireDevice(options compositor.DeviceOptions) (*compositor.Device, error) {
	mu.Lock()
	defer mu.Unlock()
	if entries[options] == nil {
		device, err := compositor.NewDevice(options)
		if err != nil {
			return nil, err
		}
		entries[options] = &entry{device: device}
	}
	e := entries[options]
	e.referenceCount++
	return e.device, nil
}

// releaseDevice undoes one acquireDevice for options.
func releaseDevice(options compositor.DeviceOptions) {
	mu.Lock()
	defer mu.Unlock()
	e := entries[options]
	e.referenceCount--
	if e.referenceCount == 0 {
		delete(entries, options)
		e.device.Close()
	}
}
