package render

import (
	"unsafe"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/coverage/pathtree"
	"github.com/lamina-gfx/lamina/internal/coverage/raster"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/textlayout"
)

// gridSize is the geometry's longer side on its grid. That leaves room around it for
// shapes that a clip cuts.
const gridSize = frame.MaxGrid / 2

// A batch costs a draw call, which is worth it for minBatchShapes. An operation that is left
// to an ordinary list takes about fallbackBytes, and as much again for each clip.
const minBatchShapes, fallbackBytes = 64, 400

// A staticBuilder flattens a list and the groups in it into static geometry.
type staticBuilder struct {
	*staticGeometry
	encoder pathtree.Encoder
	stroker raster.Stroker
	toGrid  geom.Affine
	budget  int64
	// outlines holds those that shapes can share.
	outlines map[outlineKey]outline
	lastPen  uint32
	dashes   int
	// clipGroups lists the clips that have several shapes.
	clipGroups []clipGroup
	// shadedLists holds the answers of canShadeAll.
	shadedLists map[*display.List]bool
	// scope is that of the list being added.
	scope staticScope
	// fallback collects operations that the shader cannot draw, and statics the marked
	// contents of their groups.
	fallback      []display.Op
	fallbackCount int64
	statics       map[*display.List]*display.List
}

// A staticScope is where a list lies in the static one.
type staticScope struct {
	m       geom.Affine
	opacity uint8
	clip    *shapeClip
}

// build fills g from list. It leaves g without batches if it passes the budget, or is
// better drawn as an ordinary picture.
func (g *staticGeometry) build(list *display.List, budget int64) {
	bounds := list.Summary().Rect
	unit := max(bounds.Dx(), bounds.Dy()) / gridSize
	g.toList, g.slack, g.coarsest, g.batches = geom.Scale(unit, unit).WithOffset(bounds.Center()), 1, 1e12, make([]shapeBatch, 1)
	b := staticBuilder{staticGeometry: g, budget: budget, outlines: map[outlineKey]outline{}, statics: map[*display.List]*display.List{}}
	b.shadedLists = map[*display.List]bool{}
	b.encoder.Words = make([][4]uint32, 1) // the pen of a fill
	g.Shapes = make([]frame.Shape, 0, min(list.Summary().Ops, budget/frame.ShapeBytes))
	toGrid, ok := g.toList.Invert()
	if ok {
		b.toGrid = toGrid
		b.addList(list, staticScope{m: geom.Identity(), opacity: 255})
		b.endBatch()
		b.indexClips()
	}
	g.Outlines, g.Curves, g.bytes = b.encoder.Words, b.encoder.Curves, b.size()
	if !ok || b.isFull() || len(g.batches) > 64+len(g.Shapes)/minBatchShapes {
		g.Document, g.batches, g.chunks, g.bytes = frame.Document{}, nil, nil, 0
	}
}

func (b *staticBuilder) size() int64 {
	return int64(len(b.Shapes))*frame.ShapeBytes + 16*int64(len(b.encoder.Words)+b.gradientWords()) +
		int64(unsafe.Sizeof(*b.staticGeometry)) + sliceBytes(b.batches) + sliceBytes(b.chunks) + b.fallbackCount*fallbackBytes
}

func (b *staticBuilder) gradientWords() int { return 4*len(b.Gradients) + 3*len(b.Intervals) }

func (b *staticBuilder) isFull() bool {
	return b.size() > b.budget || max(4*len(b.Shapes), len(b.encoder.Words), b.gradientWords()) >= frame.MaxWords
}

// addList adds the operations of list, which lies in s.
func (b *staticBuilder) addList(list *display.List, s staticScope) {
	outer, ops := b.scope, list.All()
	b.scope = s
	ops.Accept(b)
	b.scope = outer
}

// VisitShape implements display.Visitor.
func (b *staticBuilder) VisitShape(local *display.Op) bool {
	op := *local
	op.Transform = op.Transform.Then(b.scope.m)
	if !b.addOp(&op, b.scope) {
		b.addFallback(op, b.scope)
	}
	return !b.isFull()
}

// canShade reports whether op is a kind of shape that the shader draws.
func canShade(op *display.Op) bool {
	if op.Paint.Pattern() != nil || display.IsAliased(op.Shape) {
		return false
	}
	switch shape := op.Shape.(type) {
	case *display.Box, *display.Fill, *display.Stroke:
		return true
	case display.Glyphs:
		return !shape.Face.Font().HasColor()
	case display.VectorGlyphs:
		return !shape.Face.Font().HasColor()
	}
	return false
}

