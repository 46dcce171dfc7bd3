// Package paint describes how shapes are coloured, stroked and combined.
//
// Colours are 8-bit sRGB with straight alpha. Lamina premultiplies them and
// blends the encoded values, as browsers do. Every type here is an immutable
// value that goroutines may share.
//
//	sky := paint.Linear(geom.Pt(0, 0), geom.Pt(0, 100),
//		paint.Stop{Offset: 0, Color: paint.RGB(0x3b82f6)},
//		paint.Stop{Offset: 1, Color: paint.White})
package paint
