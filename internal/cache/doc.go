// Package cache holds the policies that Lamina's caches share: ageing ([IsIdle]), admission ([AdmissionFilter])
// and packing ([ShelfPacker]). Eviction under a byte budget is in the packages lru and atlas.
package cache
