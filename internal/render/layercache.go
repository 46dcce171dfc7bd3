package render

import (
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/internal/scene"
	"github.com/lamina-gfx/lamina/paint"
)

const (
	// cacheMargin is how far beyond the view a cached layer reaches, so that it serves a few frames of scrolling.
	cacheMargin = 256
	// Within maxCacheDepth cached layers, further ones save little and are all open at once.
	maxCacheDepth = 8
)

// A cachedLayer is drawn pixels that are kept between frames, while the layer budget allows.
type cachedLayer struct {
	surface  frame.Surface
	local    geom.Affine
	rounding display.Rounding
	// area is relative to the transform's pixel.
	area geom.Rect
	// images lists those drawn in it, as they were.
	images []imageVersion
}

type imageVersion struct {
	image   *residentImage
	version uint64
}

func (v imageVersion) isOutdated() bool { return v.image.version != v.version }

// recordImage notes that image shows in the layers being cached.
func (b *FrameBuilder) recordImage(image *residentImage) {
	for _, c := range b.caching {
		if c != nil && (len(c.images) == 0 || c.images[len(c.images)-1].image != image) {
			c.images = append(c.images, imageVersion{image, image.version})
		}
	}
}

// canCache reports whether a cached node with this content is to have a layer.
func (b *FrameBuilder) canCache(content *display.Summary) bool {
	return !b.SkipsCachedLayers && (len(b.caching) < maxCacheDepth || content.Blends)
}

// drawCached draws the content of v, whose effects are e, from its layer, after drawing that if need be.
func (b *FrameBuilder) drawCached(v *scene.Visit, e *scene.NodeEffects) {
	outer, surfaces, t := b.context, &b.Resources.surfaces, *v.ContentTransform()
	ink := t.Pixels(e.Content.Extent)
	needed := ink.Intersect(outer.scissor)
	if needed.Empty() {
		return
	}
	b.UsedCachedLayers = true
	c := surfaces.cached.Get(*e.Layer)
	if c != nil && c.local == t.Local && c.rounding == t.Rounding && needed.In(frame.Outer(c.area.Add(t.Pixel))) &&
		!slices.ContainsFunc(c.images, imageVersion.isOutdated) {
		for _, drawn := range c.images {
			b.recordImage(drawn.image)
		}
		surfaces.all[c.surface].lastUsedFrame = b.Resources.frameNumber
		surfaces.stats.Hits++
		b.encoder.composite(&outer, new(surfaceResult(c.surface, frame.Outer(c.area.Add(t.Pixel)))), 255, paint.Normal)
		return
	}

	surfaces.uncache(*e.Layer)
	area := ink.Intersect(outer.view.Outset(cacheMargin, cacheMargin))
	// A backdrop filter reads only what is in view, so its result cannot be moved.
	if !e.Content.Backdrop && 4*area.Area() <= surfaces.stats.Budget/2 && max(area.Dx(), area.Dy()) <= surfaces.maxSide {
		*e.Layer, c = surfaces.cached.Add()
		*c = cachedLayer{local: t.Local, rounding: t.Rounding, area: area.Geom().Add(t.Pixel.Mul(-1)), images: c.images}
		b.context = drawContext{scissor: area, view: area}
		b.encoder.openLayer(area)
		b.encoder.top().reach = area.Outset(maxReach, maxReach)
	} else {
		c, b.context = nil, drawContext{scissor: needed, view: outer.view}
		b.encoder.openLayer(needed)
	}
	b.caching = append(b.caching, c)
	b.drawNodeContent(v, e.ShapeOpacity)
	b.caching, b.context = b.caching[:len(b.caching)-1], outer
	content := b.encoder.closeLayer()
	if c != nil {
		c.surface = content.Image.Surface
		surfaces.all[c.surface].cached = *e.Layer
	}
	b.encoder.composite(&outer, &content, 255, paint.Normal)
	b.encoder.releaseResult(&content)
}
