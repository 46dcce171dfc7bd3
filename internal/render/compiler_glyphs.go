package render

import (
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/cache/glyphcache"
	"github.com/lamina-gfx/lamina/internal/cache/pathcache"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

// addGlyphRun adds run under m in paint p, which was resolved from original. The glyphs come from the
// glyph atlas or, if asPaths is set or they are very large, from the path atlas. It returns false if
// it has stopped after a nested picture.
func (c *PictureCompiler) addGlyphRun(run *textlayout.GlyphRun, m *geom.Affine, p resolvedPaint,
	original paint.Paint, asPaths bool,
) bool {
	var grid glyphGrid
	grid.set(run, m, c.picture.rounding.Animating)
	usesAtlas, i := grid.fitsAtlas && !asPaths, 0
	if c.start.op == c.ops.Index() {
		i = c.start.glyph
	}
	var strike glyphcache.Strike
	if usesAtlas {
		c.drainPaths()
		grid.pens.OffsetX, grid.pens.OffsetY = -int64(c.anchor.X)*glyphcache.Phases, -int64(c.anchor.Y)*glyphcache.Phases
		strike = c.resources.glyphs.Strike(run.Face, grid.em)
		if c.transient {
			strike = strike.Transient()
		}
		i = c.addCachedGlyphs(strike, &grid, run, i, p)
	}
	if i == len(run.Glyphs) {
		return true
	}

	window := c.window.Geom().Add(c.anchor).Outset(2)
	partial, hasColor := !m.ApplyRect(run.Ink).In(window), run.Face.Font().HasColor()
	color := newColorStyle(run, p, original)
	for i < len(run.Glyphs) {
		g := &run.Glyphs[i]
		pen, x, y := grid.pen(g), grid.pens.QuantizeX(g.X, g.Y), grid.pens.QuantizeY(g.X, g.Y)
		i++
		var layers *display.List
		done := partial && !display.Bounds(&grid.em, pen, run.Face.Bounds(g.ID)).Overlaps(window)
		if !done && hasColor && usesAtlas {
			layers, done = c.addSprite(strike, &color, g.ID, x, y)
		} else if !done && hasColor {
			layers, _ = c.getColorPicture(&color, g.ID)
		}
		switch {
		case done || layers == nil && usesAtlas && c.addMask(strike, g.ID, p, x, y):
		case layers != nil:
			c.addColorPicture(&color, layers, g.ID, grid.roundedEm().WithOffset(pen), i)
			return false
		default:
			c.addOutline(run.Face.Outline(g.ID), grid.roundedEm().WithOffset(pen), p)
		}
		if usesAtlas {
			c.drainPaths()
			i = c.addCachedGlyphs(strike, &grid, run, i, p)
		}
	}
	return true
}

// addCachedGlyphs adds the glyphs of run from index i on, for as long as strike has them and the window
// does not cut them. It returns the index of the first that it leaves.
func (c *PictureCompiler) addCachedGlyphs(strike glyphcache.Strike, grid *glyphGrid, run *textlayout.GlyphRun,
	i int, p resolvedPaint,
) int {
	hasColor := run.Face.Font().HasColor()
	if hasColor {
		p = resolvedPaint{color: frame.White.Scale(p.color.Alpha())}
	}
	c.setPaint(p.paint)
	for {
		var written, read int
		dst, glyphs := c.segment[c.segmentLength:], run.Glyphs[i:]
		if hasColor {
			written, read = strike.WriteColorInstances(run.Palette, dst, glyphs, &grid.pens, p.color, &c.window)
		} else {
			written, read = strike.WriteInstances(dst, glyphs, &grid.pens, p.color, &c.window)
		}
		c.segmentLength, i = c.segmentLength+written, i+read
		if c.segmentLength < maxSegment {
			return i
		}
		c.endSegment()
	}
}

// addMask adds glyph id of strike in paint p, with its pen at (x, y) in phases, and reports whether it could.
func (c *PictureCompiler) addMask(strike glyphcache.Strike, id textlayout.GlyphID, p resolvedPaint, x, y int64) bool {
	mask, ok := strike.Glyph(id, int(x), int(y))
	if ok {
		c.setPaint(p.paint)
		c.addMoved(&mask, p.color, int32(x>>2), int32(y>>2))
	}
	return ok
}

func (c *PictureCompiler) addOutline(outline geom.Path, m geom.Affine, p resolvedPaint) {
	if !outline.Empty() {
		c.picture.editRare().fallbackGlyphCount++
		c.addPath(&pathcache.Shape{Path: outline, Transform: m}, p)
	}
}

// A colorStyle says how the colour glyphs of a run are drawn.
type colorStyle struct {
	face       *textlayout.Face
	palette    uint16
	foreground paint.Color
	// alpha fades each glyph as a whole, as browsers do.
	alpha uint8
}

func newColorStyle(run *textlayout.GlyphRun, p resolvedPaint, original paint.Paint) colorStyle {
	foreground := original.Color()
	if g := original.Gradient(); g != nil {
		foreground = g.Stops[0].Color
	}
	foreground.A = 255
	return colorStyle{run.Face, run.Palette, foreground, p.color.Alpha()}
}

// ink bounds list, the picture of glyph id. It is cut to what the face states, from which damage is found.
func (s *colorStyle) ink(list *display.List, id textlayout.GlyphID) display.Extent {
	return display.Extent{Rect: list.Summary().Rect.Intersect(s.face.Bounds(id)), Pad: 1.0 / 16}
}

// getColorPicture returns the colour form of glyph id, if it has one that can be drawn.
func (c *PictureCompiler) getColorPicture(s *colorStyle, id textlayout.GlyphID) (list *display.List, usesForeground bool) {
	list, usesForeground, err := c.resources.colorGlyphs.source.Picture(s.face, id, s.palette, s.foreground)
	if err != nil {
		c.picture.editRare().brokenGlyphCount++
	}
	return list, usesForeground
}

// addSprite adds colour glyph id from the atlas, with its pen at (x, y) in phases. If it cannot, it
// returns false, and the glyph's picture if it has one.
func (c *PictureCompiler) addSprite(strike glyphcache.Strike, s *colorStyle, id textlayout.GlyphID, x, y int64,
) (list *display.List, ok bool) {
	const phases = glyphcache.Phases
	key := glyphcache.ColorKey{ID: id, PhaseX: int(x & (phases - 1)), PhaseY: int(y & (phases - 1)), Palette: s.palette}
	sprite, ok := strike.Color(key)
	if !ok {
		var usesForeground bool
		list, usesForeground = c.getColorPicture(s, id)
		if usesForeground {
			key.Foreground = s.foreground
			sprite, ok = strike.Color(key)
		}
	}
	if !ok && list != nil {
		m := strike.Transform().WithOffset(geom.Pt(float64(key.PhaseX)/phases, float64(key.PhaseY)/phases))
		if pixels := c.resources.colorGlyphs.flatten(list, s.ink(list, id), m, c.resources.frameNumber); pixels != nil {
			sprite, ok = strike.AddColor(key, pixels)
		}
	}
	if ok {
		c.setPaint(0)
		c.addMoved(&sprite, frame.White.Scale(s.alpha), int32(x>>2), int32(y>>2))
	}
	return list, ok
}

// addColorPicture adds list, the picture of glyph id, under m, and readies the job to go on at nextGlyph.
func (c *PictureCompiler) addColorPicture(s *colorStyle, list *display.List, id textlayout.GlyphID, m geom.Affine, nextGlyph int) {
	m = m.WithOffset(display.RoundPoint(m.Offset(), pathcache.Phases))
	c.picture.editRare().fallbackGlyphCount++
	c.start = opCursor{c.ops.Index(), nextGlyph}
	c.ops.Revisit()
	c.addNested(&nestedPicture{colorGlyph: list, transform: m, opacity: s.alpha, next: c.start}, s.ink(list, id).Device(m))
}
