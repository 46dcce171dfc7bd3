package cost

// ChargeVariationStore charges for the item variation store at the start of data.
func (b *Budget) ChargeVariationStore(data []byte) {
	const sliceSize = 24
	t := table(data)
	for record := range b.records(t, t.u16(6), 8, 4) {
		deltas := t.follow(t.u32(record))
		regionCount := b.array(deltas, 4, 2)
		b.charge(deltas.u16(0), sliceSize+2*regionCount)
	}
}

// chargeDefinitions charges for a GDEF table.
func (b *Budget) chargeDefinitions(t table) {
	for points := range b.children(t.child(6), 2) {
		b.array(points, 0, 2)
	}
	for ligature := range b.children(t.child(8), 2) {
		for caret := range b.children(ligature, 0) {
			if caret.u16(0) == 3 {
				b.chargeDevice(caret.child(4))
			}
		}
	}
	minorVersion := t.u16(2)
	if minorVersion >= 2 {
		markSets := t.child(12)
		for record := range b.records(markSets, markSets.u16(2), 4, 4) {
			b.chargeCoverage(markSets.follow(markSets.u32(record)))
		}
	}
	if minorVersion >= 3 {
		b.ChargeVariationStore(t.follow(t.u32(14)))
	}
}

// chargeCharacterMap charges for a subtable of cmap.
func (b *Budget) chargeCharacterMap(t table) {
	switch t.u16(0) {
	case 0, 2:
		b.charge(256, 2)
	case 4:
		length := t.u16(6) // of each of its arrays
		for ends := range b.records(t, length/2, 14, 2) {
			if hasGlyphArray := t.u16(ends+2+3*length) != 0; hasGlyphArray {
				b.charge(max(0, t.u16(ends)-t.u16(ends+2+length)), 2)
			}
		}
	case 6:
		b.array(t, 8, 2)
	case 10:
		b.charge(t.fit(t.u32(16), 20, 2), 2)
	case 12, 13:
		b.charge(t.fit(t.u32(12), 16, 12), 12)
	case 14:
		for record := range b.records(t, t.u32(6), 10, 11) {
			for _, field := range [...]int{3, 7} {
				mappings := t.follow(t.u32(record + field))
				b.charge(mappings.fit(mappings.u32(0), 4, 4), 8)
			}
		}
	}
}

// chargeMetamorphosis charges for a morx table.
func (b *Budget) chargeMetamorphosis(t table) {
	const chainHeader, featureSize = 16, 12
	chain := t.follow(8)
	for range b.records(t, t.u32(4), 8, 1) {
		subtableCount := chain.u32(12)
		b.chargeAppleSubtables(t, subtableCount)
		// As in go-text, the next chain starts where the last subtable ends.
		chain = chain.follow(chainHeader + featureSize*chain.fit(chain.u32(8), chainHeader, featureSize))
		for i := 0; i < subtableCount && !b.Exceeded(); i++ {
			chain = chain[min(chain.u32(0), len(chain)):]
		}
	}
}

// chargeAppleSubtables charges for count subtables of t, which is morx, kerx or kern.
// Each has caches of its own, and may read on past its stated length.
func (b *Budget) chargeAppleSubtables(t table, count int) {
	const subtableCost = 8 << 10
	b.charge(count, subtableCost+len(t)/16)
}
