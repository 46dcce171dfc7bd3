package render

import (
	"image"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/base/work"
	"github.com/lamina-gfx/lamina/internal/cache/atlas"
	"github.com/lamina-gfx/lamina/internal/cache/glyphcache"
	"github.com/lamina-gfx/lamina/internal/cache/pathcache"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/internal/scene"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/textlayout"
)

// Config holds what [Resources] are made of. Every budget is in bytes.
type Config struct {
	Pool *work.Pool
	// Stream brings the images that have sources. It may be nil if all are in memory.
	Stream *imagequeue.Stream
	// ColorGlyphs and NewSpriteExecutor may be nil if no text is drawn.
	ColorGlyphs       ColorGlyphSource
	NewSpriteExecutor func(*work.Pool) SpriteExecutor

	GlyphBudget, ColorBudget, PathBudget, CompiledPathBudget int64
	PictureBudget, LayerBudget, ImageBudget, StaticBudget    int64
}

// Resources are the caches that frames draw from. They know nothing of nodes or targets, so several
// scenes can share them, one at a time.
type Resources struct {
	// Paths is the path atlas, which also answers hit tests.
	Paths  *pathcache.Cache
	Images ImageStore

	// frameNumber counts frames. It is the clock by which every cache ages.
	frameNumber uint64
	glyphs      *glyphcache.Cache
	// pages numbers the pages of all atlases.
	pages       atlas.Shared
	colorGlyphs colorGlyphs
	pictures    pictureCache
	surfaces    surfacePool
	statics     staticCache
}

// init makes empty caches whose contents reach the executor through encoder. flush is called when
// an atlas is full.
func (r *Resources) init(c *Config, encoder *frameEncoder, flush func()) {
	r.pages.Pool = c.Pool
	r.Paths = pathcache.New(pathcache.Options{
		Budget: c.PathBudget, CompiledBudget: c.CompiledPathBudget, Flush: flush, Shared: &r.pages,
	})
	r.glyphs = glyphcache.New(glyphcache.Options{
		Budget: c.GlyphBudget, ColorBudget: c.ColorBudget, Flush: flush, Shared: &r.pages,
	})
	r.colorGlyphs = colorGlyphs{source: c.ColorGlyphs, newExecutor: c.NewSpriteExecutor}
	r.pictures.init(&encoder.frame.Instances, c.PictureBudget)
	r.surfaces = surfacePool{all: make([]surface, 1), maxSide: frame.MaxSize, stats: metrics.Cache{Budget: c.LayerBudget}}
	r.statics.init(&encoder.frame.Documents, &r.pictures, c.StaticBudget)
	r.Images.init(encoder, c.Stream, c.ImageBudget)
}

func (r *Resources) beginFrame() {
	r.frameNumber++
	r.pictures.frameNumber = r.frameNumber
	r.Paths.NextFrame()
	r.glyphs.NextFrame()
}

// trim brings the caches within their budgets after the last submission of a frame, and frees what
// is idle. It reports whether the executor has memory to free.
func (r *Resources) trim() bool {
	r.pictures.trim()
	r.colorGlyphs.trim(r.frameNumber)
	images, statics, surfaces := r.Images.trim(), r.statics.sweep(r.frameNumber), r.surfaces.trim(r.frameNumber)
	return images || statics || surfaces
}

// SetCapabilities readies r, between frames, for a new executor whose largest surface has maxSide
// pixels on a side, and that can draw static geometry if drawsStatic is set.
func (r *Resources) SetCapabilities(maxSide int32, drawsStatic bool) {
	r.forgetExecutorMemory()
	r.surfaces.maxSide, r.statics.enabled = maxSide, drawsStatic
}

// forgetExecutorMemory drops cached layers, images and static geometry. Atlases and compiled pictures
// stay, since they are in main memory too.
func (r *Resources) forgetExecutorMemory() {
	r.Images.unloadAll()
	r.statics.removeAll()
	r.surfaces.shrink(0)
}

// Release frees, between frames, what the nodes of s have given up.
func (r *Resources) Release(s *scene.Scene) {
	for i := range s.ReleasedPictures {
		r.pictures.release(&s.ReleasedPictures[i])
	}
	for _, h := range s.ReleasedLayers {
		r.surfaces.uncache(h)
	}
	s.ReleasedPictures, s.ReleasedLayers = s.ReleasedPictures[:0], s.ReleasedLayers[:0]
}

// Stats describes the caches.
func (r *Resources) Stats(stats *metrics.Caches) {
	stats.GlyphAtlas, stats.ColorAtlas = r.glyphs.Stats(), r.glyphs.ColorStats()
	stats.PathAtlas, stats.CompiledPaths = r.Paths.Stats(), r.Paths.CompiledStats()
	stats.ColorPictures, stats.Images = r.colorGlyphs.source.Stats(), r.Images.stats
	stats.Runs, stats.Layers, stats.Documents = r.pictures.stats, r.surfaces.stats, r.statics.stats
}

// GlyphPages returns copies of the glyph atlas's pages.
func (r *Resources) GlyphPages() (masks, colors []image.Image) { return r.glyphs.Pages() }

// PrefetchGlyphs implements scene.GlyphPrefetcher.
func (r *Resources) PrefetchGlyphs(layout *textlayout.Layout, t *display.DeviceTransform, area geom.Rect) scene.GlyphBatch {
	var batch *glyphcache.Batch
	runs := layout.Runs()
	for i := range runs {
		run := &runs[i]
		var grid glyphGrid
		grid.set(run, &t.Local, t.Animating)
		if !grid.fitsAtlas || !run.Ink.Overlaps(area) || run.Face.Font().HasColor() {
			continue
		}
		strike := r.glyphs.Strike(run.Face, grid.em)
		for _, g := range run.Glyphs {
			batch = strike.Request(batch, g.ID, int(grid.pens.QuantizeX(g.X, g.Y)), int(grid.pens.QuantizeY(g.X, g.Y)))
		}
	}
	if batch == nil {
		return nil
	}
	return glyphBatch{batch, r.glyphs}
}

type glyphBatch struct {
	*glyphcache.Batch
	glyphs *glyphcache.Cache
}

// Commit implements scene.GlyphBatch.
func (b glyphBatch) Commit() { b.glyphs.AddBatch(b.Batch) }
