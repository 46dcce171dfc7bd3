package compositor

import (
	"fmt"
	"image"

	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/picture"
)

// Snapshot returns the frame that a target of this size would show, background
// and all, as one picture whose units are device pixels and whose bounds are the
// target's. Drawn at scale 1 on a transparent background, it gives the same pixels.
// Nodes out of view are left out; [Node.Snapshot] keeps them.
//
// Nothing is drawn or copied: the picture shares the nodes' pictures and images,
// and later changes to the nodes do not affect it. picture.Write saves it.
func (c *Compositor) Snapshot(size image.Point) (*picture.Picture, error) {
	if c.scene.Closed() {
		return nil, ErrClosed
	}
	if size.X <= 0 || size.Y <= 0 {
		return nil, fmt.Errorf("compositor: Snapshot: %d×%d has no pixels", size.X, size.Y)
	}
	return toPicture(c.scene.Snapshot(frame.FromImage(image.Rectangle{Max: size})))
}

// Snapshot returns n and all its visible descendants, in view or not, as one
// picture in the units of its parent's content; the root's is the whole scene. It
// is placed, snapped, scrolled and filtered as the nodes are, so at the same scale
// it gives the same pixels. Text blocks that are not ready are laid out. The node
// need not be in the scene.
func (n *Node) Snapshot() (*picture.Picture, error) {
	if n.node().Scene().Closed() {
		return nil, ErrClosed
	}
	return toPicture(n.node().Snapshot())
}

func toPicture(list *display.List, err error) (*picture.Picture, error) {
	if err != nil {
		return nil, fmt.Errorf("compositor: Snapshot: %w", err)
	}
	return (*picture.Picture)(list), nil
}

// An AtlasPage is a copy of one page of an atlas, for showing in a debugging view.
type AtlasPage struct {
	// Atlas is "glyph_atlas", "color_atlas" or "path_atlas", as in the metrics.
	Atlas string
	// Image is an *image.RGBA for the colour atlas, and otherwise an *image.Alpha.
	Image image.Image
}

// AtlasPages returns copies of the pages that hold anything. If the GPU rasterises
// paths, it waits for the GPU.
func (c *Compositor) AtlasPages() (pages []AtlasPage) {
	if c.scene.Closed() {
		return nil
	}
	d := c.device
	d.mu.Lock()
	defer d.mu.Unlock()
	resources := &d.builder.Resources
	if d.gpu != nil && d.gpu.ReadStenciled() != nil {
		// The device is lost, and those pages with it. The next frame finds that out.
		resources.Paths.SetStencilMode(d.stencilMode)
	}
	add := func(atlas string, images []image.Image) {
		for _, img := range images {
			pages = append(pages, AtlasPage{atlas, img})
		}
	}
	masks, colors := resources.GlyphPages()
	add("glyph_atlas", masks)
	add("color_atlas", colors)
	add("path_atlas", resources.Paths.Pages())
	return pages
}
