package scene

import (
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
)

// A summary is a display.Summary of part of the tree, in 48 bytes. Its bounds are in the parent's
// space, with a pad for what does not scale, so moving or zooming a node touches no descendant.
type summary struct {
	rect geom.Rect
	pad  float32
	// overflow is how far outside rect the text of blocks may reach that have no picture of it yet.
	overflow float32
	content  Content
}

// Content says what kinds of drawing part of the tree has.
type Content uint8

// The kinds. The first four are the switches of a display.Summary.
const (
	hasBlends Content = 1 << iota
	hasBackdrops
	hasErasure
	hasImages
	hasBlocks
)

func contentIf(condition bool, kind Content) Content {
	if condition {
		return kind
	}
	return 0
}

// set makes s describe the drawing d, and keeps what it says of text blocks.
func (s *summary) set(d *display.Summary) {
	s.rect, s.pad = d.Rect, float32(min(d.Pad, math.MaxFloat32))
	s.content = s.content&hasBlocks | contentIf(d.Blends, hasBlends) | contentIf(d.Backdrop, hasBackdrops) |
		contentIf(d.Erases, hasErasure) | contentIf(d.Images, hasImages)
}

func (s *summary) extent() display.Extent { return display.Extent{Rect: s.rect, Pad: float64(s.pad)} }

func (s *summary) display() display.Summary {
	return display.Summary{
		Extent: s.extent(), Blends: s.content&hasBlends != 0, Backdrop: s.content&hasBackdrops != 0,
		Erases: s.content&hasErasure != 0, Images: s.content&hasImages != 0,
	}
}

// add includes t, which is in the same space.
func (s *summary) add(t *summary) {
	if !t.rect.Empty() {
		s.rect = s.rect.Union(t.rect)
		if t.pad > s.pad {
			s.pad = t.pad
		}
	}
	if t.overflow > s.overflow {
		s.overflow = t.overflow
	}
	s.content |= t.content
}

// reach returns the extent of the pixels that the drawing may change.
func (s *summary) reach() display.Extent {
	if s.content&hasErasure != 0 {
		return display.Extent{Rect: display.Everything}
	}
	return s.extent()
}

// searchBounds returns the rectangle by which the drawing is found.
func (s *summary) searchBounds() geom.Rect { return s.reach().Rect.Outset(float64(s.overflow)) }

// matches reports whether the drawing may touch view, and has all of required.
func (s *summary) matches(view *geom.Rect, required Content) bool {
	r := &s.rect
	if s.content&(hasErasure|hasBlocks) != 0 {
		r = new(s.searchBounds())
	}
	// Most fail in one of the first two comparisons.
	return r.Min.Y < view.Max.Y && view.Min.Y < r.Max.Y && r.Min.X < view.Max.X && view.Min.X < r.Max.X &&
		!r.Empty() && s.content&required == required
}

// summarizeContent sets s to describe the picture and the children of n, which have been diffed.
func (n *Node) summarizeContent(s *summary) {
	*s = summary{}
	if n.picture != nil {
		s.set(n.picture.Summary())
	}
	if block := n.properties().block; block != nil {
		box := block.extent()
		s.add(&summary{rect: box.Rect, pad: float32(box.Pad), content: hasBlocks})
		if ink := block.MaxInk(); !n.isBlockCurrent() && !ink.Empty() {
			before, after := s.rect.Min.Sub(ink.Min), ink.Max.Sub(s.rect.Max)
			s.overflow = float32(max(before.X, before.Y, after.X, after.Y, 0))
		}
	}
	if n.children != nil {
		s.add(&n.children.root.summary)
	}
}

// summarize recomputes n.outer, and reports whether the style in which n is drawn has changed.
func (n *Node) summarize() (restyled bool) {
	s := &n.outer
	if n.Has(Hidden) {
		*s = summary{}
		return false
	}
	n.summarizeContent(s)
	if rare := n.rare; rare != nil {
		style := n.chooseStyle(s)
		restyled, rare.style = style != rare.style, style
		result := rare.effects.Apply(n.effectInput(s))
		if n.Has(Cached) {
			result.Pad += display.PixelPad
		}
		s.set(&result)
	}
	if n.Has(Snap) {
		s.pad += display.SnapPad
	}
	extent := s.extent()
	extent.Move(n.Transform(), n.offset)
	s.rect = extent.Rect
	if s.overflow > 0 {
		s.overflow *= float32(math.Sqrt2 * n.Transform().MaxScale())
	}
	return restyled
}

// effectInput describes what the effects of n apply to, given its content. For a node that scrolls,
// it holds at any offset.
func (n *Node) effectInput(content *summary) display.Summary {
	s := content.display()
	if n.Has(Cached) {
		s.Blends, s.Erases = false, false
	}
	// A layer that came and went with the blends inside would change how all the content is rounded.
	s.Blends = s.Blends || n.rare.effects.Isolate
	if n.rare.scrolls {
		s.Extent = display.Extent{Rect: display.Everything, Pad: display.SnapPad}
	}
	return s
}

// A drawStyle holds the facts about a node's content that choose between ways of drawing it. Those
// round differently, so the whole node is damaged when one changes.
type drawStyle struct {
	// fadesShape: the opacity is applied to the picture's one shape, with no layer.
	fadesShape bool
	// clipsShape: the same for the clip.
	clipsShape bool
	// blends: the content of a clip or of a cached node reads what lies beneath it.
	blends bool
}

func (n *Node) chooseStyle(content *summary) drawStyle {
	effects, isLeaf := &n.rare.effects, n.children == nil && !n.Has(Cached)
	return drawStyle{
		fadesShape: isLeaf && effects.CanFade(n.picture),
		clipsShape: isLeaf && effects.Clip != nil && n.rare.scroll == geom.Point{} && n.picture.IsSingleShape(),
		blends:     content.content&hasBlends != 0 && (effects.Clip != nil || n.Has(Cached)),
	}
}

// Bounds returns a rectangle in the content of n that holds its picture and its visible descendants.
func (n *Node) Bounds() geom.Rect {
	n.scene.diffTree(n.top())
	var content summary
	n.summarizeContent(&content)
	return content.rect
}

// drawsDirectly reports whether the content of n is drawn straight onto what is beneath.
func (n *Node) drawsDirectly() bool {
	effects := n.Effects()
	return !n.Has(Cached) && len(effects.Backdrop) == 0 && !effects.Layered(&display.Summary{Blends: true})
}
