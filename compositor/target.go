package compositor

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/lamina-gfx/lamina/internal/backend/gpu"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// A Target is an *image.RGBA, a *[Texture] or a *[Surface]. The scene's origin
// is at the top left of its bounds.
//
// A target keeps its pixels from frame to frame, so only damage is drawn. A compositor
// tracks the damage of its last [MaxTargets] targets, so it can draw them in turn.
type Target interface{ Bounds() image.Rectangle }

// closedError is ErrClosed in the middle of a sentence.
type closedError struct{}

func (closedError) Error() string { return "closed" }
func (closedError) Unwrap() error { return ErrClosed }

// A destination is the pixels behind a Target. At most one of image and texture is set; neither is
// for a target with no pixels.
type destination struct {
	image   *image.RGBA
	texture *gpu.Texture
	size    image.Point
}

// resolveTarget returns the pixels of target, which it allocates if need be, for a frame of c.
func resolveTarget(c *Compositor, target Target) (destination, error) {
	switch t := target.(type) {
	case *Surface:
		switch {
		case t == nil || t.c != c:
			return destination{}, errors.New("the surface was not made by this compositor")
		case !t.live:
			return destination{}, fmt.Errorf("the surface is %w", closedError{})
		}
		err := t.open()
		return destination{texture: t.texture, size: t.size}, err
	case *Texture:
		switch {
		case t == nil || t.c != c:
			return destination{}, errors.New("the texture was not made by this compositor")
		case t.isClosed():
			return destination{}, fmt.Errorf("the texture is %w", closedError{})
		}
		err := t.allocate()
		return destination{t.pixels, t.gpu, t.bounds.Size()}, err
	case *image.RGBA:
		if t != nil {
			return resolveImage(c.device, t)
		}
	}
	return destination{}, fmt.Errorf("the target (%T) is not an *image.RGBA, a *Texture or a *Surface, or is nil", target)
}

func resolveImage(d *Device, img *image.RGBA) (destination, error) {
	if img.Rect.Empty() {
		return destination{}, nil
	}
	size := img.Rect.Size()
	// A side that overflows int is negative.
	if err := d.checkSize(int(min(uint(size.X), math.MaxInt)), int(min(uint(size.Y), math.MaxInt))); err != nil {
		return destination{}, err
	}
	if img.Stride < 4*size.X || img.Stride > len(img.Pix) && size.Y > 1 || len(img.Pix) < (size.Y-1)*img.Stride+4*size.X {
		return destination{}, fmt.Errorf("an image of %d×%d pixels cannot have a stride of %d and %d bytes",
			size.X, size.Y, img.Stride, len(img.Pix))
	}
	return destination{image: img, size: size}, nil
}

// A stagingTexture is what a GPU draws on for an image.
type stagingTexture struct {
	texture    *gpu.Texture
	size       image.Point
	generation uint64
	// isComplete says that it has every pixel of the latest target.
	isComplete bool
}

// bind makes to the output of d. For an image on a GPU, that is s. size is the size that s is to have:
// at least the image's, or zero to free it.
func (s *stagingTexture) bind(d *Device, to destination, size image.Point) (err error) {
	needed := d.gpu != nil && to.image != nil
	if s.size != size || s.generation != d.generation {
		s.release()
	}
	if needed && s.texture == nil {
		s.texture, err = d.gpu.NewTexture(size.X, size.Y)
		s.size, s.generation = size, d.generation
	}
	d.pixels, d.texture = to.image, to.texture
	if needed {
		d.texture = s.texture
	}
	return err
}

// copyTo brings the changed pixels to img, if they were drawn on s.
func (s *stagingTexture) copyTo(img *image.RGBA, changed []frame.Rect) error {
	if s.texture == nil || img == nil {
		return nil
	}
	return s.texture.Read(img, changed)
}

func (s *stagingTexture) release() {
	if s.texture != nil {
		s.texture.Release()
	}
	s.texture, s.isComplete = nil, false
}
