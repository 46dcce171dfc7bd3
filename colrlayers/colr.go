package colrlayers

import (
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/font/colr"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

// Limits on a COLR glyph. Passing one gives an error that wraps [ErrLimit].
const (
	// MaxDepth limits how deeply paints nest, and so cuts off a cycle.
	MaxDepth = 64
	// MaxPaints limits the paints and gradient stops of a glyph, counted each
	// time that they are used. Every 16 points of an outline, and every 16 terms
	// of a variation, count as one more.
	MaxPaints = 1 << 16
)

// foregroundIndex is the palette entry that stands for the text's colour.
const foregroundIndex = 0xFFFF

// A painter records one COLR glyph. The recorder is in em units, y down and
// slanted, as outlines are; the font's numbers are brought there by toEm.
type painter struct {
	*request
	colr      table
	colors    records
	fromEm    geom.Affine
	recorders *recorders
	r         *picture.Recorder

	// area covers the clip, in the recorder's present space. A paint with no
	// outline of its own fills it.
	area geom.Rect
	// unbounded says that there was such a paint and no clip.
	unbounded      bool
	usesForeground bool
	depth, spent   int
}

// colrGlyph returns a glyph from the COLR table, if it is there.
func (c *Cache) colrGlyph(r *request) Glyph {
	p := painter{request: r, colr: r.source.colr, colors: r.palette(), recorders: &c.recorders}
	p.fromEm, _ = r.toEm.Invert()
	pic := p.glyph(r.id)
	return Glyph{pic, p.usesForeground}
}

// record returns what draw records.
func (p *painter) record(draw func()) *picture.Picture {
	outer, inner := p.r, p.recorders.take()
	p.r = inner
	draw()
	p.r = outer
	return p.recorders.finish(inner)
}

func (p *painter) spend(paints int) {
	if p.spent += paints; p.spent > MaxPaints {
		fail(ErrLimit, "it has more than %d paints", MaxPaints)
	}
}

// glyph returns the picture of a base glyph, or nil if it is none.
func (p *painter) glyph(id int) *picture.Picture {
	root := p.root(id)
	if root == nil {
		return p.layers(id)
	}
	pic := p.clipped(id, root)
	if p.unbounded {
		// The rest of the glyph bounds it, as in a browser.
		if p.area, p.spent = pic.Bounds(), 0; p.area.Empty() {
			fail(ErrDamaged, "it has no outline and no clip box")
		}
		pic = p.clipped(id, root)
	}
	return pic
}

// layers returns the picture of a version 0 glyph, or nil.
func (p *painter) layers(id int) *picture.Picture {
	layers := requireIntact(colr.Table(p.colr).FindLayers(id))
	if len(layers) == 0 {
		return nil
	}
	return p.record(func() {
		for glyphID, paletteEntry := range layers.All() {
			p.r.FillPath(p.layer(glyphID), geom.NonZero, paint.Solid(p.color(paletteEntry, 1)))
		}
	})
}

// root returns the first paint of the version 1 glyph id, or nil.
func (p *painter) root(id int) table { return requireIntact(colr.Table(p.colr).FindPaint(id)) }

// clipped returns the picture of a version 1 glyph within its clip box.
func (p *painter) clipped(id int, root table) *picture.Picture {
	box, ok := p.clipBox(id)
	if !ok {
		return p.record(func() { p.paint(root) })
	}
	if box.Empty() {
		return p.record(func() {})
	}
	outer := p.area
	p.area = p.toEm.ApplyRect(box)
	pic := p.record(func() { p.paint(root) })
	p.area = outer
	if ink(list(pic), p.fromEm).In(box.Outset(1e-6)) {
		return pic
	}
	return p.record(func() {
		p.r.PushTransform(p.toEm)
		p.r.PushClip(geom.Box{Rect: box})
		p.r.PushTransform(p.fromEm)
		p.r.Picture(pic)
	})
}

// clipBox returns the clip box of a glyph, in font units.
func (p *painter) clipBox(id int) (geom.Rect, bool) {
	box := table(requireIntact(colr.Table(p.colr).FindClipBox(id)))
	if box == nil {
		return geom.Rect{}, false
	}
	v := p.values(box.from(1), "ssss", box.u8(0) == 2)
	return geom.LTRB(v[0], v[1], v[2], v[3]), true
}

// layer returns the outline of a glyph that is used as a layer.
func (p *painter) layer(id int) geom.Path {
	if id >= p.face.Font().NumGlyphs() {
		fail(ErrDamaged, "a layer is glyph %d, which the font lacks", id)
	}
	path := p.face.Outline(textlayout.GlyphID(id))
	if path.Empty() {
		if err := p.face.Err(textlayout.GlyphID(id)); err != nil {
			fail(ErrDamaged, "%w", err)
		}
	}
	p.spend(1 + len(path.Points())/16)
	return oriented(path)
}

// color returns an entry of the palette, faded by alpha.
func (p *painter) color(index int, alpha float64) paint.Color {
	c := p.Foreground
	if index == foregroundIndex {
		p.usesForeground = true
	} else {
		c = p.colors.color(index)
	}
	return paint.Solid(c).Fade(alpha).Color()
}
