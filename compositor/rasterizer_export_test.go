package compositor

import "testing"

// SupposeGPUIsFaster changes what was measured, on every kind of adapter, for one test.
func SupposeGPUIsFaster(t *testing.T) {
	actual := measured
	measured = map[adapterKind]Rasterizer{{software: true}: RasterizeGPU, {software: false}: RasterizeGPU}
	t.Cleanup(func() { measured = actual })
}
