package pathatlas

import (
	"image"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/cache/pathcache"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
)

// A Shape is a filled or stroked path on a device.
type Shape struct {
	Path geom.Path
	// Rule is used if Stroke is nil.
	Rule   geom.FillRule
	Stroke *paint.Stroke
	// Transform maps the path to pixels.
	Transform geom.Affine
	// Fleeting says that the shape is unlikely to be drawn at this scale again,
	// so that less of the work is worth caching.
	Fleeting bool
	// Aliased makes the shape wholly cover the pixels whose centres it contains, and no
	// others. Its position is then not rounded to a phase.
	Aliased bool
}

func (s *Shape) toInternal() pathcache.Shape {
	return pathcache.Shape{
		Path: s.Path, Rule: s.Rule, Stroke: s.Stroke, Transform: s.Transform, Transient: s.Fleeting, Aliased: s.Aliased,
	}
}

// A Ring is the part of one axis-aligned box outside another, in pixels. That makes
// a rounded rectangle, a border, or an outer or inset shadow.
type Ring struct {
	Outer geom.Box
	// Hole is empty for none. If neither box is blurred it must lie within Outer.
	Hole geom.Box
	// OuterSigma and HoleSigma are the standard deviations of the boxes' blurs.
	OuterSigma, HoleSigma float64
}

// A Span is a rectangle of coverage. [Atlas.Mask] reads it.
type Span struct {
	// X0 and Y0 are the first column and row; X1 and Y1 are exclusive.
	X0, Y0, X1, Y1 int16
	source         frame.Source
}

// A Batch is some or all of the coverage of one shape.
type Batch struct {
	// Shape is the index of the shape among those passed to [Atlas.Cover], or the id that it was added with.
	Shape int
	// Origin is added to the coordinates of the spans.
	Origin image.Point
	// Spans may reach outside the view. The slice is valid during the call only.
	Spans []Span
	// Entry is a small number that identifies the atlas entry until it is evicted, or
	// 0 if the coverage is not cached.
	Entry uint32
}

// A Sink receives coverage.
type Sink interface{ Cover(Batch) }

// A sinkAdapter converts the cache's batches for a Sink.
type sinkAdapter struct {
	sink  Sink
	spans []Span
}

// AddCoverage implements pathcache.Sink.
func (a *sinkAdapter) AddCoverage(batch pathcache.Batch) {
	a.spans = a.spans[:0]
	for _, s := range batch.Spans {
		a.spans = append(a.spans, Span{s.X0, s.Y0, s.X1, s.Y1, s.Source})
	}
	a.sink.Cover(Batch{batch.ShapeID, batch.Origin, a.spans, batch.EntryID})
}
