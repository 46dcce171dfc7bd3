package textlayout

import (
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/segmenter"
)

// A boundary says what may start at a byte of a paragraph.
type boundary uint8

const (
	graphemeStart boundary = 1 << iota
	lineStart
	wordStart
	wordEnd
)

// A paragraph is the text between two forced breaks.
type paragraph struct {
	text        string // without its terminator
	start       int    // of text
	next        int    // the offset after the terminator
	first, last int    // its range of glyphs
	level       uint8

	once  sync.Once
	marks []boundary
}

func (p *paragraph) end() int { return p.start + len(p.text) }

// is reports whether a boundary lies at an offset of the whole text. They are
// found on the first call, which ASCII that fits its line never makes.
func (p *paragraph) is(b boundary, offset int) bool {
	p.once.Do(p.findBoundaries)
	return p.marks[offset-p.start]&b != 0
}

// A boundaryScanner holds the memory that segmenting needs.
type boundaryScanner struct {
	segmenter.Segmenter
	runes   []rune
	offsets []int32
}

var boundaryScanners = sync.Pool{New: func() any { return new(boundaryScanner) }}

func (p *paragraph) findBoundaries() {
	s := boundaryScanners.Get().(*boundaryScanner)
	defer boundaryScanners.Put(s)
	s.runes, s.offsets = s.runes[:0], s.offsets[:0]
	for i, r := range p.text {
		s.runes, s.offsets = append(s.runes, r), append(s.offsets, int32(i))
	}
	s.offsets = append(s.offsets, int32(len(p.text)))
	s.Init(s.runes)
	p.marks = make([]boundary, len(p.text)+1)
	p.marks[len(p.text)] = graphemeStart
	for it := s.GraphemeIterator(); it.Next(); {
		p.marks[s.offsets[it.Grapheme().Offset]] |= graphemeStart
	}
	for it := s.LineIterator(); it.Next(); {
		p.marks[s.offsets[it.Line().Offset]] |= lineStart
	}
	for i := 1; i < len(s.runes); i++ {
		if startsSyllable(s.runes[i-1], s.runes[i]) {
			p.marks[s.offsets[i]] |= lineStart
		}
	}
	for it := s.WordIterator(); it.Next(); {
		w := it.Word()
		p.marks[s.offsets[w.Offset]] |= wordStart
		p.marks[s.offsets[w.Offset+len(w.Text)]] |= wordEnd
	}
}

// startsSyllable finds breaks in Thai and Lao, whose words only a dictionary can
// tell apart: a vowel written before its consonant always starts a syllable.
func startsSyllable(previous, r rune) bool {
	leading := func(r rune) bool { return 'เ' <= r && r <= 'ไ' || 'ເ' <= r && r <= 'ໄ' }
	return leading(r) && !leading(previous) && unicode.In(previous, unicode.Thai, unicode.Lao)
}

// graphemeEnd returns the end of the grapheme that starts at offset.
func (p *paragraph) graphemeEnd(offset int) int {
	// Nothing joins two ASCII characters but CR LF, which ends a paragraph.
	if rest := p.text[offset-p.start:]; rest[0] < utf8.RuneSelf && (len(rest) == 1 || rest[1] < utf8.RuneSelf) {
		return offset + 1
	}
	for !p.is(graphemeStart, offset+1) {
		offset++
	}
	return offset + 1
}

// nextBreak finds the first forced break in text. It returns where the break
// starts, its length, and whether it only ends a line and not the paragraph.
func nextBreak(text string) (at, length int, lineOnly bool) {
	for i, r := range text {
		switch r {
		case '\r':
			if i+1 < len(text) && text[i+1] == '\n' {
				return i, 2, false
			}
			return i, 1, false
		case '\n', '\u0085', '\u2029':
			return i, utf8.RuneLen(r), false
		case '\v', '\f', '\u2028':
			return i, utf8.RuneLen(r), true
		}
	}
	return len(text), 0, false
}
