package textlayout

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"github.com/go-text/typesetting/language"

	"github.com/lamina-gfx/lamina/internal/font/shaping"
)

// A shapedGlyph is a glyph at its span's size. Glyphs with the same cluster stand
// for one or more whole graphemes, and a line break between those requires reshaping.
type shapedGlyph struct {
	id            GlyphID
	flags         glyphFlags
	cluster       int32 // byte offset in the text
	advance, x, y float32
}

type glyphFlags uint8

const (
	hangs         glyphFlags = 1 << iota // white space, which may pass the end of a line
	stretches                            // justification adds to its advance
	hidden                               // not drawn
	tab                                  // its advance is the default distance between stops
	startsSegment                        // the first glyph of one call to the shaper
	unsafeToBreak                        // a line break before its cluster requires reshaping
)

// isJoiningScript reports whether the letters of a script connect, so that they take their
// forms from their neighbours and must not be spaced.
func isJoiningScript(s language.Script) bool {
	switch s {
	case language.Arabic, language.Syriac, language.Nko, language.Mongolian, language.Mandaic, language.Adlam, language.Hanifi_Rohingya:
		return true
	}
	return false
}

// isUnspacedScript reports whether a script has no spaces to justify with.
func isUnspacedScript(s language.Script) bool {
	switch s {
	case language.Han, language.Hiragana, language.Katakana, language.Thai, language.Lao, language.Khmer, language.Myanmar:
		return true
	}
	return false
}

// shapeSegment appends the glyphs and items of a segment.
func (z *itemizer) shapeSegment(p *paragraph, seg *segment) {
	if seg.face == nil {
		return
	}
	first, style := len(z.glyphs), &z.spans[seg.span]
	if !seg.control {
		z.appendGlyphs(p, seg)
	}
	if len(z.glyphs) == first { // every segment needs a glyph for the caret to find
		g := shapedGlyph{flags: hidden, cluster: int32(seg.start)}
		if z.text[seg.start] == '\t' {
			space, _ := seg.face.font.Glyph(' ')
			g.flags, g.advance = hidden|tab, float32(8*seg.face.Advance(space)*style.size)
		}
		z.glyphs = append(z.glyphs, g)
	}
	z.glyphs[first].flags = z.glyphs[first].flags&^unsafeToBreak | startsSegment
	if z.mayJoinPrevious(seg) {
		z.glyphs[first].flags |= unsafeToBreak
	}
	// Spans that differ only in paint were shaped together: split them again.
	for i, at := first, seg.span; i < len(z.glyphs); {
		for z.spans[at].end <= int(z.glyphs[i].cluster) {
			at++
		}
		for i < len(z.glyphs) && int(z.glyphs[i].cluster) < z.spans[at].end {
			i++
		}
		z.items = append(z.items, item{face: seg.face, span: &z.spans[at], last: int32(i), script: seg.script, level: seg.level})
	}
}

// mayJoinPrevious reports whether seg and the segment before it may have been shaping context for each other.
func (z *itemizer) mayJoinPrevious(seg *segment) bool {
	if seg.start == z.contextStart || len(z.items) == 0 || z.text[seg.start]&z.text[seg.start-1] < utf8.RuneSelf {
		return false
	}
	return isJoiningScript(seg.script) || isJoiningScript(z.items[len(z.items)-1].script)
}

func (z *itemizer) appendGlyphs(p *paragraph, seg *segment) {
	first, style := len(z.glyphs), &z.spans[seg.span]
	scale := style.size * seg.face.perUnit
	cluster := seg.start
	for i, g := range z.fontGlyphs(seg) {
		at := seg.start + int(g.Cluster)
		if i > 0 && at > cluster && (z.text[at]|z.text[at-1] < utf8.RuneSelf || p.is(graphemeStart, at)) {
			cluster = at
		}
		var flags glyphFlags
		if g.UnsafeToBreak {
			flags = unsafeToBreak
		}
		if g.ID == 0 {
			z.missing++
		}
		z.glyphs = append(z.glyphs, shapedGlyph{
			id: GlyphID(g.ID), flags: flags, cluster: int32(cluster),
			advance: float32(float64(g.Advance) * scale), x: float32(float64(g.X) * scale), y: float32(float64(-g.Y) * scale),
		})
	}
	spacing, stretchAll := float32(style.spacing), isUnspacedScript(seg.script)
	for i := first; i < len(z.glyphs); {
		end, width := clusterAt(z.glyphs, i)
		// Extra space goes after the rightmost glyph, so that marks stay put.
		rightmost := &z.glyphs[end-1]
		if seg.level%2 == 1 {
			rightmost = &z.glyphs[i]
		}
		r, _ := utf8.DecodeRuneInString(z.text[rightmost.cluster:])
		space := r == ' ' || r >= '\u00A0' && unicode.Is(unicode.Zs, r)
		if space && end == i+1 && r != '\u00A0' && r != '\u2007' && r != '\u202F' {
			rightmost.flags |= hangs
		}
		if r == ' ' || r == '\u00A0' || stretchAll {
			rightmost.flags |= stretches
		}
		if spacing != 0 && width != 0 && (space || !isJoiningScript(seg.script)) {
			rightmost.advance += max(spacing, float32(-width))
		}
		i = end
	}
}

