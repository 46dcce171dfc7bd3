package shaping

// Most text needs little of HarfBuzz: one glyph for each rune, a few ligatures
// and contextual alternates, and kerning. HarfBuzz still walks the whole text
// once for each lookup and searches the font's tables at each glyph. A fast
// shaper instead caches, once for each glyph, which rules can start there, and
// once for each pair, its kerning. Without marks or ignorable characters no
// lookup skips a glyph, so applying a rule is a comparison of neighbours.
// Whatever else it meets, it declines.

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"

	"github.com/lamina-gfx/lamina/internal/font/gotext"
)

const (
	maxFastShapers  = 4       // shapers kept for a face: one for each script, features and goroutine
	maxCachedGlyphs = 4096    // glyphs and runes that a shaper remembers before it is reset
	maxFastSteps    = 1 << 16 // at one glyph; heavier lookups are left to HarfBuzz, which is metered
	maxRun          = 1 << 12
)

// A slot is an index in fastShaper.glyphs. Slot 0 is unused, and slot 1 stands for
// all that is declined.
type slot uint32

const declined slot = 1

// A bufferGlyph is a glyph of the text being shaped.
type bufferGlyph struct {
	slot          slot
	cluster       int32
	id            uint16
	unsafeToBreak bool // a contextual rule matched across its start
}

// A fastShaper shapes for one face and set of properties, on one goroutine.
type fastShaper struct {
	face   *Face
	props  Props
	plan   *plan
	latin1 [256]slot
	runes  map[rune]slot
	slots  map[uint16]slot
	glyphs []glyphInfo
	buffer []bufferGlyph
}

// ShapeFast appends to dst the glyphs that [Face.Shape] would for the whole of
// text, or reports that it cannot. It also declines a rune that the font lacks
// or that belongs to another script than p's.
func (f *Face) ShapeFast(dst []Glyph, text string, p Props) (out []Glyph, ok bool) {
	if p.RTL {
		return dst, false
	}
	out = dst
	var damage error // Shape meets the same damage, and returns it
	defer gotext.Recover(&damage)
	s := f.acquireFastShaper(p)
	if s == nil {
		return dst, false
	}
	if s.plan != nil && s.mapRunes(text) && s.applySubstitutions() {
		out, ok = s.appendPositioned(dst)
	}
	f.releaseFastShaper(s)
	return out, ok
}

func (f *Face) acquireFastShaper(p Props) *fastShaper {
	f.mu.Lock()
	for i, s := range slices.Backward(f.fastShapers) {
		if s.props.Script == p.Script && s.props.Language == p.Language && slices.Equal(s.props.Features, p.Features) {
			f.fastShapers = slices.Delete(f.fastShapers, i, i+1)
			f.mu.Unlock()
			return s
		}
	}
	f.mu.Unlock()
	if _, ok := fastScripts[p.Script]; !ok {
		return nil
	}
	s := &fastShaper{face: f, props: p, plan: newPlan(f, p)}
	s.reset()
	return s
}

func (f *Face) releaseFastShaper(s *fastShaper) {
	if len(s.glyphs)+len(s.runes) > 2*maxCachedGlyphs {
		s.reset()
	}
	if cap(s.buffer) > maxRun {
		s.buffer = nil
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.fastShapers) == maxFastShapers {
		f.fastShapers = slices.Delete(f.fastShapers, 0, 1)
	}
	f.fastShapers = append(f.fastShapers, s)
}

func (s *fastShaper) reset() {
	s.latin1, s.runes, s.slots = [256]slot{}, map[rune]slot{}, map[uint16]slot{}
	s.glyphs = make([]glyphInfo, declined+1, 32)
}

// mapRunes fills s.buffer with the glyph of each rune.
func (s *fastShaper) mapRunes(text string) bool {
	buffer := slices.Grow(s.buffer[:0], len(text))
	s.buffer = buffer
	for i, r := range text {
		var at slot
		if r < 256 {
			at = s.latin1[r]
		} else {
			at = s.runes[r]
		}
		if at == 0 {
			at = s.resolveRune(r)
		}
		if at == declined {
			return false
		}
		buffer = append(buffer, bufferGlyph{at, int32(i), s.glyphs[at].id, false})
	}
	s.buffer = buffer
	return true
}

func (s *fastShaper) resolveRune(r rune) slot {
	at := declined
	if script := language.LookupScript(r); isStandalone(r) && (script == s.props.Script || script == language.Common) {
		if g, ok := s.face.font.NominalGlyph(r); ok && g != 0 {
			at = s.slotOf(uint16(g))
		}
	}
	if r < 256 {
		s.latin1[r] = at
	} else {
		s.runes[r] = at
	}
	return at
}

// isStandalone reports whether HarfBuzz makes r a cluster of its own, visible,
// and with the same features as its neighbours.
func isStandalone(r rune) bool {
	switch {
	case r < utf8.RuneSelf:
		return unicode.IsPrint(r)
	case r == 0x2044, // the fraction slash
		0xFF9E <= r && r <= 0xFF9F,   // half-width voicing marks
		0x1F1E6 <= r && r <= 0x1F1FF, // regional indicators
		0x1F3FB <= r && r <= 0x1F3FF: // skin tones
		return false
	}
	return unicode.IsGraphic(r) && !unicode.IsMark(r) && !harfbuzz.IsDefaultIgnorable(r)
}

// appendPositioned appends the buffer to dst with their advances and kerning.
func (s *fastShaper) appendPositioned(dst []Glyph) ([]Glyph, bool) {
	buffer := s.buffer
	all := slices.Grow(dst, len(buffer))[:len(dst)+len(buffer)]
	out := all[len(dst):]
	var previous kerning // of the pair that ends at the current glyph
	for i, c := range buffer {
		info := &s.glyphs[c.slot]
		for j := range info.contexts {
			if info.contexts[j].matches(buffer[:i], buffer[i+1:]) {
				return dst, false
			}
		}
		var k kerning
		if info.kerns && i+1 < len(buffer) {
			next := buffer[i+1].slot
			if int(next) < len(info.pairs) {
				k = info.pairs[next]
			}
			if !k.resolved {
				k = s.resolvePair(c.slot, next)
				if !k.resolved {
					return dst, false
				}
			}
		}
		carry := int32(previous.second)
		out[i] = Glyph{
			ID: c.id, UnsafeToBreak: c.unsafeToBreak || previous.nonZero, Cluster: c.cluster,
			Advance: info.advance + carry + int32(k.first), X: info.x + carry, Y: info.y,
		}
		previous = k
	}
	return all, true
}
