package textlayout

import (
	"cmp"
	"math"
	"strings"

	"github.com/lamina-gfx/lamina/geom"
)

// What a byte of text is taken to need at most before it is laid out, in em. A tab is eight spaces.
const (
	maxByteAdvance = 1.1
	maxTabAdvance  = 8 * maxByteAdvance
	maxLineHeight  = 2.5
)

// MaxInk returns a rectangle that holds the ink of the current revision, even where the text
// overflows the block's stated size. It lays nothing out: until the block is prepared, the
// rectangle comes from the length of the text and is several times too large.
func (b *Block) MaxInk() geom.Rect {
	s := b.state.Load()
	if s.layout != nil {
		return s.layout.Ink()
	}
	// A number that layout would refuse takes its default there.
	valid := func(v float64) float64 {
		if v > 0 && v <= MaxSize {
			return v
		}
		return 0
	}
	var advance, em, byteCount, breakCount float64
	for i := range s.spans {
		text, style := s.spans[i].Text, &s.spans[i].Style
		size := cmp.Or(valid(style.Size), DefaultSize)
		em = max(em, size)
		byteCount += float64(len(text))
		advance += float64(len(text)) * (maxByteAdvance*size + valid(style.LetterSpacing))
		advance += float64(strings.Count(text, "\t")) * max(maxTabAdvance*size, valid(s.paragraph.TabWidth))
		for _, separator := range []string{"\n", "\r", "\v", "\f", "\u0085", "\u2028", "\u2029"} {
			breakCount += float64(strings.Count(text, separator))
		}
	}
	width, lineCount := advance, 1+breakCount
	if s.paragraph.Width > 0 && s.paragraph.Width < 1e100 {
		// Any two wrapped lines together are wider than the block, and none is empty.
		width = s.paragraph.Width
		lineCount += min(2*math.Floor(advance/width), byteCount)
	}
	if s.paragraph.MaxLines > 0 {
		lineCount = min(lineCount, float64(s.paragraph.MaxLines))
	}
	return geom.XYWH(0, 0, width, lineCount*em*cmp.Or(valid(s.paragraph.LineHeight), maxLineHeight)).Outset(em)
}
