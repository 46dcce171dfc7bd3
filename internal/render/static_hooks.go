package render

import (
	"iter"
	"sort"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/coverage/raster"
)

// hookReach is the share of a hooked curve's length that is redrawn at each end. Over
// less the pen would still swing; over more the stroke would stray further from its path.
const hookReach = 1.0 / 32

// straightenEndTangents returns path with its hooked curves starting and ending along their chords,
// which is how an ordinary stroke points its pen there. The shader follows every tangent.
func straightenEndTangents(path geom.Path) geom.Path {
	found := false
	for verb, c := range segments(path) {
		found = found || (verb == geom.Quad || verb == geom.Cubic) && raster.HasDegenerateTangent(c)
	}
	if !found {
		return path
	}
	var b geom.Builder
	for verb, c := range segments(path) {
		switch {
		case verb == geom.Move:
			b.MoveTo(c[3])
		case verb == geom.Line:
			b.LineTo(c[3])
		case verb == geom.Close:
			b.Close()
		case raster.HasDegenerateTangent(c):
			addStraightenedCurve(&b, c)
		default:
			b.CubicTo(c[1], c[2], c[3])
		}
	}
	return b.Path()
}

// segments yields each verb of path with its points as a cubic, which ends at the last.
func segments(path geom.Path) iter.Seq2[geom.Verb, [4]geom.Point] {
	return func(yield func(geom.Verb, [4]geom.Point) bool) {
		var pen geom.Point
		p := path.Points()
		for _, verb := range path.Verbs() {
			c := [4]geom.Point{pen, pen, pen, pen}
			switch verb {
			case geom.Move, geom.Line:
				c[2], c[3] = p[0], p[0]
			case geom.Quad:
				c[1], c[2], c[3] = pen.Lerp(p[0], 2.0/3), p[1].Lerp(p[0], 2.0/3), p[1]
			case geom.Cubic:
				c[1], c[2], c[3] = p[0], p[1], p[2]
			}
			if !yield(verb, c) {
				return
			}
			pen, p = c[3], p[verb.Points():]
		}
	}
}

// addStraightenedCurve adds the middle of c as it is, and a smooth curve for each end.
func addStraightenedCurve(b *geom.Builder, c [4]geom.Point) {
	chord := c[3].Sub(c[0])
	// blossom gives the control points of any part of c.
	blossom := func(r, s, t float64) geom.Point {
		m := c[1].Lerp(c[2], r)
		return c[0].Lerp(c[1], r).Lerp(m, s).Lerp(m.Lerp(c[2].Lerp(c[3], r), s), t)
	}
	// parameter finds where c has gone a share of the way along its chord.
	parameter := func(share float64) float64 {
		const steps = 1 << 12
		return float64(sort.Search(steps, func(i int) bool {
			t := float64(i) / steps
			return blossom(t, t, t).Sub(c[0]).Dot(chord) >= share*chord.Dot(chord)
		})) / steps
	}
	s, t := parameter(hookReach), parameter(1-hookReach)
	from, first, second, to := blossom(s, s, s), blossom(s, s, t), blossom(s, t, t), blossom(t, t, t)
	handle := chord.Mul(hookReach / 3)
	along := func(v geom.Point) geom.Point { return v.Mul(handle.Len() / v.Len()) }
	b.CubicTo(c[0].Add(handle), from.Sub(along(first.Sub(from))), from)
	b.CubicTo(first, second, to)
	b.CubicTo(to.Add(along(to.Sub(second))), c[3].Sub(handle), c[3])
}
