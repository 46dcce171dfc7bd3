package atlas

import "math/bits"

// An Index finds entries by a key that is not zero. It is searched for every glyph and
// shape that is compiled, and takes a quarter of the instructions of a map: it is one
// array with linear probing. The zero value is empty.
type Index[K ~uint32 | ~uint64, V any] struct {
	cells []cell[K, V]
	count int
	shift uint8
}

type cell[K, V any] struct {
	key   K
	value V
}

// Len returns the number of keys.
func (x *Index[K, V]) Len() int { return x.count }

// homeCell returns the index of the first cell that is probed for key.
func (x *Index[K, V]) homeCell(key K) int {
	return int(uint64(key) * 0x9e3779b97f4a7c15 >> (x.shift & 63))
}

// Find returns the value of key, which is valid until x changes, or nil.
func (x *Index[K, V]) Find(key K) *V {
	for i := uint64(x.homeCell(key)); i < uint64(len(x.cells)); i = (i + 1) & uint64(len(x.cells)-1) {
		if c := &x.cells[i]; c.key == key {
			return &c.value
		} else if c.key == 0 {
			break
		}
	}
	return nil
}

// Add stores value under key, which x must not contain.
func (x *Index[K, V]) Add(key K, value V) {
	x.count++
	if 8*x.count > 5*len(x.cells) {
		old := x.cells
		x.cells = make([]cell[K, V], max(2*len(old), 16))
		x.shift = uint8(64 - bits.TrailingZeros(uint(len(x.cells))))
		for i := range old {
			if old[i].key != 0 {
				x.cells[x.probe(old[i].key)] = old[i]
			}
		}
	}
	x.cells[x.probe(key)] = cell[K, V]{key, value}
}

// probe returns the cell that has key, or else the empty one that would.
func (x *Index[K, V]) probe(key K) int {
	i := x.homeCell(key)
	for x.cells[i].key != key && x.cells[i].key != 0 {
		i = (i + 1) & (len(x.cells) - 1)
	}
	return i
}

// Remove deletes key, which x must contain.
func (x *Index[K, V]) Remove(key K) {
	hole, mask := x.probe(key), len(x.cells)-1
	// Later cells move back if the hole would hide them.
	for i := (hole + 1) & mask; x.cells[i].key != 0; i = (i + 1) & mask {
		if (i-x.homeCell(x.cells[i].key))&mask >= (i-hole)&mask {
			x.cells[hole], hole = x.cells[i], i
		}
	}
	x.cells[hole] = cell[K, V]{}
	x.count--
}

// Cap returns the number of cells.
func (x *Index[K, V]) Cap() int { return len(x.cells) }
