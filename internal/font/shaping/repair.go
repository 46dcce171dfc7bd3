package shaping

// go-text v0.3.5 shapes some fonts differently from HarfBuzz. Each fault is
// avoided by rewriting the parsed tables.

import (
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/lamina-gfx/lamina/internal/font/gotext"
)

// repairLayout rewrites the GSUB and GPOS tables of f.
func repairLayout(f *font.Font) {
	keepUnvariedFeatures(&f.GSUB.Layout)
	keepUnvariedFeatures(&f.GPOS.Layout)
	expander := coverageExpander{remaining: 1 << 22}
	for _, lookup := range f.GSUB.Lookups {
		for i := range lookup.Subtables {
			expandCoverage(&expander, &lookup.Subtables[i])
		}
	}
	for _, lookup := range f.GPOS.Lookups {
		for i := range lookup.Subtables {
			expandCoverage(&expander, &lookup.Subtables[i])
		}
	}
}

// expandCoverage rewrites *subtable if its coverage is one of ranges.
func expandCoverage[T interface{ Cov() tables.Coverage }](expander *coverageExpander, subtable *T) {
	if _, hasRanges := (*subtable).Cov().(tables.Coverage2); hasRanges {
		gotext.ReplaceCoverage(subtable, expander.expand)
	}
}

// keepUnvariedFeatures makes every feature variation list every feature.
// go-text drops the lookups of a feature that the variation in force does not
// mention, where OpenType says that it stays as it is.
func keepUnvariedFeatures(table *font.Layout) {
	for v := range table.FeatureVariations {
		subs := &table.FeatureVariations[v].Substitutions.Substitutions
		for i, feature := range table.Features { // the first match wins
			*subs = append(*subs, tables.FeatureTableSubstitutionRecord{FeatureIndex: uint16(i), AlternateFeature: feature.Feature})
		}
	}
}

// A coverageExpander turns coverage tables of ranges into lists of glyphs. go-text's
// filter of the glyphs that a lookup covers ignores further ranges once one of
// its three masks is full, which loses kerning pairs of Inter, for one. Lists
// take another route into the filter.
type coverageExpander struct {
	remaining int // how many more glyphs may be listed
}

// expand returns coverage as a list of glyphs, or unchanged if it is too large or malformed.
func (e *coverageExpander) expand(coverage tables.Coverage) tables.Coverage {
	ranges, ok := coverage.(tables.Coverage2)
	if !ok || ranges.Len() > e.remaining || ranges.Len() < 0 {
		return coverage
	}
	e.remaining -= ranges.Len()
	glyphs := make([]tables.GlyphID, 0, ranges.Len())
	for _, r := range ranges.Ranges {
		if int(r.StartCoverageIndex) != len(glyphs) {
			return coverage
		}
		for g := int(r.StartGlyphID); g <= int(r.EndGlyphID); g++ {
			glyphs = append(glyphs, tables.GlyphID(g))
		}
	}
	return tables.Coverage1{Glyphs: glyphs}
}
