// Package budget is a least-recently-used cache under a byte budget.
package budget

import (
	"math"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/lamina-gfx/lamina/metrics"
)

// A Cache belongs to one goroutine at a time.
type Cache[K comparable, V any] struct {
	lru   *simplelru.LRU[K, entry[V]]
	stats metrics.Cache
}

type entry[V any] struct {
	value V
	bytes int64
}

// New returns an empty cache.
func New[K comparable, V any](budget int64) *Cache[K, V] {
	c := &Cache[K, V]{stats: metrics.Cache{Budget: budget}}
	c.Clear()
	return c
}

// Get returns the value of key, which create makes and weighs if it is missing.
// The newest value is kept whatever it weighs.
func (c *Cache[K, V]) Get(key K, create func() (V, int)) V {
	if e, ok := c.lru.Get(key); ok {
		c.stats.Hits++
		return e.value
	}
	value, bytes := create()
	c.stats.Misses++
	for c.stats.Bytes += int64(bytes); c.stats.Bytes > c.stats.Budget && c.lru.Len() > 0; c.stats.Evictions++ {
		_, old, _ := c.lru.RemoveOldest()
		c.stats.Bytes -= old.bytes
	}
	c.lru.Add(key, entry[V]{value, int64(bytes)})
	return value
}

// Clear lets go of every value, and of the room that they took.
func (c *Cache[K, V]) Clear() {
	c.lru, _ = simplelru.NewLRU[K, entry[V]](math.MaxInt, nil) // fails only for a size below 1
	c.stats.Bytes = 0
}

// Stats returns the size and the counts.
func (c *Cache[K, V]) Stats() metrics.Cache {
	s := c.stats
	s.Entries = int64(c.lru.Len())
	return s
}
