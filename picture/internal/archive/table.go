package archive

import (
	"bytes"
	"hash/maphash"
)

// A table holds encoded records.
type table struct {
	// chunks hold the records in order, so that growing copies nothing.
	chunks [][]byte
	count  uint32
	// known finds a record by its hash or, if that was taken, by the next ones.
	known map[uint64]entry
}

type entry struct {
	chunk, from, to uint32
	ref             ref
}

const maxChunk = 1 << 20

var seed = maphash.MakeSeed()

// add appends a copy of a record.
func (t *table) add(record []byte) entry {
	last := len(t.chunks) - 1
	if last < 0 || len(t.chunks[last])+len(record) > cap(t.chunks[last]) {
		last++
		t.chunks = append(t.chunks, make([]byte, 0, max(len(record), min(64*int(t.count+4), maxChunk))))
	}
	from := len(t.chunks[last])
	t.chunks[last] = append(t.chunks[last], record...)
	t.count++
	return entry{uint32(last), uint32(from), uint32(from + len(record)), ref(t.count)}
}

// intern is add, unless t has an equal record.
func (t *table) intern(record []byte) (r ref, added bool) {
	if t.known == nil {
		t.known = map[uint64]entry{}
	}
	for hash := maphash.Bytes(seed, record); ; hash++ {
		e, found := t.known[hash]
		if !found {
			e = t.add(record)
			t.known[hash] = e
			return e.ref, true
		}
		if bytes.Equal(t.chunks[e.chunk][e.from:e.to], record) {
			return e.ref, false
		}
	}
}

// A memo remembers the record of each value, so that one which is shared is
// encoded once.
type memo[K comparable] map[K]ref

func (m *memo[K]) of(key K, encode func() ref) ref {
	r, ok := (*m)[key]
	if !ok {
		if r = encode(); *m == nil {
			*m = memo[K]{}
		}
		(*m)[key] = r
	}
	return r
}
