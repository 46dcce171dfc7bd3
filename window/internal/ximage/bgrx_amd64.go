//go:build !purego

package ximage

import "github.com/lamina-gfx/lamina/internal/base/isa"

func toBGRX(dst, src []byte) {
	if n := len(src) &^ 31; n > 0 && isa.AVX2 {
		toBGRXAVX2(&dst[0], &src[0], n)
		dst, src = dst[n:], src[n:]
	}
	toBGRXGo(dst, src)
}

// toBGRXAVX2 converts n bytes, a positive multiple of 32.
//
//go:noescape
func toBGRXAVX2(dst, src *byte, n int)
