package textlayout

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/lamina-gfx/lamina/paint"
)

const (
	// DefaultSize is the size of a Style that gives none.
	DefaultSize = 16
	// MaxSize limits a Style's Size and LetterSpacing, and a Paragraph's
	// LineHeight and TabWidth.
	MaxSize = 1 << 20
	// MaxText limits the bytes of text in one layout.
	MaxText = 64 << 20
)

var (
	// ErrStyle marks a bad field of a Style or a Paragraph. The text is laid
	// out with that field's default.
	ErrStyle = errors.New("bad style")
	// ErrTooLong marks text of more than MaxText bytes. Its layout is empty.
	ErrTooLong = errors.New("text too long")
)

// A Style says how text looks. The zero Style is the default family at
// [DefaultSize]. It is a value; no call keeps its slices.
type Style struct {
	// Family is a list of names in order of preference, such as "Inter, serif".
	// Empty, it is the family of the first text font added, or else Go.
	Family string
	// Font, if set, comes before Family. It need not have been added.
	Font *Font
	// Size is the height of an em.
	Size float64
	// Weight runs from 1 to 1000, as in CSS. Zero is 400; bold is 700.
	Weight float64
	Italic bool
	// Variations set axes of a variable font, overriding Weight and Italic.
	Variations []Variation
	Features   []Feature
	// Language is a BCP 47 tag, such as "tr", which selects local letter forms.
	Language string
	// Color, if not zero, replaces the paint given when drawing.
	Color paint.Color
	// Palette chooses among the palettes of a colour font. One that the font lacks
	// stands for the first.
	Palette uint16
	// LetterSpacing is added after each grapheme, except in joining scripts. It
	// turns optional ligatures off.
	LetterSpacing float64
	Underline     bool
	Strike        bool
}

// A Variation sets one axis of a variable font: {"opsz", 32}.
type Variation struct {
	Tag   string
	Value float64
}

// A Feature turns an OpenType feature on, {"tnum", 1}, or off, {"liga", 0}, or
// selects an alternate.
type Feature struct {
	Tag   string
	Value uint32
}

// A Span is a piece of text in one style. A grapheme that straddles spans takes
// the style of its first rune.
type Span struct {
	Text  string
	Style Style
}

// A Paragraph says how text is set in lines. It applies to each paragraph of the
// text; the zero Paragraph breaks lines only where the text does.
type Paragraph struct {
	// Width is where lines wrap, and what they are aligned in. Zero or +Inf is
	// no limit: lines are then aligned with the longest.
	Width     float64
	Align     Align
	Direction Direction
	// LineHeight is a multiple of each span's size. Zero takes the fonts' own.
	LineHeight float64
	// TabWidth is the distance between tab stops. Zero is eight spaces.
	TabWidth float64
	// MaxLines, if not zero, cuts the text and ends it with the Ellipsis.
	MaxLines int
	// Ellipsis is "…" when empty. For none, give a zero-width space.
	Ellipsis string
}

// Align positions lines within the width.
type Align uint8

// The alignments. Start and End follow each paragraph's direction. Justify
// isStretchable every line that was wrapped, and sets the others at the start.
const (
	Start Align = iota
	End
	Left
	Right
	Center
	Justify
)

// Direction is the base direction of paragraphs.
type Direction uint8

// The directions. Auto follows each paragraph's first strong character.
const (
	Auto Direction = iota
	LeftToRight
	RightToLeft
)

// A validator resets bad fields and keeps the first error.
type validator struct{ err error }

func (c *validator) fail(field, value, expected string) {
	c.err = cmp.Or(c.err, fmt.Errorf("textlayout: %w: %s is %s, expected %s", ErrStyle, field, value, expected))
}

// checkNumber returns v, or zero if it is not between lo and hi.
func (c *validator) checkNumber(field string, v, lo, hi float64) float64 {
	if v >= lo && v <= hi {
		return v
	}
	c.fail(field, fmt.Sprint(v), fmt.Sprintf("%v to %v", lo, hi))
	return 0
}

func (c *validator) checkStyle(s *Style) {
	s.Size = cmp.Or(c.checkNumber("Size", s.Size, 0, MaxSize), DefaultSize)
	s.Weight = cmp.Or(c.checkNumber("Weight", s.Weight, 0, 1000), 400)
	s.LetterSpacing = c.checkNumber("LetterSpacing", s.LetterSpacing, -MaxSize, MaxSize)
	if s.Font != nil && !s.Font.parsed() {
		c.fail("Font", "zero", "a font from Parse")
		s.Font = nil
	}
	badVariation := func(v Variation) bool { return len(v.Tag) != 4 || math.IsNaN(v.Value) }
	if i := slices.IndexFunc(s.Variations, badVariation); i >= 0 {
		c.fail("a Variation", fmt.Sprint(s.Variations[i]), "a four-letter tag and a number")
		s.Variations = slices.DeleteFunc(slices.Clone(s.Variations), badVariation)
	}
	badFeature := func(f Feature) bool { return len(f.Tag) != 4 }
	if i := slices.IndexFunc(s.Features, badFeature); i >= 0 {
		c.fail("a Feature", fmt.Sprint(s.Features[i]), "a four-letter tag")
		s.Features = slices.DeleteFunc(slices.Clone(s.Features), badFeature)
	}
}

// checkParagraph also turns a Width of zero into +Inf.
func (c *validator) checkParagraph(p *Paragraph) {
	p.Width = cmp.Or(c.checkNumber("Width", p.Width, 0, math.Inf(1)), math.Inf(1))
	p.LineHeight = c.checkNumber("LineHeight", p.LineHeight, 0, MaxSize)
	p.TabWidth = c.checkNumber("TabWidth", p.TabWidth, 0, MaxSize)
	p.Align = Align(c.checkNumber("Align", float64(p.Align), 0, float64(Justify)))
	p.Direction = Direction(c.checkNumber("Direction", float64(p.Direction), 0, float64(RightToLeft)))
	if p.MaxLines < 0 {
		c.fail("MaxLines", fmt.Sprint(p.MaxLines), "0 or more")
		p.MaxLines = 0
	}
}
