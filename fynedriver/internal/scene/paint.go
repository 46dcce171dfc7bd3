package scene

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
)

// slack is the part of a pixel that is taken for an error of float32 arithmetic.
const slack = 1.0 / 512

// A place is how a node sits in its parent.
type place struct {
	offset, scroll geom.Point
	clip           geom.Point
	clips, hidden  bool
}

// Paint gives a compositor's nodes what the last Layout found. A scene may move to
// another compositor, and follows a change of scale.
func (s *Scene) Paint(c *compositor.Compositor) {
	if c != s.c || c.Scale() != s.scale {
		s.attach(c)
	}
	s.paintChildren(&s.root)
}

func (s *Scene) attach(c *compositor.Compositor) {
	for _, e := range s.root.children {
		s.release(e)
	}
	if s.root.node != nil {
		s.root.node.Remove()
	}
	s.c, s.scale, s.root.node = c, c.Scale(), c.Root().NewChild()
	// Fyne rounds each object's place up to a pixel, and a snapped node goes to the
	// nearest. Half a pixel turns the one into the other.
	s.root.node.SetSnap(true)
	s.root.node.SetOffset(geom.Pt(0.5-slack, 0.5-slack).Mul(1 / s.scale))
	s.root.each(func(e *element) { e.pending, e.reordered = true, true })
}

func (s *Scene) paintChildren(e *element) {
	if e.reordered {
		s.order(e)
	}
	for i, child := range e.children {
		// What a clip holds first is its content, whose moves are scrolls.
		if scrolls := e.clips && i == 0; child.pending || scrolls {
			s.paint(child, scrolls)
		}
	}
}

// order inserts the new nodes, and moves those that are out of order.
func (s *Scene) order(e *element) {
	var above *compositor.Node
	least := math.MaxInt
	for i, child := range slices.Backward(e.children) {
		if child.node == nil {
			child.node = s.c.NewNode()
			s.Counts.Nodes++
		}
		if child.rank == 0 || child.rank > least {
			e.node.InsertBefore(child.node, above)
		} else {
			least = child.rank
		}
		child.pending = child.pending || child.rank == 1
		child.rank, above = i+1, child.node
	}
	e.reordered = false
}

func (s *Scene) paint(e *element, scrolls bool) {
	e.pending = false
	p := e.place
	if p.hidden = !e.visible; e.visible {
		p = place{offset: point(e.at)}
		drawn := s.draw(e, &p.offset)
		e.refreshed, e.stale = false, false
		switch {
		case e.clips:
			p.clips, p.clip = true, extent(e.size)
		case scrolls && !drawn:
			p = place{scroll: p.offset.Mul(-1), clips: true, clip: extent(e.parent.size)}
		}
		s.paintChildren(e)
	}
	old := e.place
	if e.place = p; p == old {
		return
	}
	e.node.SetVisible(!p.hidden)
	e.node.SetOffset(p.offset)
	e.node.SetScroll(p.scroll)
	switch {
	case p.clips == old.clips && p.clip == old.clip:
	case p.clips:
		e.node.SetClipRect(geom.Rect{Max: p.clip})
	default:
		e.node.ClearClip()
	}
}

func point(p fyne.Position) geom.Point { return geom.Pt(float64(p.X), float64(p.Y)) }

func extent(s fyne.Size) geom.Point {
	return geom.Pt(float64(max(s.Width, 0)), float64(max(s.Height, 0)))
}

// ceil and round bring a length to whole pixels.
func (s *Scene) ceil(v float32) float64  { return math.Ceil(float64(v)*s.scale-slack) / s.scale }
func (s *Scene) round(v float32) float64 { return math.Round(float64(v)*s.scale) / s.scale }

// cover returns the size of the whole pixels that hold size.
func (s *Scene) cover(size fyne.Size) geom.Point {
	return geom.Pt(max(s.ceil(size.Width), 0), max(s.ceil(size.Height), 0))
}

func (s *Scene) nearest(size fyne.Size) geom.Point {
	return geom.Pt(s.round(size.Width), s.round(size.Height))
}
