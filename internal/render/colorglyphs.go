package render

import (
	"image"
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/base/work"
	"github.com/lamina-gfx/lamina/internal/cache"
	"github.com/lamina-gfx/lamina/internal/cache/glyphcache"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

// A ColorGlyphSource gives the drawings of colour glyphs.
type ColorGlyphSource interface {
	// Picture returns that of glyph id in em units, or nil if it has none or there is an error.
	Picture(face *textlayout.Face, id textlayout.GlyphID, palette uint16, foreground paint.Color,
	) (list *display.List, usesForeground bool, err error)
	Stats() metrics.Cache
}

// A SpriteExecutor draws frames in memory.
type SpriteExecutor interface {
	Execute(f *frame.Frame, target *image.RGBA) frame.Stats
	ReleaseScratch()
}

// colorGlyphs flattens colour glyphs into sprites. It has a small builder of its own, always on the
// CPU, so that both back ends get the same pixels.
type colorGlyphs struct {
	source      ColorGlyphSource
	newExecutor func(*work.Pool) SpriteExecutor
	// builder is made when first needed, and dropped when idle.
	builder       *FrameBuilder
	output        spriteOutput
	lastUsedFrame uint64
}

type spriteOutput struct {
	SpriteExecutor
	pixels image.RGBA
}

// Execute implements Executor.
func (o *spriteOutput) Execute(f *frame.Frame) (frame.Stats, error) {
	return o.SpriteExecutor.Execute(f, &o.pixels), nil
}

func (g *colorGlyphs) trim(frameNumber uint64) {
	if g.builder != nil && cache.IsIdle(g.lastUsedFrame, frameNumber) {
		g.builder, g.output = nil, spriteOutput{}
	}
}

// flatten returns the pixels within ink of list under m, for the frame frameNumber, or nil if they are
// too many for the atlas. They are valid until the next call.
func (g *colorGlyphs) flatten(list *display.List, ink display.Extent, m geom.Affine, frameNumber uint64) *image.RGBA {
	bounds, pixels := frame.Outer(ink.Device(m)), &g.output.pixels
	if max(bounds.Dx(), bounds.Dy()) > glyphcache.MaxSide {
		return nil
	}
	size := 4 * int(bounds.Area())
	*pixels = image.RGBA{Pix: slices.Grow(pixels.Pix[:0], size)[:size], Stride: 4 * int(bounds.Dx()), Rect: bounds.Image()}
	if bounds.Empty() {
		return pixels
	}
	if g.builder == nil {
		pool := work.NewPool(1)
		g.output.SpriteExecutor = g.newExecutor(pool)
		g.builder = NewFrameBuilder(&g.output, &Config{
			Pool: pool, PathBudget: 1, CompiledPathBudget: 1, PictureBudget: 1 << 20, LayerBudget: 2 << 20, ImageBudget: 6 << 20,
		})
	}
	g.lastUsedFrame = frameNumber
	b, area := g.builder, bounds.Add(-bounds.X0, -bounds.Y0)
	origin := display.DeviceTransform{Local: geom.Identity(), Pixel: bounds.Geom().Min.Mul(-1)}
	var handle cache.Handle
	b.Begin(area)
	b.encoder.clear(area, 0)
	b.drawPicture(&drawContext{scissor: area, view: area, reason: reasonTransform}, &handle, list, new(origin.Concat(m)), 255)
	b.Resources.pictures.release(&handle)
	if b.Finish() != nil {
		return nil // the glyph is drawn as a picture, and the error comes from there
	}
	return pixels
}
