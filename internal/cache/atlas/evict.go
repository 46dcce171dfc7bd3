package atlas

import (
	"slices"

	"github.com/lamina-gfx/lamina/internal/cache"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// repackInterval is how many overflowing frames pass between attempts to end the overflow by repacking.
// Each attempt makes a frame miss on everything.
const repackInterval = 64

// freeIdlePages releases the memory of idle pages.
func (a *Atlas) freeIdlePages() {
	a.pages = slices.DeleteFunc(a.pages, func(p *page) bool {
		if !cache.IsIdle(p.lastUsedFrame, a.frame) {
			return false
		}
		a.evictPage(p)
		a.Table.remove(p)
		a.Stats.Bytes -= a.pageBytes()
		p.Pix, p.claims = nil, nil
		return true
	})
	if !slices.ContainsFunc(a.pages, (*page).hasStrips) {
		a.stencils = frame.Stencils{}
	}
}

// DropStencils evicts the pages whose texels exist only on the GPU. Call it between frames.
func (a *Atlas) DropStencils() {
	a.evictMatching((*page).hasStrips)
	a.stencils.Reset()
}

// evictPages evicts at least one page: the least recently used if that is not pinned, and otherwise, after
// a flush, some that are.
func (a *Atlas) evictPages() {
	oldest := a.findFirstPage(func(p, q *page) bool { return p.lastUsedFrame < q.lastUsedFrame })
	if oldest.lastUsedFrame < a.frame {
		a.evictPage(oldest)
		return
	}
	if a.flush != nil {
		a.flush()
	}

	// A few live entries may be pinning pages that are otherwise dead. Evicting every older page compacts them.
	shouldRepack := a.overflowFrame+1 < a.frame || a.repackFrame+repackInterval <= a.frame
	a.overflowFrame = a.frame
	if shouldRepack {
		a.repackFrame = a.frame
		evictedCount := a.evictMatching(func(p *page) bool { return p.openedFrame < a.frame })
		if evictedCount > 0 {
			return
		}
	}
	// The frame needs more than the budget. Evicting the newest eighth of the pages keeps the rest for the next
	// frame, which would miss on everything if the oldest were evicted.
	for range (a.maxPages + 7) / 8 {
		if newest := a.findFirstPage(func(p, q *page) bool { return p.openOrder > q.openOrder }); newest != nil {
			a.evictPage(newest)
		}
	}
}

// IsUnderPressure reports whether more entries might evict a pinned page.
func (a *Atlas) IsUnderPressure() bool {
	pinnedCount, pinnedBytes := 0, int64(0)
	for _, p := range a.pages {
		if p.lastUsedFrame == a.frame {
			pinnedCount++
			pinnedBytes += p.entryBytes
		}
	}
	return pinnedCount+2 > a.maxPages || pinnedBytes > a.maxEntryBytes/2
}

// findFirstPage returns the page that is first in the order of less among those that are not empty, or nil.
func (a *Atlas) findFirstPage(less func(p, q *page) bool) (first *page) {
	for _, p := range a.pages {
		if !p.isEmpty() && (first == nil || less(p, first)) {
			first = p
		}
	}
	return first
}

// evictMatching evicts the pages that are not empty and satisfy predicate, and returns their count.
func (a *Atlas) evictMatching(predicate func(*page) bool) (count int) {
	for _, p := range a.pages {
		if !p.isEmpty() && predicate(p) {
			a.evictPage(p)
			count++
		}
	}
	return count
}

// evictPage empties p and notifies the owners of its entries.
func (a *Atlas) evictPage(p *page) {
	p.generation++
	a.Stats.Generation++
	for _, c := range p.claims {
		c.owner.Evict(c.key)
	}
	clear(p.claims)
	a.chargeEntryBytes(p, -p.entryBytes)
	p.claims, p.packer, p.Stencils = p.claims[:0], cache.ShelfPacker{}, nil
}
