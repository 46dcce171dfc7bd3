package compositor

import (
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/scene"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

// SetClip keeps the content inside a box, in place of any other clip. An upright
// box costs no layer; a rotated one does, and so isolates blends.
func (n *Node) SetClip(box geom.Box) {
	if n.reject("SetClip", display.Require(box.Finite())) {
		return
	}
	box = box.Fit()
	if old, ok := n.node().Effects().Clip.(*display.Box); !ok || old.Box != box {
		n.node().EditEffects().Clip = &display.Box{Box: box}
	}
}

// SetClipRect is SetClip for a rectangle.
func (n *Node) SetClipRect(r geom.Rect) { n.SetClip(geom.Box{Rect: r}) }

// SetClipPath keeps the content inside a path, in place of any other clip. The
// content is drawn on a layer.
func (n *Node) SetClipPath(path geom.Path, rule geom.FillRule) {
	if n.reject("SetClipPath", display.CheckFill(path, rule)) {
		return
	}
	n.reject("SetClipPath", path.Err())
	path = path.ForFill()
	if old, ok := n.node().Effects().Clip.(*display.Fill); !ok || old.Rule != rule || !old.Path.Equal(path) {
		n.node().EditEffects().Clip = &display.Fill{Path: path, Rule: rule}
	}
}

// ClearClip removes the clip.
func (n *Node) ClearClip() {
	if n.node().Effects().Clip != nil {
		n.node().EditEffects().Clip = nil
	}
}

// Opacity returns the opacity, which is kept in 255ths.
func (n *Node) Opacity() float64 { return float64(n.node().Effects().Opacity()) / 255 }

// SetOpacity fades the content as a whole. Opacity runs from 0 to 1. A node that
// has faded away is still hit.
func (n *Node) SetOpacity(opacity float64) {
	var e display.Effects
	e.SetOpacity(opacity)
	if !n.reject("SetOpacity", display.Finite(opacity)) && e.Transparency != n.node().Effects().Transparency {
		n.node().EditEffects().Transparency = e.Transparency
	}
}

// SetBlend sets how the content, as a whole, is combined with what lies beneath.
func (n *Node) SetBlend(mode paint.Blend) {
	if mode != n.node().Effects().Blend && !n.reject("SetBlend", display.CheckBlend(mode)) {
		n.node().EditEffects().Blend = mode
	}
}

// SetIsolated keeps the blends and backdrop filters in the content from reaching
// what lies beneath n. Any effect that needs a layer does that too.
func (n *Node) SetIsolated(isolated bool) {
	if isolated != n.node().Effects().Isolate {
		n.node().EditEffects().Isolate = isolated
	}
}

// SetFilters sets the filters of the content, which apply in order.
func (n *Node) SetFilters(filters ...paint.Filter) {
	if !n.reject("SetFilters", display.CheckFilters(filters)) && !slices.Equal(filters, n.node().Effects().Filters) {
		n.node().EditEffects().Filters = slices.Clone(filters)
	}
}

// SetBackdrop applies filters to what lies beneath box before the content is drawn, as CSS's
// backdrop-filter does. The clip of n, if it has one, limits the result too. box does not scroll,
// and does not clip the content. With no filters, SetBackdrop removes the backdrop.
func (n *Node) SetBackdrop(box geom.Box, filters ...paint.Filter) {
	if n.reject("SetBackdrop", display.Require(box.Finite())) || n.reject("SetBackdrop", display.CheckFilters(filters)) {
		return
	}
	box = box.Fit()
	old := n.node().Effects()
	if slices.Equal(filters, old.Backdrop) && (len(filters) == 0 || old.BackdropBox.Box == box) {
		return
	}
	e := n.node().EditEffects()
	e.Backdrop = slices.Clone(filters)
	switch {
	case len(filters) == 0:
		e.BackdropBox = nil
	case e.BackdropBox == nil || e.BackdropBox.Box != box:
		e.BackdropBox = &display.Box{Box: box}
	}
}

// SetMask multiplies the content by a picture that, like the clip, does not
// scroll. Nil removes the mask. Masks do not affect hit testing.
func (n *Node) SetMask(mask *picture.Picture, mode paint.MaskMode) {
	if n.reject("SetMask", display.CheckMaskMode(mode)) {
		return
	}
	if e := n.node().Effects(); e.Mask != (*display.List)(mask) || mask != nil && e.MaskMode != mode {
		n.reject("SetMask", mask.Err())
		e = n.node().EditEffects()
		e.Mask, e.MaskMode = (*display.List)(mask), mode
	}
}

// SetCached keeps the pixels of n's content on a layer, within the layer budget,
// so that moving, scrolling, fading or covering it draws only that layer. Any
// change inside draws the layer again. A cached node is isolated and moves by
// whole pixels.
func (n *Node) SetCached(cached bool) { n.node().SetFlag(scene.Cached, cached) }
