package textlayout

import (
	"errors"
	"unicode/utf8"

	"github.com/go-text/typesetting/language"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/font/shaping"
)

// layoutLabel lays out the commonest text in two allocations: one short line, left to
// right, in one face, that needs only the fast shaper. It returns nil for any
// other. The result is what the general route would give.
func layoutLabel(text string, style *span, width float64) *Layout {
	face := style.sel.face
	if len(text) > maxRun || style.spacing != 0 || style.underline || style.strike || face.font.color {
		return nil
	}
	props := style.sel.props
	props.Script = language.Common
	for _, r := range text {
		if r >= utf8.RuneSelf && (mayAffectBidi(r) || isEmoji(r)) {
			return nil
		}
		if props.Script == language.Common {
			props.Script = scriptOf(r)
		}
	}
	if len(text) <= 32 { // clearing the large buffer would show in a short label's time
		var buffer [32]shaping.Glyph
		return shapeLabel(buffer[:0], text, style, props, width)
	}
	var buffer [maxRun]shaping.Glyph
	return shapeLabel(buffer[:0], text, style, props, width)
}

func shapeLabel(buffer []shaping.Glyph, text string, style *span, props shaping.Props, width float64) *Layout {
	face := style.sel.face
	shaped, ok := face.shape.ShapeFast(buffer, text, props)
	if !ok {
		return nil
	}
	scale, pen := style.size*face.perUnit, 0
	for i := range shaped {
		pen += int(shaped[i].Advance)
	}
	if float64(pen)*scale > width {
		return nil
	}
	l := &Layout{text: text, sel: style.sel, limit: width, width: float64(pen) * scale}
	glyphs := make([]Glyph, len(shaped))
	pen = 0
	for i, g := range shaped {
		glyphs[i] = Glyph{GlyphID(g.ID), float32(float64(pen+int(g.X)) * scale), float32(float64(-g.Y) * scale)}
		pen += int(g.Advance)
	}
	above, _ := face.extent(style.size, 0)
	l.run[0] = GlyphRun{Face: face, Size: style.size, Origin: geom.Pt(0, above), Glyphs: glyphs, Color: style.color, Palette: style.palette}
	l.run[0].measureInk()
	if l.run[0].Err() != nil {
		return nil
	}
	return l
}

func (l *Layout) isLabel() bool { return l.sel != nil }

// zeroWrappedText is that of a zero Layout, which draws nothing.
var zeroWrappedText = &wrappedText{shapedText: new(shapedText), optionsErr: errors.New("the layout was not made by a Fonts")}

// wrapped returns the lines and clusters, which a label works out on first use.
func (l *Layout) wrapped() *wrappedText {
	if l.wrappedText.Load() == nil {
		if !l.isLabel() {
			return zeroWrappedText
		}
		style := span{end: len(l.text), sel: l.sel, size: l.run[0].Size, color: l.run[0].Color, palette: l.run[0].Palette}
		l.wrappedText.CompareAndSwap(nil, wrapText(shapeText(l.text, []span{style}, Auto), Paragraph{Width: l.limit}))
	}
	return l.wrappedText.Load()
}
