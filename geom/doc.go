// Package geom holds Lamina's geometry: points, rectangles, affine transforms
// and paths.
//
// Coordinates are float64, x grows to the right and y grows downwards, so a
// positive angle turns clockwise. Angles are in radians. Every type but
// [Builder] is an immutable value that goroutines may share.
//
//	var b geom.Builder
//	b.MoveTo(geom.Pt(0, 0))
//	b.LineTo(geom.Pt(10, 0))
//	b.QuadTo(geom.Pt(10, 10), geom.Pt(0, 10))
//	b.Close()
//	path := b.Path()
package geom
