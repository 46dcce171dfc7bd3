//go:build unix

package guardtest

import (
	"bytes"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Pages returns at least n bytes, with a guard page on either side.
func Pages(t testing.TB, n int) []byte {
	page := os.Getpagesize()
	n = (n + page - 1) / page * page
	all, err := unix.Mmap(-1, 0, n+2*page, unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Munmap(all) })
	inner := all[page : page+n : page+n]
	if err := unix.Mprotect(inner, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	return inner
}

const (
	arenaBytes = 4096
	alignments = 32 // the bytes of the widest vector
	margin     = 64 // how far from a slice stray writes are looked for
)

// A Run is one call of a kernel or of its twin. Both get the same random numbers.
type Run struct {
	*rand.Rand
	Twin bool

	t       testing.TB
	arenas  [][]byte
	watched [][]byte
	gap     int // after the first guard, or -1 for up against the last
}

// Slice returns n random elements in pages of their own. T holds no pointers.
func Slice[T any](r *Run, n int) []T {
	if len(r.watched) == len(r.arenas) {
		r.arenas = append(r.arenas, Pages(r.t, arenaBytes))
	}
	arena, size, start := r.arenas[len(r.watched)], n*int(unsafe.Sizeof(*new(T))), r.gap
	if start < 0 {
		start = len(arena) - size
	}
	watched := arena[max(start-margin, 0):min(start+size+margin, len(arena))]
	r.watched = append(r.watched, watched)
	clear(watched)
	own := arena[start:][:size]
	for i, bits := 0, uint64(0); i < size; i, bits = i+1, bits>>8 {
		if i%8 == 0 {
			bits = r.Uint64()
		}
		own[i] = byte(bits)
	}
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(own))), n)
}

// Compare calls body for a kernel and for its twin, with each length up to most
// and its slices against each guard and at every alignment. The two must leave
// the same bytes in and around the slices.
func Compare(t *testing.T, most int, body func(r *Run, length int)) {
	t.Helper()
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	source := new(rand.PCG)
	runs := [2]Run{{Rand: rand.New(source), t: t}, {Rand: rand.New(source), t: t, Twin: true}}
	for length := 1; length <= most; length++ {
		for gap := -1; gap < alignments; gap++ {
			for i := range runs {
				r := &runs[i]
				source.Seed(uint64(length), uint64(gap))
				r.gap, r.watched = gap, r.watched[:0]
				body(r, length)
			}
			for i, got := range runs[0].watched {
				if expected := runs[1].watched[i]; !bytes.Equal(got, expected) {
					t.Fatalf("length %d, gap %d: slice %d and its margins are\n%x, expected\n%x", length, gap, i, got, expected)
				}
			}
		}
	}
}
