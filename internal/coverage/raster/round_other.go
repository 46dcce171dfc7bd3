//go:build !amd64 || purego

package raster

import "github.com/lamina-gfx/lamina/geom"

func round(dst []Vertex, points []geom.Point, bounds *[2]Vertex) { roundGo(dst, points, bounds) }
