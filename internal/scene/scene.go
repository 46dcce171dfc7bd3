// Package scene is the node tree. It knows where nodes are and what has changed, and answers hit
// tests. It knows nothing of atlases or executors: a node only holds opaque handles to what later
// stages keep for it.
//
// A setter marks its node and the ancestors (node.go). The diff visits the marked nodes, brings
// their bounds up to date and collects damage (diff.go), to which scrolling (scroll.go) and
// backdrop filters (backdrop.go) add. All else that reads the tree is a [Visitor] (traversal.go).
//
// A scene belongs to one goroutine at a time.
package scene

import (
	"context"
	"fmt"
	"image"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/cache"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/paint"
)

// A Host does for a scene what needs a rasteriser.
type Host interface {
	// Contains reports whether the device point p is inside shape, a *Fill or a *Stroke, under toDevice.
	Contains(shape display.Shape, toDevice geom.Affine, p geom.Point) bool
	// Capture draws part of the content of n, with scale pixels to a unit.
	Capture(ctx context.Context, n *Node, part geom.Rect, scale float64) (*image.RGBA, error)
}

// A Scene is a tree of nodes, and what has happened to it since the last frame.
type Scene struct {
	Root Node
	Host Host
	// Scale is the number of device pixels in a unit.
	Scale      float64
	Background paint.Color
	// Damage is found as if nothing had scrolled. Its owner takes it out in each frame.
	Damage Region
	// ReleasedPictures and ReleasedLayers list the handles that nodes have given up. The owner of
	// the caches empties them.
	ReleasedPictures, ReleasedLayers []cache.Handle
	// Rejected is the first call refused since the last frame.
	Rejected error
	// VisitedCount counts the nodes examined since the last frame.
	VisitedCount int64
	Blocks       Blocks
	closed       bool

	// scrolled lists the nodes whose scroll offset has changed since the last frame.
	scrolled []*Node
	scratch
	scratchUsage cache.PeakTracker
}

// scratch is memory that is kept only so that a frame does not allocate.
type scratch struct {
	differ   differ
	scroller scroller
	// found is a stack of the children that traversals have found.
	found         []*Node
	rootVisit     Visit
	rootTransform display.DeviceTransform
	finder        display.Finder
	picker        picker
	patterns      patternFinder
	backdrops     backdropFinder
}

// New returns an empty scene.
func New(host Host, scale float64, background paint.Color, blocks BlockOptions) *Scene {
	s := &Scene{Host: host, Scale: scale, Background: background}
	s.Root.scene = s
	s.Blocks.init(s, blocks)
	return s
}

// Close releases every handle and stops the preparation of text. Nodes may still be edited.
func (s *Scene) Close() {
	s.Root.release()
	s.closed, s.scrolled, s.scratch = true, nil, scratch{}
	s.Blocks.queue.Wait()
}

// Closed reports whether Close has been called.
func (s *Scene) Closed() bool { return s.closed }

// Reject records err, if it is not nil, as the reason why call was refused, and reports whether it was.
func (s *Scene) Reject(call string, err error) bool {
	if err != nil && s.Rejected == nil {
		s.Rejected = fmt.Errorf("compositor: %s: %w", call, err)
	}
	return err != nil
}

// SetViewport limits the damage to bounds.
func (s *Scene) SetViewport(bounds frame.Rect) { s.Damage.setBounds(bounds) }

// EndFrame starts the counts of the frame after frameNumber.
func (s *Scene) EndFrame(frameNumber uint64) {
	if s.scratchUsage.ShouldShrink(int(s.VisitedCount), frameNumber) {
		s.scratch, s.ReleasedPictures = scratch{}, nil
	}
	s.patterns.reset()
	s.VisitedCount, s.Rejected = 0, nil
}

// transform returns that of the root's parent.
func (s *Scene) transform() display.DeviceTransform {
	return display.DeviceTransform{Local: geom.Scale(s.Scale, s.Scale)}
}

// View returns the scene as a target with these bounds shows it.
func (s *Scene) View(bounds frame.Rect) View { return View{&s.Root, s.transform(), bounds} }

// NewNode returns a node that has no parent.
func (s *Scene) NewNode() *Node { return &Node{scene: s} }

func (s *Scene) releasePicture(h *cache.Handle) {
	s.ReleasedPictures = appendReleased(s.ReleasedPictures, h)
}

func (s *Scene) releaseEffects(handles *EffectHandles) {
	s.releasePicture(&handles.Clip)
	s.releasePicture(&handles.Mask)
	s.releasePicture(&handles.Backdrop)
}
