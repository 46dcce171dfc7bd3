//go:build !(amd64 || arm64) || purego

package raster

type edgeScratch struct{}

func (g *grid) addEdges(vertices []Vertex, long *edgeSet) bool { return g.addEdgesGo(vertices, long) }
