package textlayout

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"

	"github.com/lamina-gfx/lamina/internal/font/shaping"
	"github.com/lamina-gfx/lamina/paint"
)

// A shapedText is text turned into glyphs, in logical order. It does not depend on
// the width, so layouts of the same text share it.
type shapedText struct {
	text       string
	spans      []span
	paragraphs []paragraph
	items      []item
	glyphs     []shapedGlyph
	missing    int
	err        error
}

// A span is a Span with its style resolved.
type span struct {
	end               int
	sel               *selection
	size, spacing     float64
	color             paint.Color
	palette           uint16
	underline, strike bool
}

// hasSameShaping reports whether text is shaped across the border of two spans.
func (s *span) hasSameShaping(t *span) bool {
	return s == t || s.sel.query == t.sel.query && s.size == t.size && s.spacing == t.spacing
}

// An item is glyphs of one face, span and level.
type item struct {
	face   *Face
	span   *span
	last   int32 // the end of its glyphs
	script language.Script
	level  uint8
}

// A segment is text to be shaped in one call.
type segment struct {
	start, end int
	span       int // the first
	face       *Face
	script     language.Script
	level      uint8
	control    bool // a tab or other control character, alone
}

// An itemizer cuts text into segments and shapes them. It is reused.
type itemizer struct {
	*shapedText
	span             int // at the text being cut
	context          textContext
	fallbackResolver fallbackResolver
	bidiResolver     bidiResolver
	// contextStart and contextEnd limit the text that letters may join with.
	contextStart, contextEnd int
	// slowFonts have reached the limit on shaping in this text, and are not tried again.
	slowFonts []uint64
	buffer    []shaping.Glyph
}

var itemizers = sync.Pool{New: func() any { return new(itemizer) }}

const byteOrderMark = "\uFEFF"

// shapeText shapes text, which spans cover. There is at least one span.
func shapeText(text string, spans []span, direction Direction) *shapedText {
	s := &shapedText{text: text, spans: spans, glyphs: make([]shapedGlyph, 0, utf8.RuneCountInString(text))}
	s.paragraphs = make([]paragraph, 0, strings.Count(text, "\n")+1)
	z := itemizers.Get().(*itemizer)
	z.shapedText, z.span, z.slowFonts = s, 0, nil
	d := direction
	for start := len(text) - len(strings.TrimPrefix(text, byteOrderMark)); ; {
		n, length, lineOnly := nextBreak(text[start:])
		s.paragraphs = append(s.paragraphs, paragraph{text: text[start : start+n], start: start, next: start + n + length})
		p := &s.paragraphs[len(s.paragraphs)-1]
		z.shapeParagraph(p, d)
		if length == 0 {
			break
		}
		start, d = p.next, direction
		if lineOnly {
			d = LeftToRight + Direction(p.level)
		}
	}
	z.shapedText, z.fallbackResolver, z.context = nil, fallbackResolver{}, textContext{}
	itemizers.Put(z)
	return s
}

func (z *itemizer) shapeParagraph(p *paragraph, d Direction) {
	var levels []uint8
	p.level, levels = z.bidiResolver.resolve(p.text, d)
	p.first = len(z.glyphs)
	z.contextStart, z.contextEnd = p.start, p.end()
	z.context = textContext{text: p.text}
	var open segment
	for at := p.start; at < p.end(); {
		next := z.itemizeGrapheme(at, p.graphemeEnd(at), &open)
		if levels != nil {
			next.level = levels[at-p.start]
		}
		if !z.tryExtend(&open, &next) {
			z.shapeSegment(p, &open)
			open = next
		}
		at = next.end
	}
	z.shapeSegment(p, &open)
	p.last = len(z.glyphs)
}

// itemizeGrapheme returns the segment of one grapheme, which follows open.
func (z *itemizer) itemizeGrapheme(start, end int, open *segment) segment {
	for z.spans[z.span].end <= start {
		z.span++
	}
	sel := z.spans[z.span].sel
	if z.fallbackResolver.sel != sel {
		z.fallbackResolver = fallbackResolver{sel: sel, set: sel.fonts.set.Load(), context: &z.context}
	}
	text := z.text[start:end]
	r, _ := utf8.DecodeRuneInString(text)
	g := segment{start: start, end: end, span: z.span, script: scriptOf(r), control: unicode.IsControl(r)}
	switch {
	case g.control:
		g.face = sel.face
	case r >= utf8.RuneSelf && open.face != nil && open.span == z.span && !strings.ContainsFunc(text, isVisible):
		g.face = open.face
	default:
		g.face = z.fallbackResolver.resolveFace(text, start-z.contextStart)
	}
	return g
}

func isVisible(r rune) bool { return !harfbuzz.IsDefaultIgnorable(r) }

// tryExtend adds next to open if they can be shaped together.
func (z *itemizer) tryExtend(open, next *segment) bool {
	if open.face != next.face || open.level != next.level || open.control || next.control ||
		!z.spans[open.span].hasSameShaping(&z.spans[next.span]) {
		return false
	}
	if open.script == language.Common {
		open.script = next.script
	} else if next.script != language.Common && next.script != open.script {
		return false
	}
	open.end = next.end
	return true
}

// scriptOf returns Common for a rune that goes with any script.
func scriptOf(r rune) language.Script {
	if r < utf8.RuneSelf {
		if 'a' <= r|0x20 && r|0x20 <= 'z' {
			return language.Latin
		}
		return language.Common
	}
	switch s := language.LookupScript(r); s {
	case language.Inherited, language.Unknown:
		return language.Common
	default:
		return s
	}
}
