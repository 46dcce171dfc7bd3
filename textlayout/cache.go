package textlayout

import (
	"sync"

	"github.com/lamina-gfx/lamina/internal/cache/lru"
	"github.com/lamina-gfx/lamina/metrics"
)

// entryOverhead is what an entry weighs besides its arrays: its key and value,
// a list element and a share of a map.
const entryOverhead = 256

// A cache is an LRU that goroutines share. No value is computed under its lock,
// so nobody waits for another's work.
type cache[K comparable, V any] struct {
	mu  sync.Mutex
	lru *lru.Cache[K, V]
}

func newCache[K comparable, V any](budget int64) *cache[K, V] {
	return &cache[K, V]{lru: lru.New[K, V](budget, 0)}
}

func (c *cache[K, V]) get(key K) (V, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.lru.Get(key)
}

func (c *cache[K, V]) put(key K, value V, bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lru.Put(key, value, int64(bytes)+entryOverhead)
}

func (c *cache[K, V]) stats() metrics.Cache {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.lru.Stats()
}
