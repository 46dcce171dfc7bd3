package spatial

import "github.com/lamina-gfx/lamina/geom"

// CountCulled returns the number of rectangles in the largest entry of t that starts at position
// first in its order and whose bounds isOutside accepts, or 0 if there is none.
func (t *Tree) CountCulled(first int, isOutside func(bounds geom.Rect) bool) int {
	for depth := len(t.levels) - 1; depth >= 0; depth-- {
		shift := (depth + 1) * fanoutBits
		if first&(1<<shift-1) == 0 && isOutside(t.levels[depth][first>>shift]) {
			return min(1<<shift, t.n-first)
		}
	}
	return 0
}
