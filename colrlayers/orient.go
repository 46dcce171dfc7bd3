package colrlayers

import (
	"slices"

	"github.com/lamina-gfx/lamina/geom"
)

// Colour fonts build shapes from mirrored parts, which wind opposite ways. Where
// two such parts meet within a pixel their signed areas cancel, and a seam shows.
// Turning a part round changes nothing else, so long as it overlaps no other.

// maxContours bounds the search for overlaps, which is quadratic.
const maxContours = 64

type contour struct {
	verbs  []geom.Verb
	points []geom.Point
	box    geom.Rect // of the points
	area   float64   // twice that of the points, signed
	part   int       // contours whose boxes overlap are of one part
}

// oriented returns a path with the same non-zero fill, in which parts that touch
// wind the same way. Nearly always that is the path itself.
func oriented(path geom.Path) geom.Path {
	if verbs := path.Verbs(); len(verbs) == 0 || !slices.Contains(verbs[1:], geom.Move) {
		return path // one contour has no neighbour
	}
	var space [maxContours]contour
	contours := split(space[:0], path)
	var areas [maxContours]float64
	for i, c := range contours {
		for _, d := range contours[:i] {
			if from, to := contours[i].part, d.part; from != to && c.box.Overlaps(d.box) {
				for j := range contours[:i+1] {
					if contours[j].part == from {
						contours[j].part = to
					}
				}
			}
		}
	}
	for _, c := range contours {
		areas[c.part] += c.area
	}
	const touch = 1e-6
	seam := slices.ContainsFunc(contours, func(c contour) bool {
		return areas[c.part] < 0 && slices.ContainsFunc(contours, func(d contour) bool {
			return areas[d.part] > 0 && c.box.Outset(touch).Overlaps(d.box)
		})
	})
	if !seam {
		return path
	}
	var b geom.Builder
	for _, c := range contours {
		c.addTo(&b, areas[c.part] < 0)
	}
	return b.Path()
}

// split appends the contours of a path to dst, or returns nil if they do not fit.
func split(dst []contour, path geom.Path) []contour {
	verbs, points := path.Verbs(), path.Points()
	for len(verbs) > 0 {
		if len(dst) == cap(dst) {
			return nil
		}
		v, n := 1, 1
		for ; v < len(verbs) && verbs[v] != geom.Move; v++ {
			n += verbs[v].Points()
		}
		c := contour{verbs: verbs[1:v], points: points[:n], part: len(dst)}
		last := points[n-1]
		low, high := points[0], points[0]
		for _, p := range c.points {
			if p.X < low.X || p.X > high.X || p.Y < low.Y || p.Y > high.Y {
				low, high = geom.Pt(min(low.X, p.X), min(low.Y, p.Y)), geom.Pt(max(high.X, p.X), max(high.Y, p.Y))
			}
			c.area, last = c.area+last.Cross(p), p
		}
		c.box = geom.Rect{Min: low, Max: high}
		dst, verbs, points = append(dst, c), verbs[v:], points[n:]
	}
	return dst
}

func (c contour) addTo(b *geom.Builder, reversed bool) {
	verbs, p := c.verbs, c.points
	if reversed {
		verbs, p = slices.Clone(verbs), slices.Clone(p)
		slices.Reverse(verbs)
		slices.Reverse(p)
	}
	b.MoveTo(p[0])
	for _, v := range verbs {
		switch v {
		case geom.Line:
			b.LineTo(p[1])
		case geom.Quad:
			b.QuadTo(p[1], p[2])
		case geom.Cubic:
			b.CubicTo(p[1], p[2], p[3])
		}
		p = p[v.Points():]
	}
	b.Close()
}
