package render

import (
	"cmp"
	"slices"
	"weak"

	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/metrics"
)

// A staticCache holds static geometry, at its index in the frame, for as long as its picture lives.
type staticCache struct {
	// enabled says that the executor can draw static geometry.
	enabled   bool
	all       []*staticGeometry
	documents *[]*frame.Document
	free      []uint32
	byList    map[weak.Pointer[display.List]]*staticGeometry
	pictures  *pictureCache
	// unsubmitted lists the geometry that the executor has yet to copy.
	unsubmitted []*staticGeometry
	// sweepIndex is the last that was checked for a dropped picture.
	sweepIndex int
	// missingBytes is the size of the largest that did not fit the budget in this frame.
	missingBytes int64
	// generation counts the times that a list came to be drawn in the other way, with other pixels.
	generation uint64
	stats      metrics.Cache
}

func (c *staticCache) init(documents *[]*frame.Document, pictures *pictureCache, budget int64) {
	c.documents, c.pictures, c.stats.Budget = documents, pictures, budget
	c.byList = map[weak.Pointer[display.List]]*staticGeometry{}
}

// get returns the geometry of list for the frame frameNumber, and whether it had to be built. It has no
// batches if list is to be drawn as an ordinary picture.
func (c *staticCache) get(list *display.List, frameNumber uint64) (g *staticGeometry, built bool) {
	key := weak.Make(list)
	g = c.byList[key]
	if g != nil && !g.overBudget {
		c.stats.Hits++
		g.lastUsedFrame = frameNumber
		return g, false
	}
	if g == nil {
		g = &staticGeometry{list: key, index: uint32(len(c.all))}
		if n := len(c.free); n > 0 {
			g.index, c.free = c.free[n-1], c.free[:n-1]
		} else {
			c.all, *c.documents = append(c.all, nil), append(*c.documents, nil)
		}
		c.all[g.index], c.byList[key] = g, g
	}
	g.lastUsedFrame, built = frameNumber, c.fits(g.bytes)
	if built {
		c.stats.Misses++
		g.build(list, c.stats.Budget)
	}
	if overBudget := !c.fits(g.bytes); overBudget != g.overBudget {
		g.overBudget = overBudget
		c.generation++
	}
	switch {
	case g.overBudget:
		// Its size is kept, so that it is not built again until it fits.
		g.Document, g.batches, g.chunks, c.missingBytes = frame.Document{}, nil, nil, max(c.missingBytes, g.bytes)
	case g.batches != nil:
		c.stats.Bytes += g.bytes
		c.stats.Entries++
	}
	if len(g.Shapes) > 0 {
		(*c.documents)[g.index], c.unsubmitted = &g.Document, append(c.unsubmitted, g)
	}
	return g, built
}

func (c *staticCache) fits(bytes int64) bool { return c.stats.Bytes+bytes <= c.stats.Budget }

// StaticGeneration changes when a static picture gains or loses its geometry for lack of memory. A
// target that was drawn before that must be drawn whole.
func (r *Resources) StaticGeneration() uint64 { return r.statics.generation }

// MakeRoomForStatics follows each frame, and reports whether to draw it again because it has evicted
// geometry for some that did not fit. Only a frame that drewWhole the target shows what is out of view.
func (r *Resources) MakeRoomForStatics(drewWhole bool) bool {
	c := &r.statics
	missingBytes := c.missingBytes
	c.missingBytes = 0
	if !drewWhole || missingBytes == 0 {
		return false
	}
	var unseen []*staticGeometry
	var unseenBytes int64
	for _, g := range c.all {
		if g != nil && g.batches != nil && g.lastUsedFrame != r.frameNumber {
			unseen, unseenBytes = append(unseen, g), unseenBytes+g.bytes
		}
	}
	if !c.fits(missingBytes - unseenBytes) {
		return false
	}
	slices.SortFunc(unseen, func(a, b *staticGeometry) int { return cmp.Compare(a.lastUsedFrame, b.lastUsedFrame) })
	for ; !c.fits(missingBytes); unseen = unseen[1:] {
		c.remove(unseen[0])
		c.stats.Evictions++
	}
	return true
}

func (c *staticCache) remove(g *staticGeometry) {
	for i := range g.batches {
		c.pictures.release(&g.batches[i].compiled)
	}
	if g.batches != nil {
		c.stats.Bytes -= g.bytes
		c.stats.Entries--
	}
	delete(c.byList, g.list)
	c.all[g.index], (*c.documents)[g.index], c.free = nil, nil, append(c.free, g.index)
}

func (c *staticCache) removeAll() {
	for _, g := range c.byList {
		c.remove(g)
	}
}

// sweep checks a few geometries, after the frame frameNumber, for pictures that were collected, and
// reports whether it freed any.
func (c *staticCache) sweep(frameNumber uint64) (freed bool) {
	for range min(len(c.all), 16+len(c.all)/32) {
		c.sweepIndex = (c.sweepIndex + 1) % len(c.all)
		if g := c.all[c.sweepIndex]; g != nil && g.lastUsedFrame != frameNumber && g.list.Value() == nil {
			c.remove(g)
			freed = true
		}
	}
	return freed
}

// submitted lets go of what the executor has copied.
func (c *staticCache) submitted() {
	for _, g := range c.unsubmitted {
		g.Shapes, g.Outlines, g.Intervals = nil, nil, nil
	}
	c.unsubmitted = slices.Delete(c.unsubmitted, 0, len(c.unsubmitted))
}
