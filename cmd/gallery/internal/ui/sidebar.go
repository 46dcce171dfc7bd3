package ui

import (
	"slices"
	"strings"
	"time"

	"github.com/lamina-gfx/lamina/cmd/gallery/internal/pages"
	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
	"github.com/lamina-gfx/lamina/window"
)

const (
	sidebarWidth, barHeight = 224, 48
	gutter                  = 12
	rowWidth, rowHeight     = sidebarWidth - 2*gutter, 34
	fieldTop, listTop       = 76, 122
	knobTravel              = 14
)

// A sidebar lists the pages and the switches. In a compact window it is a drawer.
type sidebar struct {
	*App
	// body scrolls within node when the window is short, and is height tall.
	node, body, rows, scrim *compositor.Node
	height                  float64
	opened                  bool
	switches                []toggle
	// knobs holds how far each switch has slid, which outlasts a change of theme.
	knobs [4]float64
}

// A toggle is a switch.
type toggle struct {
	title string
	on    func() bool
	flip  func()
	knob  *compositor.Node
}

func (s *sidebar) build(parent *compositor.Node) {
	s.buildBar(parent)
	s.rec.FillRect(geom.XYWH(0, 0, sidebarWidth-1, s.size.Y), solid(s.Surface))
	s.rec.FillRect(geom.XYWH(sidebarWidth-1, 0, 1, s.size.Y), solid(s.Line))
	s.node = s.addNode(parent, 0, 0)

	in := &s.instruments
	first := s.switches == nil
	s.switches = []toggle{
		{title: "Dark theme", on: func() bool { return s.Theme == pages.Dark }, flip: s.flipTheme},
		{title: "Frame times", on: func() bool { return in.graphing }, flip: func() { in.flip(&in.graphing) }},
		{title: "Flash damage", on: func() bool { return in.flashing }, flip: func() { in.flip(&in.flashing) }},
		{title: "Atlas pages", on: func() bool { return in.inspecting }, flip: func() { in.flip(&in.inspecting) }},
	}
	block := float64(len(s.switches)*rowHeight + 2*gutter)
	s.height = max(s.size.Y, float64(listTop+len(pages.All)*rowHeight+gutter)+block)

	s.logo(36, 39)
	s.label("Lamina", textlayout.Style{Size: 19, Weight: 700, LetterSpacing: -0.2}, 62, 30, s.Ink)
	s.label("A 2D compositor for Go", smallStyle, 62, 50, s.Muted)
	s.rec.FillRect(geom.XYWH(0, s.height-block, sidebarWidth-1, 1), solid(s.Line))
	var scroll float64
	if s.body != nil {
		scroll = s.body.Scroll().Y
	}
	s.body = s.addNode(s.node, 0, 0)
	s.scrollBy(scroll)
	s.search.build(s.body, gutter, fieldTop)
	s.rows = s.addNode(s.body, gutter, listTop)
	for i := range s.switches {
		if first && s.switches[i].on() {
			s.knobs[i] = knobTravel
		}
		s.buildSwitch(i, s.height-block+gutter+float64(i*rowHeight))
	}
	s.setOpen(s.opened)
}

// buildBar makes what a compact window has instead of the sidebar.
func (s *sidebar) buildBar(parent *compositor.Node) {
	s.rec.FillRect(geom.XYWH(0, 0, s.size.X, barHeight-1), solid(s.Surface))
	s.rec.FillRect(geom.XYWH(0, barHeight-1, s.size.X, 1), solid(s.Line))
	s.icon("menu", 16, barHeight/2, s.Ink)
	s.label("Lamina", textlayout.Style{Size: 17, Weight: 700}, 46, barHeight/2, s.Ink)
	bar := s.addNode(parent, 0, 0)
	bar.SetVisible(s.compact())
	s.pointer.controls[bar] = control{cursor: window.CursorPointer, click: func() { s.setOpen(true) }}

	s.rec.FillRect(geom.Rect{Max: s.size}, solid(paint.Black).Fade(0.4))
	s.scrim = s.addNode(parent, 0, 0)
	s.pointer.controls[s.scrim] = control{click: func() { s.setOpen(false) }}
}

func (s *sidebar) setOpen(opened bool) {
	s.opened = opened && s.compact()
	s.scrim.SetVisible(s.opened)
	if s.node.SetVisible(s.opened || !s.compact()); !s.node.Visible() {
		s.search.focus(false)
	}
}

func (s *sidebar) covers(p geom.Point) bool { return s.node.Visible() && p.X < sidebarWidth }

