package render

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/cache"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/scene"
	"github.com/lamina-gfx/lamina/paint"
)

// An ImageView is the images that one scene shows, as of its last scan. A scan costs all that is in
// view, so most frames only check that their damage shows nothing new. An image that has left the view
// is then kept for a while longer.
type ImageView struct {
	store *ImageStore
	// wake is called when an image in view has changed.
	wake    func()
	visible map[*residentImage]*visibleImage
	// missing lists the images that must come through the stream, in drawing order.
	missing []*imagequeue.Image

	scanCount, lastScanFrame uint64
	// outdated says that the next frame must scan, and showsFailure that an image in view has failed.
	outdated, showsFailure bool
	hasChanges             bool
}

type visibleImage struct {
	// scan is the last that found it, and finestLevel the base level that it needed.
	scan        uint64
	finestLevel int
	// awaiting lists the uses that lacked their level.
	awaiting []imageUse
	// changed is set from when it comes to look different until that has been damaged.
	changed bool
	// failureReported says that the view's owner has been given the image's error.
	failureReported bool
}

type imageUse struct {
	pattern  *paint.Pattern
	toDevice geom.Affine
}

// NewView returns a view that shows nothing. wake is called when one of its images has changed.
func (s *ImageStore) NewView(wake func()) *ImageView {
	v := &ImageView{store: s, wake: wake, visible: map[*residentImage]*visibleImage{}}
	s.views = append(s.views, v)
	return v
}

// Close lets the images of v be evicted, and stops their decoding.
func (v *ImageView) Close() {
	v.store.views = slices.DeleteFunc(v.store.views, func(other *ImageView) bool { return other == v })
	v.store.RequestAll()
	for _, other := range v.store.views {
		// Only a pump frees an upload that v has left incomplete.
		other.outdated = other.outdated || len(v.missing) > 0
	}
}

func (v *ImageView) markChanged(r *residentImage) {
	if visible := v.visible[r]; visible != nil {
		visible.changed, v.hasChanges = true, true
	}
}

// WakeOthers wakes the owners of the other views for which the stream has brought something and, if
// it needsPump, of those that wait for it.
func (v *ImageView) WakeOthers(needsPump bool) {
	for _, other := range v.store.views {
		if other != v && (other.hasChanges || needsPump && len(other.missing) > 0) {
			other.wake()
		}
	}
}

// NeedsScan reports whether all of view must be scanned before its damage is drawn.
func (v *ImageView) NeedsScan(view *scene.View, damage *scene.Region) bool {
	s := v.store
	s.PollUpdates()
	switch {
	case v.outdated || v.hasChanges || len(v.missing) > 0:
		return true
	case len(damage.Rects()) == 0:
		return false
	case !view.HasImages():
		return len(v.visible) > 0
	case v.showsFailure || s.stats.Bytes > s.stats.Budget || cache.IsIdle(v.lastScanFrame, s.frameNumber()):
		return true
	}
	for _, area := range damage.Rects() {
		damaged := scene.View{Top: view.Top, Transform: view.Transform, Bounds: area}
		if slices.ContainsFunc(damaged.FindPatterns(), v.lacks) {
			return true
		}
	}
	return false
}

// lacks reports whether use needs an image or a level that the last scan did not find.
func (v *ImageView) lacks(use scene.PatternUse) bool {
	root, _ := display.ImageOf(use.Pattern).Root()
	r := v.store.residents[root]
	visible := v.visible[r]
	if visible == nil || root.State() == imagequeue.Freed {
		return visible == nil
	}
	key := chooseLevel(root, use.Pattern, use.ToDevice)
	return key.base() < visible.finestLevel || !hasLevel(r.levels, key)
}

