package display

import "github.com/lamina-gfx/lamina/internal/frame"

// HasBackdrop reports whether e filters what lies beneath it.
func (e *Effects) HasBackdrop() bool {
	return len(e.Backdrop) > 0 && (e.BackdropBox != nil || e.Clip != nil)
}

// DistinctBackdropBox returns e.BackdropBox, or nil if that equals the clip. Applying one outline
// twice would square the coverage of its edge.
func (e *Effects) DistinctBackdropBox() *Box {
	box := e.BackdropBox
	if clip, isBox := e.Clip.(*Box); isBox && box != nil && clip.Box == box.Box && clip.Snap == box.Snap {
		return nil
	}
	return box
}

// backdropExtent returns the extent of the backdrop, which e has.
func (e *Effects) backdropExtent() Extent {
	if e.BackdropBox == nil {
		return e.Clip.Extent()
	}
	extent := e.Clipped(Summary{Extent: e.BackdropBox.Extent()}).Extent
	if e.Clip != nil {
		extent.Pad = max(extent.Pad, e.Clip.Extent().Pad)
	}
	return extent
}

// BackdropArea returns the pixels that the backdrop of e reads and may change under t. They are
// empty if there is no backdrop.
func (e *Effects) BackdropArea(t *DeviceTransform) frame.Rect {
	if !e.HasBackdrop() {
		return frame.Rect{}
	}
	if !t.Local.KeepsAxes() {
		// Intersecting the bounds of two rotated shapes would give more than the extent.
		return t.Pixels(e.backdropExtent())
	}
	area := AllPixels
	if e.Clip != nil {
		clip, _ := t.Clip(e.Clip)
		area = clip.Outer
	}
	if e.BackdropBox != nil {
		box, _ := t.Clip(e.BackdropBox)
		area = area.Intersect(box.Outer)
	}
	return area
}
