package scene

import (
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// A Move is a scroll of pixels on a target, by (DX, DY).
type Move struct {
	node *Node
	// Visible is all that the node's clips let through, and Area the part that they cover fully.
	Visible, Area frame.Rect
	DX, DY        int32
}

// Destination returns the pixels that m fills.
func (m *Move) Destination() frame.Rect { return m.Area.Intersect(m.Area.Add(m.DX, m.DY)) }

// A scroller turns changed scroll offsets into moves and damage.
type scroller struct {
	moves    []Move
	overlaps scrollOverlapScan
}

// PlanScrolls returns the moves for the scroll offsets that have changed since the last frame, and
// damages the nodes whose pixels cannot be moved. The scene has been updated. Each target must take
// the damage, and then either the moves, through ApplyScrolls, or their visible areas as damage.
func (s *Scene) PlanScrolls() []Move {
	clear(s.scroller.moves)
	moves := s.scroller.moves[:0]
	if len(s.scrolled) == 0 {
		s.scroller.moves = moves
		return nil
	}
	for _, n := range s.scrolled {
		m, ok := s.planMove(n)
		overlaps := func(other Move) bool { return other.Visible.Overlaps(m.Visible) }
		switch {
		case ok && m.Visible.Empty():
		case !ok || m.Destination().Empty() || len(moves) == maxRects || slices.ContainsFunc(moves, overlaps):
			n.markDirty(dirtyAll)
		default:
			moves = append(moves, m)
		}
	}
	s.Update()
	for _, n := range s.scrolled {
		n.rare.drawnScroll, n.rare.scrollPending = n.rare.scroll, false
	}
	s.scrolled = slices.Delete(s.scrolled, 0, len(s.scrolled))
	s.scroller.moves = moves
	return moves
}

// planMove returns the move for the scrolling of n, in which nothing is visible if no pixel
// changes, or false if n must be drawn again.
func (s *Scene) planMove(n *Node) (m Move, ok bool) {
	if s.Damage.full || !n.isAttached() {
		return m, true
	}
	t := n.contentTransform()
	delta := t.WholePixels(n.rare.drawnScroll).Sub(t.WholePixels(n.rare.scroll))
	if delta == (geom.Point{}) {
		return m, true
	}
	m = Move{n, s.Damage.bounds, s.Damage.bounds, frame.Pixel(delta.X), frame.Pixel(delta.Y)}
	_, ok = m.applyClips(n)
	return m, ok
}

// applyClips narrows m to the clips of n and its ancestors, and returns the transform of the
// content of n. It reports false if pixels there are more than clipped.
func (m *Move) applyClips(n *Node) (t display.DeviceTransform, ok bool) {
	parentContent := n.scene.transform()
	if parent := n.Parent(); parent != nil {
		parentContent, ok = m.applyClips(parent)
		if !ok {
			return t, false
		}
	}
	n.setDeviceTransform(&t, &parentContent)
	if n.Has(Hidden) {
		m.Visible = frame.Rect{}
	}
	if !n.drawsDirectly() || n != m.node && n.properties().scrollPending {
		return t, false
	}
	if shape := n.Effects().Clip; shape != nil {
		rounded := t.Rounded(n.scene.Scale)
		clip, upright := rounded.Clip(shape)
		if !upright {
			return t, false
		}
		wide, tall := m.Area.Intersect(clip.Wide), m.Area.Intersect(clip.Tall)
		m.Visible, m.Area = m.Visible.Intersect(clip.Outer), tall
		if wide.Area() >= tall.Area() {
			m.Area = wide
		}
	}
	t.Scroll(n.Scroll())
	return t, true
}

// ApplyScrolls cuts moves to the target that damage belongs to, adds to damage what they leave to
// be drawn, and returns those that remain.
//
// The moved pixels hold more than the scrolled content. Whatever else shows there is damaged both
// where it is and where its pixels went.
func (s *Scene) ApplyScrolls(moves []Move, damage *Region) []Move {
	scan, kept := &s.scroller.overlaps, moves[:0]
	for _, m := range moves {
		m.Visible, m.Area = m.Visible.Intersect(damage.bounds), m.Area.Intersect(damage.bounds)
		if m.Destination().Empty() {
			damage.Add(m.Visible)
			continue
		}
		for _, r := range scan.findOverlaps(s, m, damage.rects) {
			r = r.Intersect(m.Area)
			damage.Add(r)
			damage.Add(r.Add(m.DX, m.DY).Intersect(m.Area))
		}
		for _, r := range m.Visible.Around(m.Destination()) {
			damage.Add(r)
		}
		kept = append(kept, m)
	}
	return kept
}
