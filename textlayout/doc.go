// Package textlayout shapes text and lays it out in lines.
//
// A [Fonts] holds the program's fonts, falls back on the embedded Go fonts and
// then the system's, and makes immutable layouts:
//
//	fonts := textlayout.NewFonts(textlayout.Options{})
//	label := fonts.Layout("Hello", textlayout.Style{Size: 16})
//
// A [Layout] has its origin at the top left, with y downwards. It gives glyph
// runs to draw, measures, carets and selections. Offsets into text are in bytes.
// A [Block] puts its layout off until a [Queue] or the first reader needs it.
package textlayout
