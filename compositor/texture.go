package compositor

import (
	"errors"
	"fmt"
	"image"
	"image/draw"

	"github.com/lamina-gfx/lamina/internal/backend/cpu"
	"github.com/lamina-gfx/lamina/internal/backend/gpu"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// ErrTextureLost is returned for a texture whose pixels went with a lost device
// and that was not the last frame's target. Render to it again.
var ErrTextureLost = errors.New("the texture's pixels were lost with the device")

// A Texture is a target in the back end's own memory, so that frames need no
// copy from the GPU. It belongs to its compositor's goroutine.
type Texture struct {
	c      *Compositor
	bounds image.Rectangle
	// One of these is set, until the texture is closed. generation is that of the device that made gpu.
	pixels     *image.RGBA
	gpu        *gpu.Texture
	generation uint64
	// drawn says that the texture has had a frame, and lost that it lacks it.
	drawn, lost bool
}

// NewTexture returns a transparent texture. It lasts until it or c is closed.
func (c *Compositor) NewTexture(width, height int) (*Texture, error) {
	if c.scene.Closed() {
		return nil, ErrClosed
	}
	t := &Texture{c: c, bounds: image.Rectangle{Max: image.Pt(width, height)}}
	if t.bounds.Empty() {
		return nil, fmt.Errorf("compositor: a texture of %d×%d pixels is empty", width, height)
	}
	if err := c.device.runBetweenFrames(t.allocate); err != nil {
		return nil, fmt.Errorf("compositor: %w", err)
	}
	return t, nil
}

// allocate gives t pixels on the present back end, unless it has them.
func (t *Texture) allocate() error {
	d := t.c.device
	if t.pixels != nil || t.gpu != nil && t.generation == d.generation {
		return nil
	}
	if err := d.checkSize(t.bounds.Dx(), t.bounds.Dy()); err != nil {
		return err
	}
	if d.gpu == nil {
		t.release()
		t.pixels = cpu.NewTarget(t.bounds)
	} else {
		made, err := d.gpu.NewTexture(t.bounds.Dx(), t.bounds.Dy())
		if err != nil {
			return err
		}
		t.gpu, t.c.textures[t] = made, struct{}{}
	}
	t.generation, t.lost = d.generation, t.drawn
	return nil
}

// Bounds returns the size of t, from the origin.
func (t *Texture) Bounds() image.Rectangle { return t.bounds }

func (t *Texture) isClosed() bool { return t.pixels == nil && t.gpu == nil || t.c.scene.Closed() }

// Image returns a copy of the pixels, once the frames drawn on them are complete.
// If the device has been lost, the last frame's target is drawn again from the
// scene as it is now; for any other, see [ErrTextureLost].
func (t *Texture) Image() (*image.RGBA, error) {
	if t.isClosed() {
		return nil, ErrClosed
	}
	img := image.NewRGBA(t.bounds)
	if err := t.c.device.runBetweenFrames(func() error { return t.read(img) }); err != nil {
		return nil, fmt.Errorf("compositor: %w", err)
	}
	return img, nil
}

func (t *Texture) read(img *image.RGBA) error {
	if err := t.allocate(); err != nil {
		return err
	}
	if t.lost && t.c.targets.lastTexture != t {
		return ErrTextureLost
	}
	if t.lost {
		f, err := t.c.renderLocked(imageUpload{}, t)
		if err != nil {
			return err
		}
		// The next Render reports all that this one has.
		t.c.scene.Rejected = f.Rejected
		t.c.Invalidate()
	}
	if t.pixels != nil {
		draw.Draw(img, t.bounds, t.pixels, image.Point{}, draw.Src)
		return nil
	}
	return t.gpu.Read(img, []frame.Rect{frame.FromImage(t.bounds)})
}

// Close frees the pixels.
func (t *Texture) Close() {
	if t.gpu != nil {
		t.c.device.mu.Lock()
		defer t.c.device.mu.Unlock()
	}
	t.release()
}

// release is Close under the device's lock.
func (t *Texture) release() {
	if t.gpu != nil {
		t.gpu.Release()
		delete(t.c.textures, t)
	}
	t.pixels, t.gpu = nil, nil
}
