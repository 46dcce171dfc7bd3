package render

import (
	"cmp"
	"image"
	"slices"

	"github.com/lamina-gfx/lamina/internal/cache"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/paint"
)

// imagePageSide is the side of a page that small levels share, so that they can share a draw call.
// A level that is too large for the packer has surfaces of its own.
const imagePageSide = frame.MaxShift

// An imageAtlas allocates the tiles of images on surfaces, and fills them.
type imageAtlas struct {
	encoder *frameEncoder
	// stats counts the bytes of the pages, among others.
	stats *metrics.Cache
	// open is the shared page that takes new tiles.
	open *imageAtlasPage
	// freedPage says that a page has been freed since the last frame.
	freedPage bool
}

// An imageAtlasPage is a surface of image pixels. It is freed when nothing is left on it.
type imageAtlasPage struct {
	surface frame.Surface
	// usedArea is the area of its tiles.
	usedArea int64
	// packer is nil unless the page is shared.
	packer *cache.ShelfPacker
}

// An imageTile is a level of an image, or a piece of one too large for a surface.
type imageTile struct {
	page *imageAtlasPage
	// part is in the level's pixels; adding (x, y) gives the surface's.
	part frame.Rect
	x, y int32
}

func (a *imageAtlas) newPage(size frame.Size) *imageAtlasPage {
	a.stats.Bytes += surfaceBytes(size)
	return &imageAtlasPage{surface: a.encoder.resources.surfaces.add(surface{size: size, holdCount: 1})}
}

// allocate returns tiles for a level of this size.
func (a *imageAtlas) allocate(size image.Point) (tiles []imageTile) {
	all := frame.FromImage(image.Rectangle{Max: size})
	for max(size.X, size.Y) <= cache.MaxPackedSide {
		if a.open == nil {
			a.open = a.newPage(frame.Size{W: imagePageSide, H: imagePageSide})
			a.open.packer = new(cache.ShelfPacker)
		}
		// A paint's shift is even.
		if x, y, ok := a.open.packer.Allocate((size.X+1)&^1, size.Y, imagePageSide); ok {
			a.open.usedArea += all.Area()
			return []imageTile{{a.open, all, int32(x), int32(y)}}
		}
		a.open = nil
	}
	side := a.encoder.resources.surfaces.maxSide
	for y := int32(0); y < all.Y1; y += side {
		for x := int32(0); x < all.X1; x += side {
			part := frame.Rect{X0: x, Y0: y, X1: x + side, Y1: y + side}.Intersect(all)
			page := a.newPage(frame.Size{W: part.Dx(), H: part.Dy()})
			page.usedArea = part.Area()
			tiles = append(tiles, imageTile{page, part, -x, -y})
		}
	}
	return tiles
}

// free gives tiles back. No waiting draw may read them.
func (a *imageAtlas) free(tiles []imageTile) {
	for _, t := range tiles {
		t.page.usedArea -= t.part.Area()
		if t.page.usedArea > 0 {
			continue
		}
		s := &a.encoder.resources.surfaces.all[t.page.surface]
		a.stats.Bytes -= surfaceBytes(s.size)
		*s, a.freedPage = surface{}, true
		if a.open == t.page {
			a.open = nil
		}
	}
}

// upload copies part of pix to tiles at once, since pix may not last. That also submits all that is waiting.
func (a *imageAtlas) upload(tiles []imageTile, pix *image.RGBA, part image.Rectangle) {
	f := &a.encoder.frame
	for _, t := range tiles {
		if r := t.part.Intersect(frame.FromImage(part)); !r.Empty() {
			from := pix.Pix[pix.PixOffset(int(r.X0), int(r.Y0)):]
			f.Uploads = append(f.Uploads, frame.Upload{Surface: t.page.surface, Area: r.Add(t.x, t.y), Pix: from, Stride: pix.Stride})
		}
	}
	if len(f.Uploads) > 0 {
		a.encoder.submit()
	}
}

// isSparse reports whether t is on a shared page that is full, and mostly of dead tiles.
func (a *imageAtlas) isSparse(t *imageTile) bool {
	return t.page.packer != nil && t.page != a.open && t.page.usedArea < imagePageSide*imagePageSide/8
}

// relocate moves tiles, which are on shared pages, to the open page and new ones.
func (a *imageAtlas) relocate(tiles []*imageTile) {
	// Tallest first packs shelves well, so the new pages are not sparse in turn.
	slices.SortFunc(tiles, func(s, t *imageTile) int { return cmp.Compare(t.part.Dy(), s.part.Dy()) })
	old := make([]imageTile, len(tiles))
	for i, t := range tiles {
		old[i], *t = *t, a.allocate(t.part.Image().Max)[0]
		from, to := &old[i], t.part.Add(t.x, t.y)
		pixels := frame.Image{Surface: from.page.surface, Area: from.part.Add(from.x, from.y)}
		a.encoder.pushLayer(t.page.surface, frame.Rect{})
		a.encoder.draw(&drawContext{scissor: to}, &frame.Draw{Scissor: to, Color: frame.White, Blend: paint.Src},
			&devicePaint{Kind: frame.Copy, X: t.x - from.x, Y: t.y - from.y, Image: pixels})
		a.encoder.closeLayer()
	}
	a.encoder.submit()
	a.free(old)
}
