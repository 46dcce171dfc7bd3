package compositor

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/render"
	"github.com/lamina-gfx/lamina/internal/scene"
	"github.com/lamina-gfx/lamina/paint"
)

// ErrClosed is returned by a compositor, device, texture or surface that has been closed.
var ErrClosed = errors.New("compositor: closed")

// A Compositor holds a scene, and draws it on a [Device]. It belongs to one
// goroutine at a time.
type Compositor struct {
	scene   *scene.Scene
	device  *Device
	images  *render.ImageView
	targets targetSet
	// textures holds those that have memory on a GPU.
	textures map[*Texture]struct{}

	uploadTime time.Duration
	wake       func()
	// frameCount counts the frames that drew something, and renderCount all of them.
	frameCount  int64
	renderCount uint64
	// reportedDamage backs Frame.Damage.
	reportedDamage []image.Rectangle
	// generation is that of the device in the last frame.
	generation uint64
}

// New returns a compositor with an empty scene. Close it when done.
//
// In a browser New waits for promises, so it must not be called from a js.Func.
// Nor may any other call that waits for the GPU; Render to a [Surface] never does.
func New(options Options) (*Compositor, error) {
	o, err := options.withDefaults()
	if err != nil {
		return nil, fmt.Errorf("compositor: options: %w", err)
	}
	if o.Device == nil {
		o.Device, err = NewDevice(o.DeviceOptions)
		if err != nil {
			return nil, err
		}
		defer o.Device.Close() // it lasts until the compositor is closed
	}
	c := &Compositor{device: o.Device, textures: map[*Texture]struct{}{}, uploadTime: o.UploadTime, wake: o.Wake}
	c.scene = scene.New((*sceneHost)(c), o.Scale, o.Background, scene.BlockOptions{
		InSlices: o.Preparation == PrepareInSlices, Never: o.Preparation == PrepareNever, Wake: o.Wake,
	})
	if err := c.device.attach(c); err != nil {
		return nil, err
	}
	return c, nil
}

// Close stops the compositor's goroutines and frees its textures, its surfaces and its part of the
// device's caches. Afterwards nodes may still be edited, but nothing is drawn or hit.
func (c *Compositor) Close() {
	if c.scene.Closed() {
		return
	}
	c.scene.Close()
	d := c.device
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, s := range slices.Clone(d.surfaces) {
		if s.c == c {
			s.close()
		}
	}
	for t := range c.textures {
		t.release()
	}
	c.targets.close()
	d.detach(c)
}

// Root returns the node that holds the scene.
func (c *Compositor) Root() *Node { return (*Node)(&c.scene.Root) }

// NewNode returns a node that is not in the scene until it is inserted.
func (c *Compositor) NewNode() *Node { return (*Node)(c.scene.NewNode()) }

// Info describes the back end in use.
func (c *Compositor) Info() Info { return c.device.Info() }

// Scale returns the number of device pixels in a unit.
func (c *Compositor) Scale() float64 { return c.scene.Scale }

// SetScale changes the number of device pixels in a unit.
func (c *Compositor) SetScale(scale float64) {
	if !c.scene.Reject("SetScale", checkScale(scale)) && scale != c.scene.Scale {
		c.scene.Scale = scale
		c.Invalidate()
	}
}

// SetBackground changes the colour beneath the root.
func (c *Compositor) SetBackground(color paint.Color) {
	if color != c.scene.Background {
		c.scene.Background = color
		c.Invalidate()
	}
}

// Invalidate makes the next frame on each target draw every pixel. Call it after changing a
// target's pixels by other means.
func (c *Compositor) Invalidate() { c.scene.Damage.Fill() }

// Wait returns when the frames rendered so far are complete. Only WebGPU frames
// to a [Texture] outlast Render.
func (c *Compositor) Wait() error {
	if c.scene.Closed() {
		return ErrClosed
	}
	return c.device.runBetweenFrames(func() error {
		if c.device.gpu == nil {
			return nil
		}
		return c.device.gpu.Wait()
	})
}

// LoseDevice destroys the WebGPU device, as a driver's reset would, and calls the Options.Wake of
// every compositor on it. It is for testing hosts, and does nothing on the CPU. The eighth loss in a
// minute moves the device to the CPU for good.
func (c *Compositor) LoseDevice() {
	d := c.device
	if c.scene.Closed() || d.Info().Backend == CPU {
		return
	}
	// In the middle of a frame, as from an image's opener, the next submission meets the loss.
	d.lossRequested.Store(true)
	if d.mu.TryLock() {
		d.injectLoss()
		d.mu.Unlock()
	}
	d.wakeAll()
}

// HitTest returns the topmost node whose picture has a shape at p, which is in
// the units of the scene. It follows the true outlines of fills, strokes and
// clips, as they are placed on the device. Text is hit within the bounds of each
// run's ink. Paints, opacity and masks play no part, and shadows are never hit.
//
// It sees every change so far, whether or not a frame has been drawn since.
func (c *Compositor) HitTest(p geom.Point) (*Node, bool) {
	hit, ok := c.Pick(p)
	return hit.Node, ok
}

// A Hit is the result of [Compositor.Pick].
type Hit struct {
	Node *Node
	// Tag is that of the topmost shape there (see [picture.Recorder.SetTag]) or, if it
	// has none, that of the innermost picture around it that has one.
	Tag uint64
}

// Pick is [Compositor.HitTest] that also tells which shape was hit.
func (c *Compositor) Pick(p geom.Point) (Hit, bool) {
	if c.scene.Closed() || !p.Finite() {
		return Hit{}, false
	}
	n, tag := c.scene.Pick(p)
	return Hit{(*Node)(n), tag}, n != nil
}
