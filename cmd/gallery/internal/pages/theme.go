package pages

import (
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

// A Theme gives the colours of the pages.
type Theme struct {
	// Background is the page, Surface a card on it, and Well a recess in a card.
	Background, Surface, Well paint.Color
	// Line is for rules and borders, Ink and Muted for text.
	Line, Ink, Muted, Accent paint.Color
}

// The themes.
var (
	Light = Theme{
		Background: paint.RGB(0xf4f5f9), Surface: paint.White, Well: paint.RGB(0xf1f3f9),
		Line: paint.RGB(0xdfe2ec), Ink: paint.RGB(0x171a2b), Muted: paint.RGB(0x646b85), Accent: paint.RGB(0x4f46e5),
	}
	Dark = Theme{
		Background: paint.RGB(0x0f111a), Surface: paint.RGB(0x1a1d2b), Well: paint.RGB(0x24283a),
		Line: paint.RGB(0x30354b), Ink: paint.RGB(0xeceef6), Muted: paint.RGB(0x9aa1ba), Accent: paint.RGB(0x9ba3ff),
	}
)

// The colours of the drawings, which suit both themes.
var (
	indigo = paint.RGB(0x6366f1)
	violet = paint.RGB(0xa855f7)
	rose   = paint.RGB(0xf43f6e)
	amber  = paint.RGB(0xfbb024)
	teal   = paint.RGB(0x14b8a6)
	sky    = paint.RGB(0x38b2f8)
	night  = paint.RGB(0x1e1b4b)
	hues   = []paint.Color{indigo, violet, rose, amber, teal, sky}
)

// The type scale.
var (
	titleStyle   = textlayout.Style{Size: 34, Weight: 700, LetterSpacing: -0.5}
	sectionStyle = textlayout.Style{Size: 22, Weight: 700, LetterSpacing: -0.2}
	bodyStyle    = textlayout.Style{Size: 16}
	labelStyle   = textlayout.Style{Size: 14, Weight: 500}
	smallStyle   = textlayout.Style{Size: 13}
	codeStyle    = textlayout.Style{Size: 12, Family: "monospace"}
)

// The spacing.
const (
	// A view narrower than minWidth cuts the page; one wider than maxWidth centres it.
	minWidth, maxWidth = 320, 1840
	gap                = 16
	radius             = 12
)

func solid(c paint.Color) paint.Paint { return paint.Solid(c) }

func faded(c paint.Color, opacity float64) paint.Color {
	return paint.Solid(c).Fade(opacity).Color()
}

// stops spaces colours evenly along a gradient.
func stops(colors ...paint.Color) []paint.Stop {
	s := make([]paint.Stop, len(colors))
	for i, c := range colors {
		s[i] = paint.Stop{Offset: float64(i) / float64(len(colors)-1), Color: c}
	}
	return s
}