func (s *sidebar) scrollBy(dy float64) {
	s.body.SetScroll(geom.Pt(0, min(max(s.body.Scroll().Y+dy, 0), s.height-s.size.Y)))
}

// row makes a node that is lit under the pointer. Its owner draws over the light.
func (s *sidebar) row(parent *compositor.Node, x, y float64, draw, click func()) *compositor.Node {
	n := s.addNode(parent, x, y)
	hover := func(over bool) {
		var light paint.Paint
		if over {
			light = solid(s.Well)
		}
		s.rec.FillRoundRect(geom.XYWH(0, 1, rowWidth, rowHeight-2), 8, light)
		draw()
		n.SetPicture(s.rec.Finish())
	}
	hover(false)
	s.pointer.controls[n] = control{cursor: window.CursorPointer, hover: hover, click: click}
	return n
}

// matches returns the pages that have every word searched for, those that have
// them in their titles first.
func (s *sidebar) matches() []pages.Page {
	words := strings.Fields(strings.ToLower(s.search.value))
	has := func(text string) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(strings.ToLower(text), word) })
	}
	var best, rest []pages.Page
	for _, p := range pages.All {
		if title := p.Name + " " + p.Title; has(title) {
			best = append(best, p)
		} else if has(title + " " + p.Summary) {
			rest = append(rest, p)
		}
	}
	return append(best, rest...)
}

// list makes a row for each page that matches.
func (s *sidebar) list() {
	for n := range s.rows.Children() {
		delete(s.pointer.controls, n)
	}
	s.rows.RemoveChildren()
	found := s.matches()
	if len(found) == 0 {
		s.label("No page matches.", itemStyle, 10, rowHeight/2, s.Muted)
	}
	s.rows.SetPicture(s.rec.Finish())
	for i, page := range found {
		s.row(s.rows, 0, float64(i*rowHeight), func() {
			style, ink, iconInk := itemStyle, s.Ink, s.Muted
			if page.Name == s.page.Name {
				style, ink, iconInk = strongStyle, s.Accent, s.Accent
				s.rec.FillRoundRect(geom.XYWH(0, 1, rowWidth, rowHeight-2), 8, solid(indigo).Fade(0.14))
			}
			s.icon(page.Name, 10, rowHeight/2, iconInk)
			s.label(page.Title, style, 36, rowHeight/2, ink)
		}, func() { s.choose(page) })
	}
	s.pointer.refresh()
}

func (s *sidebar) choose(page pages.Page) {
	s.setOpen(false)
	s.open(page, 0)
}

// step opens the next page in the list, or the one before.
func (s *sidebar) step(by int) {
	if found := s.matches(); len(found) > 0 {
		i := slices.IndexFunc(found, func(p pages.Page) bool { return p.Name == s.page.Name })
		s.choose(found[(max(i, -max(by, 0))+by+len(found))%len(found)])
	}
}

func (s *sidebar) buildSwitch(i int, y float64) {
	const left = rowWidth - 42
	t := &s.switches[i]
	n := s.row(s.body, gutter, y, func() {
		s.label(t.title, itemStyle, 10, rowHeight/2, s.Ink)
		track := solid(s.Muted).Fade(0.35)
		if t.on() {
			track = solid(indigo)
		}
		s.rec.FillRoundRect(geom.XYWH(left, 8, 18+knobTravel, 18), 9, track)
	}, func() {
		t.flip()
		if hover := s.pointer.active.hover; hover != nil {
			hover(true) // draws the row again
		}
		s.host.RequestFrame()
	})
	knob := geom.Ellipse(geom.XYWH(left+2, 10, 14, 14))
	s.rec.Shadow(knob, paint.Shadow{Offset: geom.Pt(0, 1), Sigma: 1, Color: paint.RGBA(0x00000040)})
	s.rec.FillBox(knob, solid(paint.White))
	t.knob = s.addNode(n, s.knobs[i], 0)
}

func (s *sidebar) flipTheme() {
	if s.Theme == pages.Dark {
		s.Theme = pages.Light
	} else {
		s.Theme = pages.Dark
	}
	s.Rebuild()
}

// advance slides the knobs, which records nothing.
func (s *sidebar) advance(elapsed time.Duration) (more bool) {
	for i, t := range s.switches {
		var target float64
		if t.on() {
			target = knobTravel
		}
		if s.knobs[i] != target {
			s.knobs[i] = approach(s.knobs[i], target, elapsed)
			t.knob.SetOffset(geom.Pt(s.knobs[i], 0))
			more = more || s.knobs[i] != target
		}
	}
	return more
}
