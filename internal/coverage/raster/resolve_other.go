//go:build !(amd64 || arm64) || purego

package raster

func resolve(dst []byte, stride int, columns []column, sums *column, f fold) {
	resolveGo(dst, stride, columns, sums, f)
}
