// Package colrlayers turns colour glyphs into pictures.
//
// It reads COLR versions 0 and 1, with variations; OpenType SVG; and CBDT and
// sbix bitmaps. The compositor uses it for all text, so a program needs it only
// to list palettes, or to treat a glyph as a drawing:
//
//	cache := colrlayers.New(0)
//	g, err := cache.Glyph(face, id, colrlayers.Options{Foreground: paint.Black})
//	…
//	r.PushTransform(geom.Scale(size, size).WithOffset(pen))
//	r.Picture(g.Picture)
//	r.Pop()
//
// A picture says nothing of size or position, so one serves every instance of
// its glyph.
package colrlayers
