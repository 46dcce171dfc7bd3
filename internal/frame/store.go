package frame

import "slices"

const (
	// ChunkSize is how many instances lie together. The store grows by chunks, so that
	// no frame has to copy all of it.
	ChunkSize = 1 << 12
	// DirtyBlock is how many instances one bit of [Instances.Dirty] stands for.
	DirtyBlock = 64
)

// Instances holds the instances of every compiled picture. The zero value is empty.
type Instances struct {
	// Chunks are full, but for the last. No span crosses from one to the next.
	Chunks [][]Instance
	// Dirty has a bit for each block, lowest first, that is set when the block is
	// written. An executor that keeps a copy clears the bits.
	Dirty []uint64
}

// Len returns the index after the last instance.
func (in *Instances) Len() int {
	if n := len(in.Chunks); n > 0 {
		return (n-1)*ChunkSize + len(in.Chunks[n-1])
	}
	return 0
}

// Of returns the instances that s selects.
func (in *Instances) Of(s Span) []Instance {
	if s.Count == 0 {
		return nil
	}
	return in.Chunks[s.First/ChunkSize][s.First%ChunkSize:][:s.Count]
}

// Grow adds n elements, at most ChunkSize, and returns the first's index.
func (in *Instances) Grow(n int) uint32 {
	resize := func(chunk *[]Instance, size int) {
		if size > cap(*chunk) {
			*chunk = slices.Grow(*chunk, min(2*size, ChunkSize)-len(*chunk))
		}
		*chunk = (*chunk)[:size]
	}
	last := len(in.Chunks) - 1
	switch {
	case last < 0:
		in.Chunks, last = append(in.Chunks, nil), 0
	case len(in.Chunks[last])+n > ChunkSize:
		resize(&in.Chunks[last], ChunkSize)
		in.Chunks, last = append(in.Chunks, make([]Instance, 0, ChunkSize)), last+1
	}
	resize(&in.Chunks[last], len(in.Chunks[last])+n)
	for len(in.Dirty)*64*DirtyBlock < in.Len() {
		in.Dirty = append(in.Dirty, 0)
	}
	return uint32(in.Len() - n)
}

// Write copies instances to the elements from index first on, and returns their span.
func (in *Instances) Write(first uint32, instances []Instance) Span {
	s := Span{first, uint32(len(instances))}
	copy(in.Of(s), instances)
	for block := first / DirtyBlock; block*DirtyBlock < first+s.Count; block++ {
		in.Dirty[block/64] |= 1 << (block % 64)
	}
	return s
}

// Append adds instances at the end, and returns their span.
func (in *Instances) Append(instances []Instance) Span {
	return in.Write(in.Grow(len(instances)), instances)
}
