package pathtree

import (
	"slices"

	"github.com/lamina-gfx/lamina/geom"
)

// An Item is something numbered that an index finds by position.
type Item struct {
	// Bounds has whole coordinates.
	Bounds geom.Rect
	// Pad is how many pixels the item reaches beyond its bounds.
	Pad    float32
	Number uint32
}

// AddIndex appends a tree of items, which it reorders, parents first. A node is eight
// words: the least and the greatest number in it, the number of four-word groups inside it, the
// greatest pad, and its box. A node with nothing inside is an item.
func (e *Encoder) AddIndex(items []Item) {
	all, least := items[0], items[0].Number
	for _, it := range items {
		all = Item{unionBounds(all.Bounds, it.Bounds), max(all.Pad, it.Pad), max(all.Number, it.Number)}
		least = min(least, it.Number)
	}
	at := len(e.Words)
	e.Words = append(e.Words, [4]uint32{least, all.Number, 0, floatBits(float64(all.Pad))})
	if e.writePoints(all.Bounds.Min, all.Bounds.Max); len(items) == 1 {
		return
	}
	sortAlong(all.Bounds, items, func(it Item) geom.Rect { return it.Bounds })
	for part := range slices.Chunk(items, (len(items)+fanout-1)/fanout) {
		e.AddIndex(part)
	}
	e.Words[at][2] = uint32(len(e.Words) - at - 2)
}
