//go:build !purego

package raster

import (
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/base/isa"
)

func round(dst []Vertex, points []geom.Point, bounds *[2]Vertex) {
	if !isa.AVX2 || len(points) < 2 {
		roundGo(dst, points, bounds)
		return
	}
	_ = dst[len(points)-1]
	roundAVX2(&dst[0], &points[0], len(points), bounds)
}

// The assembly is written by internal/backend/asmgen.
//
//go:noescape
func roundAVX2(dst *Vertex, points *geom.Point, n int, bounds *[2]Vertex)
