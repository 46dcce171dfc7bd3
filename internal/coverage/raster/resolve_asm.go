//go:build (amd64 || arm64) && !purego

package raster

import "github.com/lamina-gfx/lamina/internal/base/isa"

func resolve(dst []byte, stride int, columns []column, sums *column, f fold) {
	if !isa.Vectors {
		resolveGo(dst, stride, columns, sums, f)
	} else if len(columns) > 0 {
		_ = dst[(Tile-1)*stride+len(columns)-1]
		resolveAsm(&dst[0], stride, &columns[0], len(columns), sums, &f)
	}
}

// The assembly is written by internal/backend/asmgen.
//
//go:noescape
func resolveAsm(dst *byte, stride int, columns *column, n int, sums *column, f *fold)
