package cache

import (
	"cmp"
	"iter"
	"slices"

	"github.com/lamina-gfx/lamina/metrics"
)

// An Evictor chooses, after a frame, what a cache of entries with keys of type K gives up: those
// that are idle and, while the cache is over its budget, the least recently used. Using an entry
// only dates it, which costs no cache miss; the order is worked out when it is needed.
//
// If IsDue, pass every entry that may go to Consider, and then remove the Victims.
type Evictor[K any] struct {
	stats        *metrics.Cache
	currentFrame uint64
	overBudget   bool
	// oldestFrame is no later than the last use of any entry.
	oldestFrame uint64
	candidates  []evictionCandidate[K]
}

type evictionCandidate[K any] struct {
	key           K
	lastUsedFrame uint64
}

// IsDue reports whether a cache with these stats may have anything to evict after currentFrame.
func (e *Evictor[K]) IsDue(stats *metrics.Cache, currentFrame uint64) bool {
	e.stats, e.currentFrame, e.overBudget = stats, currentFrame, stats.Bytes > stats.Budget
	if !e.overBudget && (!IsSweepDue(currentFrame) || !IsIdle(e.oldestFrame, currentFrame)) {
		return false
	}
	e.oldestFrame = currentFrame
	return true
}

// Consider offers the entry with this key, which was last used in lastUsedFrame.
func (e *Evictor[K]) Consider(key K, lastUsedFrame uint64) {
	idle := IsIdle(lastUsedFrame, e.currentFrame)
	if !idle {
		e.oldestFrame = min(e.oldestFrame, lastUsedFrame)
	}
	if idle || e.overBudget {
		e.candidates = append(e.candidates, evictionCandidate[K]{key, lastUsedFrame})
	}
}

// Victims yields the keys of the entries to evict, oldest first. The caller lowers the cache's bytes
// as it goes. They end an eighth below the budget, which spares the next frames this work.
func (e *Evictor[K]) Victims() iter.Seq[K] {
	return func(yield func(K) bool) {
		slices.SortFunc(e.candidates, func(a, b evictionCandidate[K]) int { return cmp.Compare(a.lastUsedFrame, b.lastUsedFrame) })
		for _, c := range e.candidates {
			fits := !e.overBudget || e.stats.Bytes <= e.stats.Budget-e.stats.Budget/8
			if fits && !IsIdle(c.lastUsedFrame, e.currentFrame) || !yield(c.key) {
				break
			}
		}
		e.candidates = slices.Delete(e.candidates, 0, len(e.candidates))
	}
}
