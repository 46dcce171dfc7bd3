package compositor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/cache/pathcache"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/internal/scene"
	"github.com/lamina-gfx/lamina/paint"
)

// Capture draws part of n's content on a new transparent image, with scale pixels
// to a unit, once the images in it are ready. The node's own transform, scroll,
// effects and visibility play no part, and it need not be in the scene. An image
// that fails is an error. Pass the result to imagequeue.FromImage to draw it.
func (n *Node) Capture(ctx context.Context, part geom.Rect, scale float64) (*image.RGBA, error) {
	s := n.node().Scene()
	if s.Closed() {
		return nil, ErrClosed
	}
	img, err := s.Host.Capture(ctx, n.node(), part, scale)
	if err != nil {
		return nil, fmt.Errorf("compositor: Capture: %w", err)
	}
	return img, nil
}

// A sceneHost is a Compositor as a scene.Host.
type sceneHost Compositor

// Contains implements scene.Host.
func (h *sceneHost) Contains(shape display.Shape, toDevice geom.Affine, p geom.Point) bool {
	s := pathcache.Shape{Transform: toDevice}
	switch shape := shape.(type) {
	case *display.Fill:
		s.Path, s.Rule = shape.Path, shape.Rule
	case *display.Stroke:
		s.Path, s.Stroke = shape.Path, &shape.Stroke
	}
	h.device.mu.Lock()
	defer h.device.mu.Unlock()
	return h.device.builder.Resources.Paths.Contains(s, p)
}

// Capture implements scene.Host.
func (h *sceneHost) Capture(ctx context.Context, n *scene.Node, part geom.Rect, scale float64) (*image.RGBA, error) {
	if part.Empty() || !part.Finite() {
		return nil, errors.New("the rectangle is empty or not finite")
	}
	if err := checkScale(scale); err != nil {
		return nil, err
	}
	d, bounds := h.device, frame.Rect{X1: frame.Pixel(math.Ceil(part.Dx() * scale)), Y1: frame.Pixel(math.Ceil(part.Dy() * scale))}
	if err := d.checkSize(int(bounds.X1), int(bounds.Y1)); err != nil {
		return nil, err
	}
	img := image.NewRGBA(bounds.Image())
	view, release := n.ContentView(part.Min, scale, bounds)
	defer release()
	return img, d.runBetweenFrames(func() error {
		d.builder.Resources.Release(h.scene)
		return d.drawView(ctx, &view, img)
	})
}

// drawView draws all of view on img, once its images are ready or ctx has ended.
func (d *Device) drawView(ctx context.Context, view *scene.View, img *image.RGBA) error {
	var staging stagingTexture
	b, images := d.builder, d.builder.Resources.Images.NewView(nil)
	defer func() {
		images.Close()
		staging.release()
		d.pixels = nil
	}()
	if err := staging.bind(d, destination{image: img, size: img.Rect.Size()}, img.Rect.Size()); err != nil {
		return err
	}
	b.Resources.Images.PollUpdates()
	_, failure, waitErr := d.loadImages(images, view.FindPatterns(), imageUpload{ctx: ctx})
	if err := cmp.Or(b.TakeError(), waitErr, failure); err != nil {
		return err
	}
	b.SkipsCachedLayers = false
	b.Begin(view.Bounds)
	b.Draw(view, view.Bounds, paint.Transparent)
	if err := b.Finish(); err != nil {
		return err
	}
	return staging.copyTo(img, []frame.Rect{view.Bounds})
}
