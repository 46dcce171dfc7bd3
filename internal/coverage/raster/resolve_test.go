package raster

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestResolveMatchesItsTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 2000 {
		// Steps range from a fraction of a level to ones that overflow the sum.
		step := func() int32 { return int32(random.Uint32()) >> (i % 26) * random.Int32N(2) }
		columns, sums := make([]column, random.IntN(6)*Tile), column{}
		for row := range sums {
			sums[row] = step()
			for x := range columns {
				columns[x][row] = step()
			}
		}
		f, offset, stride := folds[random.IntN(2)], random.IntN(32), len(columns)+random.IntN(20)
		got := bytes.Repeat([]byte{0xa5}, offset+Tile*stride+32)
		expected, expectedSums := slices.Clone(got), sums
		resolveGo(expected[offset:], stride, slices.Clone(columns), &expectedSums, f)
		resolve(got[offset:], stride, columns, &sums, f)
		if !bytes.Equal(got, expected) || sums != expectedSums {
			t.Fatalf("case %d: got %v with sums %v, expected %v with %v", i, got, sums, expected, expectedSums)
		}
		if slices.ContainsFunc(columns, func(c column) bool { return c != column{} }) {
			t.Fatalf("case %d: columns are left as %v", i, columns)
		}
	}
}

func BenchmarkResolve(b *testing.B) {
	for name, run := range map[string]func([]byte, int, []column, *column, fold){"fastest": resolve, "go": resolveGo} {
		b.Run(name, func(b *testing.B) {
			dst, columns, sums := make([]byte, Tile*64), make([]column, 64), column{}
			for b.Loop() {
				for row := range Tile {
					columns[row][row], columns[40+row][row] = full/2, -full/2
				}
				run(dst, 64, columns, &sums, folds[0])
			}
		})
	}
}
