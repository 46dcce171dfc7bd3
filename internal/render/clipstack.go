package render

import (
	"slices"

	"github.com/lamina-gfx/lamina/internal/cache"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// An anti-aliased clip must cut its content as one. Cut apart, each shape would let
// those beneath it show through along the outline. A layer for all the content would
// be right, but only the pixels on the outline need one.
//
// So a clip's area is divided into interior rectangles and edge rectangles. A draw is
// split between them: the interior parts go where they would go without the clip, and
// the others to small edge layers, which are composited through the clip when it is
// popped. Edge layers share pages, so that a frame of many clips has few passes.

// A clipMode says how a box clip is applied. The modes round differently, so the choice
// must depend on the content alone, and never on the damage.
type clipMode uint8

const (
	// clipEdgeLayers draws the content's edge rectangles on edge layers.
	clipEdgeLayers clipMode = iota
	// clipShape applies the clip's coverage to each draw, for content that draws no pixel twice.
	clipShape
	// clipInPlace is for content that reads what lies beneath it. That is drawn unclipped, and
	// the edge layers hold the pixels from before, to be mixed back in.
	clipInPlace
)

// chooseClipMode returns the mode for content in ctx that blends with what is beneath, or is singleShape.
func chooseClipMode(ctx *drawContext, blends, singleShape bool) clipMode {
	switch {
	case blends && ctx.clip == 0:
		return clipInPlace
	case singleShape:
		return clipShape
	}
	return clipEdgeLayers
}

// edgePageSide is the side of a page of edge layers: 1 MiB holds the corners of 250 cards.
const edgePageSide = 512

// A clipStack holds the box clips in force, on all open layers.
type clipStack struct {
	// stack[0] stands for no clip.
	stack []clipEntry
	// routes and edges are stacks too, of which each entry has a span. Element 0 is the open layer.
	routes []route
	edges  []edgeLayer
	// pages lists those that may have free space.
	pages []edgePage
}

type clipEntry struct {
	display.BoxClip
	mode clipMode
	// parent is the index of the enclosing entry on the same layer.
	parent  int32
	scissor frame.Rect
	// wide and tall are clear of the edges of this clip and of all that enclose it.
	wide, tall frame.Rect
	// routes and edges are set when a draw first comes near an edge.
	routes, edges frame.Span
}

// isClearOfEdges reports whether r is clear of the edges of c and of all that enclose it.
func (c *clipEntry) isClearOfEdges(r frame.Rect) bool { return r.In(c.wide) || r.In(c.tall) }

// A route sends what is drawn in area to an element of clipStack.edges.
type route struct {
	area frame.Rect
	edge int32
}

// An edgeLayer holds one edge rectangle of a clip.
type edgeLayer struct {
	area frame.Rect
	clip int32
	// surface is 0 until something is drawn. (dx, dy) leads from the device to it.
	surface frame.Surface
	dx, dy  int32
}

type edgePage struct {
	surface frame.Surface
	packer  cache.ShelfPacker
}

func (s *clipStack) init() {
	s.stack = []clipEntry{{wide: display.AllPixels, tall: display.AllPixels, routes: frame.Span{Count: 1}}}
	s.routes = []route{{area: display.AllPixels}}
	s.edges = make([]edgeLayer, 1)
}

// getRoutes returns disjoint routes that cover what can be drawn under the entry at index.
func (s *clipStack) getRoutes(index int32) []route {
	c := &s.stack[index]
	if c.mode == clipShape {
		return s.getRoutes(c.parent)
	}
	if c.routes == (frame.Span{}) {
		outerRoutes := s.getRoutes(c.parent)
		c.routes.First, c.edges.First = uint32(len(s.routes)), uint32(len(s.edges))
		splitClip(&c.BoxClip, c.scissor, c.mode != clipInPlace, func(area frame.Rect) {
			for _, outer := range outerRoutes {
				if outer.area.Overlaps(area) {
					s.routes = append(s.routes, route{outer.area.Intersect(area), outer.edge})
				}
			}
		}, func(area frame.Rect) {
			s.routes = append(s.routes, route{area, int32(len(s.edges))})
			s.edges = append(s.edges, edgeLayer{area: area, clip: index})
		})
		c.routes.Count, c.edges.Count = uint32(len(s.routes))-c.routes.First, uint32(len(s.edges))-c.edges.First
	}
	return frame.Of(s.routes, c.routes)
}

// edgePasses collects the draws on the edge layers of one layer's clips.
type edgePasses struct {
	draws []frame.Draw
	// keys orders the draws: the innermost clips first, then by page, then as they came.
	keys []uint64
}

// The fields of a key below the clip's index.
const drawIndexBits, surfaceBits = 28, 18

// add appends d, which draws on surface for the entry at clipIndex.
func (p *edgePasses) add(clipIndex int32, surface frame.Surface, d *frame.Draw) {
	p.keys = append(p.keys, (^uint64(clipIndex)<<surfaceBits|uint64(surface))<<drawIndexBits|uint64(len(p.draws)))
	p.draws = append(p.draws, *d)
}

// flush moves the draws to the end of draws, with passes for them at the end of passes.
func (p *edgePasses) flush(passes []frame.Pass, draws []frame.Draw) ([]frame.Pass, []frame.Draw) {
	slices.Sort(p.keys)
	for i, key := range p.keys {
		if i == 0 || key>>drawIndexBits != p.keys[i-1]>>drawIndexBits {
			surface := frame.Surface(key >> drawIndexBits % (1 << surfaceBits))
			passes = append(passes, frame.Pass{Surface: surface, Items: frame.Span{First: uint32(len(draws))}})
		}
		pass, d := &passes[len(passes)-1], &p.draws[key%(1<<drawIndexBits)]
		pass.Area = pass.Area.Union(d.Scissor)
		pass.Items.Count++
		draws = append(draws, *d)
	}
	p.draws, p.keys = p.draws[:0], p.keys[:0]
	return passes, draws
}
