//go:build (amd64 || arm64) && !purego

package imagepix

import "github.com/lamina-gfx/lamina/internal/base/isa"

// convertVector converts as many pixels as it can in blocks, and says how many.
func convertVector(f *factors, dst, luma, cb, cr []byte) int {
	n := len(luma) &^ 15
	if n == 0 || !isa.Vectors {
		return 0
	}
	convertAsm(f, &dst[0], &luma[0], &cb[0], &cr[0], n)
	return n
}

//go:noescape
func convertAsm(f *factors, dst, luma, cb, cr *byte, n int)
