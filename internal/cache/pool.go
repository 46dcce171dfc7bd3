package cache

import "iter"

// A Handle names a value in a [Pool] until that is removed. The pool never writes to a handle, so
// whoever holds one needs no lock and no notice of an eviction. The zero Handle names nothing.
type Handle struct{ index, generation uint32 }

// poolChunk is how many values are allocated together.
const poolChunk = 8

// A Pool holds values at fixed addresses. Its zero value is empty.
type Pool[T any] struct {
	chunks []*[poolChunk]poolSlot[T]
	free   []uint32
	// generation is that of the last value added. It is not 0 in a slot that is in use.
	generation uint32
}

type poolSlot[T any] struct {
	generation uint32
	value      T
}

// Len returns the number of values.
func (p *Pool[T]) Len() int { return len(p.chunks)*poolChunk - len(p.free) }

// Get returns the value of h, or nil if there is none.
func (p *Pool[T]) Get(h Handle) *T {
	if chunk := int(h.index / poolChunk); chunk < len(p.chunks) && h.generation != 0 {
		if slot := &p.chunks[chunk][h.index%poolChunk]; slot.generation == h.generation {
			return &slot.value
		}
	}
	return nil
}

// Add returns a new value. It is zero, or as its last user left it.
func (p *Pool[T]) Add() (Handle, *T) {
	if len(p.free) == 0 {
		p.chunks = append(p.chunks, new([poolChunk]poolSlot[T]))
		for i := range poolChunk {
			p.free = append(p.free, uint32(len(p.chunks)*poolChunk-1-i))
		}
	}
	index := p.free[len(p.free)-1]
	p.free = p.free[:len(p.free)-1]
	p.generation = max(p.generation+1, 1)
	slot := &p.chunks[index/poolChunk][index%poolChunk]
	slot.generation = p.generation
	return Handle{index, p.generation}, &slot.value
}

// Remove frees the slot of h, which must name a value.
func (p *Pool[T]) Remove(h Handle) {
	p.chunks[h.index/poolChunk][h.index%poolChunk].generation = 0
	p.free = append(p.free, h.index)
}

// Reset removes every value and gives the memory back.
func (p *Pool[T]) Reset() { p.chunks, p.free = nil, nil }

// All yields the values, any of which may be removed meanwhile.
func (p *Pool[T]) All() iter.Seq2[Handle, *T] {
	return func(yield func(Handle, *T) bool) {
		for index := range uint32(len(p.chunks) * poolChunk) {
			slot := &p.chunks[index/poolChunk][index%poolChunk]
			if slot.generation != 0 && !yield(Handle{index, slot.generation}, &slot.value) {
				return
			}
		}
	}
}
