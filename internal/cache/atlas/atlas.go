// Package atlas packs masks into pages under a byte budget.
//
// The page is the unit of eviction. Evicting one increments its generation, which invalidates exactly the
// entries and compiled pictures that refer to it. Pages are small, so that little that is still needed is lost.
// A page that the current frame has used is pinned: it is evicted only after a flush.
package atlas

import (
	"image"

	"github.com/lamina-gfx/lamina/internal/cache"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/metrics"
)

// ClaimBytes is what the atlas itself spends on each entry.
const ClaimBytes = 32

// An Atlas allocates rectangles on pages. Two thirds of its budget are for texels and one third for the entries
// that describe them. It belongs to one goroutine.
type Atlas struct {
	// Table numbers the pages.
	Table *Table
	// Stats holds the counts; owners maintain Entries, Hits, Misses and Evictions.
	Stats metrics.Cache

	flush                     func()
	texelBytes, maxPages      int
	entryBytes, maxEntryBytes int64
	pages                     []*page
	// texelPages and stripPages are indexed by Lifetime.
	texelPages, stripPages [2]openPages
	stencils               frame.Stencils
	// openCount is the number of times that a page has been opened.
	frame, openCount uint64
	// repackFrame is the last frame that evicted all older pages, and overflowFrame the last that was flushed.
	repackFrame, overflowFrame uint64
}

// New returns an atlas of texels of texelBytes each, whose pages are numbered in table. budget is raised to what
// one page needs, and limited so that two atlases can share a table. flush, if not nil, is called when every page
// is pinned and some must be evicted; it must finish drawing from them.
func New(table *Table, budget int64, texelBytes int, flush func()) *Atlas {
	a := &Atlas{Table: table, flush: flush, texelBytes: texelBytes, frame: 2}
	budgetPerPage := a.pageBytes() * 3 / 2
	a.Stats.Budget = min(max(budget, budgetPerPage), budgetPerPage*frame.MaxPages/2)
	a.maxPages = int(a.Stats.Budget / budgetPerPage)
	a.maxEntryBytes = a.Stats.Budget - int64(a.maxPages)*a.pageBytes()
	return a
}

func (a *Atlas) pageBytes() int64 { return int64(frame.PageSize * frame.PageSize * a.texelBytes) }

// NextFrame unpins all pages, and frees idle ones.
func (a *Atlas) NextFrame() {
	if len(a.stencils.Strips) > 0 { // the last frame failed
		a.DropStencils()
	}
	a.frame++
	if cache.IsSweepDue(a.frame) {
		a.freeIdlePages()
	}
}

// CanHold reports whether an entry of entryBytes is small enough to be cached.
func (a *Atlas) CanHold(entryBytes int64) bool { return entryBytes <= a.maxEntryBytes/2 }

// Reserve evicts pages until there is room for an entry of entryBytes, which must satisfy [Atlas.CanHold].
// Call it before inserting the entry's texels.
func (a *Atlas) Reserve(entryBytes int64) {
	for a.entryBytes+entryBytes > a.maxEntryBytes {
		a.evictPages()
	}
}

// Claim registers owner to be called with key when the page of ref is evicted, and until then charges
// entryBytes, which were reserved, to the budget.
func (a *Atlas) Claim(ref Ref, owner Owner, key uint32, entryBytes int64) {
	ref.page.claims = append(ref.page.claims, claim{owner, key})
	a.chargeEntryBytes(ref.page, entryBytes)
}

// chargeEntryBytes adds bytes, which may be negative, to the size of the entries on p.
func (a *Atlas) chargeEntryBytes(p *page, bytes int64) {
	p.entryBytes += bytes
	a.entryBytes += bytes
	a.Stats.Bytes += bytes
}

// Images returns copies of the pages that are not empty.
func (a *Atlas) Images() (images []image.Image) {
	bounds := image.Rect(0, 0, frame.PageSize, frame.PageSize)
	for _, p := range a.pages {
		if p.isEmpty() {
			continue
		}
		// Rows below the last shelf hold stale texels. The shelves of strips are columns.
		rowCount := p.packer.UsedHeight()
		if p.hasStrips() {
			rowCount = frame.PageSize
		}
		pix := make([]byte, a.pageBytes())
		copy(pix, p.Pix[:rowCount*frame.PageSize*a.texelBytes])
		if a.texelBytes == 1 {
			images = append(images, &image.Alpha{Pix: pix, Stride: frame.PageSize, Rect: bounds})
		} else {
			images = append(images, &image.RGBA{Pix: pix, Stride: 4 * frame.PageSize, Rect: bounds})
		}
	}
	return images
}
