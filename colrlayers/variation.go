package colrlayers

import "github.com/go-text/typesetting/font"

// noVariation is the index of a value that does not vary.
const noVariation = 0xFFFFFFFF

// values reads the numbers at the start of t. Each letter of layout gives the
// type of one: s and u are 16-bit integers, f is 2.14 and x is 16.16. If they are
// variable, the index of their first delta follows them.
func (p *painter) values(t table, layout string, variable bool) (v [6]float64) {
	at := 0
	for i, kind := range []byte(layout) {
		switch kind {
		case 'x':
			v[i], at = float64(t.i32(at)), at+4
		case 'u':
			v[i], at = float64(t.u16(at)), at+2
		default:
			v[i], at = float64(t.i16(at)), at+2
		}
	}
	for i, kind := range []byte(layout) {
		if variable {
			v[i] += p.delta(t.from(at), i)
		}
		switch kind {
		case 'f':
			v[i] /= 1 << 14
		case 'x':
			v[i] /= 1 << 16
		}
	}
	return v
}

// delta returns how far the face's axes move the i-th of the values whose
// variation index starts base.
func (p *painter) delta(base table, i int) float64 {
	coords := p.face.Coords()
	if len(coords) == 0 || uint32(base.u32(0)) == noVariation {
		return 0
	}
	store := p.colr.optional(30)
	if store == nil {
		return 0
	}
	index := base.u32(0) + i
	outer, inner := index>>16, index&0xFFFF
	if m := p.colr.optional(26); m != nil {
		outer, inner = mapIndex(m, index)
	}
	if outer >= store.u16(6) { // as 0xFFFF is, which stands for no variation
		return 0
	}
	data := store.optional(8 + 4*outer)
	if data == nil || inner >= data.u16(0) {
		return 0
	}
	// A row holds wide deltas and then narrow ones, of half the size.
	const longWords = 0x8000
	wide, count, narrow := data.u16(2)&^longWords, data.u16(4), 1
	if data.u16(2)&longWords != 0 {
		narrow = 2
	}
	row, regions, sum := data.from(6+2*count+inner*narrow*(count+wide)), store.from(store.u32(2)), 0.0
	for j := range count {
		size := narrow
		if j < wide {
			size *= 2
		}
		d := int(int8(row.u8(0)))
		for k := 1; k < size; k++ {
			d = d<<8 | row.u8(k)
		}
		if row = row[size:]; d != 0 {
			sum += float64(d) * p.scalar(regions, data.u16(6+2*j), coords)
		}
	}
	p.spend(count / 16)
	return sum
}

// mapIndex looks an index up in a DeltaSetIndexMap.
func mapIndex(m table, index int) (outer, inner int) {
	count, entries := m.u16(2), m.from(4)
	if m.u8(0) == 1 {
		count, entries = m.u32(2), m.from(6)
	}
	if count == 0 {
		return index >> 16, index & 0xFFFF
	}
	size, innerBits := m.u8(1)>>4&3+1, m.u8(1)&15+1
	entry := 0
	for _, b := range entries.bytes(min(index, count-1)*size, size) {
		entry = entry<<8 | int(b)
	}
	return entry >> innerBits, entry & (1<<innerBits - 1)
}

// scalar returns how much of a region's deltas apply at coords.
func (p *painter) scalar(regions table, region int, coords []font.VarCoord) float64 {
	if region >= regions.u16(2) {
		fail(ErrDamaged, "variation region %d is missing", region)
	}
	axes, scalar := regions.u16(0), 1.0
	p.spend(axes / 16)
	for i := range axes {
		t, at := regions.from(4+6*(region*axes+i)), 0
		if i < len(coords) {
			at = int(coords[i])
		}
		switch start, peak, end := t.i16(0), t.i16(2), t.i16(4); {
		case peak == 0 || at == peak || start > peak || peak > end || start < 0 && end > 0:
		case at <= start || at >= end:
			return 0
		case at < peak:
			scalar *= float64(at-start) / float64(peak-start)
		default:
			scalar *= float64(end-at) / float64(end-peak)
		}
	}
	return scalar
}
