//go:build (amd64 || arm64) && !purego

package raster

import "github.com/lamina-gfx/lamina/internal/base/isa"

func addProduct(sum []float32, stride int, across, down []float32) {
	if !isa.Vectors {
		addProductGo(sum, stride, across, down)
	} else if len(across) > 0 && len(down) > 0 {
		addProductAsm(sum[:(len(down)-1)*stride+len(across)], stride, across, down)
	}
}

func takeLevels(dst []byte, sum []float32) {
	whole := 0
	if isa.Vectors && len(sum) >= 8 {
		whole = len(sum) &^ 7
		takeLevelsAsm(dst[:whole], sum[:whole])
	}
	takeLevelsGo(dst[whole:], sum[whole:])
}

// The assembly is written by internal/backend/asmgen.
//
//go:noescape
func addProductAsm(sum []float32, stride int, across, down []float32)

//go:noescape
func takeLevelsAsm(dst []byte, sum []float32)
