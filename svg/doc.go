// Package svg turns static SVG into pictures, as a browser would draw it.
//
//	doc, err := svg.Parse(file)
//	…
//	drawing, err := doc.Draw(svg.Options{Size: geom.Pt(24, 24), CurrentColor: foreground})
//	…
//	node.SetPicture(drawing.Picture)
//
// Shapes, paths, use, symbols, nested viewports, style sheets, gradients, clip
// paths, masks and blend modes are drawn. Text, images, filters, patterns and
// markers are not, and [Drawing.Skipped] names those that a document asks for.
// No other file is ever opened, nor the network.
//
// A [Document] is parsed once and may be drawn many times, whole or one element
// at a time, as a sprite sheet or a colour font needs. [ParsePath] reads path
// data on its own.
package svg
