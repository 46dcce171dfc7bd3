//go:build !nowebgpu

package webgpu

import (
	"errors"
	"fmt"
	"strings"
	"syscall/js"
	"time"
)

// A Device is one of the browser's, with its queue. It belongs to one goroutine
// at a time.
type Device struct {
	device, queue js.Value
	info          AdapterInfo
	limits        Limits
	objects       int
	args          arguments

	err error // the first since the last takeError
	// Event handlers set lost, which is safe because WebAssembly has one thread.
	lost    error
	gone    chan struct{} // closed when the browser reports the loss
	onLoss  func()
	onError js.Func
}

// props is a dictionary for js.ValueOf, and list a sequence.
type (
	props = map[string]any
	list  = []any
)

// then calls f, from the event loop, when a promise is settled.
func then(promise js.Value, f func(js.Value, error)) {
	var resolve, reject js.Func
	handler := func(deliver func(js.Value)) js.Func {
		return js.FuncOf(func(_ js.Value, args []js.Value) any {
			resolve.Release()
			reject.Release()
			deliver(args[0])
			return nil
		})
	}
	resolve, reject = handler(func(v js.Value) { f(v, nil) }), handler(func(v js.Value) { f(js.Null(), js.Error{Value: v}) })
	promise.Call("then", resolve, reject)
}

func await(promise js.Value) (result js.Value, err error) {
	done := make(chan struct{})
	then(promise, func(v js.Value, e error) {
		result, err = v, e
		close(done)
	})
	<-done
	return result, err
}

// try returns what f throws.
func try(f func()) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			err = thrown
		default:
			panic(thrown)
		}
	}()
	f()
	return nil
}

func gpu() js.Value {
	if navigator := js.Global().Get("navigator"); navigator.Truthy() {
		return navigator.Get("gpu")
	}
	return js.Undefined()
}

// Open requests a device from the browser's adapter, if options allow that adapter.
func Open(options AdapterOptions) (*Device, error) {
	if !gpu().Truthy() {
		return nil, errors.New("webgpu: the browser has no WebGPU, or the page is not from HTTPS or localhost")
	}
	powerPreference, _ := options.parseSelector()
	adapter, err := await(gpu().Call("requestAdapter", props{"powerPreference": powerPreference}))
	if err != nil || adapter.IsNull() {
		return nil, errors.Join(errors.New("webgpu: the browser offers no adapter"), err)
	}
	d := &Device{info: describe(adapter), gone: make(chan struct{}), onLoss: func() {}}
	if err := options.checkAdapter(d.info); err != nil {
		return nil, err
	}
	d.limits.MaxTextureDimension2D = adapter.Get("limits").Get("maxTextureDimension2D").Int()
	d.device, err = await(adapter.Call("requestDevice", props{"requiredLimits": props{"maxTextureDimension2D": d.limits.MaxTextureDimension2D}}))
	if err != nil {
		return nil, fmt.Errorf("webgpu: %s gives no device: %w", d.info.Name, err)
	}
	d.queue = d.device.Get("queue")
	d.args.init()
	d.listen()
	return d, nil
}

func describe(adapter js.Value) AdapterInfo {
	name, software := "", adapter.Get("isFallbackAdapter").Truthy() // where early browsers have it
	if info := adapter.Get("info"); info.Truthy() {
		name = strings.TrimSpace(info.Get("vendor").String() + " " + info.Get("architecture").String())
		software = software || info.Get("isFallbackAdapter").Truthy()
	}
	if name == "" {
		name = "an unnamed adapter"
	}
	return AdapterInfo{Name: name + " in the browser", Software: software}
}

// listen counts any error as a loss. It comes too late to say which object is
// invalid, and every frame that used that object would fail.
func (d *Device) listen() {
	lose := func(cause js.Value) {
		if d.lost == nil {
			d.lost = fmt.Errorf("%w: %s", ErrDeviceLost, strings.Join(strings.Fields(cause.Get("message").String()), " "))
			close(d.gone)
			d.onLoss()
		}
	}
	d.onError = js.FuncOf(func(_ js.Value, args []js.Value) any {
		lose(args[0].Get("error"))
		return nil
	})
	d.device.Call("addEventListener", "uncapturederror", d.onError)
	then(d.device.Get("lost"), func(info js.Value, _ error) { lose(info) })
}

// OnLoss has f called, from the event loop, when the device is lost.
func (d *Device) OnLoss(f func()) { d.onLoss = f }

// takeError returns the loss of the device, or else the pending error, which it clears.
func (d *Device) takeError() error {
	err := d.err
	if d.err = nil; d.lost != nil {
		return d.lost
	}
	return err
}

// finish waits for a promise of d's.
func (d *Device) finish(promise js.Value) error {
	if _, err := await(promise); err != nil {
		return d.explain(err)
	}
	return d.takeError()
}

// explain returns the loss of the device, if that is why a call failed with err.
// The browser may report it after the failure.
func (d *Device) explain(err error) error {
	select {
	case <-d.gone:
		return d.takeError()
	case <-time.After(time.Second):
		return errors.Join(d.takeError(), fmt.Errorf("webgpu: %w", err))
	}
}

// Wait returns when all submitted work is done.
func (d *Device) Wait() error {
	if d.lost != nil {
		return d.lost
	}
	return d.finish(d.queue.Call("onSubmittedWorkDone"))
}

// Err returns the loss of the device, if it is known to be lost. It does not wait.
func (d *Device) Err() error { return d.lost }

// Objects returns how many of the device's objects have not been released.
func (d *Device) Objects() int { return d.objects }

// AdapterInfo describes the device's adapter.
func (d *Device) AdapterInfo() AdapterInfo { return d.info }

// Limits returns the device's limits.
func (d *Device) Limits() Limits { return d.limits }

// Destroy loses the device, which finds that out as it would any other loss.
// Its objects must still be released.
func (d *Device) Destroy() { d.device.Call("destroy") }

// Release gives the device back, after its objects. It may be called again.
func (d *Device) Release() {
	d.lost = fmt.Errorf("%w: it was released", ErrDeviceLost)
	d.device.Call("removeEventListener", "uncapturederror", d.onError)
	d.onError.Release()
	d.Destroy()
}
