package render

import (
	"math"
	"weak"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/cache"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
)

const (
	// Static geometry is drawn as an ordinary picture once its grid would show by maxGridError
	// pixels. Little of it is then in view.
	maxGridError = 0.25
	// chunkShapes is how many shapes are culled together.
	chunkShapes = 256
)

// A staticGeometry is a static list compiled for the GPU.
type staticGeometry struct {
	frame.Document
	// list is weak, so that dropping a picture frees its geometry.
	list    weak.Pointer[display.List]
	batches []shapeBatch
	// chunks bounds each chunkShapes shapes, in the space of the list.
	chunks []geom.Rect
	// toList maps the grid, on which nothing is further than slack from its position.
	toList geom.Affine
	slack  float64
	// coarsest is the most of the grid that one pixel may span.
	coarsest float64

	index         uint32
	bytes         int64
	lastUsedFrame uint64
	// overBudget says that the list was last drawn as an ordinary one, for lack of memory.
	overBudget bool
}

// A shapeBatch is consecutive shapes, and then perhaps what only an ordinary list can draw.
type shapeBatch struct {
	shapes   frame.Span
	bounds   geom.Rect
	fallback *display.List
	compiled cache.Handle
}

// camera returns the view of g under local from the pixel at anchor, if floats can hold it.
func (g *staticGeometry) camera(local geom.Affine, anchor geom.Point) (c frame.Camera, ok bool) {
	m := g.toList.Then(local)
	inverse, ok := m.Invert()
	if !ok || m.MaxScale()*g.slack > maxGridError || inverse.MaxScale() > g.coarsest {
		return c, false
	}
	const far = frame.MaxGrid - 1
	pivot := inverse.Apply(anchor)
	pivot = geom.Pt(math.Round(max(-far, min(pivot.X, far))), math.Round(max(-far, min(pivot.Y, far))))
	offset := m.Apply(pivot).Sub(anchor)
	c.Pivot = [2]int32{int32(pivot.X), int32(pivot.Y)}
	ok = toFloat32(c.M[:], m.A, m.B, m.C, m.D) && toFloat32(c.Offset[:], offset.X, offset.Y)
	return c, ok
}

// appendVisible appends the ranges of the shapes of batch that may be in view. A short gap is cheaper
// drawn than skipped.
func (g *staticGeometry) appendVisible(ranges []frame.Span, batch *shapeBatch, view geom.Rect) []frame.Span {
	first, end := len(ranges), batch.shapes.First+batch.shapes.Count
	for at := batch.shapes.First; at < end && batch.bounds.Overlaps(view); {
		next := min(at-at%chunkShapes+chunkShapes, end)
		if g.chunks[at/chunkShapes].Overlaps(view) {
			if n := len(ranges) - 1; n >= first && at-ranges[n].First-ranges[n].Count <= chunkShapes {
				ranges[n].Count = next - ranges[n].First
			} else {
				ranges = append(ranges, frame.Span{First: at, Count: next - at})
			}
		}
		at = next
	}
	return ranges
}
