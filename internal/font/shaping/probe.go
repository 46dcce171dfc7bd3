package shaping

import (
	"math"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/harfbuzz"

	"github.com/lamina-gfx/lamina/internal/font/cost"
	"github.com/lamina-gfx/lamina/internal/font/gotext"
)

var (
	noGlyphs  tables.Coverage = tables.Coverage2{}
	allGlyphs tables.Coverage = tables.Coverage2{Ranges: []tables.RangeRecord{{EndGlyphID: math.MaxUint16}}}
)

// A probe is a subtable of GSUB or GPOS, and its own coverage. The embedded
// interfaces are nil: they only provide the private methods that mark those types.
type probe struct {
	tables.GSUBLookup
	tables.GPOSLookup
	tables.Coverage
	meter *meter
	// filters are the results of the next calls of Cov. harfbuzz.NewFont calls it for the filter
	// of the lookup, which must stay as it is, and then for that of the probe, which must pass all.
	filters []tables.Coverage

	cost           *cost.Lookup
	coverages      []tables.Coverage        // of the subtables, if the lookup is charged precisely
	stepsByGlyph   map[tables.GlyphID]int32 // likewise
	isCalled       bool                     // by another lookup, and not applied to the text
	isSubstitution bool
}

func (p *probe) Cov() tables.Coverage {
	if len(p.filters) == 0 {
		return p
	}
	filter := p.filters[0]
	p.filters = p.filters[1:]
	return filter
}

// Index charges for applying the lookup at glyph g, and reports that g is not covered.
func (p *probe) Index(g tables.GlyphID) (int, bool) {
	m, steps := p.meter, p.cost.Steps
	if p.coverages != nil {
		steps = p.countSteps(g)
	}
	if !p.isCalled {
		m.nestedSteps = 0
		m.charge(steps + 1)
		return 0, false
	}
	m.nestedSteps += steps + callSteps
	m.charge(steps + callSteps)
	if m.nestedSteps > maxNestedSteps {
		// Between passes the Indic shaper queries lookups for each consonant, which is no nesting.
		if !p.isSubstitution || gotext.IsSubstituting(m.buffer) {
			panic(ErrTooSlow)
		}
		m.nestedSteps = 0
	}
	return 0, false
}

// countSteps returns the most steps that the lookup takes at glyph g.
func (p *probe) countSteps(g tables.GlyphID) int {
	steps, ok := p.stepsByGlyph[g]
	if !ok {
		steps = int32(len(p.coverages))
		for i, coverage := range p.coverages {
			if _, covers := coverage.Index(g); covers {
				steps += p.cost.SubtableSteps[i]
			}
		}
		p.stepsByGlyph[g] = steps
	}
	return int(steps)
}

// newMeteredFont returns a font for HarfBuzz that charges m for the lookups of f.
func newMeteredFont(f *Font, m *meter) *harfbuzz.Font {
	own, unmetered := *f.Font, 0
	f.insertProbes(&own, probe{meter: m, filters: []tables.Coverage{noGlyphs, allGlyphs}}, func(lookup *cost.Lookup) bool {
		if lookup.Amplifies || unmetered+lookup.Steps > unmeteredSteps {
			return true
		}
		unmetered += lookup.Steps
		return false
	})
	result := harfbuzz.NewFont(font.NewFace(&own))
	f.insertProbes(&own, probe{meter: m, isCalled: true}, func(*cost.Lookup) bool { return true })
	own.Morx = meterMachines(f.Morx, m)
	return result
}

// insertProbes gives dst the lookups of f, with a copy of template in each for which needsProbe holds.
func (f *Font) insertProbes(dst *font.Font, template probe, needsProbe func(*cost.Lookup) bool) {
	dst.GSUB.Lookups, dst.GPOS.Lookups = slices.Clone(f.GSUB.Lookups), slices.Clone(f.GPOS.Lookups)
	for i, lookup := range f.GPOS.Lookups {
		if lookupCost := &f.source.GPOSCosts[i]; needsProbe(lookupCost) {
			dst.GPOS.Lookups[i].Subtables = insertProbe(lookup.Subtables, template, lookupCost)
		}
	}
	template.isSubstitution = true
	for i, lookup := range f.GSUB.Lookups {
		if lookupCost := &f.source.GSUBCosts[i]; needsProbe(lookupCost) {
			dst.GSUB.Lookups[i].Subtables = insertProbe(lookup.Subtables, template, lookupCost)
		}
	}
}

// insertProbe returns a copy of subtables with the probe p, which charges lookupCost.
func insertProbe[T interface{ Cov() tables.Coverage }](subtables []T, p probe, lookupCost *cost.Lookup) []T {
	p.cost = lookupCost
	if lookupCost.Steps > preciseSteps {
		p.stepsByGlyph = map[tables.GlyphID]int32{}
		for _, subtable := range subtables {
			p.coverages = append(p.coverages, subtable.Cov())
		}
	}
	position := 0
	if len(subtables) > 0 {
		if _, isReverse := any(subtables[0]).(tables.ReverseChainSingleSubs); isReverse {
			position = 1 // the first subtable sets the direction
		}
	}
	return slices.Insert(slices.Clip(subtables), position, any(&p).(T))
}
