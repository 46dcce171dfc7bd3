package shaping

import (
	"slices"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
)

// fastScripts maps the left-to-right scripts that HarfBuzz gives no special
// treatment, and that are in wide use, to their OpenType tags.
var fastScripts = map[language.Script]string{
	language.Common: "zyyy", language.Latin: "latn", language.Greek: "grek", language.Cyrillic: "cyrl",
	language.Armenian: "armn", language.Georgian: "geor",
	language.Han: "hani", language.Hiragana: "kana", language.Katakana: "kana",
}

// defaultFeatures are those that HarfBuzz applies to all of such text.
var defaultFeatures = parseTags("rvrn", "ltra", "ltrm", "rand", "Harf", "HARF", "Buzz", "BUZZ",
	"abvm", "blwm", "ccmp", "locl", "mark", "mkmk", "rlig", "calt", "clig", "curs", "dist", "kern", "liga", "rclt")

var (
	tagKern = ot.MustNewTag("kern")
	tagRand = ot.MustNewTag("rand")
	tagRvrn = ot.MustNewTag("rvrn")
)

func parseTags(names ...string) []ot.Tag {
	out := make([]ot.Tag, len(names))
	for i, name := range names {
		out[i] = ot.MustNewTag(name)
	}
	return out
}

// A plan lists the lookups that HarfBuzz would apply, in its order.
type plan struct {
	gsub, gpos []uint16
	rules      *lookupRuleCache
	kern       []font.Kern0 // of the old 'kern' table, when GPOS does not kern
}

// newPlan returns nil if the font or the properties need the whole of HarfBuzz.
func newPlan(f *Face, p Props) *plan {
	ft := f.font
	script, ok := fastScripts[p.Script]
	if !ok || len(ft.Morx) != 0 || ft.Kerx != nil || !ft.Trak.IsEmpty() {
		return nil
	}
	on := slices.Clone(defaultFeatures)
	for _, feature := range p.Features {
		on = slices.DeleteFunc(on, func(t ot.Tag) bool { return t == feature.Tag })
		if feature.Value > 1 {
			return nil
		} else if feature.Value == 1 {
			on = append(on, feature.Tag)
		}
	}
	gsub, _, ok1 := ft.collectLookups(&ft.GSUB.Layout, f.variant[0], script, p.Language, on)
	gpos, kerns, ok2 := ft.collectLookups(&ft.GPOS.Layout, f.variant[1], script, p.Language, on)
	if !ok1 || !ok2 {
		return nil
	}
	// GSUB has two stages, GPOS one.
	out := &plan{gsub: append(sortUnique(gsub[0]), sortUnique(gsub[1])...), gpos: sortUnique(append(gpos[0], gpos[1]...))}
	if ft.countSteps(out) > maxFastSteps {
		return nil // only HarfBuzz counts steps as it goes
	}
	out.rules = ft.ruleCacheFor(out.gsub)
	if slices.Contains(on, tagKern) && (!kerns || ft.GPOS.Lookups == nil) {
		for _, sub := range ft.Kern {
			pairs, ok := sub.Data.(font.Kern0)
			if !ok || sub.IsVariation() || !sub.IsHorizontal() || sub.IsCrossStream() || sub.IsBackwards() {
				return nil
			}
			out.kern = append(out.kern, pairs)
		}
	}
	return out
}

// countSteps returns the most steps that the lookups of p take at one glyph.
func (f *Font) countSteps(p *plan) (steps int) {
	for _, lookup := range p.gsub {
		steps += f.source.GSUBCosts[lookup].Steps + passSteps
	}
	for _, lookup := range p.gpos {
		steps += f.source.GPOSCosts[lookup].Steps
	}
	return steps + passSteps*len(f.Kern)
}

func sortUnique(lookups []uint16) []uint16 {
	slices.Sort(lookups)
	return slices.Compact(lookups)
}

// collectLookups returns, by stage, the lookups of the features that are on, and
// whether kerning is among them.
func (f *Font) collectLookups(
	table *font.Layout, variant int, script string, lang language.Language, on []ot.Tag,
) (stages [2][]uint16, kerns, ok bool) {
	var system tables.LangSys
	system.RequiredFeatureIndex = 0xFFFF
	for _, tag := range parseTags(script, "DFLT", "dflt", "latn") {
		if i := table.FindScript(tag); i >= 0 {
			system = f.languageSystem(table.Scripts[i].Script, lang)
			break
		}
	}
	add := func(index uint16) {
		feature := table.Features[index]
		if variant >= 0 {
			subs := table.FeatureVariations[variant].Substitutions.Substitutions
			feature.Feature = subs[slices.IndexFunc(subs, func(s tables.FeatureTableSubstitutionRecord) bool {
				return s.FeatureIndex == index
			})].AlternateFeature
		}
		stage := 0
		if feature.Tag != tagRvrn && slices.Contains(on, feature.Tag) {
			stage = 1
		}
		stages[stage] = append(stages[stage], feature.LookupListIndices...)
	}
	if system.RequiredFeatureIndex != 0xFFFF {
		add(system.RequiredFeatureIndex)
	}
	for _, tag := range on {
		if i := slices.IndexFunc(system.FeatureIndices, func(i uint16) bool { return table.Features[i].Tag == tag }); i >= 0 {
			if tag == tagRand {
				return stages, false, false
			}
			kerns = kerns || tag == tagKern
			add(system.FeatureIndices[i])
		}
	}
	return stages, kerns, true
}

// languageSystem returns the features of a script for a language. HarfBuzz does
// not export its map from BCP 47 to OpenType tags, so it is asked to shape a
// missing glyph with a table in which language i turns that into glyph i+1.
func (f *Font) languageSystem(script tables.Script, lang language.Language) tables.LangSys {
	if lang == "" || len(script.LangSys) == 0 {
		return script.GetLangSys(uint16(script.FindLanguage(ot.MustNewTag("dflt"))))
	}
	var gsub font.GSUB
	numbered := tables.Script{LangSysRecords: script.LangSysRecords}
	for i := range uint16(len(script.LangSys)) {
		sub := tables.SingleSubstData1{Coverage: tables.Coverage1{Glyphs: []uint16{0}}, DeltaGlyphID: int16(i + 1)}
		gsub.Lookups = append(gsub.Lookups, font.GSUBLookup{Subtables: []tables.GSUBLookup{tables.SingleSubs{Data: sub}}})
		gsub.Features = append(gsub.Features, font.Feature{LookupListIndices: []uint16{i}})
		numbered.LangSys = append(numbered.LangSys, tables.LangSys{RequiredFeatureIndex: i})
	}
	gsub.Scripts = []font.Script{{Script: numbered, Tag: ot.MustNewTag("DFLT")}}
	probe := *f.Font
	probe.GSUB, probe.GPOS, probe.Kern, probe.Cmap = gsub, font.GPOS{}, nil, noRunes{}
	buf := harfbuzz.NewBuffer()
	buf.Props = harfbuzz.SegmentProperties{Script: language.Latin, Language: lang, Direction: harfbuzz.LeftToRight}
	buf.AddRune('a', 0)
	buf.Shape(harfbuzz.NewFont(font.NewFace(&probe)), nil)
	return script.GetLangSys(uint16(buf.Info[0].Glyph) - 1)
}

// noRunes is a character map whose Lookup finds nothing.
type noRunes struct{ font.Cmap }

func (noRunes) Lookup(rune) (font.GID, bool) { return 0, false }
