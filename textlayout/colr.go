package textlayout

import (
	"encoding/binary"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/font/colr"
)

// colrBounds returns the bounds that the COLR table states for glyph: its clip box, or else those of its
// version 0 layers. isExact reports whether they hold for f.
func (f *Face) colrBounds(glyph GlyphID) (bounds geom.Rect, isExact bool, err error) {
	table := colr.Table(f.font.colr)
	if len(table) == 0 {
		return bounds, false, nil
	}
	paint, err := table.FindPaint(int(glyph))
	if err != nil {
		return bounds, false, err
	}
	if paint == nil {
		layers, err := table.FindLayers(int(glyph))
		for layer := range layers.All() {
			bounds = bounds.Union(f.Outline(GlyphID(layer)).Bounds())
		}
		return bounds, layers != nil, err
	}
	box, err := table.FindClipBox(int(glyph))
	if box == nil || err != nil {
		return bounds, false, err
	}
	coordinate := func(i int) float64 { return float64(int16(binary.BigEndian.Uint16(box[1+2*i:]))) }
	bounds = f.toEm().ApplyRect(geom.LTRB(coordinate(0), coordinate(1), coordinate(2), coordinate(3)))
	isVariable := box[0] != 1 && len(f.Coords()) > 0
	return bounds, !isVariable, nil
}
