package compositor

import (
	"context"
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/lamina-gfx/lamina/internal/render"
	"github.com/lamina-gfx/lamina/internal/scene"
	"github.com/lamina-gfx/lamina/metrics"
)

// wakeArea is the damage, in pixels, from which the CPU executor will use other threads.
const wakeArea = 1 << 16

// A Frame is the result of Render.
type Frame struct {
	// Damage holds the rectangles of the target whose pixels may have changed,
	// which are disjoint. It is empty if nothing was drawn, and is valid until the
	// next Render.
	Damage []image.Rectangle
	// Rejected describes the first call since the last frame that was ignored
	// because of its arguments, a picture that had one, or an image that failed.
	// The rest of the scene is drawn all the same.
	Rejected error
	Metrics  metrics.Frame
}

// Render brings the target up to date with the scene. With no change it draws
// nothing. After an error the target holds anything, and the next frame draws all
// of it. A lost WebGPU device is no error: Render replaces it and draws everything.
//
// Images that are not ready show their placeholders; see [Compositor.RenderSettled].
func (c *Compositor) Render(target Target) (Frame, error) { return c.render(imageUpload{}, target) }

// RenderSettled is Render after waiting for every image in view to be ready or to
// fail. It suits screenshots and tests. Other compositors on the device wait meanwhile.
func (c *Compositor) RenderSettled(ctx context.Context, target Target) (Frame, error) {
	return c.render(imageUpload{ctx: ctx}, target)
}

// render draws a frame on target. If upload has a context, it waits for images until that ends.
func (c *Compositor) render(upload imageUpload, target Target) (Frame, error) {
	if c.scene.Closed() {
		return Frame{}, ErrClosed
	}
	c.device.mu.Lock()
	defer c.device.mu.Unlock()
	return c.renderLocked(upload, target)
}

// renderLocked is render under the device's lock.
func (c *Compositor) renderLocked(upload imageUpload, target Target) (f Frame, err error) {
	d, start := c.device, time.Now()
	_, toSurface := target.(*Surface)
	err = d.retryOnDeviceLoss(!toSurface || !inBrowser, func() error {
		d.builder.Metrics = metrics.Frame{}
		return c.updateTarget(upload, target)
	})
	d.pixels = nil
	switch {
	case err == nil:
		f.Damage, f.Rejected, f.Metrics = c.reportedDamage, c.scene.Rejected, d.builder.Metrics
		f.Metrics.NodesVisited = c.scene.VisitedCount
		c.scene.EndFrame(c.renderCount)
	case !errors.Is(err, errOpening):
		return Frame{Metrics: metrics.Frame{DeviceLosses: d.lossCount}}, fmt.Errorf("compositor: %w", err)
	}
	d.builder.Resources.Stats(&f.Metrics.Caches)
	f.Metrics.Number, f.Metrics.DeviceLosses, f.Metrics.Time.Total = c.frameCount, d.lossCount, time.Since(start)
	return f, nil
}

// updateTarget takes target through the stages of a frame.
func (c *Compositor) updateTarget(upload imageUpload, target Target) error {
	d, m := c.device, &c.device.builder.Metrics
	to, err := resolveTarget(c, target)
	if err != nil {
		return err
	}
	c.renderCount++
	current := c.targets.selectTarget(to, c.renderCount)
	if err := c.targets.staging.bind(d, to, c.targets.maxImageSize()); err != nil {
		return err
	}
	damage, view := &current.damage, c.scene.View(current.damage.Bounds())
	moves, err := c.findDamage(upload, current, &view)
	damaged := len(damage.Rects()) > 0
	if err == nil && damaged {
		err = c.drawDamage(current, &view, moves)
	}
	if s, ok := target.(*Surface); ok && err == nil {
		err = s.present(damaged, m)
	}
	if err != nil {
		damage.Fill()
		return err
	}

	c.reportedDamage = c.reportedDamage[:0]
	for _, r := range damage.Rects() {
		c.reportedDamage = append(c.reportedDamage, r.Image().Add(target.Bounds().Min))
	}
	damage.Reset(view.Bounds)
	c.scene.Blocks.Prepare(&view, c.frameCount, damaged, &d.builder.Resources)
	c.generation = d.generation
	c.targets.lastTexture, _ = target.(*Texture)
	if t := c.targets.lastTexture; t != nil {
		t.drawn, t.lost = true, false
	}
	return nil
}

// findDamage completes the damage of current, which shows view, and readies the text and images in
// view. It returns the moves to make before drawing that damage.
func (c *Compositor) findDamage(upload imageUpload, current *trackedTarget, view *scene.View) ([]scene.Move, error) {
	s, targets, m, start := c.scene, &c.targets, &c.device.builder.Metrics, time.Now()
	s.SetViewport(targets.bounds())
	// With all damaged, the diff need not work out what has changed.
	if c.generation != c.device.generation || len(targets.tracked) == 1 && current.damage.IsFull() {
		s.Damage.Fill()
	}
	s.Update()
	m.InlineLayouts = s.Blocks.Show(view)
	moves := s.PlanScrolls()
	targets.takeDamage(&s.Damage, moves)
	if len(moves) > 0 && c.device.gpu != nil && current.texture == nil && !targets.staging.isComplete {
		current.damage.Fill()
	}
	moves = s.ApplyScrolls(moves, &current.damage)
	err := c.updateImages(upload, &current.damage)
	s.ExpandForBackdrops(&current.damage, moves)
	c.device.builder.Resources.Release(s)
	m.Time.Diff = time.Since(start) - m.Time.Upload
	return moves, err
}

// drawDamage makes moves on current, which shows view, and redraws its damage. It then extends the
// damage to all that has changed.
func (c *Compositor) drawDamage(current *trackedTarget, view *scene.View, moves []scene.Move) error {
	d, b, damage, start := c.device, c.device.builder, &current.damage, time.Now()
	if d.cpu != nil && (damage.Area() >= wakeArea || len(moves) > 0) {
		d.pool.Wake() // so that the threads start while the frame is built
	}
	b.SkipsCachedLayers = current.skipsCachedLayers && !damage.IsFull()
	for {
		b.Metrics.DamagedPixels = damage.Area()
		b.Begin(view.Bounds)
		for i := 0; i < len(moves) && !damage.IsFull(); i++ {
			b.Scroll(&moves[i])
		}
		for _, area := range damage.Rects() {
			b.Draw(view, area, c.scene.Background)
		}
		err := b.Finish()
		if err != nil {
			c.images.WakeOthers(true) // the error has cancelled their decodes
		}
		// Caching is a hint, so a frame that fails with it is drawn without.
		if errors.Is(err, render.ErrLayerLimit) && b.UsedCachedLayers {
			b.SkipsCachedLayers = true
		} else if err != nil {
			return err
		} else if !b.Resources.MakeRoomForStatics(damage.IsFull()) &&
			(damage.IsFull() || current.staticGeneration == b.Resources.StaticGeneration()) {
			break
		}
		damage.Fill()
	}
	current.skipsCachedLayers, current.staticGeneration = b.SkipsCachedLayers, b.Resources.StaticGeneration()
	c.targets.staging.isComplete = c.targets.staging.isComplete || damage.IsFull()
	for _, m := range moves {
		damage.Add(m.Area)
	}
	t := &b.Metrics.Time
	t.Compile = time.Since(start) - t.Execute
	err := c.targets.staging.copyTo(d.pixels, damage.Rects())
	t.Execute = time.Since(start) - t.Compile
	c.frameCount++
	return err
}
