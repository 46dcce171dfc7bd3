package glyphcache

import (
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/coverage"
	"github.com/lamina-gfx/lamina/internal/coverage/raster"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/textlayout"
)

// The phases of a glyph are requested at about the same time, so its outline is kept in a direct-mapped table of
// 1<<outlineTableBits slots, if it has at most maxOutlinePoints: about 1 MiB in all at the very most.
// That saves 15 % of the time of rotating text.
const outlineTableBits, maxOutlinePoints = 9, 128

// cacheableBounds contains every glyph that can be cached, relative to its pen.
var cacheableBounds = frame.Rect{}.Outset(maxPenDistance, maxPenDistance)

// A rasterizer is the scratch memory for computing masks.
type rasterizer struct {
	polygon        raster.Polygon
	outline        raster.Outline
	backend        coverage.CPURasterizer
	recentOutlines *[1 << outlineTableBits]recentOutline
}

type recentOutline struct {
	strikeID uint64
	glyphID  textlayout.GlyphID
	outline  raster.Outline
}

// A bitmap is the texels of a glyph, whose rows are stride bytes apart, and their bounds relative to its pen.
type bitmap struct {
	texels []byte
	stride int
	bounds frame.Rect
}

// flatten returns the outline of path under the transform of key, or nil if it is not within cacheableBounds.
// If slot is not nil and the outline is small enough, it is stored there; otherwise it is valid until the next call.
func (r *rasterizer) flatten(key strikeKey, path geom.Path, slot *raster.Outline) *raster.Outline {
	em, view := key.transform(), cacheableBounds.Geom()
	if !em.Finite() || !em.ApplyRect(path.Bounds()).In(view) {
		return nil
	}
	r.polygon.Reset()
	r.polygon.Fill(path, em, view)
	if slot == nil || len(r.polygon.Points)+2*len(r.polygon.Ends) > maxOutlinePoints {
		slot = &r.outline
	}
	slot.Set(&r.polygon)
	return slot
}

// findOutline returns the outline of glyph id in s, from recentOutlines or from flatten.
func (r *rasterizer) findOutline(s Strike, id textlayout.GlyphID) *raster.Outline {
	if r.recentOutlines == nil {
		r.recentOutlines = new([1 << outlineTableBits]recentOutline)
	}
	hash := s.strike.id*0x9e3779b97f4a7c15>>(64-outlineTableBits) + uint64(id)
	recent := &r.recentOutlines[hash%(1<<outlineTableBits)]
	if recent.strikeID == s.strike.id && recent.glyphID == id {
		return &recent.outline
	}
	outline := r.flatten(s.strike.key, s.face.Outline(id), &recent.outline)
	if outline == &recent.outline {
		recent.strikeID, recent.glyphID = s.strike.id, id
	}
	return outline
}

// rasterize returns the mask of outline at the phases of key, which is valid until r.backend is reset. It reports
// false if outline is nil or too large for a page.
func (r *rasterizer) rasterize(outline *raster.Outline, key uint32) (bitmap, bool) {
	if outline == nil {
		return bitmap{}, false
	}
	phase := raster.Vertex{X: int32(key&3) * raster.One / Phases, Y: int32(key>>2&3) * raster.One / Phases}
	input := coverage.NewInput(outline, phase, geom.NonZero, cacheableBounds.Outset(MaxSide, MaxSide))
	if max(input.Window.Dx(), input.Window.Dy()) > MaxSide {
		return bitmap{}, false
	}
	texels, stride := r.backend.RasterizeMask(input)
	return bitmap{texels, stride, input.Window}, true
}
