package render

import (
	"slices"

	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
)

// pushClip narrows ctx to clip, until the matching popClip.
func (e *frameEncoder) pushClip(ctx *drawContext, clip *display.BoxClip, mode clipMode) {
	s := &e.clips
	ctx.scissor, ctx.view = ctx.scissor.Intersect(clip.Outer), ctx.view.Intersect(clip.Outer)
	index, parent := int32(len(s.stack)), &s.stack[ctx.clip]
	s.stack = append(s.stack, clipEntry{
		BoxClip: *clip, mode: mode, parent: ctx.clip, scissor: ctx.scissor,
		wide: parent.wide.Intersect(clip.Wide), tall: parent.tall.Intersect(clip.Tall),
	})
	if ctx.scissor.Empty() || clip.ClearsEdges(ctx.scissor) {
		return
	}
	if mode == clipInPlace || e.resources.surfaces.stats.Bytes > e.resources.surfaces.stats.Budget {
		e.endPass(e.top()) // which also frees the pages that are full
	}
	if mode != clipInPlace {
		ctx.clip = index
		return
	}
	s.getRoutes(index)
	beneath := surfaceResult(e.top().surface, e.top().area)
	for i := s.stack[index].edges.First; int(i) < len(s.edges); i++ {
		e.allocateEdge(&s.edges[i])
		e.drawOnEdge(&s.edges[i], frame.Draw{Scissor: s.edges[i].area, Color: frame.White, Blend: paint.Src}, &beneath.devicePaint, nil)
	}
}

// popClip composites the edge layers of the innermost clip, and removes it.
func (e *frameEncoder) popClip() {
	s := &e.clips
	c := &s.stack[len(s.stack)-1]
	if c.mode == clipInPlace && c.edges.Count > 0 {
		e.endPass(e.top())
	}
	for _, edge := range frame.Of(s.edges, c.edges) {
		if edge.surface == 0 {
			continue
		}
		d := frame.Draw{Scissor: edge.area, Color: frame.White}
		pixels := devicePaint{Kind: frame.Copy, X: -edge.dx, Y: -edge.dy}
		pixels.Image = frame.Image{Surface: edge.surface, Area: edge.area.Add(edge.dx, edge.dy)}
		if c.mode == clipInPlace {
			d.Blend = paint.Src
			unclipped := surfaceResult(e.top().surface, e.top().area)
			e.drawOnEdge(&edge, d, &unclipped.devicePaint, &c.Clip)
			e.drawRouted(c.parent, &d, &pixels, nil)
		} else {
			e.drawRouted(c.parent, &d, &pixels, &c.Clip)
		}
		e.releaseSurface(edge.surface)
	}
	if c.routes != (frame.Span{}) {
		s.routes, s.edges = s.routes[:c.routes.First], s.edges[:c.edges.First]
	}
	s.stack = s.stack[:len(s.stack)-1]
}

// drawClipped draws d, painted with src, under the entry at index.
func (e *frameEncoder) drawClipped(index int32, d *frame.Draw, src *devicePaint) {
	var clip *frame.Clip
	if c := &e.clips.stack[index]; c.mode == clipShape && !c.ClearsEdges(d.Scissor) {
		clip, d.Opaque = &c.Clip, d.Opaque.Intersect(c.Wide)
	}
	e.drawRouted(index, d, src, clip)
}

// drawRouted splits d between the routes of the entry at index. src and clip may be nil.
func (e *frameEncoder) drawRouted(index int32, d *frame.Draw, src *devicePaint, clip *frame.Clip) {
	for _, r := range e.clips.getRoutes(index) {
		if !r.area.Overlaps(d.Scissor) {
			continue
		}
		part := *d
		part.Scissor = d.Scissor.Intersect(r.area)
		if r.edge != 0 {
			edge := &e.clips.edges[r.edge]
			e.allocateEdge(edge)
			e.drawOnEdge(edge, part, src, clip)
			continue
		}
		e.drawOnLayer(&part, src, clip)
	}
}

func (e *frameEncoder) drawOnEdge(edge *edgeLayer, d frame.Draw, src *devicePaint, clip *frame.Clip) {
	e.encode(&d, src, clip, edge.dx, edge.dy)
	e.holdUntilPassEnds(edge.surface)
	e.top().edges.add(edge.clip, edge.surface, &d)
}

// allocateEdge gives edge transparent pixels, unless it has some.
func (e *frameEncoder) allocateEdge(edge *edgeLayer) {
	if edge.surface != 0 {
		return
	}
	// No pass may read the page that it draws on, so the edge layers that this one is
	// composited on must have other pages.
	s := &e.clips
	outerRoutes := s.getRoutes(s.stack[edge.clip].parent)
	for _, r := range outerRoutes {
		if r.edge != 0 && r.area.Overlaps(edge.area) {
			e.allocateEdge(&s.edges[r.edge])
		}
	}
	for i := 0; edge.surface == 0; {
		if i == len(s.pages) {
			size := frame.Size{W: edgePageSide, H: edgePageSide}
			idle := e.resources.surfaces.findIdle(size, 2*surfaceBytes(size))
			s.pages = append(s.pages, edgePage{surface: e.resources.surfaces.take(idle, size, e.resources.frameNumber)})
		}
		page := &s.pages[i]
		isDestination := func(r route) bool { return s.edges[r.edge].surface == page.surface && r.area.Overlaps(edge.area) }
		if slices.ContainsFunc(outerRoutes, isDestination) {
			i++
			continue
		}
		x, y, ok := page.packer.Allocate(int(edge.area.Dx()), int(edge.area.Dy()), edgePageSide)
		if !ok {
			e.releaseSurface(page.surface)
			s.pages = slices.Delete(s.pages, i, i+1)
			continue
		}
		edge.surface, edge.dx, edge.dy = page.surface, int32(x)-edge.area.X0, int32(y)-edge.area.Y0
	}
	e.resources.surfaces.hold(edge.surface)
	e.drawOnEdge(edge, frame.Draw{Scissor: edge.area, Opaque: edge.area, Blend: paint.Src}, nil, nil)
}

// releaseEdgePages ends a frame.
func (e *frameEncoder) releaseEdgePages() {
	for _, page := range e.clips.pages {
		e.releaseSurface(page.surface)
	}
	e.clips.pages = e.clips.pages[:0]
}
