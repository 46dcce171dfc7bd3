package lru_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lamina-gfx/lamina/internal/cache/lru"
	"github.com/lamina-gfx/lamina/metrics"
)

func TestCacheFollowsAList(t *testing.T) {
	const budget = 100
	type item struct {
		key, value int
		bytes      int64
	}
	for _, maxEntries := range []int{0, 4} {
		r, c := rand.New(rand.NewPCG(1, 1)), lru.New[int, int](budget, maxEntries)
		var list []item // oldest first
		expected := metrics.Cache{Budget: budget}
		for step := range 5000 {
			it := item{key: r.IntN(12)}
			at := slices.IndexFunc(list, func(other item) bool { return other.key == it.key })
			if at >= 0 {
				it = list[at]
				list, expected.Bytes = slices.Delete(list, at, at+1), expected.Bytes-it.bytes
			}
			keep := at >= 0
			if r.IntN(2) == 0 {
				it.value, it.bytes = step, []int64{0, 5, 20, 45, budget, budget + 1}[r.IntN(6)]
				c.Put(it.key, it.value, it.bytes)
				keep = it.bytes <= budget
			} else if got, ok := c.Get(it.key); ok != keep || got != it.value {
				t.Fatalf("step %d: got %v, %v; expected %v, %v", step, got, ok, it.value, keep)
			} else if ok {
				expected.Hits++
			} else {
				expected.Misses++
			}
			if keep {
				list, expected.Bytes = append(list, it), expected.Bytes+it.bytes
			}
			for expected.Bytes > budget || maxEntries > 0 && len(list) > maxEntries {
				list, expected.Bytes, expected.Evictions = list[1:], expected.Bytes-list[0].bytes, expected.Evictions+1
			}
			expected.Entries = int64(len(list))
			if c.Stats() != expected {
				t.Fatalf("step %d: got %+v, expected %+v", step, c.Stats(), expected)
			}
		}
	}
}

func TestGetAllocatesNothing(t *testing.T) {
	c := lru.New[int, string](10, 0)
	c.Put(1, "one", 1)
	c.Put(2, "two", 1)
	if n := testing.AllocsPerRun(10, func() {
		for key := range 3 {
			c.Get(key)
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
