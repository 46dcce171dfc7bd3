package shaping

import "slices"

// anyLookup asks firstMatch for a rule of whichever lookup.
const anyLookup = -1

// lookupBit returns the bit of glyphInfo.starts for a position in the plan. Late
// collectLookups share the last bit.
func lookupBit(lookup int) uint64 { return 1 << min(lookup, 63) }

// applySubstitutions applies GSUB. Until a rule matches the text does not change, so
// one pass finds the first lookup that matters, and usually that none does.
func (s *fastShaper) applySubstitutions() bool {
	first, buffer := len(s.plan.gsub), s.buffer
	var starts uint64
	for i, c := range buffer {
		if info := &s.glyphs[c.slot]; info.starts != 0 {
			starts |= info.starts
			if r := s.firstMatch(info, anyLookup, buffer[:i], buffer[i+1:]); r != nil {
				first = min(first, r.lookup)
			}
		}
	}
	for lookup := first; lookup < len(s.plan.gsub); lookup++ {
		if starts&lookupBit(lookup) != 0 && !s.applyLookup(lookup, &starts) {
			return false
		}
	}
	return true
}

// applyLookup runs one lookup over the buffer in place, and adds to starts the lookups
// that can start at the glyphs it makes.
func (s *fastShaper) applyLookup(lookup int, starts *uint64) bool {
	buffer, mask, out := s.buffer, lookupBit(lookup), 0
	for at := 0; at < len(buffer); {
		used, made := 1, 1
		if info := &s.glyphs[buffer[at].slot]; info.starts&mask != 0 {
			if r := s.firstMatch(info, lookup, buffer[:out], buffer[at+1:]); r != nil {
				used += r.input.len()
				if r.action == nest {
					made = used
					markUnsafe(buffer[out-r.backtrack.len():out], buffer[at:at+used+r.lookahead.len()])
				}
				if !s.applyRule(r, buffer[at:at+used]) {
					return false
				}
				for _, c := range buffer[at : at+made] {
					*starts |= s.glyphs[c.slot].starts
				}
			}
		}
		if out != at {
			copy(buffer[out:], buffer[at:at+made])
		}
		out, at = out+made, at+used
	}
	s.buffer = buffer[:out]
	return true
}

// markUnsafe flags every boundary inside a matched context, which is the glyphs
// of backtrack followed by those of rest.
func markUnsafe(backtrack, rest []bufferGlyph) {
	for i := 1; i < len(backtrack); i++ {
		backtrack[i].unsafeToBreak = true
	}
	for i := range rest {
		if i > 0 || len(backtrack) > 0 {
			rest[i].unsafeToBreak = true
		}
	}
}

// firstMatch returns the first rule of a lookup that matches at a glyph.
func (s *fastShaper) firstMatch(info *glyphInfo, lookup int, before, after []bufferGlyph) *rule {
	possible := uint32(1<<ruleBits - 1)
	if len(after) > 0 {
		possible &= info.neighbour(after[0]).asNext
	}
	if len(before) > 0 && possible != 0 {
		possible &= info.neighbour(before[len(before)-1]).asPrevious
	}
	if possible == 0 {
		return nil
	}
	for i := range info.rules {
		if r := &info.rules[i]; possible>>(i%ruleBits)&1 != 0 && (r.lookup == lookup || lookup == anyLookup) && r.matches(before, after) {
			return r
		}
	}
	return nil
}

// A neighbour says which of a glyph's rules remain possible with another glyph
// beside it: rule i has bit i mod ruleBits. The top bit of asNext says that the
// entry is known.
type neighbour struct{ asPrevious, asNext uint32 }

const ruleBits = 31

func (info *glyphInfo) neighbour(c bufferGlyph) neighbour {
	if int(c.slot) < len(info.neighbours) && info.neighbours[c.slot].asNext != 0 {
		return info.neighbours[c.slot]
	}
	return info.resolveNeighbour(c)
}

func (info *glyphInfo) resolveNeighbour(c bufferGlyph) neighbour {
	if c.slot >= maxPairSlots || !info.hasPairTables {
		return neighbour{asPrevious: ^uint32(0), asNext: ^uint32(0)}
	}
	n := neighbour{asNext: 1 << ruleBits}
	for i := range info.rules {
		r := &info.rules[i]
		next := &r.input
		if next.len() == 0 {
			next = &r.lookahead
		}
		if next.len() == 0 || next.matches(0, c.id) {
			n.asNext |= 1 << (i % ruleBits)
		}
		if r.backtrack.len() == 0 || r.backtrack.matches(0, c.id) {
			n.asPrevious |= 1 << (i % ruleBits)
		}
	}
	*ensureSlot(&info.neighbours, c.slot) = n
	return n
}

// ensureSlot returns the element of a table by slot, growing the table to hold it.
func ensureSlot[T any](table *[]T, i slot) *T {
	if n := int(i) + 1; n > len(*table) {
		*table = slices.Grow(*table, max(n, 48)-len(*table))[:max(n, 48)]
	}
	return &(*table)[i]
}

// applyRule carries out a rule on the buffer that its input matched.
func (s *fastShaper) applyRule(r *rule, buffer []bufferGlyph) bool {
	const maxContext = 64 // HarfBuzz matches nothing longer
	if r.action == decline || len(buffer) > maxContext {
		return false
	}
	if r.action == replace {
		return s.replaceGlyph(&buffer[0], r.glyph)
	}
	const maxNestedSubtables = 128
	subtableCount := 0
	for _, record := range r.records {
		if int(record.SequenceIndex) >= len(buffer) {
			continue
		}
		c := &buffer[record.SequenceIndex]
		subtables := s.face.font.GSUB.Lookups[record.LookupListIndex].Subtables
		subtableCount += 1 + len(subtables)
		if subtableCount > maxNestedSubtables {
			return false
		}
		for _, sub := range subtables {
			if index, ok := sub.Cov().Index(c.id); ok {
				if to, ok := findSingleSubstitute(sub, c.id, index); !ok || !s.replaceGlyph(c, to) {
					return false
				}
				break
			}
		}
	}
	return true
}

func (s *fastShaper) replaceGlyph(c *bufferGlyph, g uint16) bool {
	c.id, c.slot = g, s.slotOf(g)
	return c.slot != declined
}
