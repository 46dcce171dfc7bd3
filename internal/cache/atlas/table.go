package atlas

import (
	"image"
	"slices"

	"github.com/lamina-gfx/lamina/internal/base/work"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// A Table numbers the pages of one or more atlases. The zero value is empty.
type Table struct {
	// Pages is what a frame refers to.
	Pages []*frame.Page
	pages []*page
}

// Ref returns a reference to the page that source is on.
func (t *Table) Ref(source frame.Source) Ref {
	p := t.pages[source.Page()]
	return Ref{p, p.generation}
}

// PinPage pins the page that source is on for the current frame.
func (t *Table) PinPage(source frame.Source) {
	p := t.pages[source.Page()]
	p.lastUsedFrame = p.atlas.frame
}

// Alpha returns the coverage of instance as an image with the instance's bounds. That of a mask is a view of its page.
func (t *Table) Alpha(instance frame.Instance) *image.Alpha {
	bounds, source := instance.Rect().Image(), instance.Source
	if source.Kind() == frame.Mask && !bounds.Empty() {
		return &image.Alpha{Pix: t.Pages[source.Page()].Pix[source.Texel():], Stride: frame.PageSize, Rect: bounds}
	}
	mask := image.NewAlpha(bounds)
	for i := range mask.Pix {
		switch source.Kind() {
		case frame.StretchX:
			mask.Pix[i] = t.Pages[source.Page()].Pix[source.Move(0, i/mask.Stride).Texel()]
		case frame.StretchY:
			mask.Pix[i] = t.Pages[source.Page()].Pix[source.Move(i%mask.Stride, 0).Texel()]
		default:
			mask.Pix[i] = 255
		}
	}
	return mask
}

// RGBA returns a view of the texels of sprite, with the sprite's bounds.
func (t *Table) RGBA(sprite frame.Instance) *image.RGBA {
	if sprite.Rect().Empty() {
		return &image.RGBA{}
	}
	pix := t.Pages[sprite.Source.Page()].Pix[4*sprite.Source.Texel():]
	return &image.RGBA{Pix: pix, Stride: 4 * frame.PageSize, Rect: sprite.Rect().Image()}
}

// add gives p the lowest free index.
func (t *Table) add(p *page) {
	p.index = slices.Index(t.pages, nil)
	if p.index < 0 {
		p.index = len(t.pages)
		t.pages, t.Pages = append(t.pages, nil), append(t.Pages, nil)
	}
	t.pages[p.index], t.Pages[p.index] = p, &p.Page
}

func (t *Table) remove(p *page) {
	t.pages[p.index], t.Pages[p.index] = nil, nil
	for last := len(t.pages) - 1; last >= 0 && t.pages[last] == nil; last-- {
		t.pages, t.Pages = t.pages[:last], t.Pages[:last]
	}
}

// Shared is what the atlases that one frame draws from have in common.
type Shared struct {
	Masks, Sprites Table
	Pool           *work.Pool
}

// Ref returns a reference to the page that source is on, in either table.
func (s *Shared) Ref(source frame.Source) Ref {
	if source.Kind() == frame.Sprite {
		return s.Sprites.Ref(source)
	}
	return s.Masks.Ref(source)
}
