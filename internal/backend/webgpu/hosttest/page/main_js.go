// Page shows the test scene on a canvas, as a host would, and takes commands from
// the global function run(resolve, reject, name, ...arguments).
package main

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"slices"
	"syscall/js"
	"time"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/internal/backend/webgpu/hosttest"
)

var global = js.Global()

type host struct {
	c       *compositor.Compositor
	scene   *hosttest.Scene
	canvas  js.Value
	surface *compositor.Surface // nil once images are shown
	image   *image.RGBA

	onFrame   js.Func
	requested bool
	last      compositor.Frame
	presents  int64
	err       error
}

func (h *host) start(backend string) error {
	font := make([]byte, global.Get("font").Length())
	js.CopyBytesToGo(font, global.Get("font"))
	o := compositor.Options{Wake: h.request}
	err := o.Backend.Set(backend)
	if err != nil {
		return err
	}
	// Frames are drawn in the callback, where waiting would be a deadlock.
	h.onFrame = js.FuncOf(func(js.Value, []js.Value) any {
		h.requested = false
		h.err = errors.Join(h.err, h.frame())
		return nil
	})
	if h.c, err = compositor.New(o); err != nil {
		return err
	}
	if h.scene, err = hosttest.NewScene(h.c, font); err != nil {
		return err
	}
	h.canvas, h.image = global.Get("document").Call("querySelector", "canvas"), image.NewRGBA(image.Rect(0, 0, hosttest.Width, hosttest.Height))
	h.surface, err = h.c.NewSurface(compositor.Canvas{Element: h.canvas}, compositor.SurfaceOptions{Width: hosttest.Width, Height: hosttest.Height})
	if h.request(); errors.Is(err, compositor.ErrNoSurface) {
		return nil
	}
	return err
}

func (h *host) request() {
	if !h.requested {
		h.requested = true
		global.Call("requestAnimationFrame", h.onFrame)
	}
}

func (h *host) frame() (err error) {
	if h.surface != nil {
		if h.last, err = h.c.Render(h.surface); !errors.Is(err, compositor.ErrNoSurface) {
			h.presents += h.last.Metrics.Presents
			return err
		}
		h.surface.Close()
		fresh := h.canvas.Call("cloneNode")
		h.canvas.Call("replaceWith", fresh)
		h.canvas, h.surface = fresh, nil
	}
	if h.last, err = h.c.Render(h.image); err != nil {
		return err
	}
	size, pixels := h.image.Rect.Max, global.Get("Uint8ClampedArray").New(len(h.image.Pix))
	js.CopyBytesToJS(pixels, h.image.Pix)
	h.canvas.Set("width", size.X)
	h.canvas.Set("height", size.Y)
	h.canvas.Call("getContext", "2d").Call("putImageData", global.Get("ImageData").New(pixels, size.X), 0, 0)
	return nil
}

// offscreen renders to a texture, loses the device, and reads the texture.
func (h *host) offscreen() (string, error) {
	texture, err := h.c.NewTexture(hosttest.Width, hosttest.Height)
	if err != nil {
		return "", err
	}
	defer texture.Close()
	if _, err := h.c.RenderSettled(context.Background(), texture); err != nil {
		return "", err
	}
	h.requested = true // no frame to the surface comes between
	h.c.LoseDevice()
	img, err := texture.Image()
	if h.requested = false; err != nil {
		return "", err
	}
	return base64.StdEncoding.EncodeToString(img.Pix), nil
}

// refusals returns the errors for elements that can have no surface.
func (h *host) refusals() (all string) {
	used := global.Get("document").Call("createElement", "canvas")
	used.Call("getContext", "2d")
	for _, element := range []js.Value{js.Null(), js.Undefined(), global.Get("document").Get("body"), used} {
		_, err := h.c.NewSurface(compositor.Canvas{Element: element}, compositor.SurfaceOptions{Width: 1, Height: 1})
		all += fmt.Sprintln(err)
	}
	return all
}

// time returns the median time of Render over n steps, in nanoseconds.
func (h *host) time(n int) (string, error) {
	times := make([]time.Duration, n)
	for i := range n {
		h.scene.Step(i)
		start := time.Now()
		err := h.frame()
		if times[i] = time.Since(start); err == nil && i%16 == 0 {
			err = h.c.Wait()
		}
		if err != nil {
			return "", err
		}
	}
	slices.Sort(times)
	return fmt.Sprint(int64(times[n/2])), nil
}

func (h *host) command(name string, args []js.Value) (string, error) {
	switch name {
	case "start":
		return "", h.start(args[0].String())
	case "state":
		if h.requested {
			return "busy", h.err
		}
		return fmt.Sprintf("losses=%d presents=%d on %v", h.last.Metrics.DeviceLosses, h.presents, h.c.Info()), h.err
	case "lose":
		h.c.LoseDevice()
		return "", nil
	case "offscreen":
		return h.offscreen()
	case "refusals":
		return h.refusals(), nil
	case "time":
		return h.time(args[0].Int())
	case "step":
		h.scene.Step(args[0].Int())
	case "resize":
		h.surface.Resize(args[0].Int(), args[1].Int())
	}
	h.request()
	return "", nil
}

func main() {
	var h host
	global.Set("run", js.FuncOf(func(_ js.Value, args []js.Value) any {
		go func() {
			if result, err := h.command(args[2].String(), args[3:]); err != nil {
				args[1].Invoke(err.Error())
			} else {
				args[0].Invoke(result)
			}
		}()
		return nil
	}))
	select {}
}
