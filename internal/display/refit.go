package display

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
)

// Refit returns box.Fit(), or box itself if its radii fit but for rounding. It is for a box
// that may come from another list: fitting twice could change the last bit of a radius.
func Refit(box geom.Box) geom.Box {
	const tolerance = 1e-12
	fitted := box.Fit()
	for i, r := range fitted.Radii {
		if !(math.Abs(r.X-box.Radii[i].X) <= tolerance*r.X && math.Abs(r.Y-box.Radii[i].Y) <= tolerance*r.Y) {
			return fitted
		}
	}
	return box
}
