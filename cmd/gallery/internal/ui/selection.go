package ui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lamina-gfx/lamina/cmd/gallery/internal/pages"
	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/textlayout"
	"github.com/lamina-gfx/lamina/window"
)

// A mark is an offset in one of the page's texts.
type mark struct{ text, offset int }

// A selection runs through the page's texts, from where it was begun to its head.
type selection struct {
	*App
	anchor, head mark
	// highlights has a node over each text that is selected in part or whole.
	highlights map[int]highlight
	// clicks is that of the press that is being dragged.
	clicks int
}

type highlight struct {
	node       *compositor.Node
	start, end int
}

// index returns which text n draws, or -1.
func (s *selection) index(n *compositor.Node) int {
	return slices.IndexFunc(s.view.Texts(), func(t pages.Text) bool { return t.Node == n })
}

func (s *selection) clear() { s.set(mark{}, mark{}) }

func (s *selection) selectAll() {
	texts := s.view.Texts()
	s.set(mark{}, mark{len(texts) - 1, len(texts[len(texts)-1].Layout.Text())})
}

// span returns the bytes of a text that are selected.
func (s *selection) span(text int) (start, end int) {
	from, to := s.anchor, s.head
	if cmp.Or(from.text-to.text, from.offset-to.offset) > 0 {
		from, to = to, from
	}
	if text < from.text || text > to.text {
		return 0, 0
	}
	end = len(s.view.Texts()[text].Layout.Text())
	if text == from.text {
		start = from.offset
	}
	if text == to.text {
		end = to.offset
	}
	return start, end
}

// set records again only the highlights that change.
func (s *selection) set(anchor, head mark) {
	s.anchor, s.head = anchor, head
	old := s.highlights
	s.highlights = map[int]highlight{}
	for i, t := range s.view.Texts() {
		start, end := s.span(i)
		if h := old[i]; start == end {
			continue
		} else if h.start == start && h.end == end {
			s.highlights[i] = h
			delete(old, i)
			continue
		}
		s.highlight(t.Layout, start, end)
		s.highlights[i] = highlight{s.addNode(t.Node, 0, 0), start, end}
	}
	for _, h := range old {
		h.node.Remove()
	}
}

func (a *App) highlight(l *textlayout.Layout, start, end int) {
	for _, r := range l.Selection(start, end) {
		a.rec.FillRect(r, solid(indigo).Fade(0.3))
	}
}

func (s *selection) drag(e window.Pointer) {
	// Between texts, the head stays in the one that it was in.
	i := s.head.text
	if n, _ := s.pointer.find(); s.index(n) >= 0 {
		i = s.index(n)
	}
	t := s.view.Texts()[i]
	at := mark{i, t.Layout.PositionAt(local(t.Node, e.Position)).Offset}
	if e.Action == window.Press {
		s.clicks = e.Clicks
	}
	switch {
	case e.Action == window.Press && e.Modifiers != window.Shift:
		start, end := clicked(t.Layout, at.offset, e.Clicks)
		s.set(mark{i, start}, mark{i, end})
	case s.clicks < 2:
		s.set(s.anchor, at)
	}
}

// clicked returns what some clicks select: nothing, a word, or the whole text.
func clicked(l *textlayout.Layout, offset, clicks int) (start, end int) {
	switch {
	case clicks == 2:
		return l.Word(offset)
	case clicks > 2:
		return 0, len(l.Text())
	}
	return offset, offset
}

func (s *selection) text() string {
	var parts []string
	for i, t := range s.view.Texts() {
		if start, end := s.span(i); start < end {
			parts = append(parts, t.Layout.Text()[start:end])
		}
	}
	return strings.Join(parts, "\n")
}
