package atlas

import (
	"slices"

	"github.com/lamina-gfx/lamina/internal/cache"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// A Lifetime says how long texels are likely to be needed. A page holds texels of one lifetime.
type Lifetime uint8

// The lifetimes.
const (
	Persistent Lifetime = iota
	// Transient pages are reused as soon as a frame has not used them, so content that
	// changes every frame neither grows the atlas nor evicts persistent pages.
	Transient
)

const (
	// An atlas of fewer than minPagesForLifetimes cannot afford an open page for each lifetime.
	minPagesForLifetimes = 16
	// maxQueuedEdges, 8 MiB of them, cause a flush.
	maxQueuedEdges = 1 << 20
	// maxWordCopyBytes is the longest row that is copied faster in words than by a call of copy.
	maxWordCopyBytes = 24
)

// openPages are the pages of one kind that take new rectangles.
type openPages struct {
	// newest takes new shelves.
	newest Ref
	// byShelfClass holds the page with the open shelf of each class, so that opening a page wastes no shelf.
	byShelfClass [cache.ShelfClassCount]Ref
}

// allocate finds width×height free texels on one of the open pages in byLifetime, or on a new one, and pins that page.
func (a *Atlas) allocate(byLifetime *[2]openPages, lifetime Lifetime, width, height int) (p *page, x, y int) {
	if a.maxPages < minPagesForLifetimes {
		lifetime = Persistent
	}
	open := &byLifetime[lifetime]
	class, _ := cache.ShelfClass(height)
	ref := &open.byShelfClass[class]
	if width == 0 { // such rectangles never fill their shelf, and would keep its page in use for ever
		*ref = open.newest
	}
	for ; ; *ref = open.newest {
		if ref.page != nil && ref.Valid() {
			x, y, ok := ref.page.packer.Allocate(width, height, frame.PageSize)
			if ok {
				ref.page.lastUsedFrame = a.frame
				return ref.page, min(x, frame.PageSize-1), y
			}
		}
		if *ref == open.newest {
			open.newest = a.openPage(lifetime)
		}
	}
}

// AllocateRegion returns the position of width×height free texels on a pinned page of lifetime, and that page's
// bytes from there on. Neither side may exceed a page's. An empty region takes no room, but has a page to be claimed.
func (a *Atlas) AllocateRegion(lifetime Lifetime, width, height int) (frame.Source, []byte) {
	p, x, y := a.allocate(&a.texelPages, lifetime, width, height)
	if width > 0 && height > 0 {
		p.Dirty = p.Dirty.Union(frame.Rect{X0: int32(x), Y0: int32(y), X1: int32(x + width), Y1: int32(y + height)})
	}
	source := frame.At(p.index, x, y)
	return source, p.Pix[source.Texel()*a.texelBytes:]
}

// InsertTexels copies width×height texels, whose rows are stride bytes apart, to a new region of lifetime, and
// returns its position.
func (a *Atlas) InsertTexels(lifetime Lifetime, texels []byte, stride, width, height int) frame.Source {
	source, dst := a.AllocateRegion(lifetime, width, height)
	if width <= 0 || height <= 0 {
		return source
	}
	// The rest of the shelf is free, so narrow rows can be copied in whole words.
	paddedWidth := (width + 7) &^ 7
	maxWidth := min(maxWordCopyBytes, stride, frame.PageSize-source.Texel()%frame.PageSize, len(texels)-(height-1)*stride)
	if a.texelBytes == 1 && paddedWidth <= maxWidth {
		for x := 0; x < paddedWidth; x += 8 {
			for to, from := x, x; to < height*frame.PageSize; to, from = to+frame.PageSize, from+stride {
				*(*[8]byte)(dst[to : to+8 : to+8]) = [8]byte(texels[from : from+8 : from+8])
			}
		}
		return source
	}
	for y := range height {
		copy(dst[y*frame.PageSize*a.texelBytes:][:width*a.texelBytes], texels[y*stride:])
	}
	return source
}

// InsertStrip allocates a region of lifetime for strip, queues it with its edges for the GPU to compute, and returns
// its position. Strips have their own pages, so that no upload overwrites them.
func (a *Atlas) InsertStrip(lifetime Lifetime, strip frame.Strip, edges []frame.Edge) frame.Source {
	queue := &a.stencils
	if len(queue.Edges) > 0 && len(queue.Edges)+len(edges) > maxQueuedEdges && a.flush != nil {
		a.flush()
	}
	// Strips have one width and many heights, so their shelves are columns: the axes are swapped.
	p, y, x := a.allocate(&a.stripPages, lifetime, int(strip.Height), frame.StripWidth)
	p.Stencils = queue
	strip.At = frame.At(p.index, x, y)
	strip.Edges = frame.Span{First: uint32(len(queue.Edges)), Count: uint32(len(edges))}
	if strip.Height > 0 {
		queue.Strips = append(queue.Strips, strip)
		queue.Edges = append(queue.Edges, edges...)
	}
	return strip.At
}

// openPage returns an empty page for lifetime. It allocates or evicts one if there is none.
func (a *Atlas) openPage(lifetime Lifetime) Ref {
	// What the last frame drew may yet be drawn in this one.
	isExpired := func(p *page) bool { return p.lifetime == Transient && p.lastUsedFrame+1 < a.frame }
	for !slices.ContainsFunc(a.pages, (*page).isEmpty) {
		switch expired := slices.IndexFunc(a.pages, isExpired); {
		case expired >= 0 && (lifetime == Transient || len(a.pages) == a.maxPages):
			a.evictPage(a.pages[expired])
		case len(a.pages) == a.maxPages:
			a.evictPages()
		default:
			p := &page{atlas: a, Pix: make([]byte, a.pageBytes()+frame.PageSlack)}
			a.pages = append(a.pages, p)
			a.Table.add(p)
			a.Stats.Bytes += a.pageBytes()
		}
	}
	p := a.pages[slices.IndexFunc(a.pages, (*page).isEmpty)]
	a.openCount++
	p.openedFrame, p.openOrder, p.lifetime = a.frame, a.openCount, lifetime
	return Ref{p, p.generation}
}
