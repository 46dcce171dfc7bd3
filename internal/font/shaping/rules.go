package shaping

import (
	"github.com/go-text/typesetting/font/opentype/tables"
)

// A rule is one way in which a lookup can match at a given first glyph.
type rule struct {
	lookup                      int // position in the plan
	backtrack, input, lookahead sequence
	action                      action
	glyph                       uint16                        // for replace
	records                     []tables.SequenceLookupRecord // for nest
}

type action uint8

const (
	decline action = iota // leave the text to HarfBuzz
	replace               // the first glyph and the input become one glyph
	nest                  // other lookups apply inside the input
)

// A sequence is a pattern of glyphs, of their classes, or of sets of them.
type sequence struct {
	values  []uint16
	classes tables.ClassDef
	sets    []tables.Coverage
}

func (s *sequence) len() int { return len(s.values) + len(s.sets) }

func (s *sequence) matches(i int, g uint16) bool {
	if s.sets != nil {
		_, ok := s.sets[i].Index(g)
		return ok
	}
	if s.classes != nil {
		g, _ = s.classes.Class(g)
	}
	return s.values[i] == g
}

// skipsGlyphs holds the lookup flags IGNORE_BASE_GLYPHS and IGNORE_LIGATURES.
// The other flags concern marks, of which its text has none.
const skipsGlyphs = 0x2 | 0x4

// appendSubstitutionRules appends the rules of a GSUB subtable that start at g.
func appendSubstitutionRules(rules []rule, sub tables.GSUBLookup, g uint16) []rule {
	index, ok := sub.Cov().Index(g)
	if !ok {
		return rules
	}
	if to, ok := findSingleSubstitute(sub, g, index); ok {
		return append(rules, rule{action: replace, glyph: to})
	}
	switch sub := sub.(type) {
	case tables.LigatureSubs:
		for _, l := range sub.LigatureSets[index].Ligatures {
			rules = append(rules, rule{input: sequence{values: l.ComponentGlyphIDs}, action: replace, glyph: l.LigatureGlyph})
		}
		return rules
	case tables.ContextualSubs:
		return appendContextRules(rules, sub.Data, g, index)
	case tables.ChainedContextualSubs:
		return appendContextRules(rules, sub.Data, g, index)
	}
	return append(rules, rule{action: decline})
}

// findSingleSubstitute returns what replaces g if sub swaps one glyph for one.
func findSingleSubstitute(sub tables.GSUBLookup, g uint16, index int) (uint16, bool) {
	switch sub := sub.(type) {
	case tables.SingleSubs:
		switch data := sub.Data.(type) {
		case tables.SingleSubstData1:
			return g + uint16(data.DeltaGlyphID), true
		case tables.SingleSubstData2:
			return data.SubstituteGlyphIDs[index], true
		}
	case tables.MultipleSubs:
		if to := sub.Sequences[index].SubstituteGlyphIDs; len(to) == 1 {
			return to[0], true
		}
	case tables.AlternateSubs:
		if to := sub.AlternateSets[index].AlternateGlyphIDs; len(to) > 0 {
			return to[0], true
		}
	}
	return 0, false
}

// appendContextRules appends the rules that start at g of a contextual subtable, which
// covers g at index. GSUB and GPOS have the same six formats under two names.
func appendContextRules(rules []rule, sub interface{ Cov() tables.Coverage }, g uint16, index int) []rule {
	switch s := sub.(type) {
	case tables.ContextualPos1:
		sub = tables.ContextualSubs1(s)
	case tables.ContextualPos2:
		sub = tables.ContextualSubs2(s)
	case tables.ContextualPos3:
		sub = tables.ContextualSubs3(s)
	case tables.ChainedContextualPos1:
		sub = tables.ChainedContextualSubs1(s)
	case tables.ChainedContextualPos2:
		sub = tables.ChainedContextualSubs2(s)
	case tables.ChainedContextualPos3:
		sub = tables.ChainedContextualSubs3(s)
	}
	switch s := sub.(type) {
	case tables.ContextualSubs1:
		return appendRuleSet(rules, s.SeqRuleSet, index, nil)
	case tables.ContextualSubs2:
		class, _ := s.ClassDef.Class(g)
		return appendRuleSet(rules, s.ClassSeqRuleSet, int(class), s.ClassDef)
	case tables.ContextualSubs3:
		return append(rules, rule{input: sequence{sets: s.Coverages[1:]}, action: nest, records: s.SeqLookupRecords})
	case tables.ChainedContextualSubs1:
		return appendChainedRuleSet(rules, s.ChainedSeqRuleSet, index, nil, nil, nil)
	case tables.ChainedContextualSubs2:
		class, _ := s.InputClassDef.Class(g)
		return appendChainedRuleSet(rules, s.ChainedClassSeqRuleSet, int(class),
			s.BacktrackClassDef, s.InputClassDef, s.LookaheadClassDef)
	case tables.ChainedContextualSubs3:
		return append(rules, rule{
			backtrack: sequence{sets: s.BacktrackCoverages}, input: sequence{sets: s.InputCoverages[1:]},
			lookahead: sequence{sets: s.LookaheadCoverages}, action: nest, records: s.SeqLookupRecords,
		})
	}
	return append(rules, rule{action: decline})
}

func appendRuleSet(rules []rule, sets []tables.SequenceRuleSet, index int, classes tables.ClassDef) []rule {
	if index >= len(sets) {
		return rules
	}
	for _, r := range sets[index].SeqRule {
		input := sequence{values: r.InputSequence, classes: classes}
		rules = append(rules, rule{input: input, action: nest, records: r.SeqLookupRecords})
	}
	return rules
}

func appendChainedRuleSet(
	rules []rule, sets []tables.ChainedSequenceRuleSet, index int, backtrack, input, lookahead tables.ClassDef,
) []rule {
	if index >= len(sets) {
		return rules
	}
	for _, r := range sets[index].ChainedSeqRules {
		if backtrack == nil && input != nil && len(r.BacktrackSequence) > 0 ||
			lookahead == nil && input != nil && len(r.LookaheadSequence) > 0 {
			return append(rules, rule{action: decline}) // classes without a definition
		}
		rules = append(rules, rule{
			backtrack: sequence{values: r.BacktrackSequence, classes: backtrack},
			input:     sequence{values: r.InputSequence, classes: input},
			lookahead: sequence{values: r.LookaheadSequence, classes: lookahead},
			action:    nest, records: r.SeqLookupRecords,
		})
	}
	return rules
}

// matches reports whether r matches between the glyphs before and after its
// first one.
func (r *rule) matches(before, after []bufferGlyph) bool {
	backtrack, input, lookahead := r.backtrack.len(), r.input.len(), r.lookahead.len()
	if backtrack > len(before) || input+lookahead > len(after) {
		return false
	}
	for i := range input {
		if !r.input.matches(i, after[i].id) {
			return false
		}
	}
	for i := range lookahead {
		if !r.lookahead.matches(i, after[input+i].id) {
			return false
		}
	}
	for i := range backtrack {
		if !r.backtrack.matches(i, before[len(before)-1-i].id) {
			return false
		}
	}
	return true
}
