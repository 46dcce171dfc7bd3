package render

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
)

// drawImage adds d painted with the image of source, or with its placeholder. source leads to pixel.
func (b *FrameBuilder) drawImage(ctx *drawContext, d *frame.Draw, source *picturePaint, pixel geom.Point) {
	pattern, store, encoder := source.pattern, &b.Resources.Images, &b.encoder
	root, _ := display.ImageOf(pattern).Root()
	d.Scissor = d.Scissor.Intersect(ctx.scissor)
	if root.State() == imagequeue.Freed {
		return
	}
	resident, key := store.use(root), chooseLevel(root, pattern, source.toPixel)
	store.loadFromMemory(resident, key)
	b.recordImage(resident)
	level, _ := findLevel(resident.levels, key)
	if level == nil {
		c := root.Placeholder()
		flat := frame.Interval{Base: [4]float32{float32(c.R), float32(c.G), float32(c.B), float32(c.A)}}
		encoder.draw(ctx, d, &devicePaint{Straight: true, Intervals: frame.Span{Count: 2}, intervals: []frame.Interval{flat, flat}})
		return
	}
	store.stats.Hits++

	part, toPattern := display.Layout(pattern)
	cell, fromLevel := level.cell(part, resident.size), geom.Scale(math.Ldexp(1, level.x), math.Ldexp(1, level.y))
	if pattern.Spread != paint.Pad {
		// The period must be exact, though the level's pixels do not divide it.
		scale := geom.Scale(float64(part.Dx())/float64(cell.Dx()), float64(part.Dy())/float64(cell.Dy()))
		fromLevel = geom.Translate(float64(-cell.X0), float64(-cell.Y0)).Then(scale.WithOffset(frame.FromImage(part).Geom().Min))
	}
	m := fromLevel.Then(toPattern).Then(source.toPixel)
	origin := paintOrigin(m.Apply(cell.Geom().Min), geom.Pt(float64(d.X), float64(d.Y)).Sub(pixel))
	toLevel, ok := m.WithOffset(m.Offset().Sub(origin)).Invert()
	if part.Empty() || !ok {
		return
	}
	p := devicePaint{Kind: frame.Smooth, Spread: pattern.Spread, X: frame.Pixel(origin.X + pixel.X), Y: frame.Pixel(origin.Y + pixel.Y)}
	if pattern.Sampling == paint.Nearest {
		p.Kind = frame.Nearest
	}
	selectTile := func(t *imageTile) bool {
		// A tile lies either within a shared page, or within its level.
		x, y := min(t.x, 0), min(t.y, 0)
		p.ShiftX, p.ShiftY = t.x-x, t.y-y
		p.Image = frame.Image{Surface: t.page.surface, Area: t.part.Intersect(cell).Add(x, y)}
		if pattern.Fit != paint.Contain || pattern.Spread != paint.Pad {
			p.Tile = cell.Add(x, y)
		}
		return !p.Image.Area.Empty() &&
			toFloat32(p.M[:], toLevel.A, toLevel.B, toLevel.C, toLevel.D, toLevel.E+float64(x), toLevel.F+float64(y))
	}

	if len(level.tiles) == 1 {
		if selectTile(&level.tiles[0]) {
			encoder.draw(ctx, d, &p)
		}
		return
	}
	// Sampling is linear, so tiles with transparent surroundings add up to the whole.
	encoder.openLayer(d.Scissor)
	for i := range level.tiles {
		if selectTile(&level.tiles[i]) {
			encoder.draw(&drawContext{scissor: d.Scissor}, &frame.Draw{Scissor: d.Scissor, Color: frame.White, Blend: paint.Plus}, &p)
		}
	}
	whole := encoder.closeLayer()
	encoder.draw(ctx, d, &whole.devicePaint)
	encoder.releaseResult(&whole)
}
