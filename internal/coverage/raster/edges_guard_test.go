//go:build unix

package raster

import (
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/guardtest"
)

func TestAddEdgesBetweenGuards(t *testing.T) {
	guardtest.Compare(t, 40, func(r *guardtest.Run, n int) {
		const bands = 2
		g := grid{width: 1 + r.Int32N(29), height: bands * Tile}
		g.tiles, g.high = int(g.width+paddingColumns+Tile-1)/Tile, Vertex{g.width * One, g.height * One}
		g.columns, g.touched = guardtest.Slice[column](r, bands*g.tiles*Tile), guardtest.Slice[uint8](r, bands*g.tiles)
		var points []Vertex
		for range n + 1 {
			points = append(points, Vertex{r.Int32N(50*One) - 10*One, r.Int32N(36*One) - 10*One})
		}
		points[r.IntN(n)].X += r.Int32N(2) * 2 * maxEdge
		points = pad(points)
		vertices, long := guardtest.Slice[Vertex](r, len(points)), &guardtest.Slice[edgeSet](r, 1)[0]
		copy(vertices, points)
		if *long = (edgeSet{}); r.Twin {
			g.addEdgesGo(vertices, long)
		} else {
			g.addEdges(vertices, long)
		}
		// The two may differ in the padding columns, and in tiles marked for nothing.
		clear(g.touched)
		for band := range bands {
			clear(g.columns[band*g.tiles*Tile:][g.width : g.tiles*Tile])
		}
	})
}

func TestRoundBetweenGuards(t *testing.T) {
	guardtest.Compare(t, 20, func(r *guardtest.Run, n int) {
		points, kernel := guardtest.Slice[geom.Point](r, n), round
		for i := range points {
			points[i] = geom.Pt(r.NormFloat64()*100, r.NormFloat64()*100)
		}
		if r.Twin {
			kernel = roundGo
		}
		kernel(guardtest.Slice[Vertex](r, n), points, &guardtest.Slice[[2]Vertex](r, 1)[0])
	})
}
