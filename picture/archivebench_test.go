package picture_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

// manyPaths returns different polygons of eight points, of which a quarter are stroked.
func manyPaths(count int) *picture.Picture {
	random := rand.New(rand.NewPCG(1, 1))
	var b geom.Builder
	return record(func(r *picture.Recorder) {
		for i := range count {
			near := func() geom.Point { return geom.Pt(float64(i%1000)+random.Float64(), float64(i/1000)+random.Float64()) }
			b.MoveTo(near())
			for range 7 {
				b.LineTo(near())
			}
			b.Close()
			if p := paint.Solid(paint.RGB(random.Uint32())); i%4 == 0 {
				r.StrokePath(b.Path(), paint.Stroke{Width: 0.1}, p)
			} else {
				r.FillPath(b.Path(), geom.NonZero, p)
			}
		}
	})
}

func TestArchivesCostTheSameForEachPath(t *testing.T) {
	for _, count := range []int{5_000, 40_000} {
		p := manyPaths(count)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		file := archived(t, p)
		opened(t, file)
		runtime.ReadMemStats(&after)
		allocations, bytes := (after.Mallocs-before.Mallocs)/uint64(count), (after.TotalAlloc-before.TotalAlloc)/uint64(count)
		if size := len(file) / count; size > 190 || allocations > 12 || bytes > 2000 {
			t.Errorf("each of %d paths takes %d bytes of the file, and %d allocations of %d bytes", count, size, allocations, bytes)
		}
	}
}

func BenchmarkArchive(b *testing.B) {
	for _, count := range []int{10_000, 100_000, 1_000_000} {
		b.Run(fmt.Sprint("paths=", count), func(b *testing.B) {
			p := manyPaths(count)
			file := archived(b, p)
			run := func(name string, f func() error) {
				b.Run(name, func(b *testing.B) {
					b.SetBytes(int64(len(file)))
					b.ReportAllocs()
					for b.Loop() {
						if err := f(); err != nil {
							b.Fatal(err)
						}
					}
					b.ReportMetric(float64(b.Elapsed())/float64(b.N*count), "ns/path")
				})
			}
			run("write", func() error { return picture.Write(b.Context(), io.Discard, p) })
			run("read", func() error {
				_, err := picture.Read(bytes.NewReader(file))
				return err
			})
		})
	}
}
