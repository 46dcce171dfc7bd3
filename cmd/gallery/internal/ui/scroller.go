package ui

import (
	"math"
	"time"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/window"
)

const trackWidth, trackMargin, leastThumb = 14, 4, 36

// A scroller eases the page towards a target, and draws its scrollbar.
type scroller struct {
	*App
	target       float64
	track, thumb *compositor.Node
	// length is the thumb's, and grip how far down it the pointer holds it.
	length, grip float64
	lit          bool
}

func (s *scroller) build(parent *compositor.Node) {
	s.rec.FillRect(geom.XYWH(0, 0, trackWidth, s.area.Dy()), paint.Paint{})
	s.track = s.addNode(parent, s.area.Max.X-trackWidth, s.area.Min.Y)
	s.thumb, s.length, s.lit = s.track.NewChild(), 0, false
	s.thumb.SetSnap(true)
	s.pointer.controls[s.track] = control{drag: s.drag, hover: func(over bool) {
		s.lit = over
		s.drawThumb()
	}}
}

func (s *scroller) drawThumb() {
	width, opacity := 6.0, 0.45
	if s.lit {
		width, opacity = 8, 0.85
	}
	s.rec.FillRoundRect(geom.XYWH((trackWidth-width)/2, 0, width, s.length), width/2, solid(s.Muted).Fade(opacity))
	s.thumb.SetPicture(s.rec.Finish())
}

// travel returns how far the thumb can move.
func (s *scroller) travel() float64 { return max(s.area.Dy()-2*trackMargin-s.length, 1) }

func (s *scroller) aim(y float64) { s.target = min(max(y, 0), s.view.MaxScroll()) }

func (s *scroller) glideTo(y float64) {
	s.aim(y)
	s.host.RequestFrame()
}

// move scrolls the page, which records nothing but the rows that come into view.
func (s *scroller) move(y float64) {
	s.view.ScrollTo(y)
	height, most := s.area.Dy(), s.view.MaxScroll()
	if length := max(math.Round((height-2*trackMargin)*height/(height+most)), leastThumb); length != s.length {
		s.length = length
		s.drawThumb()
	}
	s.track.SetVisible(most > 0)
	s.thumb.SetOffset(geom.Pt(0, trackMargin+s.travel()*y/max(most, 1)))
	s.instruments.stirred = true
	s.pointer.refresh()
}

func (s *scroller) advance(elapsed time.Duration) (more bool) {
	if y := s.view.Scroll(); y != s.target {
		s.move(approach(y, s.target, elapsed))
	}
	return s.view.Scroll() != s.target
}

// drag follows the pointer. A press beside the thumb brings the thumb's middle to it.
func (s *scroller) drag(e window.Pointer) {
	if e.Action == window.Press {
		if s.grip = local(s.thumb, e.Position).Y; s.grip >= 0 && s.grip <= s.length {
			return
		}
		s.grip = s.length / 2
	}
	s.JumpTo((local(s.track, e.Position).Y - s.grip - trackMargin) / s.travel() * s.view.MaxScroll())
}

func (s *scroller) key(e window.Key) {
	const line = 48
	screen := max(s.area.Dy()-line, line)
	switch {
	case e.Name == window.KeyUp:
		s.glideTo(s.target - line)
	case e.Name == window.KeyDown:
		s.glideTo(s.target + line)
	case e.Name == window.KeyPageUp, e.Name == window.KeySpace && e.Modifiers == window.Shift:
		s.glideTo(s.target - screen)
	case e.Name == window.KeyPageDown, e.Name == window.KeySpace:
		s.glideTo(s.target + screen)
	case e.Name == window.KeyHome:
		s.glideTo(0)
	case e.Name == window.KeyEnd:
		s.glideTo(s.view.MaxScroll())
	}
}
