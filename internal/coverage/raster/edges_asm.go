//go:build (amd64 || arm64) && !purego

package raster

import "github.com/lamina-gfx/lamina/internal/base/isa"

// edgeScratch is the kernel's memory, in vectors: one for alignment, 13 for eight
// edges, and 14 for each of 16 blocks of queued parts.
type edgeScratch [1 + 13 + 14*16][8]int32

func (g *grid) addEdges(vertices []Vertex, long *edgeSet) bool {
	if !isa.Vectors {
		return g.addEdgesGo(vertices, long)
	}
	if g.scratch == nil {
		g.scratch = new(edgeScratch)
	}
	return addEdgesAsm(g, &vertices[0], len(vertices)-padding, long, g.scratch) != 0
}

// The assembly is written by internal/backend/asmgen.
//
//go:noescape
func addEdgesAsm(dst *grid, vertices *Vertex, n int, long *edgeSet, scratch *edgeScratch) int
