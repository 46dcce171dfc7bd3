//go:build !(amd64 || arm64) || purego

package raster

func addProduct(sum []float32, stride int, across, down []float32) {
	addProductGo(sum, stride, across, down)
}

func takeLevels(dst []byte, sum []float32) { takeLevelsGo(dst, sum) }
