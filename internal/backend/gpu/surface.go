package gpu

import (
	"fmt"

	"github.com/lamina-gfx/lamina/internal/backend/webgpu"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// A surface is an RGBA texture that can be drawn into, copied, and read by the shader.
type surface struct {
	texture webgpu.Texture
	group   webgpu.BindGroup
	size    frame.Size
}

func (s *surface) release() {
	s.group.Release()
	s.texture.Release()
	s.size = frame.Size{}
}

func (s *surface) at(x, y int32) webgpu.TexelCopyTextureInfo {
	return webgpu.TexelCopyTextureInfo{Texture: s.texture, X: int(x), Y: int(y)}
}

// allocate replaces s with a transparent surface of w×h pixels.
func (s *surface) allocate(c *deviceContext, w, h int) (err error) {
	s.release()
	if limit := c.maxSurfaceSide(); w < 1 || h < 1 || w > limit || h > limit {
		return fmt.Errorf("gpu: a texture of %d×%d pixels: each side must be from 1 to %d", w, h, limit)
	}
	s.texture, err = c.dev.CreateTexture(webgpu.TextureDescriptor{
		Size: webgpu.Extent{Width: w, Height: h}, Format: webgpu.TextureFormatRGBA8Unorm,
		Usage: webgpu.TextureUsageRenderAttachment | webgpu.TextureUsageTextureBinding | webgpu.TextureUsageCopySrc | webgpu.TextureUsageCopyDst,
	})
	if err == nil {
		s.group, err = c.dev.CreateBindGroup(c.surfaceLayout, s.texture)
	}
	if err != nil {
		s.release()
		return err
	}
	s.size = frame.Size{W: int32(w), H: int32(h)}
	return nil
}

// A surfaceSet holds the surfaces that the executor owns.
type surfaceSet struct {
	intermediate []surface // by frame.Surface
	scratch      surface   // for scrolled pixels and backdrops
	scratchIdle  int
}

// resize gives the intermediate surfaces their sizes.
func (set *surfaceSet) resize(c *deviceContext, sizes []frame.Size) error {
	for len(set.intermediate) < len(sizes) {
		set.intermediate = append(set.intermediate, surface{})
	}
	for i := 1; i < len(set.intermediate); i++ {
		s := &set.intermediate[i]
		if i >= len(sizes) || sizes[i].W == 0 || sizes[i].H == 0 {
			s.release()
		} else if s.size != sizes[i] {
			if err := s.allocate(c, int(sizes[i].W), int(sizes[i].H)); err != nil {
				return err
			}
		}
	}
	return nil
}

// fitScratch makes the scratch surface hold every copy that steps make.
func (set *surfaceSet) fitScratch(c *deviceContext, steps []step) error {
	w, h := int32(1), int32(1)
	for i := range steps {
		if s := &steps[i]; s.kind == scrollStep || s.features&useBackdrop != 0 {
			w, h = max(w, s.area.Dx()), max(h, s.area.Dy())
		}
	}
	// Sizes are rounded up, so that an area that grows a little each frame seldom
	// needs a new texture.
	round := func(n int32) int32 { return min((n+127)&^127, int32(c.maxSurfaceSide())) }
	w, h = round(w), round(h)
	current := set.scratch.size
	set.scratchIdle++
	if w*h*4 > current.W*current.H {
		set.scratchIdle = 0
	}
	if set.scratchIdle < maxIdleSubmissions {
		w, h = max(w, current.W), max(h, current.H)
	}
	if w == current.W && h == current.H {
		return nil
	}
	return set.scratch.allocate(c, int(w), int(h))
}

// uploadPixels executes uploads.
func (set *surfaceSet) uploadPixels(c *deviceContext, uploads []frame.Upload) {
	for _, u := range uploads {
		size := extent(u.Area)
		stride := max(u.Stride, size.Width*4) // a single row may come with none
		webgpu.WriteTexture(c.dev, set.intermediate[u.Surface].at(u.Area.X0, u.Area.Y0), u.Pix[:(size.Height-1)*stride+size.Width*4], stride, size)
		c.stats.UploadedBytes += u.Area.Area() * 4
	}
}
