package render

import (
	"math"
	"unsafe"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/cache"
	"github.com/lamina-gfx/lamina/internal/cache/atlas"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/internal/scene"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/paint"
)

const (
	// A picture that sticks out of the view by no more than wholeMargin is compiled whole. One that
	// has been seen to scroll is compiled scrollMargin beyond it.
	wholeMargin  = 128
	scrollMargin = 512
	// anchorStep spaces anchors so that any window is within reach of an int16.
	anchorStep = 8192
)

// A compileReason is why a picture is compiled. The pictures nested in it share the reason.
type compileReason uint8

const (
	reasonNone compileReason = iota
	// reasonNew is for a picture that had no compiled form. The others are those of metrics.Causes.
	reasonNew
	reasonPicture
	reasonTransform
	reasonPhase
	reasonView
	reasonAtlas
	reasonEvicted
)

func (r compileReason) count(c *metrics.Causes) {
	*[...]*int64{nil, &c.Picture, &c.Picture, &c.Transform, &c.Phase, &c.View, &c.Atlas, &c.Evicted}[r]++
}

// A compiledPicture is a picture as instances in its own device space, so that a move by whole pixels
// reuses it. There is one for each node in view, so what most pictures lack is allocated apart.
type compiledPicture struct {
	// The instances depend on these and on the window alone.
	list     *display.List
	local    geom.Affine
	rounding display.Rounding
	opacity  uint8

	// whole says that the window holds all of the picture, and incomplete that the items do not.
	whole, incomplete bool
	// shared says that the picture is in pictureCache.shared.
	shared bool
	// phaseChangeCount counts its moves by a fraction of a pixel, until it has phases.
	phaseChangeCount uint8
	lastUsedFrame    uint64
	items            []pictureItem
	// pages lists the atlas pages used, so that drawing protects every glyph without touching each.
	pages       []atlas.Ref
	pathEntries []uint32
	rare        *rarePictureData
	// phases, if not nil, holds this picture and its siblings at other phases.
	phases *phaseTable
	bytes  int64

	// These back the slices of a small picture.
	itemStore  [1]pictureItem
	pageStore  [1]atlas.Ref
	entryStore [2]uint32
}

type rarePictureData struct {
	// anchor is the origin of the instances, from the transform's pixel. It is zero unless the
	// window is too far away for their coordinates.
	anchor geom.Point
	// window is the part compiled, from the anchor, if that is not the whole.
	window    frame.Rect
	paints    []picturePaint
	intervals []frame.Interval
	nested    []nestedPicture
	// These count the glyphs drawn as paths, and the colour glyphs drawn as outlines.
	fallbackGlyphCount, brokenGlyphCount int32
}

// A pictureItem is a segment of instances with one paint, or else a nested picture.
type pictureItem struct {
	instances      frame.Span
	bounds, opaque shortRect
	// paint and nested are one more than an index in the picture's slices, or 0.
	paint, nested uint32
}

// A shortRect is a frame.Rect with the coordinates of an instance.
type shortRect struct{ x0, y0, x1, y1 int16 }

// maxWindow holds every window, with a margin for sums.
var maxWindow = frame.Rect{}.Outset(math.MaxInt16/2, math.MaxInt16/2)

func (r shortRect) add(x, y int32) frame.Rect {
	return frame.Rect{X0: int32(r.x0) + x, Y0: int32(r.y0) + y, X1: int32(r.x1) + x, Y1: int32(r.y1) + y}
}

// A picturePaint is a gradient, or else an image, which is looked up when it is drawn.
type picturePaint struct {
	frame.Paint
	pattern *paint.Pattern
	// toPixel maps the pattern to the transform's pixel.
	toPixel geom.Affine
}

// A nestedPicture is a group, or else a colour glyph that is drawn as a picture.
type nestedPicture struct {
	group      *display.Group
	colorGlyph *display.List
	// transform leads to the enclosing list for a group, and to the transform's pixel for a glyph.
	transform     geom.Affine
	opacity       uint8
	content       cache.Handle
	effectHandles scene.EffectHandles
	// next is where compiling goes on after it.
	next opCursor
}

// An opCursor is the index of an operation, and of a glyph within it.
type opCursor struct{ op, glyph int }

func (p *compiledPicture) editRare() *rarePictureData {
	if p.rare == nil {
		p.rare = new(rarePictureData)
	}
	return p.rare
}

func (p *compiledPicture) anchor() geom.Point {
	if p.rare == nil {
		return geom.Point{}
	}
	return p.rare.anchor
}

// chooseWindow returns the part of ink to compile, for a reason, when view is in sight. Both are
// relative to the transform's pixel, and the result to the anchor, which it sets.
func (p *compiledPicture) chooseWindow(ink, view geom.Rect, reason compileReason) frame.Rect {
	window := ink
	p.whole = ink.In(view.Outset(wholeMargin))
	if !p.whole && reason == reasonView {
		window = ink.Intersect(view.Outset(scrollMargin))
	} else if !p.whole {
		window = ink.Intersect(view)
	}
	anchor := display.RoundPoint(window.Center(), 1.0/anchorStep)
	pixels := frame.Outer(window.Add(anchor.Mul(-1))).Intersect(maxWindow)
	if !p.whole || anchor != p.anchor() {
		rare := p.editRare()
		rare.anchor, rare.window = anchor, pixels
	}
	return pixels
}

// hasScale reports whether p was compiled under m, apart from its translation.
func (p *compiledPicture) hasScale(m *geom.Affine) bool {
	return p.local.A == m.A && p.local.D == m.D && p.local.B == m.B && p.local.C == m.C
}

// arrayBytes returns the memory that p refers to, apart from its instances.
func (p *compiledPicture) arrayBytes() int64 {
	bytes := sliceBytes(p.items) + sliceBytes(p.pages) + sliceBytes(p.pathEntries)
	if rare := p.rare; rare != nil {
		bytes += int64(unsafe.Sizeof(*rare)) + sliceBytes(rare.paints) + sliceBytes(rare.intervals) + sliceBytes(rare.nested)
	}
	return bytes
}

func sliceBytes[T any](s []T) int64 { return int64(cap(s)) * int64(unsafe.Sizeof(s[0])) }
