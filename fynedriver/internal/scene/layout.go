package scene

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"github.com/lamina-gfx/lamina/fynedriver/internal/tree"
)

// maxPasses bounds the layouts of a frame. Wrapped text needs a second, since its
// height follows its width; layouts that never agree go on in the next frame.
const maxPasses = 6

// Layout brings the mirror up to date with the roots, from bottom to top. If thorough
// it compares every visible object, and otherwise only those that were reported. It
// reports whether the minimum size of a root has changed.
func (s *Scene) Layout(roots []fyne.CanvasObject, thorough bool) bool {
	if s.busy {
		return false
	}
	s.busy, s.thorough, s.resized = true, thorough, false
	defer func() { s.busy = false }()
	s.adopt(&s.root, roots)
	if scale := s.canvas.Scale(); scale != s.laidOutAt {
		s.laidOutAt = scale
		s.root.each(func(e *element) {
			if img, ok := e.obj.(*canvas.Image); ok && img.FillMode == canvas.ImageFillOriginal {
				img.Refresh() // its size is in pixels
			}
		})
	}
	for pass := range maxPasses {
		s.takeReports()
		s.again = false
		for _, e := range s.root.children {
			if s.examine(e, thorough && pass == 0, false) {
				s.fitRoot(e)
			}
		}
		if !s.again {
			return s.resized
		}
	}
	s.wake()
	return s.resized
}

func (s *Scene) fitRoot(e *element) {
	s.resized = true
	if size := e.obj.Size(); size.Max(e.min) != size && size != s.canvas.Size() {
		e.obj.Resize(size.Max(e.min))
	} else {
		tree.Layout(e.obj)
	}
	s.revisit(e)
}

// revisit has the next pass look at an element that was laid out again.
func (s *Scene) revisit(e *element) {
	e.mark()
	e.deep, s.again = e.deep || s.thorough, true
}

// examine updates e. It reports whether its parent must be laid out again.
func (s *Scene) examine(e *element, deep, stale bool) (relayout bool) {
	s.Counts.Examined++
	if visible := e.obj.Visible(); visible != e.visible {
		e.visible, e.pending, relayout, deep = visible, true, true, true
	}
	if e.stale = e.stale || stale || e.refreshed; !e.visible {
		return relayout
	}
	if at := e.obj.Position(); at != e.at {
		e.at, e.pending = at, true
	}
	if size := e.obj.Size(); size != e.size {
		e.size, deep = size, true
	}
	if deep = deep || e.deep; !deep && !e.marked {
		return relayout
	}
	e.marked, e.deep, e.pending = false, false, true

	var changed bool
	if override, ok := e.obj.(*container.ThemeOverride); ok && override.Theme != nil {
		changed = s.examineOverride(e, override.Theme, deep)
	} else {
		changed = s.examineChildren(e, deep)
	}
	if deep || changed {
		if size := e.obj.MinSize(); size != e.min && !math.IsNaN(float64(size.Width+size.Height)) { // a NaN would never settle
			e.min, relayout = size, true
		}
	}
	return relayout
}

func (s *Scene) examineOverride(e *element, th fyne.Theme, deep bool) (changed bool) {
	e.overridden = true
	tree.WithTheme(th, func() { changed = s.examineChildren(e, deep) })
	return changed
}

func (s *Scene) examineChildren(e *element, deep bool) (changed bool) {
	if img, ok := e.obj.(*canvas.Image); ok && e.min.IsZero() && (img.Image == nil || img.FillMode == canvas.ImageFillOriginal) {
		img.Refresh() // now that it can learn the canvas's scale
	}
	objects, clips := tree.Children(e.obj)
	e.clips = clips
	changed = s.adopt(e, objects)
	for _, child := range e.children {
		changed = s.examine(child, deep, e.stale) || changed
	}
	if changed {
		tree.Layout(e.obj)
		s.revisit(e)
	}
	return changed
}
