package fynedriver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/devicepool"
	"github.com/lamina-gfx/lamina/window"
)

// offscreen draws a canvas that has no native window.
type offscreen struct {
	compositor *compositor.Compositor
	// closeCompositor closes compositor, if that is not nil, and releases its device.
	closeCompositor func()

	image    *image.RGBA
	ownScale float64
	// trusted says that Advance or a wheel has come since the last frame.
	trusted bool
}

func (c *Canvas) scale() float64 {
	if native := c.w.shared.Load(); native != nil {
		return native.Scale()
	}
	return cmp.Or(c.ownScale, c.d.zoom())
}

// SetScale sets the pixels in a unit, from 1/8 to 8, for a canvas that is off the screen.
func (c *Canvas) SetScale(scale float32) {
	if !(scale >= 1.0/8 && scale <= 8) {
		fyne.LogError(fmt.Sprintf("Ignoring a scale of %v, which is not between 1/8 and 8", scale), nil)
		return
	}
	c.ownScale = float64(scale)
	c.distrust()
}

// Render draws what has changed in a canvas that is off the screen, after making the
// calls that wait in fyne.Do. The image is the canvas's own, and is drawn on again.
//
// It does a window's work: straight after [Canvas.Advance] or a wheel it looks only at
// the objects that Fyne has reported, and otherwise at all.
func (c *Canvas) Render() (*image.RGBA, compositor.Frame, error) {
	if c.d.adopt(); !c.d.running.Load() {
		c.d.drain()
	}
	if c.w.native != nil {
		return nil, compositor.Frame{}, errors.New("fynedriver: Render on a window that is on the screen; use Capture")
	}
	if c.compositor == nil && !c.w.closed {
		var err error
		c.compositor, c.closeCompositor, err = devicepool.NewCompositor(c.d.options)
		if err != nil {
			return nil, compositor.Frame{}, fmt.Errorf("fynedriver: %w", err)
		}
	}
	if !c.w.closed {
		c.thorough, c.trusted = c.thorough || !c.trusted, false
		c.compositor.SetScale(c.scale())
		c.update(c.compositor)
	}
	if c.w.closed {
		return nil, compositor.Frame{}, window.ErrClosed
	}
	size := c.pixels()
	if size.X > window.MaxSize || size.Y > window.MaxSize {
		return nil, compositor.Frame{}, fmt.Errorf("fynedriver: a canvas of %d×%d pixels is over %d on a side", size.X, size.Y, window.MaxSize)
	}
	if c.image == nil || c.image.Rect.Max != size {
		c.image = image.NewRGBA(image.Rectangle{Max: size})
	}
	frame, err := c.compositor.RenderSettled(context.Background(), c.image)
	if err != nil {
		return nil, frame, fmt.Errorf("fynedriver: %w", err)
	}
	if len(frame.Damage) > 0 || frame.Rejected != nil {
		c.drawn(&frame)
	}
	return c.image, frame, nil
}

func (c *Canvas) pixels() image.Point {
	side := func(v float32) int { return int(min(max(math.Ceil(float64(v*c.Scale())), 1), math.MaxInt32)) }
	return image.Pt(side(c.size.Width), side(c.size.Height))
}

// Capture returns a new *image.NRGBA of the canvas as it is now. If that fails it logs
// why, and the image is empty.
func (c *Canvas) Capture() image.Image {
	out := new(image.NRGBA)
	c.d.onApp(func() {
		img, err := c.capture()
		if logFailure("capture the canvas", err); err == nil {
			out = image.NewNRGBA(img.Rect)
			draw.Draw(out, out.Rect, img, image.Point{}, draw.Src)
		}
	})
	return out
}

func (c *Canvas) capture() (*image.RGBA, error) {
	c.distrust()
	if c.w.native == nil {
		img, _, err := c.Render()
		return img, err
	}
	on := c.w.native.Compositor()
	c.update(on)
	content, err := on.Root().Capture(context.Background(), geom.XYWH(0, 0, float64(c.size.Width), float64(c.size.Height)), on.Scale())
	if err != nil {
		return nil, err
	}
	img := image.NewRGBA(content.Rect)
	draw.Draw(img, img.Rect, image.NewUniform(theme.Color(theme.ColorNameBackground)), image.Point{}, draw.Src)
	draw.Draw(img, img.Rect, content, image.Point{}, draw.Over)
	return img, nil
}

// Advance moves the clock of an app that is not running, where time otherwise stands
// still. Animations tick once, and a tap that might have become a double one arrives.
func (c *Canvas) Advance(d time.Duration) {
	c.d.clock.advance(d)
	c.d.animate(0)
	c.trusted = true
}

// Click presses and releases a button at a place, as [Canvas.Send] would.
func (c *Canvas) Click(at fyne.Position, button window.Buttons) {
	p := window.Pointer{Position: geom.Pt(float64(at.X), float64(at.Y))}
	c.Send(p)
	p.Action, p.Button, p.Buttons = window.Press, button, button
	c.Send(p)
	p.Action, p.Buttons = window.Release, 0
	c.Send(p)
}

// Press presses and releases a key, as [Canvas.Send] would. It types no text.
func (c *Canvas) Press(key window.KeyName, modifiers window.Modifiers) {
	c.Send(window.Key{Name: key, Down: true, Modifiers: modifiers})
	c.Send(window.Key{Name: key, Modifiers: modifiers})
}

func (c *Canvas) closeOffscreen() {
	if c.compositor != nil {
		c.closeCompositor()
	}
	c.compositor, c.closeCompositor, c.image, c.unpainted = nil, nil, nil, true
}
