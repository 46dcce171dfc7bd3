//go:build unix

package raster

import (
	"testing"

	"github.com/lamina-gfx/lamina/internal/testutil/guardtest"
)

func TestResolveBetweenGuards(t *testing.T) {
	guardtest.Compare(t, 8, func(r *guardtest.Run, tiles int) {
		n, kernel := tiles*Tile, resolve
		if r.Twin {
			kernel = resolveGo
		}
		stride, columns := n+r.IntN(9), guardtest.Slice[column](r, n)
		for x := range columns {
			for row := range Tile {
				columns[x][row] >>= 14
			}
		}
		sums := &guardtest.Slice[column](r, 1)[0]
		*sums = columns[0]
		kernel(guardtest.Slice[byte](r, (Tile-1)*stride+n), stride, columns, sums, folds[r.IntN(2)])
	})
}
