package scenes

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/textlayout"
)

// runes returns the text of the scene's file, of which there must be at least n,
// with white space folded. Digits and what the font lacks are left out, so that a
// line is one run in one font.
func (s *stage) runes(n int) (text []rune) {
	font := s.fonts.All()[0]
	for _, r := range strings.Join(strings.Fields(string(s.data)), " ") {
		if _, ok := font.Glyph(r); ok && (r < '0' || r > '9') {
			text = append(text, r)
		}
	}
	if len(text) <= n {
		s.check(fmt.Errorf("%s has under %d characters that %s draws", s.File, n+1, s.Font))
		return make([]rune, n+1)
	}
	return text
}

// typeset returns a node that holds some screens of text, one below the other, in
// columns 60 em wide.
func (s *stage) typeset(screens int) *compositor.Node {
	text, view, i := s.runes(s.N), s.root.NewChild(), 0
	for screen := range screens {
		for y := s.Size; y+0.3*s.Size < s.view.Dy(); y += math.Ceil(1.3 * s.Size) {
			for x := 4.0; x < s.view.Dx(); x += 60 * s.Size {
				line(&s.r, s.fonts, strings.TrimSpace(string(text[i*s.N%(len(text)-s.N):][:s.N])), s.Size, x, y)
				i++
			}
			s.show(view).SetOffset(geom.Pt(0, float64(screen*s.Height)))
		}
	}
	return view
}

// pages jumps between screens of shaped text.
func pages(s *stage) step {
	const screens = 4
	view := s.typeset(screens)
	return func(f int) { view.SetScroll(geom.Pt(0, float64(f%screens*s.Height))) }
}

// pageZoom scales a screen of text, as a pinch does.
func pageZoom(s *stage) step {
	view := s.typeset(1)
	view.SetAnimating(true)
	return func(f int) { view.SetTransform(s.zoomed(f)) }
}

// labels moves rotated labels, and turns them by spin in each frame.
func labels(spin float64) func(*stage) step {
	return func(s *stage) step {
		return s.items(geom.Point{}, func(i int) {
			line(&s.r, s.fonts, "Rotated label "+strconv.Itoa(i), s.Size, -50, 0)
		}, func(i, f int, n *compositor.Node) {
			n.SetTransform(geom.Rotate(0.3 + float64(i%12)*0.5 + float64(f)*spin))
		})
	}
}

// layout shapes and wraps a paragraph of N characters, a new one in each frame.
func layout(s *stage) step {
	text := s.runes(s.N)
	return func(f int) {
		s.check(s.paragraph(text[f*97%(len(text)-s.N):][:s.N]).Err())
	}
}

// rewrap gives a shaped paragraph of N characters another width.
func rewrap(s *stage) step {
	l := s.paragraph(s.runes(s.N)[:s.N])
	return func(f int) { s.check(l.Wrap(float64(400 + f%400)).Err()) }
}

func (s *stage) paragraph(text []rune) *textlayout.Layout {
	return s.fonts.LayoutSpans([]textlayout.Span{{Text: string(text)}}, textlayout.Paragraph{Width: 600})
}
