//go:build unix

package raster

import (
	"testing"

	"github.com/lamina-gfx/lamina/internal/testutil/guardtest"
)

func TestBoxBlurBetweenGuards(t *testing.T) {
	numbers := func(r *guardtest.Run, n int) []float32 {
		s := guardtest.Slice[float32](r, n)
		for i := range s {
			s[i] = float32(r.IntN(3000)-200) / 9
		}
		return s
	}
	guardtest.Compare(t, 40, func(r *guardtest.Run, n int) {
		add, take := addProduct, takeLevels
		if r.Twin {
			add, take = addProductGo, takeLevelsGo
		}
		width, rows := n&^7, 1+r.IntN(3)
		stride := width + r.IntN(9)
		add(numbers(r, (rows-1)*stride+width), stride, numbers(r, width), numbers(r, rows))
		take(guardtest.Slice[byte](r, n), numbers(r, n))
	})
}
