package window

import (
	"errors"
	"image"

	"github.com/lamina-gfx/lamina/compositor"
)

// A screen is the part of a host that shows frames: through a surface while that
// works, and from then on as images.
type screen interface {
	// handles returns what a surface is made from. It is called at most once.
	handles() (compositor.NativeWindow, error)
	// show presents the parts of img that have changed, which the first time and
	// after a resize are all of it. The screen repairs the window by itself.
	show(img *image.RGBA, damage []image.Rectangle) error
}

// A presenter renders to a screen.
type presenter struct {
	c      *compositor.Compositor
	screen screen
	// started says that a surface has been tried for.
	started bool
	surface *compositor.Surface
	image   image.RGBA
}

func (p *presenter) present(size image.Point) (compositor.Frame, error) {
	if size.X <= 0 || size.Y <= 0 {
		return compositor.Frame{}, nil
	}
	if !p.started {
		p.start(size)
	}
	if p.surface != nil {
		p.surface.Resize(size.X, size.Y)
		if f, err := p.c.Render(p.surface); !errors.Is(err, compositor.ErrNoSurface) {
			return f, err
		}
		p.release()
	}
	p.resizeImage(size)
	f, err := p.c.Render(&p.image)
	if err == nil && len(f.Damage) > 0 {
		err = p.screen.show(&p.image, f.Damage)
	}
	return f, err
}

// start makes a surface if it can. Without one, WebGPU's frames are read back and
// shown as the CPU's are, and what is wrong with the compositor shows in Render.
func (p *presenter) start(size image.Point) {
	if p.started = true; p.c.Info().Backend != compositor.WebGPU {
		return
	}
	if handles, err := p.screen.handles(); err == nil {
		p.surface, _ = p.c.NewSurface(handles, compositor.SurfaceOptions{Width: size.X, Height: size.Y})
	}
}

// resizeImage leaves spare room, so that a drag does not allocate at each step.
func (p *presenter) resizeImage(size image.Point) {
	if p.image.Rect.Max == size {
		return
	}
	pix, n := p.image.Pix, 4*size.X*size.Y
	if n > cap(pix) || n < cap(pix)/4 {
		pix = make([]byte, n+min(len(pix), n)/4)
	}
	p.image = image.RGBA{Pix: pix[:n], Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
}

func (p *presenter) expose() {
	if p.surface != nil {
		p.surface.Expose()
	}
}

func (p *presenter) release() {
	if p.surface != nil {
		p.surface.Close()
	}
	p.surface, p.image = nil, image.RGBA{}
}
