package atlas

import (
	"github.com/lamina-gfx/lamina/internal/cache"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// An Owner is a cache with entries on pages.
type Owner interface {
	// Evict removes the entry with key, whose page is being evicted. That entry may have been removed already.
	Evict(key uint32)
}

type claim struct {
	owner Owner
	key   uint32
}

type page struct {
	frame.Page
	atlas *Atlas
	// index is the page's number in its Table.
	index                                  int
	generation, lastUsedFrame, openedFrame uint64
	// openOrder is the value of Atlas.openCount when the page was opened.
	openOrder  uint64
	lifetime   Lifetime
	claims     []claim
	entryBytes int64
	packer     cache.ShelfPacker
}

func (p *page) isEmpty() bool   { return p.packer.UsedHeight() == 0 }
func (p *page) hasStrips() bool { return p.Stencils != nil }

// A Ref refers to one generation of a page.
type Ref struct {
	page       *page
	generation uint64
}

// Valid reports whether the page has not been evicted since r was made.
func (r Ref) Valid() bool { return r.page.generation == r.generation }

// AddRef appends ref to refs unless they contain it.
func AddRef(refs []Ref, ref Ref) []Ref {
	for i := len(refs) - 1; i >= 0; i-- { // the latest is the likeliest
		if refs[i] == ref {
			return refs
		}
	}
	return append(refs, ref)
}

// PinPages reports whether all refs are valid, and if so pins their pages for the current frame.
func PinPages(refs []Ref) bool {
	for _, ref := range refs {
		if !ref.Valid() {
			return false
		}
	}
	for _, ref := range refs {
		ref.page.lastUsedFrame = ref.page.atlas.frame
	}
	return true
}
