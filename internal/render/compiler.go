package render

import (
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/cache/pathcache"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// Shapes are rounded here to the very phases of the path atlas.
var _ = [1]struct{}{}[pathcache.Phases-display.ShapePhases]

// A PictureCompiler turns pictures into instances, whose coverage it requests from the resources.
// It holds its job and scratch memory, and nothing of a frame.
type PictureCompiler struct {
	resources *Resources
	compileJob
	finder display.Finder
	// segment collects instances that share segmentPaint.
	segment       [maxSegment]frame.Instance
	segmentLength int
	segmentPaint  uint32
	// pendingPaints holds the paints of the shapes that the path atlas has put off, and of the one being added.
	pendingPaints []resolvedPaint
}

// A compileJob is a picture being compiled, and how far that has come.
type compileJob struct {
	picture *compiledPicture
	ops     display.Traversal
	// start names the glyph at which to start within its operation.
	start opCursor
	// window is the part to compile, from anchor, which is the origin of the instances.
	anchor geom.Point
	window frame.Rect
	// transient says that the picture is unlikely to be drawn at this scale again.
	transient bool
}

// Start begins the job of filling the empty picture within window, from start on. transient is as in a job.
func (c *PictureCompiler) Start(picture *compiledPicture, window frame.Rect, transient bool, start opCursor) {
	c.picture, c.anchor, c.window, c.transient, c.start = picture, picture.anchor(), window, transient, start
	if list := picture.list; picture.whole {
		c.ops = list.All()
	} else {
		c.ops = c.finder.Overlapping(list, list.Summary().Local(window.Geom().Add(c.anchor), picture.local))
	}
	c.ops.SkipTo(start.op)
}

// Compile appends items to the picture of the job, and reports whether it is complete. It stops after
// each nested picture, so that the caller can draw that before the atlases are asked for more. The
// caller may set the job aside meanwhile, and complete others.
func (c *PictureCompiler) Compile() (done bool) {
	done = c.ops.Accept(c)
	c.drainPaths()
	c.endSegment()
	if done {
		c.ops.Close()
	}
	return done
}

// VisitShape implements display.Visitor.
func (c *PictureCompiler) VisitShape(op *display.Op) bool {
	m := op.Transform.Then(c.picture.local)
	if op.Paint.Pattern() != nil && !m.KeepsAxes() {
		ops := c.picture.list.Ops()
		if first, end := display.NinePatchAt(ops, c.ops.Index()); end-first > 1 {
			g := display.NinePatchGroup(ops[first:end])
			c.ops.SkipTo(end)
			return c.addGroup(g, op.Transform, g.Extent().Transform(op.Transform).Rect, 255, end)
		}
	}
	p := c.resolvePaint(op.Paint, &m)
	if p.color == 0 {
		return true
	}
	switch s := op.Shape.(type) {
	case *display.Box:
		c.addBox(s, &m, p)
	case *display.Shadow:
		return c.addShadow(s, &m, p) || c.addGroup(s.Group(), op.Transform, op.Bounds, c.picture.opacity, c.ops.Index()+1)
	case *display.Fill:
		c.addPath(&pathcache.Shape{Path: s.Path, Rule: s.Rule, Transform: m, Aliased: s.Aliased}, p)
	case *display.Stroke:
		c.addPath(&pathcache.Shape{Path: s.Path, Stroke: &s.Stroke, Transform: m, Aliased: s.Aliased}, p)
	case display.Glyphs:
		return c.addGlyphRun(s.GlyphRun, &m, p, op.Paint, false)
	case display.VectorGlyphs:
		return c.addGlyphRun(s.GlyphRun, &m, p, op.Paint, true)
	}
	return true
}

// VisitGroup implements display.Visitor.
func (c *PictureCompiler) VisitGroup(op *display.Op, g *display.Group) bool {
	if !c.canInline(op, g) {
		return c.addGroup(g, op.Transform, op.Bounds, 255, c.ops.Index()+1)
	}
	for _, inner := range g.Content.Ops() {
		inner.Transform = inner.Transform.Then(op.Transform)
		c.VisitShape(&inner)
	}
	return true
}

// canInline reports whether g, the shape of op, is a few plain shapes that its clip does not cut. A
// label in a card is, and then costs no draw of its own.
func (c *PictureCompiler) canInline(op *display.Op, g *display.Group) bool {
	const maxInlined = 8
	content, ops := g.Content.Summary(), g.Content.Ops()
	if g.Clip == nil || g.Node != nil || len(g.Backdrop) > 0 || g.Layered(content) || len(ops) > maxInlined ||
		g.Content.Static() || c.picture.opacity != 255 || slices.ContainsFunc(ops, mayNest) {
		return false
	}
	outer := display.DeviceTransform{Local: c.picture.local, Rounding: c.picture.rounding}
	t, ink := outer.Concat(op.Transform), content.Extent
	if t.Snap {
		ink.Pad += display.SnapPad
	}
	clip, upright := t.Clip(g.Clip)
	return upright && clip.ContainsRect(t.Pixels(ink))
}

// mayNest reports whether op can become a nested picture.
func mayNest(op display.Op) bool {
	switch s := op.Shape.(type) {
	case *display.Box:
		return s.Snap == display.SnapEdges // a cell of a nine-patch
	case *display.Fill, *display.Stroke:
		return false
	case display.Glyphs:
		return s.Face.Font().HasColor()
	}
	return true
}

// addGroup adds g under m, within bounds in the list and faded by opacity. nextOp follows it. It
// returns false, to stop the traversal.
func (c *PictureCompiler) addGroup(g *display.Group, m geom.Affine, bounds geom.Rect, opacity uint8, nextOp int) bool {
	ink := display.Extent{Rect: bounds, Pad: c.picture.list.Summary().Pad}.Device(c.picture.local)
	c.addNested(&nestedPicture{group: g, transform: m, opacity: opacity, next: opCursor{op: nextOp}}, ink)
	return false
}

// addNested adds an item for nested, whose ink is relative to the transform's pixel.
func (c *PictureCompiler) addNested(nested *nestedPicture, ink geom.Rect) {
	c.drainPaths()
	c.endSegment()
	rare := c.picture.editRare()
	rare.nested = append(rare.nested, *nested)
	item := pictureItem{nested: uint32(len(rare.nested))}
	if r := frame.Outer(c.fromAnchor(ink)).Intersect(maxWindow); !r.Empty() {
		item.bounds = shortRect{int16(r.X0), int16(r.Y0), int16(r.X1), int16(r.Y1)}
	}
	c.picture.items = append(c.picture.items, item)
}

// addPath adds s, whose transform leads to the transform's pixel, in paint p.
func (c *PictureCompiler) addPath(s *pathcache.Shape, p resolvedPaint) {
	m := &s.Transform
	if !s.Aliased {
		m.E, m.F = display.RoundTo(m.E, pathcache.Phases), display.RoundTo(m.F, pathcache.Phases)
	}
	m.E, m.F, s.Transient = m.E-c.anchor.X, m.F-c.anchor.Y, c.transient
	c.resources.Paths.AddShape(c.nextShapeID(p), s, c.window.Image(), c)
}

// nextShapeID returns the id under which the path atlas is to deliver a shape in paint p.
func (c *PictureCompiler) nextShapeID(p resolvedPaint) int {
	if !c.resources.Paths.HasPending() {
		c.pendingPaints = c.pendingPaints[:0]
	}
	c.pendingPaints = append(c.pendingPaints, p)
	return len(c.pendingPaints) - 1
}

// drainPaths takes the shapes that the path atlas has put off. It comes before any other instance.
func (c *PictureCompiler) drainPaths() {
	if c.resources.Paths.HasPending() {
		c.resources.Paths.Drain(c)
	}
}

// AddCoverage implements pathcache.Sink.
func (c *PictureCompiler) AddCoverage(b pathcache.Batch) {
	p, entries := c.pendingPaints[b.ShapeID], c.picture.pathEntries
	if b.EntryID != 0 && (len(entries) == 0 || entries[len(entries)-1] != b.EntryID) {
		c.picture.pathEntries = append(entries, b.EntryID)
	}
	c.setPaint(p.paint)
	x, y := int32(b.Origin.X), int32(b.Origin.Y)
	for i := range b.Spans {
		c.addMoved(&b.Spans[i], p.color, x, y)
	}
}

// fromAnchor moves r from the transform's pixel to the space of the instances.
func (c *PictureCompiler) fromAnchor(r geom.Rect) geom.Rect {
	return geom.Rect{Min: r.Min.Sub(c.anchor), Max: r.Max.Sub(c.anchor)}
}
