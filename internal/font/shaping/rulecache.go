package shaping

import (
	"slices"
	"sync"

	"github.com/go-text/typesetting/font"
)

// A lookupRuleCache holds, for a list of GSUB lookups, the rules that start at each glyph
// seen so far. They do not depend on coordinates, so a font's instances share it.
// It is safe for concurrent use.
type lookupRuleCache struct {
	table   *font.GSUB
	lookups []uint16

	mu      sync.Mutex
	glyphs  map[uint16]glyphRules
	size    int
	scratch []rule
}

type glyphRules struct {
	starts uint64 // a bit for each lookup that has rules here
	rules  []rule // in the order of their lookups
	skips  bool   // one of those lookups passes over some glyphs
}

const (
	maxRuleCaches    = 4       // kept for a font
	maxRuleCacheSize = 1 << 13 // glyphs and rules, beyond which a cache is cleared
)

func (f *Font) ruleCacheFor(lookups []uint16) *lookupRuleCache {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, b := range f.ruleCaches {
		if slices.Equal(b.lookups, lookups) {
			return b
		}
	}
	if len(f.ruleCaches) == maxRuleCaches {
		f.ruleCaches = slices.Delete(f.ruleCaches, 0, 1)
	}
	f.ruleCaches = append(f.ruleCaches, &lookupRuleCache{table: &f.GSUB, lookups: lookups, glyphs: map[uint16]glyphRules{}})
	return f.ruleCaches[len(f.ruleCaches)-1]
}

func (b *lookupRuleCache) at(g uint16) glyphRules {
	b.mu.Lock()
	defer b.mu.Unlock()
	found, ok := b.glyphs[g]
	if ok {
		return found
	}
	rules := b.scratch[:0]
	for order, index := range b.lookups {
		lookup, first := &b.table.Lookups[index], len(rules)
		for _, sub := range lookup.Subtables {
			rules = appendSubstitutionRules(rules, sub, g)
		}
		for i := first; i < len(rules); i++ {
			rules[i].lookup = order
			found.starts |= lookupBit(order)
			found.skips = found.skips || lookup.Flag&skipsGlyphs != 0
		}
	}
	b.scratch, found.rules = rules, slices.Clone(rules)
	b.size += 1 + len(rules)
	if b.size > maxRuleCacheSize {
		clear(b.glyphs)
		b.size = 0
	}
	b.glyphs[g] = found
	return found
}
