//go:build !js || nowebgpu

package webgpu

// preferredAlphaModes returns the composite alpha modes that show premultiplied pixels
// correctly on the operating system goos, best first.
func preferredAlphaModes(transparent bool, goos string) []uint32 {
	switch {
	case !transparent:
		return []uint32{cCompositeAlphaModeOpaque}
	case goos == "darwin":
		// wgpu 27 offers only Opaque and Unpremultiplied on Metal. The second just clears
		// the layer's opaque flag, and Core Animation then blends premultiplied pixels.
		return []uint32{cCompositeAlphaModePremultiplied, cCompositeAlphaModeUnpremultiplied}
	default:
		return []uint32{cCompositeAlphaModePremultiplied}
	}
}
