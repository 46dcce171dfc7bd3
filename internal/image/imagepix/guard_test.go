//go:build unix

package imagepix

import (
	"testing"

	"github.com/lamina-gfx/lamina/internal/testutil/guardtest"
)

func TestConvertBetweenGuards(t *testing.T) {
	guardtest.Compare(t, 70, func(r *guardtest.Run, n int) {
		m := [...]*ycbcrMatrix{fullRange(), videoRange()}[r.IntN(2)]
		convert := m.convert
		if r.Twin {
			convert = m.convertScalar
		}
		convert(guardtest.Slice[byte](r, 4*n), guardtest.Slice[byte](r, n), guardtest.Slice[byte](r, n),
			guardtest.Slice[byte](r, n))
	})
}
