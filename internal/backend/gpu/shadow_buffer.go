package gpu

// A shadowBuffer is a table that is rewritten for each submission. It keeps a copy, so that
// a frame much like the last uploads only what differs.
type shadowBuffer[T comparable] struct {
	table[T]
	shadow []T
}

// fit makes m hold at least n elements, and reports whether it is new.
func (m *shadowBuffer[T]) fit(c *deviceContext, n int) (reallocated bool, err error) {
	if reallocated, err = m.table.fit(c, n); reallocated {
		m.shadow = nil
	}
	return reallocated, err
}

// write makes data the first elements.
func (m *shadowBuffer[T]) write(c *deviceContext, data []T) {
	// A write costs as much as kilobytes of data, so there are few.
	const maxWrites, maxGap = 4, 2
	shadow := m.shadow
	same := func(i int) bool { return i < len(shadow) && shadow[i] == data[i] }
	last := len(data)
	for last > 0 && same(last-1) {
		last--
	}
	for start, writes := 0, 1; start < last; writes++ {
		for same(start) {
			start++
		}
		end := last
		if writes < maxWrites && last-start < tableWidth {
			end = start + 1
			for i := end; i < last && i-end <= maxGap; i++ {
				if !same(i) {
					end = i + 1
				}
			}
		}
		m.table.write(c, start, data[start:end])
		start = end
	}
	m.shadow = append(m.shadow, data[copy(shadow, data):]...)
}

func (m *shadowBuffer[T]) release() {
	m.table.release()
	m.shadow = nil
}