// clusterAt returns the end and the width of the cluster that starts at glyph i.
func clusterAt(glyphs []shapedGlyph, i int) (end int, width float64) {
	for end = i; end < len(glyphs) && glyphs[end].cluster == glyphs[i].cluster; end++ {
		width += float64(glyphs[end].advance)
	}
	return end, width
}

type shapeKey struct {
	face        uint64
	text        string // with its context
	start, end  int
	script      language.Script
	rtl, spaced bool
	language    language.Language
	features    string
}

// fontGlyphs shapes a segment in font units. The result is valid until the next call.
func (z *itemizer) fontGlyphs(seg *segment) []shaping.Glyph {
	sel := z.spans[seg.span].sel
	props := sel.props
	props.Script, props.RTL = seg.script, seg.level%2 == 1
	var ok bool
	z.buffer, ok = seg.face.shape.ShapeFast(z.buffer[:0], z.text[seg.start:seg.end], props)
	if ok {
		return z.buffer
	}
	from, to := seg.start, seg.end
	if isJoiningScript(seg.script) {
		from -= contextLength(z.text[z.contextStart:from], func(s string) (rune, int, string) {
			r, n := utf8.DecodeLastRuneInString(s)
			return r, n, s[:len(s)-n]
		})
		to += contextLength(z.text[to:z.contextEnd], func(s string) (rune, int, string) {
			r, n := utf8.DecodeRuneInString(s)
			return r, n, s[n:]
		})
	}
	key := shapeKey{
		face: seg.face.id, text: z.text[from:to], start: seg.start - from, end: seg.end - from,
		script: props.Script, rtl: props.RTL, spaced: sel.query.spaced, language: props.Language, features: sel.query.features,
	}
	if glyphs, ok := sel.fonts.shapes.get(key); ok {
		return glyphs
	}
	err := shaping.ErrTooSlow
	if !slices.Contains(z.slowFonts, seg.face.font.id) {
		z.buffer, err = seg.face.shape.Shape(z.buffer[:0], key.text, key.start, key.end, props)
		if errors.Is(err, shaping.ErrTooSlow) {
			z.slowFonts = append(z.slowFonts, seg.face.font.id)
		}
	}
	if err != nil {
		z.err = cmp.Or(z.err, seg.face.font.errorf("%w", err))
		return appendUnshaped(z.buffer[:0], seg.face, z.text[seg.start:seg.end])
	}
	key.text = strings.Clone(key.text)
	kept := slices.Clone(z.buffer)
	sel.fonts.shapes.put(key, kept, len(key.text)+2*int(unsafe.Sizeof(key))+cap(kept)*int(unsafe.Sizeof(shaping.Glyph{})))
	return kept
}

// contextLength returns how many bytes of the text beside a segment can change
// how its letters join: HarfBuzz looks at five runes, and a space ends the word.
func contextLength(text string, take func(string) (r rune, n int, rest string)) (length int) {
	for range 5 {
		r, n, rest := take(text)
		if n == 0 || r < utf8.RuneSelf {
			break
		}
		length, text = length+n, rest
	}
	return length
}

// appendUnshaped gives each rune its own glyph, for a font whose lookups are damaged.
func appendUnshaped(dst []shaping.Glyph, face *Face, text string) []shaping.Glyph {
	for i, r := range text {
		g, _ := face.font.Glyph(r)
		dst = append(dst, shaping.Glyph{ID: uint16(g), Cluster: int32(i), Advance: int32(face.Advance(g) / face.perUnit)})
	}
	return dst
}