// Scan makes uses the contents of v, and loads the images in memory. It returns the error of an image
// that is newly failed or newly in view.
func (v *ImageView) Scan(uses []scene.PatternUse) (failure error) {
	s := v.store
	clear(v.missing)
	v.missing, v.outdated, v.showsFailure, v.lastScanFrame = v.missing[:0], false, false, s.frameNumber()
	v.scanCount++
	for i := range uses {
		use := imageUse{uses[i].Pattern, uses[i].ToDevice}
		root, _ := display.ImageOf(use.pattern).Root()
		r, key, state := s.use(root), chooseLevel(root, use.pattern, use.toDevice), root.State()
		visible := v.visible[r]
		if visible == nil {
			visible = new(visibleImage)
			v.visible[r] = visible
		}
		failure = cmp.Or(failure, v.takeFailure(r, state))
		if visible.scan != v.scanCount {
			visible.scan, visible.finestLevel = v.scanCount, key.base()
			visible.awaiting = slices.Delete(visible.awaiting, 0, len(visible.awaiting))
		}
		visible.finestLevel = min(visible.finestLevel, key.base())
		s.loadFromMemory(r, key)
		if state > imagequeue.Ready || root.InMemory() {
			continue
		}
		size, _ := root.Size()
		s.resize(r, size)
		if !hasLevel(r.levels, key) {
			visible.awaiting = append(visible.awaiting, use)
			if len(visible.awaiting) == 1 {
				v.missing = append(v.missing, root)
			}
		}
	}
	maps.DeleteFunc(v.visible, func(_ *residentImage, visible *visibleImage) bool { return visible.scan != v.scanCount })
	return failure
}

// takeFailure returns the error of r, which is in v, if state is Failed and it has not been returned before.
func (v *ImageView) takeFailure(r *residentImage, state imagequeue.State) error {
	visible, failed := v.visible[r], state == imagequeue.Failed
	isNew := failed && !visible.failureReported
	visible.failureReported, v.showsFailure = failed, v.showsFailure || failed
	if !isNew {
		return nil
	}
	return r.root.Err()
}

// Missing returns the images of the last scan that must come through the stream.
func (v *ImageView) Missing() []*imagequeue.Image { return v.missing }

// awaitedLevels yields the levels of r that v waits for. They are known once the size of r is.
func (v *ImageView) awaitedLevels(r *residentImage) iter.Seq[mipLevel] {
	return func(yield func(mipLevel) bool) {
		visible := v.visible[r]
		for i := 0; visible != nil && i < len(visible.awaiting); i++ {
			if !yield(chooseLevel(r.root, visible.awaiting[i].pattern, visible.awaiting[i].toDevice)) {
				return
			}
		}
	}
}

// Receive takes the report of the stream. It returns the error of an image of v that has failed, and
// whether one that was uploaded has meanwhile come to need another level.
func (v *ImageView) Receive(report *imagequeue.Report) (needsOtherLevel bool, failure error) {
	for _, root := range report.Failed {
		v.store.markChanged(root)
	}
	for _, root := range v.missing {
		failure = cmp.Or(failure, v.takeFailure(v.store.residents[root], root.State()))
	}
	// An image that stayed in the list of an idle view would be requested again with every pump.
	for _, view := range v.store.views {
		view.missing = slices.DeleteFunc(view.missing, func(root *imagequeue.Image) bool {
			return !view.awaits(root) || slices.Contains(report.Failed, root)
		})
	}
	return slices.ContainsFunc(v.missing, func(root *imagequeue.Image) bool { return slices.Contains(report.Ready, root) }), failure
}

// awaits reports whether root lacks a level that the last scan of v requested.
func (v *ImageView) awaits(root *imagequeue.Image) bool {
	r := v.store.residents[root]
	for key := range v.awaitedLevels(r) {
		if !hasLevel(r.levels, key) {
			return true
		}
	}
	return false
}

// DamageChanges damages those of uses, which the last scan was given, whose images have changed.
func (v *ImageView) DamageChanges(uses []scene.PatternUse) {
	if !v.hasChanges {
		return
	}
	for i := range uses {
		root, _ := display.ImageOf(uses[i].Pattern).Root()
		if v.visible[v.store.residents[root]].changed {
			uses[i].Damage()
		}
	}
	for _, visible := range v.visible {
		visible.changed = false
	}
	v.hasChanges = false
}
