package gpu

import (
	"github.com/lamina-gfx/lamina/internal/backend/webgpu"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// pageColumns is how many pages lie side by side in a texture. With as many rows,
// frame.MaxPages fill the 8192 texels square that every device allows.
const pageColumns = 32

// An atlas is the pages of one format, tiled into a texture.
type atlas struct {
	webgpu.Texture
	format     webgpu.TextureFormat
	texelBytes int
	pages      []*frame.Page // what each slot in the texture holds a copy of
	// stenciler, if not nil, rasterises into the texture.
	stenciler *stenciler
}

func (a *atlas) release() {
	a.Release()
	a.stenciler.release()
	a.pages, a.stenciler = nil, nil
}

// at returns the position of a texel of a page.
func (a *atlas) at(page, x, y int) webgpu.TexelCopyTextureInfo {
	return webgpu.TexelCopyTextureInfo{Texture: a.Texture, X: page%pageColumns*frame.PageSize + x, Y: page/pageColumns*frame.PageSize + y}
}

// pagesExtent returns the size of a texture of n pages, a power of two.
func pagesExtent(n int) webgpu.Extent {
	return webgpu.Extent{Width: min(n, pageColumns) * frame.PageSize, Height: max(n/pageColumns, 1) * frame.PageSize}
}

// resize makes a hold n pages. It keeps those that fit by copying them on
// the GPU, since some are nowhere else. After an error a is as it was.
func (a *atlas) resize(c *deviceContext, n int) error {
	usage := webgpu.TextureUsageTextureBinding | webgpu.TextureUsageCopySrc | webgpu.TextureUsageCopyDst
	if a.stenciler != nil {
		usage |= webgpu.TextureUsageRenderAttachment
	}
	texture, err := c.dev.CreateTexture(webgpu.TextureDescriptor{Size: pagesExtent(n), Format: a.format, Usage: usage})
	pages := make([]*frame.Page, n)
	if kept := copy(pages, a.pages); kept > 0 && err == nil {
		commands := c.dev.CreateCommandEncoder()
		commands.CopyTextureToTexture(a.at(0, 0, 0), webgpu.TexelCopyTextureInfo{Texture: texture}, pagesExtent(kept))
		err = c.dev.Submit(commands)
	}
	if err != nil {
		texture.Release()
		return err
	}
	a.Release()
	c.mainBindings.Release()
	a.Texture, a.pages = texture, pages
	return nil
}

// upload writes the dirty part of each of pages, or the whole of one that is new to a or if all is set,
// and rasterises what is queued for stencilled pages.
func (a *atlas) upload(c *deviceContext, pages []*frame.Page, all bool) error {
	for len(pages) > 0 && pages[len(pages)-1] == nil {
		pages = pages[:len(pages)-1]
	}
	if n := powerOfTwo(len(pages)); n > len(a.pages) || n*4 <= len(a.pages) {
		if err := a.resize(c, n); err != nil {
			return err
		}
	}
	var queue *frame.Stencils
	clear(a.pages[len(pages):])
	for i, page := range pages {
		known := a.pages[i] == page && !all
		a.pages[i] = page
		if page == nil {
			continue
		}
		if page.Stencils != nil {
			queue = page.Stencils
			continue
		}
		r := frame.Rect{X1: frame.PageSize, Y1: frame.PageSize}
		if known {
			r = page.Dirty
		}
		page.Dirty = (frame.Rect{})
		if r.Empty() {
			continue
		}
		x, y := int(r.X0), int(r.Y0)
		webgpu.WriteTexture(c.dev, a.at(i, x, y), page.Pix[(y*frame.PageSize+x)*a.texelBytes:], frame.PageSize*a.texelBytes, extent(r))
		c.stats.UploadedBytes += r.Area() * int64(a.texelBytes)
	}
	if a.stenciler == nil {
		return nil
	}
	return a.stenciler.run(c, a, queue)
}
