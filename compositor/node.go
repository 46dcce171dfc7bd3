package compositor

import (
	"errors"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/internal/scene"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

// A Node is an element of the scene. Its content is its picture and then its
// children, in order. The content is scrolled, clipped, filtered, masked, faded
// and blended, in that order; the result is transformed and offset into the
// parent's content.
//
// A node belongs to its compositor's goroutine. A removed node keeps its
// properties and children and can be inserted again; it needs no closing.
type Node scene.Node

func (n *Node) node() *scene.Node { return (*scene.Node)(n) }

// reject records err, if it is not nil, as the reason why call was refused, and reports whether it was.
func (n *Node) reject(call string, err error) bool { return n.node().Scene().Reject(call, err) }

var errZeroBlock = errors.New("the block was not made by a Fonts")

// Picture returns the picture set, or nil.
func (n *Node) Picture() *picture.Picture {
	if block, _ := n.node().TextBlock(); block != nil {
		return nil
	}
	list, _ := n.node().Picture()
	return (*picture.Picture)(list)
}

// SetPicture sets what n draws beneath its children, in place of any text block.
// Nil draws nothing.
func (n *Node) SetPicture(p *picture.Picture) {
	n.node().SetTextBlock(nil, paint.Paint{})
	n.node().SetPicture("SetPicture", (*display.List)(p))
}

// SetTextBlock makes n draw a text block at its origin, in place of a picture.
// While n is in the scene the block is laid out ahead of time, nearest to the view
// first. If its box, or text that may overflow it, comes into view before that, Render lays
// it out, so a frame never shows it blank or stale. The block may be edited from any goroutine.
//
// The paint is used as by picture.Recorder.Text. Nil removes the block.
func (n *Node) SetTextBlock(b *textlayout.Block, p paint.Paint) {
	if b != nil && b.Revision() == 0 {
		n.reject("SetTextBlock", errZeroBlock)
		return
	}
	old, oldPaint := n.node().TextBlock()
	if (old == nil || old != b || oldPaint != p) && !n.reject("SetTextBlock", display.CheckPaint(p)) {
		n.SetPicture(nil)
		n.node().SetTextBlock(b, p)
	}
}

// Offset returns the offset set.
func (n *Node) Offset() geom.Point { return n.node().Offset() }

// SetOffset moves n within its parent's content. On the device its origin is
// rounded to a quarter of a pixel.
func (n *Node) SetOffset(offset geom.Point) {
	if !n.reject("SetOffset", display.Require(offset.Finite())) {
		n.node().SetOffset(offset)
	}
}

// Transform returns the transform set.
func (n *Node) Transform() geom.Affine { return *n.node().Transform() }

// SetTransform sets a transform that applies before the offset.
func (n *Node) SetTransform(m geom.Affine) {
	if !n.reject("SetTransform", display.Require(m.Finite())) {
		n.node().SetTransform(m)
	}
}

// ToScene returns the transform from n's content to the units of the scene, or of
// the removed subtree that holds n. Invert it to bring a pointer into n's picture.
func (n *Node) ToScene() geom.Affine {
	m := geom.Identity()
	for ; n != nil; n = n.Parent() {
		m = m.WithOffset(m.Offset().Sub(n.Scroll())).Then(n.node().ToParent())
	}
	return m
}

// Visible reports whether n itself is shown.
func (n *Node) Visible() bool { return !n.node().Has(scene.Hidden) }

// SetVisible shows or hides n with its descendants. Hidden nodes are not hit.
func (n *Node) SetVisible(visible bool) { n.node().SetFlag(scene.Hidden, !visible) }

// SetHittable says whether [Compositor.HitTest] can find n and its descendants, as
// it can by default. Turn it off for an overlay that lets the pointer through.
func (n *Node) SetHittable(hittable bool) { n.node().SetFlag(scene.Unhittable, !hittable) }

// SetSnap puts n and its descendants on whole device pixels, and with them the
// edges of their upright boxes and box clips. Boxes that abut still do. Borders,
// and lines at most 2 units thick, get a whole thickness that does not depend on
// where they are.
func (n *Node) SetSnap(snap bool) { n.node().SetFlag(scene.Snap, snap) }

// SetAnimating lets the text of n and its descendants move by quarter pixels
// vertically too, together with the shapes around it. At rest, turn it off for
// the crispest text.
func (n *Node) SetAnimating(animating bool) { n.node().SetFlag(scene.Animating, animating) }

// Scroll returns the scroll offset set.
func (n *Node) Scroll() geom.Point { return n.node().Scroll() }

// SetScroll brings a point of the content, picture and children alike, to n's
// origin; the clip stays. On the device the offset is rounded to whole pixels, so
// scrolling compiles nothing again and draws only what it uncovers.
func (n *Node) SetScroll(offset geom.Point) {
	if !n.reject("SetScroll", display.Require(offset.Finite())) {
		n.node().SetScroll(offset)
	}
}

// Bounds returns a rectangle in n's content that holds its picture and its
// visible descendants. A scrolled descendant counts as its clip or, without one,
// as unbounded.
func (n *Node) Bounds() geom.Rect { return n.node().Bounds() }
