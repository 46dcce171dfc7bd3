package imagequeue

import (
	"image"
	"math"
	"runtime"
	"sync"
	"weak"

	"github.com/lamina-gfx/lamina/internal/cache/lru"
	"github.com/lamina-gfx/lamina/metrics"
)

// CacheOptions set a cache's limits. A zero field means its default.
type CacheOptions struct {
	// DecodedBytes is the budget for decoded pixels.
	DecodedBytes int64
	// MaxPixels is the largest width × height that a file may declare.
	MaxPixels int64
}

// A Cache gives one handle for each source and options, and keeps the pixels
// that were used last. It is safe for concurrent use.
type Cache struct {
	maxPixels int64

	mu      sync.Mutex
	handles map[key]weak.Pointer[Image]
	decoded *lru.Cache[*Image, *decodedLevels]
}

// decodedLevels are an image's levels, which never change.
type decodedLevels struct{ levels []*image.RGBA }

func (p *decodedLevels) byteCount() (n int64) {
	for _, l := range p.levels {
		n += int64(len(l.Pix))
	}
	return n
}

// entryBytes is about what a cached image costs besides its pixels, so that the
// budget also bounds a multitude of tiny ones.
const entryBytes = 1 << 10

// NewCache returns an empty cache.
func NewCache(o CacheOptions) *Cache {
	return &Cache{
		// The upper bound keeps the bytes of any image within an int, and its sums within 64 bits.
		maxPixels: min(positiveOr(o.MaxPixels, DefaultMaxPixels), math.MaxInt/8, 1<<36),
		handles:   map[key]weak.Pointer[Image]{},
		decoded:   lru.New[*Image, *decodedLevels](min(positiveOr(o.DecodedBytes, DefaultDecodedBytes), math.MaxInt64/2), 0),
	}
}

// Image returns the handle of a source, doing no I/O. While anything refers to
// that handle, the same key returns it again and allocates nothing.
func (c *Cache) Image(s Source, o Options) *Image {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.getOrCreateHandle(s, o)
}

// Stats describes the decoded pixels. Hits and misses count look-ups of pixels,
// not of handles.
func (c *Cache) Stats() metrics.Cache {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.decoded.Stats()
}

func (c *Cache) getOrCreateHandle(s Source, o Options) *Image {
	k := keyOf(s, o)
	if m := c.handles[k].Value(); m != nil {
		return m
	}
	m := &Image{cache: c, source: s, options: k.options}
	c.handles[k] = weak.Make(m)
	runtime.AddCleanup(m, handleCleanup.removeHandle, handleCleanup{weak.Make(c), k})
	return m
}

// handleCleanup identifies a collected handle. Its pointer is weak, since the cache
// refers to handles and would otherwise live for ever.
type handleCleanup struct {
	cache weak.Pointer[Cache]
	key   key
}

func (h handleCleanup) removeHandle() {
	c := h.cache.Value()
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.handles[h.key].Value() == nil {
		delete(c.handles, h.key)
	}
	if len(c.handles) == 0 { // a map never shrinks
		c.handles = map[key]weak.Pointer[Image]{}
	}
}

func (c *Cache) getPixels(m *Image) *decodedLevels {
	c.mu.Lock()
	defer c.mu.Unlock()
	p, _ := c.decoded.Get(m)
	return p
}

// peekPixels returns the pixels of a key without counting or reordering anything.
func (c *Cache) peekPixels(k key) *decodedLevels {
	c.mu.Lock()
	defer c.mu.Unlock()
	m := c.handles[k].Value()
	if m == nil {
		return nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.pixels.Value()
}

// storePixels makes p the pixels of m, unless m is freed, and reports whether m had
// failed until now. The caller holds c.mu.
func (c *Cache) storePixels(m *Image, p *decodedLevels) (recovered bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.state == Freed {
		return false
	}
	recovered = m.state == Failed
	m.state, m.err, m.size, m.revision = Ready, nil, p.levels[0].Rect.Max, 1
	m.decodes++
	m.pixels = weak.Make(p)
	c.decoded.Put(m, p, p.byteCount()+int64(len(m.source.data))+entryBytes)
	return recovered
}

func (c *Cache) freeImage(m *Image) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if k := (key{m.source.id, m.options}); c.handles[k].Value() == m {
		delete(c.handles, k)
	}
	c.decoded.Put(m, nil, math.MaxInt64) // over any budget, so it only removes
	m.markFreed()
}
