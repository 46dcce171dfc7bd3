//go:build !nowebgpu

package webgpu

import (
	"fmt"
	"syscall/js"
)

// A Surface presents textures on a canvas. Release it before its device.
type Surface struct {
	d               *Device
	canvas, context js.Value
	// view and the attachment of its pass are pointed at each frame's texture.
	view       resource
	attachment js.Value
}

// CreateSurface makes a surface for a canvas.
func (d *Device) CreateSurface(source SurfaceSource) (*Surface, error) {
	if source.Kind != WindowCanvas {
		return nil, fmt.Errorf("%w: there is no %s in a browser", ErrNoSurface, source.Kind)
	}
	s := &Surface{d: d, canvas: source.Canvas, attachment: d.args.attachment(js.Undefined(), "clear")}
	if err := try(func() { s.context = s.canvas.Call("getContext", "webgpu") }); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoSurface, err)
	}
	if s.context.IsNull() {
		return nil, fmt.Errorf("%w: the canvas has a context of another kind", ErrNoSurface)
	}
	s.view = resource{d: d, clearPass: passOf(s.attachment)}
	return s, nil
}

// Release lets go of the canvas, which becomes transparent.
func (s *Surface) Release() { s.context.Call("unconfigure") }

// Configure gives s textures of a size that the device allows, and returns their
// format, which has 8 bits a channel and encodes nothing.
func (s *Surface) Configure(c SurfaceConfiguration) (TextureFormat, error) {
	if s.d.lost != nil {
		return 0, s.d.lost
	}
	format, alpha := TextureFormatBGRA8Unorm, "opaque"
	if gpu().Call("getPreferredCanvasFormat").String() != formatNames[format] {
		format = TextureFormatRGBA8Unorm
	}
	if c.Transparent {
		alpha = "premultiplied"
	}
	s.canvas.Set("width", c.Size.Width)
	s.canvas.Set("height", c.Size.Height)
	err := try(func() {
		s.context.Call("configure", props{"device": s.d.device, "format": formatNames[format], "alphaMode": alpha})
	})
	if err != nil {
		return 0, fmt.Errorf("%w: %w", ErrNoSurface, err)
	}
	return format, nil
}

// GetCurrentTexture returns a texture of a configured surface. It may only be the
// target of passes, belongs to s, and must be followed by [Surface.Present].
func (s *Surface) GetCurrentTexture() (Texture, SurfaceStatus, error) {
	if s.d.lost != nil {
		return Texture{}, SurfaceLost, s.d.lost
	}
	if try(func() { s.view.value = s.context.Call("getCurrentTexture").Call("createView") }) != nil {
		return Texture{}, SurfaceLost, nil // other code has unconfigured the context
	}
	s.attachment.Set("view", s.view.value)
	return Texture{view: object{&s.view}}, SurfaceOptimal, nil
}

// Present ends the use of the current texture. The browser shows it once the
// running task has returned.
func (s *Surface) Present() error {
	s.view.value, s.view.loadPass = js.Undefined(), js.Undefined()
	return nil
}
