package cost

import "math/bits"

// valueRecordSize is the size of a parsed value record.
const valueRecordSize = 72

// chargePositioning charges for a GPOS subtable of the lookup type kind.
func (b *Budget) chargePositioning(kind int, t table) Lookup {
	const single, pair, cursive, markToBase, markToLigature, markToMark, context, chained, extension = 1, 2, 3, 4, 5, 6, 7, 8, 9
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
			b.chargeValues(t, t.u16(6), 8)
		} else {
			b.chargeValues(t, 1, 6)
		}
	case pair:
		if t.u16(0) == 2 {
			b.chargeClasses(t.child(8))
			b.chargeClasses(t.child(10))
		} else {
			b.charge(b.array(t, 8, 2), structureCost)
		}
	case cursive:
		for record := range b.records(t, 2*t.u16(4), 6, 2) {
			b.chargeAnchor(t.child(record))
		}
	case markToBase, markToLigature, markToMark:
		b.chargeCoverage(t.child(4))
		marks, bases, rowSize := t.child(8), t.child(10), structureCost/2+2*t.u16(6)
		for record := range b.records(marks, marks.u16(0), 2, 4) {
			b.chargeAnchor(marks.child(record + 2))
		}
		b.charge(bases.u16(0), rowSize)
		if kind == markToLigature {
			for ligature := range b.children(bases, 0) {
				b.charge(ligature.u16(0), rowSize)
			}
		}
	}
	return Lookup{Steps: ruleSteps}
}

// chargeValues charges for count value records from start in a single adjustment subtable.
func (b *Budget) chargeValues(t table, count, start int) {
	format := uint8(t.u16(4))
	size, firstDevice := 2*bits.OnesCount8(format), 2*bits.OnesCount8(format&0x0F)
	b.charge(count, valueRecordSize)
	if firstDevice == size {
		return
	}
	for record := range b.records(t, count, start, size) {
		for field := firstDevice; field < size; field += 2 {
			b.chargeDevice(t.child(record + field))
		}
	}
}

func (b *Budget) chargeAnchor(t table) {
	if t.u16(0) == 3 {
		b.chargeDevice(t.child(6))
		b.chargeDevice(t.child(8))
	}
}

func (b *Budget) chargeDevice(t table) {
	if isHinting := t.u16(4) <= 3; isHinting {
		b.charge(int(uint16(t.u16(2)-t.u16(0))), 2)
	}
}
