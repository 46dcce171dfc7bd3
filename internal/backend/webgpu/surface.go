//go:build !js || nowebgpu

package webgpu

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"unsafe"
)

// A Surface presents textures in a window. Release it before its device.
type Surface struct {
	object
	acquired cSurfaceTexture
	view     object
}

var windowKinds = map[WindowKind]struct {
	sType  uint32
	system string
}{
	WindowXlib:    {cSTypeSurfaceSourceXlibWindow, "linux"},
	WindowXCB:     {cSTypeSurfaceSourceXCBWindow, "linux"},
	WindowWayland: {cSTypeSurfaceSourceWaylandSurface, "linux"},
	WindowWin32:   {cSTypeSurfaceSourceWindowsHWND, "windows"},
	WindowMetal:   {cSTypeSurfaceSourceMetalLayer, "darwin"},
}

// CreateSurface makes a surface for a window, which must outlive it.
func (d *Device) CreateSurface(source SurfaceSource) (*Surface, error) {
	kind := windowKinds[source.Kind]
	if kind.system != runtime.GOOS {
		return nil, fmt.Errorf("%w: there is no %s on %s", ErrNoSurface, source.Kind, runtime.GOOS)
	}
	if d.lost != nil {
		return nil, d.lost
	}
	chained := &cSurfaceSourceXlibWindow{chain: cChainedStruct{sType: kind.sType}, display: source.Display, window: source.Window}
	surface, ok := d.tryCall(d.instanceCreateSurface, uintptr(d.instance), ref(&d.caller, &cSurfaceDescriptor{nextInChain: chained}))
	if !ok {
		return nil, fmt.Errorf("%w: no driver makes a surface for the %s", ErrNoSurface, source.Kind)
	}
	d.objects++
	return &Surface{object: object{d, own(surface), d.surfaceRelease}}, nil
}

// firstSupported returns the first of preferences that is among the n capabilities, or zero.
func firstSupported[T comparable](capabilities *T, n int, preferences ...T) (none T) {
	for _, preference := range preferences {
		if slices.Contains(unsafe.Slice(capabilities, n), preference) {
			return preference
		}
	}
	return none
}

// Configure gives s textures of a size that the device allows, and returns their
// format, which has 8 bits a channel and encodes nothing.
func (s *Surface) Configure(c SurfaceConfiguration) (TextureFormat, error) {
	// The library panics on a lost device, on work that is still running, and on
	// anything that the window does not offer. One that has gone offers nothing.
	d := s.d
	if err := d.Wait(); err != nil {
		return 0, err
	}
	caps := new(cSurfaceCapabilities)
	config := &cSurfaceConfiguration{device: d.device, usage: TextureUsageRenderAttachment, width: uint32(c.Size.Width), height: uint32(c.Size.Height)}
	if uint32(d.call(d.surfaceGetCapabilities, uintptr(s.handle), uintptr(d.adapter), ref(&d.caller, caps))) == cStatusSuccess {
		config.format = firstSupported(caps.formats, caps.formatCount, TextureFormatBGRA8Unorm, TextureFormatRGBA8Unorm)
		config.presentMode = cmp.Or(firstSupported(caps.presentModes, caps.presentModeCount, c.PresentModes[:]...), PresentModeFifo)
		alphaModes := preferredAlphaModes(c.Transparent, runtime.GOOS)
		config.alphaMode = firstSupported(caps.alphaModes, caps.alphaModeCount, alphaModes...) // or else automatic
		callByValue(&d.caller, d.surfaceCapabilitiesFreeMembers, caps)
	}
	if config.format == 0 {
		return 0, cmp.Or(d.lost, fmt.Errorf("%w: it has been closed, or %s has no 8-bit format for it", ErrNoSurface, d.info.Name))
	}
	if _, ok := d.tryCall(d.surfaceConfigure, uintptr(s.handle), ref(&d.caller, config)); !ok {
		return 0, cmp.Or(d.Err(), fmt.Errorf("%w: %s makes no swapchain for it", ErrNoSurface, d.info.Name))
	}
	return config.format, nil
}

// GetCurrentTexture waits for a texture of a configured surface. It may only be
// the target of passes, belongs to s, and must be followed by [Surface.Present].
func (s *Surface) GetCurrentTexture() (Texture, SurfaceStatus, error) {
	d := s.d
	if err := d.Err(); err != nil {
		return Texture{}, SurfaceLost, err
	}
	s.acquired = cSurfaceTexture{}
	d.call(d.surfaceGetCurrentTexture, uintptr(s.handle), ref(&d.caller, &s.acquired))
	status := SurfaceOptimal
	switch s.acquired.status {
	case cSurfaceGetCurrentTextureStatusSuccessOptimal:
	case cSurfaceGetCurrentTextureStatusSuccessSuboptimal:
		status = SurfaceSuboptimal
	case cSurfaceGetCurrentTextureStatusTimeout:
		return Texture{}, SurfaceTimeout, nil
	case cSurfaceGetCurrentTextureStatusOutdated:
		return Texture{}, SurfaceOutdated, nil
	default:
		return Texture{}, SurfaceLost, d.Err()
	}
	own(uintptr(s.acquired.texture))
	// Should this fail, Submit reports the use of the missing view.
	s.view, _ = create[byte](d, d.textureCreateView, d.textureViewRelease, s.acquired.texture, nil)
	return Texture{view: s.view}, status, nil
}

// Present shows the current texture.
func (s *Surface) Present() error {
	d := s.d
	s.view.Release()
	if uint32(d.call(d.surfacePresent, uintptr(s.handle))) != cStatusSuccess {
		// Releasing a surface panics unless its texture has been destroyed. Releasing
		// the texture panics in any case, but gives up its reference to the instance.
		d.call(d.textureDestroy, uintptr(s.acquired.texture))
		d.tryCall(d.textureRelease, uintptr(disown(&s.acquired.texture)))
		return cmp.Or(d.Err(), fmt.Errorf("%w: presenting failed", ErrNoSurface))
	}
	d.drop(d.textureRelease, &s.acquired.texture)
	return d.lost
}
