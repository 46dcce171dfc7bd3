package svg

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
)

// transformFunction returns the two-dimensional function name of the first n values of a.
func transformFunction(name string, a []float64, n int) (geom.Affine, bool) {
	switch name {
	case "matrix":
		return geom.Affine{A: a[0], B: a[1], C: a[2], D: a[3], E: a[4], F: a[5]}, n == 6
	case "translate":
		return geom.Translate(a[0], a[1]), n == 1 || n == 2
	case "translatex":
		return geom.Translate(a[0], 0), n == 1
	case "translatey":
		return geom.Translate(0, a[0]), n == 1
	case "scale":
		return geom.Scale(a[0], a[max(n, 1)-1]), n == 1 || n == 2
	case "scalex":
		return geom.Scale(a[0], 1), n == 1
	case "scaley":
		return geom.Scale(1, a[0]), n == 1
	case "rotate":
		return geom.Rotate(a[0]).About(geom.Pt(a[1], a[2])), n == 1 || n == 3
	case "rotatez":
		return geom.Rotate(a[0]), n == 1
	case "skew":
		return geom.Skew(a[0], a[1]), n == 1 || n == 2
	case "skewx":
		return geom.Skew(a[0], 0), n == 1
	case "skewy":
		return geom.Skew(0, a[0]), n == 1
	}
	return geom.Affine{}, false
}

// project3DFunction returns the effect of a three-dimensional function on the plane z = 0, and
// whether it mixes z with x or y.
func project3DFunction(name string, a []float64, n int) (m geom.Affine, tilts, ok bool) {
	switch name {
	case "translatez", "scalez":
		return geom.Identity(), false, n == 1
	case "translate3d":
		return geom.Translate(a[0], a[1]), false, n == 3
	case "scale3d":
		return geom.Scale(a[0], a[1]), false, n == 3
	case "rotatex":
		return geom.Scale(1, math.Cos(a[0])), true, n == 1
	case "rotatey":
		return geom.Scale(math.Cos(a[0]), 1), true, n == 1
	case "rotate3d":
		norm := math.Sqrt(a[0]*a[0] + a[1]*a[1] + a[2]*a[2])
		if norm == 0 {
			return geom.Identity(), false, n == 4
		}
		x, y, z := a[0]/norm, a[1]/norm, a[2]/norm
		sine, cosine := math.Sincos(a[3])
		versine := 1 - cosine
		m = geom.Affine{A: cosine + x*x*versine, B: x*y*versine + z*sine, C: x*y*versine - z*sine, D: cosine + y*y*versine}
		return m, x != 0 || y != 0, n == 4
	case "matrix3d":
		m = geom.Affine{A: a[0], B: a[1], C: a[4], D: a[5], E: a[12], F: a[13]}
		tilts = [...]float64{a[2], a[6], a[8], a[9], a[11]} != [5]float64{}
		return m, tilts, n == 16 && a[3] == 0 && a[7] == 0 && a[15] == 1
	}
	return m, false, false
}
