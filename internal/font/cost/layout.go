package cost

// A Lookup is the cost of applying a lookup of GSUB or GPOS at one glyph.
type Lookup struct {
	// Steps bounds the comparisons of glyphs, apart from those of nested lookups.
	Steps int
	// SubtableSteps holds the part of Steps that each subtable takes only at the glyphs it covers.
	SubtableSteps []int32
	// Amplifies reports that the lookup can call others or lengthen the text.
	Amplifies bool
}

const (
	// ruleSteps is the cost of trying a rule, besides one step for each of its elements.
	ruleSteps = 4
	// insertionSteps is the cost of adding a glyph to the text, which every later lookup visits.
	insertionSteps = 256
)

// chargeLayout charges for a GSUB or GPOS table, whose subtables chargeSubtable knows.
func (b *Budget) chargeLayout(t table, chargeSubtable func(kind int, subtable table) Lookup) (lookups []Lookup) {
	scripts, features := t.child(4), t.child(6)
	for record := range b.records(scripts, scripts.u16(0), 2, 6) {
		script := scripts.child(record + 4)
		b.array(script.child(0), 4, 2)
		for language := range b.records(script, script.u16(2), 4, 6) {
			b.array(script.child(language+4), 4, 2)
		}
	}
	for record := range b.records(features, features.u16(0), 2, 6) {
		b.array(features.child(record+4), 2, 2)
	}
	if hasVariations := t.u16(2) >= 1; hasVariations {
		b.chargeFeatureVariations(t.follow(t.u32(10)), features.u16(0))
	}
	for lookup := range b.children(t.child(8), 0) {
		var total Lookup
		for subtable := range b.children(lookup, 4) {
			b.charge(2, structureCost) // it is boxed, and each shaper has a filter for it
			one := chargeSubtable(lookup.u16(0), subtable)
			total.Steps = min(total.Steps+1+one.Steps, 1<<30)
			total.SubtableSteps = append(total.SubtableSteps, int32(one.Steps))
			total.Amplifies = total.Amplifies || one.Amplifies
		}
		lookups = append(lookups, total)
	}
	return lookups
}

// chargeFeatureVariations also charges for the featureCount features that the shaper adds to each variation.
func (b *Budget) chargeFeatureVariations(t table, featureCount int) {
	for record := range b.records(t, t.u32(4), 8, 8) {
		b.charge(featureCount, structureCost)
		b.charge(t.follow(t.u32(record)).u16(0), 16)
		substitutions := t.follow(t.u32(record + 4))
		for at := range b.records(substitutions, substitutions.u16(4), 6, 6) {
			b.array(substitutions.follow(substitutions.u32(at+2)), 2, 2)
		}
	}
}

// chargeSubstitution charges for a GSUB subtable of the lookup type kind.
func (b *Budget) chargeSubstitution(kind int, t table) (lookup Lookup) {
	const single, multiple, alternate, ligature, context, chained, extension, reverse = 1, 2, 3, 4, 5, 6, 7, 8
	if kind == extension {
		kind, t = t.u16(2), t.follow(t.u32(4))
	}
	if kind == context || kind == chained {
		return b.chargeContext(t, kind == chained)
	}
	b.chargeCoverage(t.child(2))
	switch kind {
	case single:
		if t.u16(0) == 2 {
			b.array(t, 4, 2)
		}
	case multiple, alternate:
		for sequence := range b.children(t, 4) {
			length := b.array(sequence, 0, 2)
			if kind == multiple && length > 1 {
				lookup = Lookup{Steps: max(lookup.Steps, (length-1)*insertionSteps), Amplifies: true}
			}
		}
	case ligature:
		for set := range b.children(t, 4) {
			steps := 0
			for rule := range b.children(set, 0) {
				length := min(rule.u16(2), len(rule)/2)
				b.charge(length, 2)
				steps += ruleSteps + length
			}
			lookup.Steps = max(lookup.Steps, steps)
		}
	case reverse:
		end := b.chargeCoverages(t, b.chargeCoverages(t, 4))
		b.array(t, end, 2)
		lookup.Steps = ruleSteps + end/2
	}
	return lookup
}

// chargeContext charges for a contextual subtable, which has backtrack and lookahead if chained is set.
func (b *Budget) chargeContext(t table, chained bool) Lookup {
	format, setsAt := t.u16(0), 4
	switch {
	case format == 3 && chained:
		end := b.chargeCoverages(t, b.chargeCoverages(t, b.chargeCoverages(t, 2)))
		return Lookup{Steps: ruleSteps + end/2 + b.array(t, end, 4), Amplifies: true}
	case format == 3:
		for record := range b.records(t, t.u16(2), 6, 2) {
			b.chargeCoverage(t.child(record))
		}
		b.charge(t.u16(4), 4)
		return Lookup{Steps: ruleSteps + t.u16(2) + t.u16(4), Amplifies: true}
	case format == 2 && chained:
		setsAt = 10
	case format == 2:
		setsAt = 6
	}
	b.chargeCoverage(t.child(2))
	for at := 4; at < setsAt; at += 2 {
		b.chargeClasses(t.child(at))
	}
	lookup := Lookup{Amplifies: true}
	for set := range b.children(t, setsAt) {
		steps := 0
		for rule := range b.children(set, 0) {
			length := getRuleLength(rule, chained)
			b.charge(length, 2)
			steps += ruleSteps + length
		}
		lookup.Steps = max(lookup.Steps, steps)
	}
	return lookup
}

// getRuleLength returns the number of 16-bit fields in a contextual rule of format 1 or 2.
func getRuleLength(rule table, chained bool) int {
	if !chained {
		return min(1+rule.u16(0)+2*rule.u16(2), len(rule)/2)
	}
	length := 1 + rule.u16(0)            // backtrack
	length += max(1, rule.u16(2*length)) // input, whose first glyph is implied
	length += 1 + rule.u16(2*length)     // lookahead
	return min(length+1+2*rule.u16(2*length), len(rule)/2)
}

// chargeCoverages charges for the coverages that follow the count in the field at, and returns where they end.
func (b *Budget) chargeCoverages(t table, at int) (end int) {
	for coverage := range b.children(t, at) {
		b.chargeCoverage(coverage)
	}
	return at + 2 + 2*t.u16(at)
}

func (b *Budget) chargeCoverage(t table) {
	if t.u16(0) == 1 {
		b.array(t, 2, 2)
	} else {
		b.array(t, 2, 6)
	}
}

func (b *Budget) chargeClasses(t table) {
	if t.u16(0) == 1 {
		b.array(t, 4, 2)
	} else {
		b.array(t, 2, 6)
	}
}