// addOp adds the shapes of op, which is in the static list's space, if the shader can draw it.
func (b *staticBuilder) addOp(op *display.Op, s staticScope) bool {
	if !canShade(op) {
		return false
	}
	switch shape := op.Shape.(type) {
	case *display.Box, *display.Fill:
		fill := display.AsFill(shape)
		return b.addPath(transformedPath{path: fill.Path, rule: fill.Rule, m: op.Transform}, op, s)
	case *display.Stroke:
		return b.addPath(transformedPath{path: shape.Path, stroke: shape, m: op.Transform}, op, s)
	case display.Glyphs:
		return b.addGlyphs(shape.GlyphRun, op, s)
	case display.VectorGlyphs:
		return b.addGlyphs(shape.GlyphRun, op, s)
	}
	return false
}

func (b *staticBuilder) addGlyphs(run *textlayout.GlyphRun, op *display.Op, s staticScope) bool {
	if !b.fitsGrid(op.Transform.ApplyRect(run.Ink)) {
		return false
	}
	var grid glyphGrid
	grid.set(run, &op.Transform, false)
	for i := range run.Glyphs {
		g := &run.Glyphs[i]
		b.addPath(transformedPath{path: run.Face.Outline(g.ID), m: grid.em.WithOffset(grid.pen(g))}, op, s)
	}
	return true
}

// canFlatten returns the opacity of the shapes of g, and whether they need no layer.
func canFlatten(g *display.Group, opacity uint8) (uint8, bool) {
	effects, opacity := foldOpacity(g, opacity)
	content := g.Inside(*g.Content.Summary())
	return opacity, !effects.Layered(&content) && len(g.Backdrop) == 0 && (g.Clip == nil || !content.Blends) &&
		!display.IsAliased(g.Clip)
}

// VisitGroup implements display.Visitor. It flattens a group that needs no layer. Any other is a
// fallback, with its content a static list of its own.
func (b *staticBuilder) VisitGroup(op *display.Op, g *display.Group) bool {
	outer, m := b.scope, op.Transform.Then(b.scope.m)
	opacity, flat := canFlatten(g, outer.opacity)
	inner := staticScope{m, opacity, outer.clip}
	if flat && g.Clip != nil {
		inner.clip = nil
		if b.clipsAsOne(g.Content) {
			inner.clip = b.addClip(g.Clip, staticScope{m, 255, outer.clip})
		}
		flat = inner.clip != nil
	}
	if !flat {
		marked := *g
		marked.Content, marked.Mask = b.markStatic(g.Content), b.markStatic(g.Mask)
		b.addFallback(display.Op{Transform: m, Shape: &marked}, outer)
		return !b.isFull()
	}
	b.addList(g.Content, inner)
	if g.Clip != nil {
		b.endClip(inner.clip)
	}
	return !b.isFull()
}

func (b *staticBuilder) markStatic(list *display.List) *display.List {
	if list != nil && b.statics[list] == nil {
		b.statics[list] = list.AsStatic()
	}
	return b.statics[list]
}

// addFallback hands an operation in the static list's space to an ordinary list, within the
// opacity and the clips that it is in.
func (b *staticBuilder) addFallback(op display.Op, s staticScope) {
	if s.opacity != 255 {
		op.Paint = op.Paint.Fade(float64(s.opacity) / 255)
	}
	for c := s.clip; c != nil; c = c.outer.clip {
		b.fallbackCount++
		toClip, ok := c.outer.m.Invert()
		if !ok {
			return
		}
		op.Transform = op.Transform.Then(toClip)
		g := &display.Group{Content: display.Build([]display.Op{op}, nil), Clip: c.shape}
		op = display.Op{Transform: c.outer.m, Shape: g}
	}
	b.fallback, b.fallbackCount = append(b.fallback, op), b.fallbackCount+1
}

// endBatch ends the last batch if anything has been left to it.
func (b *staticBuilder) endBatch() {
	if len(b.fallback) > 0 {
		b.batches[len(b.batches)-1].fallback, b.fallback = display.Build(b.fallback, nil), nil
		b.batches = append(b.batches, shapeBatch{shapes: frame.Span{First: uint32(len(b.Shapes))}})
	}
}

func (b *staticBuilder) addShape(shape frame.Shape) {
	b.endBatch()
	if len(b.Shapes)%chunkShapes == 0 {
		b.chunks = append(b.chunks, geom.Rect{})
	}
	chunk, batch := &b.chunks[len(b.chunks)-1], &b.batches[len(b.batches)-1]
	if shape.Color != 0 {
		bounds := b.toList.ApplyRect(shape.Bounds.Geom())
		*chunk, batch.bounds = chunk.Union(bounds), batch.bounds.Union(bounds)
	}
	b.Shapes = append(b.Shapes, shape)
	batch.shapes.Count++
}
