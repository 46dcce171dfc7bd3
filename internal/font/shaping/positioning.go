package shaping

import (
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// A glyphInfo is what the plan's lookups say about one glyph.
type glyphInfo struct {
	glyphRules
	id            uint16
	hasPairTables bool        // whether its slot is below maxPairSlots
	kerns         bool        // whether it can be the first of a pair
	advance, x, y int32       // with single adjustments
	pairs         []kerning   // by the slot of the second glyph
	neighbours    []neighbour // likewise
	contexts      []rule      // of GPOS; text that matches one is declined
	pairTables    []pairTable
}

// A pairTable is a pair adjustment subtable that covers a glyph.
type pairTable struct {
	lookup uint16
	data   tables.PairPosData
	index  int
}

// A kerning is added to the advance of a pair's first glyph, and to the advance
// and offset of its second.
type kerning struct {
	first, second     int16
	resolved, nonZero bool
}

// maxPairSlots bounds the tables by pair to the glyphs seen first: enough for
// two alphabets.
const maxPairSlots = 256

func (s *fastShaper) slotOf(g uint16) slot {
	at, ok := s.slots[g]
	if !ok {
		at = declined
		info := glyphInfo{id: g, hasPairTables: len(s.glyphs) < maxPairSlots, kerns: len(s.plan.kern) > 0}
		if gdef := &s.face.font.GDEF; gdef.GlyphClassDef == nil || gdef.GlyphProps(g)&tables.GPMark == 0 {
			info.glyphRules = s.plan.rules.at(g)
			isCheap := len(info.rules)*len(s.plan.gsub) <= 2*maxFastSteps // each pass reads all its rules
			if isCheap && !info.skips && s.resolvePositions(&info) {
				at = slot(len(s.glyphs))
				s.glyphs = append(s.glyphs, info)
			}
		}
		s.slots[g] = at
	}
	return at
}

func (s *fastShaper) resolvePositions(info *glyphInfo) bool {
	info.advance = s.round(s.face.Data.HorizontalAdvance(font.GID(info.id)))
	for _, index := range s.plan.gpos {
		lookup := &s.face.font.GPOS.Lookups[index]
	subtables:
		for _, sub := range lookup.Subtables {
			at, ok := sub.Cov().Index(info.id)
			if !ok {
				continue
			}
			if lookup.Flag&skipsGlyphs != 0 {
				return false
			}
			switch sub := sub.(type) {
			case tables.SinglePos:
				var v tables.ValueRecord
				switch data := sub.Data.(type) {
				case tables.SinglePosData1:
					v = data.ValueRecord
				case tables.SinglePosData2:
					v = data.ValueRecords[at]
				}
				advance, x, y := s.evaluateValues(v)
				info.advance, info.x, info.y = info.advance+advance, info.x+x, info.y+y
				break subtables
			case tables.PairPos:
				info.kerns = true
				info.pairTables = append(info.pairTables, pairTable{index, sub.Data, at})
			case tables.ContextualPos:
				info.contexts = appendContextRules(info.contexts, sub.Data, info.id, at)
			case tables.ChainedContextualPos:
				info.contexts = appendContextRules(info.contexts, sub.Data, info.id, at)
			default: // an attachment
				return false
			}
		}
	}
	return true
}

// resolvePair returns an unknown kerning for a pair that does more than change the
// first glyph's advance.
func (s *fastShaper) resolvePair(first, second slot) kerning {
	info, next := &s.glyphs[first], s.glyphs[second].id
	var own, other int32
	done := -1 // the last lookup that applied; its other subtables do not
	for _, t := range info.pairTables {
		if int(t.lookup) == done {
			continue
		}
		v, both, ok := t.find(info.id, next)
		if !ok {
			continue
		}
		advance, x, y := s.evaluateValues(v)
		if both || x != 0 || y != 0 {
			return kerning{}
		}
		own, done = own+advance, int(t.lookup)
	}
	for _, table := range s.plan.kern {
		k := int32(table.KernPair(font.GID(info.id), font.GID(next)))
		own, other = own+k>>1, other+k-k>>1
	}
	k := kerning{int16(own), int16(other), true, own != 0 || other != 0}
	if int32(k.first) != own || int32(k.second) != other {
		return kerning{}
	}
	if info.hasPairTables && second < maxPairSlots {
		*ensureSlot(&info.pairs, second) = k
	}
	return k
}

// find returns the adjustment of the first glyph, and whether the second has one.
func (t pairTable) find(first, second uint16) (v tables.ValueRecord, both, ok bool) {
	switch data := t.data.(type) {
	case tables.PairPosData1:
		record, ok := data.PairSets[t.index].FindGlyph(second)
		return record.ValueRecord1, data.ValueFormat2 != 0, ok
	case tables.PairPosData2:
		if class2, ok := data.ClassDef2.Class(second); ok {
			class1, _ := data.ClassDef1.Class(first)
			return data.Record(class1, class2).ValueRecord1, data.ValueFormat2 != 0, true
		}
	}
	return v, false, false
}

// evaluateValues returns the horizontal part of a record at the face's coordinates.
func (s *fastShaper) evaluateValues(v tables.ValueRecord) (advance, x, y int32) {
	vary := func(base int16, device tables.DeviceTable) int32 {
		if index, ok := device.(tables.DeviceVariation); ok && len(s.face.coords) > 0 {
			return int32(base) + s.round(s.face.font.GDEF.ItemVarStore.GetDelta(tables.VariationStoreIndex(index), s.face.coords))
		}
		return int32(base)
	}
	return vary(v.XAdvance, v.XAdvDevice), vary(v.XPlacement, v.XPlaDevice), vary(v.YPlacement, v.YPlaDevice)
}

// round gives whole font units by HarfBuzz's steps, so that halves go its way.
func (s *fastShaper) round(v float32) int32 {
	em := float32(s.face.font.Upem())
	return int32(math.Round(float64(float32(v*em) / em)))
}
