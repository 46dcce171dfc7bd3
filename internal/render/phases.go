package render

import (
	"github.com/lamina-gfx/lamina/internal/cache"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
)

const (
	phaseCount = display.NodePhases * display.NodePhases
	// After minPhaseChanges moves by a fraction of a pixel, a picture is taken to keep moving, and
	// is kept at each phase.
	minPhaseChanges = 3
	// maxSpareTables, 512 KiB of them, serve moving pictures that also change now and then.
	maxSpareTables = 4096
)

// A phaseTable names the compiled forms of one picture at each of a node's phases.
type phaseTable [phaseCount]cache.Handle

// phaseIndex returns the index in a phaseTable of the fraction (x, y), if it has one.
func phaseIndex(x, y float64) (int, bool) {
	column, row := int(x*display.NodePhases), int(y*display.NodePhases)
	onPhase := float64(column) == x*display.NodePhases && float64(row) == y*display.NodePhases
	return (row*display.NodePhases + column) & (phaseCount - 1), onPhase
}

// changePhase is lookup for a picture p, named by handle, that differs from t only by a fraction of
// a pixel. With no reason, the result was compiled under t. It may be nil with one.
func (c *pictureCache) changePhase(handle *cache.Handle, p *compiledPicture, t *display.DeviceTransform,
) (*compiledPicture, compileReason) {
	index, onPhase := phaseIndex(t.Local.E, t.Local.F)
	if !onPhase || t.Snap {
		if p.phases != nil {
			c.release(handle)
			return nil, reasonPhase
		}
		return p, reasonPhase
	}
	if p.phases == nil && !c.startPhases(*handle, p) {
		return p, reasonPhase
	}
	table := p.phases
	sibling := c.pool.Get(table[index])
	if sibling != nil {
		*handle = table[index]
		return sibling, reasonNone
	}
	table[index], sibling = c.add()
	*handle, sibling.phases = table[index], table
	c.phases.reserve(sibling, p)
	return sibling, reasonPhase
}

// startPhases counts a change of phase for p, named by handle, and gives it a table if it deserves one.
func (c *pictureCache) startPhases(handle cache.Handle, p *compiledPicture) bool {
	p.phaseChangeCount = min(p.phaseChangeCount+1, minPhaseChanges)
	index, onPhase := phaseIndex(p.local.E, p.local.F)
	// A single instance is compiled as quickly as it would be fetched from memory.
	trivial := len(p.items) == 1 && p.items[0].instances.Count == 1
	if p.phaseChangeCount < minPhaseChanges || !onPhase || !p.whole || trivial {
		return false
	}
	// Every picture that has been given a table may come to fill it.
	if c.stats.Bytes+c.phases.reserveBytes(p.bytes*phaseCount, c.frameNumber) > c.stats.Budget/2 {
		return false
	}
	p.phases = c.phases.newTable()
	p.phases[index] = handle
	return true
}

// A phaseAllocator lets tables be filled with few allocations, since that happens in steady frames.
type phaseAllocator struct {
	spareTables []*phaseTable
	// reservedBytes counts what has been allowed for tables since the frame reservedFrame.
	reservedBytes int64
	reservedFrame uint64

	// These are slabs, from which slices are cut.
	tables    []phaseTable
	rares     []rarePictureData
	items     []pictureItem
	entries   []uint32
	paints    []picturePaint
	intervals []frame.Interval
	nested    []nestedPicture
}

// reserveBytes adds bytes to those allowed in the last cache.SweepFrames frames, and returns the sum.
func (a *phaseAllocator) reserveBytes(bytes int64, frameNumber uint64) int64 {
	if a.reservedFrame+cache.SweepFrames < frameNumber {
		a.reservedBytes, a.reservedFrame = 0, frameNumber
	}
	a.reservedBytes += bytes
	return a.reservedBytes
}

func (a *phaseAllocator) newTable() *phaseTable {
	n := len(a.spareTables)
	if n == 0 {
		return &growFromSlab(nil, &a.tables, 1)[:1][0]
	}
	table := a.spareTables[n-1]
	a.spareTables = a.spareTables[:n-1]
	return table
}

func (a *phaseAllocator) recycle(table *phaseTable) {
	if len(a.spareTables) < maxSpareTables {
		*table = phaseTable{}
		a.spareTables = append(a.spareTables, table)
	}
}

// reserve gives the empty picture p room for as much as sibling holds.
func (a *phaseAllocator) reserve(p, sibling *compiledPicture) {
	p.items = growFromSlab(p.items, &a.items, len(sibling.items))
	p.pathEntries = growFromSlab(p.pathEntries, &a.entries, len(sibling.pathEntries))
	if sibling.rare == nil {
		return
	}
	if p.rare == nil {
		p.rare = &growFromSlab(nil, &a.rares, 1)[:1][0]
	}
	p.rare.paints = growFromSlab(p.rare.paints, &a.paints, len(sibling.rare.paints))
	p.rare.intervals = growFromSlab(p.rare.intervals, &a.intervals, len(sibling.rare.intervals))
	p.rare.nested = growFromSlab(p.rare.nested, &a.nested, len(sibling.rare.nested))
}

// growFromSlab returns the empty slice s if it has room for count elements, or else one cut from slab.
func growFromSlab[T any](s []T, slab *[]T, count int) []T {
	const slabSize = 256
	if count <= cap(s) {
		return s
	}
	if count > len(*slab) {
		*slab = make([]T, max(count, slabSize))
	}
	s, *slab = (*slab)[:0:count], (*slab)[count:]
	return s
}
