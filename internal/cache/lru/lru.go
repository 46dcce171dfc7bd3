// Package lru is a least-recently-used cache under a byte budget.
package lru

import (
	"math"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/lamina-gfx/lamina/metrics"
)

// A Cache keeps values until their weight passes its budget. It belongs to one
// goroutine.
type Cache[K comparable, V any] struct {
	order *simplelru.LRU[K, entry[V]]
	stats metrics.Cache
}

type entry[V any] struct {
	value V
	bytes int64
}

// New returns a cache of at most budget bytes and, if maxEntries is positive,
// that many entries.
func New[K comparable, V any](budget int64, maxEntries int) *Cache[K, V] {
	if maxEntries <= 0 {
		maxEntries = math.MaxInt
	}
	c := &Cache[K, V]{stats: metrics.Cache{Budget: budget}}
	// NewLRU fails only for a size that is not positive.
	c.order, _ = simplelru.NewLRU(maxEntries, func(_ K, e entry[V]) { c.stats.Bytes -= e.bytes })
	return c
}

// Get returns the value of key and makes it the newest. It does not allocate.
func (c *Cache[K, V]) Get(key K) (V, bool) {
	e, ok := c.order.Get(key)
	if ok {
		c.stats.Hits++
	} else {
		c.stats.Misses++
	}
	return e.value, ok
}

// Put stores value in place of any other under key, evicting the oldest
// entries until it fits. A value heavier than the whole budget is not kept and
// evicts nothing.
func (c *Cache[K, V]) Put(key K, value V, bytes int64) {
	c.order.Remove(key)
	if bytes > c.stats.Budget {
		return
	}
	for c.stats.Bytes+bytes > c.stats.Budget {
		c.order.RemoveOldest()
		c.stats.Evictions++
	}
	if c.order.Add(key, entry[V]{value, bytes}) {
		c.stats.Evictions++
	}
	c.stats.Bytes += bytes
}

// Clear evicts everything.
func (c *Cache[K, V]) Clear() {
	c.stats.Evictions += int64(c.order.Len())
	c.order.Purge()
}

// Stats returns the size of c and its counts since it was made.
func (c *Cache[K, V]) Stats() metrics.Cache {
	s := c.stats
	s.Entries = int64(c.order.Len())
	return s
}
