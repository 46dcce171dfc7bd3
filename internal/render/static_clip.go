package render

import (
	"math"
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/coverage/pathtree"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// A clip's edge must cut its shapes as one: cut apart, each would show through the next.
// A layer would cost uploads in every frame, so on that edge the shader looks up the later
// shapes of the clip, and leaves out what they hide. It finds them in one index of all the
// geometry's clipped shapes.

// A shapeClip is a clip that the shader applies to each shape.
type shapeClip struct {
	outer staticScope
	shape display.Shape
	// number is one more than its index in the shapes.
	number uint32
	// bounds holds all that it lets through, and inside what it leaves alone.
	bounds, inside geom.Rect
}

// A clipGroup is the indexes of a clip's shape and of the last shape within it.
type clipGroup struct{ clip, last uint32 }

// clipsAsOne reports whether a clip can be applied to each operation of list. The shader
// cannot see what is left to an ordinary list, so that must be alone.
func (b *staticBuilder) clipsAsOne(list *display.List) bool {
	return list.Summary().Ops <= 1 || b.canShadeAll(list)
}

// canShadeAll reports whether list holds only what the shader draws, at any depth.
func (b *staticBuilder) canShadeAll(list *display.List) bool {
	all, known := b.shadedLists[list]
	if !known {
		all = !slices.ContainsFunc(list.Ops(), func(op display.Op) bool {
			g, ok := op.Shape.(*display.Group)
			if !ok {
				return !canShade(&op)
			}
			_, flat := canFlatten(g, 255)
			return !flat || !b.canShadeAll(g.Content)
		})
		b.shadedLists[list] = all
	}
	return all
}

// addClip adds the shape of a clip, or returns nil if the shader cannot apply it.
func (b *staticBuilder) addClip(shape display.Shape, s staticScope) *shapeClip {
	fill := display.AsFill(shape)
	c := &shapeClip{outer: s, shape: shape, bounds: s.m.ApplyRect(fill.Path.Bounds())}
	out, ok := b.encodeShape(transformedPath{path: fill.Path, rule: fill.Rule, m: s.m}, s.clip)
	if !ok {
		return nil
	}
	if box, ok := shape.(*display.Box); ok && box.Sharp() && s.m.KeepsAxes() {
		c.inside = c.bounds
	}
	b.addShape(out)
	c.number = uint32(len(b.Shapes))
	return c
}

// endClip notes the shapes of c, if there are several.
func (b *staticBuilder) endClip(c *shapeClip) {
	if last := uint32(len(b.Shapes) - 1); last > c.number {
		b.clipGroups = append(b.clipGroups, clipGroup{c.number - 1, last})
	}
}

// indexClips adds the index. The Pen of each clip that has several shapes becomes the
// address of four words: 0, the last of those shapes, and the start and end of the index.
func (b *staticBuilder) indexClips() {
	if len(b.clipGroups) == 0 {
		return
	}
	var items []pathtree.Item
	e := &b.encoder
	for i := range b.Shapes {
		if s := &b.Shapes[i]; s.Clip != 0 && s.Color != 0 {
			item := pathtree.Item{Bounds: s.Bounds.Geom(), Number: uint32(i)}
			if pen := e.Words[s.Pen]; pen[3]&frame.PenInPixels != 0 {
				item.Pad = math.Float32frombits(pen[0]) * math.Float32frombits(pen[2])
			}
			items = append(items, item)
		}
	}
	if len(items) < 2 {
		return
	}
	first := uint32(len(e.Words))
	e.AddIndex(items)
	end := uint32(len(e.Words))
	for _, g := range b.clipGroups {
		b.Shapes[g.clip].Pen, e.Words = uint32(len(e.Words)), append(e.Words, [4]uint32{0, g.last, first, end})
	}
}
