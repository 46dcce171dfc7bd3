package picture

import (
	"image"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

// An Op is what every operation that a [Visitor] receives has, apart from its shape.
type Op struct {
	// Transform maps the shape and Paint to the space of the picture.
	Transform geom.Affine
	// Paint is zero for a [Group]. The Image of a pattern is an *imagequeue.Image.
	Paint paint.Paint
	// Cell, if not nil, limits the image of Paint's pattern to one cell of a nine-patch.
	Cell *NinePatchCell
	// Tag is the number given to [Recorder.SetTag].
	Tag uint64
	// Bounds holds what the operation can change, in the space of the picture. A [Recorder] ignores it.
	Bounds geom.Rect
}

// A NinePatchCell is one of the nine parts of an image.
type NinePatchCell struct {
	Slices      geom.Insets // in the image's pixels
	Column, Row int         // from 0 to 2
}

// ImageLayout resolves the pattern of op.Paint: its Rect, Fit and Transform, a sub-image, and op.Cell.
// It returns the whole image, the part of it that is sampled, and the transform from the whole
// image's pixels to the space of the shape. root is nil if op.Paint has no image. While root's size
// is unknown, part is empty and toShape has no meaning.
func (op Op) ImageLayout() (root *imagequeue.Image, part image.Rectangle, toShape geom.Affine) {
	pattern := op.resolvePaint().Pattern()
	if pattern == nil || display.ImageOf(pattern) == nil {
		return nil, image.Rectangle{}, geom.Identity()
	}
	root, _ = display.ImageOf(pattern).Root()
	part, toPattern := display.Layout(pattern)
	return root, part, toPattern.Then(pattern.Transform)
}

// resolvePaint returns op.Paint as a list holds it, with op.Cell as the image of its pattern.
func (op Op) resolvePaint() paint.Paint {
	pattern, cell := op.Paint.Pattern(), op.Cell
	if pattern == nil || cell == nil {
		return op.Paint
	}
	var handle *imagequeue.Image // stays nil for an invalid cell, which makes the paint invalid
	if cell.check() == nil {
		handle = display.ImageOf(pattern)
	}
	return withImage(op.Paint, &display.Cell{Image: handle, Slices: cell.Slices, Column: cell.Column, Row: cell.Row})
}

// withImage returns the pattern paint p with img as its image, and every other field bit for bit.
func withImage(p paint.Paint, img paint.Image) paint.Paint {
	clone := p.WithSpread(p.Pattern().Spread) // has a pattern of its own
	clone.Pattern().Image = img
	return clone
}

// A Snap says when the edges of an upright [Box] are moved to device pixels.
type Snap uint8

// The ways to snap.
const (
	SnapWithNode = Snap(display.SnapWithNode) // under a node that snaps
	SnapEdges    = Snap(display.SnapEdges)    // always, so that it meets its neighbours, as a nine-patch's cell does
	SnapLine     = Snap(display.SnapLine)     // always, keeping its thickness, as an underline does
)

// A Box is a filled box or its border.
type Box struct {
	Box geom.Box
	// Border, if not zero, leaves out Box.Inset(Border).
	Border geom.Insets
	Snap   Snap
}

// A Shadow is the shadow of Box, in the colour of the operation's paint, which is solid.
// The other fields are those of a [paint.Shadow].
type Shadow struct {
	Box           geom.Box
	Offset        geom.Point
	Sigma, Spread float64
	Inset         bool
}

// A Fill is the inside of a path.
type Fill struct {
	Path geom.Path
	Rule geom.FillRule
	// Aliased turns antialiasing off; see [Recorder.SetAntialias].
	Aliased bool
}

// A Stroke is a line along a path.
type Stroke struct {
	Path  geom.Path
	Style paint.Stroke
	// Aliased turns antialiasing off; see [Recorder.SetAntialias].
	Aliased bool
}

// Glyphs is a run of glyphs, drawn with the operation's paint, to which Run.Color has been applied already.
type Glyphs struct {
	Run textlayout.GlyphRun
	// Vector draws the glyphs as paths; see [Recorder.VectorText].
	Vector bool
}

// A Group draws another picture with effects, which apply in the order of the fields, in the
// space of Content. With none it is a nested picture.
type Group struct {
	Content *Picture
	// At most one of ClipBox and ClipPath is set. ClipBox has no Border.
	ClipBox  *Box
	ClipPath *Fill
	Filters  []paint.Filter
	// Mask, if not nil, multiplies the content.
	Mask     *Picture
	MaskMode paint.MaskMode
	// Transparency is 255 minus the alpha of the group: 0 is opaque.
	Transparency uint8
	Blend        paint.Blend
	// Isolate keeps blends in Content from reaching what lies beneath.
	Isolate bool
	// Backdrop filters what lies beneath both BackdropBox and the clip, before Content is drawn.
	// It needs at least one of them. BackdropBox does not clip Content.
	Backdrop    []paint.Filter
	BackdropBox *geom.Box
	// Node is set in the groups of a scene's snapshot.
	Node *NodeRounding
}

// NodeRounding makes a [Group] round its position on the device as a node of a scene does.
// That moves it by two pixels at most, so a visitor that has no pixel grid may ignore it.
type NodeRounding struct {
	// Snap and Animating turn those modes of a node on for all that the group holds.
	Snap, Animating bool
	// Scrolled rounds the operation's Transform, which must be a translation, to whole device pixels.
	Scrolled bool
	// OnPixel moves the group to the nearest device pixel, as for a cached node.
	OnPixel bool
	// Rounded draws Content at the rounded position. Otherwise only the effects are applied there.
	Rounded bool
	// Scale is the device scale, above 0, at which an animating node counts as untransformed.
	Scale float64
}
