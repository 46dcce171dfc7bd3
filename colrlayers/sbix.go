package colrlayers

import (
	"errors"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/font/sfnt"
)

// sbixBitmap returns a glyph from t, the sbix table, if it is there.
func sbixBitmap(r *request, t table) bitmap {
	g, err := sfnt.FindSbixGlyph(t, r.id, r.face.Font().NumGlyphs())
	switch {
	case errors.Is(err, sfnt.ErrSbixCycle):
		fail(ErrLimit, "%w", err)
	case err != nil:
		fail(ErrDamaged, "%w", err)
	case g.Kind == "":
		return bitmap{}
	}
	b := bitmap{Image: decode(g.Kind, g.Data)}
	size := b.Bounds().Size()
	b.toFont = r.strikeToFont(g.Origin.X, g.Origin.Y+size.Y, g.PPEM, g.PPEM)
	if g.Mirrored {
		b.toFont = geom.Affine{A: -1, D: 1, E: float64(size.X)}.Then(b.toFont)
	}

	// The offsets count from the bottom left of the glyph's outline, if it has one.
	if points := r.outline().Points(); len(points) > 0 {
		fromEm, _ := r.toEm.Invert()
		corner := fromEm.Apply(points[0])
		for _, p := range points {
			p = fromEm.Apply(p)
			corner = geom.Pt(min(corner.X, p.X), min(corner.Y, p.Y))
		}
		const drawOutlines = 2
		b.toFont, b.outlined = b.toFont.Then(geom.Translate(corner.X, corner.Y)), t.u16(2)&drawOutlines != 0
	}
	return b
}
