//go:build !purego

package cpu

const asmName = "avx2"

func moveFastest(dst, src []byte, prefetchDistance int) {
	if len(dst) < 128 {
		copy(dst, src)
	} else {
		moveAsm(dst, src, prefetchDistance)
	}
}

func moveAsm(dst, src []byte, prefetchDistance int)
