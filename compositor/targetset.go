package compositor

import (
	"image"
	"slices"
	"unsafe"
	"weak"

	"github.com/lamina-gfx/lamina/internal/backend/gpu"
	"github.com/lamina-gfx/lamina/internal/cache"
	"github.com/lamina-gfx/lamina/internal/frame"
	"github.com/lamina-gfx/lamina/internal/scene"
)

// MaxTargets is how many targets a compositor tracks damage for. One that has had no frame for longer
// than the rest, or for 600 frames, is drawn whole.
const MaxTargets = 8

// A targetSet tracks what each recent target lacks of the scene.
type targetSet struct {
	// tracked lists the targets, the latest first. lastImage is that one's header. lastPixels keeps its
	// pixels alive, so that no other image can have their address.
	tracked    []*trackedTarget
	lastImage  *image.RGBA
	lastPixels []byte
	// lastTexture is the target of the last frame, if that was a texture.
	lastTexture *Texture
	staging     stagingTexture
}

// A trackedTarget is a target that holds a frame, apart from its damage.
type trackedTarget struct {
	targetKey
	// header is the image, once another target has followed it. The program may then free the pixels
	// and get the same address again, but not in the same header.
	header        weak.Pointer[image.RGBA]
	damage        scene.Region
	lastUsedFrame uint64
	// These say how its pixels were drawn: see render.FrameBuilder and render.Resources.
	skipsCachedLayers bool
	staticGeneration  uint64
}

// A targetKey identifies a texture, or the memory of an image.
type targetKey struct {
	texture    *gpu.Texture
	start, end uintptr
	stride     int
	size       image.Point
}

func newTargetKey(to destination) targetKey {
	key := targetKey{texture: to.texture, size: to.size}
	if img := to.image; img != nil {
		key.start, key.stride = uintptr(unsafe.Pointer(&img.Pix[0])), img.Stride
		key.end = key.start + uintptr((to.size.Y-1)*img.Stride+4*to.size.X)
	}
	return key
}

// overlaps reports whether k and other are images that may share a pixel. Sub-images that lie side by
// side in one buffer do not, although their rows interleave.
func (k targetKey) overlaps(other targetKey) bool {
	if k.start > other.start {
		k, other = other, k
	}
	if other.start >= k.end {
		return false
	}
	columnOffset := int((other.start - k.start) % uintptr(k.stride))
	return k.stride != other.stride || columnOffset < 4*k.size.X || columnOffset+4*other.size.X > k.stride
}

// selectTarget makes to the first of the targets, for the frame frameNumber. A new one is all damage.
func (s *targetSet) selectTarget(to destination, frameNumber uint64) *trackedTarget {
	key := newTargetKey(to)
	if len(s.tracked) == 0 || s.tracked[0].targetKey != key {
		s.switchTarget(key, to.image)
	}
	current := s.tracked[0]
	current.lastUsedFrame, s.lastImage, s.lastPixels = frameNumber, to.image, nil
	if to.image != nil {
		s.lastPixels = to.image.Pix
	}
	s.tracked = slices.DeleteFunc(s.tracked, func(t *trackedTarget) bool {
		gone := t.start != 0 && t != current && t.header.Value() == nil || t.texture != nil && t.texture.Released()
		// An empty target has nothing to upload images through, so the others would miss their updates.
		unreachable := key.size == image.Point{}
		return t != current && (gone || t.overlaps(key) || unreachable || t.damage.IsFull() || cache.IsIdle(t.lastUsedFrame, frameNumber))
	})
	return current
}

// switchTarget puts the target with this key, whose image is img, before the one that was first.
func (s *targetSet) switchTarget(key targetKey, img *image.RGBA) {
	s.staging.isComplete = false
	if s.lastImage != nil {
		s.tracked[0].header = weak.Make(s.lastImage)
	}
	i := slices.IndexFunc(s.tracked, func(t *trackedTarget) bool { return t.targetKey == key && t.header.Value() == img })
	var current *trackedTarget
	if i >= 0 {
		current = s.tracked[i]
		s.tracked = slices.Delete(s.tracked, i, i+1)
	} else {
		current = &trackedTarget{targetKey: key}
		current.damage.Reset(frame.FromImage(image.Rectangle{Max: key.size}))
		current.damage.Fill()
	}
	s.tracked = slices.Insert(s.tracked[:min(len(s.tracked), MaxTargets-1)], 0, current)
}

// bounds returns the pixels that any target has.
func (s *targetSet) bounds() (all frame.Rect) {
	for _, t := range s.tracked {
		all = all.Union(t.damage.Bounds())
	}
	return all
}

// maxImageSize returns the smallest size that holds each target that is an image.
func (s *targetSet) maxImageSize() (size image.Point) {
	for _, t := range s.tracked {
		if t.texture == nil {
			size = image.Pt(max(size.X, t.size.X), max(size.Y, t.size.Y))
		}
	}
	return size
}

// takeDamage moves the scene's damage to every target. Those but the first cannot make moves, so they
// take them as damage too.
func (s *targetSet) takeDamage(damage *scene.Region, moves []scene.Move) {
	for i, t := range s.tracked {
		t.damage.AddRegion(damage)
		for j := 0; i > 0 && j < len(moves); j++ {
			t.damage.Add(moves[j].Visible)
		}
	}
	damage.Reset(damage.Bounds())
}

func (s *targetSet) close() {
	s.staging.release()
	*s = targetSet{}
}
